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
        try LinkRequest(base: base, items: items, fragment: fragment).url {
            try LinkBuilder(routes: routeSnapshot, request: $0).link(to: value)
        }
    }

    /// Builds the link of a value as text, since `URL` rejects some links that a router reads.
    public func urlString(
        to value: Value, base: String? = nil, items: RouteRequest.Items = [:], fragment: String? = nil
    ) throws -> String {
        let request = LinkRequest(base: base, items: items, fragment: fragment)
        return try LinkBuilder(routes: routeSnapshot, request: request).link(to: value).text
    }
}

extension LinkBuilder {
    func link(to value: Any, among isPicked: (RouteEntry) -> Bool = { _ in true }) throws -> BuiltLink {
        let parts = EnumValue(value)
        var firstFailure: LinkError?
        // A table often keeps a regex for old spellings, ahead of the pattern whose link is wanted.
        var firstOfRegex: BuiltLink?
        var rank: RouteEntry.Rank?
        while let candidate = try table.values.candidate(for: value, parts: parts, after: rank, in: table) {
            rank = candidate.entry.rank
            guard isPicked(candidate.entry) else { continue }
            do {
                let link = try link(to: candidate.entry, values: candidate.values) { link, _ in
                    try check(link, builtFor: candidate, gives: value, parts: parts)
                }
                guard candidate.entry.prepared.layout.isOfRegex else { return link }
                firstOfRegex = firstOfRegex ?? link
            } catch let error as LinkError {
                // A mistake in the table must come to light, so no later route is tried.
                try candidate.checkLabels()
                firstFailure = firstFailure ?? error
            }
        }
        if let firstOfRegex { return firstOfRegex }
        var error = firstFailure ?? Self.noRoute(for: value)
        error.mayQuoteValues = firstFailure != nil
        throw error
    }

    private static func noRoute(for value: Any) -> LinkError {
        var (title, innermost) = ("\(type(of: value))", value)
        while title.utf8.count < 200, let parts = EnumValue(innermost) {
            title += "." + parts.enumCase.name
            guard let last = parts.fields.last else { break }
            innermost = last
        }
        if EnumValue(innermost) == nil, Mirror(reflecting: innermost).displayStyle == .enum,
            !(innermost is any RawRepresentable || innermost is any CustomReflectable)
        {
            return LinkError(
                cause:
                    "The cases of \(type(of: innermost)) have no names in this build. Set Xcode's Reflection Metadata "
                    + "Level to All, or give its routes read: and write:, which need no reflection.")
        }
        return LinkError(
            cause: "No route stands for this value of \(title). Add one with add(_:case:). A route whose case: is a "
                + "closure, or that was added with value: or make:, needs write: to build links.")
    }
}

extension ValueIndex.Candidate {
    fileprivate func values(with writer: ValueWriter) throws -> LinkValues {
        var values = LinkValues()
        for (mapping, own) in zip(entry.mappings, arguments) {
            for (field, value) in zip(mapping.fields, own) { try field.write(value, with: writer, to: &values) }
        }
        return values
    }

    fileprivate func checkLabels() throws {
        do throws(RegistryError) {
            for (mapping, values) in zip(entry.mappings, arguments) where mapping.needsLabelCheck {
                try mapping.checkLabels(of: mapping.make(values).flatMap(EnumValue.init))
            }
        } catch {
            var failure = LinkError(cause: error.description)
            failure.route = entry.route.description
            throw failure
        }
    }

    /// Whether a match of the same route has these fields, for a value that cannot be compared whole.
    fileprivate func fieldsAreRead(from match: RouteMatch) throws -> Bool {
        guard case .write = entry.mappings.last?.inverse, match.slot == entry.slot else { return false }
        return try zip(entry.mappings, arguments).allSatisfy { mapping, values in
            try zip(mapping.fields, values).allSatisfy { try ValueIdentity.compare($0.read(match), $1) != false }
        }
    }
}

extension LinkBuilder {
    fileprivate func check(
        _ link: BuiltLink, builtFor candidate: ValueIndex.Candidate, gives wanted: Any, parts: EnumValue?
    ) throws {
        var found: Any?
        let match = try readBack(link, builtFor: candidate.entry) { match in
            found = try routes.value(match)
            guard let binding = found as? any RouterBinding else { return found != nil }
            found = binding.tableValue ?? binding
            return try binding.tableValue != nil || !isAssumedToDecline(match.entry, before: candidate.entry)
        }
        guard let found else { return }
        if match.slot == candidate.entry.slot, ValueIdentity.areEqual(found, wanted) { return }
        let own = parts == nil || type(of: found) != type(of: wanted) ? nil : EnumValue(found)
        let isSame =
            if let parts, let own {
                ValueIdentity.Parts(parts).compare(with: ValueIdentity.Parts(own))
            } else {
                ValueIdentity.compare(found, wanted)
            }
        if try isSame ?? candidate.fieldsAreRead(from: match) { return }
        guard match.slot == candidate.entry.slot else {
            let other = own.map { ", which stands for ." + $0.enumCase.name } ?? ""
            throw link.error("would go to route \(match.entry.route.description.quoted)\(other)")
        }
        throw link.error("would read back as another value. If the route's case: is a closure, it needs write:")
    }
}
