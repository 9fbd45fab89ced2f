/// What is known of the URLs that a definition matches. Warnings, association files and the checks
/// on adding a route are worked out from it. It never changes where a URL goes, or what its match holds.
///
/// ```swift
/// var coverage: RouteCoverage { .same(as: base) }  // in a wrapper that only adds values
/// ```
public struct RouteCoverage: Sendable {
    /// A built-in definition that matches every URL in question.
    package indirect enum Bound: Sendable {
        case pattern(PatternSyntax, ignoresCase: Bool)
        case exact(ExactRoute)
        case regex(RegexRoute)
        /// A prefix, and what is known of the URLs that are left after it.
        case prefixed(PatternRoute, RouteCoverage)
    }

    package let bound: Bound?
    /// Whether all the URLs of the bound are matched.
    package let isExact: Bool

    init(_ bound: Bound?, isExact: Bool = true) {
        self.bound = bound
        self.isExact = isExact && bound != nil
    }

    /// The regex that every URL matches, or that what is left of it after a prefix does.
    package var innermostRegex: RegexRoute? {
        switch bound {
        case .regex(let route): route
        case .prefixed(_, let rest): rest.innermostRegex
        default: nil
        }
    }

    /// Whether the definition is, or wraps, one that is meant for every URL.
    var isCatchAll: Bool {
        switch bound {
        case .pattern(let syntax, _):
            let takesAnyPath = syntax.path.map { $0.count == 1 && $0[0].isWildcard } ?? true
            return takesAnyPath && syntax.parts.count == (syntax.path == nil ? 0 : 1)
        case .regex(let route): return route.regex.source.parse()?.takesEverything(of: route) == true
        default: return false
        }
    }

    /// Nothing is known but the definition's shape.
    public static let unknown: RouteCoverage = RouteCoverage(nil)

    /// The definition matches exactly the URLs that another does, so it can shadow later routes.
    public static func same(as other: any RouteDefinition) -> RouteCoverage { other.coverage }

    /// The definition matches only URLs that another does, but perhaps not all of them.
    public static func subset(of other: any RouteDefinition) -> RouteCoverage {
        RouteCoverage(other.coverage.bound, isExact: false)
    }
}

extension RegexTree {
    /// Whether the regex is a catch-all such as `.*`, `^/.*$`, or a `/` that need only match the start.
    package func takesEverything(of route: RegexRoute) -> Bool {
        var items = spine.map { nodes[$0].kind }.filter { $0 != .empty }[...]
        if items.first == .assertion(.start) { items.removeFirst() }
        var fewestLeft = route.subject == .relativePath ? 0 : 1
        if route.subject == .path || route.subject == .pathAndQuery, case .literal([Self.slash], _) = items.first {
            items.removeFirst()
            fewestLeft = 0
        }
        guard let first = items.popFirst() else { return route.anchoring != .whole }
        guard case .repetition(let child, let min, nil, _) = first, min <= fewestLeft,
            case .set(let set) = nodes[child].kind, set.holdsAllNonASCII, set.asciiLow & set.asciiHigh == .max
        else { return false }
        return items.allSatisfy { $0 == .assertion(.end) || $0 == .assertion(.endOrFinalNewline) }
    }
}
