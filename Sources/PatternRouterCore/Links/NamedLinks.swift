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
    ///     Any path that it has goes before the route's, and is left out when the link is read back.
    ///   - items: More query items, after those of the route. They keep their order and repeats, so
    ///     ``RouteMatch/otherItems`` can be passed on.
    ///   - fragment: The text after `#`. Escapes that it has are kept.
    /// - Returns: The link, which is relative when neither pattern, namespace nor base gives a scheme.
    /// - Throws: ``LinkError`` when a value is missing or unfit, or the link would not read back the same.
    public func url(
        for name: String, parameters: [String: any Sendable] = [:], base: String? = nil,
        items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> URL {
        try LinkRequest(base: base, items: items, fragment: fragment).url { request in
            try routeSnapshot.link(for: name, request: request) { try $0.texts(of: parameters) }
        }
    }

    /// Builds a link from the properties of an `Encodable` value.
    public func url(for name: String, parameters: some Encodable, base: String? = nil) throws -> URL {
        try LinkRequest(base: base).url { request in
            try routeSnapshot.link(for: name, request: request) { try ValueEncoder.texts(of: parameters, writer: $0) }
        }
    }

    /// Builds a link as text, since `URL` rejects some links that a router reads.
    public func urlString(
        for name: String, parameters: [String: any Sendable] = [:], base: String? = nil,
        items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> String {
        let request = LinkRequest(base: base, items: items, fragment: fragment)
        return try routeSnapshot.link(for: name, request: request) { try $0.texts(of: parameters) }.text
    }

    /// Builds a link as text from the properties of an `Encodable` value.
    public func urlString(for name: String, parameters: some Encodable, base: String? = nil) throws -> String {
        try routeSnapshot.link(for: name, request: LinkRequest(base: base)) {
            try ValueEncoder.texts(of: parameters, writer: $0)
        }
        .text
    }
}

extension RouteSnapshot {
    fileprivate func link(for name: String, request: LinkRequest, texts: (ValueWriter) throws -> [String: [String]])
        throws
        -> BuiltLink
    {
        guard let entry = table.entry(named: name) else {
            let suggestion = name.suggestion(from: table.names).map { " " + $0 } ?? ""
            var error = LinkError(cause: "No route has this name." + suggestion)
            error.route = name
            throw error
        }
        let builder = LinkBuilder(routes: self, request: request)
        return try builder.link(to: entry) { writer in
            LinkValues(try texts(writer))
        } check: { link, values in
            let match = try builder.readBack(link, builtFor: entry) { match in
                // A typed route's value depends on the link alone, so it can be asked. Other closures are never run.
                if !match.entry.mappings.isEmpty, try value(match) == nil { return false }
                return try !builder.isAssumedToDecline(match.entry, before: entry)
            }
            guard match.entry === entry else {
                throw link.error("would go to route \(match.entry.route.description.quoted)")
            }
            try values.check(areReadBy: match)
        }
    }
}

extension LinkValues {
    /// Throws unless a match has these values, and has captured no others.
    fileprivate func check(areReadBy match: RouteMatch) throws {
        let found = MatchValues(match)
        // A regex's value fills the groups inside its own too.
        let others = match.captures.groups == nil ? match.captures.names : []
        for name in (names + others).sortedStably(by: <) {
            try check((match.group(named: name) ?? found.capture(named: name))?.texts ?? [], named: name, in: match)
        }
        if !wildcard.isEmpty { try check(match.wildcard, named: Self.wildcardKey, in: match) }
    }

    private func check(_ found: [String], named name: String, in match: RouteMatch) throws {
        guard !found.elementsEqual(all(name), by: { $0.isIdentical(to: $1) }) else { return }
        let link = match.url.withoutSecrets
        // A text that is not in the quoted part of the link may be a secret of its query.
        let shown = link.withBytes(Decoding.escapes.decode)
        var reading = "another value"
        if found.isEmpty {
            reading = "nothing"
        } else if found.count == 1, shown.offset(ofBytes: found[0]) != nil {
            reading = found[0].quoted
        }
        throw LinkError(
            parameter: name, cause: "In \(link.quoted), \(name.quoted) would read back as \(reading), not as given.")
    }
}
