import Foundation

/// The part of a router's table that one `Router` value stands for: the root, a namespace or a group.
struct RouterScope: Hashable, Sendable {
    enum Step: Hashable {
        case namespace(String)
        case prefix(String)
        /// A group with no prefix, which is new each time.
        case unprefixed(UUID)
    }

    private(set) var steps: [Step] = []
    private(set) var namespace: String?
    /// The prefixes of all the steps, joined.
    private(set) var prefix: String = ""

    var isRoot: Bool { steps.isEmpty }
    var isGroup: Bool { steps.count > (namespace == nil ? 0 : 1) }

    /// Outer scopes are smaller: the root, then a namespace, then groups by depth.
    var depth: Int { 2 * steps.count - (namespace == nil ? 0 : 1) }

    func adding(_ step: Step) -> RouterScope {
        var scope: RouterScope = self
        switch step {
        case .namespace(let scheme):
            // A scope is in one namespace, so a second one replaces the first.
            scope.steps.removeAll { $0 == namespace.map(Step.namespace) }
            scope.namespace = scheme
        case .prefix(let text):
            scope.prefix = PatternPrefix.join(prefix, text)
        case .unprefixed:
            break
        }
        scope.steps.append(step)
        return scope
    }

    /// Whether another scope is this one or lies within it. The root holds every scope.
    func contains(_ other: RouterScope) -> Bool {
        isGroup ? other.steps.starts(with: steps) : namespace == nil || namespace == other.namespace
    }

    /// Whether a route belongs in this scope's listing. The root lists only the global routes.
    func lists(_ other: RouterScope) -> Bool { isRoot ? other.namespace == nil : contains(other) }
}

extension RouterScope {
    /// The scope of a route that is in no group.
    init(_ route: RouteInfo?) { self = route?.namespace.map { RouterScope().adding(.namespace($0)) } ?? RouterScope() }
}
