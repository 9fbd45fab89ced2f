/// A registry or a router: anything with routes to build links from, and to explain and check.
///
/// ```swift
/// func check(_ routes: some RouteProvider) { #expect(routes.warnings().isEmpty) }
/// ```
///
/// The methods of a router cover all its namespaces and groups, and run no handler or interceptor.
public protocol RouteProvider {
    /// The routes as they are now.
    @_documentation(visibility: internal)
    var routeSnapshot: RouteSnapshot { get }
}

/// The routes of a ``RouteProvider`` at one time. It is public only because the protocol names it.
@_documentation(visibility: internal)
public struct RouteSnapshot {
    /// What a route does with a URL that it has matched.
    enum Answer {
        case value(Any)
        /// A router's route that is no table's has a handler, and no value.
        case handler
    }

    package let table: RouteTable
    /// Nil when the route makes no value of the match, and so passes the URL on.
    let answer: (RouteMatch) throws -> Answer?
    /// Whether the route in a slot may pass on a URL that it has matched.
    let canDecline: (_ slot: Int) -> Bool
    /// The state of a router, for the check of its guards. Nil for a registry.
    package var router: () -> RouterState? = { nil }

    /// Whether a match's route makes a value of it, or has a handler.
    package func takes(_ match: RouteMatch) throws -> Bool { try answer(match) != nil }
}

extension RouteRegistry: RouteProvider {
    /// The routes as they are now.
    @_documentation(visibility: internal)
    public var routeSnapshot: RouteSnapshot { snapshot(answer: { .value($0) }, canDecline: { _ in false }) }

    /// `canDecline` is asked about a constant. A route that makes its value from the match always can.
    func snapshot(answer: @escaping (Value) -> RouteSnapshot.Answer, canDecline: @escaping (Value) -> Bool)
        -> RouteSnapshot
    {
        let targets = targets
        return RouteSnapshot(
            table: table, answer: { try targets[$0.slot].value(for: $0).map(answer) },
            canDecline: { if case .value(let value, _) = targets[$0] { canDecline(value) } else { true } })
    }
}
