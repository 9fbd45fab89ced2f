import Foundation

// The methods of a `Router` that take or call a closure. One that awaits is disfavored, so that a closure with no `await`
// stays synchronous. An `add` spells out its handler's type, since a trailing closure cannot go to an associated type.
extension Router {
    /// A router for the whole program.
    public static let shared: Router = Router()

    // MARK: Routing

    /// Routes a URL, and returns true when it was handled or held.
    ///
    /// The `context` holds your own values, which guards and handlers read as ``RouteMatch/context``.
    @discardableResult
    public func route(_ url: String, context: [String: any Sendable] = [:]) -> Bool {
        dispatch(url, context: context).countsAsHandled
    }

    /// Routes a `URL` by its `absoluteString`, and returns true when it was handled or held.
    @discardableResult
    public func route(_ url: URL, context: [String: any Sendable] = [:]) -> Bool {
        route(url.absoluteString, context: context)
    }

    /// Routes a URL, and says what became of it.
    ///
    /// It cannot wait: at the first async step the link counts as held and goes on in a task. `onOutcome` then
    /// tells how it ended.
    public func dispatch(_ url: String, context: [String: any Sendable] = [:]) -> RouteOutcome {
        core.dispatch(url, context: context)
    }

    /// Routes a `URL` by its `absoluteString`, and says what became of it.
    public func dispatch(_ url: URL, context: [String: any Sendable] = [:]) -> RouteOutcome {
        dispatch(url.absoluteString, context: context)
    }

    /// Routes a URL to its end, waiting for async interceptors and handlers.
    ///
    /// Cancelling the task stops the link before its next step, as a failure. Steps that are not async run on the
    /// caller's actor, which is what `isolation` is by default.
    @discardableResult
    public func open(
        _ url: String, context: [String: any Sendable] = [:], isolation: isolated (any Actor)? = #isolation
    ) async -> RouteOutcome {
        await core.open(url, context: context, isolation: isolation)
    }

    /// Routes a `URL` to its end, by its `absoluteString`.
    @discardableResult
    public func open(_ url: URL, context: [String: any Sendable] = [:], isolation: isolated (any Actor)? = #isolation)
        async -> RouteOutcome
    {
        await core.open(url.absoluteString, context: context, isolation: isolation)
    }

    /// Ends a pause, routes the held links again, in order and through the interceptors, and returns what became
    /// of each.
    ///
    /// The links take turns, so each is delivered once and in order, however many threads resume. One that must wait, for
    /// its turn or at an async step, counts as held and goes on later. A link whose guard only resumes and holds it again
    /// is left held after 16 tries.
    @discardableResult
    public func resume() -> [RouteOutcome] { core.resume(nil) }

    /// Resumes only the held links that pass a test, such as those of one window. A pause stays in place.
    @discardableResult
    public func resume(where isPicked: (RouteRequest) -> Bool) -> [RouteOutcome] {
        core.resume(core.links(where: isPicked))
    }

    /// Resumes as `resume()` does, and waits for the final outcome of each link that is held or at a guard, oldest first.
    ///
    /// A link that is held again gives ``RouteOutcome/held``, and so does any unfinished one if the task is cancelled.
    /// Called by a guard, or by a handler whose link has the turn, it waits only for the links before that one.
    @discardableResult
    public func resumeAndWait(isolation: isolated (any Actor)? = #isolation) async -> [RouteOutcome] {
        await core.resumeAndWait(isolation: isolation)
    }

    // MARK: Routes

    /// Adds a route for a pattern or a definition. With no handler, a URL that matches counts as handled.
    ///
    /// - Throws: ``PatternError`` for a bad pattern. ``RegistryError`` for a name that is taken, or a definition that
    ///   this group cannot prefix.
    @discardableResult
    public func add(
        _ route: some RouteConvertible, name: String? = nil, priority: Int = 0,
        handler: (@Sendable (RouteMatch) throws -> Bool)? = nil
    ) throws -> RouteID {
        try insert([route], name: name, priority: priority, handler: handler.map(Callback.immediate))[0]
    }

    /// Adds a route with a handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(
        _ route: some RouteConvertible, name: String? = nil, priority: Int = 0,
        handler: @escaping @Sendable (RouteMatch) async throws -> Bool
    ) throws -> RouteID {
        try insert([route], name: name, priority: priority, handler: .suspending(handler))[0]
    }

