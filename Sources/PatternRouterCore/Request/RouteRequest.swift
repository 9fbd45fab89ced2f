/// A URL that has been split for routing, with the values that the caller passed along.
///
/// ```swift
/// let request = try RouteRequest("myapp://user/a%2Fb?tab=posts")
/// request.segments      // ["user", "a/b"]
/// request.query["tab"]  // "posts"
/// ```
///
/// The parts are decoded each time they are read, so keep one in a constant to use it often.
public struct RouteRequest: Sendable {
    /// The URL as written, without the blanks around it.
    public let url: String
    /// The values that the caller passed with the URL.
    public let context: [String: any Sendable]
    /// Whether the authority is the first of the ``segments``.
    public let hostIsFirstSegment: Bool

    package let parts: URLParts
    package let settings: RequestSettings
    /// The path that routes see: with the host when that is the first segment, and without a trailing slash.
    let path: Subject

    // Inlined, it is built where the match keeps it, which saves 2% of a lookup.
    @inline(__always)
    package init(_ text: String, context: [String: any Sendable], settings: RequestSettings) throws {
        let limit = min(settings.maxURLLength, URLParts.maxLength)
        guard text.utf8.count <= limit else { throw Self.tooLong(text, limit: limit) }
        url = Self.isTrimmed(text) ? text : Self.trimmed(text)
        (parts, hostIsFirstSegment, path) = url.withNativeBytes {
            Self.split($0, settings.hostAsPath, settings.valueDecoding)
        }
        self.settings = settings
        self.context = context
    }

    private static func split(_ url: Bytes, _ hostAsPath: HostAsPath, _ decoding: Decoding) -> (URLParts, Bool, Subject)
    {
        let plainLength = URLParts.plainLength(of: url)
        let parts = URLParts(url, plainLength: plainLength)
        let hostIsFirstSegment =
            parts.hasAuthorityText
            && hostAsPath.readsAsSegment(url.part(parts.host(in: url) ?? 0..<0), isWeb: parts.isWeb)
        let path = parts.path(withHost: hostIsFirstSegment)
        // The plus of `tel:+1555` is no space.
        let isBare = parts.hasScheme && !path.isEmpty && url[path.lowerBound] != .slash
        let subject = Subject(
            url, path: path, decoding: isBare ? .escapes : decoding, isPlain: path.upperBound <= plainLength)
        return (parts, hostIsFirstSegment, subject)
    }

    private static func tooLong(_ url: String, limit: Int) -> RoutingError {
        RoutingError(.urlTooLong, "it is longer than the limit of \(limit) bytes", url: url)
    }

    /// False also for a string that is not contiguous.
    private static func isTrimmed(_ text: String) -> Bool {
        text.utf8.withContiguousStorageIfAvailable { $0.first?.isBlank != true && $0.last?.isBlank != true } == true
    }

    /// Also makes a string that is bridged from Objective-C contiguous, so that its bytes are copied only once.
    private static func trimmed(_ text: String) -> String {
        text.withBytes { bytes in
            guard let first = bytes.firstIndex(where: { !$0.isBlank }),
                let last = bytes.lastIndex(where: { !$0.isBlank })
            else { return "" }
            return String(utf8: bytes.part(first..<last + 1))
        }
    }

    /// The scheme, in lower case.
    public var scheme: String? { text(parts.scheme, .plain)?.asciiLowercased }

    /// The decoded text between `//` and the path, with any user info and port. Nil when there is no `//`.
    public var authority: String? { text(parts.authority, .escapes) }

    /// The decoded authority without its user info and port, in its written case.
    public var host: String? { text(url.withNativeBytes(parts.host), .escapes) }

    /// The authority's port. Nil when it has none, or that is not a number up to 65535.
    public var port: Int? {
        url.withNativeBytes { url in
            guard let host = parts.host(in: url), let end = parts.authority?.upperBound else { return nil }
            var scanner = ByteScanner(
                Array(url[host.upperBound..<url.position(of: .backslash, in: host.upperBound..<end)]))
            guard scanner.skip(":"), let port = scanner.readNumber(), scanner.current == nil else { return nil }
            return port <= 65_535 ? port : nil
        }
    }

    /// The authority's text before its `@`, as written, so that it can be split at a colon before it is decoded.
    public var userInfo: String? {
        guard let start = parts.authority?.lowerBound, let host = url.withNativeBytes(parts.host) else { return nil }
        return host.lowerBound > start ? text(start..<host.lowerBound - 1, .plain) : nil
    }

