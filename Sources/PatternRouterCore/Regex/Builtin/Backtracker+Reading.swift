// The instructions that read the subject. Those that fail may leave the position anywhere, since backtracking
// sets it again.
extension Backtracker {
    /// The cost of looking up one character's case in Unicode's tables.
    private static var unitsPerFolding: Int { 200 }

    /// Whether this byte comes next. Nil stands for anything, even the end.
    func isAt(_ byte: UInt8?) -> Bool {
        guard let byte else { return true }
        return position < subject.count && subject[position] == byte
    }

    func characterStart(before offset: Int) -> Int {
        var start = offset &- 1
        while start > 0, subject[start].isContinuation { start &-= 1 }
        return start
    }

    mutating func skipLiteral(from start: Int, length: Int, of regex: BuiltinRegex) throws -> Bool {
        guard length <= subject.count &- position else { return false }
        var matched = 0
        while matched < length, subject[position &+ matched] == regex.text[start &+ matched] { matched &+= 1 }
        position &+= matched
        try spend(matched)
        return matched == length
    }

    /// Moves past up to `max` members of a set, and returns how many there were.
    mutating func skip(set: Int32, of regex: BuiltinRegex, max: Int) throws -> Int {
        let (low, high) = (regex.sets[Int(set)].asciiLow, regex.sets[Int(set)].asciiHigh)
        var (end, count) = (position, 0)
        while count < max, end < subject.count {
            let byte = subject[end]
            if byte.isASCII {
                guard (byte < 64 ? low : high) &>> UInt64(byte & 63) & 1 != 0 else { break }
                end &+= 1
            } else {
                guard let width = try widthOfMember(at: end, of: set, in: regex) else { break }
                end &+= width
            }
            count &+= 1
        }
        position = end
        try spend(count)
        return count
    }

    /// The width of the character at an offset, or nil if it is not in the set.
    private mutating func widthOfMember(at offset: Int, of set: Int32, in regex: BuiltinRegex) throws -> Int? {
        let (character, width) = subject.character(at: offset)
        if character >= 128 {
            // One scan with a large set could outlast the work limit, so each character is paid for at once.
            try spend(regex.sets[Int(set)].costBeyondASCII)
            if regex.sets[Int(set)].holdsAllNonASCII { return width }
        }
        return regex.sets[Int(set)].contains(character) ? width : nil
    }

    func holds(_ assertion: RegexTree.Assertion) -> Bool {
        let newline = UInt8(ascii: "\n")
        let isAtEnd = position == subject.count
        return switch assertion {
        case .start: position == 0
        case .end: isAtEnd
        case .endOrFinalNewline: isAtEnd || (position + 1 == subject.count && isAt(newline))
        // A newline at the very end starts no line.
        case .lineStart: position == 0 || (!isAtEnd && subject[position - 1] == newline)
        case .lineEnd: isAtEnd || isAt(newline)
        case .wordBoundary, .notWordBoundary: preconditionFailure("These are compiled to `boundary`")
        }
    }

    mutating func isAtBoundary(of set: Int32, in regex: BuiltinRegex) throws -> Bool {
        var end = position
        // To ICU, a combining mark or a format character belongs to the character before it.
        if regex.source.dialect == .icu {
            if try position < subject.count && extendsCharacter(at: position) { return false }
            while end > 0, try extendsCharacter(at: characterStart(before: end)) { end = characterStart(before: end) }
        }
        let follows = try end > 0 && widthOfMember(at: characterStart(before: end), of: set, in: regex) != nil
        let precedes = try position < subject.count && widthOfMember(at: position, of: set, in: regex) != nil
        return follows != precedes
    }

    private mutating func extendsCharacter(at offset: Int) throws -> Bool {
        try spend(8)
        let properties = Unicode.Scalar(subject.character(at: offset).value)?.properties
        return properties?.isGraphemeExtend == true || properties?.generalCategory == .format
    }

    mutating func stepBack(_ count: Int) throws -> Bool {
        try spend(count)
        for _ in 0..<count {
            guard position > 0 else { return false }
            position = characterStart(before: position)
        }
        return true
    }

    /// Moves past the same text as a group captured.
    mutating func skipCopy(of text: Bytes, isCaseless: Bool) throws -> Bool {
        guard isCaseless else {
            guard text.count <= subject.count - position else { return false }
            try spend(text.count / 8)
            position += text.count
            return subject.part(position - text.count..<position).equals(text, ignoringCase: false)
        }
        // Case variants can differ in width, so the two texts are walked apart.
        var offset = 0
        while offset < text.count {
            guard position < subject.count else { return false }
            let (wanted, found) = (text.character(at: offset), subject.character(at: position))
            try spend(wanted.value | found.value < 128 ? 2 : Self.unitsPerFolding)
            guard wanted.value == found.value || CaseFolding.fold(wanted.value) == CaseFolding.fold(found.value) else {
                return false
            }
            offset += wanted.width
            position += found.width
        }
        return true
    }
}
