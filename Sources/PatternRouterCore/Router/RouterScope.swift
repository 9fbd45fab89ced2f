import Foundation

/// The part of a router's table that one `Router` value stands for: the root, a namespace or a group.
package final class RouterScope: Sendable {
    package struct Group {
        /// In its normal spelling. Empty for a group that has none.
        let prefix: String
        /// The namespace that the group was made in.
        let home: String?
        /// Equal for the same group in the same parent. One with no prefix is new each time.
        let key: String

        init(prefix: String?, home: String?) {
            (self.prefix, self.home) = (prefix ?? "", home)
            key = RouterScope.field(home) + (prefix == nil ? "-" + UUID().uuidString : RouterScope.field(prefix))
        }
    }

    /// Where routes are added. It differs from the last group's home after `scheme(_:)` on that group.
    let namespace: String?
    /// Outermost first.
    let groups: [Group]
    /// The prefixes of all the groups, joined.
    package let prefix: String
    /// The keys of the scopes that hold this one, outermost first, and then its own. Each group, and the root, is
    /// followed by its part in this scope's namespace.
    let keys: [ByteKey]

    package init(namespace: String?, groups: [Group] = []) {
        self.namespace = namespace
        self.groups = groups
        var (prefix, path, keys) = ("", "", [ByteKey("")])
        if namespace != nil { keys.append(ByteKey(Self.field(namespace))) }
        for group in groups {
            if !group.prefix.isEmpty { prefix = PatternPrefix.join(prefix, group.prefix) }
            path += group.key
            keys.append(ByteKey(path + Self.field(group.home)))
            if namespace != nil, namespace != group.home { keys.append(ByteKey(path + Self.field(namespace))) }
        }
        (self.prefix, self.keys) = (prefix, keys)
    }

    /// A text with its length before it, so that joined ones cannot run into each other.
    private static func field(_ text: String?) -> String { text.map { String($0.utf8.count) + ":" + $0 } ?? "-" }

    /// Equal for the same scope.
    var key: ByteKey { keys[keys.count - 1] }
    var isRoot: Bool { keys.count == 1 }

    func entering(_ group: Group) -> RouterScope { RouterScope(namespace: group.home, groups: groups + [group]) }
}

/// Which scope each route belongs to, by its slot, so that one scope's can be found without going through all.
struct ScopeMembers: Sendable {
    private var scopes: [Int: RouterScope] = [:]
    /// A member stands under its own scope, and under each that holds it apart from the root.
    private var members: [ByteKey: Set<Int>] = [:]

    func scope(of number: Int) -> RouterScope? { scopes[number] }

    func members(within scope: RouterScope) -> Set<Int> { members[scope.key] ?? [] }

    mutating func insert(_ number: Int, in scope: RouterScope) {
        scopes[number] = scope
        for key in scope.keys.dropFirst() { members[key, default: []].insert(number) }
    }

    mutating func remove(_ number: Int) {
        for key in scopes.removeValue(forKey: number)?.keys ?? [] {
            members[key]?.remove(number)
            if members[key]?.isEmpty == true { members[key] = nil }
        }
    }
}
