/// What a route is added with: a pattern string, or a ``RouteDefinition``.
public protocol RouteConvertible {
    /// The definition for a table that has these options.
    func routeDefinition(options: RouteOptions) throws -> any RouteDefinition
}

extension String: RouteConvertible {
    /// What the ``RouteOptions/defaultDefinition`` makes of the pattern.
    public func routeDefinition(options: RouteOptions) throws -> any RouteDefinition {
        try options.defaultDefinition(self, options)
    }
}

extension RouteDefinition {
    /// The definition itself.
    public func routeDefinition(options: RouteOptions) -> any RouteDefinition { self }
}
