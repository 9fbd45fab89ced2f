/// What must be undone to get a value from its written text.
package enum Decoding: UInt8, Sendable {
    /// Nothing: the text is decoded already, or has no escape.
    case plain
    case escapes
    case escapesAndPlus

    var keepingPlus: Decoding { self == .escapesAndPlus ? .escapes : self }

    package func decode(_ text: Bytes) -> String {
        guard !changes(text) else { return decodeEscapes(text) }
        // Safe because the buffer has room for the text. Against `String(decoding:as:)` it saves 2% of a lookup.
        return String(unsafeUninitializedCapacity: text.count) { $0.initialize(fromContentsOf: text) }
    }

    /// Whether `decode` could return anything but the text itself.
    func changes(_ text: Bytes) -> Bool {
        self != .plain && text.contains { $0 == .percent || ($0 == .plus && self == .escapesAndPlus) }
    }

    private func decodeEscapes(_ text: Bytes) -> String {
        // Safe because decoding never lengthens the text, and only the written bytes are counted.
        String(unsafeUninitializedCapacity: text.count) { output in
            var count = 0
            PercentCoding.forEachByte(in: text) { byte, _, wasEscaped in
                output[count] = byte == .plus && !wasEscaped && self == .escapesAndPlus ? .space : byte
                count += 1
            }
            return count
        }
    }
}

package enum PercentCoding {
    /// Decodes once. An escape that is malformed, or is not part of valid UTF-8, stays as written.
    package static func forEachByte(in text: Bytes, _ body: (_ byte: UInt8, _ offset: Int, _ wasEscaped: Bool) -> Void)
    {
        var offset = 0
        var escapesAhead = 0
        while offset < text.count {
            if escapesAhead == 0, text[offset] == .percent { escapesAhead = characterLength(in: text, at: offset) }
            if escapesAhead > 0, let byte = escapedByte(in: text, at: offset) {
                body(byte, offset, true)
                escapesAhead -= 1
                offset += 3
            } else {
                body(text[offset], offset, false)
                offset += 1
            }
        }
    }

    static func escapedByte(in text: Bytes, at offset: Int) -> UInt8? {
        guard offset + 2 < text.count, text[offset] == .percent,
            let high = text[offset + 1].hexValue, let low = text[offset + 2].hexValue
        else { return nil }
        return high << 4 | low
    }

    /// How many escapes from `offset` spell one valid character, or 0.
    private static func characterLength(in text: Bytes, at offset: Int) -> Int {
        guard let lead = escapedByte(in: text, at: offset) else { return 0 }
        if lead.isASCII { return 1 }
        let length = (~lead).leadingZeroBitCount
        guard (2...4).contains(length) else { return 0 }
        var value = UInt32(lead & (0x7F >> length))
        for index in 1..<length {
            guard let byte = escapedByte(in: text, at: offset + 3 * index), byte.isContinuation else { return 0 }
            value = value << 6 | UInt32(byte & 0x3F)
        }
        // An overlong form has more bytes than its character needs.
        return Unicode.Scalar(value).map(UTF8.width) == length ? length : 0
    }

    /// Escapes everything but letters, digits, `-._~` and the characters to keep.
    package static func escape(_ text: String, keeping kept: StaticString = "") -> String {
        escape(text) { bytes, offset in bytes[offset].isUnreserved || bytes[offset].isOne(of: kept) }
    }

    /// Escapes what cannot stand in a path or a fragment, and leaves the escapes that the text already has.
    static func completeEscapes(in text: String) -> String { escape(text, except: isValidInPath) }

    /// Whether the byte at an offset may stand in a path, a query or a fragment as it is.
    static func isValidInPath(_ text: Bytes, at offset: Int) -> Bool {
        text[offset].isUnreserved || text[offset].isOne(of: "!$&'()*+,;=:@/?")
            || escapedByte(in: text, at: offset) != nil
    }

    /// Escapes each byte that `isKept`, which is given the text and the byte's offset, refuses.
    @inline(never)  // saves 8 KB
    static func escape(_ text: String, except isKept: (Bytes, Int) -> Bool) -> String {
        text.withBytes { bytes in
            var output: [UInt8] = []
            // Where the bytes start that are still to be copied. Most texts need no escape, and so no copy.
            var start = 0
            for offset in bytes.indices where !isKept(bytes, offset) {
                output += bytes.part(start..<offset)
                output.append(.percent)
                for digit in [bytes[offset] >> 4, bytes[offset] & 15] {
                    output.append(digit + (digit < 10 ? 0x30 : 0x37))
                }
                start = offset + 1
            }
            guard start > 0 else { return text }
            output += bytes.part(start..<bytes.count)
            return String(utf8: output)
        }
    }
}
