import Foundation

/// Finds the typed routes that can carry a value, in the order tried.
///
/// Routes are filed under a key: a case of an enum, a constant's hash, or "any value" for those with a `write`. A mount
/// is filed in the same way, and has a level of its own for the routes in it.
///
/// A function such as `Screen.artist` tells nothing of its case until it is called. So the first time that a case is
/// looked up, its values are given to each function whose case is still unknown. Those that take them show their own
/// case, be it this one or another, and are filed under it. After that a case is one dictionary lookup.
package struct ValueIndex: Sendable {
    /// A route, and the value's fields for it.
    struct Candidate {
        let entry: RouteEntry
        /// For each of the route's mappings, the arguments that would make the value.
        var arguments: [[Any]]
    }

    /// Where a constant is filed.
    package struct Key: Sendable {
        let enumCase: EnumValue.Case
        /// Nil for a case with no values, which needs none.
        let hash: Int?

        init(of value: Any) {
            let parts = EnumValue(value)
            enumCase = Self.enumCase(of: value, parts: parts)
            hash = parts?.fields.isEmpty == true ? nil : Self.hash(of: value, parts: parts)
        }

        fileprivate static func enumCase(of value: Any, parts: EnumValue?) -> EnumValue.Case {
            parts?.enumCase ?? EnumValue.Case(of: value)
        }

        fileprivate static func hash(of value: Any, parts: EnumValue?) -> Int {
            ValueIdentity.hash(of: parts?.fields ?? [value])
        }
    }

    /// What has been learned of the routes. Copies of a table share it until one of them changes.
    ///
    /// `@unchecked` is safe because its levels are touched only under `lock`. That is recursive, because learning a case
    /// calls a user's function, which could build a link.
    private final class Cache: @unchecked Sendable {
        let lock: NSRecursiveLock = NSRecursiveLock()
        /// Nil until the first link is built.
        var root: Level?
    }

    private var cache: Cache = Cache()

    mutating func insert(_ entry: RouteEntry) {
        // No other thread can see a cache that is not shared.
        if isKnownUniquelyReferenced(&cache) { cache.root?.insert(entry, depth: 0) } else { cache = Cache() }
    }

    mutating func routeWasRemoved() { cache = Cache() }

    /// The first route after a rank whose mappings can take a value apart. `parts` is that value's, if it is an enum.
    func candidate(for value: Any, parts: EnumValue?, after rank: RouteEntry.Rank?, in table: RouteTable) throws
        -> Candidate?
    {
        let root = cache.lock.withLock {
            if let root = cache.root { return root }
            let root = Level()
            for entry in table.typedEntries { root.insert(entry, depth: 0) }
            cache.root = root
            return root
        }
        return try candidate(for: value, parts: parts, after: rank, at: root)
    }

    private func candidate(for value: Any, parts: EnumValue?, after rank: RouteEntry.Rank?, at level: Level) throws
        -> Candidate?
    {
        var best: Candidate?
        for list in cache.lock.withLock({ level.lists(for: value, parts: parts) }) {
            for member in list.mounts {
                guard let inner = member.level, let arguments = try member.arguments(of: value, parts: parts),
                    let child = arguments.last.flatMap({ member.mapping.child?($0) }),
                    var found = try candidate(for: child, parts: EnumValue(child), after: rank, at: inner),
                    best.map({ found.entry.rank < $0.entry.rank }) ?? true
                else { continue }
                found.arguments.insert(arguments, at: 0)
                best = found
            }
            for member in list.routes[list.position(after: rank)...] {
                if let best, best.entry.rank < member.entry.rank { break }
                guard let arguments = try member.arguments(of: value, parts: parts) else { continue }
                best = Candidate(entry: member.entry, arguments: [arguments])
                break
            }
        }
        return best
    }
}

/// A route or a mount, as one level sees it.
private final class Member {
    let mapping: ValueMapping
    /// The route, or the first that was seen of a mount's.
    let entry: RouteEntry
    /// A mount's routes.
    let level: Level?
    var isFiled: Bool = false
    /// Whether it is a mount that wraps nothing, as `{ $0 }` does.
    var isIdentity: Bool = false

