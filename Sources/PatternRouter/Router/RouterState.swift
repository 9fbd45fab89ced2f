import Foundation
import TextSupport

/// Everything that routing reads. A lookup takes a snapshot of it and then runs with no lock held.
struct RouterState: Sendable {
    /// What a router keeps for one route.
    final class Binding: Sendable, DecliningValue {
        let scope: RouterScope
        let handler: Router.Handler?

        init(scope: RouterScope, handler: Router.Handler?) {
            self.scope = scope
            self.handler = handler
        }

        var canDecline: Bool { handler != nil }

        @inline(never)
        func handle(_ match: RouteMatch) throws -> Bool { try handler?(match) ?? true }
    }

    struct Interceptor: Sendable {
        let id: InterceptorID
        let scope: RouterScope
        let answer: @Sendable (RouteMatch) throws -> Interception
    }

    var registry: RouteRegistry<Binding>
    /// The scope of each exclusion, which has no binding.
    var exclusionScopes: [RouteID: RouterScope] = [:]
    /// Outermost scope first, and then in the order added.
    var interceptors: [Interceptor] = []
    /// By namespace, with nil for the global one.
    var unmatchedHandlers: [String?: @Sendable (RouteRequest) -> Void] = [:]
    var onError: @Sendable (any Error) -> Void = { error in
        let lines: [String] = "PatternRouter: \(error)".split(separator: "\n").map { String($0).printable + "\n" }
        try? FileHandle.standardError.write(contentsOf: Data(lines.joined().utf8))
    }
    var onLog: (@Sendable (String) -> Void)?

    @inline(__always)
    func binding(in slot: Int) -> Binding? {
        guard case .value(let binding) = registry.targets[slot] else { return nil }
        return binding
    }

    func scope(of route: RouteInfo) -> RouterScope {
        binding(in: route.id.slot)?.scope ?? exclusionScopes[route.id] ?? RouterScope(route)
    }

    func routes(in scope: RouterScope) -> [RouteInfo] { registry.allRoutes.filter { scope.lists(self.scope(of: $0)) } }

    /// The routes that a scope lists under a pattern, which is taken to follow the scope's prefix.
    func routes(withPattern pattern: String, in scope: RouterScope) -> [RouteInfo] {
        registry.table.routes(withPattern: PatternPrefix.join(scope.prefix, pattern))
            .filter { scope.lists(self.scope(of: $0)) }
    }

    /// Removes routes, and returns what they held so that the caller can release it outside the lock.
    mutating func remove(_ ids: [RouteID]) -> [([RouteEntry], Binding?)] {
        ids.compactMap { id in
            let entries: [RouteEntry] = registry.table.entries(of: id)
            guard !entries.isEmpty else { return nil }
            let binding: Binding? = binding(in: id.slot)
            registry.remove(id)
            exclusionScopes[id] = nil
            return (entries, binding)
        }
    }
}

/// The lock and the state that a router shares with its namespaces and groups.
///
/// `@unchecked` is safe because `snapshot` and `held` are touched only under `lock`, and a snapshot
/// is changed only while no one else refers to it. No user's code, not even a `deinit`, runs under the lock,
/// so accesses cannot overlap either.
final class RouterCore: @unchecked Sendable {
    /// The state behind one reference, so that taking a snapshot is one retain.
    final class Snapshot {
        @exclusivity(unchecked) fileprivate(set) var content: Content

        fileprivate init(_ state: RouterState) { content = Content(state: state) }

        var state: RouterState { content.state }
    }

    /// A state that cannot be copied, so that a lookup reads it in place and counts none of its references.
    struct Content: ~Copyable {
        var state: RouterState

        @inline(never)
        func dispatch(_ url: String, context: [String: any Sendable]) -> RouteOutcome {
            state.dispatch(url, context: context)
        }

        @inline(never)
        func canRoute(_ url: String) -> Bool { (try? state.registry.firstMatch(url)) != nil }
    }

    private let lock: NSLock = NSLock()
    @exclusivity(unchecked) private var snapshot: Snapshot
    @exclusivity(unchecked) private var held: HeldLinks = HeldLinks()

    init(_ state: RouterState) { snapshot = Snapshot(state) }

    var state: RouterState { current().snapshot.state }

    @inline(__always)
    func current() -> (snapshot: Snapshot, resumeCount: Int) {
        lock.lock()
        defer { lock.unlock() }
        return (snapshot, held.resumeCount)
    }

    /// Changes the state. What `change` removes it must return, so that it is released after the lock.
    @discardableResult
    func update<Result>(_ change: (inout RouterState) throws -> Result) rethrows -> Result {
        var replaced: Snapshot?
        defer { withExtendedLifetime(replaced) {} }
        return try lock.withLock {
            if !isKnownUniquelyReferenced(&snapshot) {
                replaced = snapshot
                snapshot = Snapshot(snapshot.state)
            }
            return try change(&snapshot.content.state)
        }
    }

    /// Sets one field, and releases its old value after the lock.
    func set<Value>(_ field: WritableKeyPath<RouterState, Value>, to value: Value) {
        update { state in
            defer { state[keyPath: field] = value }
            return state[keyPath: field]
        }
    }

    @discardableResult
    func withHeldLinks<Result>(_ body: (inout HeldLinks) -> Result) -> Result { lock.withLock { body(&held) } }
}
