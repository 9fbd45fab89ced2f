/// Something to know about an association file, found while writing it or comparing it with a table.
public struct AssociationFinding: Sendable, CustomStringConvertible {
    /// What was found. Later versions may add kinds.
    public struct Kind: Hashable, Sendable, CustomStringConvertible {
        /// The name of the kind.
        public let description: String

        /// A route takes a link that the file does not claim, so the link opens in the browser.
        public static let unclaimed: Kind = Kind(description: "unclaimed")
        /// A rule opens the app on a link that no route takes, or that the table excludes.
        public static let unrouted: Kind = Kind(description: "unrouted")
        /// A route or an exclusion was left out, in whole or in part, or could not be checked.
        public static let leftOut: Kind = Kind(description: "leftOut")
        /// A route is claimed with a rule that takes the whole site.
        public static let wholeSite: Kind = Kind(description: "wholeSite")
        /// iOS may refuse the file, or ignore part of it.
        public static let badFile: Kind = Kind(description: "badFile")
    }

    /// What was found.
    public let kind: Kind
    /// What was found, as a sentence or two.
    public let description: String
    /// The route that it is about.
    public let route: RouteInfo?
    /// A link that shows it.
    public let link: String?
    /// The line of the association file, counted from 1.
    public let line: Int?

    init(_ kind: Kind, _ description: String, route: RouteInfo? = nil, link: String? = nil, line: Int? = nil) {
        self.kind = kind
        self.description = description
        self.route = route
        self.link = link
        self.line = line
    }

    static func size(_ count: Int) -> [AssociationFinding] {
        guard count > AssociationFile.maxSize else { return [] }
        return [AssociationFinding(.badFile, "The file has \(count) bytes, which is over Apple's limit of 128 KB.")]
    }

    /// The commonest mistake in a file is a bundle ID with no team before it.
    static func appID(_ id: String, line: Int? = nil) -> [AssociationFinding] {
        let team = id.utf8.prefix { $0 != .dot }
        guard team.count != 10 || !team.allSatisfy(\.isAlphanumeric) || id.utf8.count < 12 else { return [] }
        let cause = "The app ID \(id.quoted) is not a team ID and a bundle ID, as in ABCDE12345.com.example.app."
        return [AssociationFinding(.badFile, cause, line: line)]
    }
}
