/// Reads a regex into the nodes of a `RegexTree`, in one pass and without recursion.
///
/// Finished items wait on the `items` stack. A `|` joins the innermost group's items into a branch, and a `)`
/// joins its branches into one item of the group around it. Literal characters first gather in `run`, from which
/// a quantifier takes back the last.
///
/// It never guesses. Syntax that it does not know, or that PCRE2's versions read differently, is refused. The other
/// dialects share this frame, and have their own escapes, classes and group openings in the folder `Dialects`.
package struct RegexParser {
    struct Options: OptionSet {
        let rawValue: UInt8

        static var caseless: Options { Options(rawValue: 1) }
        static var multiline: Options { Options(rawValue: 2) }
        static var dotAll: Options { Options(rawValue: 4) }
        static var extended: Options { Options(rawValue: 8) }
        static var noAutoCapture: Options { Options(rawValue: 16) }
        static var ungreedy: Options { Options(rawValue: 32) }
        /// Python's `(?a)`.
        static var ascii: Options { Options(rawValue: 64) }
    }

    static var maxCount: Int { 65_535 }
    static var maxClassWork: Int { 1 << 20 }

    let dialect: RegexDialect.Language
    var scanner: ByteScanner
    /// Whether the scanner is between `\Q` and `\E`, where every character stands for itself.
    private(set) var isQuoting: Bool = false
    var options: Options
    var nodes: [RegexTree.Node] = []
    var groupCount: Int = 0
    var groupNumbers: [ByteKey: Int] = [:]
    private(set) var usesUnicodeProperties: Bool = false

    /// The innermost open group. At the top it stands for the whole regex.
    var group: OpenGroup = OpenGroup(kind: .plain, start: 0, outerOptions: [], firstItem: 0)
    var outerGroups: [OpenGroup] = []
    var items: [Int] = []
    /// The nodes that refer to a group. They are checked at the end, since the group may come later.
    var references: [(node: Int, target: Reference)] = []
    /// Where the last item starts, or nil when a quantifier cannot follow it.
    var repeatableStart: Int?
    /// How many characters and ranges have been gone through for a dialect's classes.
    var classWork: Int = 0
    /// A fault in a run, which is thrown at the end so that adding an item need not throw.
    private var pendingFailure: Failure?
    private var run: [UInt32] = []
    /// Where the run starts, and where its last two characters end.
    private var runSource: (start: Int, previousEnd: Int, end: Int) = (0, 0, 0)

    init(_ source: String, caseless: Bool, dialect: RegexDialect.Language) {
        self.dialect = dialect
        scanner = ByteScanner(source)
        options = dialect == .pcre2 ? .dotAll : []
        if caseless { options.insert(.caseless) }
    }

    /// Reads the whole regex, and returns its root.
    mutating func parse() throws(Failure) -> Int {
        while dialect == .pcre2, scanner.isAt("(*UCP)") || scanner.isAt("(*UTF)") {
            if scanner.isAt("(*UCP)") { usesUnicodeProperties = true }
            scanner.offset += 6
        }
        while true {
            try skipIgnored()
            guard let byte = scanner.current else { break }
            try readItem(startingWith: byte)
        }
        guard outerGroups.isEmpty else { throw invalid("this group is never closed", at: group.start) }
        endBranch(at: scanner.offset)
        if let pendingFailure { throw pendingFailure }
        let root = addAlternation(of: group.branches, end: scanner.offset)
        try resolveReferences()
        return root
    }

    private mutating func readItem(startingWith byte: UInt8) throws(Failure) {
        let start = scanner.offset
        if isQuoting { return append(character: scanner.readCharacter(), from: start) }
        if let count = try readQuantifier() { return try repeatLastItem(count, quantifierStart: start) }
        if dialect != .pcre2, try dialect == .icu ? readICUItem(from: start) : readDialectItem(from: start) { return }
        if byte == UInt8(ascii: "[") { return append(.set(try readClass()), from: start) }
        let character = scanner.readCharacter()
        switch Unicode.Scalar(byte) {
        case "\\": try readEscapedItem(from: start)
        case "(": try readGroupOpening(from: start)
        case ")": try closeGroup(at: start)
        case "|": endBranch(at: start)
        case ".": append(.set(options.contains(.dotAll) ? .any : .notNewline), from: start)
        case "^": append(.assertion(options.contains(.multiline) ? .lineStart : .start), from: start)
        case "$": append(.assertion(options.contains(.multiline) ? .lineEnd : .endOrFinalNewline), from: start)
        default: append(character: character, from: start)
        }
    }

    /// Skips quote marks, comments and the blanks of `(?x)`. They may stand even between an item and its quantifier.
    private mutating func skipIgnored() throws(Failure) {
        if dialect == .python { try skipPythonComments() }
        while dialect == .pcre2 || dialect == .icu {
            skipQuoteMarks()
            if isQuoting { return }
            let start = scanner.offset
            if scanner.skip("(?#") {
                guard scanner.skip(past: ")") else { throw invalid("this comment is never closed", at: start) }
            } else if !options.contains(.extended) {
                return
            } else if scanner.skip("#") {
                // ICU has more line ends.
                let ends = dialect == .icu ? [0x0A, 0x0D, 0x85, 0x2028] : [UInt32(0x0A)]
                while scanner.current != nil, !ends.contains(scanner.readCharacter()) {}
            } else if !scanner.skipPatternSpace() {
                return
            }
        }
    }

    /// Skips each `\Q` and `\E`. To PCRE2, a stray `\E` means nothing.
    mutating func skipQuoteMarks() {
        while scanner.current == .backslash {
            if isQuoting || dialect == .pcre2, scanner.skip("\\E") {
                isQuoting = false
            } else if !isQuoting, scanner.skip("\\Q") {
                isQuoting = true
            } else {
                return
            }
        }
    }

    // MARK: Quantifiers

    private mutating func readQuantifier() throws(Failure) -> (min: Int, max: Int?)? {
        if scanner.skip("*") { return (0, nil) }
        if scanner.skip("+") { return (1, nil) }
        if scanner.skip("?") { return (0, 1) }
        return scanner.isAt("{") ? try readCount() : nil
    }

    /// Reads `{n}`, `{n,}` or `{n,m}`. Any other brace is a literal, and is left unread.
    mutating func readCount() throws(Failure) -> (min: Int, max: Int?)? {
        let start = scanner.offset
        scanner.offset += 1
        var hasBlanks = false
        func readBound() -> Int? {
            guard dialect == .pcre2 else { return scanner.readNumber() }
            if scanner.skipBlanks() { hasBlanks = true }
            defer { if scanner.skipBlanks() { hasBlanks = true } }
            return scanner.readNumber()
        }
        // Python reads `{,n}` as `{0,n}`, and JavaScript as text.
        let min = readBound() ?? (dialect == .python && scanner.isAt(",") ? 0 : nil)
        let max = scanner.skip(",") ? readBound() : min
        guard min != nil || (max != nil && dialect == .pcre2), scanner.skip("}") else {
            scanner.offset = start
            return nil
        }
        guard let min, !hasBlanks else { throw ambiguousCount(min: min, max: max, at: start) }
        guard Swift.max(min, max ?? 0) <= Self.maxCount else { throw invalid("a count is over 65535", at: start) }
        guard min <= max ?? min else { throw invalid("the counts are out of order", at: start) }
        return (min, max)
    }

    private mutating func repeatLastItem(_ count: (min: Int, max: Int?), quantifierStart: Int) throws(Failure) {
        if run.count > 1, let start = repeatableStart, let last = run.popLast() {
            let end = runSource.end
            runSource.end = runSource.previousEnd
            endRun()
            run.append(last)
            runSource = (start, start, end)
        }
        endRun()
        guard let start = repeatableStart, let child = items.popLast() else {
            throw invalid("this quantifier has nothing to repeat", at: quantifierStart)
        }
        var end = scanner.offset
        var greed: RegexTree.Greed = options.contains(.ungreedy) ? .lazy : .greedy
        if dialect == .pcre2 || dialect == .icu { try skipIgnored() }
        if dialect == .icu { try checkICURepetition(of: child, max: count.max, at: start) }
        if !isQuoting, dialect != .javaScript, scanner.skip("+") {
            (greed, end) = (.possessive, scanner.offset)
        } else if !isQuoting, scanner.skip("?") {
            (greed, end) = (greed == .lazy ? .greedy : .lazy, scanner.offset)
        }
        // Python 3.11 can give such a group a wrong text.
        if dialect == .python, greed == .possessive, nodes.groups(in: child) != nil {
            throw unsupported("a group under a possessive quantifier", at: start)
        }
        var max = count.max
        // PCRE2 gives a lookaround with no upper count one more than its lower count.
        if dialect == .pcre2, case .lookaround = nodes[child].kind, nodes[child].source.lowerBound == start {
            max = max ?? count.min + 1
        }
        if count.min != max { group.variesInLength = true }
        items.append(add(.repetition(child, min: count.min, max: max, greed), at: start..<end))
        repeatableStart = nil
    }

    // MARK: Building nodes

    mutating func append(character: UInt32, from start: Int) {
        if dialect != .pcre2, let cases = ownCases(of: character) { return append(.set(cases), from: start) }
        runSource = (run.isEmpty ? start : runSource.start, runSource.end, scanner.offset)
        run.append(character)
        repeatableStart = start
    }

    /// Adds an item that ends where the scanner is.
    mutating func append(_ kind: RegexTree.Kind, from start: Int) {
        endRun()
        items.append(add(kind, at: start..<scanner.offset))
        switch kind {
        case .assertion, .callout: repeatableStart = nil
        default: repeatableStart = start
        }
    }

    mutating func endRun() {
        guard !run.isEmpty else { return }
        let source = runSource.start..<runSource.end
        if dialect == .icu, options.contains(.caseless) {
            do { try appendICUText(run, at: source) } catch { pendingFailure = pendingFailure ?? error }
        } else {
            // The node gets a copy of the exact size, and the buffer is used again.
            items.append(add(.literal(run.map { $0 }, isCaseless: options.contains(.caseless)), at: source))
        }
        run.removeAll(keepingCapacity: true)
    }

    mutating func endBranch(at end: Int) {
        endRun()
        let parts = items[group.firstItem...]
        if let first = parts.first, parts.count == 1 {
            group.branches.append(first)
        } else {
            let start = parts.isEmpty ? end : group.branchStart
            group.branches.append(add(parts.isEmpty ? .empty : .sequence(Array(parts)), at: start..<end))
        }
        items.removeLast(items.count - group.firstItem)
        group.branchStart = scanner.offset
        repeatableStart = nil
    }

    /// Joins the branches of the innermost group.
    mutating func addAlternation(of branches: [Int], end: Int) -> Int {
        if branches.count == 1 { return branches[0] }
        return add(.alternation(branches), at: group.bodyStart..<end)
    }

    mutating func add(_ kind: RegexTree.Kind, at source: Range<Int>) -> Int {
        let (shortest, longest) = lengths(of: kind)
        let limit = Int64(RegexTree.unboundedLength)
        let length = Int(min(shortest, limit))...Int(min(longest, limit))
        nodes.append(RegexTree.Node(kind: kind, source: source, length: length))
        return nodes.count - 1
    }

    private func lengths(of kind: RegexTree.Kind) -> (shortest: Int64, longest: Int64) {
        func shortest(_ node: Int) -> Int64 { Int64(nodes[node].length.lowerBound) }
        func longest(_ node: Int) -> Int64 { Int64(nodes[node].length.upperBound) }
        let unbounded = Int64(RegexTree.unboundedLength)
        switch kind {
        case .empty, .assertion, .lookaround, .callout: return (0, 0)
        case .literal(let characters, _): return (Int64(characters.count), Int64(characters.count))
        case .set: return (1, 1)
        case .backReference: return (0, unbounded)
        case .capture(let child, _), .atomic(let child): return (shortest(child), longest(child))
        case .sequence(let parts): return parts.reduce((0, 0)) { ($0.0 + shortest($1), $0.1 + longest($1)) }
        case .alternation(let branches):
            return branches.reduce((unbounded, 0)) { (min($0.0, shortest($1)), max($0.1, longest($1))) }
        case .conditional(_, let yes, let no): return (min(shortest(yes), shortest(no)), max(longest(yes), longest(no)))
        case .repetition(let child, let min, let max, _):
            return (shortest(child) * Int64(min), longest(child) * (max.map { Int64($0) } ?? unbounded))
        }
    }
}
