/// A regex that can be run. Nothing else in the core knows which engine does that.
package protocol RegexProgram: AnyObject, Sendable {
    /// The groups of the first match. `checker` answers the callouts of a regex that was made from a pattern.
    func match(_ subject: Bytes, budget: WorkBudget, checker: (any CaptureChecker)?) throws -> RegexGroups?
}

/// A user's regex, which is compiled at once so that a fault is refused at once.
package protocol CompiledRegex: RegexProgram {
    var source: RegexSource { get }
    var groupCount: Int { get }
    /// The named groups, in the order written.
    var namedGroups: [(name: String, group: Int)] { get }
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
    package var anchoring: RegexAnchoring = .whole
    /// Whether it was made from a pattern and has callouts. A user's own callouts have no effect.
    var hasOwnCallouts: Bool = false

    /// The regex's tree, or nil when the parser does not understand it. Trees are large, so none is kept.
    package func parse() -> RegexTree? { ParsedRegex(ofAnyLength: self).tree }
}