    /// Adds a route for each of several patterns, with one handler. If one is refused, none is added.
    @discardableResult
    public func add(_ patterns: [String], priority: Int = 0, handler: (@Sendable (RouteMatch) throws -> Bool)? = nil)
        throws -> [RouteID]
    {
        try insert(patterns, name: nil, priority: priority, handler: handler.map(Callback.immediate))
    }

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

    /// The handler of the route that has a pattern. Setting one adds the route or replaces its handler, and
    /// nil removes it.
    ///
    /// A subscript cannot throw, so a bad pattern goes to ``onError``. A handler that awaits reads as nil, and so
    /// does that of a table's route which has values.
    public subscript(pattern: String) -> Handler? {
        get { handler(for: pattern) }
        set { setHandler(newValue, for: pattern) }
    }

    // MARK: Guards and callbacks

    /// Adds a guard that runs after a route of this scope has matched, and before its handler.
    ///
    /// It covers routes added earlier and later, however the URL reached them. Outer scopes run first,
    /// and the root's scope is every route of every namespace.
    @discardableResult
    public func intercept(_ interceptor: @escaping @Sendable (RouteMatch) throws -> Interception) -> InterceptorID {
        addInterceptor { _ in [.immediate(interceptor)] }
    }

    /// Adds a guard that awaits. `open` waits for it.
    @discardableResult @_disfavoredOverload
    public func intercept(_ interceptor: @escaping @Sendable (RouteMatch) async throws -> Interception) -> InterceptorID
    {
        addInterceptor { _ in [.suspending(interceptor)] }
    }

    /// Adds a guard for every route of this scope that has a value of one type.
    ///
    /// ```swift
    /// router.intercept(Screen.self) { screen, _ in screen.needsSignIn ? .hold : .proceed }
    /// ```
    ///
    /// It runs in its turn among the scope's interceptors, whatever prefix or alias led to the value. It runs for each
    /// value of the type that the route has: its own, that of each mounted table, and each element of an array.
    @discardableResult
    public func intercept<Value: Sendable>(
        _ type: Value.Type, _ interceptor: @escaping @Sendable (Value, RouteMatch) throws -> Interception
    ) -> InterceptorID {
        addInterceptor(for: type) { value in .immediate { try interceptor(value.content, $0) } }
    }

    /// Adds a guard that awaits, for the values of one type. Other routes do not wait.
    @discardableResult @_disfavoredOverload
    public func intercept<Value: Sendable>(
        _ type: Value.Type, _ interceptor: @escaping @Sendable (Value, RouteMatch) async throws -> Interception
    ) -> InterceptorID {
        addInterceptor(for: type) { value in .suspending { try await interceptor(value.content, $0) } }
    }

    /// Called with a URL that no route handled. Each namespace has its own, which its groups share.
    ///
    /// One handler is called, once: that of the URL's namespace, or else the global one if the global routes
    /// were tried.
    public var onUnmatched: (@Sendable (RouteRequest) -> Void)? {
        get { unmatchedHandler }
        set { unmatchedHandler = newValue }
    }

    /// Called once each time a link is routed or resumed, after any redirects and waits. It belongs to the whole router.
    ///
    /// The request is the link as it came in. The match is the one at which it ended, if there was one.
    public var onOutcome: (@Sendable (RouteOutcome, RouteRequest, RouteMatch?) -> Void)? {
        get { core.state.onOutcome }
        set { core.set(\.onOutcome, to: newValue) }
    }

    /// A handler that sends the match to an object without keeping it alive, and declines once it is gone.
    ///
    /// ```swift
    /// try router.add("/inbox", handler: Router.handler(target: inbox) { inbox, match in inbox.open(match) })
    /// ```
    public static func handler<Target: AnyObject & Sendable>(
        target: Target, action: @escaping @Sendable (Target, RouteMatch) throws -> Bool
    ) -> Handler {
        { [weak target] match in try target.map { try action($0, match) } ?? false }
    }

    /// A handler that makes a new object from the match and hands it to a completion, which says whether
    /// the URL was handled. When `make` returns nil, the handler declines.
    public static func handler<Target>(
        making make: @escaping @Sendable (RouteMatch) throws -> Target?,
        completion: @escaping @Sendable (Target) throws -> Bool
    ) -> Handler {
        { match in try make(match).map(completion) ?? false }
    }
}
