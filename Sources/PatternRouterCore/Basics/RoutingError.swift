import Foundation

/// Why a URL could not be routed. It is never a miss: the search stopped, and no later route saw the URL.
public struct RoutingError: LocalizedError, CustomStringConvertible {
    /// What stopped the search. Later versions may add kinds.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// The name of the kind.
        public let description: String

        /// The URL is longer than ``RouteOptions/maxURLLength``.
        public static let urlTooLong: Kind = Kind(description: "urlTooLong")
        /// A route ran past ``RouteOptions/workLimit`` or out of room to backtrack, or the whole lookup ran past
        /// ``RouteOptions/lookupLimit``.
        public static let workLimit: Kind = Kind(description: "workLimit")
        /// PCRE2 reported an error of its own.
        public static let regexFailure: Kind = Kind(description: "regexFailure")
        /// A definition, interceptor or handler threw ``RoutingError/underlyingError``.
        public static let thrown: Kind = Kind(description: "thrown")
        /// Redirects went round in a circle, or on for more than 16 hops.
        public static let redirectLoop: Kind = Kind(description: "redirectLoop")
        /// The link would have been held past ``BasicRouter/heldLinkLimit``, or 10,000 others wait for their turns or at async steps.
        public static let tooManyHeldLinks: Kind = Kind(description: "tooManyHeldLinks")
        /// The task that awaited the link was cancelled.
        public static let cancelled: Kind = Kind(description: "cancelled")
    }

    /// What stopped the search.
    public let kind: Kind
    /// The whole URL that was being routed. The error's text has only its scheme and host.
    public private(set) var url: String?
    /// The name of the route at which the search stopped, or its pattern when it has no name.
    public private(set) var route: String?
    /// The error that your code threw, for ``Kind/thrown``.
    public private(set) var underlyingError: (any Error)?
    /// What went wrong, as a phrase.
    public let cause: String

    /// False for a host that holds a value, and nil when no route has told.
    private var showsHost: Bool?

    init(_ kind: Kind, _ cause: String, url: String? = nil, underlyingError: (any Error)? = nil) {
        (self.kind, self.cause, self.url, self.underlyingError) = (kind, cause, url, underlyingError)
    }

    mutating func locate(in url: String, route: String?, showsHost: Bool) {
        (self.url, self.route, self.showsHost) = (url, route, showsHost)
    }

    /// The URL's scheme and host, the route and the cause. It has no value of the link, since any could be a token.
    public var description: String {
        let origin = url?.origin(withHost: showsHost) ?? ""
        let subject =
            url == nil ? "Cannot match" : "Cannot route a link" + (origin.isEmpty ? "" : " of \(origin.quoted)")
        return subject + (route.map { " at route \"\($0.shortened)\"" } ?? "") + ": " + cause
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }
}
