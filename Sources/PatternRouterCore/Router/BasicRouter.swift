import Foundation

/// Routes URLs to handlers, which run on the caller's thread unless their link has to wait.
///
/// ```swift
/// let router = Router()
/// try router.add("/user/:[id:int]") { match in
///     print("user", try match.require("id", as: Int.self))
///     return true
/// }
/// router.route("myapp://user/42")
/// ```
///
/// Every method is safe on every thread, and a handler may add, remove and route. ``scheme(_:)`` and
/// ``group(_:)`` give views of the same table: what you add, list and remove through one is scoped to it,
/// while routing always starts from the URL. For handlers that touch the UI, use ``MainActorRouter``.
public final class Router: Sendable {
    /// Returns true when it has handled the URL, and false to pass it on to the next route.
    public typealias Handler = @Sendable (RouteMatch) throws -> Bool

    /// A handler that awaits.
    public typealias AsyncHandler = @Sendable (RouteMatch) async throws -> Bool

    /// A router for the whole program.
    public static let shared: Router = Router()

    package let core: RouterCore
    let scope: RouterScope

    package init(core: RouterCore, scope: RouterScope = RouterScope(namespace: nil)) {
        self.core = core
        self.scope = scope
    }

    /// Makes a router that shares nothing with any other.
    public convenience init(options: RouteOptions = RouteOptions()) {
        self.init(core: RouterCore(RouterState(registry: RouteRegistry(options: options))))
    }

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
    /// It cannot wait: at the first async step the link counts as held and goes on in a task. ``onOutcome`` then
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
    )
        async -> RouteOutcome
    {
        await core.open(url, context: context, isolation: isolation)
    }

    /// Routes a `URL` to its end, by its `absoluteString`.
    @discardableResult
    public func open(_ url: URL, context: [String: any Sendable] = [:], isolation: isolated (any Actor)? = #isolation)
        async -> RouteOutcome
    {
        await core.open(url.absoluteString, context: context, isolation: isolation)
    }

    /// Whether a route matches a URL. No handler, interceptor or callback runs, and an error counts as false.
    public func canRoute(_ url: String) -> Bool { (try? core.current().snapshot.state.registry.firstMatch(url)) != nil }

    /// Whether a route matches a `URL`. No handler, interceptor or callback runs, and an error counts as false.
    public func canRoute(_ url: URL) -> Bool { canRoute(url.absoluteString) }

    // MARK: Settings

    /// The options of the whole router.
    ///
    /// Changing one field reads and then writes them all, so change them from one thread at a time.
    public var options: RouteOptions {
        get { core.state.registry.options }
        set { core.set(\.registry.options, to: newValue) }
    }

    /// Whether a URL that no route of this namespace handles goes on to the global routes.
    ///
    /// Outside a namespace it is false, and setting it does nothing.
    public var fallsBackToGlobal: Bool {
        get { scope.namespace.map { core.state.registry[fallsBackToGlobal: $0] } ?? false }
        set {
            guard let scheme = scope.namespace else { return }
            core.update { $0.registry[fallsBackToGlobal: scheme] = newValue }
        }
    }

    /// Called with a URL that no route handled. Each namespace has its own, which its groups share.
    ///
    /// One handler is called, once: that of the URL's namespace, or else the global one if the global routes
    /// were tried.
    public var onUnmatched: (@Sendable (RouteRequest) -> Void)? {
        get { core.state.unmatchedHandlers[scope.namespace] }
        set {
            core.update { state in
                if newValue != nil, let scheme = scope.namespace {
                    // A setting makes its namespace exist.
                    state.registry[fallsBackToGlobal: scheme] = state.registry[fallsBackToGlobal: scheme]
                }
                defer { state.unmatchedHandlers[scope.namespace] = newValue }
                return state.unmatchedHandlers[scope.namespace]
            }
        }
    }

    /// Called with the ``RoutingError`` of each URL that fails, with an error of the subscript, and once for a typed
    /// guard that can see no route's value.
    ///
    /// It belongs to the whole router. The default prints to standard error.
    public var onError: @Sendable (any Error) -> Void {
        get { core.state.onError }
        set { core.set(\.onError, to: newValue) }
    }

    /// Called once each time a link is routed or resumed, after any redirects and waits. It belongs to the whole router.
    ///
    /// The request is the link as it came in. The match is the one at which it ended, if there was one.
    public var onOutcome: (@Sendable (RouteOutcome, RouteRequest, RouteMatch?) -> Void)? {
        get { core.state.onOutcome }
        set { core.set(\.onOutcome, to: newValue) }
    }

    /// Verbose logging: called with a line for each route added and each step of routing. Nil by default.
    public var onLog: (@Sendable (String) -> Void)? {
        get { core.state.onLog }
        set { core.set(\.onLog, to: newValue) }
    }
}

extension Router: RouteProvider {
    /// The routes of the whole router, as they are now.
    public var routeSnapshot: RouteSnapshot {
        let state = core.state
        var snapshot = state.registry.routeSnapshot
        snapshot.idleGuards = { state.idleGuards }
        return snapshot
    }
}
