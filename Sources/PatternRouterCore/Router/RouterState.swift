import Foundation

/// Everything that routing reads. A lookup takes a snapshot of it and then runs with no lock held.
package struct RouterState: Sendable {
    /// What a router keeps for one route.
    package final class Binding: Sendable {
        let scope: RouterScope
        let handler: Callback<Bool>
        /// False for a route with no handler, which takes every URL that it matches.
        let canDecline: Bool
        /// For a route of a table, its value for this match, and then that of each mounted table on the way.
        let values: UncheckedSendable<[Any]>?

        package init(scope: RouterScope, handler: Callback<Bool>?, values: UncheckedSendable<[Any]>? = nil) {
            (self.scope, self.values, canDecline) = (scope, values, handler != nil)
            self.handler = handler ?? .immediate { _ in true }
        }

        /// The values of one type that a typed guard sees: the route's own, those of mounted tables, and their elements.
        func values<Value>(of type: Value.Type) -> [Value] {
            func values(in value: Any) -> [Value] {
                let own = (value as? Value).map { [$0] } ?? []
                // An optional casts to what it holds, which is one value and not two.
                guard Swift.type(of: value) is any ValueContainer.Type,
                    own.isEmpty || Swift.type(of: value) is any ValueList.Type
                else { return own }
                return own + ((value as? any ValueContainer)?.orderedElements.flatMap(values) ?? [])
            }
            // A mount that passes its child's value on gives the same one twice.
            let all = self.values?.content ?? []
            return all.indices.filter { $0 == 0 || ValueIdentity.compare(all[$0 - 1], all[$0]) != true }.flatMap {
                values(in: all[$0])
            }
        }
    }

    typealias Target = RouteRegistry<Binding>.Target

    package struct Interceptor: Sendable {
        package let id: InterceptorID
        /// Nil for an interceptor of every route.
        package let type: GuardedType?
        /// What to call for a route: one for each of its values, if the interceptor has a type.
        let callbacks: @Sendable (Binding) -> [Callback<Interception>]
    }

    package internal(set) var registry: RouteRegistry<Binding>
    /// By namespace, with nil for the global one.
    var unmatchedHandlers: [String?: @Sendable (RouteRequest) -> Void] = [:]
    var onError: @Sendable (any Error) -> Void = { error in
        let lines = "PatternRouter: \(error)".pieces(separatedBy: UInt8(ascii: "\n")).map { $0.printable + "\n" }
        try? FileHandle.standardError.write(contentsOf: Data(lines.joined().utf8))
    }
    var onLog: (@Sendable (String) -> Void)?
    var onOutcome: (@Sendable (RouteOutcome, RouteRequest, RouteMatch?) -> Void)?

    /// By slot.
    private var groupedRoutes: ScopeMembers = ScopeMembers()

    /// By the scope that they were added to, in the order added.
    package private(set) var interceptors: [ByteKey: [Interceptor]] = [:]

    init(registry: RouteRegistry<Binding>) { self.registry = registry }

    var routeSnapshot: RouteSnapshot {
        var snapshot = registry.snapshot(
            answer: { $0.values.map { .value($0.content[0]) } ?? .handler }, canDecline: \.canDecline)
        snapshot.router = { self }
        return snapshot
    }

    // MARK: Routing

    var hasInterceptors: Bool { !interceptors.isEmpty }

    /// The interceptors that guard a route, in the order that they run.
    func guards(of binding: Binding) -> [Callback<Interception>] {
        var found: [Callback<Interception>] = []
        for key in binding.scope.keys {
            for interceptor in interceptors[key] ?? [] {
                let own = interceptor.callbacks(binding)
                found += own
                if own.isEmpty, let type = interceptor.type, type.claimCheck(),
                    let error = type.error(guarding: entries(under: key))
                {
                    onError(error)
                }
            }
        }
        return found
    }

    /// The routes that the interceptors of one scope guard.
    package func entries(under key: ByteKey) -> [RouteEntry] {
        registry.table.entriesByRoute.map { $0[0] }.filter {
            !$0.route.isExclusion && scope(of: $0.route).keys.contains(key)
        }
    }

    /// Calls the handler of the URL's namespace, or else the global one if the search reached the global routes.
    func reportMiss(of url: String, context: [String: any Sendable], end: RouteSearch.End) {
        guard !unmatchedHandlers.isEmpty, let request = try? registry.table.request(for: url, context: context) else {
            return
        }
        let visible = registry.table.visibleRoutes(toScheme: request.scheme)
        if let own = unmatchedHandlers[visible.namespace] { return own(request) }
        if case .excluded(let entry) = end, entry.route.namespace != nil { return }
        if visible.includesGlobal { unmatchedHandlers[nil]?(request) }
    }

    func fail(_ error: RoutingError) -> RouteOutcome {
        onLog?(error.description)
        onError(error)
        return .failed(error)
    }

    // MARK: Routes

    /// Notes the scope of a route that has been added to the registry.
    mutating func assign(_ route: RouteID, to scope: RouterScope) {
        if !scope.groups.isEmpty { groupedRoutes.insert(route.slot, in: scope) }
    }

    mutating func insert(
        _ prepared: PreparedDefinition, name: String?, priority: Int, target: Target, in scope: RouterScope
    ) throws -> RouteEntry {
        let placement = RoutePlacement(namespace: scope.namespace, name: name, priority: priority)
        let entry = try registry.insert(
            prepared, as: placement, target: target, typing: RouteEntry.Typing(types: registry.options.types))
        assign(entry.route.id, to: scope)
        return entry
    }

    func scope(of route: RouteInfo) -> RouterScope {
        groupedRoutes.scope(of: route.id.slot) ?? RouterScope(namespace: route.namespace)
    }

    /// What a scope lists, in the order tried. The root lists only the global routes.
    package func routes(in scope: RouterScope) -> [RouteInfo] {
        guard !scope.groups.isEmpty else { return registry.table.routes(inNamespace: scope.namespace) }
        return registry.table.routes(inSlots: groupedRoutes.members(within: scope))
    }

    func scope(_ scope: RouterScope, lists route: RouteInfo) -> Bool {
        scope.groups.isEmpty
            ? route.namespace == scope.namespace : groupedRoutes.members(within: scope).contains(route.id.slot)
    }

    /// The routes that a scope lists under a pattern, which is the whole one with any prefix.
    func routes(withPattern pattern: String, in scope: RouterScope) -> [RouteInfo] {
        registry.table.routes(withPattern: pattern).filter { self.scope(scope, lists: $0) }
    }

    /// Removes routes, and returns what they held so that the caller can release it outside the lock.
    mutating func remove(_ ids: [RouteID]) -> [Any] {
        ids.compactMap { id in
            let entries = registry.table.entries(of: id)
            guard !entries.isEmpty else { return nil }
            defer { registry.remove(id) }
            groupedRoutes.remove(id.slot)
            return (entries, registry.targets[id.slot])
        }
    }

    /// Removes a scope's routes, interceptors and settings, and returns them as `remove` does.
    mutating func removeAll(in scope: RouterScope) -> [Any] {
        guard !scope.isRoot else {
            let old = self
            registry.removeAll()
            (groupedRoutes, interceptors, unmatchedHandlers) = (ScopeMembers(), [:], [:])
            return [old]
        }
        var removed = remove(routes(in: scope).map(\.id))
        for (key, own) in interceptors where own[0].id.scope.keys.contains(scope.key) {
            removed.append(interceptors.removeValue(forKey: key) as Any)
        }
        if scope.groups.isEmpty, let scheme = scope.namespace {
            registry.table.removeEmptyNamespace(scheme)
            removed.append(unmatchedHandlers.removeValue(forKey: scheme) as Any)
        }
        return removed
    }

    // MARK: Interceptors

    mutating func add(_ interceptor: Interceptor) {
        interceptors[interceptor.id.scope.key, default: []].append(interceptor)
    }

    mutating func remove(_ id: InterceptorID) -> Interceptor? {
        let key = id.scope.key
        guard let position = interceptors[key]?.firstIndex(where: { $0.id == id }) else { return nil }
        defer { if interceptors[key]?.isEmpty == true { interceptors[key] = nil } }
        return interceptors[key]?.remove(at: position)
    }
}
