/// Takes one link through matches, interceptors, handlers and redirects, a step at a time.
///
/// A step is one call of an interceptor or a handler. `advance` runs steps until the run ends or one must be awaited,
/// and `finish` goes on from there. So a caller that cannot wait and one that can share every rule.
struct Dispatch: Sendable {
    /// One run of a tracked link.
    struct Tracking: Sendable {
        let link: TrackedLink
        let core: RouterCore
        /// What `Caller.links` is during its steps: the links whose steps began the run, and then its own.
        let callers: [TrackedLink]
        /// Nil when no link waits for this run.
        var turn: Int?
    }

    private static var maxRedirects: Int { 16 }

    /// Set once the link is tracked, from when it can be discarded.
    var tracking: Tracking?
    /// Whether a call of `open` waits for the link, and stops it when its task is cancelled.
    let isAwaited: Bool
    let context: [String: any Sendable]
    /// The match that is on its way to its handler, or at which the link ended.
    private(set) var match: RouteMatch?
    /// What the match's route holds, when it takes more than one step to deliver.
    private var binding: RouterState.Binding?
    /// The match's guards that have yet to answer, the next one last.
    private var guards: [Callback<Interception>]?
    /// The URL that is being routed, which is another than the link's after a redirect.
    private var currentURL: String
    /// The URLs that redirects have led away from, each with the name of the route whose guard did so.
    private var hops: [(url: String, route: String)] = []
    private var search: RouteSearch = RouteSearch()

    init(_ url: String, context: [String: any Sendable], isAwaited: Bool = false) {
        (currentURL, self.context, self.isAwaited) = (url, context, isAwaited)
    }

    /// The link as it came in.
    var url: String { hops.first?.url ?? currentURL }

    /// Nil when the next step must be awaited, or at the first match if no step is to be taken.
    ///
    /// Every call for one run is given the same state: the router's when the run began.
    mutating func advance(in state: RouterState, takesSteps: Bool = true) -> RouteOutcome? {
        do {
            while try shouldContinue() {
                guard let binding = try binding ?? findMatch(in: state), let match else { return miss(in: state) }
                if takesSteps, guards?.last == nil, case .immediate(let handler) = binding.handler {
                    if enterHandler(), try apply(isHandled: handler(match), in: state) { return .handled }
                    continue
                }
                self.binding = binding
                guard takesSteps, case .immediate(let interceptor) = guards?.last else { return nil }
                if let outcome = try apply(interceptor(match), in: state) { return outcome }
            }
            return .rejected
        } catch {
            return fail(error, in: state)
        }
    }

    /// Makes the search begin again.
    mutating func forgetMatch() { (search, match, binding, guards) = (RouteSearch(), nil, nil, nil) }

    /// Runs the link to its end. Every step that is not async runs on `isolation`.
    mutating func finish(in state: RouterState, isolation: isolated (any Actor)?) async -> RouteOutcome {
        while true {
            if let outcome = advance(in: state) { return outcome }
            // A link is tracked before it is awaited, and `advance` stops only at a match.
            guard let match, let tracking else { return .rejected }
            do {
                if case .suspending(let interceptor) = guards?.last {
                    let answer = try await tracking.core.answer(of: interceptor, on: match, for: tracking.link)
                    // With no answer the link is discarded or cancelled, and `shouldContinue` ends it, here or in `advance`.
                    if try shouldContinue(), let answer, let outcome = try apply(answer, in: state) { return outcome }
                } else if case .suspending(let handler) = binding?.handler, enterHandler() {
                    if try await apply(isHandled: handler(match), in: state) { return .handled }
                }
            } catch {
                return fail(error, in: state)
            }
        }
    }

    /// Searches on to the next match whose route makes a value of it, and gives that value. Nil for a miss.
    private mutating func findMatch(in state: RouterState) throws -> RouterState.Binding? {
        if !search.hasStarted { state.onLog?("Routing \(currentURL.withoutSecrets.quoted)") }
        while let found = try search.next(for: currentURL, context: context, in: state.registry.table) {
            match = found
            guard let binding = try state.registry.value(for: found) else {
                match = nil
                continue
            }
            if state.hasInterceptors { guards = state.guards(of: binding).reversed() }
            return binding
        }
        return nil
    }

