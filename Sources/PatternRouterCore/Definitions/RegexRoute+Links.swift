extension RegexRoute {
    /// Writes the regex's literal text, with each value in place of the group that has its name or number.
    public func link(for values: LinkValues) throws -> LinkParts? {
        guard let tree = regex.source.parse() else {
            throw LinkError(cause: "Its regex has syntax that only PCRE2 knows.")
        }
        let draft = try RegexLinkWriter(tree, subject: subject, values: values, keepsSlashes: true).write()
        // A regex that is searched for need not have the path's first slash either.
        let path = subject != .relativePath && draft.text.utf8.first == .slash ? draft.text : "/" + draft.text
        guard !subject.isDecoded else { return LinkParts(percentEncodedPath: path) }
        guard subject == .url else { return try LinkParts(splitting: path) }

        let text = try addingOrigin(to: draft, values: values)
        var link = try LinkParts(splitting: text)
        let escaped = try RegexLinkWriter(tree, subject: subject, values: values, keepsSlashes: false).write()
        try Self.checkHost(of: RouteRequest(addingOrigin(to: escaped, values: values)), in: link, values: values)
        // `https?` has left its `s` out. The other scheme stays second, for a base that asks for it.
        if let scheme = link.schemes.first, scheme != "https", !draft.startsWithValue {
            let secure = "https" + String(utf8: text.utf8.dropFirst(scheme.utf8.count))
            if try secure.withBytes({ try regex.matches($0, budget: .ofThisThread(values.limits)) }) {
                link.schemes.insert("https", at: 0)
            }
        }
        return link
    }

    /// Puts the `https://` or the `//` before a host that the regex spells without it, as in `clips\.example/v/`.
    private func addingOrigin(to draft: RegexLinkWriter.Draft, values: LinkValues) throws -> String {
        let scheme = ["http:", "https:"].first(where: draft.text.startsWithBytes)
        let rest = String(utf8: draft.text.utf8.dropFirst(scheme?.utf8.count ?? 0))
        let host = String(utf8: rest.utf8.prefix { $0.isSlugByte || $0 == .dot })
        guard !draft.startsWithValue, host.utf8.dropFirst().contains(.dot), rest.startsWithBytes(of: host + "/") else {
            return draft.text
        }
        // After the host of another site's base, `index.php/` is a path.
        let baseHost = try values.base.map(LinkBase.init)?.authority
        guard scheme != nil || baseHost?.endsWithBytes(of: host) != false else { return draft.text }
        let whole = (scheme ?? "https:") + "//" + rest
        return try whole.withBytes { try regex.matches($0, budget: .ofThisThread(values.limits)) } ? whole : draft.text
    }

    /// A slash cannot be escaped in a host, so one in a value ends the host. That must not cut off the regex's own
    /// text, as `evil.test/` would for `(.+)\.example\.com`.
    private static func checkHost(of withSlashesEscaped: RouteRequest, in link: LinkParts, values: LinkValues) throws {
        guard let host = withSlashesEscaped.authority?.utf8, host.contains(.slash) else { return }
        let endsInValue = values.values.flatMap(\.texts).contains {
            $0.utf8.contains(.slash) && host.suffix($0.utf8.count).elementsEqual($0.utf8)
        }
        guard endsInValue, link.percentEncodedAuthority?.asciiLowercased.offset(ofBytes: "%2f") == nil else {
            throw LinkError(cause: "A slash in a value would lead the link to another host.")
        }
    }
}

extension LinkParts {
    /// The parts of a whole link.
    fileprivate init(splitting text: String) throws {
        let link = try RequestSettings().request(for: text, context: [:], resolvesDots: false)
        schemes = link.scheme.map { [$0] } ?? []
        percentEncodedAuthority = link.percentEncodedAuthority
        percentEncodedPath = link.percentEncodedPath
        percentEncodedQueryItems = link.percentEncodedQuery?.pieces(separatedBy: .ampersand) ?? []
        percentEncodedFragment = link.fragment
    }
}
