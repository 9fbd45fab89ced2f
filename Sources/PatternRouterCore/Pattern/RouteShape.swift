/// What every URL that a definition matches must look like, so that the index can skip it for all others.
///
/// ```swift
/// RouteShape(segments: [.literal("user"), .any])  // for /user/<anything>
/// ```
///
/// A shape may admit more URLs than its definition matches, but never fewer: the definition would not be
/// asked about the rest. Letter case is ignored for ASCII.
public struct RouteShape: Sendable, Hashable {
    /// One segment of a shape.
    public enum Segment: Sendable, Hashable {
        /// A segment whose decoded text is this.
        case literal(String)
        /// Any one segment.
        case any
    }

    /// What a shape asks of the authority.
    public enum Host: Sendable, Hashable {
        /// Nothing. The shape's segments are those of ``RouteRequest/segments``.
        case ignored
        /// That there is one. The shape's segments are those that follow it.
        case any
        /// That its decoded text is this. The shape's segments are those that follow it.
        case literal(String)
    }

    /// The URL's scheme, or nil for any.
    public var scheme: String? { didSet { derivedTexts = nil } }
    /// What is asked of the authority.
    public var host: Host { didSet { derivedTexts = nil } }
    /// The segments that the path starts with.
    public var segments: [Segment] { didSet { derivedTexts = nil } }
    /// Whether the path may have more segments than ``segments``.
    public var allowsMoreSegments: Bool { didSet { derivedTexts = nil } }
    /// What a user's definition requires of the URL as written.
    var statedTexts: RequiredTexts = RequiredTexts()
    /// What a user's definition requires of the decoded URL, in some spelling of its host.
    var statedHosts: RequiredTexts = RequiredTexts()
    /// The texts of a built-in definition. A wrapper that changes its base's shape matches other URLs than the
    /// base does, so any change drops them.
    var derivedTexts: Texts?

    /// Makes a shape.
    public init(scheme: String? = nil, host: Host = .ignored, segments: [Segment], allowsMoreSegments: Bool = false) {
        self.scheme = scheme
        self.host = host
        self.segments = segments
        self.allowsMoreSegments = allowsMoreSegments
    }

    /// The shape of every URL.
    public static let anything: RouteShape = RouteShape(segments: [], allowsMoreSegments: true)
}

extension RouteShape {
    /// Texts that a URL must hold, and the spelling of it that they are looked for in.
    struct Texts: Sendable {
        /// A regex's subject. Nil stands for the whole URL with its escapes decoded, which holds each part that a pattern sees.
        typealias Source = RegexRoute.Subject?

        static let sources: [Source] = [.url, .path, .relativePath, .pathAndQuery, nil]

        let texts: RequiredTexts
        let source: Source

        init(_ texts: RequiredTexts, in source: Source) { (self.texts, self.source) = (texts, source) }
    }

    /// The same shape, for URLs that as written also hold one of some texts, in any ASCII case.
    ///
    /// Thousands of definitions are then skipped with one scan of the URL. Each call adds a requirement, and an empty
    /// list adds none. A host can be written in several ways, so give those to ``requiring(hosts:)``.
    public func requiring(anyOf texts: [String]) -> RouteShape {
        var shape = self
        shape.statedTexts = statedTexts.and(RequiredTexts(anyOf: texts))
        return shape
    }

    /// What the index scans for. It reads one spelling of the URL for each entry, and may leave requirements out.
    var texts: Texts? {
        guard statedHosts.isEmpty else { return Texts(statedHosts, in: nil) }
        guard !statedTexts.isEmpty else { return derivedTexts }
        guard let derivedTexts, derivedTexts.source == .url else { return Texts(statedTexts, in: .url) }
        return Texts(statedTexts.and(derivedTexts.texts), in: .url)
    }

    /// Whether two shapes state the same.
    public static func == (left: RouteShape, right: RouteShape) -> Bool {
        left.scheme == right.scheme && left.host == right.host && left.segments == right.segments
            && left.allowsMoreSegments == right.allowsMoreSegments && left.statedTexts == right.statedTexts
            && left.statedHosts == right.statedHosts
    }

    /// Hashes what the shape states.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(scheme)
        hasher.combine(host)
        hasher.combine(segments)
        hasher.combine(statedTexts)
    }
}
