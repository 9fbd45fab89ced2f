import Foundation

// The methods of a `MainActorRouter` that take or call a closure. Each does what its namesake on `Router` does. The
// closures may assume the main actor, because every method that calls one is isolated to it.
extension MainActorRouter {
    /// A router for the whole program. It shares nothing with that of ``Router``.
    public static let shared: MainActorRouter = MainActorRouter()

    // MARK: Routing

    /// Routes a URL, and returns true when it was handled or held.
    @MainActor @discardableResult
    public func route(_ url: String, context: [String: any Sendable] = [:]) -> Bool {
        dispatch(url, context: context).countsAsHandled
    }

    /// Routes a `URL` by its `absoluteString`, and returns true when it was handled or held.
    @MainActor @discardableResult
    public func route(_ url: URL, context: [String: any Sendable] = [:]) -> Bool {
        route(url.absoluteString, context: context)
    }

    /// Routes a URL, and says what became of it.
    @MainActor
    public func dispatch(_ url: String, context: [String: any Sendable] = [:]) -> RouteOutcome {
        core.dispatch(url, context: context)
    }

    /// Routes a `URL` by its `absoluteString`, and says what became of it.
    @MainActor
    public func dispatch(_ url: URL, context: [String: any Sendable] = [:]) -> RouteOutcome {
        dispatch(url.absoluteString, context: context)
    }

    /// Routes a URL to its end, waiting for async interceptors and handlers. Cancelling stops it as a failure.
    @MainActor @discardableResult
    public func open(_ url: String, context: [String: any Sendable] = [:]) async -> RouteOutcome {
        await core.open(url, context: context, isolation: MainActor.shared)
    }

    /// Routes a `URL` to its end, by its `absoluteString`.
    @MainActor @discardableResult
    public func open(_ url: URL, context: [String: any Sendable] = [:]) async -> RouteOutcome {
        await open(url.absoluteString, context: context)
    }

    /// Resumes only the held links that pass a test, such as those of one window. A pause stays in place.
    @MainActor @discardableResult
    public func resume(where isPicked: (RouteRequest) -> Bool) -> [RouteOutcome] {
        core.resume(core.links(where: isPicked))
    }

    /// Ends a pause, routes the held links again, in order, and returns what became of each.
    @MainActor @discardableResult
    public func resume() -> [RouteOutcome] { core.resume(nil) }

    /// Resumes, and waits for the final outcome of each link.
    @MainActor @discardableResult
    public func resumeAndWait() async -> [RouteOutcome] { await core.resumeAndWait(isolation: MainActor.shared) }

    // MARK: Routes

    /// Adds a route for a pattern or a definition. With no handler, a URL that matches counts as handled.
    @discardableResult
    public func add(
        _ route: some RouteConvertible, name: String? = nil, priority: Int = 0,
        handler: (@MainActor (RouteMatch) throws -> Bool)? = nil
    ) throws -> RouteID {
        try insert([route], name: name, priority: priority, handler: handler.map { .immediate(Self.isolated($0)) })[0]
    }

