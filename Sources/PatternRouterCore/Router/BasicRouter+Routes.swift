import Foundation

extension Router {
    // MARK: Adding

    /// Adds a route for a pattern. With no handler, a URL that matches counts as handled.
    ///
    /// - Throws: ``PatternError`` for a bad pattern, and ``RegistryError`` for a name that is taken.
    @discardableResult
    public func add(_ pattern: String, name: String? = nil, priority: Int = 0, handler: Handler? = nil) throws
        -> RouteID
    {
        try add(options.definition(for: pattern), name: name, priority: priority, handler: handler)
    }

    /// Adds a route for a definition. With no handler, a URL that matches counts as handled.
    ///
    /// - Throws: ``RegistryError`` for a name that is taken, or a definition that this group cannot prefix.
    @discardableResult
    public func add(_ definition: any RouteDefinition, name: String? = nil, priority: Int = 0, handler: Handler? = nil)
        throws -> RouteID
    {
        try insert(
            [definition], name: name, priority: priority, binding: binding(for: handler.map(Callback.immediate)))[0]
    }

    /// Adds a route for each of several patterns, with one handler. If one is refused, none is added.
    @discardableResult
    public func add(_ patterns: [String], priority: Int = 0, handler: Handler? = nil) throws -> [RouteID] {
        try insert(
            patterns.map(options.definition), name: nil, priority: priority,
            binding: binding(for: handler.map(Callback.immediate)))
    }

    /// Adds a route for a pattern, with a handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(_ pattern: String, name: String? = nil, priority: Int = 0, handler: @escaping AsyncHandler) throws
        -> RouteID
    {
        try add(options.definition(for: pattern), name: name, priority: priority, handler: handler)
    }

    /// Adds a route for a definition, with a handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(
        _ definition: any RouteDefinition, name: String? = nil, priority: Int = 0, handler: @escaping AsyncHandler
    ) throws -> RouteID {
        try insert([definition], name: name, priority: priority, binding: binding(for: .suspending(handler)))[0]
    }

    /// Adds a route for each of several patterns, with one handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(_ patterns: [String], priority: Int = 0, handler: @escaping AsyncHandler) throws -> [RouteID] {
        try insert(
            patterns.map(options.definition), name: nil, priority: priority, binding: binding(for: .suspending(handler))
        )
    }

    /// Adds an exclusion: a URL that matches the pattern is a miss, and reaches no later route.
    ///
    /// It covers only the spellings that its pattern matches. For an access check, use an interceptor.
    @discardableResult
    public func exclude(_ pattern: String, name: String? = nil, priority: Int = 0) throws -> RouteID {
        try exclude(options.definition(for: pattern), name: name, priority: priority)
    }

    /// Adds an exclusion: a URL that matches the definition is a miss, and reaches no later route.
    @discardableResult
    public func exclude(_ definition: any RouteDefinition, name: String? = nil, priority: Int = 0) throws -> RouteID {
        try insert([definition], name: name, priority: priority, binding: nil)[0]
    }

    /// Gives one more pattern to each route of this scope that has the pattern `routePattern`.
    ///
    /// In a group, both follow its prefix.
    ///
    /// - Throws: ``RegistryError`` when there is no such route, or the alias can match without a name that
    ///   the route always captures.
    public func addAlias(_ alias: String, for routePattern: String) throws {
        try addAlias(options.definition(for: alias)) { state in
            let routes = routes(withPattern: routePattern, in: state)
            guard !routes.isEmpty else { throw RegistryError(unknownPattern: routePattern) }
            return routes.map(\.id)
        }
    }

    /// Gives a route one more pattern, tried just after it.
    public func addAlias(_ alias: String, for id: RouteID) throws {
        try addAlias(options.definition(for: alias), for: id)
    }

    /// Gives a route one more definition, of any kind, tried just after it.
    public func addAlias(_ alias: any RouteDefinition, for id: RouteID) throws { try addAlias(alias) { _ in [id] } }

    /// The handler of the route that has a pattern. Setting one adds the route or replaces its handler, and
    /// nil removes it.
    ///
    /// A subscript cannot throw, so a bad pattern goes to ``onError``. A handler that awaits reads as nil.
    public subscript(pattern: String) -> Handler? {
        get {
            let state = core.state
            guard
                let binding = routes(withPattern: pattern, in: state).lazy.compactMap({ state.binding(of: $0.id) })
                    .first
            else { return nil }
            guard case .immediate(let handler) = binding.handler else { return nil }
            return handler
        }
        set {
            guard let newValue else {
                remove(pattern: pattern)
                return
            }
            do { try setHandler(newValue, for: pattern) } catch { onError(error) }
        }
    }

    private func setHandler(_ handler: @escaping Handler, for pattern: String) throws {
        let prepared = try prepare(options.definition(for: pattern))
        let binding = binding(for: .immediate(handler))
        let (added, _): (RouteEntry?, Any?) = try core.update { state in
            let routes = state.routes(withPattern: prepared.pattern, in: scope)
            guard let route = routes.first(where: { !$0.isExclusion }) else {
                return (try insert(prepared, name: nil, priority: 0, binding: binding, into: &state), nil)
            }
            let old = state.registry.targets[route.id.slot]
            state.registry.targets[route.id.slot] = .value(
                RouterState.Binding(scope: state.scope(of: route), handler: binding.handler))
            return (nil, old)
        }
        if let added { announce([added]) }
    }

    private func binding(for handler: Callback<Bool>?) -> RouterState.Binding {
        RouterState.Binding(scope: scope, handler: handler)
    }

    /// The routes that this scope lists under a pattern, which follows the scope's prefix.
    private func routes(withPattern pattern: String, in state: RouterState) -> [RouteInfo] {
        state.routes(withPattern: PatternPrefix.join(scope.prefix, pattern), in: scope)
    }

    /// With no binding, the routes are exclusions. Several have no name, so only the first could be refused.
    private func insert(
        _ definitions: [any RouteDefinition], name: String?, priority: Int, binding: RouterState.Binding?
    ) throws -> [RouteID] {
        let prepared = try definitions.map(prepare)
        let entries = try core.update { state in
            try prepared.map { try insert($0, name: name, priority: priority, binding: binding, into: &state) }
        }
        announce(entries)
        return entries.map(\.route.id)
    }

    private func insert(
        _ prepared: PreparedDefinition, name: String?, priority: Int, binding: RouterState.Binding?,
        into state: inout RouterState
    ) throws -> RouteEntry {
        let entry = try state.registry.insert(
            prepared, name: name, scheme: scope.namespace, priority: priority,
            target: binding.map { .value($0) } ?? .none)
        state.assign(entry.route.id, to: scope)
        return entry
    }

    private func addAlias(_ alias: any RouteDefinition, to routes: (RouterState) throws -> [RouteID]) throws {
        let prepared = AnalyzedDefinition(try prepare(alias))
        announce(try core.update { state in try state.registry.table.addAlias(prepared, to: routes(state)) })
    }

    private func prepare(_ definition: any RouteDefinition) throws -> PreparedDefinition {
        let options = options
        guard !scope.prefix.isEmpty else { return try options.prepare(definition) }
        guard let prefixed = try definition.applying(options).prefixed(by: scope.prefix, options: options) else {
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
