/// The links that a router tracks, and the rules for taking turns, holding, resuming and discarding.
///
/// `TrackedLink.swift` lists a link's states. Every method here runs under the router's lock, and calls no user's code.
///
/// One queue has the links that take turns, new and resumed alike, oldest first. Only the first may set out. It leaves
/// the queue when its run has been reported, or its time is up. A new link then sets out in the task that waits with it,
/// and a resumed one is run by whoever ended the turn.
struct LinkQueue {
    /// Each costs a task, and a flood of links must not use up the memory.
    static var maxWaitingLinks: Int { 10_000 }
    /// A guard that always resumes and then holds would keep its link going round for ever.
    private static var maxReruns: Int { 16 }

    var heldLimit: Int = 100
    var keepsOnlyLatest: Bool = false
    var turnTimeout: Duration = .seconds(1)
    private(set) var isPaused: Bool = false
    /// Tells a link that was not yet tracked whether it has missed a `resume`.
    private(set) var resumeCount: Int = 0
    /// Those that have not ended or been discarded, oldest first.
    private(set) var links: [TrackedLink] = []
    /// Those whose guards are yet to be interrupted, which the core does once it has left the lock.
    var justDiscarded: [TrackedLink] = []

    private var queue: [TrackedLink] = []
    /// A link is here from its first hold until it reaches a handler, so that one that is held again finds room.
    private var held: [ByteKey: TrackedLink] = [:]
    /// How often each link, by number, has run since one ended, or a `resume` came from outside the queue.
    private var reruns: [Int: Int] = [:]
    private var lastNumber: Int = 0

    var isEmpty: Bool { queue.isEmpty }
    /// Whether too many links wait, for their turns or at async steps. The one that has the turn does not count.
    var isOverfull: Bool { links.count - held.count - min(queue.count, 1) > Self.maxWaitingLinks }

    // MARK: Turns

    /// Tracks a link that arrived when `resume` had been called so many times.
    mutating func add(_ request: RouteRequest, resumeCount earlier: Int) -> TrackedLink {
        lastNumber += 1
        let link = TrackedLink(request, number: lastNumber)
        // Which links a missed `resume(where:)` would have picked is not known. One check too many does no harm.
        link.isDue = earlier < resumeCount && !isPaused
        links.append(link)
        return link
    }

    /// Makes later links wait for this one's run.
    mutating func beginTurn(of link: TrackedLink, as state: TrackedLink.State = .atGuards) -> Int {
        lastNumber += 1
        link.turn = lastNumber
        move(link, to: state)
        return lastNumber
    }

    /// Lets later links go on, when a run has been reported or its time is up.
    mutating func endTurn(_ turn: Int?, of link: TrackedLink) {
        if link.turn == turn { link.turn = nil }
        update(link)
    }

    /// Starts a queued link if it is the first. False while it must wait.
    mutating func startIfFirst(_ link: TrackedLink) -> Bool {
        // A link that `resume(where:)` has picked stays due, to get past the pause.
        if link.state == .queued, link === queue.first {
            (link.state, link.isDue) = (.atGuards, link.isDue && isPaused)
        }
        return link.state != .queued
    }

    /// Starts the first link of the queue, if that is a resumed one.
    mutating func startResumedLink(in core: RouterCore) -> Dispatch.Tracking? {
        guard let link = queue.first, link.turn == nil else { return nil }
        reruns[link.number, default: 0] += 1
        link.isDue = false
        return Dispatch.Tracking(link: link, core: core, callers: runningCallers + [link], turn: beginTurn(of: link))
    }

    // MARK: One run

    /// False when the link has been discarded.
    mutating func enterHandler(_ link: TrackedLink) -> Bool {
        guard link.state != .discarded else { return false }
        if keepsOnlyLatest {
            // A link that stays held may be waiting for this very one, as for a sign-in callback.
            discard(links(before: link).filter { !$0.isHeld || $0.isDue })
            link.turn = nil
        }
        move(link, to: .inHandler(isDiscarded: false))
        return true
    }

    mutating func handlerDeclined(_ link: TrackedLink) {
        move(link, to: link.state == .inHandler(isDiscarded: true) ? .discarded : .atGuards)
    }