    /// Adds a route with a handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(
        _ route: some RouteConvertible, name: String? = nil, priority: Int = 0,
        handler: @escaping @MainActor (RouteMatch) async throws -> Bool
    ) throws -> RouteID {
        try insert([route], name: name, priority: priority, handler: .suspending { try await handler($0) })[0]
    }

    /// Adds a route for each of several patterns, with one handler. If one is refused, none is added.
    @discardableResult
    public func add(_ patterns: [String], priority: Int = 0, handler: (@MainActor (RouteMatch) throws -> Bool)? = nil)
        throws -> [RouteID]
    {
        try insert(patterns, name: nil, priority: priority, handler: handler.map { .immediate(Self.isolated($0)) })
    }

    /// Adds a copy of a table's routes to this scope, with one handler that is given each route's value.
    @MainActor @discardableResult
    public func add<Value>(
        _ table: RouteRegistry<Value>, handler: @escaping @MainActor (Value, RouteMatch) throws -> Bool
    ) throws -> [RouteID] {
        try insert(table) { value in .immediate(Self.isolated { try handler(value.content, $0) }) }
    }

    /// Adds a copy of a table's routes to this scope, with one handler that awaits.
    @MainActor @discardableResult @_disfavoredOverload
    public func add<Value>(
        _ table: RouteRegistry<Value>, handler: @escaping @MainActor (Value, RouteMatch) async throws -> Bool
    ) throws -> [RouteID] {
        try insert(table) { value in .suspending { @MainActor in try await handler(value.content, $0) } }
    }

    /// The handler of the route that has a pattern. Setting one adds the route or replaces its handler, and
    /// nil removes it. A bad pattern goes to ``onError``.
    public subscript(pattern: String) -> Handler? {
        get { handler(for: pattern) }
        set { setHandler(newValue.map(Self.isolated), for: pattern) }
    }

    // MARK: Guards and callbacks

    /// Adds a guard that runs after a route of this scope has matched, and before its handler.
    @discardableResult
    public func intercept(_ interceptor: @escaping @MainActor (RouteMatch) throws -> Interception) -> InterceptorID {
        addInterceptor { _ in [.immediate(Self.isolated(interceptor))] }
    }

    /// Adds a guard that awaits.
    @discardableResult @_disfavoredOverload
    public func intercept(_ interceptor: @escaping @MainActor (RouteMatch) async throws -> Interception)
        -> InterceptorID
    {
        addInterceptor { _ in [.suspending { try await interceptor($0) }] }
    }

    /// Adds a guard for every route of this scope that has a value of one type: its own, a mounted table's, or an element.
    @discardableResult
    public func intercept<Value>(
        _ type: Value.Type, _ interceptor: @escaping @MainActor (Value, RouteMatch) throws -> Interception
    ) -> InterceptorID {
        addInterceptor(for: type) { value in .immediate(Self.isolated { try interceptor(value.content, $0) }) }
    }

    /// Adds a guard that awaits, for the values of one type. Other routes do not wait.
    @discardableResult @_disfavoredOverload
    public func intercept<Value>(
        _ type: Value.Type, _ interceptor: @escaping @MainActor (Value, RouteMatch) async throws -> Interception
    ) -> InterceptorID {
        addInterceptor(for: type) { value in .suspending { @MainActor in try await interceptor(value.content, $0) } }
    }

    /// Called once each time a link is routed or resumed, after any redirects and waits, with the link as it came
    /// in and the match at which it ended.
    public var onOutcome: (@MainActor (RouteOutcome, RouteRequest, RouteMatch?) -> Void)? {
        get { core.state.onOutcome }
        set {
            let isolated = newValue.map { report in
                { @Sendable outcome, request, match in MainActor.assumeIsolated { report(outcome, request, match) } }
            }
            core.set(\.onOutcome, to: isolated)
        }
    }

    /// Called with a URL that no route handled. Each namespace has its own.
    public var onUnmatched: (@MainActor (RouteRequest) -> Void)? {
        get { unmatchedHandler }
        set {
            unmatchedHandler = newValue.map { handler in
                { @Sendable request in MainActor.assumeIsolated { handler(request) } }
            }
        }
    }

    /// A handler that sends the match to an object without keeping it alive, and declines once it is gone.
    @MainActor
    public static func handler<Target: AnyObject>(
        target: Target, action: @escaping @MainActor (Target, RouteMatch) throws -> Bool
    ) -> Handler {
        { [weak target] match in try target.map { try action($0, match) } ?? false }
    }

    /// A handler that makes a new object from the match and hands it to a completion, which says whether
    /// the URL was handled. When `make` returns nil, the handler declines.
    public static func handler<Target>(
        making make: @escaping @MainActor (RouteMatch) throws -> Target?,
        completion: @escaping @MainActor (Target) throws -> Bool
    ) -> Handler {
        { match in try make(match).map(completion) ?? false }
    }

    package static func isolated<Answer: Sendable>(_ step: @escaping @MainActor (RouteMatch) throws -> Answer)
        -> @Sendable (RouteMatch) throws -> Answer
    {
        { match in try MainActor.assumeIsolated { try step(match) } }
    }
}
