/// Ranks the routes of a table by how near they came to a URL that missed.
struct NearestRoutes {
    private let request: RouteRequest
    private let table: RouteTable
    private let end: RouteSearch.End
    private let visible: RouteTable.VisibleRoutes
    /// The entries that the index gives for the URL.
    private var candidates: Set<ObjectIdentifier> = []
    private(set) var misses: [RouteExplanation.Miss] = []
    private(set) var skippedCount: Int = 0

    /// Compares routes in what is left of the search's lookup limit.
    init(to given: RouteRequest, after search: RouteSearch, in table: RouteTable) {
        var settings = given.settings
        // Each regex runs once or twice here, which would not repay compiling it to machine code.
        settings.limits.usesJIT = false
        request = (try? RouteRequest(given.url, context: [:], settings: settings)) ?? given
        self.table = table
        end = search.end
        visible = table.visibleRoutes(toScheme: request.scheme)
        var again = RouteSearch()
        while let entry = again.nextCandidate(for: request, in: table) { candidates.insert(ObjectIdentifier(entry)) }

        let lookup = WorkBudget.Lookup(settings.limits, used: search.used)
        compareRoutes(budget: lookup.budget)
        _ = lookup.end()
        misses.sort { $0.reason.distance < $1.reason.distance }
        // Routes much further off than the nearest are noise.
        if let nearest = misses.first?.reason.distance { misses.removeAll { $0.reason.distance > nearest + 1 } }
    }

    private mutating func compareRoutes(budget: WorkBudget) {
        let mended = LinkDamage.reasons(for: request, in: table)
        let routes = table.entriesByRoute.filter { !$0[0].route.isExclusion }
        for (index, entries) in routes.enumerated() {
            var best: (entry: RouteEntry, reason: MissReason)?
            for entry in entries {
                guard (try? budget.beginRoute()) != nil, (try? budget.checkClock()) != nil else { break }
                let reason = mended[ObjectIdentifier(entry)] ?? reason(for: entry)
                if budget.isLookupLimitReached { break }
                if best.map({ reason.distance < $0.reason.distance }) ?? true { best = (entry, reason) }
            }
            guard let best else {
                skippedCount = routes.count - index
                return
            }
            misses.append(
                RouteExplanation.Miss(
                    route: table.info(of: entries[0]), pattern: best.entry.prepared.pattern, reason: best.reason))
        }
    }

    private func reason(for entry: RouteEntry) -> MissReason {
        let barrier = barrier(before: entry)
        let definition = entry.prepared.definition
        let request = entry.view(of: request)
        do {
            if let captures = try definition.match(request) {
                let climbing =
                    request.mayClimb && captures.hasClimbingValue ? "a value of its path climbs with .." : nil
                return MissReason("it matches, but " + (barrier ?? climbing ?? reasonItWasPassed(entry)), distance: 0)
            }
            let own =
                try definition.explainMiss(request)
                ?? MissReason("its definition did not match, and gives no reason", distance: 2)
            return barrier.map { MissReason("\(own.text); also, \($0)", distance: own.distance + 0.8) } ?? own
        } catch {
            return MissReason("it could not be compared: \(error)", distance: 4)
        }
    }

    /// Why the URL does not see the entry's namespace, if it does not.
    private func barrier(before entry: RouteEntry) -> String? {
        guard !visible.contains(namespace: entry.route.namespace) else { return nil }
        if let scheme = entry.route.namespace {
            return "it is in the namespace \(scheme.quoted), which only URLs of that scheme see"
        }
        return "it is a global route, and the namespace \((visible.namespace ?? "").quoted) has no fallback to those"
    }

    private func reasonItWasPassed(_ entry: RouteEntry) -> String {
        switch end {
        case .refused(.host(let host)):
            let hosts = (table.options.allowedHosts ?? []).map(\.description).joined(separator: ", ")
            return "the host \(host.quoted) is not among the allowed hosts (\(hosts.excerpt))"
        case .refused(.scheme(let scheme)):
            let schemes = (table.options.allowedSchemes ?? []).joined(separator: ", ")
            return "the scheme \(scheme.quoted) is not among the allowed schemes (\(schemes.excerpt))"
        case .excluded(let exclusion) where exclusion.comesBefore(entry):
            return "the exclusion \(exclusion.route.description.quoted) comes first"
        default:
            guard candidates.contains(ObjectIdentifier(entry)) else {
                return "its definition's shape leaves this URL out"
            }
            return entry.conversionFault(for: request) ?? "its closure returned nil"
        }
    }
}
