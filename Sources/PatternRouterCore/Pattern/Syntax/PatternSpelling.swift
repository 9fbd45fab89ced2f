// Writes nodes as pattern text that reads back the same.
extension [PatternNode] {
    var spelling: String {
        var text = ""
        for (index, node) in enumerated() {
            switch node {
            case .separator: text += "/"
            case .literal(let literal): text += literal.spelledAsLiteral
            case .choice(let texts): text += "{" + texts.map(\.spelledAsLiteral).joined(separator: "|") + "}"
            case .wildcard(let name, _): text += "/*" + (name ?? "")
            case .group(let nodes): text += "(" + nodes.spelling + ")"
            case .parameter(let parameter):
                let isAlone =
                    (index == 0 || self[index - 1].isSeparator) && (index + 1 == count || self[index + 1].startsSegment)
                text += parameter.spelling(isAlone: isAlone)
            }
        }
        return text
    }

    /// A path that ends in an empty segment needs one more slash, since the last is ignored.
    var pathSpelling: String { spelling + (last?.isSeparator ?? true ? "/" : "") }

    /// A host's wildcard has no slash, and its colons and brackets are literal unless a name follows.
    package var hostSpelling: String {
        map { node in
            switch node {
            case .wildcard: "*"
            case .group(let nodes): "(" + nodes.hostSpelling + ")"
            case .literal(let text) where text.isPlainHostText: text
            case .literal(let text) where text.hasPrefix("[") && text.utf8.contains(.colon): text
            case .parameter(let parameter): parameter.spelling(isAlone: false)
            default: [node].spelling
            }
        }.joined()
    }
}

extension PatternSyntax.Host {
    var spelling: String {
        switch self {
        case .any(let name): "*" + (name ?? "")
        case .labels(let nodes): nodes.hostSpelling
        }
    }
}

extension PatternSyntax {
    var schemeSpelling: String { schemes.count > 1 ? "{\(schemes.joined(separator: "|"))}" : schemes.joined() }

    /// The patterns that the optional groups of the host and the paths stand for.
    var expansions: some Sequence<String> & Sendable { PatternExpansions(syntax: self) }

    fileprivate var spelling: String {
        var text = schemes.isEmpty ? "" : schemeSpelling + ":"
        if let host { text += "//" + host.spelling }
        if let path {
            let spelled = path.pathSpelling
            if spelled.startsWithBytes(of: "//"), host == nil {
                // An empty host keeps an empty first segment from being read as the start of a host.
                text += "//" + spelled
            } else {
                text += pathIsBare ? String(utf8: spelled.utf8.dropFirst()) : spelled
            }
        }
        if !query.isEmpty { text += "?" + query.map(\.text).joined(separator: "&") }
        if requiresFragment { text += "#" + (fragmentPath?.pathSpelling ?? "") }
        if !fragmentConditions.isEmpty { text += "?" + fragmentConditions.map(\.text).joined(separator: "&") }
        return text
    }
}

private struct PatternExpansions: Sequence, IteratorProtocol, Sendable {
    private let syntax: PatternSyntax
    private var expansions: NodeExpansions

    init(syntax: PatternSyntax) {
        self.syntax = syntax
        expansions = NodeExpansions(of: [syntax.hostNodes ?? [], syntax.path ?? [], syntax.fragmentPath ?? []])
    }

    mutating func next() -> String? {
        guard let parts = expansions.next() else { return nil }
        var expansion = syntax
        if syntax.hostNodes != nil { expansion.host = .labels(parts[0]) }
        if syntax.path != nil { expansion.path = parts[1] }
        if syntax.fragmentPath != nil { expansion.fragmentPath = parts[2] }
        return expansion.spelling
    }
}

extension PatternNode {
    fileprivate var startsSegment: Bool { isWildcard || isSeparator }
}

extension PatternNode.Parameter {
    func spelling(isAlone: Bool) -> String {
        guard let name else { return ":" }
        if let type { return ":[\(name):\(type.name)]" }
        return isAlone ? ":\(name)" : ":[\(name)]"
    }
}

extension String {
    /// Whether the text needs no escape in a host: any colon in it comes before a port.
    fileprivate var isPlainHostText: Bool {
        utf8.drop { $0.isSlugByte || $0 == .dot }.enumerated().allSatisfy { $0 == 0 ? $1 == .colon : $1.isDigit }
    }

    /// Pattern text that stands for exactly this text.
    var spelledAsLiteral: String {
        guard !hasOnlySlugBytes else { return self }
        let escaped = PercentCoding.escape(self) { bytes, offset in bytes[offset] > .space && bytes[offset] != .percent
        }
        return String(utf8: escaped.utf8.flatMap { $0.isOne(of: #"/(){}*:\<>[]|?#^"#) ? [.backslash, $0] : [$0] })
    }
}
