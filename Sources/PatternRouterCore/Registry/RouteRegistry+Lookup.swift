import Foundation

// The lookups are inlinable so that a caller's module compiles them for its own `Value`.
extension RouteRegistry {
    /// Finds the first route that matches a URL.
    ///
    /// - Parameters:
    ///   - url: Any text up to ``RouteOptions/maxURLLength``.
    ///   - context: Your own values, which the match gives as ``RouteMatch/context``.
    ///   - accepts: Returns false to pass the URL on to the next route.
    /// - Returns: The route's value and the match, or nil for a miss.
    /// - Throws: ``RoutingError`` when the URL is too long or the search runs past a limit, and whatever
    ///   your own definitions and closures throw.
    @inlinable
    public func firstMatch(
        _ url: String, context: [String: any Sendable] = [:],
        where accepts: (Value, RouteMatch) throws -> Bool = { _, _ in true }
    ) throws -> (value: Value, match: RouteMatch)? {
        do {
            var search = RouteSearch()
            while let match = try search.next(for: url, context: context, in: table) {
                if let value = try value(for: match), try accepts(value, match) { return (value, match) }
            }
            return nil
        } catch {
            throw underlyingError(of: error)
        }
    }

    /// Finds the first route that matches a `URL`, by its `absoluteString`.
    @inlinable
    public func firstMatch(
        _ url: URL, context: [String: any Sendable] = [:],
        where accepts: (Value, RouteMatch) throws -> Bool = { _, _ in true }
    ) throws -> (value: Value, match: RouteMatch)? {
        try firstMatch(url.absoluteString, context: context, where: accepts)
    }

    /// Finds every route that matches a URL, in order and each once. An exclusion that matches ends the list.
    ///
    /// - Throws: What `firstMatch` does. All the routes together are held to the ``RouteOptions/lookupLimit``.
    public func allMatches(_ url: String, context: [String: any Sendable] = [:]) throws
        -> [(value: Value, match: RouteMatch)]
    {
        var matches: [(value: Value, match: RouteMatch)] = []
        _ = try firstMatch(url, context: context) { value, match in
            // A route's aliases are tried just after it.
            if matches.last?.match.slot != match.slot { matches.append((value, match)) }
            return false
        }
        return matches
    }

    /// Finds every route that matches a `URL`, by its `absoluteString`.
    public func allMatches(_ url: URL, context: [String: any Sendable] = [:]) throws
        -> [(value: Value, match: RouteMatch)]
    {
        try allMatches(url.absoluteString, context: context)
    }
}
