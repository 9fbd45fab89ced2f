// What the other dialects share, where they differ from PCRE2. Each construct is read into nodes that already mean
// the right thing, so that nothing after the parser has to know how a dialect spells it.
extension RegexParser {
    /// Reads a class, an escape, or a dot or anchor that is not as in PCRE2. False for any other item.
    mutating func readDialectItem(from start: Int) throws(Failure) -> Bool {
        if scanner.skip("[") {
            append(.set(try readDialectClass(from: start)), from: start)
        } else if scanner.skip("\\") {
            if dialect == .python { try readPythonEscape(from: start) } else { try readJavaScriptEscape(from: start) }
        } else if dialect == .javaScript, scanner.skip(".") {
            append(.set(Self.javaScriptDot), from: start)
        } else if dialect == .javaScript, scanner.skip("$") {
            append(.assertion(.end), from: start)
        } else if options.contains(.multiline), scanner.skip("^") {
            // Unlike PCRE2, Python starts a line after a newline at the very end too.
            try append(meaning: #"(?<![^\n])"#, from: start)
        } else {
            return false
        }
        return true
    }

    /// Reads what follows a `(`.
    mutating func readDialectGroupOpening(from start: Int) throws(Failure) {
        guard scanner.skip("?") else { return try open(newCapture(at: start), at: start) }
        if scanner.skip(":") {
            try open(.plain, at: start)
        } else if let lookaround = readLookaroundMark() {
            try open(lookaround, at: start)
        } else if dialect == .python {
            try readPythonGroupOpening(from: start)
        } else if scanner.skip("<") {
            try openNamedGroup(closedBy: ">", at: start)
        } else if dialect == .icu, scanner.skip(">") {
            try open(.atomic, at: start)
        } else if dialect == .icu, scanner.current?.isOne(of: "imsx-") == true {
            try readOptions(from: start)
        } else {
            throw invalid("this dialect has no such kind of group", at: scanner.offset)
        }
    }

    /// Reads a group's name, which is an identifier of the language, and the text that must follow it.
    mutating func readIdentifier(closedBy closer: StaticString) throws(Failure) -> String {
        let start = scanner.offset
        while let byte = scanner.current, !scanner.isAt(closer) {
            let offset = scanner.offset
            let properties = Unicode.Scalar(scanner.readCharacter())?.properties
            if byte == .underscore || (dialect == .javaScript && byte.isOne(of: "$")) { continue }
            guard (offset == start ? properties?.isXIDStart : properties?.isXIDContinue) == true else {
                throw invalid("a group's name holds letters, digits and _, and starts with no digit", at: offset)
            }
        }
        let name = scanner.slice(start..<scanner.offset)
        guard !name.isEmpty, scanner.skip(closer) else { throw invalid("a group's name is missing or open", at: start) }
        return name
    }

    /// Refuses the lookbehinds that JavaScript, which reads them backwards, would match another way.
    func checkDialectLookbehind() throws(Failure) {
        let lengths = group.branches.map { nodes[$0].length }
        guard !group.variesInLength, dialect == .javaScript || lengths.allSatisfy({ $0 == lengths[0] && $0.count == 1 })
        else {
            throw unsupported("a lookbehind of varying length", at: group.start)
        }
        guard dialect == .javaScript else { return }
        var lastCapture = -1
        for node in nodes.written(from: group.start, upTo: nodes.count - 1) {
            if case .capture = node.kind { lastCapture = node.source.lowerBound }
            if case .repetition = node.kind, lastCapture >= node.source.lowerBound {
                throw unsupported("a repeated group in a lookbehind", at: lastCapture)
            }
        }
    }

    /// Each dialect compares a reference's letters by rules of its own.
    func checkReferenceHasCase(at start: Int) throws(Failure) {
        if options.contains(.caseless) { throw unsupported("a back reference that ignores case", at: start) }
    }

    // MARK: Escapes

    mutating func append(member: Member, from start: Int) throws(Failure) {
        switch member {
        case .set(let set): append(.set(set), from: start)
        case .character(let character) where Self.surrogates.contains(character):
            throw unsupported("half of a surrogate pair", at: start)
        case .character(let character): append(character: character, from: start)
        }
    }

    /// Reads an escape that means the same in Python and JavaScript, inside and outside a class. Nil for any other.
    mutating func readSharedEscape(from start: Int) throws(Failure) -> Member? {
        guard let byte = scanner.current else { throw invalid("it ends in a backslash", at: start) }
        if scanner.skip(oneOf: "dDwWsS") { return .set(namedSet(byte.lowercased, isNegated: byte != byte.lowercased)) }
        // These six letters stand for the codes from 8 on, in order.
        guard let code = Array("btnvfr".utf8).firstIndex(of: byte) else { return nil }
        scanner.offset += 1
        return .character(UInt32(8 + code))
    }

    private func namedSet(_ letter: UInt8, isNegated: Bool) -> RegexSet {
        let isUnicode = dialect == .python && !options.contains(.ascii)
        if letter == UInt8(ascii: "s"), !options.contains(.ascii) {
            return RegexSet(
                ranges: dialect == .python ? Self.pythonSpaces : Self.javaScriptSpaces, isNegated: isNegated)
        }
        let set: RegexSet =
            switch Unicode.Scalar(letter) {
            case "d": .digit(unicode: isUnicode)
            case "w": .word(unicode: isUnicode)
            default: .space(unicode: false)
            }
        return isNegated ? set.inverted : set
    }

    /// Adds an item that has no node of its own, as a regex of the same dialect that means the same.
    mutating func append(meaning: String, from start: Int) throws(Failure) {
        endRun()
        var inner = RegexParser(meaning, caseless: false, dialect: dialect)
        inner.options = options.intersection(.ascii)
        let first = nodes.count
        swap(&nodes, &inner.nodes)
        items.append(try inner.parse())
        swap(&nodes, &inner.nodes)
        for index in first..<nodes.count { nodes[index].source = start..<scanner.offset }
        repeatableStart = nodes[nodes.count - 1].length.upperBound > 0 ? start : nil
    }
}
