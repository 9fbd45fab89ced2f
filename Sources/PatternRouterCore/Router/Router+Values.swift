import Foundation

// What a router does with the values of the tables that it was given.
extension Router {
    /// Adds a guard for every route of this scope whose value is of one type.
    ///
    /// ```swift
    /// router.intercept(Screen.self) { screen, _ in screen.needsSignIn ? .hold : .proceed }
    /// ```
    ///
    /// It runs in its place among the scope's interceptors, whatever prefix or alias led to the value. It runs for each
    /// value of the type that the route has: its own, that of each mounted table, and each element of an array.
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
        for type: Value.Type, _ callback: @escaping @Sendable (UncheckedSendable<Value>) -> Callback<Interception>
    ) -> InterceptorID {
        addInterceptor(GuardedType(type)) { binding in
            (binding.values?.content ?? []).flatMap(Self.values).map { callback(UncheckedSendable(content: $0)) }
        }
    }

    /// A value if it is of one type, and each of its elements that is.
    private static func values<Value>(in value: Any) -> [Value] {
        let own = (value as? Value).map { [$0] } ?? []
        guard type(of: value) is any ValueContainer.Type else { return own }
        let elements: [Value] = (value as? any ValueContainer)?.orderedElements.flatMap(values) ?? []
        // An optional casts to what it holds, which is one value and not two.
        return own.isEmpty || type(of: value) is any ValueList.Type ? own + elements : own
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
        try core.state.link(to: value, request: request, from: scope)
    }
}

extension RouterState {
    /// Builds a value's link, by a route of one scope if that has any.
    func link(to value: Any, request: LinkRequest, from scope: RouterScope?) throws -> BuiltLink {
        let builder = LinkBuilder(routes: registry.routeSnapshot, request: request)
        guard let scope, !scope.isRoot,
            let own = try? builder.link(to: value, among: { self.scope(scope, lists: $0.route) })
        else { return try builder.link(to: value) }
        return own
    }

    /// The link that a guard redirects to. A pattern that leaves its host open takes that of the link which came in.
    func link(to value: Any, items: RouteRequest.Items, from scope: RouterScope?, origin: RouteRequest?) throws
        -> String
    {
        do {
            return try link(to: value, request: LinkRequest(items: items), from: scope).routedText
        } catch {
            guard let scheme = origin?.scheme, let authority = origin?.percentEncodedAuthority,
                let link = try? link(
                    to: value, request: LinkRequest(base: scheme + "://" + authority, items: items), from: scope)
            else { throw error }
            return link.routedText
        }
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
