/// What can be proved about the URLs that one entry matches, from its definition's coverage or else its shape.
struct RouteModel {
    /// Patterns with more expansions than this are compared only for being the same.
    private static let maxExpansions: Int = 256

    let entry: RouteEntry
    let coverage: RouteCoverage
    let parses: RegexParses = RegexParses()
    /// Takes every URL that the entry matches. Its schemes are narrowed to the entry's namespace.
    private(set) var syntax: PatternSyntax = PatternSyntax()
    private(set) var ignoresCase: Bool = false
    /// A regex that takes every URL that the entry matches, and says more of them than `syntax` does.
    private(set) var regex: RegexRoute?

    /// Whether the entry also matches every URL that `regex`, or else `syntax`, takes.
    private(set) var isExact: Bool

    init(_ entry: RouteEntry) {
        self.entry = entry
        coverage = entry.prepared.definition.coverage
        isExact = coverage.isExact
        switch coverage.bound {
        case .pattern(let pattern, let patternIgnoresCase):
            (syntax, ignoresCase) = (pattern, patternIgnoresCase)
        case .exact(let route):
            (syntax.path, ignoresCase) = (route.nodes, route.ignoresCase)
        case .regex(let route):
            let tree = parses.tree(of: route.regex.source)
            if tree?.takesEverything(of: route) == true {
                syntax.path = nil
            } else {
                (regex, syntax, ignoresCase) = (route, PatternSyntax(route.shape), tree?.hasCaselessText ?? true)
            }
        case .prefixed(let prefix, let rest):
            guard case .regex(let route) = rest.bound, let tree = parses.tree(of: route.regex.source) else {
                fallthrough
            }
            let takesEverything = rest.isExact && tree.takesEverything(of: route)
            guard takesEverything || !tree.hasCaselessText else { fallthrough }
            (syntax, ignoresCase) = (prefix.compiled.syntax, prefix.compiled.ignoresCase)
            isExact = isExact && takesEverything
            syntax.path? += PatternSyntax(takesEverything ? .anything : route.shape).path ?? []
        case nil:
            (syntax, ignoresCase, isExact) = (PatternSyntax(entry.prepared.shape), true, false)
        }
        if let scheme = entry.route.namespace, syntax.schemes.isEmpty || syntax.schemes.contains(scheme) {
            syntax.schemes = [scheme]
        }
    }

    /// The same entry as URLs of one scheme meet it, or nil when none of them match it.
    func narrowed(toScheme scheme: String) -> RouteModel? {
        guard syntax.schemes.isEmpty || syntax.schemes.contains(scheme) else { return nil }
        var model = self
        model.syntax.schemes = [scheme]
        return model
    }

    /// Whether it matches the system's schemes without naming them, as `AlwaysMatchRoute` and a regex on the URL do.
    var takesSystemSchemes: Bool {
        switch coverage.bound {
        case .pattern(let pattern, _): pattern.path == nil && pattern.host == nil
        case .regex(let route): route.subject == .url
        default: false
        }
    }

    /// Whether it is a regex that matches only texts which start with `http`.
    var isRegexForTheWeb: Bool {
        guard let regex, let tree = parses.tree(of: regex.regex.source), tree.startsAtStart(under: regex.anchoring),
            let first = tree.spine.first(where: { tree.nodes[$0].length.upperBound > 0 }),
            case .literal(let characters, _) = tree.nodes[first].kind
        else { return false }
        return characters.starts(with: "http".unicodeScalars.map(\.value))
    }

    var path: [PatternNode] { syntax.path ?? [.wildcard(name: nil, offset: 0)] }

    /// The nodes with each group taken or left and each choice made, or nil when there are too many ways.
    static func expansions(of nodes: [PatternNode]) -> [[PatternNode]]? {
        let expansions = NodeExpansions(of: [nodes], splitsChoices: true).prefix(maxExpansions + 1).map { $0[0] }
        return expansions.count > maxExpansions ? nil : expansions
    }

    /// A URL with the entry's literals in their places, to ask the index which routes could cover it.
    func sample(options: RouteOptions) -> RouteRequest? {
        var options = options
        options.maxURLLength = .max
        if syntax.host == nil { options.hostAsPath = .never }
        let samples = SampleLinks(parses: parses)
        var expansions = SampleLinks.expansions(of: syntax, path: path)
        let host = syntax.hostNodes.map { samples.text(of: $0, in: .host) } ?? "x.x"
        let origin = (syntax.schemes.first.map { $0 + ":" } ?? "") + "//" + host
        return expansions.next().flatMap {
            try? RouteRequest(origin + samples.tail(of: $0, syntax: syntax), options: options)
        }
    }
}

extension PatternSyntax {
    /// A pattern that takes every URL of a shape, apart from letter case.
    fileprivate init(_ shape: RouteShape) {
        self.init()
        schemes = shape.scheme.map { [$0.asciiLowercased] } ?? []
        if case .literal(let text) = shape.host { host = .labels([.literal(text)]) }
        // Any segment or host may be an empty one, which only a wildcard takes.
        var nodes: [PatternNode] = []
        var isOpen = shape.allowsMoreSegments || shape.host == .any
        for segment in shape.host == .any ? [] : shape.segments {
            guard case .literal(let text) = segment else {
                isOpen = true
                break
            }
            nodes += text.isEmpty ? [.separator] : [.separator, .literal(text)]
        }
        path = nodes + (isOpen ? [.wildcard(name: nil, offset: 0)] : [])
    }
}

extension RegexTree {
    fileprivate var hasCaselessText: Bool {
        nodes.contains { if case .literal(_, isCaseless: true) = $0.kind { true } else { false } }
    }
}
