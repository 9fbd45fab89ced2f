import Foundation

/// The scheme and the authority of a link, each from the pattern, the namespace or the base, in that order.
struct LinkOrigin {
    /// The base's path, or nothing when the link does not lead to the base.
    let basePath: String
    private let scheme: String?
    private let isWeb: Bool
    private let authority: String?
    private let hostAsPath: RouteRequest.HostAsPath
    /// Whether the scheme is the pattern's own and no base has it, so that its slashes stay as written.
    private let keepsSlashes: Bool

    init(_ parts: LinkParts, entry: RouteEntry, base: LinkBase?, isForURL: Bool, hostAsPath: RouteRequest.HostAsPath)
        throws
    {
        let preferred = entry.route.namespace ?? base?.scheme
        let scheme = parts.schemes.first { $0 == preferred } ?? parts.schemes.first ?? preferred
        let hasHostPattern = entry.prepared.shape.host != .ignored
        self.scheme = scheme
        isWeb = scheme?.withBytes(URLParts.isWebScheme) ?? false
        self.hostAsPath = hostAsPath
        keepsSlashes = !parts.schemes.isEmpty && scheme != base?.scheme

        var authority = parts.percentEncodedAuthority
        var basePath = ""
        // The host of a web base does not belong in a link of the app's own scheme.
        if authority == nil, let base, hasHostPattern || isWeb || scheme == base.scheme {
            (authority, basePath) = (base.authority, base.path)
        }
        if authority == nil, hasHostPattern || (isWeb && hostAsPath != .always) {
            throw LinkError(cause: "Its pattern leaves the host open. Give a base with a host that fits it.")
        }
        self.authority = isForURL ? authority.map(Self.spelledForURL) : authority
        self.basePath = basePath
    }

    /// Foundation turns a host beyond ASCII into Punycode. Doing so first lets that spelling be checked.
    private static func spelledForURL(_ authority: String) -> String {
        guard !authority.withBytes(Decoding.escapes.decode).isASCII else { return authority }
        let start = "https://"
        guard let url = InternationalHost.url(converting: start + authority) else { return authority }
        return String(utf8: url.absoluteString.utf8.dropFirst(start.utf8.count))
    }

    /// Writes the whole link into one buffer.
    func link(path: String, items: [String], fragment: String?) -> String {
        let (isRooted, isRoot) = (path.utf8.first == .slash, path.isIdentical(to: "/"))
        var link = ""
        link.reserveCapacity(path.utf8.count + 64)
        if let scheme { link += scheme + ":" }
        if let authority {
            link += "//"
            link += authority
            if !isRooted, !path.isEmpty { link += "/" }
        } else if scheme != nil, isRooted, !keepsSlashes {
            link += isRoot || startsWithWord(path) ? "/" : "//"
        } else if path.startsWithBytes(of: "//") {
            link += "//"
        }
        // After the host of an app's own scheme, the root needs no slash.
        if !isRoot || isWeb || authority?.isEmpty != false { link += path }
        if !items.isEmpty { link += "?" + items.joined(separator: "&") }
        if let fragment { link += "#" + fragment }
        return link
    }

    /// `myapp://user/1` is the usual form, where the first segment would be read back as one.
    private func startsWithWord(_ path: String) -> Bool {
        let first = path.utf8.dropFirst().prefix { $0 != .slash }
        return !first.isEmpty && first.allSatisfy { $0.isSlugByte || $0 == .dot } && scheme != "file"
            && hostAsPath.readsAsSegment(host: String(utf8: first), scheme: scheme)
    }

    /// Refuses a link that a browser would take elsewhere: by dropping, resolving or rereading part of it, or because a
    /// value has come to stand where it finds a scheme or a host.
    func checkBrowserReading(of link: String, path: String) throws {
        guard link.withBytes({ $0.allSatisfy { $0 >= .space && $0 < 0x7F } }) || link.printable.isIdentical(to: link)
        else {
            throw LinkError(cause: "The link would hold a raw control character.")
        }
        // A `rest` value brings its own query and fragment.
        let (hasDots, hasBackslash) = path.withBytes { text in
            let path = Bytes(rebasing: text.prefix { $0 != .question && $0 != .hash })
            return (DotSegments.mayBe(in: path) && DotSegments.resolving(path) != nil, path.contains(.backslash))
        }
        if hasDots || (hasBackslash && BrowserReading(link).namesMachine) {
            let fate = hasDots ? "resolve the . or .." : "take for a slash the backslash"
            throw LinkError(cause: "A browser would \(fate) in \(link.withoutSecrets.quoted).")
        }
        // After a plain host, nothing in the path can change what a browser finds.
        if isWeb, let authority, !authority.isEmpty,
            authority.withBytes({ $0.allSatisfy { $0.isUnreserved || $0 == .colon } })
        {
            return
        }
        let browser = BrowserReading(link)
        if let seen = browser.scheme, seen != scheme?.asciiLowercased {
            throw LinkError(cause: "A browser would find the scheme \(seen.quoted) in \(link.withoutSecrets.quoted).")
        }
        guard let seen = browser.authority else { return }
        if let authority {
            if seen.isIdentical(to: authority) { return }
        } else if !browser.namesMachine || (scheme != nil && hostAsPath == .always && startsWithWord(path)) {
            return
        }
        throw LinkError(
            cause: "A browser would take \(link.withoutSecrets.quoted) to a host that neither pattern nor base gives.")
    }
}
