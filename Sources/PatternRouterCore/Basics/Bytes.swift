import Foundation

/// Borrowed UTF-8. It is safe because it is used only while its owner lives: within the closure of a `withBytes`.
package typealias Bytes = UnsafeBufferPointer<UInt8>

extension UnsafeBufferPointer<UInt8> {
    /// The bytes in a range, counted from zero again.
    package func part(_ range: Range<Int>) -> Bytes { Bytes(rebasing: self[range]) }

    /// The position of the first `byte` in a range, or the end of the range.
    func position(of byte: UInt8, in range: Range<Int>) -> Int {
        // Safe because the range lies within the buffer, and so does any address that comes back.
        guard let base = baseAddress,
            let found = memchr(base + range.lowerBound, Int32(byte), range.upperBound &- range.lowerBound)
        else { return range.upperBound }
        return UnsafeRawPointer(found) - UnsafeRawPointer(base)
    }

    func equals(_ other: Bytes, ignoringCase: Bool) -> Bool {
        guard count == other.count else { return false }
        if ignoringCase { return indices.allSatisfy { self[$0].lowercased == other[$0].lowercased } }
        guard let left = baseAddress, let right = other.baseAddress else { return true }
        return memcmp(left, right, count) == 0
    }

    @inline(never)  // saves 4 KB
    func equals(_ text: String, ignoringCase: Bool) -> Bool {
        count == text.utf8.count && text.withBytes { equals($0, ignoringCase: ignoringCase) }
    }

    func starts(with text: String, ignoringCase: Bool) -> Bool {
        count >= text.utf8.count && part(0..<text.utf8.count).equals(text, ignoringCase: ignoringCase)
    }

    /// Whether the bytes spell a lower-case word, in any ASCII case.
    func spells(_ word: StaticString) -> Bool {
        word.withUTF8Buffer { equals($0, ignoringCase: true) }
    }
}

extension String {
    package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

    /// Lends the text's UTF-8, which is copied only for a string that is bridged from Objective-C.
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        var text = self
        return try text.withUTF8(body)
    }

    /// The same for text that has been made contiguous, as a request's URL has.
    ///
    /// With no branch for copying, `body` is compiled once and what it captures is not retained: 8% of a lookup.
    package func withNativeBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        guard let result = try utf8.withContiguousStorageIfAvailable(body) else {
            preconditionFailure("A native string is always contiguous")
        }
        return result
    }

    /// Splits at an ASCII byte, and keeps empty pieces. `split` would miss a separator that a combining mark follows.
    func pieces(separatedBy separator: UInt8) -> [String] {
        utf8.split(separator: separator, omittingEmptySubsequences: false).map { String(utf8: $0) }
    }

    var isASCII: Bool { withBytes { $0.allSatisfy(\.isASCII) } }
    var hasOnlySlugBytes: Bool { withBytes { $0.allSatisfy(\.isSlugByte) } }

    package var asciiLowercased: String {
        withBytes { $0.allSatisfy { $0 == $0.lowercased } } ? self : String(utf8: utf8.map(\.lowercased))
    }

    /// Equality of bytes. `==` also joins different spellings, such as `K` and the Kelvin sign.
    @inline(never)  // saves 12 KB
    package func isIdentical(to other: String) -> Bool {
        utf8.count == other.utf8.count && withBytes { $0.equals(other, ignoringCase: false) }
    }

    // `hasPrefix`, `hasSuffix` and `contains` compare whole characters, so they miss a `/` that an accent follows.

    package func startsWithBytes(of other: String) -> Bool { withBytes { $0.starts(with: other, ignoringCase: false) } }

    package func endsWithBytes(of other: String) -> Bool {
        withBytes { Bytes(rebasing: $0.suffix(other.utf8.count)).equals(other, ignoringCase: false) }
    }

    /// Where the bytes of another text first stand, as an offset.
    @inline(never)  // saves 4 KB
    package func offset(ofBytes other: String) -> Int? {
        withBytes { text in
            (0...text.count).first { text.part($0..<text.count).starts(with: other, ignoringCase: false) }
        }
    }
}

extension [UInt8] {
    /// Lends the bytes, which is safe for the reason given on `Bytes`.
    package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try withUnsafeBufferPointer(body)
    }
}

extension UInt8 {
    package static var slash: UInt8 { UInt8(ascii: "/") }
    package static var backslash: UInt8 { UInt8(ascii: "\\") }
    package static var colon: UInt8 { UInt8(ascii: ":") }
    package static var dot: UInt8 { UInt8(ascii: ".") }
    static var hyphen: UInt8 { UInt8(ascii: "-") }
    static var underscore: UInt8 { UInt8(ascii: "_") }
    static var percent: UInt8 { UInt8(ascii: "%") }
    static var plus: UInt8 { UInt8(ascii: "+") }
    package static var question: UInt8 { UInt8(ascii: "?") }
    static var hash: UInt8 { UInt8(ascii: "#") }
    package static var equals: UInt8 { UInt8(ascii: "=") }
    package static var ampersand: UInt8 { UInt8(ascii: "&") }
    static var at: UInt8 { UInt8(ascii: "@") }
    package static var space: UInt8 { UInt8(ascii: " ") }

    package var isASCII: Bool { self < 0x80 }
    package var isDigit: Bool { self &- 0x30 < 10 }
    package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    package var isAlphanumeric: Bool { isLetter || isDigit }
    package var isBlank: Bool { self == .space || self &- 9 < 5 }
    package var isSlugByte: Bool { isAlphanumeric || self == .hyphen || self == .underscore }
    var isUnreserved: Bool { isSlugByte || self == .dot || self == UInt8(ascii: "~") }
    var isSchemeByte: Bool { isSlugByte || self == .plus || self == .dot }
    var isContinuation: Bool { self & 0xC0 == 0x80 }
    var isCapital: Bool { self &- 0x41 < 26 }
    var lowercased: UInt8 { isCapital ? self | 0x20 : self }

    package var hexValue: UInt8? {
        if isDigit { return self - 0x30 }
        return (self | 0x20) &- 0x61 < 6 ? (self | 0x20) - 0x57 : nil
    }

    package func isOne(of characters: StaticString) -> Bool { characters.withUTF8Buffer { $0.contains(self) } }
}
