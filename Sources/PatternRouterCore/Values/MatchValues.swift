import Foundation

/// The names of a match with its items gone through once, for a caller that reads many of them.
final class MatchValues {
    let match: RouteMatch
    /// The names of the captures and the items, each spelling once.
    private(set) var names: [String] = []
    private var query: [ByteKey: [String]] = [:]
    private var fragment: [ByteKey: [String]] = [:]

    init(_ match: RouteMatch) {
        self.match = match
        names = match.captures.names
        var seen = Set(names.map(ByteKey.init))
        for source in [ItemSource.query, .fragment] {
            var values: [ByteKey: [String]] = [:]
            for item in match.request.items(of: source) {
                values[key(item.name), default: []].append(item.value)
                if let list = ItemName.withoutIndex(item.name) { values[key(list), default: []].append(item.value) }
                if seen.insert(ByteKey(item.name)).inserted { names.append(item.name) }
            }
            if source == .query { query = values } else { fragment = values }
        }
    }

    func key(_ name: String) -> ByteKey {
        ItemName.key(name, ignoringCase: match.request.settings.caseInsensitiveItemNames)
    }

    func itemValues(named name: String, in source: ItemSource) -> [String] {
        (source == .query ? query : fragment)[key(name)] ?? []
    }

    func capture(named name: String) -> Capture? { match.capture(named: name, from: self) }

    var dictionary: [String: Capture] {
        var captures: [String: Capture] = [:]
        for name in distinct(names) { captures[name] = capture(named: name) }
        return captures
    }

    /// The names that can be keys of one dictionary, which takes all Unicode forms of a name for the same.
    ///
    /// An item's name in an unusual form must not stand in for another name, as `api\u{212A}ey` would for `apiKey`.
    func distinct(_ names: [String]) -> [String] {
        let usual = names.filter { $0.isNormalized || match.settles($0) }
        guard usual.count < names.count else { return names }
        var taken = Set(usual + match.reservedNames)
        return usual
            + names.filter {
                !$0.precomposedStringWithCanonicalMapping.isASCII && taken.insert($0).inserted
            }
    }
}

extension String {
    /// Whether the text is in Unicode's normal form C, as nearly all typed text is.
    fileprivate var isNormalized: Bool {
        isASCII || isIdentical(to: precomposedStringWithCanonicalMapping)
    }
}
