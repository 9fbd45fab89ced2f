/// Looks through a table for the faults that `RouteWarning` describes.
struct TableCheck {
    typealias Finding = (kind: RouteWarning.Kind, cause: String, fix: String)

    private let snapshot: RouteSnapshot
    private var table: RouteTable { snapshot.table }
    /// Each route's own model, and then those of its aliases.
    private let routes: [[RouteModel]]
    private var models: [ObjectIdentifier: RouteModel] = [:]
    /// A regex's twins are found by its text, since no sample URL is known for it.
    private var entriesByRegex: [ByteKey: [RouteEntry]] = [:]

    init(_ snapshot: RouteSnapshot) {
        self.snapshot = snapshot
        routes = snapshot.table.entriesByRoute.map { $0.map(RouteModel.init) }
        for model in routes.joined() {
            models[ObjectIdentifier(model.entry)] = model
            if let regex = model.regex { entriesByRegex[ByteKey(regex.pattern), default: []].append(model.entry) }
        }
    }

    var warnings: [RouteWarning] {
        routes.flatMap { models in
            var findings: [Finding] = []
            for model in models {
                let alias = model.entry.isAlias ? "In its alias \(model.entry.prepared.pattern.shortened): " : ""
                findings += [neverMatches(model), model.likelyMistake].compactMap { $0 }
                    .map { ($0.kind, alias + $0.cause, $0.fix) }
            }
            if !findings.contains(where: { $0.kind == .neverMatches }), let finding = shadowed(models) {
                findings.append(finding)
            }
            findings += [models[0].entry.labelMistake(in: snapshot), models[0].entry.unstatedKeys].compactMap { $0 }
            findings += unreachedExclusion(models[0])
            return findings.map {
                RouteWarning(kind: $0.kind, route: table.info(of: models[0].entry), cause: $0.cause, fix: $0.fix)
            }
        }
    }

    // MARK: Shadows

    /// A route is dead only when its aliases are taken too.
    private func shadowed(_ models: [RouteModel]) -> Finding? {
        let shadows = models.compactMap { shadow(over: $0) }
        guard shadows.count == models.count, let first = shadows.first?.route else { return nil }
        let route = models[0].entry.route
        let alias = shadows[0].isAlias ? ", by its alias \(shadows[0].prepared.pattern.shortened)" : ""
        let fix =
            first.namespace == route.namespace
            ? "Put it before \(first.description.quoted), or give it a priority above \(first.priority)."
            : "Move it into the namespace \((first.namespace ?? "").quoted), before \(first.description.quoted)."
        return (
            .shadowed,
            "The \(first.isExclusion ? "exclusion" : "route") \(first.title) always takes its URLs first\(alias).",
            fix
        )
    }

    /// The first earlier entry that matches every URL which this one does.
    private func shadow(over model: RouteModel) -> RouteEntry? {
        func covers(_ candidate: RouteEntry) -> Bool {
            guard candidate.slot != model.entry.slot, let outer = models[ObjectIdentifier(candidate)] else {
                return false
            }
            return Containment.entry(outer, covers: model, options: table.options)
                && candidate.convertsEveryURL(of: model, options: table.options)
        }
        guard let sample = model.sample(options: table.options) else { return nil }
        var search = RouteSearch()
        while let candidate = search.nextCandidate(for: sample, in: table), candidate.comesBefore(model.entry) {
            if covers(candidate) { return candidate }
        }
        let twins = model.regex.flatMap { entriesByRegex[ByteKey($0.pattern)] } ?? []
        return twins.first { $0.comesBefore(model.entry) && covers($0) }
    }

    private func unreachedExclusion(_ model: RouteModel) -> [Finding] {
        guard model.entry.route.isExclusion, model.entry.route.namespace == nil else { return [] }
        return table.namespaces.keys.sorted().compactMap { scheme in
            guard let narrowed = model.narrowed(toScheme: scheme) else { return nil }
            let earlier = shadow(over: narrowed).map(\.route).flatMap { $0.namespace == nil ? nil : $0 }
            guard earlier?.isExclusion != true, earlier != nil || !table.visibleRoutes(toScheme: scheme).includesGlobal
            else { return nil }
            let reason =
                earlier.map { "its route \($0.title) takes them first" } ?? "it has no fallback to the global routes"
            return (
                .unreachedExclusion, "URLs of the namespace \(scheme.quoted) never reach this exclusion: \(reason).",
                "Add the exclusion to that namespace too."
            )
        }
    }

    // MARK: Routes that cannot match

    private func neverMatches(_ model: RouteModel) -> Finding? {
        if let route = model.coverage.innermostRegex, let tree = model.parses.tree(of: route.regex.source),
            let finding = route.neverMatches(tree)
        {
            return finding
        }
        let segments = PathPiece.pieces(of: model.path).compactMap {
            if case .segment(let nodes) = $0 { nodes.literalText } else { nil }
        }
        if !model.syntax.pathIsBare, segments.contains(where: [".", ".."].contains) {
            return (
                .neverMatches, "It can never match: a URL's . and .. segments are resolved before any route sees it.",
                "Write the path that they lead to."
            )
        }
        let schemes = model.syntax.schemes
        if let own = model.entry.route.namespace, schemes != [own] {
            return (
                .neverMatches, "It can never match: only URLs of the scheme \(own.quoted) see its namespace.",
                "Make it a global route, or change its scheme."
            )
        }
        if model.entry.route.namespace == nil, !schemes.isEmpty,
            schemes.allSatisfy({ !table.visibleRoutes(toScheme: $0).includesGlobal })
        {
            return (
                .neverMatches,
                "It can never match: it is a global route, and the namespace \(schemes[0].quoted) has no fallback.",
                "Move it into that namespace, or set fallsBackToGlobal."
            )
        }
        if let allowed = table.options.allowedSchemes?.map(\.asciiLowercased), !schemes.isEmpty,
            !schemes.contains(where: allowed.contains)
        {
            return (
                .neverMatches, "It can never match: its scheme \(schemes[0].quoted) is outside allowedSchemes.",
                "Allow the scheme, or remove the route."
            )
        }
        guard let nodes = model.syntax.hostNodes, let allowed = table.options.allowedHosts,
            RouteModel.expansions(of: nodes)?.contains(where: { mayBeAllowed($0, schemes: schemes, by: allowed) })
                == false
        else { return nil }
        return (
            .neverMatches, "It can never match: its host \(nodes.hostSpelling.excerpt) is outside allowedHosts.",
            "Allow the host, or remove the route."
        )
    }

    private func mayBeAllowed(_ host: [PatternNode], schemes: [String], by allowed: [HostPattern]) -> Bool {
        if let text = host.literalText {
            return (schemes.isEmpty ? ["any"] : schemes).contains { scheme in
                let url = scheme + "://" + PercentCoding.escape(text, keeping: ":[]")
                if case .host? = try? table.options.refusal(of: table.request(for: url)) { return false }
                return true
            }
        }
        // With a parameter in it, a host is known only by its ending. One with no dot may be exempt.
        let ending = host.literalEnding
        guard ending.utf8.contains(.dot) else { return true }
        return allowed.contains { pattern in
            pattern.nodes.flatMap(RouteModel.expansions)?.contains {
                $0.literalEnding.hasSuffix(ending) || ($0.literalText == nil && ending.hasSuffix($0.literalEnding))
            } ?? true
        }
    }
}

extension [PatternNode] {
    /// The literal text after a host name's last parameter or wildcard, in lower case.
    fileprivate var literalEnding: String {
        hostName.reversed().prefix { [$0].literalText != nil }.reversed().literalText?.asciiLowercased ?? ""
    }
}
