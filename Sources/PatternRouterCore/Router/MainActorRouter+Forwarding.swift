// The methods that have nothing to do with the main actor, passed on unchanged.
extension MainActorRouter {
    // MARK: Settings

    /// The options of the whole router.
    public var options: RouteOptions {
        get { router.options }
        set { router.options = newValue }
    }

    /// Whether a URL that no route of this namespace handles goes on to the global routes.
    public var fallsBackToGlobal: Bool {
        get { router.fallsBackToGlobal }
        set { router.fallsBackToGlobal = newValue }
    }

    /// Called with each error. The subscript can be set on any thread, so this is not tied to the main actor.
    public var onError: @Sendable (any Error) -> Void {
        get { router.onError }
        set { router.onError = newValue }
    }

    /// Verbose logging: called with a line for each route added and each step of routing.
    public var onLog: (@Sendable (String) -> Void)? {
        get { router.onLog }
        set { router.onLog = newValue }
    }

    // MARK: Scopes

    /// The namespace of a scheme.
    public func scheme(_ scheme: String) -> MainActorRouter { MainActorRouter(router.scheme(scheme)) }

    /// The group of routes under a prefix, which may hold a scheme, a host and parameters.
    public func group(_ prefix: String) throws -> MainActorRouter { MainActorRouter(try router.group(prefix)) }

    /// A new group with no prefix, which takes any definition.
    public func group() -> MainActorRouter { MainActorRouter(router.group()) }

    /// The scheme of this scope's namespace, or nil for the global routes.
    public var namespace: String? { router.namespace }

    /// The prefix of this group, joined to those of its parents. Empty outside a group.
    public var prefix: String { router.prefix }

    /// The schemes that have a namespace, sorted.
    public var namespaces: [String] { router.namespaces }

    /// The groups directly within this scope that hold a route.
    public var groups: [MainActorRouter] { router.groups.map(MainActorRouter.init) }

    // MARK: Routes

    /// Adds an exclusion: a URL that matches the pattern is a miss, and reaches no later route.
    @discardableResult
    public func exclude(_ pattern: String, name: String? = nil, priority: Int = 0) throws -> RouteID {
        try router.exclude(pattern, name: name, priority: priority)
    }

    /// Adds an exclusion: a URL that matches the definition is a miss, and reaches no later route.
    @discardableResult
    public func exclude(_ definition: any RouteDefinition, name: String? = nil, priority: Int = 0) throws -> RouteID {
        try router.exclude(definition, name: name, priority: priority)
    }

    /// Gives one more pattern to each route of this scope that has the pattern `routePattern`.
    public func addAlias(_ alias: String, for routePattern: String) throws {
        try router.addAlias(alias, for: routePattern)
    }

    /// Gives a route one more pattern, tried just after it.
    public func addAlias(_ alias: String, for id: RouteID) throws { try router.addAlias(alias, for: id) }

    /// Gives a route one more definition, of any kind, tried just after it.
    public func addAlias(_ alias: any RouteDefinition, for id: RouteID) throws { try router.addAlias(alias, for: id) }

    /// Removes a route and its aliases, and releases its handler. Returns false when it was not there.
    @discardableResult
    public func remove(_ id: RouteID) -> Bool { router.remove(id) }

    /// Removes an interceptor. Returns false when it was not there.
    @discardableResult
    public func remove(_ id: InterceptorID) -> Bool { router.remove(id) }

    /// Removes each route of this scope that has a pattern. Returns false when there was none.
    @discardableResult
    public func remove(pattern: String) -> Bool { router.remove(pattern: pattern) }

    /// Removes the routes that ``routes`` lists. Interceptors and settings stay.
    public func removeRoutes() { router.removeRoutes() }

    /// Removes this scope whole: its routes, groups and interceptors, and a namespace's settings.
    public func removeAll() { router.removeAll() }

    /// The routes of this scope and its groups, in the order tried. For the root, the global routes.
    public var routes: [RouteInfo] { router.routes }

    /// Every route of the router: those of each namespace, by scheme, and then the global ones.
    public var allRoutes: [RouteInfo] { router.allRoutes }

    // MARK: Held links

    /// The links that are waiting for ``resume()``, oldest first.
    public var heldLinks: [RouteRequest] { router.heldLinks }

    /// How many links can be held. Past it, a link fails with an error. The default is 100.
    public var heldLinkLimit: Int {
        get { router.heldLinkLimit }
        set { router.heldLinkLimit = newValue }
    }

    /// Whether a new link discards every earlier one that has not reached its handler. The default is false.
    public var keepsOnlyLatestLink: Bool {
        get { router.keepsOnlyLatestLink }
        set { router.keepsOnlyLatestLink = newValue }
    }

    /// Forgets the held links, and returns them.
    @discardableResult
    public func discardHeldLinks() -> [RouteRequest] { router.discardHeldLinks() }

    /// Forgets the held links that pass a test, and returns them.
    @discardableResult
    public func discardHeldLinks(where isPicked: (RouteRequest) -> Bool) -> [RouteRequest] {
        router.discardHeldLinks(where: isPicked)
    }

    /// Holds every link before it is matched, until ``resume()``. Call it first at a cold start.
    public func pause() { router.pause() }

}

extension MainActorRouter: RouteProvider {
    /// The routes of the whole router, as they are now.
    public var routeSnapshot: RouteSnapshot { router.routeSnapshot }
}
