extension BasicRouter {
    /// The links that are waiting for `resume()`, oldest first. They belong to the whole router.
    public var heldLinks: [RouteRequest] { core.withHeldLinks { $0.links.filter(\.isWaiting) }.map(\.request) }

    /// How many links can be held. Past it, a link fails with an error. The default is 100.
    public var heldLinkLimit: Int {
        get { core.withHeldLinks { $0.limit } }
        set { core.withHeldLinks { $0.limit = newValue } }
    }

    /// Whether a link that matches a route, or meets a pause, discards every earlier one that has not reached its handler.
    ///
    /// The default is false. Set it in an app, where a link with a slow guard could otherwise open after a later one. Outside
    /// a pause, a link that misses discards nothing. A link is never discarded by one that its own guard routes.
    public var keepsOnlyLatestLink: Bool {
        get { core.withHeldLinks { $0.keepsOnlyLatest } }
        set { core.withHeldLinks { $0.keepsOnlyLatest = newValue } }
    }

    /// Holds every link before it is matched, until `resume()`. Call it first at a cold start.
    public func pause() { core.withHeldLinks { $0.pause() } }

    /// Forgets the links that are held or wait for an async guard, and returns them.
    ///
    /// One that is at a guard ends as ``RouteOutcome/rejected``. That guard is cancelled, and no further step runs. Called
    /// by a guard or a handler, it spares that step's own link.
    @discardableResult
    public func discardHeldLinks() -> [RouteRequest] { core.discard(\.links) }

    /// Forgets the held links that pass a test, and returns them.
    @discardableResult
    public func discardHeldLinks(where isPicked: (RouteRequest) -> Bool) -> [RouteRequest] {
        let picked = core.links(where: isPicked)
        return core.discard { _ in picked }
    }
}
