/// Matches a regex against the path or the whole URL. Its named groups become values, decoded once.
///
/// ```swift
/// try router.add(RegexRoute(#"/(?<year>\d{4})/(?<slug>[a-z-]+)"#))
/// try router.add(RegexRoute(#"https?://clips\.example/(?<id>\d+)"#, subject: .url, anchoring: .start))
/// ```
public struct RegexRoute: RouteDefinition {
    /// What the regex is matched against.
    public enum Subject: String, Sendable, CaseIterable {
        /// The decoded path, with its leading slash and without a trailing one. The root is `/`.
        ///
        /// An escaped slash is one character, which `[^/]` and `.` match and `/` does not.
        case path
        /// The URL as written.
        case url
    }

    /// The regex, and what its tree told before it was let go.
    final class Compiled: Sendable {
        let regex: any CompiledRegex
        let layout: CaptureLayout
        let shape: RouteShape

        init(_ regex: any CompiledRegex, tree: RegexTree?, subject: Subject, shape: RouteShape) {
            var names = [String?](repeating: nil, count: regex.groupCount + 1)
            for (name, group) in regex.namedGroups { names[group] = name }
            let groups = names.enumerated().map { CaptureField(name: $1, isFromPath: subject == .path && $0 > 0) }
            // Without a tree nothing is known, and a group that takes no part then passes the URL on.
            let certain = tree.map { Set($0.certainNames) }
            func field(_ name: String, _ source: RouteField.Source) -> RouteField {
                RouteField(name, source, presence: certain?.contains(name) ?? true ? .certain : .optional)
            }
            let fields =
                names.compactMap { $0 }.map { field($0, .parameter) }
                + names.indices.dropFirst().map { field(String($0), .group) }
            layout = CaptureLayout(fields: groups, routeFields: fields, groupCount: regex.groupCount)
            (self.regex, self.shape) = (regex, shape)
        }
    }

    let compiled: Compiled
    /// What the regex is matched against.
    public let subject: Subject
    /// Whether a URL's trailing slash stays in the ``Subject/path``.
    public let keepsTrailingSlash: Bool
    private var followsRegistryCase: Bool

    /// Compiles a regex.
    ///
    /// - Parameters:
    ///   - regex: The regex.
    ///   - dialect: The language that it was written in.
    ///   - subject: What it is matched against.
    ///   - anchoring: How much of the subject it must match.
    ///   - keepsTrailingSlash: Whether a URL's trailing slash stays in the path, for a regex that ends in `/`.
    ///   - caseInsensitive: Whether letter case is ignored, or nil to follow the registry's option.
    /// - Throws: ``PatternError`` when the regex does not compile, or could not be given its own engine's result.
    @inline(never)  // saves 4 KB
    public init(
        _ regex: String, dialect: RegexDialect = .pcre2, subject: Subject = .path, anchoring: RegexAnchoring = .whole,
        keepsTrailingSlash: Bool = false, caseInsensitive: Bool? = nil
    ) throws {
        let parsed = try ParsedRegex(
            RegexSource(text: regex, dialect: dialect, isCaseless: caseInsensitive ?? false, anchoring: anchoring))
        let shape = parsed.tree.map {
            RouteShape($0, subject: subject, anchoring: anchoring, keepsTrailingSlash: keepsTrailingSlash)
        }
        compiled = Compiled(
            try RegexEngine.current.compile(parsed), tree: parsed.tree, subject: subject, shape: shape ?? .anything)
        self.subject = subject
        self.keepsTrailingSlash = keepsTrailingSlash
        followsRegistryCase = caseInsensitive == nil
    }

    package var regex: any CompiledRegex { compiled.regex }

    /// How much of the subject the regex must match.
    public var anchoring: RegexAnchoring { regex.source.anchoring }

    /// The regex as written.
    public var pattern: String { regex.source.text }

    /// The segments that a path is sure to start with, and the texts that a match must hold.
    public var shape: RouteShape { compiled.shape }

