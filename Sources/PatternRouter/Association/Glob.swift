/// A text in Apple's wildcards: `*` is any text, `?` is one character, and `$(name)` is one of a variable's texts.
///
/// A match keeps the set of positions that the tokens so far can reach, and never backtracks. So any number of stars
/// costs no more than the tokens times the length of the subject.
struct Glob: Sendable {
    enum Token: Equatable, Sendable {
        case character(UInt32)
        case one
        case any
        case variable(String)

        var character: UInt32? { if case .character(let character) = self { character } else { nil } }
    }

    /// The steps that are left, since a file's variables can multiply the cost without end.
    struct Budget {
        var steps: Int

        mutating func spend(_ count: Int) throws(RouteFileError) {
            steps -= count
            guard steps >= 0 else { throw RouteFileError("The rules take too much work to compare with links.") }
        }
    }

    var tokens: [Token] = []

    init(_ text: String) {
        var rest = text.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            if scalar == "$", rest.first == "(",
                let end = rest.dropFirst().firstIndex(where: { $0 == "$" || $0 == "(" || $0 == ")" }), rest[end] == ")"
            {
                tokens.append(.variable(String(rest[..<end].dropFirst())))
                rest = rest[end...].dropFirst()
            } else if scalar == "*" {
                if tokens.last != .any { tokens.append(.any) }
            } else {
                tokens.append(scalar == "?" ? .one : .character(scalar.value))
            }
        }
    }

    var variableNames: [String] { tokens.compactMap { if case .variable(let name) = $0 { name } else { nil } } }

    // MARK: Matching

    /// With `ignoresCase`, the subject must be folded already.
    func matches(
        _ subject: [UInt32], ignoresCase: Bool, variables: [String: SubstitutionVariable], budget: inout Budget
    )
        throws(RouteFileError) -> Bool
    {
        try ends(from: [0], in: subject, ignoresCase: ignoresCase, variables: variables, budget: &budget).last
            == subject.count
    }

    /// The positions are in rising order. A variable's texts have no variables, so this calls itself only one deep.
    private func ends(
        from starts: [Int], in subject: [UInt32], ignoresCase: Bool, variables: [String: SubstitutionVariable],
        budget: inout Budget
    ) throws(RouteFileError) -> [Int] {
        var positions = starts
        try budget.spend(positions.count)
        for token in tokens {
            guard let first = positions.first else { break }
            switch token {
            case .character(let character):
                let wanted = ignoresCase ? CaseFolding.fold(character) : character
                positions = positions.compactMap { $0 < subject.count && subject[$0] == wanted ? $0 + 1 : nil }
            case .one:
                positions = positions.compactMap { $0 < subject.count ? $0 + 1 : nil }
            case .any:
                positions = Array(first...subject.count)
            case .variable(let name):
                var reached: Set<Int> = []
                guard let variable = variables[name] ?? .builtIn(name) else { return [] }
                for length in variable.lengths {
                    for _ in 0...min(length, subject.count) / 8 { try budget.spend(positions.count) }
                    for start in positions where start + length <= subject.count {
                        let text = subject[start..<start + length]
                        if variable.hasPlainValue(text, isFolded: ignoresCase) { reached.insert(text.endIndex) }
                    }
                }
                for value in variable.globs {
                    reached.formUnion(
                        try value.ends(
                            from: positions, in: subject, ignoresCase: ignoresCase, variables: [:], budget: &budget))
                }
                positions = reached.sorted()
            }
            try budget.spend(positions.count + 1)
        }
        return positions
    }

    /// A text that fits, with `filler` for each star and each variable's text picked by a number.
    func sample(filler: String, pick: Int, variables: [String: SubstitutionVariable]) -> String {
        var text = ""
        for token in tokens where text.utf8.count <= RouteOptions().maxURLLength {
            switch token {
            case .character(let character): text += Unicode.Scalar(character).map(String.init) ?? ""
            case .one: text += filler.prefix(1).isEmpty ? "x" : filler.prefix(1)
            case .any: text += filler
            case .variable(let name):
                let values = (variables[name] ?? .builtIn(name))?.values ?? []
                guard !values.isEmpty else { continue }
                text += values[pick % values.count].sample(filler: filler, pick: pick, variables: [:])
            }
        }
        return text
    }
}
