// Everything that starts with `(`: groups, options, conditions and callouts.
extension RegexParser {
    /// A group whose `)` is still to come.
    struct OpenGroup {
        enum Kind {
            case plain
            case capture(Int)
            case atomic
            case lookaround(isBehind: Bool, isNegated: Bool)
            case conditionOnGroup(Reference)
            /// The lookaround is the group's first item, and is nil until it has been read.
            case conditionOnLookaround(Int?)
        }

        var kind: Kind
        let start: Int
        /// The options that apply again after the group.
        let outerOptions: Options
        /// Where the group's own items start on the parser's stack.
        let firstItem: Int
        var bodyStart: Int = 0
        var branchStart: Int = 0
        var branches: [Int] = []
        /// Whether it holds something that a lookbehind cannot measure.
        var variesInLength: Bool = false
    }

    private static var maxDepth: Int { 250 }

    /// Reads what follows a `(`.
    mutating func readGroupOpening(from start: Int) throws(Failure) {
        endRun()
        repeatableStart = nil
        guard dialect == .pcre2 else { return try readDialectGroupOpening(from: start) }
        if scanner.isAt("*"), scanner.peek(1) != UInt8(ascii: ")"), scanner.peek(1) != nil {
            throw unsupported("a verb or setting that starts with (*", at: start)
        }
        guard scanner.skip("?") else {
            return try open(options.contains(.noAutoCapture) ? .plain : newCapture(at: start), at: start)
        }
        if scanner.skip(":") {
            try open(.plain, at: start)
        } else if scanner.skip(">") {
            try open(.atomic, at: start)
        } else if let lookaround = readLookaroundMark() {
            try open(lookaround, at: start)
        } else if scanner.isAt("|") || scanner.isAt("*") || scanner.isAt("<*") || scanner.isAt("[") {
            throw unsupported("this kind of group", at: start)
        } else if scanner.skip("<") || scanner.skip("P<") {
            try openNamedGroup(closedBy: ">", at: start)
        } else if scanner.skip("'") {
            try openNamedGroup(closedBy: "'", at: start)
        } else if scanner.skip("P=") {
            append(reference: .name(try readName(closedBy: ")")), from: start)
        } else if scanner.isAt("(") {
            try openConditional(at: start)
        } else if scanner.skip("C") {
            try readCallout(from: start)
        } else if isAtRecursion {
            throw unsupported("recursion", at: start)
        } else {
            try readOptions(from: start)
        }
    }

    private var isAtRecursion: Bool {
        let sign = scanner.isAt("-") || scanner.isAt("+") ? 1 : 0
        return scanner.peek(sign)?.isDigit == true || scanner.isAt("R") || scanner.isAt("&") || scanner.isAt("P>")
    }

    mutating func readLookaroundMark() -> OpenGroup.Kind? {
        if scanner.skip("=") { return .lookaround(isBehind: false, isNegated: false) }
        if scanner.skip("!") { return .lookaround(isBehind: false, isNegated: true) }
        if scanner.skip("<=") { return .lookaround(isBehind: true, isNegated: false) }
        if scanner.skip("<!") { return .lookaround(isBehind: true, isNegated: true) }
        return nil
    }

    mutating func open(_ kind: OpenGroup.Kind, at start: Int) throws(Failure) {
        guard outerGroups.count < Self.maxDepth else { throw invalid("groups are nested over 250 deep", at: start) }
        outerGroups.append(group)
        group = OpenGroup(
            kind: kind, start: start, outerOptions: options, firstItem: items.count, bodyStart: scanner.offset,
            branchStart: scanner.offset)
    }

    mutating func newCapture(at start: Int) throws(Failure) -> OpenGroup.Kind {
        guard groupCount < Self.maxCount else { throw invalid("it has over 65535 groups", at: start) }
        groupCount += 1
        return .capture(groupCount)
    }

    mutating func openNamedGroup(closedBy closer: StaticString, at start: Int) throws(Failure) {
        let nameStart = scanner.offset
        let name = try readName(closedBy: closer)
        try open(newCapture(at: start), at: start)
        guard groupNumbers.updateValue(groupCount, forKey: ByteKey(name)) == nil else {
            throw invalid("two groups have the name \"\(name)\"", at: nameStart)
        }
        guard groupNumbers.count <= 10_000 else { throw invalid("it has over 10000 named groups", at: start) }
    }

    /// Reads a condition, from its own `(`.
    private mutating func openConditional(at start: Int) throws(Failure) {
        let conditionStart = scanner.offset
        if scanner.skip("(?") || scanner.skip("(*") {
            guard scanner.bytes[conditionStart + 1] == .question, let lookaround = readLookaroundMark() else {
                throw unsupported("this kind of condition", at: conditionStart)
            }
            try open(.conditionOnLookaround(nil), at: start)
            return try open(lookaround, at: conditionStart)
        }
        scanner.offset += 1
        let target: Reference
        if let number = try readGroupNumber() {
            target = .number(number)
        } else if scanner.skip("<") {
            target = .name(try readName(closedBy: ">"))
        } else if scanner.skip("'") {
            target = .name(try readName(closedBy: "'"))
        } else if isAtReservedCondition {
            throw unsupported("this kind of condition", at: conditionStart)
        } else {
            target = .name(try readName(closedBy: ""))
        }
        guard scanner.skip(")") else { throw invalid("this condition is never closed", at: conditionStart) }
        try open(.conditionOnGroup(target), at: start)
    }

