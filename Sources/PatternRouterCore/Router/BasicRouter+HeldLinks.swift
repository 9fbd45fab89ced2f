extension BasicRouter {
    /// The links that are waiting for `resume()`, oldest first. They belong to the whole router.
    public var heldLinks: [RouteRequest] { core.withQueue { $0.links.filter(\.isHeld) }.map(\.request) }

    /// How many links can be held. Past it, a link fails with an error. The default is 100.
    public var heldLinkLimit: Int {
        get { core.withQueue { $0.heldLimit } }
        set { core.withQueue { $0.heldLimit = newValue } }
    }

    /// How long a link that awaits keeps later ones waiting. It then goes on beside them. The default is a second.
    ///
    /// On a ``MainActorRouter`` all links take turns, and on a ``Router`` only resumed ones.
    public var turnTimeout: Duration {
        get { core.withQueue { $0.turnTimeout } }
        set { core.withQueue { $0.turnTimeout = newValue } }
    }

    /// Whether a link discards earlier ones and does not wait for them, so that only the last tap opens. The default is false.
    ///
    /// A link that reaches its handler discards those on their way, and leaves the held ones. One that a guard holds
    /// discards both. Links that met a pause are resumed from the newest.
    public var keepsOnlyLatestLink: Bool {
        get { core.withQueue { $0.keepsOnlyLatest } }
        set { core.withQueue { $0.keepsOnlyLatest = newValue } }
    }

    /// Holds every link before it is matched, until `resume()`. Call it first at a cold start.
    public func pause() { core.withQueue { $0.pause() } }

    /// Forgets the links that are held, wait for their turns or are at a guard, and returns them.
    ///
    /// One that is at a guard ends as ``RouteOutcome/rejected``. That guard is cancelled, and no further step runs. Called
    /// by a guard or a handler, it spares that step's own link.
    @discardableResult
    public func discardHeldLinks() -> [RouteRequest] { core.withQueue { $0.discard($0.links) }.map(\.request) }

    /// Forgets the held links that pass a test, and returns them.
    @discardableResult
    public func discardHeldLinks(where isPicked: (RouteRequest) -> Bool) -> [RouteRequest] {
        let picked = core.links(where: isPicked)
        return core.withQueue { $0.discard(picked) }.map(\.request)
    }
}
