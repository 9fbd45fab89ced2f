/// Stands for `%2F` in a subject: one character that `[^/]` and `.` match and `/` does not.
///
/// It is the surrogate U+D800, since a URL can hold any real character, U+0000 and U+FFFF included.
/// PCRE2 documents that it matches surrogates when its UTF check is skipped.
package enum EscapedSlash {
    static let bytes: [UInt8] = [0xED, 0xA0, 0x80]
    static var character: UInt32 { 0xD800 }
    static let regex: String = #"\x{d800}"#

    /// One segment's text, spelled as in a subject.
    package static func hidden(in segment: String) -> [UInt8] {
        var spelled: [UInt8] = []
        spelled.reserveCapacity(segment.utf8.count)
        for byte in segment.utf8 { if byte == .slash { spelled += bytes } else { spelled.append(byte) } }
        return spelled
    }

    static func mayBe(in text: Bytes) -> Bool { text.position(of: 0xED, in: text.indices) < text.count }

    /// Part of a subject, with real slashes again.
    package static func revealed(in text: Bytes) -> String {
        guard mayBe(in: text) else { return Decoding.plain.decode(text) }
        var output: [UInt8] = []
        var offset = 0
        while offset < text.count {
            // No real character starts with these two bytes.
            let isSlash = text[offset] == 0xED && text[offset + 1] == 0xA0
            output.append(isSlash ? .slash : text[offset])
            offset += isSlash ? 3 : 1
        }
        return String(utf8: output)
    }
}