    /// Whether a bare name asks about recursion or PCRE2 itself, and not about a group.
    private var isAtReservedCondition: Bool {
        if scanner.isAt("R"), let next = scanner.peek(1) { return next.isDigit || next.isOne(of: ")&") }
        return scanner.isAt("DEFINE)") || scanner.isAt("VERSION")
    }

    private mutating func readCallout(from start: Int) throws(Failure) {
        if scanner.current?.isOne(of: "`'\"^%#${") == true { throw unsupported("a callout with text", at: start) }
        let number = scanner.readNumber() ?? 0
        guard number <= 255, scanner.skip(")") else { throw invalid("a callout takes a number up to 255", at: start) }
        append(.callout(number), from: start)
    }

    /// Reads the rest of `(?i-s)` or `(?i-s:`.
    mutating func readOptions(from start: Int) throws(Failure) {
        var changed = options
        let resets = scanner.skip("^")
        if resets { changed.formIntersection(.ungreedy) }
        var turnsOff = false
        while !scanner.isAt(")"), !scanner.isAt(":") {
            guard let byte = scanner.current else { throw invalid("this group is never closed", at: start) }
            if scanner.isAt("xx") || byte.isOne(of: "Jar") { throw unsupported("this option", at: scanner.offset) }
            if byte == .hyphen, !resets, !turnsOff {
                turnsOff = true
            } else if let option = Self.option(for: byte), dialect == .pcre2 || byte.isOne(of: "imsx") {
                changed = turnsOff ? changed.subtracting(option) : changed.union(option)
            } else {
                throw invalid("this is not an option or a kind of group", at: scanner.offset)
            }
            scanner.offset += 1
        }
        if scanner.skip(":") { try open(.plain, at: start) } else { scanner.offset += 1 }
        options = changed
    }

    static func option(for letter: UInt8) -> Options? {
        switch Unicode.Scalar(letter) {
        case "i": .caseless
        case "m": .multiline
        case "s": .dotAll
        case "x": .extended
        case "n": .noAutoCapture
        case "U": .ungreedy
        default: nil
        }
    }

    // MARK: Closing

    /// Turns the innermost group, whose `)` is at `end`, into an item of the group around it.
    mutating func closeGroup(at end: Int) throws(Failure) {
        guard let outer = outerGroups.popLast() else { throw invalid("this ) closes no group", at: end) }
        endBranch(at: end)
        let node = try addGroup(end: end)
        let closed = group
        (group, options) = (outer, closed.outerOptions)
        if case .conditionOnLookaround(nil) = group.kind {
            group.kind = .conditionOnLookaround(node)
            group.branchStart = scanner.offset
            return
        }
        items.append(node)
        repeatableStart = closed.start
        if case .lookaround(let isBehind, _) = closed.kind {
            if isBehind, dialect == .javaScript { repeatableStart = nil }
            return
        }
        if closed.variesInLength || nodes[node].length.count > 1 { group.variesInLength = true }
    }

    private mutating func addGroup(end: Int) throws(Failure) -> Int {
        let source = group.start..<scanner.offset
        switch group.kind {
        case .plain:
            return addAlternation(of: group.branches, end: end)
        case .capture(let number):
            return add(.capture(addAlternation(of: group.branches, end: end), number: number), at: source)
        case .atomic:
            return add(.atomic(addAlternation(of: group.branches, end: end)), at: source)
        case .lookaround(let isBehind, let isNegated):
            if isBehind { try checkLookbehind() }
            let child = addAlternation(of: group.branches, end: end)
            return add(.lookaround(child, isBehind: isBehind, isNegated: isNegated), at: source)
        case .conditionOnGroup(let target):
            let node = try addConditional(.group(0), end: end)
            references.append((node, target))
            return node
        case .conditionOnLookaround(let lookaround):
            guard let lookaround else { throw invalid("the condition is missing", at: group.start) }
            return try addConditional(.lookaround(lookaround), end: end)
        }
    }

    private mutating func addConditional(_ condition: RegexTree.Condition, end: Int) throws(Failure) -> Int {
        let branches = group.branches
        guard branches.count <= 2 else { throw invalid("a conditional has over two branches", at: group.start) }
        let no = branches.count == 2 ? branches[1] : add(.empty, at: end..<end)
        group.variesInLength = true
        return add(.conditional(condition, yes: branches[0], no: no), at: group.start..<scanner.offset)
    }

    private func checkLookbehind() throws(Failure) {
        if dialect != .pcre2 { try checkDialectLookbehind() }
        let longest = group.branches.reduce(0) { max($0, nodes[$1].length.upperBound) }
        guard group.variesInLength || longest > Self.maxCount else { return }
        // PCRE2 can measure some references, and from 10.43 allows varying lengths of up to 255.
        let hasReference = references.last.map { nodes[$0.node].source.lowerBound > group.start } ?? false
        if hasReference || longest <= 255 { throw unsupported("a lookbehind of varying length", at: group.start) }
        throw invalid("a lookbehind must have a fixed length, of at most 65535", at: group.start)
    }
}
