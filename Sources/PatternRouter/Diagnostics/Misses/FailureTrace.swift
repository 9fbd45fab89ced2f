/// Finds how far a regex gets on a subject, to explain a miss.
///
/// The ordinary backtracker does the matching and reports each failure here. Its program is compiled for the
/// purpose: literals go one character at a time, no path is skipped unseen, and a register counts the literal bytes.
final class FailureTrace {
    /// The furthest position at which an item failed outside lookarounds, or the end of the match if there is one.
    private(set) var offset: Int = 0
    /// The most literal bytes on any one path. A loop such as `.*` reaches far on any subject, so this says better
    /// than `offset` how near the regex came. All of a match counts.
    private(set) var matchedLiteralBytes: Int = 0
    /// Where the items that failed at `offset` are written, in order. An empty range at the regex's end wants the
    /// end of the subject, and nothing is wanted after a match.
    private(set) var wanted: [Range<Int>] = []
    /// For each instruction, the last offset at which it failed.
    private var failures: [Int32: Int] = [:]
    /// The register that counts the literal bytes matched. Like any, it starts at -1.
    private var literalCounter: Int32?

    /// Nil when the built-in matcher cannot run the regex.
    init?(of source: RegexSource, on subject: Bytes, budget: WorkBudget) throws {
        guard let compiler = try? RegexCompiler(ParsedRegex(source), memoizes: true, tracing: steps) else { return nil }
        let end = try BuiltinRegex(compiler, source: source).trace(on: subject, budget: budget) {
            instruction, position, stack in
            if let counter = self.literalCounter {
                self.matchedLiteralBytes = max(self.matchedLiteralBytes, stack[counter] + 1)
            }
            guard position >= self.offset, compiler.sources[Int(instruction)] != nil else { return }
            (self.offset, self.failures[instruction]) = (position, position)
        }
        if let end { (offset, matchedLiteralBytes, failures) = (end, end, [:]) }
        let failed = failures.compactMap { $1 == offset ? compiler.sources[Int($0)] : nil }
        wanted = Set(failed).sorted { ($0.lowerBound, $0.count) < ($1.lowerBound, $1.count) }
    }

    /// The steps of a node that counts as literal text. Nil for any other.
    private func steps(for node: RegexTree.Node, in compiler: RegexCompiler) -> [RegexCompiler.Step]? {
        if case .set(let set) = node.kind, set.isOneLetter {
            return [.emit(.set(compiler.number(of: set)), source: node.source)] + counting(1, in: compiler)
        }
        guard case .literal(let characters, let isCaseless) = node.kind else { return nil }
        let written = compiler.tree.source.utf8.prefix(node.source.upperBound).dropFirst(node.source.lowerBound)
        var scanner = ByteScanner(Array(written))
        // A step for each character, whose source is the rest of the literal.
        return characters.flatMap { character in
            let start = scanner.offset
            let rest = node.source.dropFirst(start)
            // The tree does not say where each character is written. From one such as `\x2F`, the source stays put.
            if scanner.isAt("\\"), scanner.peek(1)?.isAlphanumeric == false { scanner.offset += 1 }
            if scanner.current == nil || scanner.readCharacter() != character { scanner.offset = start }
            return compiler.literal([character], isCaseless: isCaseless).map { .emit($0, source: rest) }
                + counting([0, 0x80, 0x800, 0x10000].count { character >= $0 }, in: compiler)
        }
    }

    private func counting(_ bytes: Int, in compiler: RegexCompiler) -> [RegexCompiler.Step] {
        let counter = literalCounter ?? compiler.newRegisters(1)
        literalCounter = counter
        return compiler.openLookarounds == 0 ? [.emit(.add(Int32(bytes), to: counter))] : []
    }
}

extension RegexSet {
    /// Whether it is like `[aA]`, which is how a pattern that ignores case spells a letter.
    fileprivate var isOneLetter: Bool {
        asciiLow == 0 && asciiHigh.nonzeroBitCount == 2 && asciiHigh >> 32 == asciiHigh & 0xFFFF_FFFF
            && !mayHoldNonASCII
    }
}
