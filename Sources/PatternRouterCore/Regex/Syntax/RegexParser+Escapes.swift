// Everything that starts with a backslash. Each function starts just after it, and `start` is its offset.
extension RegexParser {
    /// What an escape stands for, where it means the same inside and outside a class.
    enum Member {
        case character(UInt32)
        case set(RegexSet)
    }

    /// Reads an escape outside a class.
    mutating func readEscapedItem(from start: Int) throws(Failure) {
        if let assertion = scanner.current.flatMap(Self.assertion) {
            scanner.offset += 1
            append(.assertion(assertion), from: start)
        } else if scanner.current?.isOne(of: "GKRX") == true {
            throw unsupported("\\" + String(utf8: scanner.bytes[start + 1...start + 1]), at: start)
        } else if scanner.skip("g") {
            append(reference: try readNumberedReference(from: start), from: start)
        } else if scanner.skip("k") {
            append(reference: try readNamedReference(from: start), from: start)
        } else if let number = try readBackReferenceNumber() {
            append(reference: .number(number), from: start)
        } else if !scanner.isAt("N{U+"), scanner.skip("N") {
            if scanner.isAt("{"), try readCount() == nil { throw unsupported("a character by name", at: start) }
            scanner.offset = start + 2
            append(.set(.notNewline), from: start)
        } else {
            switch try readEscapedMember(from: start) {
            case .character(let character): append(character: character, from: start)
            case .set(let set): append(.set(set), from: start)
            }
        }
    }

    private static func assertion(for letter: UInt8) -> RegexTree.Assertion? {
        switch Unicode.Scalar(letter) {
        case "A": .start
        case "z": .end
        case "Z": .endOrFinalNewline
        case "b": .wordBoundary
        case "B": .notWordBoundary
        default: nil
        }
    }

    /// Reads digits that refer to a group. Others, such as `\12` before the twelfth group, are an octal code.
    private mutating func readBackReferenceNumber() throws(Failure) -> Int? {
        let start = scanner.offset
        guard !scanner.isAt("0"), let number = scanner.readNumber() else { return nil }
        guard number <= Self.maxCount else { throw unsupported("an escape with so many digits", at: start - 1) }
        if number < 10 || number <= groupCount || scanner.bytes[start].isOne(of: "89") { return number }
        scanner.offset = start
        return nil
    }

    mutating func readEscapedMember(from start: Int) throws(Failure) -> Member {
        guard let byte = scanner.current else { throw invalid("it ends in a backslash", at: start) }
        if let code = scanner.readNumber(radix: 8, maxDigits: 3) { return .character(UInt32(code)) }
        let character = scanner.readCharacter()
        guard byte.isLetter else { return .character(character) }
        if let set = try readSet(for: byte.lowercased, from: start) {
            return .set(byte == byte.lowercased ? set : set.inverted)
        }
        return .character(try readCode(for: byte, from: start))
    }

    private mutating func readSet(for letter: UInt8, from start: Int) throws(Failure) -> RegexSet? {
        switch Unicode.Scalar(letter) {
        case "d": .digit(unicode: usesUnicodeProperties)
        case "s": .space(unicode: usesUnicodeProperties)
        case "w": .pcre2Word(unicode: usesUnicodeProperties)
        case "h": .horizontalSpace
        case "v": .verticalSpace
        case "p": try readProperty(from: start)
        default: nil
        }
    }

    private mutating func readProperty(from start: Int) throws(Failure) -> RegexSet {
        let hasBraces = scanner.skip("{")
        let isNegated = hasBraces && scanner.skip("^")
        let nameStart = scanner.offset
        guard hasBraces ? scanner.skip(past: "}") : scanner.current?.isLetter == true else {
            throw invalid("\\p needs a property's name, as in \\p{L}", at: start)
        }
        if !hasBraces { scanner.offset += 1 }
        let name = scanner.slice(nameStart..<scanner.offset - (hasBraces ? 1 : 0))
        guard let set = RegexSet.property(name) else {
            throw unsupported("a property that is not a general category, such as L or Nd", at: start)
        }
        // PCRE2 10.43 added marks and connectors to it.
        if name == "Xwd" { throw unsupported("\\p{Xwd}", at: start) }
        // From PCRE2 10.45 these match every cased letter under `(?i)`.
        if options.contains(.caseless), ["Lu", "Ll", "Lt"].contains(name) {
            throw unsupported("a caseless \\p{\(name)}", at: start)
        }
        return isNegated ? set.inverted : set
    }

    /// Reads the rest of an escape that gives one character.
    private mutating func readCode(for letter: UInt8, from start: Int) throws(Failure) -> UInt32 {
        switch Unicode.Scalar(letter) {
        case "a": return 0x07
        case "b": return 0x08
        case "t": return 0x09
        case "n": return 0x0A
        case "f": return 0x0C
        case "r": return 0x0D
        case "e": return 0x1B
        case "o" where scanner.skip("{"): return try readBracedCode(radix: 8, from: start)
        case "x" where scanner.skip("{"), "N" where scanner.skip("{U+"):
            return try readBracedCode(radix: 16, from: start)
        case "x":
            // With no digits it is U+0000, or from PCRE2 10.45 an error.
            guard let code = scanner.readNumber(radix: 16, maxDigits: 2) else {
                throw unsupported("\\x with no digits", at: start)
            }
            return UInt32(code)
        case "c":
            guard let byte = scanner.current, (0x20...0x7E).contains(byte) else {
                throw invalid("\\c needs a printable ASCII character", at: start)
            }
            scanner.offset += 1
            return UInt32((byte.isLetter ? byte & ~0x20 : byte) ^ 0x40)
        case "u", "U":
            throw invalid("PCRE2 has no \\\(Unicode.Scalar(letter))", at: start, fix: fixForCode(after: letter))
        case "g", "k": throw unsupported("\\\(Unicode.Scalar(letter)) in a class", at: start)
        default: throw invalid("\\\(Unicode.Scalar(letter)) is not an escape that can stand here", at: start)
        }
    }

    private mutating func readBracedCode(radix: Int, from start: Int) throws(Failure) -> UInt32 {
        let code = scanner.readNumber(radix: radix)
        if scanner.skipBlanks() { throw unsupported("blanks in braces", at: start) }
        guard let code, scanner.skip("}") else { throw invalid("a character's code needs digits and a }", at: start) }
        guard code <= 0x10FFFF else { throw invalid("a character's code is over 10FFFF", at: start) }
        return UInt32(code)
    }

    /// Spells another language's `\uFFFF`, `\u{FFFF}` or `\U0000FFFF` as PCRE2 does.
    private mutating func fixForCode(after letter: UInt8) -> String {
        let maxDigits = scanner.skip("{") || letter == UInt8(ascii: "U") ? 8 : 4
        let start = scanner.offset
        guard scanner.readNumber(radix: 16, maxDigits: maxDigits) != nil else { return "Write \\x{FFFF} for U+FFFF." }
        return "Write \\x{\(scanner.slice(start..<scanner.offset))}."
    }
}
