// Shows what a pattern stands for.
extension PatternRoute {
    /// The PCRE2 regex for the decoded path, in which each segment follows a slash and the root is empty.
    ///
    /// `(?C1)` marks where a value is checked against its type.
    public var regex: String { regexes.first { $0.part == "path" }?.regex ?? ".*" }

    /// The regex of each part that has one: `host`, `path`, `?item`, `fragment` and `#?item`.
    package var regexes: [(part: String, regex: String)] {
        compiled.syntax.parts.compactMap { part in
            let writer = part.nodes.flatMap {
                try? RegexWriter($0, in: part.component, ignoresCase: compiled.ignoresCase)
            }
            return writer.map { (part.title, $0.regex) }
        }
    }

    /// The patterns that the optional groups stand for, in the order tried. They are made one at a time.
    public var expansions: some Sequence<String> & Sendable { compiled.syntax.expansions }
}

extension PatternPart {
    /// The part's name in a listing.
    fileprivate var title: String {
        switch self {
        case .schemes: "scheme"
        case .host: "host"
        case .path: "path"
        case .condition(let condition, .query): "?" + condition.item
        case .condition(let condition, .fragment): "#?" + condition.item
        case .fragment: "fragment"
        }
    }
}
