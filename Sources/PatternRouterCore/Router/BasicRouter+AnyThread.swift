extension Router {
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

extension MainActorRouter {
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
}