    /// The named groups, and then every group by its number.
    public var fields: [RouteField] { compiled.layout.routeFields }

    /// The names of the named groups.
    public var declaredNames: [String] { fields.declaredNames }

    /// The regex, from which warnings are worked out.
    public var coverage: RouteCoverage { RouteCoverage(.regex(self)) }

    /// Matches the regex against its subject.
    public func match(_ request: RouteRequest) throws -> RouteCaptures? {
        guard subject == .path else { return try captures(in: request).map(RouteCaptures.init) }
        guard !request.hasUnnamedScheme else { return nil }
        if let captures = try captures(in: request) { return RouteCaptures(captures) }
        // A host ignores case, also when it is the first segment.
        return try request.lowercasingHost().flatMap(captures).map { RouteCaptures($0.read(from: request.text)) }
    }

    /// The text that the regex's subject is taken from.
    package func source(of request: RouteRequest) -> String { subject == .url ? request.url : request.text }

    private func captures(in request: RouteRequest) throws -> CaptureSet? {
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        let source = source(of: request)
        return try source.withNativeBytes { url in
            let text = text(of: request, in: url)
            guard let groups = try text.withBytes(in: url, { try regex.match($0, budget: budget, checker: nil) }) else {
                return nil
            }
            var captures = CaptureDraft()
            for group in 0..<groups.count {
                guard let (range, addsSlash) = groups[group].map({ text.origin(of: $0) }) else { continue }
                captures.append(
                    CaptureSpan(range: range, field: group, decoding: text.decoding.keepingPlus, addsSlash: addsSlash))
            }
            return CaptureSet(captures, in: source, layout: compiled.layout)
        }
    }

    package func text(of request: RouteRequest, in url: Bytes) -> PatternRouterCore.Subject {
        guard subject == .path else { return PatternRouterCore.Subject(range: url.indices, decoding: .escapes) }
        return request.pathForRegex(in: url, keepsTrailingSlash: keepsTrailingSlash)
    }

    /// Takes the registry's ``RouteOptions/caseInsensitive``, unless the route was given its own.
    public func applying(_ options: RouteOptions) throws -> RegexRoute {
        guard followsRegistryCase, options.caseInsensitive != regex.source.isCaseless else { return self }
        var route = try RegexRoute(
            pattern, dialect: regex.source.dialect, subject: subject, anchoring: anchoring,
            keepsTrailingSlash: keepsTrailingSlash,
            caseInsensitive: options.caseInsensitive)
        route.followsRegistryCase = true
        return route
    }

    /// Puts a regex on the path under the prefix. One on the whole URL states its own path, and gives nil.
    public func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
        subject == .path ? try PrefixedRoute(self, prefix: prefix, options: options) : nil
    }

    /// Writes the regex's literal text, with each value in place of the group that has its name or number.
    public func link(for values: LinkValues) throws -> LinkParts? {
        guard let tree = regex.source.parse() else {
            throw LinkError(cause: "Its regex has syntax that only PCRE2 knows.")
        }
        let text = try RegexLinkWriter(tree, subject: subject, values: values, keepsSlashes: true).text()
        guard subject == .url else { return LinkParts(percentEncodedPath: text) }
        // A value's slash must not end the host.
        let escaped = try RegexLinkWriter(tree, subject: subject, values: values, keepsSlashes: false).text()
        var link = try LinkParts(splitting: text)
        if try link.percentEncodedAuthority != RouteRequest(escaped).percentEncodedAuthority {
            link = try LinkParts(splitting: escaped)
        }
        // `https?` leaves its `s` out, unless a base asks for it.
        let secure = "https" + String(utf8: text.utf8.dropFirst(4))
        if link.schemes == ["http"],
            try secure.withBytes({ try regex.matches($0, budget: .ofThisThread(values.limits)) })
        {
            link.schemes.append("https")
        }
        return link
    }
}
