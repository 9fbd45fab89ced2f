// Writes hosts and whole patterns as text that reads back the same.
extension [PatternNode] {
    /// A host's wildcard has no slash, and its colons and brackets are literal unless a name follows.
    var hostSpelling: String {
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

extension String {
    /// Whether the text needs no escape in a host: any colon in it comes before a port.
    fileprivate var isPlainHostText: Bool {
        utf8.drop { $0.isSlugByte || $0 == .dot }.enumerated().allSatisfy { $0 == 0 ? $1 == .colon : $1.isDigit }
    }
}
