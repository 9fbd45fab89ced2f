extension RouteRequest {
    /// Where a raw `+` is read as a space. `%2B` is always `+`.
    public enum PlusSigns: String, Sendable, CaseIterable {
        /// In query and fragment items, and in untyped `:name` values.
        case spaceInValues
        /// In query and fragment items only.
        case spaceInQuery
        /// Nowhere.
        case kept
    }

    /// When the authority of a URL is read as the first segment of its path.
    public enum HostAsPath: String, Sendable, CaseIterable {
        /// When the scheme is not http or https, and the host has no dot, is not `localhost` and is not in brackets.
        case automatic
        /// For every URL that has one.
        case always
        /// For no URL.
        case never
    }
}

/// The options that govern how a URL is read and matched. A request carries them to each definition.
struct RequestSettings: Sendable {
    var limits: MatchLimits = MatchLimits()
    var maxURLLength: Int = 65_536
    var plusSigns: RouteRequest.PlusSigns = .spaceInValues
    var hostAsPath: RouteRequest.HostAsPath = .automatic

    var itemDecoding: Decoding { plusSigns == .kept ? .escapes : .escapesAndPlus }
    var valueDecoding: Decoding { plusSigns == .spaceInValues ? .escapesAndPlus : .escapes }
}
