/// A regex for a definition of your own. It runs within the work limit of the lookup.
///
/// ```swift
/// let regex = try RouteRegex(#"v(?<id>\d+)"#)
/// let id = try regex.match("v12", for: request)?["id"]  // "12"
/// ```
public struct RouteRegex: Sendable {
    /// What the groups of one match captured, exactly as the text had it.
    public struct Groups: Sendable {
        fileprivate let texts: [String?]
        fileprivate let names: [(name: String, group: Int)]

        /// The text of a group by number, where 0 is the whole match. Nil when the group took no part.
        public subscript(number: Int) -> String? { texts.indices.contains(number) ? texts[number] : nil }

        /// The text of a named group. Nil when it took no part.
        public subscript(name: String) -> String? {
            names.lazy.filter { $0.name.isIdentical(to: name) }.compactMap { texts[$0.group] }.first
        }
    }

    package let regex: any CompiledRegex

    /// Compiles a regex, which by default is in PCRE2's syntax and must match the whole text.
    ///
    /// - Throws: ``PatternError`` when the regex does not compile, or could not be given its own engine's result.
    public init(
        _ regex: String, dialect: RegexDialect = .pcre2, anchoring: RegexAnchoring = .whole,
        caseInsensitive: Bool = false
    ) throws {
        let source = RegexSource(text: regex, dialect: dialect, isCaseless: caseInsensitive, anchoring: anchoring)
        self.regex = try RegexEngine.current.compile(ParsedRegex(source))
    }

    /// How many capturing groups it has, which is the number of the last.
    public var groupCount: Int { regex.groupCount }

    /// A regex that matches exactly this text, in every dialect and also within a class.
    public static func escape(_ text: String) -> String { text.escapedForRegex }

    /// Matches any text, and decodes nothing. The request gives the work limit.
    ///
    /// - Throws: ``RoutingError`` when the match runs past the work limit. Let it pass, so that the search stops.
    public func match(_ text: String, for request: RouteRequest) throws -> Groups? {
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        return try text.withBytes { bytes in
            guard let found = try regex.match(bytes, budget: budget, checker: nil) else { return nil }
            let texts = (0...regex.groupCount).map { found[$0].map { String(utf8: bytes.part($0)) } }
            return Groups(texts: texts, names: regex.namedGroups)
        }
    }
}
