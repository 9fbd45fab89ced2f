// Runs links. A run goes as far as it can on its caller. At an async step `open` waits, and every other caller leaves the
// rest to a task. Whoever ends a tracked link's run then goes on with any links that are due.
extension RouterCore {
    /// After this many rounds through the due links the rest is left to a task, so that `resume()` returns even while
    /// other threads keep calling it.
    private static var maxRoundsOnCaller: Int { 20 }

    // MARK: New links

    func dispatch(_ url: String, context: [String: any Sendable]) -> RouteOutcome {
        let start = current()
        var dispatch = Dispatch(url, context: context)
        if let outcome = begin(&dispatch, from: start) { return outcome }
        guard let link = dispatch.tracking?.link, withHeldLinks({ $0.admitToOwnTask(link) }) else {
            let error = RoutingError(
                .tooManyHeldLinks, "no more than \(HeldLinks.maxOwnTasks) links can be at async steps", url: url)
            let outcome = end(&dispatch, with: start.snapshot.state.fail(error), from: start)
            runDueLinks(after: dispatch.tracking)
            return outcome
        }
        finishInTask(dispatch, from: start)
        return .held
    }

    func open(_ url: String, context: [String: any Sendable], isolation: isolated (any Actor)?) async -> RouteOutcome {
        let start = current()
        var dispatch = Dispatch(url, context: context)
        dispatch.stopsWhenCancelled = true
        if let outcome = begin(&dispatch, from: start) { return outcome }
        return await finish(dispatch, from: start, isolation: isolation)
    }

    /// Runs a new link up to its first async step. Nil when it has met one, and is then tracked.
    private func begin(_ dispatch: inout Dispatch, from start: DispatchStart) -> RouteOutcome? {
        if start.keepsOnlyLatest {
            track(&dispatch, from: start)
            dispatch.replacesEarlierLinks = true
        }
        let meetsPause = start.isPaused && !(dispatch.stopsWhenCancelled && Task.isCancelled)
        guard let outcome = meetsPause ? holdAtPause(&dispatch, from: start) : run(&dispatch, from: start) else {
            track(&dispatch, from: start)
            return nil
        }
        if let tracking = dispatch.tracking { runDueLinks(after: tracking) }
        return outcome
    }

    private func holdAtPause(_ dispatch: inout Dispatch, from start: DispatchStart) -> RouteOutcome {
        do {
            // The link has not been read yet, and may be too long.
            _ = try start.snapshot.state.registry.table.request(for: dispatch.url)
        } catch {
            return end(&dispatch, with: dispatch.fail(error, in: start.snapshot.state), from: start)
        }
        if let link = dispatch.tracking?.link { discardLinks(before: link) }
        return end(&dispatch, with: .held, from: start)
    }

    private func track(_ dispatch: inout Dispatch, from start: DispatchStart) {
        guard dispatch.tracking == nil, let request = dispatch.request(in: start.snapshot.state) else { return }
        let link = withHeldLinks { $0.add(request, resumeCount: start.resumeCount) }
        dispatch.tracking = Dispatch.Tracking(link: link, core: self)
    }

    // MARK: One run

    /// Runs the steps that need no wait, and ends the run if it can. Nil at an async step.
    private func run(_ dispatch: inout Dispatch, from start: DispatchStart) -> RouteOutcome? {
        let outer = dispatch.tracking.map { tracking in withHeldLinks { $0.enter(tracking.link) } }
        defer { if let outer { withHeldLinks { $0.leave(to: outer) } } }
        guard let outcome = start.snapshot.advance(&dispatch) else { return nil }
        return end(&dispatch, with: outcome, from: start)
    }

    private func finishInTask(_ dispatch: Dispatch, from start: DispatchStart) {
        // Tasks of the main actor start in the order made, which they would not if they had to hop there.
        if runsOnMainActor {
            Task { @MainActor in await finish(dispatch, from: start, isolation: MainActor.shared) }
        } else {
            Task { await finish(dispatch, from: start, isolation: nil) }
        }
    }

    /// Runs the rest of a tracked link's steps, and ends the run.
    @discardableResult
    private func finish(_ waiting: Dispatch, from start: DispatchStart, isolation: isolated (any Actor)?) async
        -> RouteOutcome
    {
        guard let link = waiting.tracking?.link else { return .rejected }
        var dispatch = waiting
        let outer = withHeldLinks { $0.enter(link) }
        let answer = await dispatch.finish(in: start.snapshot.state, isolation: isolation)
        let outcome = end(&dispatch, with: answer, from: start)
        withHeldLinks { $0.leave(to: outer) }
        runDueLinks(after: waiting.tracking)
        return outcome
    }

