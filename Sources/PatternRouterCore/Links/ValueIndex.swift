import Foundation

/// Finds the typed routes that may stand for a value, by priority and then in the order added.
///
/// It is a trie of enum cases. A route is found by the case of each mount around it, and then by its own: `.course`,
/// then `.unit`. The trie is made when the first link is built, so a table that builds none pays nothing for it.
struct ValueIndex: Sendable {
    /// Takes the routes of several lists in the order tried.
    struct Candidates {
        /// Each in the order tried.
        private var lists: [ArraySlice<RouteEntry>] = []
        /// The constants of the value's case whatever their hash, since an `==` may ignore a part. They come last.
        var constants: [ArraySlice<RouteEntry>] = []

        mutating func add(_ list: [RouteEntry]) { if !list.isEmpty { lists.append(list[...]) } }

        mutating func next() -> RouteEntry? {
            var first: (list: Int, rank: RouteEntry.Rank)?
            for (index, list) in lists.enumerated() {
                if let rank = list.first?.rank, first.map({ rank < $0.rank }) ?? true { first = (index, rank) }
            }
            if let first { return lists[first.list].removeFirst() }
            guard !constants.isEmpty else { return nil }
            (lists, constants) = (constants, [])
            return next()
        }
    }

    /// What is found under one case.
    private final class Node {
        /// The routes of this case.
        var routes: [RouteEntry] = []
        /// Those that stand for one value of it, all together and by that value's hash.
        var constants: [RouteEntry] = []
        var constantsByHash: [Int: [RouteEntry]] = [:]
        /// For a mount, and at the root: the child's routes with a `write`, which may take any value, and its cases.
        var writers: [RouteEntry] = []
        var children: [EnumValue.Case: Node] = [:]

        func child(_ enumCase: EnumValue.Case) -> Node {
            if let known = children[enumCase] { return known }
            let added = Node()
            children[enumCase] = added
            return added
        }
    }

    /// Copies of a table share it until one of them changes.
    ///
    /// `@unchecked` is safe because it is touched only under `lock`, or while it is not shared.
    private final class Storage: @unchecked Sendable {
        let lock: NSLock = NSLock()
        let root: Node = Node()
        /// The routes that are not in the trie yet. Nil stands for all of them.
        var added: [RouteEntry]?
        /// The routes whose case is still unknown, which may stand for any value.
        var unknown: [RouteEntry] = []
    }

    private var storage: Storage = Storage()

    mutating func insert(_ entry: RouteEntry) {
        if isKnownUniquelyReferenced(&storage) { storage.added?.append(entry) } else { storage = Storage() }
    }

    mutating func routeWasRemoved() { storage = Storage() }

    /// `learnCase` is called once for each route whose case is unknown. It runs a user's code, so no lock is held.
    func candidates(for value: ReflectedValue, in table: RouteTable, learnCase: (RouteEntry) -> Void) -> Candidates {
        let added = storage.lock.withLock {
            let added = storage.added ?? table.typedEntries
            storage.added = []
            for entry in added { storage.unknown.insert(inOrder: entry) }
            return added
        }
        for entry in added where !entry.knowsItsCase { learnCase(entry) }
        return storage.lock.withLock {
            if !storage.unknown.isEmpty { storage.unknown = storage.unknown.filter { !addToTrie($0) } }
            var candidates = Candidates()
            candidates.add(storage.unknown)
            var (node, level): (Node, ReflectedValue?) = (storage.root, value)
            while let value = level {
                candidates.add(node.writers)
                guard let child = node.children[value.enumCase] else { break }
                candidates.add(child.routes)
                if !child.constants.isEmpty {
                    candidates.add(child.constantsByHash[ValueIdentity.hash(of: value.value)] ?? [])
                    candidates.constants.append(child.constants[...])
                }
                (node, level) = (child, child.children.isEmpty && child.writers.isEmpty ? nil : value.inner)
            }
            return candidates
        }
    }

    /// False while the route's case is unknown.
    private func addToTrie(_ entry: RouteEntry) -> Bool {
        var node = storage.root
        for mapping in entry.mappings {
            mapping.learnBareCase()
            switch mapping.inverse {
            case .unknown: return false
            case .impossible: return true
            case .identity: continue
            case .write: node.writers.insert(inOrder: entry)
            case .enumCase(let enumCase):
                node = node.child(enumCase)
                if mapping.childType == nil { node.routes.insert(inOrder: entry) }
            case .constant(let constant):
                node = node.child(ReflectedValue(constant).enumCase)
                node.constants.insert(inOrder: entry)
                node.constantsByHash[ValueIdentity.hash(of: constant), default: []].insert(inOrder: entry)
            }
        }
        return true
    }
}

extension RouteEntry {
    /// Whether each of its mappings knows how to take a value apart, or that it cannot.
    package var knowsItsCase: Bool { !mappings.contains(where: \.isUnknown) }
}
