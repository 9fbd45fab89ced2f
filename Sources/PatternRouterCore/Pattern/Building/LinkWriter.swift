/// Writes values into a pattern, each escaped for its position and checked against its type.
struct LinkWriter {
    /// Where text is written, which decides what is escaped.
    private enum Destination {
        case host, path, fragment, item
        /// A path that follows the scheme directly, where `+` is never a space.
        case barePath
    }

    private let pattern: CompiledPattern
    private let values: LinkValues
    private var lastWildcard: Int?

    init(_ pattern: CompiledPattern, values: LinkValues) {
        self.pattern = pattern
        self.values = values
        for nodes in values.wildcard.isEmpty ? [] : pattern.parts.map(\.part.nodes) {
            nodes?.forEachLeaf { _, node, _ in if case .wildcard(_, let offset) = node { lastWildcard = offset } }
        }
    }

    func link() throws -> LinkParts {
        var link = LinkParts(percentEncodedPath: "/")
        var fragmentItems: [String] = []
        if pattern.syntax.hasEmptyHost { link.percentEncodedAuthority = "" }
        for matcher in pattern.parts {
            switch matcher.part {
            case .schemes(let schemes): link.schemes = schemes
            case .host: link.percentEncodedAuthority = try authority()
            case .path(let nodes): link.percentEncodedPath = try mainPath(nodes)
            case .condition(let condition, .query): link.percentEncodedQueryItems += try items(for: condition)
            case .condition(let condition, .fragment): fragmentItems += try items(for: condition)
            case .fragment(let nodes): link.percentEncodedFragment = try nodes.map(fragmentPath) ?? ""
            }
        }
        if let path = link.percentEncodedFragment, let first = fragmentItems.first {
            // Items can stand alone in a fragment only when the first has an `=`.
            let needsMark = !path.isEmpty || !first.utf8.contains(.equals)
            link.percentEncodedFragment = path + (needsMark ? "?" : "") + fragmentItems.joined(separator: "&")
        }
        return link
    }

    private func mainPath(_ nodes: [PatternNode]) throws -> String {
        var path = try path(nodes, in: pattern.syntax.pathIsBare ? .barePath : .path)
        // `vpn://` needs no third slash.
        if pattern.syntax.hasEmptyHost, !pattern.syntax.hasTrailingSlash, path.isIdentical(to: "/") { return "" }
        // A match ignores the slash, but a server may compare the link exactly.
        if pattern.syntax.hasTrailingSlash, path.utf8.last != .slash, !endsInRest(nodes) { path += "/" }
        return pattern.syntax.pathIsBare ? String(utf8: path.utf8.dropFirst()) : path
    }

    private func fragmentPath(_ nodes: [PatternNode]) throws -> String {
        var path = try path(nodes, in: .fragment)
        if pattern.syntax.fragmentHasTrailingSlash, path.utf8.last != .slash, !endsInRest(nodes) { path += "/" }
        let isBare = pattern.syntax.fragmentIsBare && !path.startsWithBytes(of: "//")
        return isBare ? String(utf8: path.utf8.dropFirst()) : path
    }

    private func endsInRest(_ nodes: [PatternNode]) -> Bool { nodes.countDeep { $0.kind == .rest && isGiven($0) } > 0 }

    /// Nil when the pattern leaves the host open, so that it must come from a base.
    private func authority() throws -> String? {
        switch pattern.syntax.host {
        case .any(let name?):
            return PercentCoding.escape(try text(named: name), keeping: ":[]@")
        case .labels(let nodes):
            if case .wildcard = nodes.first { return nil }
            return try write(nodes, in: .host)
        default:
            return nil
        }
    }

    private func path(_ nodes: [PatternNode], in destination: Destination) throws -> String {
        let path = try write(nodes, in: destination)
        // A reader ignores one trailing slash, so an empty last segment needs two.
        let endsInEmptySegment = path.utf8.last == .slash && !endsInRest(nodes)
        return path.isEmpty || endsInEmptySegment ? path + "/" : path
    }

    private func items(for condition: Condition) throws -> [String] {
        let given = values.all(condition.item)
        let name = condition.hasBrackets ? condition.item + "[]" : values.spelling(of: condition.item)
        switch condition.test {
        case .absent, .absentPrefix:
            guard let forbidden = values.names.first(where: { isForbidden($0, by: condition) }) else { return [] }
            throw LinkError(parameter: forbidden, cause: "The condition \(condition.text) forbids \(forbidden.quoted).")
        case .captured:
            if condition.isOptional, given.isEmpty { return [] }
            guard !given.isEmpty else { throw Self.missing(condition.item) }
            for text in given { try check(text, named: condition.item) }
            return given.map { LinkParts.item(name, $0) }
        case .present:
            if given.isEmpty { return condition.isOptional ? [] : [PercentCoding.escape(name)] }
            return given.map { LinkParts.item(name, $0) }
        case .value(let nodes), .path(let nodes):
            let hasOwnValues = nodes.countDeep(where: isGiven) > 0
            // A value for the item itself picks among its alternatives. Reading the link back checks it.
            if !given.isEmpty, !hasOwnValues { return given.map { LinkParts.item(name, $0) } }
            if condition.isOptional, !hasOwnValues { return [] }
            let isPath = condition.test == .path(nodes)
            let value = try isPath ? path(nodes, in: .item) : write(nodes, in: .item)
            return [PercentCoding.escape(name) + "=" + value]
        }
    }