    var percentEncodedAuthority: String? { text(parts.authority, .plain) }

    /// The decoded segments of the path. The root has none.
    public var segments: [String] { url.withNativeBytes(path.segments) }

    /// The path as written, without the authority even when that is the first segment.
    public var percentEncodedPath: String { text(parts.path, .plain) ?? "" }

    /// Where the registry reads a raw `+` as a space. The ``segments`` always keep theirs.
    public var plusSigns: PlusSigns { settings.plusSigns }

    /// The items of the query.
    public var query: Items { items(of: .query) }

    /// The query as written, without its `?`. Nil when there is none.
    public var percentEncodedQuery: String? { text(parts.query, .plain) }

    /// The text after the first `#`, as written.
    public var fragment: String? { text(parts.fragment, .plain) }

    /// The decoded segments of the fragment's path, or nil when there is no `#`.
    public var fragmentSegments: [String]? { url.withNativeBytes { fragmentSubject(in: $0)?.segments(in: $0) } }

    /// The items of the fragment.
    public var fragmentItems: Items { items(of: .fragment) }

    /// Reads another URL with the same options and context, for a definition that rewrites URLs.
    public func replacingURL(with url: String) throws -> RouteRequest {
        try settings.request(for: url, context: context)
    }

    @inline(never)  // saves 6 KB
    private func text(_ range: Range<Int>?, _ decoding: Decoding) -> String? {
        range.map { range in url.withNativeBytes { decoding.decode($0.part(range)) } }
    }
}

extension RequestSettings {
    /// Reads a URL anywhere but at the start of a lookup.
    func request(for url: String, context: [String: any Sendable]) throws -> RouteRequest {
        try RouteRequest(url, context: context, settings: self)
    }
}

extension RouteRequest: CustomStringConvertible {
    /// The URL, with control characters escaped.
    public var description: String { url.printable }
}

// The parts as matchers see them. Each takes the bytes of `url`, which the caller borrows once for all parts.
extension RouteRequest {
    /// The path for a pattern that has a host, of which the authority is never a part.
    func pathAfterHost(in url: Bytes) -> Subject {
        guard hostIsFirstSegment else { return path }
        var rest = path
        rest.range = path.range.dropFirst(path.withBytes(in: url) { $0.position(of: .slash, in: 1..<$0.count) })
        return rest
    }

    /// The path with the trailing slash that is otherwise ignored.
    func pathWithTrailingSlash(in url: Bytes, afterHost: Bool = false) -> Subject {
        let range = parts.path(withHost: hostIsFirstSegment && !afterHost)
        return Subject(url, path: range, decoding: path.decoding, keepsTrailingSlash: true)
    }

    /// The path for a user's regex, to which the root is `/`.
    func pathForRegex(in url: Bytes, keepsTrailingSlash: Bool) -> Subject {
        let path = keepsTrailingSlash ? pathWithTrailingSlash(in: url) : path
        return path.range.isEmpty ? Subject(url, range: 0..<0, decoding: .escapes, addsSlash: true) : path
    }

    func authoritySubject(in url: Bytes) -> Subject? {
        parts.authority.map { Subject(url, range: $0, decoding: .escapes) }
    }

    func fragmentSubject(in url: Bytes) -> Subject? {
        parts.splitFragment(in: url).map { Subject(url, path: $0.path, decoding: settings.valueDecoding) }
    }

    func scanner(of source: ItemSource, in url: Bytes) -> ItemScanner {
        let range = source == .query ? parts.query : parts.splitFragment(in: url)?.items
        return ItemScanner(
            url: url, rest: range ?? 0..<0, decoding: settings.itemDecoding,
            ignoresCase: settings.caseInsensitiveItemNames)
    }

    func items(of source: ItemSource) -> Items { url.withNativeBytes { Items(scanner(of: source, in: $0)) } }

    /// The values of the items that answer to a name. No other item's value is decoded.
    func itemValues(named name: String, in source: ItemSource) -> [String] {
        url.withNativeBytes { url in
            var scanner = scanner(of: source, in: url)
            var values: [String] = []
            while let value = scanner.nextValue(named: name) { values.append(scanner.decode(value)) }
            return values
        }
    }
}
