/// A route that is dead, or probably does not say what was meant.
public struct RouteWarning: Sendable, CustomStringConvertible {
    /// What is wrong. Later versions may add kinds.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// The name of the kind.
        public let description: String

        /// An earlier route matches every URL that this one does.
        public static let shadowed: Kind = Kind(description: "shadowed")
        /// No URL can reach the route and match it.
        public static let neverMatches: Kind = Kind(description: "neverMatches")
        /// The pattern is valid, but looks like a mistake.
        public static let likelyMistake: Kind = Kind(description: "likelyMistake")
        /// URLs of some namespace never reach a global exclusion.
        public static let unreachedExclusion: Kind = Kind(description: "unreachedExclusion")
        /// A guard never runs: it has a type that no route of its scope has, or its group has no route. The warning's
        /// route is the first that it seems meant for.
        public static let idleGuard: Kind = Kind(description: "idleGuard")
    }

    /// What is wrong.
    public let kind: Kind
    /// The route that the warning is about.
    public let route: RouteInfo
    /// What is wrong, as a sentence.
    public let cause: String
    /// What to do about it, as a sentence.
    public let fix: String

    /// The route, the cause and the fix.
    public var description: String { "\(route.title): \(cause) \(fix)" }
}

extension RouteInfo {
    /// The name and the pattern, for a message.
    var title: String { name.map { "\($0.quoted) (\(pattern.shortened))" } ?? pattern.shortened }
}

extension RouteProvider {
    /// Finds routes that are shadowed, can never match or look like mistakes. It reports only what it can prove.
    ///
    /// A route that declines passes URLs on, which is not known here: it still counts as shadowing. A typed
    /// route does not shadow a value that its fields refuse. To find a case's labels, its function is called with samples
    /// that the route matches.
    public func warnings() -> [RouteWarning] {
        let routes = routeSnapshot
        return TableCheck(routes).warnings + (routes.router()?.idleGuardWarnings ?? [])
    }
}
