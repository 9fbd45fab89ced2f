// The smallest parts of a pattern, and the errors that point at one.
extension ByteScanner {
    /// Refuses a pattern that is too long, or has a blank around it.
    init(pattern: String) throws {
        guard pattern.utf8.count <= PatternParser.maxLength else {
            throw PatternError(
                pattern: pattern, offset: PatternParser.maxLength, cause: "The pattern is over 8 KiB long.")
        }
        self.init(pattern)
        for offset in [0, bytes.count - 1] where byte(at: offset)?.isBlank == true && byte(at: offset - 1) != .backslash
        {
            throw error("The pattern has a blank around it.", at: offset, fix: "Remove it, or write %20.")
        }
    }

    /// Whether a letter or digit of any script starts at an offset.
    func isLetterOrDigit(at offset: Int) -> Bool {
        guard let byte = byte(at: offset) else { return false }
        return byte.isASCII ? byte.isAlphanumeric : slice(offset..<offset + 4).unicodeScalars.first?.isWordy == true
    }

    /// The length of the name that starts at an offset, or 0. A hyphen belongs to it only before a letter.
    func nameLength(at start: Int) -> Int {
        guard let first = byte(at: start), first.isLetter || first == .underscore else { return 0 }
        var end = start
        while let next = byte(at: end), next.isSlugByte, next != .hyphen || byte(at: end + 1)?.isLetter == true {
            end += 1
        }
        return end - start
    }

    mutating func readName() -> String? {
        let length = nameLength(at: offset)
        guard length > 0 else { return nil }
        offset += length
        return slice(offset - length..<offset)
    }

    func error(_ cause: String, at position: Int? = nil, fix: String? = nil) -> PatternError {
        PatternError(pattern: text, offset: position ?? offset, cause: cause, fix: fix)
    }
}

extension Unicode.Scalar {
    /// A letter or digit of any script, or an accent that belongs to one.
    var isWordy: Bool {
        guard !isASCII else { return UInt8(value).isAlphanumeric }
        return properties.isAlphabetic || properties.numericType != nil || properties.isGraphemeExtend
    }
}
