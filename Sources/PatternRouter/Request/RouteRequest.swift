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
    /// Whether the authority is the first of the ``segments``.
    public let hostIsFirstSegment: Bool

    let parts: URLParts
    let settings: RequestSettings
    /// Nil when empty, which is cheaper to copy.
    let givenContext: [String: any Sendable]?
    private let pathRange: Range<Int>
    private let rewrittenPath: Subject.Rewritten?
    private let pathDecoding: Decoding

    init(_ text: String, context: [String: any Sendable]?, settings: RequestSettings) throws {
        let limit: Int = min(settings.maxURLLength, URLParts.maxLength)
        guard text.utf8.count <= limit else {
            throw RoutingError(.urlTooLong, "it is longer than the limit of \(limit) bytes", url: text)
        }
        var url: String = text
        url.makeContiguousUTF8()
        if url.utf8.first?.isBlank == true || url.utf8.last?.isBlank == true { url = Self.trimmed(url) }
        self.init(trimmed: url, context: context, settings: settings)
    }

    @inline(__always)
    private init(trimmed url: String, context: [String: any Sendable]?, settings: RequestSettings) {
        let (parts, isSegment, path, isRooted): (URLParts, Bool, Range<Int>, Bool) = url.withBytes { bytes in
            let parts: URLParts = URLParts(bytes)
            let isSegment: Bool =
                switch settings.hostAsPath {
                case .automatic: !parts.isWeb && parts.authorityIsWord(in: bytes)
                case .always: parts.authority?.isEmpty == false
                case .never: false
                }
            // The second slash of `//` serves as the path's leading one.
            let start: Int = isSegment ? (parts.authority?.lowerBound ?? 1) - 1 : parts.path.lowerBound
            let end: Int = parts.path.upperBound
            guard start < end else { return (parts, isSegment, start..<end, true) }
            return (parts, isSegment, start..<end - (bytes[end - 1] == .slash ? 1 : 0), bytes[start] == .slash)
        }
        self.url = url
        self.parts = parts
        self.settings = settings
        givenContext = context
        hostIsFirstSegment = isSegment
        if parts.needsDecoding || !isRooted {
            // The plus of `tel:+1555` is no space.
            pathDecoding = isRooted || parts.scheme == nil ? settings.valueDecoding : .escapes
            let subject: Subject = Subject(url, decoding: path, as: pathDecoding, addsSlash: !isRooted)
            (pathRange, rewrittenPath) = (subject.range, subject.rewritten)
        } else {
            (pathRange, rewrittenPath, pathDecoding) = (path, nil, .plain)
        }
    }

    private static func trimmed(_ text: String) -> String {
        text.withBytes { bytes in
            guard let first = bytes.firstIndex(where: { !$0.isBlank }),
                let last = bytes.lastIndex(where: { !$0.isBlank })
            else { return "" }
            return String(utf8: bytes.part(first..<last + 1))
        }
    }

    /// The values that the caller passed with the URL.
    public var context: [String: any Sendable] { givenContext ?? [:] }

    /// The scheme, in lower case.
    public var scheme: String? { text(parts.scheme, .plain)?.lowercased() }

    /// The decoded text between `//` and the path, with any user info and port. Nil when there is no `//`.
    public var authority: String? { text(parts.authority, .escapes) }

    /// The decoded authority without its user info and port, in its written case.
    public var host: String? { text(url.withBytes(parts.host), .escapes) }

    /// The decoded segments of the path. The root has none.
    public var segments: [String] { pathSubject.segments }

    /// The items of the query.
    public var query: Items { Items(writtenQuery) }

    /// The text after the first `#`, as written.
    public var fragment: String? { text(parts.fragment, .plain) }

    /// The decoded segments of the fragment's path, or nil when there is no `#`.
    public var fragmentSegments: [String]? { fragmentSubject()?.segments }

    /// The items of the fragment.
    public var fragmentItems: Items { Items(writtenFragmentItems) }

    /// Reads another URL with the same options and context, for a definition that rewrites URLs.
    public func replacingURL(with url: String) throws -> RouteRequest {
        try RouteRequest(url, context: givenContext, settings: settings)
    }

    private func text(_ range: Range<Int>?, _ decoding: Decoding) -> String? {
        range.map { range in url.withBytes { decoding.decode($0.part(range)) } }
    }
}

// MARK: The parts as regexes see them

extension RouteRequest {
    @inline(__always)
    var pathSubject: Subject {
        Subject(source: url, range: pathRange, rewritten: rewrittenPath, decoding: pathDecoding)
    }

    /// The path for a pattern that has a host, of which the authority is never a part.
    var pathSubjectAfterHost: Subject {
        var subject: Subject = pathSubject
        if hostIsFirstSegment {
            subject.range = subject.range.dropFirst(subject.withBytes { $0.position(of: .slash, in: 1..<$0.count) })
        }
        return subject
    }

    /// The path with the trailing slash that is otherwise ignored, when it has one and more text follows.
    func pathSubjectUpToItems(afterHost: Bool) -> Subject? {
        let path: Range<Int> = parts.path
        guard path.upperBound < url.utf8.count, url.withBytes({ $0[path].last == .slash }) else { return nil }
        let start: Int = hostIsFirstSegment && !afterHost ? parts.authority?.lowerBound ?? 0 : path.lowerBound
        return Subject(url, path: start..<path.upperBound, as: pathDecoding, keepsTrailingSlash: true)
    }

    var authoritySubject: Subject? {
        guard let range = parts.authority else { return nil }
        return parts.needsDecoding
            ? Subject(url, decoding: range, as: .escapes) : Subject(source: url, range: range, decoding: .plain)
    }

    func fragmentSubject() -> Subject? {
        url.withBytes(parts.splitFragment).map { Subject(url, path: $0.path, as: settings.valueDecoding) }
    }

    var writtenQuery: WrittenItems { WrittenItems(url: url, range: parts.query, decoding: settings.itemDecoding) }

    var writtenFragmentItems: WrittenItems {
        WrittenItems(url: url, range: url.withBytes(parts.splitFragment)?.items, decoding: settings.itemDecoding)
    }
}
