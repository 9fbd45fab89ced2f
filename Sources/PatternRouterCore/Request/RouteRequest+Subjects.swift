// The parts as matchers see them. Each takes the bytes of `text`, which the caller borrows once for all parts.
extension RouteRequest {
    /// The path for a pattern that has a host, of which the authority is never a part.
    func pathAfterHost(in url: Bytes) -> Subject {
        guard hostIsFirstSegment else { return path }
        var rest = path
        rest.range = path.range.dropFirst(path.withBytes(in: url) { $0.position(of: .slash, in: 1..<$0.count) })
        return rest
    }

    /// The path with the trailing slash that is otherwise ignored.
    func pathWithTrailingSlash(in url: Bytes, afterHost: Bool = false) -> Subject {
        let range = parts.path(withHost: hostIsFirstSegment && !afterHost)
        return Subject(url, path: range, decoding: path.decoding, keepsTrailingSlash: true)
    }

    func authoritySubject(in url: Bytes) -> Subject? {
        parts.authority.map { Subject(url, range: $0, decoding: .escapes) }
    }

    func fragmentSubject(in url: Bytes) -> Subject? {
        parts.splitFragment(in: url).map { Subject(url, path: $0.path, decoding: settings.valueDecoding) }
    }

    func scanner(of source: ItemSource, in url: Bytes) -> ItemScanner {
        let range = source == .query ? parts.query : parts.splitFragment(in: url)?.items
        return ItemScanner(
            url: url, rest: range ?? 0..<0, decoding: settings.itemDecoding,
            ignoresCase: settings.caseInsensitiveItemNames)
    }

    package func items(of source: ItemSource) -> Items { text.withNativeBytes { Items(scanner(of: source, in: $0)) } }

    /// The values of the items that answer to a name. No other item's value is decoded.
    func itemValues(named name: String, in source: ItemSource) -> [String] {
        text.withNativeBytes { url in
            var scanner = scanner(of: source, in: url)
            var values: [String] = []
            while let value = scanner.nextValue(named: name) { values.append(scanner.decode(value)) }
            return values
        }
    }
}
