/// Where a URL has `name=value` items.
package enum ItemSource: String, Sendable {
    case query, fragment
}

/// Goes through the items of a query or a fragment as they stand in the URL, and decodes nothing.
struct ItemScanner: Sequence, IteratorProtocol {
    typealias Item = (name: Range<Int>, value: Range<Int>)

    let url: Bytes
    private(set) var rest: Range<Int>
    let decoding: Decoding
    let ignoresCase: Bool

    mutating func next() -> Item? {
        while !rest.isEmpty {
            let start = rest.lowerBound
            let end = url.position(of: .ampersand, in: rest)
            rest = Swift.min(end + 1, rest.upperBound)..<rest.upperBound
            let mark = url.position(of: .equals, in: start..<end)
            if start < end { return (start..<mark, Swift.min(mark + 1, end)..<end) }
        }
        return nil
    }

    /// Moves on to the next item that answers to a name, and gives the range of its value.
    mutating func nextValue(named wanted: String) -> Range<Int>? {
        while let item = next() {
            let written = url.part(item.name)
            let answers =
                decoding.changes(written)
                ? decoding.decode(written).withBytes { ItemName.answers($0, to: wanted, ignoringCase: ignoresCase) }
                : ItemName.answers(written, to: wanted, ignoringCase: ignoresCase)
            if answers { return item.value }
        }
        return nil
    }

    func decode(_ range: Range<Int>) -> String { decoding.decode(url.part(range)) }

    func name(of item: Item) -> String { ItemName.plain(decode(item.name)) }

    /// The name of the first item whose name starts with `prefix`.
    func firstName(startingWith prefix: String) -> String? {
        lazy.map(name).first { name in name.withBytes { $0.starts(with: prefix, ignoringCase: ignoresCase) } }
    }
}

/// The spellings of an item's name: `id[]` is `id`, and `id[0]` answers to both `id[0]` and `id`.
enum ItemName {
    /// The name without a last `[]`.
    static func plain(_ name: String) -> String {
        name.withBytes { bytes in
            let own = plain(bytes)
            return own.count == bytes.count ? name : String(utf8: own)
        }
    }

    /// The `id` of `id[0]`, or nil for a name with no index.
    static func withoutIndex(_ name: String) -> String? { name.withBytes { withoutIndex($0).map(String.init(utf8:)) } }

    /// The same for all names that are one name to a lookup.
    @inline(never)  // saves 2 KB
    static func key(_ name: String, ignoringCase: Bool) -> ByteKey {
        ByteKey(ignoringCase ? plain(name).asciiLowercased : plain(name))
    }

    /// Whether an item with this decoded name is one that a lookup of `wanted` gives.
    @inline(never)  // saves 13 KB
    static func answers(_ name: Bytes, to wanted: String, ignoringCase: Bool) -> Bool {
        wanted.withBytes { wanted in
            let (name, wanted) = (plain(name), plain(wanted))
            return name.equals(wanted, ignoringCase: ignoringCase)
                || withoutIndex(name)?.equals(wanted, ignoringCase: ignoringCase) == true
        }
    }

    private static func plain(_ name: Bytes) -> Bytes {
        let isList = name.count > 2 && name.last == UInt8(ascii: "]") && name[name.count - 2] == UInt8(ascii: "[")
        return isList ? name.part(0..<name.count - 2) : name
    }

    private static func withoutIndex(_ name: Bytes) -> Bytes? {
        guard name.last == UInt8(ascii: "]"), let open = name.dropLast().lastIndex(where: { !$0.isDigit }),
            name[open] == UInt8(ascii: "["), open > 0, open + 2 < name.count
        else { return nil }
        return name.part(0..<open)
    }
}
