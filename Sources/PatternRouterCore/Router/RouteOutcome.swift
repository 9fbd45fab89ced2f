/// What became of a URL that a router was given.
public enum RouteOutcome: Sendable {
    /// A route handled it.
    case handled
    /// It waits for `resume()`, or goes on in a task because a step must be awaited.
    case held
    /// No route handled it, or an exclusion matched.
    case unmatched
    /// An interceptor rejected it, or it was discarded on its way.
    case rejected
    /// The search stopped at an error, which also went to ``BasicRouter/onError``.
    indirect case failed(RoutingError)

    /// What `route` returns: true when the URL was handled or held.
    public var countsAsHandled: Bool {
        switch self {
        case .handled, .held: true
        case .unmatched, .rejected, .failed: false
        }
    }
}

extension RouteOutcome: Equatable {
    /// Whether two outcomes are the same. Failures are equal when they say the same.
    public static func == (left: RouteOutcome, right: RouteOutcome) -> Bool {
        switch (left, right) {
        case (.handled, .handled), (.held, .held), (.unmatched, .unmatched), (.rejected, .rejected): true
        case (.failed(let left), .failed(let right)): left.url == right.url && left.description == right.description
        default: false
        }
    }
}
