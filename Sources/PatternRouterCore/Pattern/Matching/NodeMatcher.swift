/// Matches a list of nodes against a subject: their literal start by comparison, and all that follows by a regex.
///
/// Paths that differ only in their start then share one compiled regex, which keeps a large table small
/// enough for the processor's caches.
package struct NodeMatcher: Sendable {
    private let start: String
    /// Nil when the start is all.
    private let rest: RegexMatcher?
    private let ignoresCase: Bool
    /// Where the nodes' fields stand among those of their route.
    let firstField: Int

    package init(_ written: [PatternNode], in component: URLComponent, ignoresCase: Bool, firstField: Int = 0) throws {
        let nodes = component == .host ? written.asCanonicalHost : written
        var start = ""
        var rest = nodes[...]
        while let text = rest.first?.plainText {
            start += text
            rest.removeFirst()
        }
        // A host stays whole, since a parameter is its port only by the colon before it.
        if component == .host, !rest.isEmpty { (start, rest) = ("", nodes[...]) }
        start.makeContiguousUTF8()
        self.start = start
        self.firstField = firstField
        self.ignoresCase = ignoresCase || component == .host
        self.rest =
            rest.isEmpty
            ? nil : try MatcherCache.shared.matcher(for: Array(rest), in: component, ignoresCase: self.ignoresCase)
    }

    var fields: [CaptureField] { rest?.fields ?? [] }

    /// Adds a span for each parameter and wildcard that took part. A miss adds none.
    func match(_ subject: Subject, in url: Bytes, budget: WorkBudget, into captures: inout CaptureDraft) throws -> Bool
    {
        let length = start.utf8.count
        guard subject.starts(with: start, in: url, ignoringCase: ignoresCase) else { return false }
        guard let rest else { return subject.range.count == length }
        return try rest.match(subject, from: length, in: url, firstField: firstField, budget: budget, into: &captures)
    }

    /// Whether text that is spelled as a subject fits, for a caller that has no URL.
    package func matches(_ text: some Sequence<UInt8>, budget: WorkBudget) throws -> Bool {
        var unused = CaptureDraft()
        return try Array(text).withBytes {
            try match(Subject(range: $0.indices, decoding: .plain), in: $0, budget: budget, into: &unused)
        }
    }
}

extension PatternNode {
    /// The text that the node is in a subject, when a comparison is enough to match it.
    fileprivate var plainText: String? {
        if case .literal(let text) = self, !text.utf8.contains(.slash) { return text }
        return isSeparator ? "/" : nil
    }
}

extension [PatternNode] {
    /// A host with its international labels in their canonical form, which is the spelling that every URL of that host is tried in.
    package var asCanonicalHost: [PatternNode] {
        map { node in
            switch node {
            case .literal(let text): .literal(InternationalHost.canonical(text))
            case .choice(let texts): .choice(texts.map(InternationalHost.canonical))
            case .group(let nodes): .group(nodes.asCanonicalHost)
            default: node
            }
        }
    }

    /// A canonical host without its port and its last dot, which a URL of that host need not have.
    package var hostName: [PatternNode] {
        var nodes = asCanonicalHost
        if let port = nodes.firstIndex(where: { $0.literals.contains { $0.utf8.contains(.colon) } }) {
            nodes.removeSubrange((port + 1)...)
        }
        guard let last = nodes.lastIndex(where: { !$0.isGroup }) else { return nodes }
        let names = nodes[last].literals.map { $0.withBytes { String(utf8: $0.withoutPortOrDot) } }
        if !names.isEmpty { nodes[last] = names.count == 1 ? .literal(names[0]) : .choice(names) }
        return nodes
    }
}
