// Python 3.11's `re` on text: https://docs.python.org/3.11/library/re.html
extension RegexParser {
    /// What `str.isspace` takes.
    static let pythonSpaces: [ClosedRange<UInt32>] = [
        0x09...0x0D, 0x1C...0x20, 0x85...0x85, 0xA0...0xA0, 0x1680...0x1680, 0x2000...0x200A, 0x2028...0x2029,
        0x202F...0x202F, 0x205F...0x205F, 0x3000...0x3000,
    ]

    /// Python equates a few letters that simple case folding keeps apart, such as the Turkish `İ` and `ı` with `i`.
    static func pythonCases(of character: UInt32) -> [UInt32] {
        let groups: [[UInt32]] = [[0x69, 0x49, 0x130, 0x131], [0x390, 0x1FD3], [0x3B0, 0x1FE3], [0xFB05, 0xFB06]]
        return groups.first { $0.contains(character) } ?? CaseFolding.variants(of: character)
    }

    /// Skips `(?#…)`, and under `(?x)` blanks and `#` comments. A backslash hides a comment's end.
    mutating func skipPythonComments() throws(Failure) {
        while true {
            let start = scanner.offset
            if scanner.skip("(?#") {
                guard skipEscapedText(past: ")") else { throw invalid("this comment is never closed", at: start) }
            } else if options.contains(.extended), scanner.skip("#") {
                _ = skipEscapedText(past: "\n")
            } else if options.contains(.extended), scanner.current?.isBlank == true {
                scanner.offset += 1
            } else {
                return
            }
        }
    }

    private mutating func skipEscapedText(past end: StaticString) -> Bool {
        while scanner.current != nil {
            if scanner.skip(end) { return true }
            scanner.offset += scanner.isAt("\\") && scanner.peek(1) != nil ? 2 : 1
        }
        return false
    }

    // MARK: Escapes

    /// Reads an escape outside a class, from after its backslash.
    mutating func readPythonEscape(from start: Int) throws(Failure) {
        if scanner.skip("A") { return append(.assertion(.start), from: start) }
        if scanner.skip("Z") { return append(.assertion(.end), from: start) }
        if scanner.skip("b") { return try append(meaning: #"(?<=\w)(?!\w)|(?<!\w)(?=\w)"#, from: start) }
        // `\B` does not hold in an empty text.
        if scanner.skip("B") { return try append(meaning: #"(?<=\w)(?=\w)|(?<!\w)(?!\w)(?!\A\Z)"#, from: start) }
        // Three octal digits, or a leading zero, are a character's code. Other digits refer to a group.
        let isCode = scanner.isAt("0") || (0..<3).allSatisfy { scanner.peek($0)?.isOne(of: "01234567") == true }
        guard !isCode, let number = scanner.readNumber(maxDigits: 2) else {
            return try append(member: readPythonMember(from: start), from: start)
        }
        try append(referenceToEndedGroup: number, from: start)
    }

    /// Reads an escape that can stand in a class, from after its backslash.
    mutating func readPythonMember(from start: Int) throws(Failure) -> Member {
        if let member = try readSharedEscape(from: start) { return member }
        let digits = scanner.skip("x") ? 2 : scanner.skip("u") ? 4 : scanner.skip("U") ? 8 : 0
        if digits > 0 {
            guard let code = scanner.readNumber(radix: 16, digits: digits), code <= 0x10FFFF else {
                throw invalid("this escape needs a character's code in \(digits) hex digits", at: start)
            }
            return .character(UInt32(code))
        }
        if let code = scanner.readNumber(radix: 8, maxDigits: 3) {
            guard code <= 0o377 else { throw invalid("an octal code is over 377", at: start) }
            return .character(UInt32(code))
        }
        if scanner.skip("a") { return .character(0x07) }
        if scanner.isAt("N") { throw unsupported("a character by name", at: start) }
        guard scanner.current?.isAlphanumeric == false else {
            throw invalid("this dialect has no such escape", at: start)
        }
        return .character(scanner.readCharacter())
    }

    mutating func append(referenceToEndedGroup number: Int?, from start: Int) throws(Failure) {
        guard let number, number <= groupCount, !isOpen(group: number) else {
            throw invalid("this refers to no group that has ended before it", at: start)
        }
        try checkReferenceHasCase(at: start)
        append(reference: .number(number), from: start)
    }

    private func isOpen(group number: Int) -> Bool {
        func isIt(_ open: OpenGroup) -> Bool { if case .capture(number) = open.kind { true } else { false } }
        return isIt(group) || outerGroups.contains(where: isIt)
    }

    // MARK: Groups

    /// Reads what follows a `(?`, where JavaScript has nothing like it.
    mutating func readPythonGroupOpening(from start: Int) throws(Failure) {
        if scanner.skip(">") {
            try open(.atomic, at: start)
        } else if scanner.skip("P<") {
            try openNamedGroup(closedBy: ">", at: start)
        } else if scanner.skip("P=") {
            try append(referenceToEndedGroup: groupNumbers[ByteKey(readIdentifier(closedBy: ")"))], from: start)
        } else if scanner.skip("(") {
            let isNumber = scanner.current?.isDigit == true
            let number = isNumber ? scanner.readNumber() : groupNumbers[ByteKey(try readIdentifier(closedBy: ")"))]
            guard let number, number > 0, !isNumber || scanner.skip(")") else {
                throw invalid("a condition needs a group's name or number", at: start)
            }
            guard number <= groupCount, !isOpen(group: number) else {
                throw unsupported("a condition on a group that has not ended", at: start)
            }
            try open(.conditionOnGroup(.number(number)), at: start)
        } else {
            try readPythonFlags(from: start)
        }
    }

    /// Reads the rest of `(?ai)` or `(?a-i:`.
    private mutating func readPythonFlags(from start: Int) throws(Failure) {
        var changed = options
        while let letter = scanner.current, scanner.skip(oneOf: "aimsux") {
            if letter == UInt8(ascii: "u") { changed.remove(.ascii) } else { changed.insert(Self.flag(letter)) }
        }
        let isEmpty = scanner.offset == start + 2
        if !isEmpty, scanner.skip(")") {
            guard nodes.isEmpty, outerGroups.isEmpty else {
                throw invalid("flags for the whole regex must come first", at: start, fix: "Write (?i:…) for a part.")
            }
        } else {
            if scanner.peek(1)?.isLetter == true, scanner.skip("-") {
                while let letter = scanner.current, scanner.skip(oneOf: "imsx") { changed.remove(Self.flag(letter)) }
            }
            guard scanner.skip(":") else {
                throw invalid("Python has no such flag or kind of group", at: scanner.offset)
            }
            try open(.plain, at: start)
        }
        options = changed
    }

    private static func flag(_ letter: UInt8) -> Options { option(for: letter) ?? .ascii }
}
