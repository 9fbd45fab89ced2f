import Foundation

/// How the built-in types are written in a URL.
enum ValueText {
    static func int(_ text: Bytes) -> Int? {
        let isNegative = text.first == .hyphen
        guard text.count > (isNegative ? 1 : 0) else { return nil }
        var value = 0
        for byte in text.dropFirst(isNegative ? 1 : 0) {
            guard byte.isDigit else { return nil }
            let digit = Int(byte - 0x30)
            let (shifted, overflows) = value.multipliedReportingOverflow(by: 10)
            let (sum, carries) = shifted.addingReportingOverflow(isNegative ? -digit : digit)
            guard !overflows, !carries else { return nil }
            value = sum
        }
        return value
    }

    static func double(_ text: String) -> Double? {
        let parts = String(utf8: text.utf8.dropFirst(text.utf8.first == .hyphen ? 1 : 0)).pieces(separatedBy: .dot)
        guard parts.count <= 2, parts.allSatisfy({ !$0.isEmpty && $0.utf8.allSatisfy(\.isDigit) }) else { return nil }
        return Double(text).flatMap { $0.isFinite ? $0 : nil }
    }

    /// A number that may also have an exponent, as programs write very large and very small ones.
    static func scientific(_ text: String) -> Double? {
        guard let mark = text.utf8.firstIndex(where: { $0.lowercased == UInt8(ascii: "e") }) else {
            return double(text)
        }
        var digits = text.utf8[mark...].dropFirst()
        if digits.first?.isOne(of: "+- ") == true { digits.removeFirst() }
        guard double(String(utf8: text.utf8[..<mark])) != nil, !digits.isEmpty, digits.allSatisfy(\.isDigit) else {
            return nil
        }
        return Double(withPlusRestored(text)).flatMap { $0.isFinite ? $0 : nil }
    }

    /// A raw plus in an item is read as a space. In an exponent or a time zone, it can only have been a plus.
    static func withPlusRestored(_ text: String) -> String { String(utf8: text.utf8.map { $0 == .space ? .plus : $0 }) }

    /// A float's shortest description, without the exponent that the `double` type does not read.
    static func plainDecimal(_ description: String) -> String {
        let parts = description.pieces(separatedBy: UInt8(ascii: "e"))
        guard parts.count == 2, let exponent = Int(parts[1]) else { return description }
        let sign = description.hasPrefix("-") ? "-" : ""
        let digits = parts[0].filter(\.isNumber)
        if exponent < 0 { return sign + "0." + String(repeating: "0", count: -exponent - 1) + digits }
        let padded = digits + String(repeating: "0", count: max(exponent + 2 - digits.count, 0))
        return sign + padded.prefix(exponent + 1) + "." + padded.dropFirst(exponent + 1)
    }

    /// The texts of a `Bool`, the usual one first. They are read in any case.
    static func spellings(of flag: Bool) -> [String] { flag ? ["true", "1", "yes"] : ["false", "0", "no"] }

    static func bool(_ text: Bytes) -> Bool? {
        [true, false].first { spellings(of: $0).contains { text.equals($0, ignoringCase: true) } }
    }

    // MARK: URLs

    /// Nil for a scheme that runs a script or opens local content, unless it is among those named.
    static func url(_ text: String, naming named: SystemSchemes) -> URL? {
        guard text.utf8.count < URLParts.maxLength else { return nil }
        let parts = text.withBytes { URLParts($0) }
        guard let scheme = parts.scheme,
            text.withBytes({ SystemSchemes($0.part(scheme)) }).isDisjoint(with: .scriptOrLocal.subtracting(named))
        else { return nil }
        let host = text.withBytes(parts.host) ?? 0..<0
        // Left to itself, Foundation escapes valid escapes again in a part that has one bad character.
        let escaped = PercentCoding.escape(text) { bytes, offset in
            PercentCoding.isValidInPath(bytes, at: offset) || offset + 1 == parts.fragment?.lowerBound
                || (host.contains(offset) && (!bytes[offset].isASCII || bytes[offset].isOne(of: "[]")))
        }
        let url = escaped.isASCII ? URL(string: escaped) : InternationalHost.url(converting: escaped)
        return url?.scheme == nil ? nil : url
    }

    static func webURL(_ text: String) -> URL? {
        guard let url = url(text, naming: []) else { return nil }
        let isWeb = text.withBytes { bytes in
            let parts = URLParts(bytes)
            guard parts.isWeb, let authority = parts.authority, parts.host(in: bytes)?.isEmpty == false
            else { return false }
            // Browsers end the host at a backslash, so they and Foundation would disagree about it.
            return !bytes[authority].contains { $0 == .backslash || $0 <= .space }
        }
        return isWeb ? url : nil
    }
}
