/// Where the parts of a URL stand in its text, split as in RFC 3986 before anything is decoded.
///
/// `URL(string:)` will not do: it escapes valid escapes again, and rejects links such as `my_app://x`.
package struct URLParts: Sendable {
    /// Offsets are kept in 32 bits, to keep a request small.
    static var maxLength: Int { Int(Int32.max) - 1 }

    private let schemeEnd: Int32
    /// Negative when there is no `//`.
    private let authorityStart: Int32
    private let pathStart: Int32
    private let pathEnd: Int32
    private let queryEnd: Int32
    private let end: Int32
    /// Whether the scheme is http or https.
    let isWeb: Bool

    /// No `#` or `?` is looked for in the first `plainLength` bytes.
    init(_ url: Bytes, plainLength: Int = 0) {
        // The number is the eight bytes of "https://". Testing for it first saves 3% of a lookup.
        let isHTTPS = url.word(at: 0) == 0x2F2F_3A73_7074_7468
        let schemeEnd = isHTTPS ? 5 : Self.schemeLength(in: url)
        var position = schemeEnd == 0 ? 0 : schemeEnd &+ 1
        var (pathEnd, queryEnd) = (url.count, url.count)
        if plainLength < url.count {
            queryEnd = url.position(of: .hash, in: plainLength..<url.count)
            pathEnd = url.position(of: .question, in: plainLength..<queryEnd)
        }
        var authorityStart = -1
        if position &+ 1 < url.count, url[position] == .slash, url[position &+ 1] == .slash {
            authorityStart = position &+ 2
            position = url.position(of: .slash, in: authorityStart..<pathEnd)
        }
        self.schemeEnd = Int32(truncatingIfNeeded: schemeEnd)
        self.authorityStart = Int32(truncatingIfNeeded: authorityStart)
        self.pathStart = Int32(truncatingIfNeeded: position)
        self.pathEnd = Int32(truncatingIfNeeded: pathEnd)
        self.queryEnd = Int32(truncatingIfNeeded: queryEnd)
        self.end = Int32(truncatingIfNeeded: url.count)
        isWeb = isHTTPS || Self.isWebScheme(url.part(0..<schemeEnd))
    }

    /// The length of a start of the URL that has no `#`, `%`, `+` or `?`. One scan then stands for four, which
    /// saves 3% of a lookup.
    static func plainLength(of url: Bytes) -> Int {
        guard url.count >= 8 else { return 0 }
        var offset = 0
        while true {
            let word = url.wholeWord(at: offset)
            // The first three are below the comma, as are only a few rare characters.
            let marks = word.marks(below: UInt8(ascii: ",")) | word.marks(of: .question)
            if marks != 0 { return offset &+ marks.firstMarkedByte }
            if offset == url.count &- 8 { return url.count }
            offset = min(offset &+ 8, url.count &- 8)
        }
    }

    static func isWebScheme(_ scheme: Bytes) -> Bool { scheme.spells("https") || scheme.spells("http") }

    var hasScheme: Bool { schemeEnd != 0 }
    /// Whether there is an authority, and it is not empty.
    var hasAuthorityText: Bool { authorityStart >= 0 && authorityStart < pathStart }

    var scheme: Range<Int>? { schemeEnd == 0 ? nil : 0..<Int(schemeEnd) }
    var authority: Range<Int>? { authorityStart < 0 ? nil : Int(authorityStart)..<Int(pathStart) }
    package var path: Range<Int> { Int(pathStart)..<Int(pathEnd) }
    package var query: Range<Int>? { pathEnd == queryEnd ? nil : Int(pathEnd) + 1..<Int(queryEnd) }
    package var fragment: Range<Int>? { queryEnd == end ? nil : Int(queryEnd) + 1..<Int(end) }

    /// Whether the path follows the scheme with no slash, as in `mailto:a@example.com`.
    func hasBarePath(in url: Bytes) -> Bool { authorityStart < 0 && hasScheme && url[path].first ?? .slash != .slash }

    /// The path, with the authority before it if wanted. The second slash of `//` then serves as the leading one.
    func path(withHost: Bool) -> Range<Int> { withHost ? Int(authorityStart) &- 1..<Int(pathEnd) : path }

    /// A browser drops tabs and leading control characters, and so can find a scheme in text that has none here.
    func systemScheme(in url: Bytes) -> SystemSchemes {
        if let scheme { return SystemSchemes(url.part(scheme)) }
        return url.first == .slash ? [] : BrowserReading(String(utf8: url)).scheme?.withBytes(SystemSchemes.init) ?? []
    }

    /// The authority without its user info and port.
    func host(in url: Bytes) -> Range<Int>? {
        guard var authority else { return nil }
        // A browser ends the host at a backslash, so an @ after one must not make the host another.
        authority = authority.lowerBound..<url.position(of: .backslash, in: authority)
        let start = url[authority].lastIndex(of: .at).map { $0 + 1 } ?? authority.lowerBound
        let rest = start..<authority.upperBound
        guard url[rest].first == UInt8(ascii: "[") else { return start..<url.position(of: .colon, in: rest) }
        return start..<min(url.position(of: UInt8(ascii: "]"), in: rest) + 1, rest.upperBound)
    }

    /// The fragment's path and items. One that starts with `name=` is all items.
    func splitFragment(in url: Bytes) -> (path: Range<Int>, items: Range<Int>)? {
        guard let fragment else { return nil }
        let start = fragment.lowerBound
        if let mark = url[fragment].firstIndex(where: { $0.isOne(of: "=/?") }), mark > start, url[mark] == .equals {
            return (start..<start, fragment)
        }
        let pathEnd = url.position(of: .question, in: fragment)
        return (start..<pathEnd, min(pathEnd + 1, fragment.upperBound)..<fragment.upperBound)
    }

    /// The length of the scheme, or 0. Some apps' schemes start with a digit, but `12:30` has none.
    package static func schemeLength(in url: Bytes) -> Int {
        var length = 0
        while length < url.count, url[length].isSchemeByte { length &+= 1 }
        guard length > 0, length < url.count, url[length] == .colon else { return 0 }
        if url[0].isLetter || url[0] == .underscore { return length }
        return url[0].isDigit && length + 1 < url.count && url[length + 1] == .slash ? length : 0
    }
}
