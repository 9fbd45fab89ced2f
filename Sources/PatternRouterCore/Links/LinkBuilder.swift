/// Builds one route's link in three steps: the definition writes its parts, they are assembled, and the link is routed.
///
/// Whatever could make a link go astray, from a value that splits another way to an earlier route, is thus found by the
/// code that would later misread it.
final class LinkBuilder {
    let routes: RouteSnapshot
    let request: LinkRequest

    init(routes: RouteSnapshot, request: LinkRequest) {
        self.routes = routes
        self.request = request
    }

    var table: RouteTable { routes.table }

    /// `check` routes the link, and throws when it does not come back right.
    func link(
        to entry: RouteEntry, values makeValues: (ValueWriter) throws -> LinkValues,
        check: (BuiltLink, LinkValues) throws -> Void
    ) throws -> BuiltLink {
        do {
            guard !entry.route.isExclusion else { throw LinkError(cause: "It is an exclusion.") }
            var values = try makeValues(ValueWriter(entry: entry))
            values.limits = table.options.settings.limits
            let defaulted = values.fillIn(entry.prepared.layout.defaults)
            return try leavingOutMost(of: defaulted) { omitted in
                let link = try assemble(write(values.removing(omitted), for: entry), values: values, for: entry)
                try check(link, values)
                return link
            }
        } catch {
            throw Self.naming(entry, in: error)
        }
    }

    /// A user's own error stays as it is.
    private static func naming(_ entry: RouteEntry, in error: any Error) -> any Error {
        let unrouted = (error as? RoutingError).map { LinkError(cause: "The link could not be routed: \($0.cause).") }
        guard var failure = error as? LinkError ?? unrouted else { return error }
        failure.route = entry.route.description
        return failure
    }

    /// Leaves out each value that equals its default, unless a later value would then be read in its place.
    private func leavingOutMost(of names: [String], build: (_ omitted: [String]) throws -> BuiltLink) throws
        -> BuiltLink
    {
        if !names.isEmpty, let shortest = try? build(names) { return shortest }
        var (link, omitted) = (try build([]), [String]())
        for name in names.reversed() {
            guard let shorter = try? build(omitted + [name]) else { continue }
            (link, omitted) = (shorter, omitted + [name])
        }
        return link
    }

    private func write(_ values: LinkValues, for entry: RouteEntry) throws -> LinkParts {
        if let parts = try entry.prepared.definition.link(for: values) { return parts }
        throw LinkError(
            cause: "A \(type(of: entry.prepared.definition)) cannot build links: "
                + "it has no link(for: LinkValues) -> LinkParts?, or that gave nil.")
    }

    // MARK: Reading back

    /// The first match of a link that `ends` the search. It throws when there is none.
    func readBack(_ link: BuiltLink, builtFor entry: RouteEntry, ends: (RouteMatch) throws -> Bool) throws -> RouteMatch
    {
        var search = RouteSearch()
        var wasMatched = false
        while let match = try search.next(for: link.routedText, in: routes.table) {
            do {
                if try ends(match) { return match }
            } catch {
                throw RoutingError(error, in: match)
            }
            wasMatched = wasMatched || match.entry === entry
        }
        guard !wasMatched else { throw link.error("matches the route, which makes no value from it") }
        switch search.end {
        case .excluded(let exclusion):
            throw link.error("would be stopped by the exclusion \(exclusion.route.description.quoted)")
        case .refused(.host): throw link.error("has a host that is not allowed")
        case .refused(.scheme): throw link.error("has a scheme that is not allowed")
        case .exhausted:
            throw link.error("would not match the route. " + (try reasonForMiss(of: link, at: entry)))
        }
    }

    /// Whether an earlier route that can decline is taken to do so, as otherwise `entry` could never be reached.
    func isAssumedToDecline(_ earlier: RouteEntry, before entry: RouteEntry) throws -> Bool {
        guard earlier !== entry, routes.canDecline(earlier.slot) else { return false }
        if earlier.prepared.pattern.isIdentical(to: entry.route.pattern) { return true }
        // Heuristic: a definition is a catch-all if it matches both an empty URL and a nonsense URL.
        return try earlier.prepared.shape == .anything
            && ["", "x://x.x/%01/%02/%03"].allSatisfy {
                try earlier.prepared.definition.match(table.request(for: $0)) != nil
            }
    }

    private func reasonForMiss(of link: BuiltLink, at entry: RouteEntry) throws -> String {
        let request = entry.view(of: try table.request(for: link.routedText))
        if let captures = try entry.prepared.definition.match(request) {
            return request.mayClimb && captures.hasClimbingValue
                ? "A value of a path cannot hold \"..\" between slashes"
                : "Its scheme's namespace does not fall back to the global routes"
        }
        return try entry.prepared.definition.explainMiss(request).map { "There, " + $0.text } ?? "No reason is known"
    }
}
