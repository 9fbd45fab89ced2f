/// Matches one path, compared with the decoded URL. No character is special.
///
/// ```swift
/// try router.add(ExactRoute("/about"))
/// ```
///
/// The leading slash is optional, and one trailing slash is ignored.
public struct ExactRoute: RouteDefinition {
    /// The path as written.
    public let pattern: String
    /// The path as a subject spells it.
    private let path: String
    private let ownCase: Bool?
    package private(set) var ignoresCase: Bool

    /// Makes a route for a path. With nil for `caseInsensitive` it follows the registry's option.
    public init(_ path: String, caseInsensitive: Bool? = nil) {
        pattern = path
        let rooted = path.utf8.first == .slash ? path : "/" + path
        self.path = rooted.utf8.last == .slash ? String(utf8: rooted.utf8.dropLast()) : rooted
        ownCase = caseInsensitive
        ignoresCase = caseInsensitive ?? false
    }

    package var segments: [String] { path.withBytes { Subject(range: $0.indices, decoding: .plain).segments(in: $0) } }

    package var nodes: [PatternNode] {
        segments.flatMap { $0.isEmpty ? [.separator] : [PatternNode.separator, .literal($0)] }
    }

    /// Exactly the path's segments.
    public var shape: RouteShape { RouteShape(segments: segments.map(RouteShape.Segment.literal)) }

    /// The path, from which warnings are worked out.
    public var coverage: RouteCoverage { RouteCoverage(.exact(self)) }

    /// Compares the paths. Nothing is captured.
    public func match(_ request: RouteRequest) -> RouteCaptures? {
        guard !request.hasUnnamedScheme else { return nil }
        let isEqual = request.text.withNativeBytes { url in
            request.path.withBytes(in: url) { given in
                guard given.equals(path, ignoringCase: true) else { return false }
                // A host ignores case, also when it is the first segment.
                let start = request.hostIsFirstSegment ? given.position(of: .slash, in: 1..<given.count) : 0
                return ignoresCase || path.withBytes { $0[start...].elementsEqual(given[start...]) }
            }
        }
        return isEqual ? RouteCaptures(CaptureSet()) : nil
    }

    /// Takes the registry's ``RouteOptions/caseInsensitive``, unless the route was given its own.
    public func applying(_ options: RouteOptions) -> ExactRoute {
        var route = self
        route.ignoresCase = ownCase ?? options.caseInsensitive
        return route
    }

    /// Becomes a pattern, since the prefix may have parameters.
    public func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
        try PatternRoute(
            PatternPrefix.join(prefix, nodes.pathSpelling), caseInsensitive: ignoresCase, types: options.types)
    }

    /// The path, escaped.
    public func link(for values: LinkValues) -> LinkParts? {
        var link = LinkParts(segments: segments)
        if pattern.utf8.last == .slash, link.percentEncodedPath.utf8.last != .slash { link.percentEncodedPath += "/" }
        return link
    }
}
