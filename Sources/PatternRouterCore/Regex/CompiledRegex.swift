/// A regex that is ready to match. Nothing outside this folder knows which engine runs it.
package protocol CompiledRegex: AnyObject, Sendable {
    var source: RegexSource { get }
    var groupCount: Int { get }
    /// The named groups, in the order written.
    var namedGroups: [(name: String, group: Int)] { get }

    /// The groups of the first match. `checker` answers the callouts of a regex that was made from a pattern.
    func match(_ subject: Bytes, budget: WorkBudget, checker: (any CaptureChecker)?) throws -> RegexGroups?
}

extension CompiledRegex {
    package func matches(_ subject: Bytes, budget: WorkBudget) throws -> Bool {
        try match(subject, budget: budget, checker: nil) != nil
    }
}

/// The text of a regex, and how it is to be read.
package struct RegexSource: Sendable {
    package let text: String
    package internal(set) var dialect: RegexDialect = .pcre2
    package var isCaseless: Bool = false
    package internal(set) var anchoring: RegexAnchoring = .whole
    /// Whether it was made from a pattern and has callouts. A user's own callouts have no effect.
    var hasOwnCallouts: Bool = false

    /// Whether another source has the same tree. The anchoring is no part of that.
    package func parsesLike(_ other: RegexSource) -> Bool {
        text.isIdentical(to: other.text) && isCaseless == other.isCaseless && dialect == other.dialect
    }

    /// The regex's tree, or nil when the parser does not understand it. Trees are large, so none is kept.
    package func parse() -> RegexTree? { ParsedRegex(ofAnyLength: self).tree }
}
