// A host ignores case, also when it is the first segment of the path. Matchers compare bytes, so they are given a copy
// of the request whose host is spelled as they would have it. The copy's text is as long as the original, so what is
// captured in it can be read from the original, in the case that the link has.
extension RouteRequest {
    /// The request with the host that is its first segment in lower case. Nil when that changes nothing.
    func lowercasingHost() throws -> RouteRequest? {
        try firstSegmentHasCapitals ? respellingHost { $0 = $0.map(\.lowercased) } : nil
    }

    /// The request with a text, wherever its first segment has it in any case, spelled as given. Nil when that
    /// changes nothing.
    package func spellingHost(as literal: String) throws -> RouteRequest? {
        let wanted = Array(literal.utf8)
        guard hostIsFirstSegment, !wanted.isEmpty else { return nil }
        return try respellingHost { host in
            var start = 0
            while start + wanted.count <= host.count {
                let range = start..<start + wanted.count
                let isThere = host[range].elementsEqual(wanted) { $0.lowercased == $1.lowercased }
                if isThere { host.replaceSubrange(range, with: wanted) }
                start = isThere ? range.upperBound : start + 1
            }
        }
    }

    /// `change` is given the decoded host, and may change only the case of its letters.
    private func respellingHost(_ change: (inout [UInt8]) -> Void) throws -> RouteRequest? {
        guard let range = parts.authority else { return nil }
        var written: [(byte: UInt8, offset: Int, isEscaped: Bool)] = []
        text.withNativeBytes { PercentCoding.forEachByte(in: $0.part(range)) { written.append(($0, $1, $2)) } }
        var host = written.map(\.byte)
        change(&host)
        guard !host.elementsEqual(written, by: { $0 == $1.byte }) else { return nil }
        var url = Array(text.utf8)
        for (old, new) in zip(written, host) where old.byte != new {
            // The escapes of a letter's two cases, such as `%41` and `%61`, differ in one bit of their first digit.
            if old.isEscaped {
                url[range.lowerBound + old.offset + 1] ^= 2
            } else {
                url[range.lowerBound + old.offset] = new
            }
        }
        return try derived(String(utf8: url))
    }
}
