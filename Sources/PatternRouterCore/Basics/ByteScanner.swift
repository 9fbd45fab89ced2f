/// A position in UTF-8 text. The readers of patterns, regexes, dates and JSON each add their own rules to it.
package struct ByteScanner {
    package let bytes: [UInt8]
    package var offset: Int = 0

    package init(_ bytes: [UInt8]) { self.bytes = bytes }

    init(_ text: String) { bytes = Array(text.utf8) }

    var text: String { String(utf8: bytes) }
    package var current: UInt8? { peek(0) }

    package func peek(_ distance: Int) -> UInt8? { byte(at: offset + distance) }

    func byte(at offset: Int) -> UInt8? { bytes.indices.contains(offset) ? bytes[offset] : nil }

    package func slice(_ range: Range<Int>) -> String { String(utf8: bytes[range.clamped(to: bytes.indices)]) }

    package func isAt(_ word: StaticString) -> Bool {
        word.withUTF8Buffer { word in word.indices.allSatisfy { peek($0) == word[$0] } }
    }

    package mutating func skip(_ word: StaticString) -> Bool {
        guard isAt(word) else { return false }
        offset += word.utf8CodeUnitCount
        return true
    }

    /// Moves past the next `word`, or to the end when there is none.
    mutating func skip(past word: StaticString) -> Bool {
        while current != nil {
            if skip(word) { return true }
            offset += 1
        }
        return false
    }

    /// Moves past one byte, if it is among some characters.
    mutating func skip(oneOf characters: StaticString) -> Bool {
        guard current?.isOne(of: characters) == true else { return false }
        offset += 1
        return true
    }

    /// Moves past any digits, and says whether there was one.
    package mutating func skipDigits() -> Bool { readNumber() != nil }

    /// Reads digits. A number of 2^24 or more reads as 2^24, so that none overflows.
    package mutating func readNumber(radix: Int = 10, maxDigits: Int = .max) -> Int? {
        let start = offset
        var number = 0
        while offset - start < maxDigits, let digit = current?.hexValue, digit < radix {
            number = min(number * radix + Int(digit), 1 << 24)
            offset += 1
        }
        return offset > start ? number : nil
    }

    /// Reads exactly so many digits, or gives nil when there are fewer.
    package mutating func readNumber(radix: Int = 10, digits: Int) -> Int? {
        let start = offset
        return readNumber(radix: radix, maxDigits: digits).flatMap { offset - start == digits ? $0 : nil }
    }

    /// Reads a code point. The scanner must not be at the end.
    package mutating func readCharacter() -> UInt32 {
        let (character, width) = bytes.withBytes { $0.character(at: offset) }
        offset += width
        return character
    }
}
