/// A parsed pattern. Regexes, index shapes, built URLs, expansions and diagnostics all come from it.
package struct PatternSyntax: Sendable {
    package enum Host: Sendable, Equatable {
        /// `//*` or `//*name`.
        case any(name: String?)
        case labels([PatternNode])
    }

    /// In lower case. Empty when the scheme is not checked.
    package var schemes: [String] = []
    package var host: Host?
    /// Nil when any path will do.
    package var path: [PatternNode]?
    /// Whether the path follows the scheme with no slash, as in `mailto::to`.
    package internal(set) var pathIsBare: Bool = false
    /// Whether `//` comes with no host, as in `file:///etc`.
    var hasEmptyHost: Bool = false
    /// Whether the path ends in a slash, which a match ignores and a built link keeps.
    var hasTrailingSlash: Bool = false
    package internal(set) var query: [Condition] = []
    package internal(set) var requiresFragment: Bool = false
    /// Nil when the fragment's path is not checked.
    package var fragmentPath: [PatternNode]?
    /// Whether the fragment's path follows the `#` with no slash.
    var fragmentIsBare: Bool = false
    var fragmentHasTrailingSlash: Bool = false
    package internal(set) var fragmentConditions: [Condition] = []
    /// Text such as the `version` of `/v:version`, which is literal but looks like a parameter.
    package internal(set) var parameterLookalikes: [String] = []
    /// Whether groups such as `(v)(:n)` look like one segment, but are two.
    package internal(set) var hasSegmentLookalike: Bool = false
    /// Every name that the pattern can capture, in the order written.
    package internal(set) var declaredNames: [String] = []

    package init(host: Host? = nil, path: [PatternNode]? = []) {
        self.host = host
        self.path = path
    }

    package var hostNodes: [PatternNode]? { if case .labels(let nodes) = host { nodes } else { nil } }

    /// The literal texts that may be compared with a host, when a URL has that as its first segment.
    var firstSegmentLiterals: [String] {
        guard host == nil, let path else { return [] }
        var separatorCount = 0
        let start = path.prefix { node in
            if node.isSeparator { separatorCount += 1 }
            return separatorCount < 2
        }
        return start.flatMap(\.literals)
    }
}

/// One element of a path, a host or an item's value.
///
/// In a path every segment starts with `separator`, inside or outside a group, so the root has no nodes.
package enum PatternNode: Sendable {
    case separator
    /// Decoded text. A slash in it is an escaped one.
    case literal(String)
    case choice([String])
    case parameter(Parameter)
    /// In a path, whole segments with their separators. In a host, leading labels.
    case wildcard(name: String?, offset: Int)
    case group([PatternNode])

    package final class Parameter: Sendable {
        let name: String?
        package let type: ParameterType?
        /// Where it stands in the pattern, for errors.
        let offset: Int
        /// The value when the URL gives none. It holds the value of a user's type too, which is converted only once.
        let defaultValue: Capture?

        init(name: String?, type: ParameterType?, offset: Int, defaultValue: Capture? = nil) {
            (self.name, self.type, self.offset, self.defaultValue) = (name, type, offset, defaultValue)
        }
    }
}

extension PatternNode: Equatable {
    /// Nodes are equal when they accept the same text, whatever they name it.
    package static func == (left: PatternNode, right: PatternNode) -> Bool {
        switch (left, right) {
        case (.separator, .separator), (.wildcard, .wildcard): true
        case (.literal(let left), .literal(let right)): left.isIdentical(to: right)
        case (.choice(let left), .choice(let right)): left.elementsEqual(right) { $0.isIdentical(to: $1) }
        case (.parameter(let left), .parameter(let right)): left.type?.kind ?? .string == right.type?.kind ?? .string
        case (.group(let left), .group(let right)): left == right
        default: false
        }
    }
}

/// A test of one query or fragment item.
package struct Condition: Sendable {
    package enum Test: Sendable, Equatable {
        /// `debug`
        case present
        /// `!token`
        case absent
        /// `!utm_*`, where the item's name is the prefix.
        case absentPrefix
        /// `:code`, which also captures the item's repeats. The nodes are that one parameter.
        case captured([PatternNode])
        /// `action=history`
        case value([PatternNode])
        /// `url=/settings/:section`
        case path([PatternNode])
    }

    package let item: String
    package let test: Test
    package internal(set) var isOptional: Bool = false
    /// Whether the name is written `id[]`, as a built link then writes it too.
    package internal(set) var hasBrackets: Bool = false
    /// The condition as written.
    package var text: String = ""

    package var nodes: [PatternNode]? {
        switch test {
        case .present, .absent, .absentPrefix: nil
        case .captured(let nodes), .value(let nodes), .path(let nodes): nodes
        }
    }

    package var component: URLComponent { if case .path = test { .itemPath } else { .itemValue } }

    /// Whether an item that does not fit counts as absent, since every value in it has a default.
    package var fallsBackToDefaults: Bool {
        guard isOptional, let count = nodes?.countDeep(where: { $0.kind != nil }), count > 0 else { return false }
        return nodes?.countDeep { $0.defaultValue != nil } == count
    }

    /// Whether the value is one `bool`, for which an item with no `=` is true.
    package var takesFlag: Bool { component == .itemValue && nodes?.count == 1 && nodes?[0].kind == .bool }

    /// Whether the condition holds only for a URL that has the item.
    package var requiresItem: Bool { !isOptional && test != .absent && test != .absentPrefix }
}

extension [PatternNode] {
    /// How many nodes pass a test, those in groups included.
    package func countDeep(where test: (PatternNode) -> Bool) -> Int {
        reduce(0) { count, node in
            guard case .group(let nodes) = node else { return count + (test(node) ? 1 : 0) }
            return count + (test(node) ? 1 : 0) + nodes.countDeep(where: test)
        }
    }

    /// Whether a user's regex or conversion has a say in what the nodes accept.
    package var hasUserCode: Bool { countDeep { if case .custom = $0.kind { true } else { false } } > 0 }
}

extension Sequence<PatternNode> {
    /// The text of nodes that are all literal, or nil.
    package var literalText: String? {
        var text = ""
        for node in self {
            guard case .literal(let part) = node else { return nil }
            text += part
        }
        return text
    }
}

extension PatternNode {
    package static let anyValue: PatternNode = .parameter(Parameter(name: nil, type: nil, offset: 0))

    package var kind: ParameterType.Kind? {
        guard case .parameter(let parameter) = self else { return nil }
        return parameter.type?.kind ?? .string
    }

    var defaultValue: Capture? { if case .parameter(let parameter) = self { parameter.defaultValue } else { nil } }

    /// The literal texts that the node may stand for or hold.
    package var literals: [String] {
        switch self {
        case .literal(let text): [text]
        case .choice(let texts): texts
        case .group(let nodes): nodes.flatMap(\.literals)
        default: []
        }
    }

    /// The name of a parameter or a wildcard.
    var name: String? {
        switch self {
        case .parameter(let parameter): parameter.name
        case .wildcard(let name, _): name
        default: nil
        }
    }

    package var isGroup: Bool { if case .group = self { true } else { false } }

    package var isWildcard: Bool { if case .wildcard = self { true } else { false } }

    package var isSeparator: Bool { if case .separator = self { true } else { false } }
}
