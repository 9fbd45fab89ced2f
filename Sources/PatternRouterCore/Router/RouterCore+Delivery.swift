// Runs links. A run goes as far as it can on its caller. Where it must wait, for its turn or for an async step, `open`
// waits, and every other caller leaves the rest to a task.
extension RouterCore {
    // MARK: New links

    func dispatch(_ url: String, context: [String: any Sendable]) -> RouteOutcome {
        let start = current()
        var dispatch = Dispatch(url, context: context)
        if let outcome = begin(&dispatch, from: start) { return outcome }
        finishInTask(dispatch, from: start)
        return .held
    }

    func open(_ url: String, context: [String: any Sendable], isolation: isolated (any Actor)?) async -> RouteOutcome {
        let start = current()
        var dispatch = Dispatch(url, context: context, isAwaited: true)
        if let outcome = begin(&dispatch, from: start) { return outcome }
        return await finish(dispatch, from: start, isolation: isolation)
    }

    /// Runs a new link until it must wait. Nil when it must, and is then tracked.
    private func begin(_ dispatch: inout Dispatch, from start: DispatchStart) -> RouteOutcome? {
        if start.keepsOnlyLatest { track(&dispatch, from: start) }
        let takesTurns = runsOnMainActor && !start.keepsOnlyLatest
        let waitsForTurn = takesTurns && start.hasQueue && stepDepth == 0 && withQueue { $0.runningCallers.isEmpty }
        var answer = holdAtPause(&dispatch, from: start)
        if answer == nil, waitsForTurn {
            // It is only matched for now, so that a miss is answered at once.
            answer = dispatch.advance(in: start.snapshot.state, takesSteps: false)
        } else if answer == nil {
            answer = advance(&dispatch, from: start)
        }
        if answer == nil {
            track(&dispatch, from: start)
            if takesTurns, let link = dispatch.tracking?.link {
                dispatch.tracking?.turn = withQueue { $0.beginTurn(of: link, as: waitsForTurn ? .queued : .atGuards) }
            }
            // On a server each `open` brings its own task, and needs no limit.
            guard runsOnMainActor || !dispatch.isAwaited, withQueue({ $0.isOverfull }) else { return nil }
            let cause = "no more than \(LinkQueue.maxWaitingLinks) links can wait for their turns or at async steps"
            answer = start.snapshot.state.fail(RoutingError(.tooManyHeldLinks, cause, url: dispatch.url))
        }
        defer { if dispatch.tracking != nil { runResumedLinks() } }
        return answer.map { end(&dispatch, with: $0, from: start) }
    }

    private func track(_ dispatch: inout Dispatch, from start: DispatchStart) {
        guard dispatch.tracking == nil, let request = dispatch.request(in: start.snapshot.state) else { return }
        dispatch.tracking = withQueue { queue in
            let link = queue.add(request, resumeCount: start.resumeCount)
            return Dispatch.Tracking(link: link, core: self, callers: queue.runningCallers + [link])
        }
    }

    // MARK: One run

    /// Nil when there is no pause, or the link is to fail as cancelled.
    private func holdAtPause(_ dispatch: inout Dispatch, from start: DispatchStart) -> RouteOutcome? {
        guard start.isPaused, !(dispatch.isAwaited && Task.isCancelled) else { return nil }
        dispatch.forgetMatch()
        do {
            // The link may not have been read yet, and may be too long.
            _ = try start.snapshot.state.registry.table.request(for: dispatch.url)
            return .held
        } catch {
            return dispatch.fail(error, in: start.snapshot.state)
        }
    }

    /// Runs the steps that need no wait. Nil at an async step.
    private func advance(_ dispatch: inout Dispatch, from start: DispatchStart) -> RouteOutcome? {
        if runsOnMainActor { stepDepth += 1 }
        defer { if runsOnMainActor { stepDepth -= 1 } }
        guard let callers = dispatch.tracking?.callers else { return start.snapshot.advance(&dispatch) }
        return Caller.run(as: callers) { start.snapshot.advance(&dispatch) }
    }

    private func finishInTask(_ dispatch: Dispatch, from start: DispatchStart) {
        // Tasks of the main actor start in the order made, which they would not if they had to hop there.
        if runsOnMainActor {
            Task { @MainActor in await finish(dispatch, from: start, isolation: MainActor.shared) }
        } else {
            Task { await finish(dispatch, from: start, isolation: nil) }
        }
    }

