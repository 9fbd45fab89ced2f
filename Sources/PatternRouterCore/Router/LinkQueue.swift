import Foundation

/// The links that a router tracks, and the rules for holding, resuming and discarding them.
///
/// `TrackedLink.swift` lists a link's states. Every method here runs under the router's lock, and calls no user's code.
///
/// Due links run one at a time, oldest first, so that they arrive in order. The one that is running has the turn,
/// until its run ends or it is discarded. So only the handler of a discarded link can overlap the next.
/// Whoever ends a run asks `takeTurn` for the next link, so no due link is left without someone to run it.
struct HeldLinks {
    /// A call of `resumeAndWait`.
    struct Waiter {
        let id: UUID = UUID()
        /// Those that have yet to reach an outcome, the oldest last.
        var links: [TrackedLink]
        let wake: AsyncStream<Void>.Continuation
    }

    static var maxOwnTasks: Int { 10_000 }
    /// A guard that always resumes and then holds would keep its link going round for ever.
    private static var maxIdleRounds: Int { 16 }

    var limit: Int = 100
    var keepsOnlyLatest: Bool = false
    private(set) var isPaused: Bool = false
    /// Tells a link that was not yet tracked whether it has missed a `resume`.
    private(set) var resumeCount: Int = 0

    /// Those that have not ended or been discarded, oldest first.
    private(set) var links: [TrackedLink] = []
    private var nextNumber: Int = 0
    private var placeCount: Int = 0
    private var ownTaskCount: Int = 0
    private var turn: TrackedLink?
    /// The rounds through the due links since one of them ended, or a user's own code asked for another.
    private var idleRounds: Int = 0
    /// The number of the link that each task, or each thread outside a task, is running.
    private var running: [Int: Int] = [:]
    private var waiters: [Waiter] = []

    // MARK: Running

    /// Tracks a link that set out when `resume` had been called so many times.
    mutating func add(_ request: RouteRequest, resumeCount earlier: Int) -> TrackedLink {
        // Which links a missed `resume(where:)` would have picked is not known. One check too many does no harm.
        let link = TrackedLink(request, number: nextNumber, isDue: earlier < resumeCount && !isPaused)
        link.parentNumber = running[Self.caller]
        if link.isDue, link.parentNumber == nil { idleRounds = 0 }
        nextNumber += 1
        links.append(link)
        return link
    }

    /// False when the router carries too many already.
    mutating func admitToOwnTask(_ link: TrackedLink) -> Bool {
        guard !link.isDiscarded else { return true }
        guard ownTaskCount < Self.maxOwnTasks else { return false }
        link.hasOwnTask = true
        ownTaskCount += 1
        return true
    }

    /// False when the link has been discarded.
    mutating func enterHandler(_ link: TrackedLink) -> Bool {
        guard !link.isDiscarded else { return false }
        link.state = .inHandler(isDiscarded: false)
        givePlaceUp(link)
        return true
    }

    mutating func handlerDeclined(_ link: TrackedLink) {
        guard case .inHandler(isDiscarded: true) = link.state else {
            link.state = .atGuards
            return
        }
        remove(link, as: .discarded)
    }

    /// Ends a run, and gives its outcome. Nil for a link that is to be held and finds no place, whose run goes on.
    mutating func endRun(of link: TrackedLink, with outcome: RouteOutcome) -> RouteOutcome? {
        guard !link.isDiscarded else {
            link.state = .ended(.rejected)
            return .rejected
        }
        guard case .held = outcome else {
            if turn === link { idleRounds = 0 }
            remove(link, as: .ended(outcome))
            return outcome
        }
        guard link.hasPlace || placeCount < limit else { return nil }
        if !link.hasPlace { placeCount += 1 }
        giveTaskUp(link)
        (link.state, link.hasPlace, link.parentNumber) = (.waiting, true, nil)
        return .held
    }

    private mutating func remove(_ link: TrackedLink, as state: TrackedLink.State) {
        links.remove(at: position(after: link.number) - 1)
        forget(link, as: state)
    }

    private mutating func forget(_ link: TrackedLink, as state: TrackedLink.State) {
        link.state = state
        givePlaceUp(link)
        giveTaskUp(link)
    }

    private mutating func givePlaceUp(_ link: TrackedLink) {
        if link.hasPlace { (link.hasPlace, placeCount) = (false, placeCount - 1) }
    }

    private mutating func giveTaskUp(_ link: TrackedLink) {
        if link.hasOwnTask { (link.hasOwnTask, ownTaskCount) = (false, ownTaskCount - 1) }
    }

