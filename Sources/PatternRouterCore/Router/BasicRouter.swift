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
/// Every method is safe on every thread, and a handler may add, remove and route. ``BasicRouter/scheme(_:)`` and
/// ``BasicRouter/group(_:)`` give views of the same table: what you add, list and remove through one is scoped to it,
/// while routing always starts from the URL. For handlers that touch the UI, use ``MainActorRouter``.
public typealias Router = BasicRouter<AnyThreadIsolation>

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
/// Routing, resuming and adding a table happen on the main actor. Every other method is safe on every thread.
public typealias MainActorRouter = BasicRouter<MainActorIsolation>

/// Where a router's handlers run.
public protocol RouterIsolation {
    /// Returns true when it has handled the URL, and false to pass it on to the next route.
    associatedtype Handler
}

/// The isolation of a ``Router``.
public enum AnyThreadIsolation: RouterIsolation {
    /// A handler for any thread.
    public typealias Handler = @Sendable (RouteMatch) throws -> Bool
}

/// The isolation of a ``MainActorRouter``.
public enum MainActorIsolation: RouterIsolation {
    /// A handler for the main actor.
    public typealias Handler = @MainActor (RouteMatch) throws -> Bool
}

/// The class that ``Router`` and ``MainActorRouter`` name. They differ only in the methods that take or call a closure.
public final class BasicRouter<Isolation: RouterIsolation>: Sendable {
    /// Returns true when it has handled the URL, and false to pass it on to the next route.
    public typealias Handler = Isolation.Handler

    let core: RouterCore
    let scope: RouterScope

    init(core: RouterCore, scope: RouterScope) { (self.core, self.scope) = (core, scope) }

    /// Makes a router that shares nothing with any other.
    public convenience init(options: RouteOptions = RouteOptions()) {
        self.init(registry: RouteRegistry(options: options))
    }

    package convenience init(registry: RouteRegistry<RouterState.Binding>) {
        let core = RouterCore(
            RouterState(registry: registry), runsOnMainActor: Isolation.self == MainActorIsolation.self)
        self.init(core: core, scope: RouterScope(namespace: nil))
    }

    /// Whether a route matches a URL, and makes a value of it. No handler or interceptor runs, and an error counts as false.
    public func canRoute(_ url: String) -> Bool { (try? core.current().snapshot.state.registry.firstMatch(url)) != nil }

    /// Whether a route matches a `URL`, by its `absoluteString`.
    public func canRoute(_ url: URL) -> Bool { canRoute(url.absoluteString) }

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

    /// Called with the ``RoutingError`` of each URL that fails, with an error of the subscript, and once for a typed
    /// guard that can see no route's value.
    ///
    /// It belongs to the whole router, and may be called on any thread. The default prints to standard error.
    public var onError: @Sendable (any Error) -> Void {
        get { core.state.onError }
        set { core.set(\.onError, to: newValue) }
    }

    /// Verbose logging: called with a line for each route added and each step of routing. Nil by default.
    public var onLog: (@Sendable (String) -> Void)? {
        get { core.state.onLog }
        set { core.set(\.onLog, to: newValue) }
    }

    /// The handler for a miss in this scope's namespace.
    var unmatchedHandler: (@Sendable (RouteRequest) -> Void)? {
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
}

extension BasicRouter: RouteProvider {
    /// The routes of the whole router, as they are now.
    @_documentation(visibility: internal)
    public var routeSnapshot: RouteSnapshot { core.state.routeSnapshot }
}
