// What is known of the matches of one part of a regex, and how that combines in a sequence or an alternation.
//
// A part such as `(?:jpg|png)` matches only a few texts, and its summary lists them exactly. Of other parts we know
// how a match starts and ends. Those ends stay open, so that they can join the texts of the neighbouring parts. A text
// that can grow no more is closed into a clause. This is `/v/\d+-(?:hd|sd)/\w+\.mp4`, as each part is appended:
//
//     part        prefixes   suffixes        closed
//     /v/         /v/        /v/                              exact so far
//     \d+         /v/        anything                         unknown text ends the exact part
//     -           /v/        -
//     (?:hd|sd)   /v/        -hd or -sd                       each suffix joins each choice
//     /           /v/        -hd/ or -sd/
//     \w+         /v/        anything        -hd/ or -sd/     the suffixes can grow no more
//     \.mp4       /v/        .mp4            -hd/ or -sd/
//
// So a subject must hold `/v/`, and `.mp4`, and one of `-hd/` and `-sd/`.

extension RequiredTexts {
    struct Summary {
        /// The subject goes on with one of these from where the part's match starts.
        var prefixes: Clause = .anything
        /// The subject has one of these just before where the part's match ends.
        var suffixes: Clause = .anything
        /// Whether the match itself is one of `suffixes`. Then `prefixes` is the same list.
        var isExact: Bool = false
        var closed: [Clause] = []

        /// Texts are not multiplied past this many, or twice as many for the few bytes of a tail.
        private static var maxProduct: Int { 16 }
        private static var maxClauses: Int { 8 }

        static var unknown: Summary { Summary() }
        static var empty: Summary { Summary(exactly: .anything) }

        var textCount: Int { closed.reduce(prefixes.count + suffixes.count) { $0 + $1.count } }

        /// The clauses that say anything, strongest first and none implied by another.
        var clauses: [Clause] {
            let all = ((isExact ? [suffixes] : [prefixes, suffixes]) + closed).filter { !$0.isTrivial }
            guard all.count > 1 else { return all.map(\.minimized) }
            let ranked = all.map(\.minimized).map { (clause: $0, strength: $0.strength) }.sortedStably {
                ($0.strength, $1.clause.count) > ($1.strength, $0.clause.count)
            }
            var kept: [Clause] = []
            for (clause, strength) in ranked where kept.count < Self.maxClauses {
                if strength == 0, ranked[0].strength > 0 { break }
                if !kept.contains(where: { $0.implies(clause) }) { kept.append(clause) }
            }
            return kept
        }

        // MARK: Sequences

        /// Adds the part that comes next.
        mutating func append(_ next: Summary) {
            extend(with: next.prefixes)
            if !next.isExact { restart(with: next.suffixes) }
            closed += next.closed
            if closed.count > 4 * Self.maxClauses { closed = Summary(closed: closed).clauses }
        }

        /// Joins the texts at the end to those that follow them, or starts new ones where joining would not pay.
        private mutating func extend(with texts: Clause) {
            guard texts != .anything else { return }
            if suffixes != .anything, !isWorthJoining(to: texts) {
                // A little of what went before is kept where it can be, as `://tv` tells more than `tv`.
                let tails: Clause = suffixes.map(tail).distinct
                let areFew =
                    tails.count == 1 || (tails.count * texts.count <= 2 * Self.maxProduct && !isSufficient(texts))
                restart(with: areFew && longest(tails) + longest(texts) <= maxTextLength ? tails : .anything)
            }
            suffixes = suffixes.crossed(with: texts)
            if isExact { prefixes = suffixes }
        }

        /// Joining multiplies texts, which costs memory and time, so it is done only while they are weak.
        private func isWorthJoining(to texts: Clause) -> Bool {
            guard longest(suffixes) + longest(texts) <= maxTextLength else { return false }
            if texts.count == 1 {
                if suffixes.count == 1 { return true }
                if isSufficient(texts) { return false }
                return suffixes.count <= Self.maxProduct || !isSufficient(suffixes)
            }
            guard suffixes.count * texts.count <= Self.maxProduct, !isSufficient(suffixes) else { return false }
            return suffixes.count == 1 || !isSufficient(texts)
        }

        private mutating func restart(with texts: Clause) {
            // While the summary is exact, the same texts live on as its prefixes.
            if !isExact, !suffixes.isAnything { closed.append(suffixes) }
            (suffixes, isExact) = (texts, false)
        }

        /// The punctuation that ends a text, or else its last byte.
        private func tail(of text: Text) -> Text {
            let punctuation = text.suffix(3).reversed().prefix { !$0.isAlphanumeric }.count
            return Text(text.suffix(max(punctuation, 1)))
        }

        private func longest(_ texts: Clause) -> Int { texts.reduce(0) { max($0, $1.count) } }

        private func isSufficient(_ texts: Clause) -> Bool {
            texts.allSatisfy { strength(ofText: $0) >= sufficientStrength }
        }
    }
}

// MARK: Alternations

extension RequiredTexts.Summary {
    typealias Clause = RequiredTexts.Clause

    init(exactly texts: Clause) { self.init(prefixes: texts, suffixes: texts, isExact: true) }

    init(anyOf branches: [Self]) {
        if branches.allSatisfy(\.isExact) {
            self.init(exactly: branches.flatMap(\.suffixes).distinct)
            return
        }
        self.init(prefixes: Self.union(branches, \.prefixes), suffixes: Self.union(branches, \.suffixes))
        // One clause from each branch makes a clause for them all. Of the many such choices, take the branches'
        // strongest and then their second strongest.
        var strongest = Clause()
        var second = Clause()
        for branch in branches {
            let clauses = branch.clauses
            guard let first = clauses.first else { return }
            strongest += first
            second += clauses.dropFirst().first ?? first
        }
        closed = strongest == second ? [strongest] : [strongest, second]
    }

    private static func union(_ branches: [Self], _ ends: (Self) -> Clause) -> Clause {
        branches.contains { ends($0).isAnything } ? .anything : branches.flatMap(ends).distinct
    }
}
