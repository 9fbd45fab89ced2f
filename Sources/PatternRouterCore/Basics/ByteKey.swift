/// A text that equals only the same bytes, as a key for URL or pattern text.
///
/// `String` itself treats different spellings as equal, such as `K` and the Kelvin sign, which a URL keeps apart.
package struct ByteKey: Hashable, Sendable {
    package let text: String

    package init(_ text: String) { self.text = text }

    package static func == (left: ByteKey, right: ByteKey) -> Bool { left.text.isIdentical(to: right.text) }

    @inline(never)  // saves 5 KB
    package func hash(into hasher: inout Hasher) {
        // Safe because the hasher reads the bytes only during the call.
        text.withBytes { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    }
}
