// A pattern takes a URL in many spellings, but an exclusion that is a regex or a plugin may know only one. So once a route
// has matched, the exclusions before it are also shown the other spellings that lead to that route.
extension RouteTable {
    /// The match's own entry if that is an exclusion, or else an earlier exclusion of another spelling of its URL.
    func exclusion(of match: RouteMatch, budget: WorkBudget) throws -> RouteEntry? {
        let entry = match.entry
        guard !entry.route.isExclusion else { return entry }
        for spelling in try match.request.spellings(leadingTo: entry) {
            var search = RouteSearch()
            while let other = search.nextCandidate(for: spelling, in: self), other.comesBefore(entry) {
                if other.route.isExclusion, try other.match(spelling, budget: budget) != nil { return other }
            }
        }
        return nil
    }
}

extension RouteRequest {
    /// The URL with its dot segments resolved, and with its host as written, in its usual spelling, and as a route spells it.
    fileprivate func spellings(leadingTo entry: RouteEntry) throws -> [RouteRequest] {
        var spellings = isResolved ? [try derived(text)] : []
        guard let range = parts.authority, let host = authority?.asciiLowercased else { return spellings }
        var usual = self
        for spelled in text.withNativeBytes({ hostSpellings(in: $0, for: entry) }) + [host] {
            let escaped = PercentCoding.escape(spelled.asciiLowercased) { !$0[$1].isOne(of: "/?#%") }
            let url =
                String(utf8: text.utf8.prefix(range.lowerBound)) + escaped
                + String(utf8: text.utf8.dropFirst(range.upperBound))
            guard !url.isIdentical(to: text) else { continue }
            usual = try derived(url)
            spellings.append(usual)
        }
        guard hostIsFirstSegment else { return spellings }
        let words = entry.prepared.pattern.utf8.split { !$0.isSlugByte }.filter { $0.contains(where: \.isCapital) }
        return try spellings + words.compactMap { try usual.spellingHost(as: String(utf8: $0)) }
    }

    private func hostSpellings(in url: Bytes, for entry: RouteEntry) -> [String] {
        guard let authority = authoritySubject(in: url) else { return [] }
        let spellsDefaults = [":80", ":443", "./"].contains { entry.prepared.pattern.offset(ofBytes: $0) != nil }
        return otherSpellings(of: authority, in: url, addingDefaults: spellsDefaults).map {
            $0.withBytes(in: url, EscapedSlash.revealed)
        }
    }
}
