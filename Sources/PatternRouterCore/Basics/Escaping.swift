extension Unicode.Scalar {
    /// Whether a terminal would act on the scalar, or reorder text for it, instead of showing it.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x61C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }

    /// Whether the scalar shows as nothing, or as an ordinary space.
    fileprivate var isInvisible: Bool {
        !isASCII && (properties.isDefaultIgnorableCodePoint || properties.isWhitespace)
    }

    package var hexDigits: String { String(value, radix: 16, uppercase: true) }
}

extension String {
    /// The text with each control character spelled out, so that it is safe to print.
    package var printable: String { spellingOut(\.isControl) }

    /// The text for a message: printable, with invisible characters spelled out too, and cut short when it is long.
    package var excerpt: String { excerpt(length: 200) }

    /// A pattern or a regex for a message, on one short line.
    package var shortened: String {
        guard unicodeScalars.contains("\n") else { return excerpt(length: 120) }
        return split(whereSeparator: \.isWhitespace).joined(separator: " ").excerpt(length: 120)
    }

    private func excerpt(length: Int) -> String {
        let head = String(unicodeScalars.prefix(length))
        return head.spellingOut { $0.isControl || $0.isInvisible } + (head.utf8.count < utf8.count ? "…" : "")
    }

    private func spellingOut(_ isSpelled: (Unicode.Scalar) -> Bool) -> String {
        guard unicodeScalars.contains(where: isSpelled) else { return self }
        return unicodeScalars.map { isSpelled($0) ? "\\u{\($0.hexDigits)}" : String($0) }.joined()
    }

    /// The excerpt in quotation marks.
    @inline(never)  // saves 3 KB
    package var quoted: String { "\"\(excerpt)\"" }
}
