// A guard that never runs lets every link through, so that must come to light.
extension RouterState {
    var idleGuardWarnings: [RouteWarning] {
        interceptors.sorted { $0.key.text < $1.key.text }.flatMap { key, interceptors -> [RouteWarning] in
            let routes = entries(under: key)
            guard let first = routes.first else { return warnings(forEmptyGroup: interceptors[0].id.scope.prefix) }
            return interceptors.compactMap { $0.type?.error(guarding: routes) }.map {
                RouteWarning(
                    kind: .idleGuard, route: registry.table.info(of: first), cause: $0.cause, fix: $0.fix ?? "")
            }
        }
    }

    /// A group may be filled later, so it is reported only when a route outside it has its prefix.
    private func warnings(forEmptyGroup prefix: String) -> [RouteWarning] {
        let outside = registry.allRoutes.first {
            !$0.isExclusion && $0.pattern.startsWithBytes(of: prefix)
                && $0.pattern.utf8.dropFirst(prefix.utf8.count).first?.isOne(of: "/(?#") != false
        }
        guard !prefix.isEmpty, let outside else { return [] }
        return [
            RouteWarning(
                kind: .idleGuard, route: outside,
                cause:
                    "The guard of the group \(prefix.quoted) never runs, since no route was added through that group.",
                fix: "Add the route through the group, or guard a table's values by their type.")
        ]
    }
}
