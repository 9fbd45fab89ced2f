/// How a search ended.
enum SearchEnd {
    case accepted
    /// No route matched, or all that did declined.
    case exhausted
    case excluded(RouteEntry)
    case hostNotAllowed
}

extension RouteTable {
    @inline(__always)
    func request(for url: String, context: [String: any Sendable]) throws -> RouteRequest {
        try RouteRequest(url, context: context.isEmpty ? nil : context, settings: options.settings)
    }

    /// The scheme of the namespace that a URL belongs to, if it has one.
    @inline(__always)
    func namespace(of request: RouteRequest) -> String? {
        guard !namespaces.isEmpty, let scheme = request.scheme else { return nil }
        return namespaces[scheme] == nil ? nil : scheme
    }

    /// Offers each match in order until one is accepted. It is the only match loop: routing, building
    /// and explaining all use it.
    @inline(__always)
    func search(_ request: RouteRequest, accepts: (RouteMatch) throws -> Bool) throws -> SearchEnd {
        if options.allowedHosts != nil, try !admitsHost(of: request) { return .hostNotAllowed }
        var end: SearchEnd = .exhausted
        try forEachCandidate(for: request) { entry in
            guard let captures = try entry.match(request) else { return false }
            if entry.route.isExclusion {
                end = .excluded(entry)
                return true
            }
            guard try accepts(RouteMatch(request: request, captures: captures, entry: entry)) else { return false }
            end = .accepted
            return true
        }
        return end
    }

    /// Offers the entries that the index cannot rule out, in the order tried, until `stops` returns true.
    @inline(__always)
    func forEachCandidate(for request: RouteRequest, until stops: (RouteEntry) throws -> Bool) rethrows {
        if !namespaces.isEmpty, try endsInNamespace(request, stops) { return }
        _ = try global.containsCandidate(for: request, where: stops)
    }

    @inline(never)
    private func endsInNamespace(_ request: RouteRequest, _ stops: (RouteEntry) throws -> Bool) rethrows -> Bool {
        guard let scheme = request.scheme, let namespace = namespaces[scheme] else { return false }
        return try namespace.index.containsCandidate(for: request, where: stops) || !namespace.fallsBackToGlobal
    }

    func admitsHost(of request: RouteRequest) throws -> Bool {
        do {
            return try options.allowedHosts?.admit(request) ?? true
        } catch {
            throw RoutingError(error, url: request.url, route: "allowedHosts")
        }
    }

    /// The search as a registry runs it, where a user's own error comes out as it was thrown.
    @usableFromInline
    func search(
        _ url: String, context: [String: any Sendable], accepts: (_ slot: Int, RouteMatch) throws -> Bool
    ) throws {
        do {
            _ = try search(request(for: url, context: context)) { try accepts($0.slot, $0) }
        } catch let error as RoutingError where error.kind == .thrown {
            throw error.underlyingError ?? error
        }
    }
}
