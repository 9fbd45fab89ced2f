/// The values that a link is to carry, as decoded text.
public struct LinkValues: Sendable {
    /// The key under which a caller gives the segments of a last wildcard that has no name.
    static let wildcardKey: String = "*"

    /// The texts of one name.
    struct Value {
        /// Without any `[]`.
        let name: String
        /// Whether the caller wrote `[]` after the name, as the link then does too.
        var hasBrackets: Bool = false
        /// Whether the link has room for only one text, so that a list is written as `1,2`.
        var hasOneText: Bool = false
        var texts: [String] = []

        var spelling: String { hasBrackets ? name + "[]" : name }
    }

    /// By position, one for each field of the route. Any others follow, sorted.
    private(set) var values: [Value]
    private let fieldCount: Int
    var limits: MatchLimits = MatchLimits()
    /// The base that the link will be given, from the call or from ``RouteOptions/base``.
    public internal(set) var base: String?
    /// The items that the caller adds. They follow the definition's own, and those of the ``names`` that are no field's.
    public internal(set) var items: RouteRequest.Items = [:]

    package init(for fields: [RouteField]) {
        values = fields.lazy.filter { $0.source != .condition }.map {
            Value(name: $0.name, hasOneText: $0.source == .parameter || $0.source == .group)
        }
        fieldCount = values.count
    }

    /// Makes values to test a definition with. The key `*` gives the segments of a wildcard that has no name.
    public init(_ texts: [String: [String]]) {
        self.init(for: [])
        add(texts)
    }

    /// Sets the texts of one of the route's fields.
    mutating func set(_ texts: [String], named name: String, joiningLists: Bool = false) {
        guard let position = position(of: name) else { return }
        let isJoined = joiningLists && values[position].hasOneText && texts.count > 1
        values[position].texts = isJoined ? [texts.joined(separator: ",")] : texts
    }

    /// Adds texts by key. Those of `ids` and `ids[]` are one list, in that order.
    mutating func add(_ texts: [String: [String]], joiningLists: Bool = false) {
        let given = texts.filter { !$0.value.isEmpty }.map { key, texts in
            Value(name: ItemName.plain(key), hasBrackets: !ItemName.plain(key).isIdentical(to: key), texts: texts)
        }
        let sorted = (others + given).sortedStably {
            $0.name.isIdentical(to: $1.name)
                ? !$0.hasBrackets && $1.hasBrackets : Self.isOrdered($0.name, before: $1.name)
        }
        values.removeSubrange(fieldCount...)
        for value in sorted {
            if let position = values[..<fieldCount].firstIndex(where: { $0.name.isIdentical(to: value.name) }) {
                if values[position].texts.isEmpty { values[position].hasBrackets = value.hasBrackets }
                set(values[position].texts + value.texts, named: value.name, joiningLists: joiningLists)
            } else if values.last?.name.isIdentical(to: value.name) == true {
                values[values.count - 1].texts += value.texts
            } else {
                values.append(value)
            }
        }
    }

    /// The values that are no field's, the wildcard's among them.
    var others: [Value] { Array(values[fieldCount...]) }

    /// The names that have a value, sorted.
    public var names: [String] {
        values.filter { !$0.texts.isEmpty && $0.name != Self.wildcardKey }.map(\.spelling).sortedStably(
            by: Self.isOrdered)
    }

    /// The text of a name, or the first when it has several.
    public subscript(name: String) -> String? { all(name).first }

    /// Every text of a name. `ids` and `ids[]` are the same name.
    public func all(_ name: String) -> [String] {
        (position(of: name) ?? position(of: ItemName.plain(name))).map { values[$0].texts } ?? []
    }

    /// The segments for a wildcard that has no name.
    public var wildcard: [String] { values.count > fieldCount ? all(Self.wildcardKey) : [] }

    /// A name as the caller wrote it, with any `[]`.
    func spelling(of name: String) -> String { position(of: name).map { values[$0].spelling } ?? name }

    private func position(of name: String) -> Int? { values.indices.first { values[$0].name.isIdentical(to: name) } }

    /// Gives a default's text to each field that has no value or an equal one, and returns their names.
    mutating func fillIn(defaultsOf fields: [RouteField]) -> [String] {
        fields.compactMap { field in
            let given = all(field.name)
            guard let own = field.defaultValue?.value.texts[0], given.count <= 1 else { return nil }
            if let text = given.first, !text.isIdentical(to: own) {
                // `yes` and `true` are one value of a built-in type.
                guard let type = field.type, type.custom == nil,
                    let value = type.builtInValue(from: text) as? AnyHashable,
                    value == type.builtInValue(from: own) as? AnyHashable
                else { return nil }
            }
            set([own], named: field.name)
            return field.name
        }
    }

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
