/// A registry or a router: anything with routes to build links from, and to explain and check.
///
/// ```swift
/// func check(_ routes: some RouteProvider) { #expect(routes.warnings().isEmpty) }
/// ```
///
/// The methods of a router cover all its namespaces and groups, and run no handler or interceptor. A type that owns a
/// router can conform by giving that router's snapshot.
public protocol RouteProvider {
    /// The routes as they are now.
    var routeSnapshot: RouteSnapshot { get }
}

/// The routes of a ``RouteProvider`` at one time. It can only be passed on.
public struct RouteSnapshot {
    package let table: RouteTable
    /// The value that a match's route makes of it, or nil when it passes the URL on.
    package let value: (RouteMatch) throws -> Any?
    /// Whether the route in a slot may pass on a URL that it has matched.
    let canDecline: (_ slot: Int) -> Bool
    /// A router's typed guards that can see no route's value, each with a route that it was meant to guard.
    package var idleGuards: () -> [(route: RouteEntry, error: RegistryError)] = { [] }

    /// The first match that its route makes a value of.
    package func firstMatch(_ url: String, search: inout RouteSearch) throws -> RouteMatch? {
        while let match = try search.next(for: url, in: table) {
            if try value(match) != nil { return match }
        }
        return nil
    }
}

extension RouteRegistry: RouteProvider {
    /// The routes as they are now.
    public var routeSnapshot: RouteSnapshot {
        let targets = targets
        return RouteSnapshot(
            table: table,
            value: { match in
                guard let value = try targets[match.slot].value(for: match) else { return nil }
                return value as Any
            },
            canDecline: { slot in
                switch targets[slot] {
                case .none: false
                case .value(let value, _): (value as? any RouterBinding)?.canDecline ?? false
                case .made, .mounted: true
                }
            })
    }
}

/// What a router keeps in its registry for a route.
protocol RouterBinding {
    /// Whether it has a handler, which may pass on a URL that the route has matched.
    var canDecline: Bool { get }
    /// For a route of a table, its value.
    var tableValue: Any? { get }
}
