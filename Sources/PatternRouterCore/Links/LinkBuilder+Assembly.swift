// Completes a definition's link with an origin, the values that it did not use, and the caller's items and fragment.
extension LinkBuilder {
    func assemble(_ parts: LinkParts, values: LinkValues, for entry: RouteEntry) throws -> BuiltLink {
        let origin = try LinkOrigin(
            parts, entry: entry, base: base.map(LinkBase.init), isForURL: isForURL, hostAsPath: table.options.hostAsPath
        )
        let items = try parts.percentEncodedQueryItems + addedItems(after: parts, values: values)
        guard fragment == nil || parts.percentEncodedFragment == nil else {
            throw LinkError(cause: "Its pattern has a fragment, so no other can be added.")
        }
        let fragment = parts.percentEncodedFragment ?? fragment.map(PercentCoding.completeEscapes)

        let path = parts.percentEncodedPath
        let routedText = origin.link(path: path, items: items, fragment: fragment)
        var (text, wholePath) = (routedText, path)
        if !origin.basePath.isEmpty, path.utf8.first == .slash {
            wholePath = origin.basePath + path
            text = origin.link(path: wholePath, items: items, fragment: fragment)
            // Reading back leaves out the base's path, so it would miss a link that is too long only with it.
            _ = try table.request(for: text)
        }
        try origin.checkBrowserReading(of: text, path: wholePath)
        return BuiltLink(text: text, routedText: routedText, entry: entry)
    }

    /// The values that are none of the route's fields, and then the caller's items.
    private func addedItems(after parts: LinkParts, values: LinkValues) throws -> [String] {
        let others = values.others.filter { $0.name != LinkValues.wildcardKey }
        guard !others.isEmpty || !items.isEmpty else { return [] }
        var written = try itemNames(in: parts)
        var added: [String] = []
        for value in others.filter({ !written.contains(key($0.name)) }) {
            added += value.texts.map { LinkParts.item(value.spelling, $0) }
            written.insert(key(value.name))
        }
        for (name, _) in items
        where written.contains(key(name)) || written.contains(key(ItemName.withoutIndex(name) ?? name)) {
            throw LinkError(parameter: name, cause: "The added item \(name.quoted) is one that the link has already.")
        }
        return added + items.percentEncoded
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
