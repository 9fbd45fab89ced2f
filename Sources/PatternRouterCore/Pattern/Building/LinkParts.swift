/// A link that a definition has built, before the registry gives it a base and the remaining values.
///
/// ```swift
/// LinkParts(segments: ["user", "a/b"])  // the path /user/a%2Fb
/// ```
public struct LinkParts: Sendable, Hashable {
    /// The schemes that the link may have, the usual one first. Empty for any.
    public var schemes: [String] = []
    /// The escaped authority, or nil to take that of the base.
    public var percentEncodedAuthority: String?
    /// The escaped path. Without a leading slash it follows the scheme directly, as in `mailto:`.
    public var percentEncodedPath: String
    /// The escaped items of the query, each as `name` or `name=value`.
    public var percentEncodedQueryItems: [String] = []
    /// The escaped fragment, without its `#`.
    public var percentEncodedFragment: String?

    /// Makes a link from the decoded segments of its path, which are escaped here.
    public init(segments: [String]) {
        let path = segments.map { "/" + PercentCoding.escape($0, keeping: "@:") }.joined()
        // A reader ignores one trailing slash, so an empty last segment needs two.
        percentEncodedPath = path + (segments.last?.isEmpty ?? true ? "/" : "")
    }

    init(percentEncodedPath: String) { self.percentEncodedPath = percentEncodedPath }

    /// Escapes decoded text so that it can stand anywhere in a link: as part of a segment, an item or a fragment.
    public static func escape(_ text: String) -> String { PercentCoding.escape(text) }

    static func item(_ name: String, _ value: String) -> String {
        PercentCoding.escape(name) + "=" + PercentCoding.escape(value)
    }
}
