/// A trie of shapes, which gives the entries that might match a URL, in the order to try them.
///
/// From the root, an edge for a literal scheme and then one for a host may be taken or left out.
/// Edges for segments follow, and lead to a bucket of the entries of that shape. Regexes of the whole URL all have
/// the same shape, so an entry that requires texts is kept in a `TextFilter` instead, beside its bucket.
struct RouteIndex: Sendable {
    /// Deeper shapes are cut short, which bounds the walk's recursion.
    private static var maxDepth: Int { 24 }
    /// Trying this many entries costs about as much as a scan. So texts of the path are used only once a bucket has
    /// this many, while those of the URL as written always are.
    private static var uncrowdedBucketSize: Int { 3 }

    /// Each field is a position in `nodes` or `buckets`, or -1.
    struct Node {
        var anySegment: Int32 = -1
        var anyHost: Int32 = -1
        /// The entries whose paths end here.
        var ending: Int32 = -1
        /// The entries whose paths may go on.
        var open: Int32 = -1
        var hasLiteralSegments: Bool = false
        var hasHosts: Bool = false
        var hasLiteralHosts: Bool = false
    }

    /// The entries of one shape, in the order tried.
    struct Bucket {
        private(set) var entries: [RouteEntry] = []
        /// A bit for each source in which a filtered entry of this shape requires texts.
        var filteredSources: UInt8 = 0

        func firstEntry(after rank: RouteEntry.Rank?) -> RouteEntry? {
            let position = rank.map(count(upTo:)) ?? 0
            return position < entries.count ? entries[position] : nil
        }

        mutating func insert(_ entry: RouteEntry) { entries.insert(inOrder: entry) }

        mutating func remove(_ entry: RouteEntry) { entries.remove(at: count(upTo: entry.rank) - 1) }

        /// How many entries have this rank or come before it.
        private func count(upTo rank: RouteEntry.Rank) -> Int { entries.partitioningIndex { rank < $0.rank } }
    }

    /// An entry that is tried only when a filter names it, and the URL has reached its bucket.
    struct Filtered {
        let rank: RouteEntry.Rank
        let bucket: Int32
        /// Nil once it has been removed.
        var entry: RouteEntry?
    }

    private(set) var nodes: [Node] = [Node()]
    private(set) var edges: EdgeTable = EdgeTable()
    private(set) var buckets: [Bucket] = []
    private(set) var hasSchemes: Bool = false
    /// One for each source, or none while no entry is filtered.
    private(set) var filters: [TextFilter] = []
    /// By the id that the filters know.
    private(set) var filtered: [Filtered] = []
    private var filteredIDs: [ObjectIdentifier: Int] = [:]
    private var entryCount: Int = 0
    private var removalCount: Int = 0

    /// Every entry, in the order tried.
    var entries: [RouteEntry] {
        (buckets.flatMap(\.entries) + filtered.compactMap(\.entry)).sortedStably { $0.rank < $1.rank }
    }

    mutating func insert(_ entry: RouteEntry) {
        let bucket = bucket(for: entry.prepared.shape)
        entryCount += 1
        guard let texts = entry.prepared.shape.texts,
            texts.source == .url || buckets[bucket].entries.count >= Self.uncrowdedBucketSize
        else { return buckets[bucket].insert(entry) }
        if filters.isEmpty { filters = RouteShape.Texts.sources.map { _ in TextFilter() } }
        let source = RouteShape.Texts.sources.prefix { $0 != texts.source }.count
        if !isKnownUniquelyReferenced(&filters[source]) { filters[source] = filters[source].copy() }
        filters[source].insert(texts.texts, id: Int32(filtered.count))
        filteredIDs[ObjectIdentifier(entry)] = filtered.count
        filtered.append(Filtered(rank: entry.rank, bucket: Int32(bucket), entry: entry))
        buckets[bucket].filteredSources |= 1 << source
    }

    mutating func remove(_ entry: RouteEntry) {
        if let id = filteredIDs.removeValue(forKey: ObjectIdentifier(entry)) {
            filtered[id].entry = nil
        } else {
            let bucket = bucket(for: entry.prepared.shape)
            buckets[bucket].remove(entry)
        }
        entryCount -= 1
        removalCount += 1
        // Nodes and texts are not unlinked one by one. The index is made again once most of it may be unused.
        guard removalCount > entryCount + 64 else { return }
        let kept = entries
        self = RouteIndex()
        for entry in kept { insert(entry) }
    }

    /// Finds or makes the bucket of a shape.
    private mutating func bucket(for shape: RouteShape) -> Int {
        var node = 0
        if let scheme = shape.scheme {
            hasSchemes = true
            node = child(of: node, text: scheme, role: .scheme)
        }
        if shape.host != .ignored { nodes[node].hasHosts = true }
        switch shape.host {
        case .ignored:
            break
        case .any:
            if nodes[node].anyHost < 0 { nodes[node].anyHost = addNode() }
            node = Int(nodes[node].anyHost)
        case .literal(let host):
            nodes[node].hasLiteralHosts = true
            node = child(of: node, text: host.withBytes { String(utf8: $0.withoutPortOrDot) }, role: .host)
        }
        for segment in shape.segments.prefix(Self.maxDepth) {
            if case .literal(let text) = segment {
                nodes[node].hasLiteralSegments = true
                node = child(of: node, text: text, role: .segment)
            } else {
                if nodes[node].anySegment < 0 { nodes[node].anySegment = addNode() }
                node = Int(nodes[node].anySegment)
            }
        }
        let isOpen = shape.allowsMoreSegments || shape.segments.count > Self.maxDepth
        let existing = isOpen ? nodes[node].open : nodes[node].ending
        guard existing < 0 else { return Int(existing) }
        if isOpen { nodes[node].open = Int32(buckets.count) } else { nodes[node].ending = Int32(buckets.count) }
        buckets.append(Bucket())
        return buckets.count - 1
    }

    private mutating func child(of parent: Int, text: String, role: EdgeTable.Role) -> Int {
        let label = text.withBytes { bytes in
            // Copying only a text that has a slash saves 2% of adding a route.
            guard bytes.contains(.slash) else { return EdgeTable.label(bytes, role: role) }
            return EscapedSlash.hidden(in: text).withBytes { EdgeTable.label($0, role: role) }
        }
        var child = edges.child(of: Int32(parent), label: label)
        if child < 0 {
            child = addNode()
            edges.add(child: child, to: Int32(parent), label: label)
        }
        return Int(child)
    }

    private mutating func addNode() -> Int32 {
        nodes.append(Node())
        return Int32(nodes.count - 1)
    }
}
