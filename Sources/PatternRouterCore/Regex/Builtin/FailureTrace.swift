/// Finds how far a regex gets on a subject, to explain a miss.
///
/// The ordinary backtracker does the matching and reports each failure here. Its program is compiled for the
/// purpose: literals go one character at a time, no path is skipped unseen, and a register counts the literal bytes.
package final class FailureTrace {
    /// The furthest position at which an item failed outside lookarounds, or the end of the match if there is one.
    package private(set) var offset: Int = 0
    /// The most literal bytes on any one path. A loop such as `.*` reaches far on any subject, so this says better
    /// than `offset` how near the regex came.
    package private(set) var matchedLiteralBytes: Int = 0
    /// Where the items that failed at `offset` are written, in order. An empty range at the regex's end wants the
    /// end of the subject, and nothing is wanted after a match.
    package private(set) var wanted: [Range<Int>] = []
    private let compiler: RegexCompiler
    /// For each instruction, the last offset at which it failed.
    private var failures: [Int]

    /// Nil when the built-in matcher cannot run the regex.
    package init?(of source: RegexSource, on subject: Bytes, budget: WorkBudget) throws {
        guard let compiler = try? RegexCompiler(ParsedRegex(ofAnyLength: source), isTraced: true, memoizes: true) else {
            return nil
        }
        self.compiler = compiler
        failures = Array(repeating: -1, count: compiler.instructions.count)
        let regex = BuiltinRegex(compiler, source: source)
        _ = try regex.withBacktracker(on: subject, budget: budget, checker: nil) { backtracker in
            guard try backtracker.runMemoized(regex, trace: self) else { return nil }
            (offset, failures) = (backtracker.position, [])
            matchedLiteralBytes = max(matchedLiteralBytes, backtracker.stack[compiler.literalCounter])
            return nil
        }
        let failed = failures.indices.compactMap { failures[$0] == offset ? compiler.sources[$0] : nil }
        for item in failed.sortedStably(by: { ($0.lowerBound, $0.count) < ($1.lowerBound, $1.count) })
        where item != wanted.last {
            wanted.append(item)
        }
    }

    func noteFailure(of instruction: Int32, at position: Int, stack: BacktrackStack) {
        matchedLiteralBytes = max(matchedLiteralBytes, stack[compiler.literalCounter])
        guard position >= offset, compiler.sources[Int(instruction)] != nil else { return }
        (offset, failures[Int(instruction)]) = (position, position)
    }
}

// What a traced program has that others do not.
extension RegexCompiler {
    /// A step for each character, whose source is the rest of the literal.
    func tracedLiteral(_ characters: [UInt32], isCaseless: Bool, at source: Range<Int>) -> [Step] {
        var scanner = ByteScanner(Array(tree.source.utf8.prefix(source.upperBound).dropFirst(source.lowerBound)))
        var steps: [Step] = []
        for character in characters {
            let start = scanner.offset
            let rest = source.lowerBound + start..<source.upperBound
            steps += literal([character], isCaseless: isCaseless).map { .emit($0, source: rest) }
            steps += countLiteralBytes([0, 0x80, 0x800, 0x10000].count { character >= $0 })
            // The tree does not say where each character is written. From one such as `\x2F`, the source stays put.
            if scanner.isAt("\\"), scanner.peek(1)?.isAlphanumeric == false { scanner.offset += 1 }
            if scanner.current == nil || scanner.readCharacter() != character { scanner.offset = start }
        }
        return steps
    }

    func countLiteralBytes(_ count: Int) -> [Step] {
        isTraced && openLookarounds == 0 && count > 0 ? [.emit(.add(Int32(count), to: literalCounter))] : []
    }
}

extension RegexSet {
    /// Whether it is like `[aA]`, which is how a pattern that ignores case spells a letter.
    var isOneLetter: Bool {
        asciiLow == 0 && asciiHigh.nonzeroBitCount == 2 && asciiHigh >> 32 == asciiHigh & 0xFFFF_FFFF
            && !mayHoldNonASCII
    }
}
