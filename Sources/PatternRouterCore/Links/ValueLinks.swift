import Foundation

extension RouteRegistry {
    /// Builds the link of a value, through the first typed route that can carry it. A regex is the last resort.
    ///
    /// ```swift
    /// try screens.url(to: .show(id: 2, tab: .works), base: "myapp://")  // myapp://show/2/works
    /// ```
    ///
    /// - Parameters:
    ///   - value: A value whose route was added with `case:` or `write:`, here or in a table that was mounted.
    ///   - base: A scheme, host and path, as for a link to a named route.
    ///   - items: More query items, such as ``RouteMatch/otherItems``.
    ///   - fragment: The text after `#`. Escapes that it has are kept.
    /// - Returns: A link that routes back to the same value.
    /// - Throws: ``LinkError`` when the value has no route, or none of its routes can carry it.
    public func url(to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil)
        throws -> URL
    {
        try LinkBuilder(routeSnapshot, base: base, items: items, fragment: fragment, isForURL: true).link(to: value)
            .url()
    }

    /// Builds the link of a value as text, since `URL` rejects some links that a router reads.
    public func urlString(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> String {
        try LinkBuilder(routeSnapshot, base: base, items: items, fragment: fragment).link(to: value).text
    }
}
