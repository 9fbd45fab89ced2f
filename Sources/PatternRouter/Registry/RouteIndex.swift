/// A trie of shapes, which gives the entries that might match a URL, in the order to try them.
///
/// From the root, an edge for a literal scheme and then one for a host may be taken or left out.
/// Edges for segments follow.
struct RouteIndex: Sendable {
    /// Deeper shapes are cut short, which bounds the walk's recursion.
    private static var maxDepth: Int { 24 }

    /// Each field is a position in `nodes` or `buckets`, or -1.
    private struct Node {
        var anySegment: Int32 = -1
        var anyHost: Int32 = -1
        /// The entries whose paths end here.
        var ending: Int32 = -1
        /// The entries whose paths may go on.
        var open: Int32 = -1
        var hasLiteralSegments: Bool = false
        var hasLiteralHosts: Bool = false
    }

    private var nodes: [Node] = [Node()]
    private var edges: EdgeTable = EdgeTable()
    /// Each in the order tried.
    private var buckets: [[RouteEntry]] = []
    private var hasSchemes: Bool = false
    private var entryCount: Int = 0
    private var removalCount: Int = 0

    mutating func insert(_ entry: RouteEntry) {
        let bucket: Int = bucket(for: entry.prepared.shape)
        buckets[bucket].insert(entry, at: position(of: entry.rank, in: bucket))
        entryCount += 1
    }

    mutating func remove(_ entry: RouteEntry) {
        let bucket: Int = bucket(for: entry.prepared.shape)
        buckets[bucket].remove(at: position(of: entry.rank, in: bucket))
        entryCount -= 1
        removalCount += 1
        // Nodes are not unlinked one by one. The trie is made again once most of it may be unused.
        guard removalCount > entryCount + 64 else { return }
        let kept: [[RouteEntry]] = buckets
        self = RouteIndex()
        for entry in kept.joined() { insert(entry) }
    }

    private func position(of rank: RouteEntry.Rank, in bucket: Int) -> Int {
        var range: Range<Int> = buckets[bucket].indices
        while !range.isEmpty {
            let middle: Int = range.lowerBound + range.count / 2
            range = buckets[bucket][middle].rank < rank ? middle + 1..<range.upperBound : range.lowerBound..<middle
        }
        return range.lowerBound
    }