    private func position(after number: Int) -> Int { links.partitioningIndex { $0.number > number } }

    // MARK: Who is calling

    /// Stands for the current task, or else the current thread. A task-local would tell the same, but binding one
    /// outside a task can corrupt memory in Swift 6.2's runtime. The task is safe to read, as only its identity is kept.
    private static var caller: Int {
        withUnsafeCurrentTask { $0?.hashValue } ?? Int(bitPattern: ObjectIdentifier(Thread.current))
    }

    /// Notes that the caller now runs a link. It must hand the result to `leave`.
    mutating func enter(_ link: TrackedLink) -> Int? {
        let outer = running.updateValue(link.number, forKey: Self.caller)
        if let outer, outer != link.number { link.parentNumber = outer }
        return outer
    }

    mutating func leave(to outer: Int?) { running[Self.caller] = outer }

    /// The links that the caller is a guard or a handler of, directly or through links that those have routed.
    private var callersLinks: [TrackedLink] {
        var own: [TrackedLink] = []
        var next = running[Self.caller]
        while let number = next, let link = links[..<position(after: number)].last, link.number == number,
            !link.isWaiting, !own.contains(where: { $0 === link })
        {
            own.append(link)
            next = link.parentNumber
        }
        return own
    }

    // MARK: Discarding

    /// Discards links, apart from the caller's own, and returns those that had not reached a handler.
    mutating func discard(_ picked: [TrackedLink]) -> [TrackedLink] {
        let own = callersLinks
        var discarded: [TrackedLink] = []
        for link in picked where !own.contains(where: { $0 === link }) {
            switch link.state {
            case .discarded, .ended: continue
            case .inHandler: link.state = .inHandler(isDiscarded: true)
            case .atGuards, .waiting:
                forget(link, as: link.isWaiting ? .ended(.rejected) : .discarded)
                discarded.append(link)
            }
            if turn === link { turn = nil }
        }
        links = links.filter { link in
            if case .ended = link.state { false } else { !link.isDiscarded }
        }
        wakeWaiters()
        return discarded
    }

    // MARK: Resuming

    mutating func pause() {
        isPaused = true
        makeNoneDue()
    }

    /// Makes some links due. With nil it makes all of them due, and ends a pause.
    mutating func resume(_ picked: [TrackedLink]?) {
        resumeCount += 1
        if running[Self.caller] == nil { idleRounds = 0 }
        if picked == nil { isPaused = false }
        for link in picked ?? links { link.isDue = true }
    }

    /// Starts the run of the next due link, unless another has the turn. `previous` is the link whose turn the caller has
    /// just run and reported.
    mutating func takeTurn(after previous: TrackedLink?) -> TrackedLink? {
        defer { wakeWaiters() }
        var start = 0
        if let previous, turn === previous { (turn, start) = (nil, position(after: previous.number)) }
        guard turn == nil, placeCount > 0 else { return nil }
        var next = links[start...].first { $0.isWaiting && $0.isDue }
        if next == nil, let first = links[..<start].first(where: { $0.isWaiting && $0.isDue }) {
            idleRounds += 1
            if idleRounds < Self.maxIdleRounds { next = first } else { makeNoneDue() }
        }
        guard let next else {
            idleRounds = 0
            return nil
        }
        (next.state, next.isDue, turn) = (.atGuards, false, next)
        return next
    }

    private mutating func makeNoneDue() {
        for link in links { link.isDue = false }
        wakeWaiters()
    }

    // MARK: Waiting for outcomes

    /// The links whose outcomes `resumeAndWait` gives. Nil when they could be waiting for the caller: when that is a
    /// guard, or the handler of the link that has the turn.
    var linksToWaitFor: [TrackedLink]? {
        guard callersLinks.allSatisfy({ $0.isInHandler && $0 !== turn }) else { return nil }
        return links.filter { !$0.isInHandler || $0 === turn }
    }

    mutating func add(_ waiter: Waiter) {
        waiters.append(waiter)
        wakeWaiters()
    }

    mutating func removeWaiter(_ id: UUID) { waiters = waiters.filter { $0.id != id } }

    private mutating func wakeWaiters() {
        for index in waiters.indices.reversed() {
            while waiters[index].links.last?.outcome != nil { waiters[index].links.removeLast() }
            if waiters[index].links.isEmpty { waiters.remove(at: index).wake.finish() }
        }
    }
}