    private var isDiscarded: Bool {
        tracking.map { tracking in tracking.core.withQueue { _ in tracking.link.state == .discarded } } ?? false
    }

    /// False when the link has been discarded. It throws when its caller's task has been cancelled.
    private func shouldContinue() throws -> Bool {
        guard !isDiscarded else { return false }
        if isAwaited { try Task.checkCancellation() }
        return true
    }

    /// False when the link has been discarded.
    private func enterHandler() -> Bool {
        tracking.map { tracking in tracking.core.withQueue { $0.enterHandler(tracking.link) } } ?? true
    }

    // MARK: Answers

    /// Nil when the run goes on.
    private mutating func apply(_ answer: Interception, in state: RouterState) throws -> RouteOutcome? {
        state.onLog?("An interceptor of route \(routeName) answered \(answer)")
        switch answer.action {
        case .proceed: guards?.removeLast()
        case .reject: return .rejected
        case .hold: return .held
        case .redirect(let target): try redirect(to: target)
        case .redirectToValue(let value, let items):
            try redirect(to: state.link(to: value, items: items, from: binding?.scope, origin: match?.request))
        }
        return nil
    }

    private mutating func apply(isHandled: Bool, in state: RouterState) -> Bool {
        state.onLog?("Route \(routeName) \(isHandled ? "handled" : "declined") it")
        guard !isHandled else { return true }
        if let tracking { tracking.core.withQueue { $0.handlerDeclined(tracking.link) } }
        (match, binding) = (nil, nil)
        return false
    }

    private mutating func redirect(to target: String) throws {
        hops.append((currentURL, routeName))
        currentURL = target
        forgetMatch()
        let isLoop = hops.contains { $0.url.isIdentical(to: target) }
        guard isLoop || hops.count > Self.maxRedirects else { return }
        let fault = isLoop ? "go in a loop" : "go on for over \(Self.maxRedirects) hops"
        let routes = hops.map(\.route).joined(separator: " -> ")
        throw RoutingError(.redirectLoop, "its redirects \(fault), through the routes \(routes)", url: url)
    }

    // MARK: Endings

    private func miss(in state: RouterState) -> RouteOutcome {
        guard !isDiscarded else { return .rejected }
        switch search.end {
        case .excluded(let entry): state.onLog?("The exclusion \(entry.route.description.quoted) matched it")
        case .refused(.host): state.onLog?("Its host is not allowed")
        case .refused(.scheme): state.onLog?("Its scheme is not allowed")
        case .exhausted: state.onLog?("No route handled it")
        }
        state.reportMiss(of: currentURL, context: context, end: search.end)
        return .unmatched
    }

    /// Reports an error of the search, or of the step that was running.
    func fail(_ error: any Error, in state: RouterState) -> RouteOutcome {
        guard !isDiscarded else { return .rejected }
        if isAwaited, Task.isCancelled, error is CancellationError {
            return state.fail(RoutingError(.cancelled, "its task was cancelled", url: url))
        }
        if let match { return state.fail(RoutingError(error, in: match)) }
        // Only the search fails with no match, and it says where.
        return state.fail(error as? RoutingError ?? RoutingError(.thrown, "\(type(of: error)) was thrown", url: url))
    }

    func report(_ outcome: RouteOutcome, in snapshot: RouterCore.Snapshot) -> RouteOutcome {
        guard let onOutcome = snapshot.state.onOutcome, let request = request(in: snapshot.state) else {
            return outcome
        }
        onOutcome(outcome, request, match)
        return outcome
    }

    /// The link as the caller gave it, even when it is too long to route.
    func request(in state: RouterState) -> RouteRequest? {
        var settings = state.registry.options.settings
        settings.maxURLLength = .max
        return try? settings.request(for: url, context: context)
    }

    private var routeName: String { (match?.entry.route.description ?? "").quoted }
}
