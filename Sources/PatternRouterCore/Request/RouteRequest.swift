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
    /// The values that the caller passed with the URL.
    public let context: [String: any Sendable]
    /// Whether the authority is the first of the ``segments``.
    public let hostIsFirstSegment: Bool

    /// Whether that segment has a capital, or an escape that may be one.
    let firstSegmentHasCapitals: Bool
    /// Whether the scheme is one of the system's, and nothing has named it.
    package var hasUnnamedScheme: Bool
    package let parts: URLParts
    package var settings: RequestSettings
    /// The URL with its dot segments resolved. The parts and every capture are ranges of it.
    package let text: String
    private let dots: DotSegments?
    /// The path that routes see: with the host when that is the first segment, and without a trailing slash.
    let path: Subject

    // Inlined, it is built where the match keeps it, which saves 2% of a lookup.
    @inline(__always)
    package init(_ url: String, context: [String: any Sendable], settings: RequestSettings, resolvesDots: Bool = true)
        throws
    {
        let limit = min(settings.maxURLLength, URLParts.maxLength)
        guard url.utf8.count <= limit else { throw Self.tooLong(url, limit: limit) }
        var text = Self.isTrimmed(url) ? url : Self.trimmed(url)
        var split = text.withNativeBytes { Split($0, settings) }
        dots =
            split.mayHaveDots
            ? DotSegments(in: text, split.parts, withHost: split.hostIsFirstSegment, resolving: resolvesDots) : nil
        if let resolved = dots?.resolved {
            (text, split) = (resolved, resolved.withNativeBytes { Split($0, settings) })
        }
        (self.text, self.settings, self.context, parts, path) = (text, settings, context, split.parts, split.path)
        (hostIsFirstSegment, firstSegmentHasCapitals) = (split.hostIsFirstSegment, split.firstSegmentHasCapitals)
        hasUnnamedScheme = !split.systemScheme.isSubset(of: settings.limits.namedSchemes)
    }

    /// What one look at a URL's bytes tells.
    private struct Split {
        let parts: URLParts
        let path: Subject
        let mayHaveDots: Bool
        var hostIsFirstSegment: Bool = false
        var firstSegmentHasCapitals: Bool = false
        var systemScheme: SystemSchemes = []

        init(_ url: Bytes, _ settings: RequestSettings) {
            let plainLength = URLParts.plainLength(of: url)
            let parts = URLParts(url, plainLength: plainLength)
            if !parts.isWeb { systemScheme = parts.systemScheme(in: url) }
            if parts.hasAuthorityText, !parts.isWeb || settings.hostAsPath == .always {
                let authority = url.part(parts.authority ?? 0..<0)
                // Most are a word in lower case. Knowing that from one pass saves 2% of such a lookup.
                if settings.hostAsPath == .automatic, authority.allSatisfy({ $0 >= .underscore }) {
                    hostIsFirstSegment = !authority.spells("localhost")
                } else if settings.hostAsPath.readsAsSegment(
                    url.part(parts.host(in: url) ?? 0..<0), scheme: url.part(parts.scheme ?? 0..<0), isWeb: parts.isWeb)
                {
                    hostIsFirstSegment = true
                    firstSegmentHasCapitals = authority.contains { $0.isCapital || $0 == .percent }
                }
            }
            let range = parts.path(withHost: hostIsFirstSegment)
            let isPlain = range.upperBound <= plainLength
            // The plus of `tel:+1555` is no space.
            path = Subject(
                url, path: range, decoding: parts.hasBarePath(in: url) ? .escapes : settings.valueDecoding,
                isPlain: isPlain)
            let hasMarks = url.position(of: .dot, in: range) < range.upperBound || (!isPlain && path.copy != nil)
            mayHaveDots = parts.fragment != nil || (hasMarks && DotSegments.mayBe(in: url.part(range)))
            self.parts = parts
        }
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

    /// The URL as written, without the blanks around it.
    public var url: String { dots?.written ?? text }

    /// Whether `text` differs from the URL as written.
    var isResolved: Bool { dots?.resolved != nil }

    /// Whether the decoded path, or that of the fragment, has two dots in a row.
    package var mayClimb: Bool { dots?.mayClimb ?? false }

    /// The scheme, in lower case.
    public var scheme: String? { string(parts.scheme, .plain)?.asciiLowercased }

    /// The decoded text between `//` and the path, with any user info and port. Nil when there is no `//`.
    public var authority: String? { string(parts.authority, .escapes) }

    /// The decoded authority without its user info and port, in its written case.
    public var host: String? { string(text.withNativeBytes(parts.host), .escapes) }

    /// The authority's port. Nil when it has none, or that is not a number up to 65535.
    public var port: Int? {
        text.withNativeBytes { url in
            guard let host = parts.host(in: url), let end = parts.authority?.upperBound else { return nil }
            var scanner = ByteScanner(
                Array(url[host.upperBound..<url.position(of: .backslash, in: host.upperBound..<end)]))
            guard scanner.skip(":"), let port = scanner.readNumber(), scanner.current == nil else { return nil }
            return port <= 65_535 ? port : nil
        }
    }

    /// The authority's text before its `@`, as written, so that it can be split at a colon before it is decoded.
    public var userInfo: String? {
        guard let start = parts.authority?.lowerBound, let host = text.withNativeBytes(parts.host) else { return nil }
        return host.lowerBound > start ? string(start..<host.lowerBound - 1, .plain) : nil
    }

    var percentEncodedAuthority: String? { string(parts.authority, .plain) }

    /// The decoded segments of the path. The root has none.
    public var segments: [String] { text.withNativeBytes(path.segments) }

    /// The path with its escapes, and with its dot segments resolved. The authority is never part of it.
    public var percentEncodedPath: String { string(parts.path, .plain) ?? "" }

    /// Where the registry reads a raw `+` as a space. The ``segments`` always keep theirs.
    public var plusSigns: PlusSigns { settings.plusSigns }

    /// The items of the query.
    public var query: Items { items(of: .query) }

    /// The query as written, without its `?`. Nil when there is none.
    public var percentEncodedQuery: String? { string(parts.query, .plain) }

    /// The text after the first `#`, as written.
    public var fragment: String? { string(parts.fragment, .plain) }

    /// The decoded segments of the fragment's path, or nil when there is no `#`.
    public var fragmentSegments: [String]? { text.withNativeBytes { fragmentSubject(in: $0)?.segments(in: $0) } }

    /// The items of the fragment.
    public var fragmentItems: Items { items(of: .fragment) }

    /// Reads another URL with the same options and context, for a definition that rewrites URLs.
    public func replacingURL(with url: String) throws -> RouteRequest {
        var request = try settings.request(for: url, context: context)
        if request.hasUnnamedScheme, request.scheme == scheme { request.hasUnnamedScheme = hasUnnamedScheme }
        return request
    }

    @inline(never)  // saves 9 KB
    private func string(_ range: Range<Int>?, _ decoding: Decoding) -> String? {
        range.map { range in text.withNativeBytes { decoding.decode($0.part(range)) } }
    }
}

extension RequestSettings {
    /// Reads a URL anywhere but at the start of a lookup.
    func request(for url: String, context: [String: any Sendable], resolvesDots: Bool = true) throws -> RouteRequest {
        try RouteRequest(url, context: context, settings: self, resolvesDots: resolvesDots)
    }
}

extension RouteRequest {
    /// Reads a text that was made from this request's own, and so is neither too long nor to be resolved again.
    func derived(_ text: String, hostAsPath: HostAsPath? = nil) throws -> RouteRequest {
        var settings = settings
        (settings.maxURLLength, settings.hostAsPath) = (.max, hostAsPath ?? settings.hostAsPath)
        var request = try settings.request(for: text, context: context, resolvesDots: false)
        request.hasUnnamedScheme = hasUnnamedScheme
        return request
    }
}

extension RouteRequest: CustomStringConvertible {
    /// The URL without its user info, query and fragment, and with control characters escaped.
    public var description: String { url.withoutSecrets.printable }
}
