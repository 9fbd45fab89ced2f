// A guard that never runs lets every link through, so that must come to light.
extension RouterState {
    var idleGuardWarnings: [RouteWarning] {
        let allRoutes = interceptors.isEmpty ? [] : registry.allRoutes
        return interceptors.sorted { $0.key.text < $1.key.text }.flatMap { key, interceptors -> [RouteWarning] in
            let (scope, types) = (interceptors[0].id.scope, interceptors.compactMap(\.type))
            if !scope.prefix.isEmpty, routes(in: scope).allSatisfy(\.isExclusion) {
                return Self.warnings(forEmptyGroup: scope.prefix, among: allRoutes)
            }
            // Finding a scope's entries goes through the whole table, so only a typed guard has it done.
            let guarded = types.isEmpty ? [] : entries(under: key)
            guard let first = guarded.first.map(registry.table.info) else { return [] }
            return types.compactMap { $0.error(guarding: guarded) }.map {
                RouteWarning(kind: .idleGuard, route: first, cause: $0.cause, fix: $0.fix ?? "")
            }
        }
    }

    /// A group may be filled later, so it is reported only when a route outside it has its prefix.
    private static func warnings(forEmptyGroup prefix: String, among routes: [RouteInfo]) -> [RouteWarning] {
        let outside = routes.first {
            !$0.isExclusion && $0.pattern.startsWithBytes(of: prefix)
                && $0.pattern.utf8.dropFirst(prefix.utf8.count).first?.isOne(of: "/(?#") != false
        }
        guard let outside else { return [] }
        return [
            RouteWarning(
                kind: .idleGuard, route: outside,
                cause:
                    "The guard of the group \(prefix.quoted) never runs, since no route was added through that group.",
                fix: "Add the route through the group, or guard a table's values by their type.")
        ]
    }
}
