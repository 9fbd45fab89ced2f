import Foundation

extension RouteProvider {
    /// Says how a URL is read, which route takes it, or why the nearest ones do not.
    ///
    /// No handler or interceptor runs, so a router's route that it names may still decline.
    ///
    /// - Parameters:
    ///   - url: The URL.
    ///   - limit: How many of the nearest routes to give.
    /// - Throws: ``RoutingError`` when the URL is too long to read. Other errors are in the verdict.
    public func explain(_ url: String, limit: Int = 5) throws -> RouteExplanation {
        let routes = routeSnapshot
        let table = routes.table
        let request = try table.request(for: url)
        var search = RouteSearch()
        let verdict = routes.verdict(on: request, search: &search)
        var nearest: NearestRoutes?
        switch verdict {
        case .unmatched, .excluded, .hostNotAllowed, .schemeNotAllowed:
            nearest = NearestRoutes(to: request, after: search, in: table)
        case .matched, .failed: break
        }
        let visible = table.visibleRoutes(toScheme: request.scheme)
        return RouteExplanation(
            request: request, namespace: visible.namespace,
            fallsBackToGlobal: visible.namespace != nil && visible.includesGlobal, verdict: verdict,
            nearest: Array(nearest?.misses.prefix(max(limit, 0)) ?? []), skippedRouteCount: nearest?.skippedCount ?? 0)
    }

    /// Explains a `URL` by its `absoluteString`.
    public func explain(_ url: URL, limit: Int = 5) throws -> RouteExplanation {
        try explain(url.absoluteString, limit: limit)
    }
}

extension RouteSnapshot {
    /// The first match that its route takes.
    func firstMatch(_ url: String, search: inout RouteSearch) throws -> RouteMatch? {
        while let match = try search.next(for: url, in: table) {
            do {
                if try takes(match) { return match }
            } catch {
                throw RoutingError(error, in: match)
            }
        }
        return nil
    }

    fileprivate func verdict(on request: RouteRequest, search: inout RouteSearch) -> RouteExplanation.Verdict {
        do {
            if let match = try firstMatch(request.url, search: &search) { return .matched(match) }
        } catch {
            return .failed(error as? RoutingError ?? RoutingError(error, in: request, route: nil))
        }
        return switch search.end {
        case .excluded(let entry): .excluded(by: table.info(of: entry))
        case .refused(.host): .hostNotAllowed
        case .refused(.scheme): .schemeNotAllowed
        case .exhausted: .unmatched
        }
    }
}
