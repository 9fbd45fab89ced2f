/// A table as the https links of one host meet it.
struct Site {
    /// An entry that can match links of the site.
    struct Entry {
        let model: RouteModel
        let start: Start

        var route: RouteInfo { model.entry.route }
    }

    /// What is known of an entry's paths.
    enum Start {
        /// The nodes, with no host among them, and whether they take only what the model's syntax does.
        case nodes([PatternNode], isExact: Bool)
        case regex(RegexTree, openings: [RegexOpenings.Walk], isAnchored: Bool)
    }

    /// The most ways in which one pattern or regex is spelled out. A wildcard stands for what is left.
    static let maxSpellings: Int = 64
    /// Stands for any host: a route that matches it names none.
    private static let anyHost: String = "site.invalid"

    let table: RouteTable
    /// Nil when the file is for the routes that name no host.
    let host: String?
    /// In the order tried.
    private(set) var entries: [Entry] = []
    /// The entries that only links of another host can match.
    private(set) var otherHosts: [RouteEntry] = []
    /// The scheme and host of the links that are shown, which `allowedHosts` lets in.
    private(set) var origin: String
    private let request: RouteRequest

    init(_ table: RouteTable, host: String?) throws {
        if let host { try Self.check(host) }
        self.table = table
        self.host = host
        origin = "https://" + (host ?? Self.anyHost)
        request = try Self.request(for: origin, in: table)
        if host == nil, let allowed = table.options.allowedHosts {
            let origins = allowed.lazy.flatMap { pattern in
                (0..<SampleLinks.variants).map {
                    "https://" + SampleLinks(variant: $0).text(of: pattern.nodes ?? [.anyValue], in: .host)
                }
            }
            origin =
                try origins.first { try table.options.refusal(of: Self.request(for: $0, in: table)) == nil } ?? origin
        }
        guard try table.options.refusal(of: Self.request(for: origin, in: table)) == nil else { return }
        let visible = table.visibleRoutes(toScheme: "https")
        for entry in table.entriesByRoute.joined() where visible.contains(namespace: entry.route.namespace) {
            guard let model = RouteModel(entry).narrowed(toScheme: "https") else { continue }
            if let start = try start(of: model) {
                entries.append(Entry(model: model, start: start))
            } else {
                otherHosts.append(entry)
            }
        }
    }

    /// Whether an entry matches a link whatever its host is. `tail` is the link from its path on.
    func matchesOnAnyHost(_ entry: RouteEntry, tail: String) -> Bool {
        (try? entry.prepared.definition.match(request.replacingURL(with: request.url + tail))) != nil
    }

    private static func request(for origin: String, in table: RouteTable) throws -> RouteRequest {
        var options = table.options
        options.maxURLLength = .max
        return try RouteRequest(origin, options: options)
    }

    private static func check(_ host: String) throws {
        guard host.isEmpty || host != host.printable || host.utf8.contains(where: { $0.isOne(of: "/\\?#@*%(){} ") })
        else { return }
        throw RegistryError("\(host.quoted) is not a host.", fix: "Give one host alone, as in www.example.com.")
    }

    /// Nil when the entry matches no link of the host.
    private func start(of model: RouteModel) throws -> Start? {
        if let regex = model.regex, let tree = model.parses.tree(of: regex.regex.source) {
            return start(of: regex, tree: tree)
        }
        if let pattern = model.syntax.host {
            guard host != nil || model.syntax.hostNodes == nil else { return nil }
            let syntax = PatternSyntax(host: pattern, path: nil)
            let compiled = try CompiledPattern(
                model.entry.prepared.pattern, syntax: syntax, ignoresCase: model.ignoresCase)
            return try compiled.matchEachPart(request) == nil ? nil : .nodes(model.path, isExact: true)
        }
        return request.hostIsFirstSegment ? withoutHost(model) : .nodes(model.path, isExact: true)
    }

    private func start(of regex: RegexRoute, tree: RegexTree) -> Start? {
        let isAnchored = tree.startsAtStart(under: regex.anchoring)
        let ownPrefix = request.hostIsFirstSegment ? "/" + (request.authority ?? "") : ""
        let isRelative = regex.subject == .relativePath
        let prefix = regex.subject == .url ? request.url : String(ownPrefix.dropFirst(isRelative ? 1 : 0))
        // A search can find its text in the host or the query, where it says nothing of the path.
        guard isAnchored || (prefix.isEmpty && regex.subject.isDecoded) else {
            let walk = RegexOpenings.Walk(isExact: false, stack: [RegexOpenings.Frame(node: tree.root)])
            return .regex(tree, openings: [walk], isAnchored: false)
        }
        let lacksSlash = !isAnchored || (isRelative && prefix.isEmpty)
        var openings = RegexOpenings(
            tree, subject: lacksSlash ? .value : regex.subject.isDecoded ? .path : .url, after: prefix,
            isWhole: regex.anchoring == .whole, limit: Self.maxSpellings
        ).openings
        for index in openings.indices where isAnchored && lacksSlash {
            openings[index].text = "/" + openings[index].text
        }
        return openings.isEmpty && !prefix.isEmpty ? nil : .regex(tree, openings: openings, isAnchored: isAnchored)
    }

    /// The path after the segment that `hostAsPath` makes of the host.
    private func withoutHost(_ model: RouteModel) -> Start? {
        let pieces = PathPiece.pieces(of: model.path)
        guard let first = pieces.first else { return nil }
        guard case .segment(let nodes) = first else {
            return .nodes([.wildcard(name: nil, offset: 0)], isExact: pieces.isLoneWildcard)
        }
        let syntax = PatternSyntax(path: [.separator] + nodes)
        // A link may write its host in any case, and an error here must not leave a route unclaimed.
        func fits(ignoringCase: Bool) -> Bool? {
            try? CompiledPattern("", syntax: syntax, ignoresCase: ignoringCase).matchEachPart(request) != nil
        }
        let mayBeAnyHost = host == nil && Array(nodes).countDeep { $0.kind != nil } > 0
        guard mayBeAnyHost || fits(ignoringCase: true) != false else { return nil }
        let isExact = fits(ignoringCase: model.ignoresCase) == true && (host != nil || nodes == [.anyValue])
        return .nodes(Array(model.path.dropFirst(nodes.count + 1)), isExact: isExact)
    }
}