    /// Awaits a tracked link's turn and the rest of its steps, and ends the run.
    @discardableResult
    private func finish(_ waiting: Dispatch, from arrival: DispatchStart, isolation: isolated (any Actor)?) async
        -> RouteOutcome
    {
        guard let tracking = waiting.tracking else { return .rejected }
        defer { runResumedLinks() }
        var (dispatch, start) = (waiting, arrival)
        if withQueue({ _ in tracking.link.state == .queued }) {
            await wait(for: tracking.link, isolation: isolation) { $0.startIfFirst(tracking.link) }
            // The links before it may have changed the routes or the guards, or paused the router.
            start = current()
            if start.snapshot !== arrival.snapshot { dispatch.forgetMatch() }
            if let answer = holdAtPause(&dispatch, from: start) { return end(&dispatch, with: answer, from: start) }
        }
        let timer = tracking.turn == nil ? nil : Task { try await endTurnInTime(of: tracking, isolation: isolation) }
        defer { timer?.cancel() }
        let answer = await Caller.linksOfTask.withValue(tracking.callers) {
            await dispatch.finish(in: start.snapshot.state, isolation: isolation)
        }
        return end(&dispatch, with: answer, from: start)
    }

    private func endTurnInTime(of tracking: Dispatch.Tracking, isolation: isolated (any Actor)?) async throws {
        // The clock overflows on much longer times.
        try await Task.sleep(for: min(max(withQueue { $0.turnTimeout }, .zero), .seconds(Int32.max)))
        withQueue { $0.endTurn(tracking.turn, of: tracking.link) }
        runResumedLinks()
    }

    /// Keeps or forgets a link whose run has come to an answer, reports its outcome, and only then ends its turn.
    @discardableResult
    private func end(_ dispatch: inout Dispatch, with answer: RouteOutcome, from start: DispatchStart) -> RouteOutcome {
        if case .held = answer { track(&dispatch, from: start) }
        guard let tracking = dispatch.tracking else { return dispatch.report(answer, in: start.snapshot) }
        let atPause = dispatch.match == nil
        guard let outcome = withQueue({ $0.endRun(of: tracking.link, with: answer, atPause: atPause) }) else {
            let cause = "no more than \(withQueue { $0.heldLimit }) links can be held"
            let error = RoutingError(.tooManyHeldLinks, cause, url: dispatch.url)
            return end(&dispatch, with: start.snapshot.state.fail(error), from: start)
        }
        defer { withQueue { $0.endTurn(tracking.turn, of: tracking.link) } }
        return Caller.run(as: tracking.callers) { dispatch.report(outcome, in: start.snapshot) }
    }

    // MARK: Held links

    func resume(_ picked: [TrackedLink]?) -> [RouteOutcome] {
        let resumed = withQueue { $0.resume(picked) }
        runResumedLinks()
        return withQueue { _ in resumed.map { $0.outcome ?? .held } }
    }

    func resumeAndWait(isolation: isolated (any Actor)?) async -> [RouteOutcome] {
        let links = withQueue { queue in
            _ = queue.resume(nil)
            return queue.linksToWaitFor
        }
        runResumedLinks()
        // A link that was held again may be resumed by a later one, so all are checked once more.
        while !Task.isCancelled, !withQueue({ _ in links.allSatisfy(\.isSettled) }) {
            for link in links { await wait(for: link, isolation: isolation) { _ in link.isSettled } }
        }
        return withQueue { _ in links.map { $0.outcome ?? .held } }
    }

    /// Runs resumed links for as long as one is first in the queue. One that meets an async step goes on in a task.
    private func runResumedLinks() {
        var runs: [Int: Int] = [:]
        while let tracking = withQueue({ $0.startResumedLink(in: self) }) {
            let start = current()
            var dispatch = Dispatch(tracking.link.request.url, context: tracking.link.request.context)
            dispatch.tracking = tracking
            // Other threads can keep resuming a link. This caller must still return, so the hundredth run goes to a task.
            runs[tracking.link.number, default: 0] += 1
            guard runs[tracking.link.number] != 100, let answer = advance(&dispatch, from: start) else {
                return finishInTask(dispatch, from: start)
            }
            end(&dispatch, with: answer, from: start)
        }
    }
}
