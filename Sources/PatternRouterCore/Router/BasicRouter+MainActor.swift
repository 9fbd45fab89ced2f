import Foundation

/// A ``Router`` whose handlers and interceptors run on the main actor, so they may touch UI state.
///
/// ```swift
/// let router = MainActorRouter()
/// try router.add("/orders/:[id:int]") { match in
///     navigator.showOrder(try match.require("id", as: Int.self))
///     return true
/// }
/// ```
///
/// Routing and resuming happen on the main actor. Every other method is safe on every thread, and does
/// what its namesake on ``Router`` does.
public final class MainActorRouter: Sendable {
    /// Returns true when it has handled the URL, and false to pass it on to the next route.
    public typealias Handler = @MainActor (RouteMatch) throws -> Bool

    /// A handler that awaits.
    public typealias AsyncHandler = @MainActor (RouteMatch) async throws -> Bool

    /// A router for the whole program. It shares nothing with ``Router/shared``.
    public static let shared: MainActorRouter = MainActorRouter()

    /// Never handed out: its closures assume the main actor, which only this type's methods ensure.
    package let router: Router

    init(_ router: Router) { self.router = router }

    /// Makes a router that shares nothing with any other.
    public convenience init(options: RouteOptions = RouteOptions()) {
        self.init(RouterState(registry: RouteRegistry(options: options)))
    }

    package convenience init(_ state: RouterState) { self.init(Router(core: RouterCore(state, runsOnMainActor: true))) }

    package static func isolated(_ handler: Handler?) -> Router.Handler? {
        guard let handler else { return nil }
        return { match in try MainActor.assumeIsolated { try handler(match) } }
    }

    // MARK: Routing

    /// Routes a URL, and returns true when it was handled or held.
    @MainActor @discardableResult
    public func route(_ url: String, context: [String: any Sendable] = [:]) -> Bool {
        router.route(url, context: context)
    }

    /// Routes a `URL` by its `absoluteString`, and returns true when it was handled or held.
    @MainActor @discardableResult
    public func route(_ url: URL, context: [String: any Sendable] = [:]) -> Bool { router.route(url, context: context) }

    /// Routes a URL, and says what became of it.
    @MainActor
    public func dispatch(_ url: String, context: [String: any Sendable] = [:]) -> RouteOutcome {
        router.dispatch(url, context: context)
    }

    /// Routes a `URL` by its `absoluteString`, and says what became of it.
    @MainActor
    public func dispatch(_ url: URL, context: [String: any Sendable] = [:]) -> RouteOutcome {
        router.dispatch(url, context: context)
    }

    /// Routes a URL to its end, waiting for async interceptors and handlers. Cancelling stops it as a failure.
    @MainActor @discardableResult
    public func open(_ url: String, context: [String: any Sendable] = [:]) async -> RouteOutcome {
        await router.open(url, context: context)
    }

    /// Routes a `URL` to its end, by its `absoluteString`.
    @MainActor @discardableResult
    public func open(_ url: URL, context: [String: any Sendable] = [:]) async -> RouteOutcome {
        await router.open(url, context: context)
    }

    /// Resumes only the held links that pass a test, such as those of one window. A pause stays in place.
    @MainActor @discardableResult
    public func resume(where isPicked: (RouteRequest) -> Bool) -> [RouteOutcome] { router.resume(where: isPicked) }

    /// Ends a pause, routes the held links again, in order, and returns what became of each.
    @MainActor @discardableResult
    public func resume() -> [RouteOutcome] { router.resume() }

    /// Resumes, and waits for the final outcome of each link, as ``Router/resumeAndWait(isolation:)`` does.
    @MainActor @discardableResult
    public func resumeAndWait() async -> [RouteOutcome] { await router.resumeAndWait() }

    /// Whether a route matches a URL. No handler, interceptor or callback runs.
    public func canRoute(_ url: String) -> Bool { router.canRoute(url) }

    /// Whether a route matches a `URL`. No handler, interceptor or callback runs.
    public func canRoute(_ url: URL) -> Bool { router.canRoute(url) }

    // MARK: Methods that take a closure

    /// Adds a route for a pattern. With no handler, a URL that matches counts as handled.
    @discardableResult
    public func add(_ pattern: String, name: String? = nil, priority: Int = 0, handler: Handler? = nil) throws
        -> RouteID
    {
        try router.add(pattern, name: name, priority: priority, handler: Self.isolated(handler))
    }

    /// Adds a route for a definition. With no handler, a URL that matches counts as handled.
    @discardableResult
    public func add(_ definition: any RouteDefinition, name: String? = nil, priority: Int = 0, handler: Handler? = nil)
        throws -> RouteID
    {
        try router.add(definition, name: name, priority: priority, handler: Self.isolated(handler))
    }

    /// Adds a route for each of several patterns, with one handler. If one is refused, none is added.
    @discardableResult
    public func add(_ patterns: [String], priority: Int = 0, handler: Handler? = nil) throws -> [RouteID] {
        try router.add(patterns, priority: priority, handler: Self.isolated(handler))
    }

    /// Adds a route for a pattern, with a handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(_ pattern: String, name: String? = nil, priority: Int = 0, handler: @escaping AsyncHandler) throws
        -> RouteID
    {
        try router.add(pattern, name: name, priority: priority) { try await handler($0) }
    }

    /// Adds a route for a definition, with a handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(
        _ definition: any RouteDefinition, name: String? = nil, priority: Int = 0, handler: @escaping AsyncHandler
    ) throws -> RouteID {
        try router.add(definition, name: name, priority: priority) { try await handler($0) }
    }

    /// Adds a route for each of several patterns, with one handler that awaits.
    @discardableResult @_disfavoredOverload
    public func add(_ patterns: [String], priority: Int = 0, handler: @escaping AsyncHandler) throws -> [RouteID] {
        try router.add(patterns, priority: priority) { try await handler($0) }
    }

    /// The handler of the route that has a pattern. Setting one adds the route or replaces its handler, and
    /// nil removes it. A bad pattern goes to ``onError``.
    public subscript(pattern: String) -> Handler? {
        get { router[pattern] }
        set { router[pattern] = Self.isolated(newValue) }
    }

    /// Adds a guard that runs after a route of this scope has matched, and before its handler.
    @discardableResult
    public func intercept(_ interceptor: @escaping @MainActor (RouteMatch) throws -> Interception) -> InterceptorID {
        router.intercept { match in try MainActor.assumeIsolated { try interceptor(match) } }
    }

    /// Adds a guard that awaits.
    @discardableResult @_disfavoredOverload
    public func intercept(_ interceptor: @escaping @MainActor (RouteMatch) async throws -> Interception)
        -> InterceptorID
    {
        router.intercept { try await interceptor($0) }
    }

    /// Called once each time a link is routed or resumed, after any redirects and waits, with the link as it came
    /// in and the match at which it ended.
    public var onOutcome: (@MainActor (RouteOutcome, RouteRequest, RouteMatch?) -> Void)? {
        get { router.onOutcome }
        set {
            router.onOutcome = newValue.map { report in
                { @Sendable outcome, request, match in MainActor.assumeIsolated { report(outcome, request, match) } }
            }
        }
    }

    /// Called with a URL that no route handled. Each namespace has its own.
    public var onUnmatched: (@MainActor (RouteRequest) -> Void)? {
        get { router.onUnmatched }
        set {
            router.onUnmatched = newValue.map { handler in
                { @Sendable request in MainActor.assumeIsolated { handler(request) } }
            }
        }
    }
}
