import Foundation

// What a router does with the values of the tables that it was given.
extension Router {
    /// Adds a guard for every route of this scope whose value is of one type.
    ///
    /// ```swift
    /// router.intercept(Screen.self) { screen, _ in screen.needsSignIn ? .hold : .proceed }
    /// ```
    ///
    /// It runs in its place among the scope's interceptors, whatever prefix or alias led to the value.
    @discardableResult
    public func intercept<Value: Sendable>(
        _ type: Value.Type, _ interceptor: @escaping @Sendable (Value, RouteMatch) throws -> Interception
    ) -> InterceptorID {
        addInterceptor(for: type) { value in .immediate { try interceptor(value.content, $0) } }
    }

    /// Adds a guard that awaits, for every route of this scope whose value is of one type. Other routes do not wait.
    @discardableResult @_disfavoredOverload
    public func intercept<Value: Sendable>(
        _ type: Value.Type, _ interceptor: @escaping @Sendable (Value, RouteMatch) async throws -> Interception
    ) -> InterceptorID {
        addInterceptor(for: type) { value in .suspending { try await interceptor(value.content, $0) } }
    }

    fileprivate func addInterceptor<Value>(
        for type: Value.Type, _ callback: @escaping @Sendable (Parcel<Value>) -> Callback<Interception>
    ) -> InterceptorID {
        addInterceptor { binding in
            guard let parcel = binding.value, let value = parcel.content as? Value else { return nil }
            return callback(Parcel(content: value))
        }
    }

    /// Builds the link of a table's value, with the prefix of the group that the table is in.
    ///
    /// Route the link, and a push notification or a widget meets the same guards as a URL does. Called on a group or a
    /// namespace, it tries that scope's routes first. The arguments are those of ``RouteRegistry/url(to:base:items:fragment:)``.
    ///
    /// - Throws: ``LinkError`` when the value has no route, or none of its routes can carry it.
    public func url<Value>(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    )
        throws -> URL
    {
        try LinkRequest(base: base, items: items, fragment: fragment).url { try link(to: value, request: $0) }
    }

    /// Builds the link of a table's value as text, since `URL` rejects some links that a router reads.
    public func urlString<Value>(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> String {
        try link(to: value, request: LinkRequest(base: base, items: items, fragment: fragment)).text
    }

    private func link(to value: Any, request: LinkRequest) throws -> BuiltLink {
        let state = core.state
        let builder = LinkBuilder(routes: state.registry.routeSnapshot, request: request)
        let own =
            scope.isRoot ? nil : try? builder.link(to: value) { state.scope(scope, lists: $0.route) }
        return try own ?? builder.link(to: value)
    }
}

extension MainActorRouter {
    /// Adds a guard for every route of this scope whose value is of one type.
    @discardableResult
    public func intercept<Value>(
        _ type: Value.Type, _ interceptor: @escaping @MainActor (Value, RouteMatch) throws -> Interception
    ) -> InterceptorID {
        router.addInterceptor(for: type) { value in
            .immediate { match in try MainActor.assumeIsolated { try interceptor(value.content, match) } }
        }
    }

    /// Adds a guard that awaits, for every route of this scope whose value is of one type. Other routes do not wait.
    @discardableResult @_disfavoredOverload
    public func intercept<Value>(
        _ type: Value.Type, _ interceptor: @escaping @MainActor (Value, RouteMatch) async throws -> Interception
    ) -> InterceptorID {
        router.addInterceptor(for: type) { value in
            .suspending { @MainActor match in try await interceptor(value.content, match) }
        }
    }

    /// Builds the link of a table's value, as ``Router/url(to:base:items:fragment:)`` does.
    public func url<Value>(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    )
        throws -> URL
    {
        try router.url(to: value, base: base, items: items, fragment: fragment)
    }

    /// Builds the link of a table's value as text, since `URL` rejects some links that a router reads.
    public func urlString<Value>(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> String {
        try router.urlString(to: value, base: base, items: items, fragment: fragment)
    }
}
