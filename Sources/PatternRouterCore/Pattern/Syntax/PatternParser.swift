/// Reads `[scheme:][//host]path[?conditions][#[path][?conditions]]`, and refuses what would be misread.
///
/// The extensions beside this file read the host, the conditions, the text of a part and a parameter. It is
/// noncopyable because the copies that the compiler made of it took 3% of adding a route.
struct PatternParser: ~Copyable {
    static let maxLength: Int = 8_192
    static let maxGroupDepth: Int = 32

    var scanner: ByteScanner
    let types: [ParameterType]
    var syntax: PatternSyntax = PatternSyntax()
    /// True until the first slash of a pattern that might be a host with its `//` left out.
    var refusesDot: Bool = false
    var hasDefaults: Bool = false

    static func parse(_ text: String, types: [ParameterType]) throws -> PatternSyntax {
        var parser = PatternParser(scanner: try ByteScanner(pattern: text), types: types)
        try parser.readPattern()
        try parser.checkDefaults()
        return parser.syntax
    }

    private mutating func readPattern() throws {
        if scanner.isAt("^") {
            throw scanner.error(
                "A pattern is not a regex.", fix: #"Use RegexRoute ("regex" in a route file), or write \^ for a caret."#
            )
        }
        try readScheme()
        let hasSlashes = scanner.skip("//")
        if hasSlashes { syntax.host = try readHost() }
        syntax.hasEmptyHost = hasSlashes && syntax.host == nil
        if syntax.host == .any(name: nil), scanner.current == nil {
            syntax.path = nil
            return
        }
        syntax.pathIsBare = !syntax.schemes.isEmpty && !hasSlashes && !isAtPathSlash
        refusesDot = syntax.schemes.isEmpty && !hasSlashes
        let pathStart = scanner.offset
        syntax.path = try readPath(in: .path)
        syntax.hasTrailingSlash = scanner.offset > pathStart && isAfterSlash
        refusesDot = false
        if scanner.skip("?") { syntax.query = try readConditions() }
        guard scanner.skip("#") else { return }

        syntax.requiresFragment = true
        if !scanner.isAt("?") { syntax.fragmentPath = try readFragmentPath() }
        syntax.fragmentHasTrailingSlash = isAfterSlash
        if scanner.skip("?") { syntax.fragmentConditions = try readConditions() }
        if scanner.current != nil { throw scanner.error("A second #.", fix: "Write \\# for the character.") }
    }

    private mutating func readFragmentPath() throws -> [PatternNode] {
        let start = scanner.offset
        syntax.fragmentIsBare = !isAtPathSlash
        if let mark = scanner.bytes[start...].firstIndex(where: { $0.isOne(of: #"=/?[\"#) }), mark > start,
            scanner.bytes[mark] == .equals
        {
            throw scanner.error(
                "A fragment that starts with name= is all items, and has no path.", at: start,
                fix: "Write #? before conditions, as in #?token=:token.")
        }
        return try readPath(in: .path)
    }

    private var isAfterSlash: Bool { scanner.peek(-1) == .slash && scanner.peek(-2) != .backslash }

    /// Whether a slash comes next, outside a group or at the start of one.
    var isAtPathSlash: Bool { scanner.bytes[scanner.offset...].first { $0 != UInt8(ascii: "(") } == .slash }

    private mutating func readScheme() throws {
        guard let colon = scanner.bytes.firstIndex(where: { !$0.isSchemeByte && !$0.isOne(of: "{|}") }),
            colon > 0, scanner.bytes[colon] == .colon
        else { return }
        let isChoice = scanner.isAt("{") && scanner.bytes[colon - 1] == UInt8(ascii: "}")
        let schemes =
            isChoice
            ? scanner.slice(1..<colon - 1).pieces(separatedBy: UInt8(ascii: "|"))
            : [scanner.slice(0..<colon)]
        let ending = scanner.slice(colon..<colon + 2)
        guard schemes.allSatisfy({ $0.isScheme(before: ending) }), !isChoice || schemes.count > 1 else { return }

        let afterColon = scanner.bytes[(colon + 1)...].prefix { $0 != .slash }
        if schemes[0].utf8.contains(.dot) || schemes[0] == "localhost", !afterColon.isEmpty,
            afterColon.allSatisfy(\.isDigit)
        {
            throw scanner.error("This host would be read as a scheme.", fix: "Write //\(scanner.text.excerpt).")
        }
        syntax.schemes = schemes.map(\.asciiLowercased)
        scanner.offset = colon + 1
    }

    mutating func readPath(in component: URLComponent) throws -> [PatternNode] {
        let layout = SegmentLayout(arranging: try readNodes(in: component))
        if let offset = layout.misplacedWildcard { throw starInsideSegment(at: offset) }
        if layout.hasSegmentLookalike { syntax.hasSegmentLookalike = true }
        try checkNeighbours(in: layout.output)
        return layout.output
    }

    /// Refuses nodes that cannot stand next to each other in a path or a value.
    func checkNeighbours(in nodes: [PatternNode]) throws {
        try nodes.forEachLeaf { before, node, after in
            switch node {
            case .wildcard(_, let offset) where !after.endsSegment:
                throw starInsideSegment(at: offset)
            case .parameter(let parameter) where parameter.type == nil && before.contains(.untypedValue):
                throw scanner.error(
                    "Two untyped parameters can have nothing between them.", at: parameter.offset,
                    fix: "Put text between them, or give one a type.")
            case .parameter(let parameter) where parameter.type?.kind == .rest:
                let isLast = after == .edge && scanner.current == nil
                guard isLast, before == .separator else { throw misplacedRest(at: parameter.offset) }
            default:
                break
            }
        }
    }

    private func starInsideSegment(at offset: Int) -> PatternError {
        scanner.error(
            "A * takes whole segments, and cannot be part of one.", at: offset,
            fix:
                #"Write *name for whole segments, :[name] for part of one, "#
                + #":[name:path] for text with slashes, or \* for a star."#
        )
    }

    func misplacedRest(at offset: Int) -> PatternError {
        scanner.error(
            "A rest parameter must be last in the pattern, after a / of the path.", at: offset,
            fix: "Use the type path for a value that has slashes in it.")
    }
}

extension String {
    /// Whether a URL that goes on with `ending` would have this text as its scheme.
    func isScheme(before ending: String = ":/") -> Bool {
        !isEmpty && (self + ending).withBytes(URLParts.schemeLength) == utf8.count
    }
}
