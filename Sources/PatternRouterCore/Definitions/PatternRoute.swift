/// Matches a pattern such as `/user/:[id:int](/posts)`. It is what a pattern string becomes by default.
///
/// ```swift
/// try router.add(PatternRoute("/About", caseInsensitive: true))
/// ```
///
/// <doc:Patterns> describes the language.
public struct PatternRoute: RouteDefinition {
    package let compiled: CompiledPattern
    private let followsRegistryCase: Bool

    /// Reads a pattern.
    ///
    /// - Parameters:
    ///   - pattern: The pattern.
    ///   - caseInsensitive: Whether letter case is ignored, or nil to follow the registry's option.
    ///   - types: The types of your own that the pattern uses.
    /// - Throws: ``PatternError`` when the pattern is refused.
    public init(_ pattern: String, caseInsensitive: Bool? = nil, types: [ParameterType] = []) throws {
        let syntax = try PatternParser.parse(pattern, types: types)
        compiled = try CompiledPattern(pattern, syntax: syntax, ignoresCase: caseInsensitive ?? false)
        followsRegistryCase = caseInsensitive == nil
    }

    private init(_ compiled: CompiledPattern) {
        self.compiled = compiled
        followsRegistryCase = true
    }

    /// The pattern as written.
    public var pattern: String { compiled.text }

    /// The literal scheme and host, and the segments up to the first that is optional or open-ended.
    public var shape: RouteShape { RouteShape(compiled.syntax) }

    /// The parameters, the wildcards that have a name, and the items that conditions test.
    public var fields: [RouteField] { compiled.layout.routeFields }

    /// The names of the parameters and wildcards, in the order written.
    public var declaredNames: [String] { compiled.syntax.declaredNames }

    /// The names that are outside every optional group.
    public var requiredNames: [String] { fields.requiredNames }

    /// The pattern, from which warnings are worked out.
    public var coverage: RouteCoverage { RouteCoverage(.pattern(compiled.syntax, ignoresCase: compiled.ignoresCase)) }

    /// Matches each part of the pattern against its part of the URL.
    public func match(_ request: RouteRequest) throws -> RouteCaptures? {
        guard takesScheme(of: request) else { return nil }
        if request.hostIsFirstSegment, compiled.startsWithCapitals || request.firstSegmentHasCapitals,
            let captures = try compiled.match(respellingHostOf: request)
        {
            return RouteCaptures(captures)
        }
        guard let captures = try compiled.match(request) else { return nil }
        return RouteCaptures(captures)
    }

    /// False for one of the system's schemes, unless the pattern says which schemes it wants.
    package func takesScheme(of request: RouteRequest) -> Bool {
        !request.hasUnnamedScheme || !compiled.syntax.schemes.isEmpty
    }

    /// Takes the registry's ``RouteOptions/caseInsensitive``, unless the route was given its own.
    public func applying(_ options: RouteOptions) throws -> PatternRoute {
        guard followsRegistryCase, options.caseInsensitive != compiled.ignoresCase else { return self }
        return PatternRoute(try CompiledPattern(pattern, syntax: compiled.syntax, ignoresCase: options.caseInsensitive))
    }

    /// Puts the prefix before the pattern, unless the pattern has a scheme or a host.
    public func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
        guard compiled.syntax.schemes.isEmpty, !pattern.startsWithBytes(of: "//") else { return nil }
        let ownTypes = compiled.fields.compactMap(\.type)
        return try PatternRoute(
            PatternPrefix.join(prefix, pattern), caseInsensitive: compiled.ignoresCase, types: options.types + ownTypes)
    }

    /// Writes the values into the pattern.
    public func link(for values: LinkValues) throws -> LinkParts? {
        try LinkWriter(compiled, values: values).link()
    }
}
