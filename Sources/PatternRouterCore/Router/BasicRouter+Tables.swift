import Foundation

// What a router does with tables: it takes in their routes, and builds the links of their values.
extension BasicRouter {
    func insert<Value>(
        _ table: RouteRegistry<Value>, handler: @escaping @Sendable (UncheckedSendable<Value>) -> Callback<Bool>
    ) throws -> [RouteID] {
        let copy = try TableCopy(
            table.table, of: Value.self, prefix: scope.prefix, namespace: scope.namespace, for: options)
        let scopes = copy.routes.map { route in
            route.placement.namespace == scope.namespace
                ? scope : RouterScope(namespace: route.placement.namespace, groups: scope.groups)
        }
        let targets: [RouterState.Target] = zip(copy.routes, scopes).map { route, scope in
            table.targets[route.original.slot].map { value, mounted in
                RouterState.Binding(
                    scope: scope, handler: handler(UncheckedSendable(content: value)),
                    values: UncheckedSendable(content: [value] + mounted))
            }
        }
        let added = try core.update { state in
            let added = try state.registry.insert(copy, targets: targets)
            for (entries, scope) in zip(added, scopes) { state.assign(entries[0].route.id, to: scope) }
            return added
        }
        announce(Array(added.joined()))
        return added.map { $0[0].route.id }
    }

    /// Builds the link of a table's value, with the prefix of the group that the table is in.
    ///
    /// Route the link, and a push notification or a widget meets the same guards as a URL does. Called on a group or a
    /// namespace, it tries that scope's routes first. The arguments are those of ``RouteRegistry/url(to:base:items:fragment:)``.
    ///
    /// - Throws: ``LinkError`` when the value has no route, or none of its routes can carry it.
    public func url<Value>(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> URL {
        try core.state.link(to: value, from: scope) {
            LinkBuilder($0, base: base, items: items, fragment: fragment, isForURL: true)
        }.url()
    }

    /// Builds the link of a table's value as text, since `URL` rejects some links that a router reads.
    public func urlString<Value>(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> String {
        try core.state.link(to: value, from: scope) { LinkBuilder($0, base: base, items: items, fragment: fragment) }
            .text
    }
}

extension RouterState {
    /// Builds a value's link by a route of one scope, or by any other when none of those can carry it.
    func link(to value: Any, from scope: RouterScope?, builder: (RouteSnapshot) -> LinkBuilder) throws -> BuiltLink {
        let builder = builder(routeSnapshot)
        guard let scope, !scope.isRoot,
            let own = try? builder.link(to: value, among: { self.scope(scope, lists: $0.route) })
        else { return try builder.link(to: value) }
        return own
    }

    /// The link that a guard redirects to. A pattern that leaves its host open takes that of the link which came in.
    func link(to value: Any, items: RouteRequest.Items, from scope: RouterScope?, origin: RouteRequest?) throws
        -> String
    {
        func link(base: String?) throws -> String {
            try self.link(to: value, from: scope) { LinkBuilder($0, base: base, items: items) }.routedText
        }
        do {
            return try link(base: nil)
        } catch {
            guard let scheme = origin?.scheme, let host = origin?.percentEncodedAuthority,
                let link = try? link(base: scheme + "://" + host)
            else { throw error }
            return link
        }
    }
}
