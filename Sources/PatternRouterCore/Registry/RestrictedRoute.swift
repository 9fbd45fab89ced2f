/// Keeps a table's `allowedHosts` and `allowedSchemes` on one of its routes, once that is in another table.
struct RestrictedRoute: WrappingRouteDefinition {
    var base: any RouteDefinition
    /// The options of the table that the route came from.
    let origin: RouteOptions

    /// The definition itself when the options allow every URL.
    static func restricting(_ definition: any RouteDefinition, to options: RouteOptions) -> any RouteDefinition {
        guard options.allowedHosts != nil || options.allowedSchemes != nil else { return definition }
        return RestrictedRoute(base: definition, origin: options)
    }

    func match(_ request: RouteRequest) throws -> RouteCaptures? {
        try origin.refusal(of: request) == nil ? base.match(namingSchemes(in: request)) : nil
    }

    /// The schemes that the route's own table lists still count as named.
    private func namingSchemes(in given: RouteRequest) -> RouteRequest {
        var request = given
        if origin.allowedSchemes != nil { request.hasUnnamedScheme = false }
        request.settings.limits.namedSchemes.formUnion(origin.settings.limits.namedSchemes)
        return request
    }

    /// The prefix goes inside, so that the host is still checked in the whole URL.
    func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
        RestrictedRoute(base: try base.moved(under: prefix, options: options), origin: origin)
    }

    func explainMiss(_ given: RouteRequest) throws -> MissReason? {
        let request = namingSchemes(in: given)
        guard try base.match(request) != nil else { return try base.explainMiss(request) }
        switch try origin.refusal(of: request) {
        case .host: return MissReason("the host is outside the allowedHosts of the route's own table")
        case .scheme: return MissReason("the scheme is outside the allowedSchemes of the route's own table")
        case nil: return nil
        }
    }
}
