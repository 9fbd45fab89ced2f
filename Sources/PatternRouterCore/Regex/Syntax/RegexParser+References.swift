// Group names and numbers, and the back references and conditions that use them.
extension RegexParser {
    enum Reference {
        case number(Int)
        case name(String)
    }

    /// Reads a group's name, and the text that must follow it.
    mutating func readName(closedBy closer: StaticString) throws(Failure) -> String {
        guard dialect == .pcre2 else { return try readIdentifier(closedBy: closer) }
        let start = scanner.offset
        while let byte = scanner.current, byte.isAlphanumeric || byte == .underscore || !byte.isASCII {
            let place = scanner.offset
            let character = scanner.readCharacter()
            if byte.isLetter || byte == .underscore { continue }
            let category = UnicodeCategories(of: character)
            guard UnicodeCategories.letter.contains(category) || (category.isSubset(of: .digit) && place > start) else {
                throw invalid("a group's name holds letters, digits and _, and starts with no digit", at: place)
            }
        }
        let name = scanner.slice(start..<scanner.offset)
        if closer.description == "}", scanner.skipBlanks() { throw unsupported("blanks in braces", at: start) }
        guard !name.isEmpty else { throw invalid("a group's name is missing", at: start) }
        guard scanner.skip(closer) else { throw invalid("\(closer) must end the group's name", at: scanner.offset) }
        guard name.utf8.count <= 128 else { throw invalid("a group's name is too long", at: start) }
        // The limit was 32 bytes until PCRE2 10.44.
        guard name.utf8.count <= 32 else { throw unsupported("a group's name of over 32 bytes", at: start) }
        return name
    }

    /// Reads a group's number. With a sign, it counts from the groups that are open or closed so far.
    mutating func readGroupNumber() throws(Failure) -> Int? {
        let start = scanner.offset
        let isBackward = scanner.skip("-")
        let isForward = !isBackward && scanner.skip("+")
        guard let written = scanner.readNumber() else {
            scanner.offset = start
            return nil
        }
        var number = written
        if isBackward { number = groupCount + 1 - written }
        if isForward { number = groupCount + written }
        guard written > 0, number > 0 else { throw invalid("there is no such group", at: start) }
        return number
    }

    /// Reads what follows `\g`.
    mutating func readNumberedReference(from start: Int) throws(Failure) -> Reference {
        if scanner.isAt("<") || scanner.isAt("'") { throw unsupported("recursion", at: start) }
        let hasBraces = scanner.skip("{")
        guard let number = try readGroupNumber() else {
            guard hasBraces else { throw invalid("\\g needs a group's number or {name}", at: start) }
            return .name(try readName(closedBy: "}"))
        }
        if hasBraces, scanner.skipBlanks() { throw unsupported("blanks in braces", at: start) }
        guard !hasBraces || scanner.skip("}") else { throw invalid("this \\g{ is never closed", at: start) }
        return .number(number)
    }

    /// Reads what follows `\k`.
    mutating func readNamedReference(from start: Int) throws(Failure) -> Reference {
        if scanner.skip("<") { return .name(try readName(closedBy: ">")) }
        if scanner.skip("'") { return .name(try readName(closedBy: "'")) }
        if scanner.skip("{") { return .name(try readName(closedBy: "}")) }
        throw invalid("\\k needs a group's <name>", at: start)
    }

    mutating func append(reference: Reference, from start: Int) {
        append(.backReference(group: 0, isCaseless: options.contains(.caseless)), from: start)
        references.append((nodes.count - 1, reference))
        group.variesInLength = true
    }

    /// Fills in the group of each back reference and condition, now that all groups are known.
    mutating func resolveReferences() throws(Failure) {
        for (node, target) in references {
            let number: Int? =
                switch target {
                case .number(let number): number
                case .name(let name): groupNumbers[ByteKey(name)]
                }
            guard let number, number <= groupCount else {
                throw invalid("this refers to a group that does not exist", at: nodes[node].source.lowerBound)
            }
            if case .backReference(_, let isCaseless) = nodes[node].kind {
                nodes[node].kind = .backReference(group: number, isCaseless: isCaseless)
            } else if case .conditional(_, let yes, let no) = nodes[node].kind {
                nodes[node].kind = .conditional(.group(number), yes: yes, no: no)
            }
        }
    }
}