    /// Ends a run, and gives its outcome. Nil for a link that is to be held and finds no room, whose run goes on.
    mutating func endRun(of link: TrackedLink, with outcome: RouteOutcome, atPause: Bool) -> RouteOutcome? {
        guard link.state != .discarded else { return .rejected }
        guard outcome == .held else {
            if link.turn != nil { reruns = [:] }
            move(link, to: .ended(outcome))
            return outcome
        }
        if keepsOnlyLatest, !atPause { discard(links(before: link)) }
        let key = link.copyKey
        if let copy = held[key] {
            guard copy.number <= link.number else { return endRun(of: link, with: .rejected, atPause: atPause) }
            if copy !== link { discard([copy]) }
        } else if held.count >= heldLimit {
            return nil
        }
        held[key] = link
        move(link, to: .held(byPause: atPause))
        return .held
    }

    // MARK: Pausing, resuming and discarding

    mutating func pause() {
        isPaused = true
        for link in links.reversed() { update(link, isDue: false) }
    }

    /// Makes some links due, and returns those that were held until now. With nil it takes all, and ends a pause.
    mutating func resume(_ picked: [TrackedLink]?) -> [TrackedLink] {
        resumeCount += 1
        if picked == nil { isPaused = false }
        if callers.allSatisfy({ $0.turn == nil }) { reruns = [:] }
        let due = (picked ?? links).filter { !$0.isDue && reruns[$0.number, default: 0] < Self.maxReruns }
        for link in due { update(link, isDue: true) }
        return due.filter(\.isHeld)
    }

    /// The links whose outcomes `resumeAndWait` gives. A step cannot wait for later links, which may be waiting for it.
    var linksToWaitFor: [TrackedLink] {
        let own = callers.filter { $0.state == .atGuards || $0.turn != nil }.map(\.number).min() ?? .max
        return links.filter { $0.number < own && !$0.isInHandler }
    }

    /// Discards links, apart from the caller's own, and returns those that had not reached a handler.
    @discardableResult
    mutating func discard(_ picked: some Sequence<TrackedLink>) -> [TrackedLink] {
        let own = runningCallers
        var discarded: [TrackedLink] = []
        // From the newest, so that the arrays lose their last elements.
        for link in picked.reversed() where !own.contains(where: { $0 === link }) {
            if link.isInHandler {
                link.state = .inHandler(isDiscarded: true)
            } else if link.isHeld || link.outcome == nil {
                move(link, to: .discarded)
                discarded.append(link)
            }
        }
        justDiscarded += discarded
        return discarded.reversed()
    }

    /// The links of this router whose steps the running code belongs to.
    private var callers: [TrackedLink] { Caller.links.filter { links.dropFirst(links(before: $0).count).first === $0 } }
    var runningCallers: [TrackedLink] { callers.filter { $0.state == .atGuards || $0.isInHandler } }

    // MARK: Keeping the lists true

    private func links(before link: TrackedLink) -> ArraySlice<TrackedLink> {
        links[..<links.partitioningIndex { $0.number >= link.number }]
    }

    private mutating func move(_ link: TrackedLink, to state: TrackedLink.State) {
        link.state = state
        let isOver = !link.isHeld && link.outcome != nil
        if isOver { links.remove(at: links(before: link).count) }
        if isOver || link.isInHandler, !held.isEmpty, held[link.copyKey] === link { held[link.copyKey] = nil }
        if state == .discarded { link.turn = nil }
        update(link)
    }

    /// Puts a link in the queue or takes it out, as its state calls for, and wakes whoever waits for that.
    private mutating func update(_ link: TrackedLink, isDue: Bool? = nil) {
        link.isDue = isDue ?? link.isDue
        let belongs = link.turn != nil || (link.isHeld && link.isDue)
        if belongs, link.rank == nil {
            // Of the links that met a pause, the latest is to win, so it goes first.
            link.rank = keepsOnlyLatest && link.state == .held(byPause: true) ? .max - link.number : link.number
            queue.insert(link, at: position(of: link))
        } else if !belongs, link.rank != nil {
            queue.remove(at: position(of: link))
            link.rank = nil
        }
        if queue.isEmpty { reruns = [:] }
        if queue.first?.state == .queued { queue.first?.wakeObservers() }
        if link.isSettled { link.wakeObservers() }
    }

    private func position(of link: TrackedLink) -> Int { queue.partitioningIndex { $0.rank ?? 0 >= link.rank ?? 0 } }
}
