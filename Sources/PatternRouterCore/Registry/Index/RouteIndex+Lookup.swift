// Finds the candidates for a URL in two steps: a walk through the trie gives the buckets that the URL's shape fits,
// and a scan for required texts picks among the filtered entries of those buckets. Both give lists that are in the
// order to try, and `next` merges them.
extension RouteIndex {
    /// The entries that might match one URL, and how far they have been tried.
    struct Candidates {
        fileprivate var buckets: SmallArray = SmallArray()
        /// Positions in `filtered`, in the order to try.
        fileprivate var picked: SmallArray = SmallArray()
        fileprivate var nextPicked: Int = 0
        /// The rank of the entry that was taken last.
        fileprivate var lastRank: RouteEntry.Rank?

        fileprivate mutating func add(_ bucket: Int32) { if bucket >= 0 { buckets.append(bucket) } }
    }

    /// Adds those of a URL to candidates that are empty.
    func find(_ request: RouteRequest, _ candidates: inout Candidates) {
        request.text.withNativeBytes { url in
            request.path.withBytes(in: url) { walk(from: 0, along: $0, at: 0, &candidates) }
            if hasSchemes || nodes[0].hasHosts { findBySchemeAndHost(request, in: url, &candidates) }
            if !filters.isEmpty { pickByTexts(request, in: url, &candidates) }
        }
    }

    /// Takes the candidate that comes first.
    func next(of candidates: inout Candidates) -> RouteEntry? {
        var first: RouteEntry?
        for bucket in candidates.buckets {
            guard let entry = buckets[Int(bucket)].firstEntry(after: candidates.lastRank) else { continue }
            if first.map({ entry.rank < $0.rank }) ?? true { first = entry }
        }
        if candidates.nextPicked < candidates.picked.count {
            let picked = Int(candidates.picked[candidates.nextPicked])
            if first.map({ filtered[picked].rank < $0.rank }) ?? true {
                first = filtered[picked].entry
                candidates.nextPicked += 1
            }
        }
        if let first { candidates.lastRank = first.rank }
        return first
    }

    // MARK: Shapes

    @inline(never)  // saves 8 KB
    private func findBySchemeAndHost(_ request: RouteRequest, in url: Bytes, _ candidates: inout Candidates) {
        var schemeNode: Int32 = -1
        if hasSchemes, let range = request.parts.scheme {
            schemeNode = edges.child(of: 0, label: EdgeTable.label(url.part(range), role: .scheme))
            request.path.withBytes(in: url) { walk(from: schemeNode, along: $0, at: 0, &candidates) }
        }
        guard let authority = request.authoritySubject(in: url) else { return }
        request.pathAfterHost(in: url).withBytes(in: url) { path in
            func walkAfter(_ host: Subject, from node: Int32) {
                let label = host.withBytes(in: url) { EdgeTable.label($0.withoutPortOrDot, role: .host) }
                walk(from: edges.child(of: node, label: label), along: path, at: 0, &candidates)
            }
            func walkAfterHosts(of node: Int32) {
                guard node >= 0, nodes[Int(node)].hasHosts else { return }
                walk(from: nodes[Int(node)].anyHost, along: path, at: 0, &candidates)
                guard nodes[Int(node)].hasLiteralHosts else { return }
                walkAfter(authority, from: node)
                for spelling in request.otherSpellings(of: authority, in: url) { walkAfter(spelling, from: node) }
            }
            walkAfterHosts(of: 0)
            walkAfterHosts(of: schemeNode)
        }
    }

    /// Follows the path from `start`, which is its end or the slash before a segment.
    private func walk(from first: Int32, along path: Bytes, at start: Int, _ candidates: inout Candidates) {
        var current = first
        var position = start
        while current >= 0 {
            let node = nodes[Int(current)]
            candidates.add(node.open)
            guard position < path.count else { return candidates.add(node.ending) }
            guard node.hasLiteralSegments || node.anySegment >= 0 else { return }
            let (label, end) = EdgeTable.label(path, from: position &+ 1, role: .segment)
            let literal = node.hasLiteralSegments ? edges.child(of: current, label: label) : -1
            if literal >= 0, node.anySegment >= 0 { walk(from: node.anySegment, along: path, at: end, &candidates) }
            current = literal >= 0 ? literal : node.anySegment
            position = end
        }
    }

    // MARK: Required texts

    private func pickByTexts(_ request: RouteRequest, in url: Bytes, _ candidates: inout Candidates) {
        var sources: UInt8 = 0
        for index in candidates.buckets.indices { sources |= buckets[Int(candidates.buckets[index])].filteredSources }
        guard sources != 0 else { return }
        var found = SmallArray()
        while sources != 0 {
            let source = sources.trailingZeroBitCount
            sources &= sources - 1
            filters[source].addCandidates(for: request, in: url, source: RouteShape.Texts.sources[source], to: &found)
        }
        for position in found.indices {
            let id = found[position]
            guard filtered[Int(id)].entry != nil, candidates.buckets.contains(filtered[Int(id)].bucket) else {
                continue
            }
            candidates.picked.append(id)
        }
        if candidates.picked.count > 1 {
            candidates.picked.sort { [filtered] in filtered[Int($0)].rank < filtered[Int($1)].rank }
        }
    }
}

extension TextFilter {
    fileprivate func addCandidates(
        for request: RouteRequest, in url: Bytes, source: RouteShape.Texts.Source, to ids: inout SmallArray
    ) {
        guard let subject = source else {
            let whole = Subject(url, range: url.indices, decoding: .escapes)
            let hosts = request.authoritySubject(in: url).map { request.otherSpellings(of: $0, in: url) } ?? []
            guard !hosts.isEmpty else { return whole.withBytes(in: url) { addCandidates(in: $0, to: &ids) } }
            return ([whole] + hosts).flatMap { $0.withBytes(in: url, Array.init) }.withBytes {
                addCandidates(in: $0, to: &ids)
            }
        }
        guard subject != .url else { return request.url.withNativeBytes { addCandidates(in: $0, to: &ids) } }
        request.text(of: subject, in: url, withLastSlash: false).withBytes(in: url) { addCandidates(in: $0, to: &ids) }
        guard request.hasLastSlash(for: subject, in: url) else { return }
        request.text(of: subject, in: url, withLastSlash: true).withBytes(in: url) { addCandidates(in: $0, to: &ids) }
    }
}
