/// Matches a regex against the part of a URL that it was written for. Its named groups become values, decoded once.
///
/// ```swift
/// try router.add(RegexRoute(#"/(?<year>\d{4})/(?<slug>[a-z-]+)"#))
/// try router.add(RegexRoute(#"https?://clips\.example/(?<id>\d+)"#, anchoring: .start))
/// ```
public struct RegexRoute: RouteDefinition {
    /// How a regex is read. A route's own settings come before those of ``RouteOptions/regex``.
    public struct Settings: Sendable, Hashable {
        /// The language that it was written in. With none it is PCRE2's.
        public var dialect: RegexDialect?
        /// What it is matched against. With none, its text decides.
        public var subject: Subject?
        /// How much of the subject it must match. With none it is the whole.
        public var anchoring: RegexAnchoring?
        /// Whether a decoded path that ends in a slash is tried only with it. Otherwise it is tried without it first.
        public var keepsTrailingSlash: Bool?
        var isCaseless: Bool?

        fileprivate func completed(by options: RouteOptions) -> Settings {
            Settings(
                dialect: dialect ?? options.regex.dialect, subject: subject ?? options.regex.subject,
                anchoring: anchoring ?? options.regex.anchoring,
                keepsTrailingSlash: keepsTrailingSlash ?? options.regex.keepsTrailingSlash,
                isCaseless: isCaseless ?? (options.caseInsensitive ? true : nil))
        }
    }

    /// The regex, and what its tree told before it was let go.
    final class Compiled: Sendable {
        let regex: any CompiledRegex
        let layout: CaptureLayout
        let shape: RouteShape

        init(_ regex: any CompiledRegex, tree: RegexTree?, subject: Subject, shape: RouteShape) {
            var names = [String?](repeating: nil, count: regex.groupCount + 1)
            for (name, group) in regex.namedGroups { names[group] = name }
            let groups = names.enumerated().map { CaptureField(name: $1, isFromPath: subject != .url && $0 > 0) }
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
    /// The settings that the route was given, and those with which it was compiled.
    private let settings: (stated: Settings, applied: Settings)

    /// Compiles a regex. A setting that is left out is taken from the options of the table that the route is added to.
    ///
    /// - Throws: ``PatternError`` when the regex does not compile, or could not be given its own engine's result.
    public init(
        _ regex: String, dialect: RegexDialect? = nil, subject: Subject? = nil, anchoring: RegexAnchoring? = nil,
        keepsTrailingSlash: Bool? = nil, caseInsensitive: Bool? = nil
    ) throws {
        let stated = Settings(
            dialect: dialect, subject: subject, anchoring: anchoring, keepsTrailingSlash: keepsTrailingSlash,
            isCaseless: caseInsensitive)
        try self.init(regex, stated: stated, options: nil)
    }

    /// Compiles a regex for a table, so that it need not be valid in any dialect but the table's.
    public init(_ regex: String, options: RouteOptions) throws {
        try self.init(regex, stated: Settings(), options: options)
    }

    package init(_ regex: String, stated: Settings, options: RouteOptions?) throws {
        let applied = options.map(stated.completed) ?? stated
        let anchoring = applied.anchoring ?? .whole
        let parsed = try ParsedRegex(
            RegexSource(
                text: regex, dialect: applied.dialect ?? .pcre2, isCaseless: applied.isCaseless ?? false,
                anchoring: anchoring))
        let subject = applied.subject ?? parsed.tree?.subject(under: anchoring) ?? Subject(guessedFrom: parsed.source)
        let shape = parsed.tree.map { RouteShape($0, subject: subject, anchoring: anchoring) }
        compiled = Compiled(
            try RegexEngine.current.compile(parsed), tree: parsed.tree, subject: subject, shape: shape ?? .anything)
        (self.subject, settings) = (subject, (stated, applied))
    }

    package var regex: any CompiledRegex { compiled.regex }

    /// How much of the subject the regex must match.
    public var anchoring: RegexAnchoring { regex.source.anchoring }

    /// Whether a decoded path that ends in a slash is tried only with it.
    public var keepsTrailingSlash: Bool { settings.applied.keepsTrailingSlash ?? false }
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
        guard subject != .url else { return try captures(in: request).map(RouteCaptures.init) }
        guard !request.hasUnnamedScheme else { return nil }
        if let captures = try captures(in: request) { return RouteCaptures(captures) }
        // A host ignores case, also when it is the first segment.
        return try request.lowercasingHost().flatMap(captures).map { RouteCaptures($0.read(from: request.text)) }
    }

    private func captures(in request: RouteRequest) throws -> CaptureSet? {
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        let source = request.source(of: subject)
        return try source.withNativeBytes { url in
            func attempt(withLastSlash: Bool) throws -> CaptureSet? {
                let text = request.text(of: subject, in: url, withLastSlash: withLastSlash)
                guard let groups = try text.withBytes(in: url, { try regex.match($0, budget: budget, checker: nil) })
                else {
                    return nil
                }
                var captures = CaptureDraft()
                for group in 0..<groups.count {
                    guard let (range, addsSlash) = groups[group].map({ text.origin(of: $0) }) else { continue }
                    let isInQuery =
                        subject == .pathAndQuery && range.lowerBound >= request.parts.path.upperBound && !addsSlash
                    let decoding = isInQuery ? request.settings.itemDecoding : text.decoding.keepingPlus
                    captures.append(CaptureSpan(range: range, field: group, decoding: decoding, addsSlash: addsSlash))
                }
                return CaptureSet(captures, in: source, layout: compiled.layout)
            }
            if let captures = try attempt(withLastSlash: keepsTrailingSlash) { return captures }
            return !keepsTrailingSlash && request.hasLastSlash(for: subject, in: url)
                ? try attempt(withLastSlash: true) : nil
        }
    }

    /// Takes from the options each setting that the route was not given.
    public func applying(_ options: RouteOptions) throws -> RegexRoute {
        guard settings.stated.completed(by: options) != settings.applied else { return self }
        return try RegexRoute(pattern, stated: settings.stated, options: options)
    }

    /// Puts the regex under the prefix. One on the whole URL states its own path, and gives nil.
    public func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
        subject == .url ? nil : try PrefixedRoute(self, prefix: prefix, options: options)
    }
}
