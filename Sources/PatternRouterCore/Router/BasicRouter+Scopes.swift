extension BasicRouter {
    /// The namespace of a scheme. Once it has a route or a setting, URLs of that scheme see only its routes.
    ///
    /// Called on a group, it keeps the group's prefix and interceptors. A scheme that no URL could have, such as
    /// `myapp://`, is reported to ``onError``.
    public func scheme(_ scheme: String) -> BasicRouter {
        do { try RouteTable.checkScheme(scheme) } catch { onError(error) }
        return BasicRouter(core: core, scope: RouterScope(namespace: scheme.asciiLowercased, groups: scope.groups))
    }

    /// The group of routes under a prefix, which may hold a scheme, a host and parameters.
    ///
    /// The same prefix in the same parent is the same group.
    ///
    /// - Throws: ``PatternError`` for a bad prefix, and ``RegistryError`` for a host below another prefix.
    public func group(_ prefix: String) throws -> BasicRouter {
        let types = options.types
        let normalized = try PatternPrefix.normalized(prefix, types: types)
        if !scope.prefix.isEmpty {
            guard try PatternParser.parse(normalized, types: types).schemes.isEmpty,
                !normalized.startsWithBytes(of: "//")
            else {
                throw RegistryError(cannotPrefix: prefix, with: scope.prefix)
            }
            _ = try PatternPrefix.normalized(PatternPrefix.join(scope.prefix, normalized), types: types)
        }
        return group(withPrefix: normalized)
    }

    /// A new group with no prefix, which takes any definition. Use it to guard or remove routes together.
    public func group() -> BasicRouter { group(withPrefix: nil) }

    /// The scheme of this scope's namespace, or nil for the global routes.
    public var namespace: String? { scope.namespace }

    /// The prefix of this group, joined to those of its parents. Empty outside a group.
    public var prefix: String { scope.prefix }

    /// The schemes that have a namespace, sorted.
    public var namespaces: [String] { core.state.registry.namespaces }

    /// The groups directly within this scope that hold a route.
    public var groups: [BasicRouter] {
        let state = core.state
        var seen: Set<ByteKey> = []
        return state.routes(in: scope).compactMap { route in
            guard let group = state.scope(of: route).groups.dropFirst(scope.groups.count).first,
                seen.insert(ByteKey(group.key)).inserted
            else { return nil }
            return BasicRouter(core: core, scope: scope.entering(group))
        }
    }

    private func group(withPrefix prefix: String?) -> BasicRouter {
        BasicRouter(core: core, scope: scope.entering(RouterScope.Group(prefix: prefix, home: scope.namespace)))
    }

    // MARK: Interceptors

    func addInterceptor(
        _ type: GuardedType? = nil, callbacks: @escaping @Sendable (RouterState.Binding) -> [Callback<Interception>]
    ) -> InterceptorID {
        let added = RouterState.Interceptor(id: InterceptorID(scope: scope), type: type, callbacks: callbacks)
        core.update { $0.add(added) }
        return added.id
    }

    func addInterceptor<Value>(
        for type: Value.Type, _ callback: @escaping @Sendable (UncheckedSendable<Value>) -> Callback<Interception>
    ) -> InterceptorID {
        addInterceptor(GuardedType(type)) { $0.values(of: type).map { callback(UncheckedSendable(content: $0)) } }
    }

    /// Removes an interceptor. Returns false when it was not there.
    @discardableResult
    public func remove(_ id: InterceptorID) -> Bool { core.update { $0.remove(id) } != nil }
}
