/// The scheme and the authority that a browser finds in a text, by the WHATWG URL standard.
///
/// A browser finds them in more places than RFC 3986 does. That matters whenever a link that was checked here
/// is then opened there.
struct BrowserReading {
    /// In lower case.
    let scheme: String?
    /// As written. Nil when there is none, or it is empty.
    let authority: String?
    /// Whether the authority names a machine. Only an app's own scheme can use it for something else.
    let namesMachine: Bool

    init(_ url: String) {
        var rest = Array(url.utf8.drop { $0 <= .space }.filter { !$0.isOne(of: "\t\n\r") })[...]
        let word = rest.prefix { $0.isAlphanumeric || $0.isOne(of: "+-.") }
        let hasScheme = word.first?.isLetter == true && rest.dropFirst(word.count).first == .colon
        let scheme = hasScheme ? String(utf8: word).asciiLowercased : nil
        if hasScheme { rest = rest.dropFirst(word.count + 1) }

        let needsNoSlashes = scheme.map(String.schemesWithHost.contains) ?? false
        let namesMachine = needsNoSlashes || scheme == nil || scheme == "file"
        func isSlash(_ byte: UInt8) -> Bool { byte == .slash || (namesMachine && byte == .backslash) }
        let slashCount = rest.prefix(while: isSlash).count
        rest = rest.dropFirst(needsNoSlashes || scheme == nil ? slashCount : 2)
        let authority = rest.prefix { !isSlash($0) && $0 != .question && $0 != .hash }

        self.scheme = scheme
        self.namesMachine = namesMachine
        self.authority = (needsNoSlashes || slashCount >= 2) && !authority.isEmpty ? String(utf8: authority) : nil
    }
}

extension RouteRequest {
    /// How a browser reads the URL, or nil for a web link in which it is sure to find the same scheme and host.
    var differingBrowserReading: BrowserReading? {
        let isPlainWebLink = text.withNativeBytes { url in
            guard parts.isWeb, let authority = parts.authority, !authority.isEmpty else { return false }
            return !url[authority].contains { $0 < .space || $0 == .backslash }
        }
        return isPlainWebLink ? nil : BrowserReading(url)
    }
}
