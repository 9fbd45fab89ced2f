/// Parses each regex once, however many checks read it.
final class RegexParses {
    private var parses: [(source: RegexSource, parsed: ParsedRegex?)] = []

    /// A model has a few regexes at most, so a list will do.
    func parse(_ source: RegexSource) -> ParsedRegex? {
        if let known = parses.first(where: { $0.source.parsesLike(source) }) { return known.parsed }
        parses.append((source, try? ParsedRegex(source)))
        return parses[parses.count - 1].parsed
    }

    func tree(of source: RegexSource) -> RegexTree? { parse(source)?.tree }
}

extension RegexSource {
    /// Whether another source has the same tree. The anchoring is no part of that.
    func parsesLike(_ other: RegexSource) -> Bool {
        text.isIdentical(to: other.text) && isCaseless == other.isCaseless && dialect == other.dialect
    }
}
