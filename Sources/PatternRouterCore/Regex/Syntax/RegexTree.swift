/// A regex, parsed.
///
/// The nodes lie in one array, children before their parents. So a loop from the front visits the tree
/// bottom-up, and neither walking nor freeing it needs recursion. Options such as `(?i)` are already applied
/// to the nodes, and a group that does not capture leaves no node of its own. A node means the same in every
/// dialect, except for ICU's word boundary and the rules of a repetition, which `RegexCompiler+Loops` gives.
package final class RegexTree: Sendable {
    package struct Node: Sendable {
        package internal(set) var kind: Kind
        /// Where the node is written, in UTF-8 offsets.
        package internal(set) var source: Range<Int>
        /// How many characters it can match. Both bounds stop at `RegexTree.unboundedLength`.
        package let length: ClosedRange<Int>
    }

    /// What a node matches. A child is given by its index in `nodes`.
    package enum Kind: Sendable, Equatable {
        case empty
        /// A run of one or more characters. They are code points, since a regex can spell a surrogate.
        case literal([UInt32], isCaseless: Bool)
        case set(RegexSet)
        case assertion(Assertion)
        case sequence([Int])
        case alternation([Int])
        case repetition(Int, min: Int, max: Int?, Greed)
        case capture(Int, number: Int)
        case atomic(Int)
        /// A lookbehind's child has one length, or is an alternation whose branches each have one.
        case lookaround(Int, isBehind: Bool, isNegated: Bool)
        case backReference(group: Int, isCaseless: Bool)
        /// A `no` branch that is not written is an `empty` node.
        case conditional(Condition, yes: Int, no: Int)
        case callout(Int)
    }

    package enum Assertion: Sendable {
        /// `\A`, or `^`.
        case start
        /// `\z`.
        case end
        /// `\Z`, or `$`.
        case endOrFinalNewline
        /// `^` under `(?m)`.
        case lineStart
        /// `$` under `(?m)`.
        case lineEnd
        case wordBoundary
        case notWordBoundary
    }

    package enum Greed: Sendable {
        case greedy
        case lazy
        case possessive
    }

    package enum Condition: Sendable, Equatable {
        /// The group with this number has captured.
        case group(Int)
        /// The `lookaround` node at this index holds.
        case lookaround(Int)
    }

    /// Stands for this length and any above it. It is small enough for sums to fit a 32-bit `Int`.
    static var unboundedLength: Int { 1 << 24 }

    package let source: String
    let dialect: RegexDialect.Language
    package let nodes: [Node]
    package let root: Int
    let groupCount: Int
    /// The named groups, in the order written.
    let namedGroups: [(name: String, group: Int)]
    /// Whether the regex starts with `(*UCP)`. Sets already reflect it; `\b` and `\B` depend on it too.
    let usesUnicodeProperties: Bool

    /// By default it parses as PCRE2 does with UTF, DOTALL, NEVER_BACKSLASH_C and ALLOW_SURROGATE_ESCAPES.
    init(_ source: String, caseless: Bool, dialect: RegexDialect.Language = .pcre2) throws(RegexParser.Failure) {
        var parser = RegexParser(source, caseless: caseless, dialect: dialect)
        root = try parser.parse()
        (self.source, self.dialect) = (source, dialect)
        nodes = parser.nodes
        groupCount = parser.groupCount
        namedGroups = parser.groupNumbers.map { ($0.key.text, $0.value) }.sortedStably { $0.group < $1.group }
        usesUnicodeProperties = parser.usesUnicodeProperties
    }
}
