/// The rules that claim every link which one entry matches, and as few others as Apple's wildcards allow.
///
/// They are compared with the decoded link, so that one rule takes every way to escape it. Whatever a wildcard
/// cannot say, such as "no slash here", is widened and never dropped.
struct RouteClaims {
    private(set) var components: [AssociationRule.Components] = []
    /// The substitution variables that the rules use.
    private(set) var variables: [String: [String]] = [:]
    /// How many more ways the entry may be spelled out in.
    private var room: Int = Site.maxSpellings

    init(_ entry: Site.Entry, options: RouteOptions) {
        switch entry.start {
        case .nodes(let nodes, _):
            add(path: nodes, of: entry.model, ignoresNameCase: options.caseInsensitiveItemNames)
        case .regex(_, let openings, let isAnchored):
            let isCaseSensitive = !openings.contains(where: \.hasCaselessText)
            components = Self.spellings(of: openings.map { Self.path(of: $0, isAnchored: isAnchored) }).map {
                AssociationRule.Components(path: $0, isCaseSensitive: isCaseSensitive, isPercentEncoded: false)
            }
        }
    }

    private static func path(of opening: RegexOpenings.Walk, isAnchored: Bool) -> String {
        let text = (isAnchored ? "" : "*") + escaped(opening.text)
        switch opening.ending {
        case .nothing: return text
        case .character: return text + "?*"
        case .digit: return text + "$(digit)*"
        case .something, .everything: return (text.isEmpty ? "/" : text) + "*"
        }
    }

    private mutating func add(path: [PatternNode], of model: RouteModel, ignoresNameCase: Bool) {
        let paths = Self.spellings(of: globs(of: path, in: .path))
        let required = model.syntax.query.filter { $0.requiresItem && Self.isPlain(name: $0.item) }
        let queries = queries(for: required, ignoresNameCase: ignoresNameCase)
        let fragments = fragments(of: model.syntax)
        let foldsNames = ignoresNameCase && (!required.isEmpty || !model.syntax.fragmentConditions.isEmpty)
        for query in queries {
            for fragment in fragments {
                components += paths.map {
                    AssociationRule.Components(
                        path: $0, query: query, fragment: fragment, isCaseSensitive: !model.ignoresCase && !foldsNames,
                        isPercentEncoded: false)
                }
            }
        }
    }

    /// Each path with and without a trailing slash, less those that another one plainly takes.
    private static func spellings(of paths: [String]) -> [String] {
        let all = paths.map(squeezed).flatMap(AssociationRule.spellings(ofPath:)).map(ByteKey.init).uniqued().map(
            \.text)
        let starts = all.filter { $0.utf8.last == UInt8(ascii: "*") }.map { (path: $0, text: $0.utf8.dropLast()) }
        return all.filter { path in
            !starts.contains { !path.isIdentical(to: $0.path) && path.utf8.starts(with: $0.text) }
        }
    }

    // MARK: Items and the fragment

    /// Whether a name has one decoded spelling, which has no meaning in a rule.
    private static func isPlain(name: String) -> Bool { !name.utf8.contains { $0.isOne(of: "*?$()[]&=, ") } }

    private mutating func queries(for conditions: [Condition], ignoresNameCase: Bool) -> [AssociationRule.Query] {
        guard !conditions.isEmpty else { return [.text("*")] }
        var dictionaries: [[AssociationRule.Item]] = [[]]
        var names: [String] = []
        for condition in conditions where !names.contains(condition.item) {
            names.append(condition.item)
            var values = condition.nodes.map { globs(of: $0, in: condition.component) } ?? [""]
            if condition.component == .itemPath { values = values.map { Self.squeezed($0 + "*") } }
            if values.contains("") || condition.takesFlag { values = ["*"] }
            dictionaries = dictionaries.flatMap { items in
                values.map { items + [AssociationRule.Item(name: condition.item, value: $0)] }
            }
        }
        // Nothing says that iOS would ignore the case of a dictionary's keys.
        guard !ignoresNameCase else { return [.text("*\(names[0])*")] }
        // A route tests only the first item of a name and reads `id[]` as `id`. A dictionary does neither.
        let variable = "list of " + names.joined(separator: ", ")
        variables[variable] = names.flatMap { ["\($0)=*&\($0)", "\($0)["] }
        return dictionaries.map(AssociationRule.Query.items) + [.text("*$(\(variable))*")]
    }