    /// Finds or makes the bucket of a shape.
    private mutating func bucket(for shape: RouteShape) -> Int {
        var node: Int = 0
        if let scheme = shape.scheme {
            hasSchemes = true
            node = child(of: node, text: scheme, role: .scheme)
        }
        switch shape.host {
        case .ignored:
            break
        case .any:
            if nodes[node].anyHost < 0 { nodes[node].anyHost = addNode() }
            node = Int(nodes[node].anyHost)
        case .literal(let host):
            nodes[node].hasLiteralHosts = true
            node = child(of: node, text: host, role: .host)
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
        let isOpen: Bool = shape.allowsMoreSegments || shape.segments.count > Self.maxDepth
        let existing: Int32 = isOpen ? nodes[node].open : nodes[node].ending
        guard existing < 0 else { return Int(existing) }
        if isOpen { nodes[node].open = Int32(buckets.count) } else { nodes[node].ending = Int32(buckets.count) }
        buckets.append([])
        return buckets.count - 1
    }

    private mutating func child(of parent: Int, text: String, role: EdgeTable.Role) -> Int {
        // Safe because the buffer is only lent, as `Bytes` requires.
        let label: UInt64 = EscapedSlash.hide(in: text).withUnsafeBufferPointer { EdgeTable.label($0, role: role) }
        var child: Int32 = edges.child(of: Int32(parent), label: label)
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

// MARK: Lookup

extension RouteIndex {
    /// The buckets that a URL reaches. Nearly always it is one, which needs no array.
    private struct Reached {
        var first: Int32 = -1
        var second: Int32 = -1
        var others: [Int32]?

        @inline(__always)
        mutating func add(_ bucket: Int32) {
            guard bucket >= 0 else { return }
            if first < 0 {
                first = bucket
            } else if second < 0 {
                second = bucket
            } else {
                addOther(bucket)
            }
        }

        @inline(never)
        private mutating func addOther(_ bucket: Int32) {
            if others == nil { others = [] }
            others?.append(bucket)
        }
    }

    /// Offers each candidate in order until `stops` returns true, and says whether it did.
    @inline(__always)
    func containsCandidate(for request: RouteRequest, where stops: (RouteEntry) throws -> Bool) rethrows -> Bool {
        var reached: Reached = Reached()
        walkHosts(from: 0, request, &reached)
        if hasSchemes, let range = request.parts.scheme {
            let label: UInt64 = request.url.withBytes { EdgeTable.label($0.part(range), role: .scheme) }
            let node: Int32 = edges.child(of: 0, label: label)
            if node >= 0 { walkHosts(from: node, request, &reached) }
        }
        guard reached.first >= 0 else { return false }
        guard reached.second < 0 else { return try merge(reached, until: stops) }
        return try buckets[Int(reached.first)].contains(where: stops)
    }

    @inline(never)
    private func merge(_ reached: Reached, until stops: (RouteEntry) throws -> Bool) rethrows -> Bool {
        let count: Int = 2 + (reached.others?.count ?? 0)
        // Safe because each cursor is set before it is read, and none needs to be destroyed.
        return try withUnsafeTemporaryAllocation(of: (bucket: Int, next: Int).self, capacity: count) { cursors in
            for index in 0..<count {
                let bucket: Int32 = index == 0 ? reached.first : reached.others?[safe: index - 2] ?? reached.second
                cursors.initializeElement(at: index, to: (Int(bucket), 0))
            }
            while true {
                var best: (index: Int, rank: RouteEntry.Rank)?
                for index in 0..<count where cursors[index].next < buckets[cursors[index].bucket].count {
                    let rank: RouteEntry.Rank = buckets[cursors[index].bucket][cursors[index].next].rank
                    if best.map({ rank < $0.rank }) ?? true { best = (index, rank) }
                }
                guard let index = best?.index else { return false }
                if try stops(buckets[cursors[index].bucket][cursors[index].next]) { return true }
                cursors[index].next += 1
            }
        }
    }

    @inline(__always)
    private func walkHosts(from node: Int32, _ request: RouteRequest, _ reached: inout Reached) {
        request.pathSubject.withBytes { walk(from: node, along: $0, at: 0, &reached) }
        let here: Node = nodes[Int(node)]
        if here.hasLiteralHosts || here.anyHost >= 0 { walkAfterHost(from: node, request, &reached) }
    }

    private func walkAfterHost(from node: Int32, _ request: RouteRequest, _ reached: inout Reached) {
        guard let label = request.authoritySubject?.withBytes({ EdgeTable.label($0, role: .host) }) else { return }
        request.pathSubjectAfterHost.withBytes { path in
            walk(from: edges.child(of: node, label: label), along: path, at: 0, &reached)
            walk(from: nodes[Int(node)].anyHost, along: path, at: 0, &reached)
        }
    }

    /// Follows the path from `start`, which is its end or the slash before a segment.
    private func walk(from first: Int32, along path: Bytes, at start: Int, _ reached: inout Reached) {
        var current: Int32 = first
        var position: Int = start
        while current >= 0 {
            let node: Node = nodes[Int(current)]
            reached.add(node.open)
            guard position < path.count else { return reached.add(node.ending) }
            guard node.hasLiteralSegments || node.anySegment >= 0 else { return }
            let end: Int = path.position(of: .slash, in: position &+ 1..<path.count)
            let literal: Int32 =
                node.hasLiteralSegments
                ? edges.child(of: current, label: EdgeTable.label(path.part(position &+ 1..<end), role: .segment)) : -1
            if literal >= 0, node.anySegment >= 0 { walk(from: node.anySegment, along: path, at: end, &reached) }
            current = literal >= 0 ? literal : node.anySegment
            position = end
        }
    }
}

extension Array {
    fileprivate subscript(safe index: Int) -> Element? { indices.contains(index) ? self[index] : nil }
}
