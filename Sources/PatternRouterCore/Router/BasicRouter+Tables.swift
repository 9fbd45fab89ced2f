extension Router {
    /// Adds a copy of a table's routes to this scope, with one handler that is given each route's value.
    ///
    /// ```swift
    /// try router.add(screens) { screen, match in navigator.show(screen) }
    /// ```
    ///
    /// The scope's prefix and interceptors apply. A URL whose values do not convert is passed on before any
    /// interceptor runs. The routes keep what they keep in a table's `mount`.
    ///
    /// - Returns: The new routes, for removal.
    /// - Throws: ``RegistryError`` for a name that is taken, a pattern that this group cannot prefix, or options
    ///   that read URLs differently. Nothing is then added.
    @discardableResult
    public func add<Value: Sendable>(
        _ table: RouteRegistry<Value>, handler: @escaping @Sendable (Value, RouteMatch) throws -> Bool
    ) throws -> [RouteID] {
        try insert(table) { value in .immediate { try handler(value.content, $0) } }
    }

    /// Adds a copy of a table's routes to this scope, with one handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add<Value: Sendable>(
        _ table: RouteRegistry<Value>, handler: @escaping @Sendable (Value, RouteMatch) async throws -> Bool
    ) throws -> [RouteID] {
        try insert(table) { value in .suspending { try await handler(value.content, $0) } }
    }

    fileprivate func insert<Value>(
        _ table: RouteRegistry<Value>, handler: @escaping @Sendable (UncheckedSendable<Value>) -> Callback<Bool>
    ) throws -> [RouteID] {
        var copy = try TableCopy(
            table.table, of: Value.self, prefix: scope.prefix, namespace: scope.namespace, for: options)
        for position in copy.routes.indices { copy.routes[position].mappings = copy.routes[position].original.mappings }
        let scopes = copy.routes.map { route in
            route.namespace == scope.namespace ? scope : RouterScope(namespace: route.namespace, groups: scope.groups)
        }
        let targets: [RouteRegistry<RouterState.Binding>.Target] = zip(copy.routes, scopes).map { route, scope in
            let bind: @Sendable (Value, [Any]) -> RouterState.Binding = { value, mounted in
                RouterState.Binding(
                    scope: scope, handler: handler(UncheckedSendable(content: value)),
                    values: UncheckedSendable(content: [value] + mounted))
            }
            let target = table.targets[route.original.slot]
            if case .value(let value, let mounted) = target { return .value(bind(value, mounted?.content ?? [])) }
            return target.map { value, mounted, _ in (bind(value, mounted), []) }
        }
        let added = try core.update { state in
            let added = try state.registry.insert(copy, targets: targets)
            for (entries, scope) in zip(added, scopes) { state.assign(entries[0].route.id, to: scope) }
            return added
        }
        announce(Array(added.joined()))
        return added.map { $0[0].route.id }
    }
}

extension MainActorRouter {
    /// Adds a copy of a table's routes to this scope, with one handler that is given each route's value.
    @discardableResult
    public func add<Value: Sendable>(
        _ table: RouteRegistry<Value>, handler: @escaping @MainActor (Value, RouteMatch) throws -> Bool
    ) throws -> [RouteID] {
        try insert(table, handler: handler)
    }

    /// Adds a copy of a table's routes to this scope, with one handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add<Value: Sendable>(
        _ table: RouteRegistry<Value>, handler: @escaping @MainActor (Value, RouteMatch) async throws -> Bool
    ) throws -> [RouteID] {
        try insert(table, asyncHandler: handler)
    }

    /// Adds a table whose values are not `Sendable`, and so stay on the main actor.
    @MainActor @discardableResult
    public func add<Value>(
        _ table: RouteRegistry<Value>, handler: @escaping @MainActor (Value, RouteMatch) throws -> Bool
    ) throws -> [RouteID] {
        try insert(table, handler: handler)
    }

    /// Adds a table whose values are not `Sendable`, with one handler that awaits.
    @MainActor @discardableResult @_disfavoredOverload
    public func add<Value>(
        _ table: RouteRegistry<Value>, handler: @escaping @MainActor (Value, RouteMatch) async throws -> Bool
    ) throws -> [RouteID] {
        try insert(table, asyncHandler: handler)
    }

    private func insert<Value>(
        _ table: RouteRegistry<Value>, handler: @escaping @MainActor (Value, RouteMatch) throws -> Bool
    ) throws -> [RouteID] {
        try router.insert(table) { value in
            .immediate { match in try MainActor.assumeIsolated { try handler(value.content, match) } }
        }
    }

    private func insert<Value>(
        _ table: RouteRegistry<Value>, asyncHandler: @escaping @MainActor (Value, RouteMatch) async throws -> Bool
    ) throws -> [RouteID] {
        try router.insert(table) { value in
            .suspending { @MainActor match in try await asyncHandler(value.content, match) }
        }
    }
}

/// Carries a table's value to its guards and its handler.
///
/// `@unchecked` is safe because a value that is not `Sendable` is read only by a guard or a handler on the main actor, and either
/// was handed over on the main actor or is the result of a `@Sendable` function, which shares it with no one.
@usableFromInline
package struct UncheckedSendable<Value>: @unchecked Sendable {
    let content: Value
}
