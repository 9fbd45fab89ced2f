// Says where an error arose, in a text that can go to a log: it has no value of the link.
extension RoutingError {
    package init(_ error: any Error, in match: RouteMatch) {
        self.init(error, in: match.request, at: match.entry, values: match.captures.named.flatMap(\.texts))
    }

    init(_ error: any Error, in request: RouteRequest, at entry: RouteEntry, values: [String] = []) {
        self.init(error, in: request, route: entry.route.description, pattern: entry.prepared.pattern, values: values)
    }

    /// An error that already has a URL comes from another lookup, so it is wrapped.
    package init(
        _ error: any Error, in request: RouteRequest, route: String?, pattern: String = "", values: [String] = []
    ) {
        let literals = Set(Self.words(in: pattern))
        let secrets = Set((request.writtenValues + values).flatMap(Self.words)).subtracting(literals)
        if let error = error as? RoutingError, error.url == nil {
            self = error
        } else {
            self.init(.thrown, Self.text(of: error, hiding: secrets).printable, underlyingError: error)
        }
        locate(in: request.url, route: route, showsHost: secrets.isDisjoint(with: Self.words(in: request.host ?? "")))
    }

    /// A user's error may quote a value, and then only its type is given.
    private static func text(of error: any Error, hiding secrets: Set<String>) -> String {
        if let error = error as? any ValueQuotingError { return error.descriptionWithoutValues }
        let text = String(describing: error)
        let words = Set(words(in: text))
        // A short value counts only as a whole word, since any text would hold it by chance. A long text is not searched.
        let isSafe =
            text.utf8.count <= 1_000 && secrets.isDisjoint(with: words)
            && !secrets.contains { secret in
                secret.utf8.count >= 6 && words.contains { $0.offset(ofBytes: secret) != nil }
            }
        return isSafe || error is RoutingError
            ? text : "\(type(of: error)) was thrown. Its text may quote the link, so read it from underlyingError."
    }

    private static func words(in text: String) -> [String] {
        text.asciiLowercased.utf8.split { !$0.isAlphanumeric && $0.isASCII }.map { String(utf8: $0) }
    }
}

extension RouteRequest {
    /// Each text of the URL that could be a value, as written and decoded: all but its scheme, host and items' names.
    /// An item that ends in `=` counts whole, as it may be a token with padding.
    fileprivate var writtenValues: [String] {
        let start = hostIsFirstSegment ? parts.authority?.lowerBound : nil
        let pieces = url.utf8.dropFirst(start ?? parts.path.lowerBound).split { $0.isOne(of: "?&#") }.enumerated()
        let values = pieces.map { index, piece in
            String(
                utf8: index > 0 && piece.contains(.equals) && piece.last != .equals
                    ? piece.drop { $0 != .equals } : piece)
        }
        return (values + [userInfo ?? ""]).flatMap { [$0, $0.withBytes(Decoding.escapes.decode)] }
    }
}
