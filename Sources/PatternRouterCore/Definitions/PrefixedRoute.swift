/// Puts any definition under a group's prefix, which may have parameters.
///
/// ```swift
/// func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
///     try PrefixedRoute(self, prefix: prefix, options: options)
/// }
/// ```
///
/// The definition is given the URL without the segments that the prefix took, and the match has the values of both.
public struct PrefixedRoute: RouteDefinition {
    private let prefix: PatternRoute
    private let prefixShape: RouteShape
    private let base: any RouteDefinition

    /// Reads the prefix with the types and the letter case of the options.
    ///
    /// - Throws: ``PatternError`` when the prefix is refused, has a fragment, or has a name of the definition's.
    public init(_ base: any RouteDefinition, prefix: String, options: RouteOptions) throws {
        let text = try PatternPrefix.normalized(prefix, types: options.types)
        self.prefix = try PatternRoute(
            PatternPrefix.join(text, ""), caseInsensitive: options.caseInsensitive, types: options.types)
        self.base = base
        prefixShape = self.prefix.shape
        guard !self.prefix.compiled.syntax.requiresFragment else {
            throw PatternError(
                pattern: prefix, offset: prefix.offset(ofBytes: "#") ?? 0,
                cause: "This definition cannot follow a prefix that has a fragment.")
        }
        if let name = self.prefix.declaredNames.first(where: base.fields.declaredNames.contains) {
            throw PatternError(
                pattern: prefix, offset: prefix.offset(ofBytes: name) ?? 0,
                cause: "The name \"\(name)\" is used twice.", fix: "Rename one of them.")
        }
    }

    /// The prefix, and then the definition's pattern.
    public var pattern: String { PatternPrefix.join(prefix.pattern, base.pattern) }

    /// The prefix's shape, and then the definition's segments.
    public var shape: RouteShape {
        var shape = prefixShape
        if !shape.allowsMoreSegments {
            let own = base.shape
            shape.segments += own.segments
            shape.allowsMoreSegments = own.allowsMoreSegments
        }
        return shape
    }

    /// What is known of the definition, under the prefix.
    public var coverage: RouteCoverage { RouteCoverage(.prefixed(prefix, base.coverage)) }

    /// The fields of the prefix and of the definition.
    public var fields: [RouteField] { prefix.fields + base.fields }

    /// The names of the prefix and of the definition.
    public var declaredNames: [String] { fields.declaredNames }

    /// The required names of the prefix and of the definition.
    public var requiredNames: [String] { fields.requiredNames }

    /// Tells the definition.
    public func didAdd(at placement: RoutePlacement) { base.didAdd(at: placement) }

    /// Puts another prefix before this one.
    public func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
        try PrefixedRoute(self, prefix: prefix, options: options)
    }

    /// Matches the prefix against the first segments, and the definition against the others.
    public func match(_ request: RouteRequest) throws -> RouteCaptures? {
        try firstResult(for: request) { outer, inner in
            guard var captures = try base.match(inner) else { return nil }
            for capture in outer.named { captures.set(capture) }
            if captures.wildcard.isEmpty { captures.wildcard = outer.wildcard }
            return captures
        }
    }

    /// The definition's reason when the prefix fits, and else the prefix's.
    public func explainMiss(_ request: RouteRequest) throws -> MissReason? {
        if let inner = try firstResult(for: request, { _, inner in inner }) { return try base.explainMiss(inner) }
        return MissReason("the URL does not start with \(prefix.pattern)", distance: 2)
    }

    /// The prefix's link, with the definition's path, items and fragment after it.
    public func link(for values: LinkValues) throws -> LinkParts? {
        guard let start = try prefix.link(for: values), var link = try base.link(for: values) else { return nil }
        if !start.schemes.isEmpty { link.schemes = start.schemes }
        link.percentEncodedAuthority = start.percentEncodedAuthority ?? link.percentEncodedAuthority
        if link.percentEncodedPath.isIdentical(to: "/") {
            link.percentEncodedPath = start.percentEncodedPath
        } else if !start.percentEncodedPath.isIdentical(to: "/") {
            let separator = link.percentEncodedPath.utf8.first == .slash ? "" : "/"
            link.percentEncodedPath = start.percentEncodedPath + separator + link.percentEncodedPath
        }
        return link
    }

    /// Tries each cut of the path at which the prefix matches, until `body` gives a result.
    private func firstResult<Result>(
        for request: RouteRequest, _ body: (_ ofPrefix: RouteCaptures, _ rest: RouteRequest) throws -> Result?
    ) throws -> Result? {
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        let cuts = request.segmentBoundaries(afterHost: prefixShape.host != .ignored)
        let counts = cuts.indices.dropFirst(prefixShape.segments.count)
        let possible = Array(prefixShape.allowsMoreSegments ? counts : counts.prefix(1))
        // As in a pattern, a wildcard takes as little as it can, and a group is taken if it can be.
        let takesLittle = prefix.compiled.fields.contains { $0.form != .value || $0.type?.kind == .path }
        for count in takesLittle ? possible : possible.reversed() {
            try budget.spend(request.url.utf8.count)
            let (head, rest) = try request.split(at: cuts[count])
            if let outer = try prefix.match(head), let result = try body(outer, rest) { return result }
        }
        return nil
    }
}

extension RouteRequest {
    /// Where each segment of the path starts in the URL, and then where the last one ends.
    fileprivate func segmentBoundaries(afterHost: Bool) -> [Int] {
        text.withNativeBytes { url in
            let path = afterHost ? pathAfterHost(in: url) : path
            let starts = path.withBytes(in: url) { text in text.indices.filter { text[$0] == .slash } }
            return (starts + [path.range.count]).map { path.origin(of: $0..<$0).range.lowerBound }
        }
    }

    /// The URL up to an offset in its path, and the URL without that part of its path.
    fileprivate func split(at offset: Int) throws -> (head: RouteRequest, rest: RouteRequest) {
        func part(_ range: Range<Int>) -> String { text.withNativeBytes { String(utf8: $0.part(range)) } }
        // The added slash keeps an empty last segment from being taken for a trailing slash.
        let head = try derived(part(0..<offset) + "/")
        let firstSegmentStart = parts.path(withHost: hostIsFirstSegment).lowerBound
        var rest = self
        if offset > firstSegmentStart || !hostIsFirstSegment {
            let slashes = parts.authority == nil && offset > firstSegmentStart ? "//" : ""
            rest = try derived(
                part(0..<parts.path.lowerBound) + slashes + part(offset..<text.utf8.count), hostAsPath: .never)
        }
        // The scheme is for the prefix to judge.
        rest.hasUnnamedScheme = false
        return (head, rest)
    }
}