    /// A name that the pattern declares is written in its own place, and so is no item.
    private func isForbidden(_ name: String, by condition: Condition) -> Bool {
        guard !pattern.syntax.declaredNames.contains(where: name.isIdentical) else { return false }
        if condition.test == .absentPrefix { return name.startsWithBytes(of: condition.item) }
        return name.withBytes { ItemName.answers($0, to: condition.item, ignoringCase: false) }
    }

    private func write(_ nodes: [PatternNode], in destination: Destination) throws -> String {
        var text: [UInt8] = []
        text.reserveCapacity(96)
        try write(nodes, in: destination, to: &text)
        return String(utf8: text)
    }

    private func write(_ nodes: [PatternNode], in destination: Destination, to text: inout [UInt8]) throws {
        for node in nodes {
            switch node {
            case .separator: text.append(.slash)
            case .literal(let literal): text += escape(literal, in: destination, isLiteral: true).utf8
            case .choice(let texts): text += escape(texts[0], in: destination, isLiteral: true).utf8
            case .group(let inner):
                if inner.countDeep(where: isGiven) > 0 { try write(inner, in: destination, to: &text) }
            case .wildcard: for segment in texts(of: node) { text += [.slash] + escape(segment, in: destination).utf8 }
            case .parameter(let parameter): text += try write(parameter, in: destination).utf8
            }
        }
    }

    private func write(_ parameter: PatternNode.Parameter, in destination: Destination) throws -> String {
        guard let name = parameter.name else {
            throw LinkError(cause: "Its pattern has a : with no name, so no value can be given for it.")
        }
        let text = try text(named: name, default: parameter.defaultValue)
        if destination == .host, try !isLabel(text) {
            throw LinkError(
                parameter: name, cause: "The value \(text.quoted) of \(name.quoted) does not fit in a host.")
        }
        switch parameter.type?.kind {
        case .rest:
            return text
        case .path:
            return text.pieces(separatedBy: .slash).map { escape($0, in: destination) }.joined(separator: "/")
        default:
            return escape(text, in: destination)
        }
    }

    private func escape(_ text: String, in destination: Destination, isLiteral: Bool = false) -> String {
        switch destination {
        case .item: PercentCoding.escape(text, keeping: isLiteral ? "@:/,;" : "")
        case .host: PercentCoding.escape(text, keeping: isLiteral ? ":[]" : "")
        case .fragment: PercentCoding.escape(text, keeping: isLiteral ? "@:!$'()*+,;" : "@:")
        case .path: PercentCoding.escape(text, keeping: isLiteral ? "@:!$&'()*+,;=" : "@:")
        case .barePath: PercentCoding.escape(text, keeping: isLiteral ? "@:!$&'()*+,;=" : "@:+,")
        }
    }

    private func texts(of node: PatternNode) -> [String] {
        if case .wildcard(nil, lastWildcard) = node { return values.wildcard }
        return node.name.map(values.all) ?? []
    }

    private func isGiven(_ node: PatternNode) -> Bool { !texts(of: node).isEmpty }

    /// A default is written where another value of its group keeps the group from being left out.
    private func text(named name: String, default fallback: Capture? = nil) throws -> String {
        let texts = values.all(name)
        guard let text = texts.first ?? fallback?.texts.first else { throw Self.missing(name) }
        guard texts.count <= 1 else {
            throw LinkError(parameter: name, cause: "\(name.quoted) takes one value, and was given \(texts.count).")
        }
        try check(text, named: name)
        return text
    }

    private func check(_ text: String, named name: String) throws {
        guard !text.isEmpty else { throw LinkError(parameter: name, cause: "The value of \(name.quoted) is empty.") }
        guard let type = pattern.layout.routeFields.type(of: name),
            try type.value(from: text, budget: .ofThisThread(values.limits)) == nil
        else { return }
        throw LinkError(parameter: name, cause: "The value \(text.quoted) of \(name.quoted) does not fit \(type.name).")
    }

    private func isLabel(_ text: String) throws -> Bool {
        let budget = WorkBudget.ofThisThread(values.limits)
        return try NodeMatcher([.anyValue], in: .host, ignoresCase: true).matches(text.utf8, budget: budget)
    }

    private static func missing(_ name: String) -> LinkError {
        LinkError(parameter: name, cause: "The value of \(name.quoted) is missing.")
    }
}
