// Writes nodes as pattern text that reads back the same.
extension [PatternNode] {
    package var spelling: String {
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
    package var pathSpelling: String { spelling + (last?.isSeparator ?? true ? "/" : "") }
}

extension PatternNode {
    fileprivate var startsSegment: Bool { isWildcard || isSeparator }
}

extension PatternNode.Parameter {
    package func spelling(isAlone: Bool) -> String {
        guard let name else { return ":" }
        if let type { return ":[\(name):\(type.name)]" }
        return isAlone ? ":\(name)" : ":[\(name)]"
    }
}

extension String {
    /// Pattern text that stands for exactly this text.
    var spelledAsLiteral: String {
        guard !hasOnlySlugBytes else { return self }
        let escaped = PercentCoding.escape(self) { bytes, offset in bytes[offset] > .space && bytes[offset] != .percent
        }
        return String(utf8: escaped.utf8.flatMap { $0.isOne(of: #"/(){}*:\<>[]|?#^"#) ? [.backslash, $0] : [$0] })
    }
}
