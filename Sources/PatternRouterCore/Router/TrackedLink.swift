// The life of a link. Most links run from their match to their handler in one call, and are never tracked. A link is
// tracked from when it is held, waits for its turn or meets an async step, or from its arrival under `keepsOnlyLatestLink`.
//
//     State       Event                                         Next state
//     queued      its turn comes                                atGuards
//     queued      its caller's task is cancelled                ended (failed)
//     atGuards    its guards let it through                     inHandler
//     atGuards    a guard holds it, or it meets a pause         held, or ended: at the limit, or beside a newer copy
//     atGuards    a guard rejects it, it misses, or an error    ended
//     inHandler   the handler takes it, or throws               ended
//     inHandler   the handler declines                          atGuards, or discarded if that was asked meanwhile
//     inHandler   it is discarded                               inHandler: a handler is never interrupted
//     held        it is due, and its turn comes                 atGuards
//     any other   it is discarded                               discarded
//
// A run is the way to `held` or to an end, and each is reported to `onOutcome` once. So a held link that is discarded is
// not reported again. Any other is reported as rejected: its guard is cancelled and left behind, and no further guard,
// redirect, handler, `onUnmatched` or `onError` follows.

/// A link that the router keeps track of. `LinkQueue` makes the transitions above.
///
/// `@unchecked` is safe because its variables are touched only under the lock of its router's core.
final class TrackedLink: @unchecked Sendable {
    enum State: Equatable {
        /// It has matched, and waits for earlier links.
        case queued
        /// It is being matched, or is at an interceptor.
        case atGuards
        case inHandler(isDiscarded: Bool)
        case held(byPause: Bool)
        case discarded
        case ended(RouteOutcome)
    }

    /// The order of arrival.
    let number: Int
    /// The link as it came in.
    let request: RouteRequest
    var state: State = .atGuards
    /// Whether a `resume` has picked it since its last run began. A guard's answer may be older than that `resume`, so a
    /// link that is held while it is due runs again.
    var isDue: Bool = false
    /// Set while later links must wait for its run. Each run has another number, so that one cannot end the next one's turn.
    var turn: Int?
    /// What the queue sorts it by, while it is there.
    var rank: Int?
    /// Tasks to wake when it changes.
    var observers: [AsyncStream<Void>.Continuation] = []
    /// Where the guard that is being awaited will answer. Finishing it cancels a user's code, so not under the lock.
    var guardAnswer: AsyncThrowingStream<Interception, any Error>.Continuation?

    init(_ request: RouteRequest, number: Int) { (self.request, self.number) = (request, number) }

    var isHeld: Bool { if case .held = state { true } else { false } }
    var isInHandler: Bool { if case .inHandler = state { true } else { false } }

    /// Nil while a run is under way, or is to come.
    var outcome: RouteOutcome? {
        if case .ended(let outcome) = state { return outcome }
        return state == .discarded ? .rejected : isHeld && !isDue ? .held : nil
    }

    /// Whether it has an outcome, and no run that later links wait for.
    var isSettled: Bool { outcome != nil && turn == nil }

    /// The same for the copies of a link that the system delivers twice. A link with a context has no copy.
    var copyKey: ByteKey { ByteKey(request.context.isEmpty ? "=" + request.url : "#\(number)") }

    func wakeObservers() {
        for observer in observers { observer.finish() }
        observers = []
    }
}
