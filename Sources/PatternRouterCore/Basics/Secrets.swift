extension String {
    /// After these a browser finds a host, with any number of slashes or none.
    static let schemesWithHost: [String] = ["http", "https", "ws", "wss", "ftp"]

    /// A URL for a log: without its query, fragment and user info, where tokens and passwords travel.
    var withoutSecrets: String {
        var pieces = String(utf8: utf8.prefix { $0 != .question && $0 != .hash }).pieces(separatedBy: .slash)
            .map { Array($0.utf8) }
        let colon = pieces[0].prefix { $0 != .at }.firstIndex(of: .colon)
        let scheme = String(utf8: pieces[0].prefix(colon ?? 0).filter(\.isLetter)).asciiLowercased
        for index in pieces.indices {
            let start = index == 0 ? colon.map { $0 + 1 } ?? 0 : 0
            guard let mark = pieces[index].lastIndex(of: .at), mark > start else { continue }
            // Browsers take a backslash for a slash, drop tabs and line breaks, and need no slash after some schemes.
            let followsSlashes = index > 1 && pieces[index - 1].allSatisfy { $0 <= .space || $0 == .backslash }
            let isAuthority =
                followsSlashes || pieces[index][start] == .backslash
                || (index <= 1 && String.schemesWithHost.contains(scheme))
            if isAuthority || pieces[index][start..<mark].contains(.colon) {
                pieces[index].removeSubrange(start...mark)
            }
        }
        return pieces.map { String(utf8: $0) }.joined(separator: "/")
    }

    /// A URL's scheme, with its host if that is wanted. With nil, only a scheme that is sure to name a machine gets it.
    func origin(withHost: Bool?) -> String {
        let url = withoutSecrets
        let start = url.utf8.prefix(while: \.isSchemeByte)
        let scheme = url.utf8.dropFirst(start.count).first == .colon ? String(utf8: start) : nil
        let prefix = scheme.map { $0 + ":" } ?? ""
        let rest = url.utf8.dropFirst(prefix.utf8.count)
        let showsHost = withHost ?? scheme.map { String.schemesWithHost.contains($0.asciiLowercased) } ?? true
        guard showsHost, rest.starts(with: "//".utf8) else { return prefix }
        // What follows a colon may be the start of a password that has a slash in it.
        return prefix + "//" + String(utf8: rest.dropFirst(2).prefix { !$0.isOne(of: #"/\:"#) })
    }
}

/// An error of the library whose text may quote a value of a link.
protocol ValueQuotingError: Error {
    /// The error's text without the value.
    var descriptionWithoutValues: String { get }
}