    init(_ mapping: ValueMapping, entry: RouteEntry) {
        (self.mapping, self.entry, level) = (mapping, entry, mapping.child == nil ? nil : Level())
    }

    /// What the mapping's function must be given to make a value. Nil when it cannot make it.
    func arguments(of value: Any, parts: EnumValue?) throws -> [Any]? {
        switch mapping.inverse {
        case .constant(let constant, let key):
            key.hash == nil || ValueIdentity.areEqual(constant, value) || ValueIdentity.compare(constant, value) == true
                ? [] : nil
        case .write(let write): try write(value)
        case .enumCase: isIdentity ? [value] : parts?.fields
        }
    }
}

/// The routes and mounts of one table.
private final class Level {
    struct List {
        /// By priority and then in the order added, whatever their namespaces.
        var routes: [Member] = []
        var mounts: [Member] = []

        func position(after rank: RouteEntry.Rank?) -> Int {
            guard let rank else { return 0 }
            return routes.partitioningIndex { rank < $0.entry.rank }
        }

        mutating func file(_ member: Member) {
            member.isFiled = true
            guard member.level == nil else { return mounts.append(member) }
            routes.insert(member, at: position(after: member.entry.rank))
        }
    }

    /// What is filed under one case of an enum, or under a type that is no enum.
    private final class Filing {
        var list: List = List()
        /// The constants that have values, by their hash.
        var constants: [Int: List] = [:]
        /// How many of `members` have been given values of this case.
        var probedCount: Int = 0
    }

    private var filings: [EnumValue.Case: Filing] = [:]
    private var anyValue: List = List()
    private var mounts: [ObjectIdentifier: Int] = [:]
    /// In the order added.
    private var members: [Member] = []

    func insert(_ entry: RouteEntry, depth: Int) {
        let mapping = entry.mappings[depth]
        var member = Member(mapping, entry: entry)
        if let position = mounts[ObjectIdentifier(mapping)] {
            member = members[position]
        } else {
            if member.level != nil { mounts[ObjectIdentifier(mapping)] = members.count }
            members.append(member)
            switch mapping.inverse {
            case .constant(_, let key):
                let own = filing(under: key.enumCase)
                if let hash = key.hash {
                    own.constants[hash, default: List()].file(member)
                } else {
                    own.list.file(member)
                }
            case .write: anyValue.file(member)
            case .enumCase: break
            }
        }
        member.level?.insert(entry, depth: depth + 1)
    }

    func lists(for value: Any, parts: EnumValue?) -> [List] {
        let own = filing(under: ValueIndex.Key.enumCase(of: value, parts: parts))
        let unprobed = members[own.probedCount...]
        own.probedCount = members.count
        for member in unprobed where !member.isFiled { learnCase(of: member, from: value, parts: parts) }
        // Hashing is slow, so a case with no constants is spared it.
        let constants = own.constants.isEmpty ? nil : own.constants[ValueIndex.Key.hash(of: value, parts: parts)]
        return [own.list, constants ?? List(), anyValue]
    }

    private func learnCase(of member: Member, from value: Any, parts: EnumValue?) {
        let mapping = member.mapping
        if member.level != nil, let made = mapping.make([value]), ValueIdentity.compare(made, value) != false {
            member.isIdentity = true
            return anyValue.file(member)
        }
        guard let fields = parts?.fields, let made = mapping.make(fields) else { return }
        // A closure can make a case that has more values than it was given, and so cannot be undone.
        guard let own = EnumValue(made), own.fields.count == mapping.arity else {
            member.isFiled = true
            return
        }
        filing(under: own.enumCase).list.file(member)
    }

    private func filing(under key: EnumValue.Case) -> Filing {
        if let known = filings[key] { return known }
        let added = Filing()
        filings[key] = added
        return added
    }
}
