extension Router {
    /// The links that are waiting for ``resume()``, oldest first. They belong to the whole router.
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

    /// Holds every link before it is matched, until ``resume()``. Call it first at a cold start.
    public func pause() { core.withHeldLinks { $0.pause() } }

    /// Ends a pause, routes the held links again, in order and through the interceptors, and returns what became
    /// of each.
    ///
    /// From the first async step on, the links count as held and go on in a task. While one call is at work,
    /// another leaves the links to it and returns at once with no outcomes, so each is delivered once and in order.
    /// Links whose guards only resume and hold them again are left held after 16 rounds.
    @discardableResult
    public func resume() -> [RouteOutcome] {
        core.withHeldLinks { $0.resume(nil) }
        return core.runDueLinks()
    }

    /// Resumes only the held links that pass a test, such as those of one window. A pause stays in place.
    @discardableResult
    public func resume(where isPicked: (RouteRequest) -> Bool) -> [RouteOutcome] {
        let picked = links(where: isPicked)
        core.withHeldLinks { $0.resume(picked) }
        return core.runDueLinks()
    }

    /// Resumes as ``resume()`` does, and waits for the final outcome of each link that is held or at a guard, oldest first.
    ///
    /// A link that is held again gives ``RouteOutcome/held``, and so does any unfinished one if the task is cancelled.
    /// Called by a guard, or by the handler of a resumed link, it cannot wait for links that wait for that very step, and
    /// is the same as ``resume()``. Such a step must call it directly, and not in another task that it awaits.
    @discardableResult
    public func resumeAndWait(isolation: isolated (any Actor)? = #isolation) async -> [RouteOutcome] {
        let (wakings, wake) = AsyncStream.makeStream(of: Void.self)
        let waiter = core.withHeldLinks { held in
            held.resume(nil)
            let waiter = held.linksToWaitFor.map { HeldLinks.Waiter(links: $0.reversed(), wake: wake) }
            if let waiter { held.add(waiter) }
            return waiter
        }
        let outcomes = core.runDueLinks()
        guard let waiter else { return outcomes }
        for await _ in wakings {}
        return core.withHeldLinks { held in
            held.removeWaiter(waiter.id)
            return waiter.links.reversed().map { $0.outcome ?? .held }
        }
    }

    /// Forgets the links that are held or wait for an async guard, and returns them.
    ///
    /// One that is at a guard ends as ``RouteOutcome/rejected``. That guard is cancelled, and no further step runs. Called
    /// by a guard or a handler, it spares that step's own link.
    @discardableResult
    public func discardHeldLinks() -> [RouteRequest] { core.discard(\.links) }

    /// Forgets the held links that pass a test, and returns them.
    @discardableResult
    public func discardHeldLinks(where isPicked: (RouteRequest) -> Bool) -> [RouteRequest] {
        let picked = links(where: isPicked)
        return core.discard { _ in picked }
    }

    /// The test is a user's code, so it runs with no lock held.
    private func links(where isPicked: (RouteRequest) -> Bool) -> [TrackedLink] {
        core.withHeldLinks { $0.links }.filter { isPicked($0.request) }
    }
}
