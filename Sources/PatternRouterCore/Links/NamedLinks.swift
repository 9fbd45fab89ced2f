import Foundation

extension RouteProvider {
    /// Builds a link that is sure to route back to a named route with the same values.
    ///
    /// - Parameters:
    ///   - name: The route's name.
    ///   - parameters: Values for the pattern. Others become query items, in sorted order. An array gives a
    ///     repeated item or a wildcard's segments. The key of a wildcard with no name is `*`, and that of a regex's
    ///     group with no name is its number.
    ///   - base: A scheme and host, such as `myapp://` or `https://example.com`, for a pattern that lacks them.
    ///     The default is ``RouteOptions/base``. Any path that it has goes before the route's, and is left out when the link is read back.
    ///   - items: More query items, after those of the route. They keep their order and repeats, so
    ///     ``RouteMatch/otherItems`` can be passed on.
    ///   - fragment: The text after `#`. Escapes that it has are kept.
    /// - Returns: The link, which is relative when neither pattern, namespace nor base gives a scheme.
    /// - Throws: ``LinkError`` when a value is missing or unfit, or the link would not read back the same.
    public func url(
        for name: String, parameters: [String: any Sendable] = [:], base: String? = nil,
        items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> URL {
        try LinkBuilder(routeSnapshot, base: base, items: items, fragment: fragment, isForURL: true)
            .link(for: name) { try $0.texts(of: parameters) }.url()
    }

    /// Builds a link from the properties of an `Encodable` value. A nested one is written as `filter[name]`.
    public func url(
        for name: String, parameters: some Encodable, base: String? = nil, items: RouteRequest.Items = [:],
        fragment: String? = nil
    ) throws -> URL {
        try LinkBuilder(routeSnapshot, base: base, items: items, fragment: fragment, isForURL: true)
            .link(for: name) { try ValueEncoder.texts(of: parameters, writer: $0) }.url()
    }

    /// Builds a link as text, since `URL` rejects some links that a router reads.
    public func urlString(
        for name: String, parameters: [String: any Sendable] = [:], base: String? = nil,
        items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> String {
        try LinkBuilder(routeSnapshot, base: base, items: items, fragment: fragment)
            .link(for: name) { try $0.texts(of: parameters) }.text
    }

    /// Builds a link as text from the properties of an `Encodable` value.
    public func urlString(
        for name: String, parameters: some Encodable, base: String? = nil, items: RouteRequest.Items = [:],
        fragment: String? = nil
    ) throws -> String {
        try LinkBuilder(routeSnapshot, base: base, items: items, fragment: fragment)
            .link(for: name) { try ValueEncoder.texts(of: parameters, writer: $0) }.text
    }
}

extension LinkBuilder {
    fileprivate func link(for name: String, texts: (ValueWriter) throws -> [String: [String]]) throws -> BuiltLink {
        do {
            guard let entry = table.entry(named: name) else {
                throw LinkError(
                    cause: "No route has this name." + (name.suggestion(from: table.names).map { " " + $0 } ?? ""))
            }
            var values = LinkValues(for: entry.prepared.fields)
            values.add(try texts(ValueWriter(entry: entry)))
            return try verifiedLink(to: entry, values: values, standingFor: .texts)
        } catch {
            throw Self.naming(name, in: error)
        }
    }
}
