import Foundation

/// The lock and the state that a router shares with its namespaces and groups.
///
/// `@unchecked` is safe because the stored state is touched only under `lock`, or on the main actor. No user's
/// code, not even a `deinit`, runs under the lock.
final class RouterCore: @unchecked Sendable {
    /// The state as it was at one time. It is an object so that a link takes it with one reference count.
    final class Snapshot: Sendable {
        let state: RouterState

        fileprivate init(_ state: RouterState) { self.state = state }

        /// Inlined, this would copy the state, which adds a fifth to `Router.route`.
        @inline(never)
        func advance(_ dispatch: inout Dispatch) -> RouteOutcome? { dispatch.advance(in: state) }
    }

    /// What a link sets out with.
    struct DispatchStart: Sendable {
        let snapshot: Snapshot
        let resumeCount: Int
        let isPaused: Bool
        let keepsOnlyLatest: Bool
        let hasQueue: Bool
    }

    /// Whether the core is a `MainActorRouter`'s, whose steps must all run on the main actor.
    let runsOnMainActor: Bool
    /// How many synchronous steps are running, one inside another. Only a `MainActorRouter` counts, on the main actor.
    var stepDepth: Int = 0
    private let lock: NSLock = NSLock()
    private var latest: RouterState
    /// A copy of `latest`, made by the first link after a change.
    private var snapshot: Snapshot?
    private var queue: LinkQueue = LinkQueue()

    init(_ state: RouterState, runsOnMainActor: Bool) {
        latest = state
        self.runsOnMainActor = runsOnMainActor
    }

    var state: RouterState { lock.withLock { latest } }

    func current() -> DispatchStart {
        lock.withLock {
            let current = snapshot ?? Snapshot(latest)
            snapshot = current
            return DispatchStart(
                snapshot: current, resumeCount: queue.resumeCount, isPaused: queue.isPaused,
                keepsOnlyLatest: queue.keepsOnlyLatest, hasQueue: !queue.isEmpty)
        }
    }

    /// Changes the state. What `change` removes it must return, so that it is released after the lock.
    @discardableResult
    func update<Result>(_ change: (inout RouterState) throws -> Result) rethrows -> Result {
        try lock.withLock {
            // Dropping the snapshot first lets the table change in place, unless a link is still using it.
            snapshot = nil
            return try change(&latest)
        }
    }

    /// Sets one field, and releases its old value after the lock.
    func set<Value>(_ field: WritableKeyPath<RouterState, Value>, to value: Value) {
        update { state in
            defer { state[keyPath: field] = value }
            return state[keyPath: field]
        }
    }

    /// The links that `body` discards have their guards cancelled, and are released, after the lock.
    @discardableResult
    func withQueue<Result>(_ body: (inout LinkQueue) -> Result) -> Result {
        lock.lock()
        defer { unlockQueue() }
        return body(&queue)
    }

    /// Within the generic `withQueue` this is compiled for each caller, which takes 32 KB.
    private func unlockQueue() {
        let discarded = queue.justDiscarded.map { ($0, $0.guardAnswer) }
        queue.justDiscarded = []
        lock.unlock()
        for (_, guardAnswer) in discarded { guardAnswer?.finish() }
    }

    /// The test is a user's code, so it runs with no lock held.
    func links(where isPicked: (RouteRequest) -> Bool) -> [TrackedLink] {
        withQueue { $0.links }.filter { isPicked($0.request) }
    }
}
