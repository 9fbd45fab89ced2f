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
        let known = Set(Self.words(in: pattern.asciiLowercased))
        let secrets = Set((request.writtenValues + values).flatMap(Self.words)).filter {
            !known.contains($0.asciiLowercased)
        }
        if let error = error as? RoutingError, error.url == nil {
            self = error
        } else {
            self.init(.thrown, Self.text(of: error, hiding: secrets).printable, underlyingError: error)
        }
        let hostIsValue = request.hostIsFirstSegment && !secrets.isDisjoint(with: Self.words(in: request.host ?? ""))
        locate(in: request.url, route: route, showsAnyHost: !hostIsValue)
    }

    /// A user's error may quote a value, and then only its type is given.
    private static func text(of error: any Error, hiding secrets: Set<String>) -> String {
        if let text = (error as? any ValueQuotingError)?.descriptionWithoutValues { return text }
        let text = String(describing: error)
        guard !(error is RoutingError), !secrets.isDisjoint(with: words(in: text)) else { return text }
        return "\(type(of: error)) was thrown. Its text may quote the link, so read it from underlyingError."
    }

    private static func words(in text: String) -> [String] {
        text.utf8.split { $0.isASCII && !$0.isAlphanumeric }.map { String(utf8: $0) }
    }
}

extension RouteRequest {
    /// Each text of the URL that could be a value, as written and decoded: all but its scheme, host and items' names.
    fileprivate var writtenValues: [String] {
        let start = hostIsFirstSegment ? parts.authority?.lowerBound : nil
        let pieces = url.utf8.dropFirst(start ?? parts.path.lowerBound).split { $0.isOne(of: "?&#") }.enumerated()
        let values = pieces.map { index, piece in
            String(utf8: index > 0 && piece.contains(.equals) ? piece.drop { $0 != .equals } : piece)
        }
        return (values + [userInfo ?? ""]).flatMap { [$0, $0.withBytes(Decoding.escapes.decode)] }
    }
}
