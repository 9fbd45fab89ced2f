/// What the decoders of one match share.
final class DecodingSource {
    let values: MatchValues
    /// The keys in brackets after each name: `filter[name]` gives `filter` the key `name`.
    private var bracketedKeys: [ByteKey: [String]] = [:]
    /// How many names with a value have been read, which tells whether an optional struct is there.
    var namesFound: Int = 0
    /// A type that holds itself, or tries one reading after another, must still come to an end.
    var stepsLeft: Int

    init(_ match: RouteMatch) {
        values = MatchValues(match)
        stepsLeft = 10_000 + 32 * match.url.utf8.count
        var seen: Set<ByteKey> = []
        for name in values.names where !match.settles(name) {
            let bytes = Array(name.utf8)
            var end = bytes.firstIndex(of: UInt8(ascii: "[")) ?? bytes.count
            for _ in 0..<MatchDecoder.maxDepth {
                guard end < bytes.count, bytes[end] == UInt8(ascii: "["),
                    let close = bytes[end...].firstIndex(of: UInt8(ascii: "]"))
                else { break }
                if seen.insert(values.key(String(utf8: bytes[...close]))).inserted {
                    bracketedKeys[values.key(String(utf8: bytes[..<end])), default: []].append(
                        String(utf8: bytes[end + 1..<close]))
                }
                end = close + 1
            }
        }
    }

    /// None for a name that the route or the caller has a say in, since items never fill those.
    func keys(inBracketsAfter name: String) -> [String] {
        values.match.reserves(name) || values.match.settles(name) ? [] : bracketedKeys[values.key(name)] ?? []
    }

    static func endless(_ type: Any.Type, name: String = "*") -> ParameterError {
        ParameterError(name: name, text: nil, wanted: type, note: "The type holds itself, so reading it would not end.")
    }
}