    /// Awaits a guard in a task of its own, which a discard can cancel and leave behind.
    ///
    /// - Returns: Nil when the link is discarded, or the caller's task is cancelled, before the guard answers.
    func answer(
        of interceptor: @escaping @Sendable (RouteMatch) async throws -> Interception, on match: RouteMatch,
        for link: TrackedLink
    ) async throws -> Interception? {
        let (answers, sender) = AsyncThrowingStream.makeStream(of: Interception.self)
        let task = Task {
            let outer = withHeldLinks { $0.enter(link) }
            defer { withHeldLinks { $0.leave(to: outer) } }
            guard !withHeldLinks({ _ in link.isDiscarded }) else { return }
            do { sender.yield(try await interceptor(match)) } catch { sender.finish(throwing: error) }
        }
        defer { task.cancel() }
        let isDiscarded = withHeldLinks { _ in
            link.interruptGuard = {
                sender.finish()
                task.cancel()
            }
            return link.isDiscarded
        }
        guard !isDiscarded else { return nil }
        for try await answer in answers { return answer }
        return nil
    }

    /// Keeps or forgets a link whose run has come to an outcome, and reports that.
    private func end(_ dispatch: inout Dispatch, with outcome: RouteOutcome, from start: DispatchStart) -> RouteOutcome
    {
        if case .held = outcome { track(&dispatch, from: start) }
        var outcome = outcome
        if let link = dispatch.tracking?.link {
            guard let settled = withHeldLinks({ $0.endRun(of: link, with: outcome) }) else {
                let cause = "no more than \(withHeldLinks { $0.limit }) links can be held"
                let error = RoutingError(.tooManyHeldLinks, cause, url: dispatch.url)
                return end(&dispatch, with: start.snapshot.state.fail(error), from: start)
            }
            outcome = settled
        }
        if let onOutcome = start.snapshot.state.onOutcome, let request = dispatch.request(in: start.snapshot.state) {
            onOutcome(outcome, request, dispatch.match)
        }
        return outcome
    }

    // MARK: Held links

    func resume(_ picked: [TrackedLink]?) -> [RouteOutcome] {
        withHeldLinks { $0.resume(picked) }
        return runDueLinks()
    }

    func resumeAndWait(isolation: isolated (any Actor)?) async -> [RouteOutcome] {
        let (wakings, wake) = AsyncStream.makeStream(of: Void.self)
        let waiter = withHeldLinks { held in
            held.resume(nil)
            let waiter = held.linksToWaitFor.map { HeldLinks.Waiter(links: $0.reversed(), wake: wake) }
            if let waiter { held.add(waiter) }
            return waiter
        }
        let outcomes = runDueLinks()
        guard let waiter else { return outcomes }
        for await _ in wakings {}
        return withHeldLinks { held in
            held.removeWaiter(waiter.id)
            return waiter.links.reversed().map { $0.outcome ?? .held }
        }
    }

    /// The test is a user's code, so it runs with no lock held.
    func links(where isPicked: (RouteRequest) -> Bool) -> [TrackedLink] {
        withHeldLinks { $0.links }.filter { isPicked($0.request) }
    }

    /// Runs the links that are due, unless another has the turn, and returns their outcomes by age.
    ///
    /// From the first async step on, the links count as held and go on in a task.
    @discardableResult
    func runDueLinks(after finished: Dispatch.Tracking? = nil) -> [RouteOutcome] {
        var outcomes: [Int: RouteOutcome] = [:]
        var (previous, rounds) = (finished?.hasTurn == true ? finished?.link : nil, 0)
        while let link = withHeldLinks({ $0.takeTurn(after: previous) }) {
            if let previous, link.number <= previous.number { rounds += 1 }
            let start = current()
            var dispatch = Dispatch(link.request.url, context: link.request.context)
            dispatch.tracking = Dispatch.Tracking(link: link, core: self, hasTurn: true)
            guard rounds < Self.maxRoundsOnCaller, let outcome = run(&dispatch, from: start) else {
                // Only `resume` reads the outcomes, so the end of a run is spared going through the links.
                let later = finished != nil ? [] : withHeldLinks { $0.links.filter { $0.isWaiting && $0.isDue } }
                for other in [link] + later where other.number >= link.number { outcomes[other.number] = .held }
                finishInTask(dispatch, from: start)
                break
            }
            (outcomes[link.number], previous) = (outcome, link)
        }
        return outcomes.sortedStably { $0.key < $1.key }.map(\.value)
    }

    /// Discards links, and cancels the guards that they are waiting for.
    @discardableResult
    func discard(_ pick: (HeldLinks) -> [TrackedLink]) -> [RouteRequest] {
        let (discarded, interruptions) = withHeldLinks { held in
            let discarded = held.discard(pick(held))
            return (discarded, discarded.map(\.interruptGuard))
        }
        for interrupt in interruptions { interrupt?() }
        return discarded.map(\.request)
    }

    func discardLinks(before link: TrackedLink) {
        discard { held in held.links.filter { $0.number < link.number } }
    }
}

extension Dispatch {
    /// The link as the caller gave it, even when it is too long to route.
    fileprivate func request(in state: RouterState) -> RouteRequest? {
        var settings = state.registry.options.settings
        settings.maxURLLength = .max
        return try? settings.request(for: url, context: context)
    }
}
