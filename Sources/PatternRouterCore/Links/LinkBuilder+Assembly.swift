// Completes a definition's link with an origin, the values that it did not use, and the caller's items and fragment.
extension LinkBuilder {
    func assemble(_ parts: LinkParts, values: LinkValues, for entry: RouteEntry) throws -> BuiltLink {
        let origin = try LinkOrigin(parts, entry: entry, request: request, hostAsPath: table.options.hostAsPath)
        let items = try parts.percentEncodedQueryItems + addedItems(after: parts, values: values, for: entry)
        guard request.fragment == nil || parts.percentEncodedFragment == nil else {
            throw LinkError(cause: "Its pattern has a fragment, so no other can be added.")
        }
        let fragment = parts.percentEncodedFragment ?? request.fragment.map(PercentCoding.completeEscapes)
        let ending = (items.isEmpty ? "" : "?" + items.joined(separator: "&")) + (fragment.map { "#" + $0 } ?? "")

        let path = parts.percentEncodedPath
        let routedText = origin.text(path: path, ending: ending)
        var (text, wholePath) = (routedText, path)
        if !origin.basePath.isEmpty, path.utf8.first == .slash {
            wholePath = origin.basePath + path
            text = origin.text(path: wholePath, ending: ending)
            // Reading back leaves out the base's path, so it would miss a link that is too long only with it.
            _ = try table.request(for: text)
        }
        try origin.checkBrowserReading(of: text, path: wholePath)
        return BuiltLink(text: text, routedText: routedText, route: entry.route.description)
    }

    /// The values that the route does not declare, and then the caller's items.
    private func addedItems(after parts: LinkParts, values: LinkValues, for entry: RouteEntry) throws -> [String] {
        let others = values.names(outside: entry.reservedNames + entry.prepared.layout.groupNames)
        guard !others.isEmpty || !request.items.isEmpty else { return [] }
        var written = try itemNames(in: parts)
        var items: [String] = []
        for name in others.filter({ !written.contains(key($0)) }) {
            items += values.all(name).map { LinkParts.item(name, $0) }
            written.insert(key(name))
        }
        for (name, _) in request.items
        where written.contains(key(name)) || written.contains(key(ItemName.withoutIndex(name) ?? name)) {
            throw LinkError(parameter: name, cause: "The added item \(name.quoted) is one that the link has already.")
        }
        return items + request.items.percentEncoded
    }

    /// The names of the items that the definition has written, in the query or the fragment.
    private func itemNames(in parts: LinkParts) throws -> Set<ByteKey> {
        let query = parts.percentEncodedQueryItems.joined(separator: "&")
        let request = try table.request(for: "?" + query + "#" + (parts.percentEncodedFragment ?? ""))
        var names: Set<ByteKey> = []
        for items in [request.query, request.fragmentItems] {
            for item in items { names.insert(key(item.name)) }
        }
        return names
    }

    private func key(_ name: String) -> ByteKey {
        ItemName.key(name, ignoringCase: table.options.caseInsensitiveItemNames)
    }
}