    private mutating func fragments(of syntax: PatternSyntax) -> [String] {
        let paths = syntax.fragmentPath.map { globs(of: $0, in: .path) } ?? [""]
        guard paths.contains("") else {
            // The leading slash is optional, and a trailing slash or items may follow.
            return paths.flatMap { [$0, String(utf8: $0.utf8.drop { $0 == .slash })] }.map { Self.squeezed($0 + "*") }
        }
        let name = syntax.fragmentConditions.first { $0.requiresItem && Self.isPlain(name: $0.item) }?.item
        return [name.map { "*\($0)*" } ?? "*"]
    }

    // MARK: From nodes to wildcards

    /// Spells out groups and choices from the left for as long as there is room.
    private mutating func globs(of nodes: [PatternNode], in component: URLComponent) -> [String] {
        var globs = [""]
        for node in nodes {
            let ways = Self.globs(of: node, in: component, room: room / globs.count)
            globs = globs.flatMap { start in ways.map { start + $0 } }
        }
        room /= globs.count
        return globs.map(Self.squeezed)
    }

    /// No more than `room` texts that together take all that the node does.
    private static func globs(of node: PatternNode, in component: URLComponent, room: Int) -> [String] {
        func glob(_ literal: String) -> String {
            // In an item `+` can be a space. In a path an escaped slash must not pass for a trailing one.
            component.isItem
                ? escaped(literal).replacingScalar(" ", with: "?") : escaped(literal).replacingScalar("/", with: "*")
        }
        let ways: [String]
        switch node {
        case .separator:
            ways = ["/"]
        case .literal(let text):
            ways = [glob(text)]
        case .choice(let texts):
            ways = texts.map(glob)
        case .wildcard:
            ways = ["/*", ""]
        case .group(let nodes):
            var inner = RouteClaims(room: max(room - 1, 1))
            ways = inner.globs(of: nodes, in: component) + [""]
        case .parameter(let parameter):
            let narrow = texts(of: parameter)?.map(glob) ?? globs(of: node.kind)
            ways = narrow.count <= room ? narrow : ["?*"]
        }
        return ways.count <= room ? ways : ["*"]
    }

    private init(room: Int) { self.room = room }

    private static func globs(of kind: ParameterType.Kind?) -> [String] {
        switch kind {
        case .int(let range) where range.lowerBound > 0: ["$(digit)*"]
        case .int, .number, .double: ["$(digit)*", "-$(digit)*"]
        case .uuid: ["????????-????-????-????-????????????"]
        case .date: ["????-??-??"]
        case .rest: ["*"]
        default: ["?*"]
        }
    }

    /// The texts of a regex that is only a choice of them, such as `track|album`.
    private static func texts(of parameter: PatternNode.Parameter) -> [String]? {
        guard case .custom(let custom) = parameter.type?.kind, let tree = custom.regex.source.parse() else {
            return nil
        }
        let openings = RegexOpenings(tree, subject: .value, isWhole: true, limit: Site.maxSpellings).openings
        guard openings.contains(where: { !$0.text.isEmpty }),
            openings.allSatisfy({ $0.ending == .nothing && !$0.hasCaselessText })
        else {
            return nil
        }
        // A value is never empty, whatever its regex allows.
        return openings.map(\.text).filter { !$0.isEmpty }
    }

    /// Apple's wildcards have no escape, so a character that is special there is claimed as any character.
    private static func escaped(_ literal: String) -> String {
        literal.replacingScalar("*", with: "?").replacingScalar("$", with: "?")
    }

    /// Drops a star after a star. iOS is reported to read leading slashes as one, so a star stands for the others.
    private static func squeezed(_ glob: String) -> String {
        var bytes: [UInt8] = []
        let star = UInt8(ascii: "*")
        for byte in glob.utf8 {
            let next = byte == .slash && bytes == [.slash] ? star : byte
            if next != star || bytes.last != star { bytes.append(next) }
        }
        return String(utf8: bytes)
    }
}

extension String {
    fileprivate func replacingScalar(_ old: Unicode.Scalar, with new: Unicode.Scalar) -> String {
        String(String.UnicodeScalarView(unicodeScalars.map { $0 == old ? new : $0 }))
    }
}
