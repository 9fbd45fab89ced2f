extension BasicRouter {
    // MARK: Adding

    /// Adds an exclusion: a URL that matches it is a miss, and reaches no later route.
    ///
    /// It covers only the spellings that its pattern matches. For an access check, use an interceptor.
    @discardableResult
    public func exclude(_ route: some RouteConvertible, name: String? = nil, priority: Int = 0) throws -> RouteID {
        try insert([route], name: name, priority: priority, target: .noValue)[0]
    }

    /// Gives a route one more pattern or definition, tried just after it. In a group, it follows the prefix.
    ///
    /// - Throws: ``RegistryError`` when the alias can match without a name that the route always captures.
    public func addAlias(_ alias: some RouteConvertible, for id: RouteID) throws {
        let prepared = try prepare(alias)
        announce([try core.update { try $0.registry.table.addAlias(prepared, to: id) }])
    }

    func insert(_ routes: [any RouteConvertible], name: String?, priority: Int, handler: Callback<Bool>?) throws
        -> [RouteID]
    {
        try insert(
            routes, name: name, priority: priority, target: .value(RouterState.Binding(scope: scope, handler: handler)))
    }

    /// Several routes have no name, so only the first could be refused.
    private func insert(_ routes: [any RouteConvertible], name: String?, priority: Int, target: RouterState.Target)
        throws -> [RouteID]
    {
        let prepared = try routes.map(prepare)
        let entries = try core.update { state in
            try prepared.map { try state.insert($0, name: name, priority: priority, target: target, in: scope) }
        }
        announce(entries)
        return entries.map(\.route.id)
    }

    /// Nil for a handler that awaits, or that needs a value made from the match.
    func handler(for pattern: String) -> Router.Handler? {
        let state = core.state
        for route in routes(withPattern: pattern, in: state) {
            guard case .value(let binding, _) = state.registry.targets[route.id.slot] else { continue }
            return if case .immediate(let handler) = binding.handler { handler } else { nil }
        }
        return nil
    }

    /// Replaces the handler of a pattern's route, or adds the route. With nil it removes the route.
    func setHandler(_ handler: Router.Handler?, for pattern: String) {
        guard let handler else {
            remove(pattern: pattern)
            return
        }
        do {
            let prepared = try prepare(pattern)
            let (added, _): ([RouteEntry], Any?) = try core.update { state in
                let route = state.routes(withPattern: prepared.pattern, in: scope).first { !$0.isExclusion }
                guard let slot = route?.id.slot else {
                    let target = RouterState.Target.value(
                        RouterState.Binding(scope: scope, handler: .immediate(handler)))
                    return ([try state.insert(prepared, name: nil, priority: 0, target: target, in: scope)], nil)
                }
                // A table's route keeps its values, or its typed guards would no longer run.
                let old = state.registry.targets[slot]
                state.registry.targets[slot] = old.map { binding, _ in
                    RouterState.Binding(scope: binding.scope, handler: .immediate(handler), values: binding.values)
                }
                return ([], old)
            }
            announce(added)
        } catch {
            onError(error)
        }
    }

    /// The routes that this scope lists under a pattern, which follows the scope's prefix.
    private func routes(withPattern pattern: String, in state: RouterState) -> [RouteInfo] {
        state.routes(withPattern: PatternPrefix.join(scope.prefix, pattern), in: scope)
    }

    private func prepare(_ route: any RouteConvertible) throws -> PreparedDefinition {
        let options = options
        let definition = try route.routeDefinition(options: options).applying(options)
        guard !scope.prefix.isEmpty else { return PreparedDefinition(definition) }
        guard let prefixed = try definition.prefixed(by: scope.prefix, options: options) else {
            throw RegistryError(cannotPrefix: definition.pattern, with: scope.prefix)
        }
        return PreparedDefinition(prefixed)
    }

    func announce(_ entries: [RouteEntry]) {
        for entry in entries {
            onLog?("Added \(entry.prepared.pattern.quoted)")
            entry.announce()
        }
    }

    // MARK: Removing

    /// Removes a route and its aliases, and releases its handler. Returns false when it was not there.
    @discardableResult
    public func remove(_ id: RouteID) -> Bool { !core.update { $0.remove([id]) }.isEmpty }

    /// Removes each route of this scope that has a pattern. Returns false when there was none.
    @discardableResult
    public func remove(pattern: String) -> Bool {
        !core.update { $0.remove(routes(withPattern: pattern, in: $0).map(\.id)) }.isEmpty
    }

    /// Removes the routes that ``routes`` lists. Interceptors and settings stay.
    public func removeRoutes() { core.update { $0.remove($0.routes(in: scope).map(\.id)) } }

    /// Removes this scope whole: its routes, groups and interceptors, and a namespace's settings.
    ///
    /// On the root that is every namespace and unmatched handler too. Options, the other callbacks and
    /// held links stay.
    public func removeAll() { core.update { $0.removeAll(in: scope) } }

    // MARK: Listing

    /// The routes of this scope and its groups, in the order tried. For the root, the global routes.
    public var routes: [RouteInfo] { core.state.routes(in: scope) }

    /// Every route of the router: those of each namespace, by scheme, and then the global ones.
    public var allRoutes: [RouteInfo] { core.state.registry.allRoutes }
}
