extension RouteRequest {
    /// Where a raw `+` is read as a space. `%2B` is always `+`.
    public enum PlusSigns: String, Sendable, CaseIterable {
        /// In query and fragment items, and in untyped `:name` values, as in JLRoutes. `tel:+1555` keeps its plus.
        case spaceInValues
        /// In query and fragment items only.
        case spaceInQuery
        /// Nowhere.
        case kept
    }

    /// When the authority of a URL is read as the first segment of its path.
    public enum HostAsPath: String, Sendable, CaseIterable {
        /// When the scheme is not http or https, and the host is no dotted host name, `localhost` or address in brackets.
        case automatic
        /// For every scheme but http, https, ws, wss and ftp, so that `myapp://jane.doe/posts` has two segments.
        case customSchemes
        /// For every URL that has one.
        case always
        /// For no URL.
        case never
    }
}

extension RouteRequest.HostAsPath {
    /// Whether an authority with this host is the first segment. `isWeb` says that the scheme is http or https.
    func readsAsSegment(_ host: @autoclosure () -> Bytes, scheme: @autoclosure () -> Bytes, isWeb: Bool) -> Bool {
        switch self {
        case .automatic: !isWeb && !Self.namesMachine(host())
        case .customSchemes:
            !scheme().isEmpty && !String.schemesWithHost.contains { scheme().equals($0, ignoringCase: true) }
        case .always: true
        case .never: false
        }
    }

    package func readsAsSegment(host: String, scheme: String?) -> Bool {
        (scheme ?? "").withBytes { scheme in
            host.withBytes { readsAsSegment($0, scheme: scheme, isWeb: URLParts.isWebScheme(scheme)) }
        }
    }

    private static func namesMachine(_ host: Bytes) -> Bool {
        if host.first == UInt8(ascii: "[") || host.spells("localhost") { return true }
        guard host.contains(.dot) else { return false }
        var (isHostName, previous) = (true, UInt8.dot)
        PercentCoding.forEachByte(in: host) { byte, _, _ in
            // No label is empty, or has ASCII punctuation other than `-` and `_`.
            if byte == .dot ? previous == .dot : byte.isASCII && !byte.isSlugByte { isHostName = false }
            previous = byte
        }
        return isHostName
    }
}

/// The options that govern how a URL is read and matched. A request carries them to each definition.
package struct RequestSettings: Sendable {
    var maxURLLength: Int = 65_536
    package var limits: MatchLimits = MatchLimits()
    var plusSigns: RouteRequest.PlusSigns = .spaceInQuery
    package var hostAsPath: RouteRequest.HostAsPath = .automatic
    package var normalizesHosts: Bool = true
    var caseInsensitiveItemNames: Bool = false

    var itemDecoding: Decoding { plusSigns == .kept ? .escapes : .escapesAndPlus }
    var valueDecoding: Decoding { plusSigns == .spaceInValues ? .escapesAndPlus : .escapes }
}
