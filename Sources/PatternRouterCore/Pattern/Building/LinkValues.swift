/// The values that a link is to carry, as decoded text.
public struct LinkValues: Sendable {
    /// The key under which a caller gives the segments of a last wildcard that has no name.
    static let wildcardKey: String = "*"

    /// By name without any `[]`: the key as the caller wrote it, and its texts.
    private var entries: [ByteKey: (key: String, texts: [String])] = [:]
    var limits: MatchLimits = MatchLimits()

    init() {}

    /// Makes values to test a definition with. The key `*` gives the segments of a wildcard that has no name.
    public init(_ texts: [String: [String]]) { for (key, own) in texts { set(own, named: key) } }

    mutating func set(_ texts: [String], named key: String) {
        guard !texts.isEmpty, let other = entries.updateValue((key, texts), forKey: Self.identity(of: key)),
            !other.key.isIdentical(to: key)
        else { return }
        // `ids` and `ids[]` are one list, in that order.
        let isFirst = key.utf8.count < other.key.utf8.count
        entries[Self.identity(of: key)] = isFirst ? (key, texts + other.texts) : (other.key, other.texts + texts)
    }

    /// The names that have a value, sorted.
    public var names: [String] { Self.names(in: entries) }

    private static func names(in entries: [ByteKey: (key: String, texts: [String])]) -> [String] {
        entries.values.map(\.key).filter { !$0.isIdentical(to: Self.wildcardKey) }.sortedStably(by: Self.isOrdered)
    }

    /// The text of a name, or the first when it has several.
    public subscript(name: String) -> String? { all(name).first }

    /// Every text of a name. `ids` and `ids[]` are the same name.
    public func all(_ name: String) -> [String] { entries[Self.identity(of: name)]?.texts ?? [] }

    /// The segments for a wildcard that has no name.
    public var wildcard: [String] { all(Self.wildcardKey) }

    /// The names that are none of some others, sorted.
    func names(outside declared: [String]) -> [String] {
        var others = entries
        // Most links have no others, which needs no copy to find out.
        guard entries.values.contains(where: { !declared.contains($0.key) }) else { return [] }
        for name in declared { others[Self.identity(of: name)] = nil }
        return Self.names(in: others)
    }

    func removing(_ names: [String]) -> LinkValues {
        var values = self
        for name in names { values.entries[Self.identity(of: name)] = nil }
        return values
    }

    /// Gives a default's text to each name that has no value or an equal one, and returns those names.
    mutating func fillIn(_ defaults: [CaptureLayout.Default]) -> [String] {
        var names: [String] = []
        for parameter in defaults {
            let (given, own) = (all(parameter.name), parameter.value.texts[0])
            guard given.count <= 1 else { continue }
            if let text = given.first, !text.isIdentical(to: own) {
                // `yes` and `true` are one value of a built-in type.
                guard let type = parameter.value.type, type.custom == nil,
                    let value = type.builtInValue(from: text) as? AnyHashable,
                    value == type.builtInValue(from: own) as? AnyHashable
                else { continue }
            }
            entries[Self.identity(of: parameter.name)] = (spelling(of: parameter.name), [own])
            names.append(parameter.name)
        }
        return names
    }

    /// A name as the caller wrote it, with any `[]`.
    func spelling(of name: String) -> String { entries[Self.identity(of: name)]?.key ?? name }

    private static func identity(of name: String) -> ByteKey { ItemName.key(name, ignoringCase: false) }

    /// By bytes, but `ids[2]` comes before `ids[10]`, since a list is read in the order of its items.
    private static func isOrdered(_ left: String, before right: String) -> Bool {
        let (leftList, rightList) = (ItemName.withoutIndex(left) ?? left, ItemName.withoutIndex(right) ?? right)
        guard leftList.isIdentical(to: rightList) else {
            return leftList.utf8.lexicographicallyPrecedes(rightList.utf8)
        }
        guard left.utf8.count == right.utf8.count else { return left.utf8.count < right.utf8.count }
        return left.utf8.lexicographicallyPrecedes(right.utf8)
    }
}
