import Foundation

/// Gives a host's labels beyond ASCII one form: lower-case Unicode. A `URL` holds them as Punycode, which starts `xn--`.
package enum InternationalHost {
    /// DNS allows no longer host, so nothing longer is worth converting.
    static let maxLength: Int = 255
    /// IDNA turns these wide dots into real ones.
    static let wideDots: [Unicode.Scalar] = ["\u{3002}", "\u{FF0E}", "\u{FF61}"]

    static func mayBe(in host: Bytes) -> Bool {
        host.indices.contains { !host[$0].isASCII || (host[$0] == .hyphen && $0 > 0 && host[$0 - 1] == .hyphen) }
    }

    /// Nil for a label that is plain ASCII, or would become so and could then pass for another host's.
    static func canonical(label: String) -> String? {
        var unicode: String? = label.lowercased().precomposedStringWithCanonicalMapping
        if label.asciiLowercased.startsWithBytes(of: "xn--"), label.hasOnlySlugBytes {
            unicode = URLComponents(string: "https://" + label.asciiLowercased)?.host
        }
        return unicode?.isASCII == false ? unicode : nil
    }

    /// A URL whose host may be beyond ASCII. `URLComponents` converts such a host from iOS 16, and `URL` only from 17.
    static func url(converting text: String) -> URL? { URLComponents(string: text)?.url }

    /// A pattern's literal host text with each label in its canonical form.
    package static func canonical(_ text: String) -> String {
        guard text.withBytes(mayBe) else { return text }
        var hostAndPort = text.pieces(separatedBy: .colon)
        hostAndPort[0] = hostAndPort[0].pieces(separatedBy: .dot).map { canonical(label: $0) ?? $0 }.joined(
            separator: ".")
        return hostAndPort.joined(separator: ":")
    }
}
