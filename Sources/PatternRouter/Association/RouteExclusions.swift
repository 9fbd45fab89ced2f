/// The rules for one exclusion. They must hide no link that a later route takes, so what cannot be said is dropped.
///
/// They are compared with the link as written: decoded, `/admin%2Fx` would pass for `/admin/x`.
struct RouteExclusions {
    private(set) var components: [AssociationRule.Components] = []
    /// Whether the rules say all that the exclusion does, apart from other ways to escape it.
    private(set) var isWhole: Bool = true
    /// How many more ways the exclusion may be spelled out in. The ways of its parts multiply.
    private var room: Int = Site.maxSpellings

    /// `mostSegments` tells how many segments a link can have that starts with a text and that a later route takes.
    init(_ entry: Site.Entry, options: RouteOptions, mostSegments: (_ start: String) -> Int) {
        let model = entry.model
        switch entry.start {
        case .nodes(let nodes, isExact: true) where model.isExact && model.regex == nil:
            add(path: nodes, of: model, options: options, mostSegments: mostSegments)
        case .regex(_, let openings, isAnchored: true)
        where model.isExact && model.regex?.subject.isDecoded == true && model.regex?.keepsTrailingSlash == false
            && options.hostAsPath != .always:
            for opening in openings { add(opening) }
        default:
            isWhole = false
        }
    }

    private mutating func add(_ opening: RegexOpenings.Walk) {
        let text = opening.text.utf8.split(separator: .slash, omittingEmptySubsequences: false)
            .map { Self.escaped(String(utf8: $0)) }.joined(separator: "/")
        guard opening.isExact, !text.isEmpty, text.offset(ofBytes: "//") == nil else {
            isWhole = false
            return
        }
        // iOS ignores a last slash, so `/a/` and `/a/*` would hide `/a` too.
        let endsInSlash = text != "/" && text.utf8.last == .slash
        if endsInSlash, opening.ending != .everything {
            isWhole = false
            return
        }
        let open = endsInSlash ? "?*" : "*"
        components += AssociationRule.spellings(ofPath: opening.ending == .nothing ? text : text + open).map {
            AssociationRule.Components(
                path: $0, isCaseSensitive: opening.hasCaseSensitiveText || !opening.hasCaselessText)
        }
    }

    private mutating func add(
        path: [PatternNode], of model: RouteModel, options: RouteOptions, mostSegments: (String) -> Int
    ) {
        let paths = globs(of: path, mostSegments: mostSegments).flatMap(AssociationRule.spellings(ofPath:)).uniqued()
        let queries = queries(for: model.syntax.query)
        let fragments = fragments(of: model.syntax)
        // A rule that ignores case does so for item names too.
        let ignoresCase = model.ignoresCase && (model.syntax.query.isEmpty || options.caseInsensitiveItemNames)
        if ignoresCase != model.ignoresCase { isWhole = false }
        for path in paths {
            for query in queries {
                components += fragments.map {
                    AssociationRule.Components(path: path, query: query, fragment: $0, isCaseSensitive: !ignoresCase)
                }
            }
        }
    }

    private mutating func queries(for conditions: [Condition]) -> [AssociationRule.Query] {
        guard let first = conditions.first else { return [.text("*")] }
        // A dictionary cannot tell an empty item from a missing one, nor the first item of a name from the others.
        isWhole = false
        guard conditions.allSatisfy({ $0.requiresItem && PercentCoding.escape($0.item) == $0.item }) else { return [] }
        if conditions.allSatisfy({ $0.test == .present }) {
            let items = conditions.map(\.item).uniqued().map { AssociationRule.Item(name: $0, value: "?*") }
            return [.items(items)] + (conditions.count == 1 ? [.text(first.item)] : [])
        }
        guard conditions.count == 1, case .value(let nodes) = first.test else { return [] }
        return expansions(of: nodes).compactMap(\.literalText).flatMap { value in
            let item = first.item + "=" + PercentCoding.escape(value)
            return [AssociationRule.Query.text(item), .text(item + "&*")]
        }
    }

    private mutating func fragments(of syntax: PatternSyntax) -> [String] {
        guard syntax.requiresFragment || !syntax.fragmentConditions.isEmpty else { return ["*"] }
        isWhole = false
        guard let path = syntax.fragmentPath, syntax.fragmentConditions.isEmpty else { return [] }
        // A star before the end could run on into the fragment's items, and an empty rule takes a link with no `#`.
        return globs(of: path) { _ in .max }
            .filter { !$0.isEmpty && !$0.utf8.dropLast().contains { $0.isOne(of: "*?") } }
            .flatMap { $0 == "/*" ? [$0] : [$0, String($0.dropFirst())] }
    }

    private mutating func expansions(of nodes: [PatternNode]) -> [[PatternNode]] {
        let all = Array(NodeExpansions(of: [nodes], splitsChoices: true).prefix(room + 1))
        if all.count > room { isWhole = false }
        defer { room /= max(min(all.count, room), 1) }
        return all.prefix(room).map { $0[0] }
    }

    private mutating func globs(of nodes: [PatternNode], mostSegments: (String) -> Int) -> [String] {
        let all = expansions(of: nodes.withOptionalWildcards)
        let globs = all.compactMap { Self.glob(of: $0, mostSegments: mostSegments) }
        if globs.count < all.count { isWhole = false }
        return globs
    }

    /// Nil when no wildcard takes only links that the nodes do, or that no later route does.
    private static func glob(of nodes: [PatternNode], mostSegments: (String) -> Int) -> String? {
        var glob = ""
        for (index, node) in nodes.enumerated() {
            let endsSegment = index + 1 == nodes.count || nodes[index + 1].isSeparator
            switch node {
            case .separator where !endsSegment:
                glob += "/"
            case .literal(let text):
                glob += escaped(text)
            case .wildcard where endsSegment:
                glob += "*"
            case .parameter where node.kind == .string || node.kind == .path:
                guard endsSegment, glob.utf8.last == .slash else { return nil }
                glob += "?*"
            default:
                return nil
            }
        }
        guard nodes.contains(.anyValue) else { return glob }
        // `?*` takes slashes too. That is harmless only if no later route takes a longer link.
        let start = String(utf8: glob.utf8.prefix { !$0.isOne(of: "*?%") })
        let isOpenEnded = nodes.contains { $0.kind == .path || $0.isWildcard }
        let allowedSegments = isOpenEnded ? 0 : nodes.count(where: \.isSeparator)
        return mostSegments(start) <= allowedSegments ? glob : nil
    }

    private static func escaped(_ literal: String) -> String { PercentCoding.escape(literal, keeping: "@:,+!'()") }
}

extension [PatternNode] {
    /// The nodes with each wildcard as a group, so that an expansion has it either after a separator or not at all.
    fileprivate var withOptionalWildcards: [PatternNode] {
        map { node in
            switch node {
            case .wildcard: .group([.separator, node])
            case .group(let inner): .group(inner.withOptionalWildcards)
            default: node
            }
        }
    }
}
