// `NSRegularExpression` with no options, which is ICU: https://unicode-org.github.io/icu/userguide/strings/regexp.html
extension RegexParser {
    /// Anything but the seven characters that end a line.
    static let icuDot: RegexSet = RegexSet.verticalSpace.inverted

    /// Reads an item that is not as in PCRE2, and returns false for any other. CR LF is one line end.
    mutating func readICUItem(from start: Int) throws(Failure) -> Bool {
        if scanner.isAt("[") {
            append(.set(try readICUClass()), from: start)
        } else if options.contains(.dotAll), scanner.skip(".") {
            try append(meaning: #"(?!\r\n)[\s\S]|\r\n"#, from: start)
        } else if scanner.skip(".") {
            append(.set(Self.icuDot), from: start)
        } else if options.contains(.multiline), scanner.skip("^") {
            try append(meaning: #"\A|(?<=\v)(?!\z)"#, from: start)
        } else if options.contains(.multiline), scanner.skip("$") {
            try append(meaning: #"(?!\V|(?<=\r)\n)"#, from: start)
        } else if scanner.skip("$") || scanner.skip(#"\Z"#) {
            try append(meaning: #"(?=\z|\r\n\z|(?!(?<=\r)\n)\v\z)"#, from: start)
        } else if scanner.skip(oneOf: "{}") {
            throw invalid("this brace is no count", at: start, fix: "Write \\{ or \\} for a brace.")
        } else if scanner.skip("\\") {
            try readICUEscape(from: start)
        } else {
            return false
        }
        return true
    }

    private mutating func readICUEscape(from start: Int) throws(Failure) {
        if scanner.current?.isOne(of: "AzbB") == true { return try readEscapedItem(from: start) }
        if scanner.skip("k<") {
            return try append(referenceToEndedGroup: groupNumbers[ByteKey(readIdentifier(closedBy: ">"))], from: start)
        }
        // ICU reads as many digits as could be the number of a group so far.
        guard !scanner.isAt("0"), let number = scanner.readNumber() else {
            return try append(member: readICUMember(from: start), from: start)
        }
        try append(referenceToEndedGroup: number, from: start)
    }

    /// Reads an escape that can stand in a class, from after its backslash.
    mutating func readICUMember(from start: Int) throws(Failure) -> Member {
        let isNegated = scanner.current?.isCapital == true
        if let letter = scanner.current?.lowercased, scanner.skip(oneOf: "dDhHpPsSvVwW") {
            var name = String(Unicode.Scalar(letter))
            if name == "p" {
                guard scanner.skip("{"), scanner.skip(past: "}") else { throw invalid("\\p needs a {name}", at: start) }
                name = scanner.slice(start + 3..<scanner.offset - 1)
            }
            let set = try icuSet(named: name, at: start)
            return .set(isNegated ? set.inverted : set)
        }
        if scanner.isAt("x{") || scanner.isAt("e") { return try readEscapedMember(from: start) }
        guard scanner.current?.isOne(of: "0123456789b") != true else { throw unsupported("this escape", at: start) }
        return try readPythonMember(from: start)
    }

    /// Refuses the loops that ICU ends by rules of its own, or never.
    func checkICURepetition(of child: Int, max: Int?, at start: Int) throws(Failure) {
        guard max != 1, nodes[child].length.lowerBound == 0 else { return }
        throw unsupported("repeating a group that can match nothing", at: start)
    }

    // MARK: Letter case

    /// The characters that equal several ASCII letters when case is ignored.
    private static let ligatures: [(letters: String, ligature: UInt32)] = [
        ("ss", 0xDF), ("ff", 0xFB00), ("fi", 0xFB01), ("fl", 0xFB02), ("ffi", 0xFB03), ("ffl", 0xFB04), ("st", 0xFB05),
        ("st", 0xFB06),
    ]

    /// Adds literal text that ignores case. ICU folds that in full, so `post` becomes `po(?:st|ﬅ|ﬆ)`.
    mutating func appendICUText(_ text: [UInt32], at source: Range<Int>) throws(Failure) {
        func ligatures(startingAt rest: ArraySlice<UInt32>) -> [(letters: String, ligature: UInt32)] {
            Self.ligatures.filter { rest.lazy.map(CaseFolding.fold).starts(with: $0.letters.utf8.map(UInt32.init)) }
        }
        func spellings(of rest: ArraySlice<UInt32>) -> [[UInt32]] {
            guard let first = rest.first else { return [[]] }
            return spellings(of: rest.dropFirst()).map { [first] + $0 }
                + ligatures(startingAt: rest).flatMap { letters, ligature in
                    spellings(of: rest.dropFirst(letters.count)).map { [ligature] + $0 }
                }
        }
        guard !text.contains(where: Self.isInLongFolding) else {
            throw unsupported("ignoring the case of a letter that folds to several", at: source.lowerBound)
        }
        var rest = text[...]
        while !rest.isEmpty {
            // Letters that one ligature or another joins are spelled together, and those up to the next stay one literal.
            let joined = rest.indices.prefix { !ligatures(startingAt: rest[$0...]).isEmpty }.count
            let count =
                joined > 0 ? joined + 1 : rest.indices.prefix { ligatures(startingAt: rest[$0...]).isEmpty }.count
            guard joined < 6 else { throw unsupported("ignoring the case of so many s or f", at: source.lowerBound) }
            let ways = joined > 0 ? spellings(of: rest.prefix(count)) : [Array(rest.prefix(count))]
            let branches = ways.map { add(.literal($0, isCaseless: true), at: source) }
            items.append(joined > 0 ? add(.alternation(branches), at: source) : branches[0])
            rest = rest.dropFirst(count)
        }
    }

    /// Whether a character beyond ASCII folds to several, as `ß` does, or is among what another folds to, as `ι` is.
    private static func isInLongFolding(_ character: UInt32) -> Bool {
        guard character >= 128, let folded = Unicode.Scalar(CaseFolding.fold(character)) else { return false }
        return CaseFolding.uppercase(of: folded.value) == nil || (0x300...0x345).contains(character)
            || [0x130, 0x2BC, 0x2BE, 0x3B9, 0x574, 0x57E, 0x582].contains(folded.value)
    }
}
