/// Goes through the routes that match one URL, in order. Routing, building links and explaining all use it.
///
/// ```swift
/// var search = RouteSearch()
/// while let match = try search.next(for: url, in: table) { … }
/// ```
///
/// Every call must be given the same URL and table. They are not stored here, since the reference counts of those
/// copies would add 9% to a lookup.
@usableFromInline
package struct RouteSearch: Sendable {
    /// Why there are no more matches.
    package enum End {
        case exhausted
        case excluded(RouteEntry)
        case refused(RouteOptions.Refusal)
    }

    package private(set) var end: End = .exhausted
    /// It goes on counting after a match is declined.
    package private(set) var used: WorkBudget.Usage = WorkBudget.Usage()
    private(set) var hasStarted: Bool = false
    /// The namespace whose candidates are being tried, or nil for the global routes.
    private var namespace: String?
    private var candidates: RouteIndex.Candidates = RouteIndex.Candidates()

    @usableFromInline
    package init() {}

    /// The next match, or nil when there is none. It must not be called again after that.
    @usableFromInline
    package mutating func next(for url: String, context: [String: any Sendable] = [:], in table: RouteTable) throws
        -> RouteMatch?
    {
        let lookup = WorkBudget.Lookup(table.options.settings.limits, used: used)
        defer { used = lookup.end() }
        let request = try RouteRequest(url, context: context, settings: table.options.settings)
        if !hasStarted, let refusal = try table.options.refusal(of: request) {
            end = .refused(refusal)
            return nil
        }
        while let entry = nextCandidate(for: request, in: table) {
            guard let captures = try entry.match(request, budget: lookup.budget) else { continue }
            let match = RouteMatch(request: consume request, captures: captures, entry: entry)
            guard table.exclusionCount > 0, let exclusion = try table.exclusion(of: match, budget: lookup.budget) else {
                return match
            }
            end = .excluded(exclusion)
            break
        }
        return nil
    }

    /// The next entry that the index cannot rule out: those of the URL's namespace, and then perhaps the global ones.
    package mutating func nextCandidate(for request: RouteRequest, in table: RouteTable) -> RouteEntry? {
        if !hasStarted {
            hasStarted = true
            if !table.namespaces.isEmpty { namespace = table.visibleRoutes(toScheme: request.scheme).namespace }
            if let namespace {
                table.namespaces[namespace]?.index.find(request, &candidates)
            } else {
                table.global.find(request, &candidates)
            }
        }
        if let namespace, let own = table.namespaces[namespace] {
            if let entry = own.index.next(of: &candidates) { return entry }
            guard own.fallsBackToGlobal else { return nil }
            (self.namespace, candidates) = (nil, RouteIndex.Candidates())
            table.global.find(request, &candidates)
        }
        return table.global.next(of: &candidates)
    }
}

extension RouteTable {
    /// The routes that URLs of one scheme see: those of its namespace if it has one, and then perhaps the global ones.
    package struct VisibleRoutes {
        package let namespace: String?
        package let includesGlobal: Bool

        /// Whether the routes of a namespace, or with nil the global ones, are among them.
        package func contains(namespace other: String?) -> Bool { other == nil ? includesGlobal : other == namespace }
    }

    package func visibleRoutes(toScheme scheme: String?) -> VisibleRoutes {
        guard let scheme, let fallsBack = namespaces[scheme]?.fallsBackToGlobal else {
            return VisibleRoutes(namespace: nil, includesGlobal: true)
        }
        return VisibleRoutes(namespace: scheme, includesGlobal: fallsBack)
    }

    package func request(for url: String, context: [String: any Sendable] = [:]) throws -> RouteRequest {
        try options.settings.request(for: url, context: context)
    }
}

/// What a registry throws for an error of its search: a user's own error comes out as it was thrown.
@usableFromInline
func underlyingError(of error: any Error) -> any Error { (error as? RoutingError)?.underlyingError ?? error }
