/// The settings of a registry or a router, which hold for all its namespaces.
///
/// ```swift
/// var options = RouteOptions()
/// options.caseInsensitive = true
/// let router = Router(options: options)
/// ```
///
/// ``caseInsensitive``, ``regex``, ``types`` and ``defaultDefinition`` apply to the routes added afterwards.
/// The others apply from the next lookup.
public struct RouteOptions: Sendable {
    package var settings: RequestSettings = RequestSettings()

    /// The hosts that a URL may have, or nil for any. Without it, a pattern that has no host matches any site's links.
    ///
    /// When set, a URL matches no route if its host fits none of them, or if it is http or https with no host.
    /// A word such as the `user` of `myapp://user/1`, when read as a segment, is exempt.
    /// Text in which a browser would find another host, such as `\\other.example`, is refused too.
    public var allowedHosts: [HostPattern]?

    /// The schemes that a URL may have, in any case, or nil for any. A URL with no scheme is allowed.
    ///
    /// Listing one of the system's schemes, such as `file`, lets every route match it and a `URL` value have it.
    public var allowedSchemes: [String]? {
        didSet { settings.limits.namedSchemes = SystemSchemes(among: allowedSchemes ?? []) }
    }

    /// The scheme, host and path of a built link whose call gives no `base`, such as `myapp://`.
    public var base: String?

    /// Whether literals ignore the case of ASCII letters, and regexes are caseless.
    public var caseInsensitive: Bool = false

    /// The settings of each ``RegexRoute`` that does not state its own.
    public var regex: RegexRoute.Settings = RegexRoute.Settings()
    /// Your own parameter types. Of two with the same name, the later is used.
    public var types: [ParameterType] = []

    /// Makes the definition for a pattern string. The default makes a ``PatternRoute``.
    public var defaultDefinition: @Sendable (_ pattern: String, _ options: RouteOptions) throws -> any RouteDefinition =
        {
            try PatternRoute($0, caseInsensitive: $1.caseInsensitive, types: $1.types)
        }

    /// Makes the definition for the `pattern` of a route file's route that has a `kind`, by the name of that kind.
    public var definitionKinds:
        [String: @Sendable (_ pattern: String, _ options: RouteOptions) throws -> any RouteDefinition] = [:]

    private var ownLookupLimit: Duration?

    /// Makes the default options.
    public init() {}

    /// Where a raw `+` is a space. The default is ``RouteRequest/PlusSigns/spaceInQuery``.
    public var plusSigns: RouteRequest.PlusSigns {
        get { settings.plusSigns }
        set { settings.plusSigns = newValue }
    }

    /// When the host is the first segment of the path. The default is ``RouteRequest/HostAsPath/automatic``.
    public var hostAsPath: RouteRequest.HostAsPath {
        get { settings.hostAsPath }
        set { settings.hostAsPath = newValue }
    }

    /// Whether a host fits a pattern with or without a last dot and its scheme's default port. The default is true.
    public var normalizesHosts: Bool {
        get { settings.normalizesHosts }
        set { settings.normalizesHosts = newValue }
    }

    /// Whether the names of query and fragment items ignore ASCII case, as links from QR codes need. The default
    /// is false.
    public var caseInsensitiveItemNames: Bool {
        get { settings.caseInsensitiveItemNames }
        set { settings.caseInsensitiveItemNames = newValue }
    }

    /// The length in UTF-8 bytes past which a URL is an error. The default is 64 KiB.
    public var maxURLLength: Int {
        get { settings.maxURLLength }
        set { settings.maxURLLength = newValue }
    }

    /// The processor time that one route may spend on one URL before the lookup fails. The default is 100 ms.
    public var workLimit: Duration {
        get { .nanoseconds(settings.limits.routeNanoseconds) }
        set {
            settings.limits.routeNanoseconds = newValue.clampedNanoseconds
            settings.limits.lookupNanoseconds = lookupLimit.clampedNanoseconds
        }
    }

    /// The processor time that all routes together may spend on one URL before the lookup fails.
    ///
    /// The default is 1 s, or ``workLimit`` when that is longer. The time of handlers does not count.
    public var lookupLimit: Duration {
        get { ownLookupLimit ?? max(.nanoseconds(MatchLimits().lookupNanoseconds), workLimit) }
        set {
            ownLookupLimit = newValue
            settings.limits.lookupNanoseconds = newValue.clampedNanoseconds
        }
    }

    /// Whether regexes are compiled to machine code once they have run often, where the system allows it.
    ///
    /// The default is true, unless the environment has `PATTERN_ROUTER_JIT=0`.
    public var usesJIT: Bool {
        get { settings.limits.usesJIT }
        set { settings.limits.usesJIT = newValue }
    }
}

extension RouteRequest {
    /// Reads a URL as a registry with these options would.
    ///
    /// - Throws: ``RoutingError`` when the URL is longer than ``RouteOptions/maxURLLength``.
    public init(_ url: String, context: [String: any Sendable] = [:], options: RouteOptions = RouteOptions()) throws {
        try self.init(url, context: context, settings: options.settings)
    }
}

extension Duration {
    fileprivate var clampedNanoseconds: Int64 {
        Int64((min(max(self, .zero), .seconds(1_000_000_000)) / .nanoseconds(1)).rounded())
    }
}
