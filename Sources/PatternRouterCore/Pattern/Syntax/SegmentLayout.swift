/// Moves a path's slashes so that every segment starts with one, inside its group when the group holds it whole.
///
/// | Written | Arranged | Because the groups are |
/// |---|---|---|
/// | `(/a)(/b)/x`, `/(a/)(b/)x`, `/(a)(b)/x` | `(/a)(/b)/x` | whole segments |
/// | `/(draft-):id` | `/(draft-):id` | part of a segment |
/// | `/(draft-)(:id)` | `(/(draft-)(:id))` | parts of one segment, which may be left out |
/// | `/feed(/:id)(.json)` | `/feed(/:id)(.json)` | whole segments, and then an extension |
/// | `/a(/)`, `/a(/)b` | `/a`, `/a(/)b` | a lone slash |
struct SegmentLayout {
    private enum State {
        /// At the start, or after whole segments: a segment starts here, with or without a written slash.
        case between
        case afterSlash
        case insideSegment
    }

    private enum GroupKind {
        case loneSlash
        case wholeSegments
        /// It ends whichever segment came last, so it starts none.
        case fileExtension
        case partOfSegment
    }

    private var state: State
    private(set) var output: [PatternNode] = []
    /// A wildcard that is part of a segment, which the parser refuses.
    private(set) var misplacedWildcard: Int?

    /// Whether two groups with no slash between them became two segments, though one holds a parameter.
    private(set) var hasSegmentLookalike: Bool = false

    init(arranging written: [PatternNode]) {
        state = .between
        output.reserveCapacity(written.count + 1)
        add(Self.joiningGroups(in: written), thenBoundary: true)
    }

    private init(state: State) { self.state = state }

    /// `thenBoundary` says that a segment is sure to end after the nodes.
    private mutating func add(_ nodes: [PatternNode], thenBoundary: Bool) {
        let boundaries = nodes.contains(where: \.isGroup) ? Self.boundaries(nodes, atEnd: thenBoundary) : []
        for (index, node) in nodes.enumerated() {
            switch node {
            case .separator:
                if state == .afterSlash { output.append(.separator) }
                state = .afterSlash
            case .wildcard(_, let offset):
                if state == .insideSegment { misplacedWildcard = misplacedWildcard ?? offset }
                output.append(node)
                state = .insideSegment
            case .group(let inner):
                let followsGroup = index > 0 && nodes[index - 1].isGroup
                let joinsNext = index + 1 < nodes.count && Self.joins(node, nodes[index + 1])
                addGroup(inner, followsGroup: followsGroup, thenBoundary: boundaries[index] && !joinsNext)
                if followsGroup, state == .between, Self.lookJoined(nodes[index - 1], node) {
                    hasSegmentLookalike = true
                }
            case .literal, .choice, .parameter:
                startSegment()
                output.append(node)
            }
        }
        // A trailing slash is ignored, unless text follows it as in `a(b/)c`.
        if state == .afterSlash, !thenBoundary { output.append(.separator) }
    }

    private mutating func addGroup(_ inner: [PatternNode], followsGroup: Bool, thenBoundary: Bool) {
        switch kind(ofGroup: inner, followsGroup: followsGroup, thenBoundary: thenBoundary) {
        case .loneSlash:
            // Beside another slash, or at an end, it changes nothing.
            if state == .insideSegment, !thenBoundary { output.append(.group(inner)) }
        case .wholeSegments:
            appendGroup(inner, from: .between, thenBoundary: true)
            state = .between
        case .fileExtension:
            appendGroup(inner, from: .insideSegment, thenBoundary: true)
            state = .insideSegment
        case .partOfSegment:
            // At the start of a segment, the slash is needed whether the group is taken or not.
            let rest = state != .insideSegment && inner[0].isSeparator ? Array(inner.dropFirst()) : inner
            startSegment()
            appendGroup(rest, from: .insideSegment, thenBoundary: thenBoundary)
        }
    }

    private func kind(ofGroup inner: [PatternNode], followsGroup: Bool, thenBoundary: Bool) -> GroupKind {
        if inner.count == 1, inner[0].isSeparator { return .loneSlash }
        let startsSegment = state != .insideSegment || Self.leaf(of: inner, atStart: true).isSeparator
        if Self.leaf(of: inner, atStart: false).isSeparator { return startsSegment ? .wholeSegments : .partOfSegment }
        guard thenBoundary else { return .partOfSegment }
        if followsGroup, Self.startsWithDot(inner) { return .fileExtension }
        return startsSegment ? .wholeSegments : .partOfSegment
    }

    private mutating func appendGroup(_ nodes: [PatternNode], from state: State, thenBoundary: Bool) {
        var inner = SegmentLayout(state: state)
        inner.add(nodes, thenBoundary: thenBoundary)
        misplacedWildcard = misplacedWildcard ?? inner.misplacedWildcard
        if inner.hasSegmentLookalike { hasSegmentLookalike = true }
        if !inner.output.isEmpty { output.append(.group(inner.output)) }
    }

    private mutating func startSegment() {
        if state != .insideSegment { output.append(.separator) }
        state = .insideSegment
    }

    /// For each node, whether nothing but groups stands between it and the end of a segment.
    private static func boundaries(_ nodes: [PatternNode], atEnd: Bool) -> [Bool] {
        var boundaries = Array(repeating: atEnd, count: nodes.count)
        for index in nodes.indices.dropFirst().reversed() {
            if case .group(let inner) = nodes[index] {
                boundaries[index - 1] = boundaries[index] || leaf(of: inner, atStart: false).isSeparator
            } else {
                boundaries[index - 1] = nodes[index].isSeparator
            }
        }
        return boundaries
    }

    /// The first or last node of a group, which is never empty, looking inside nested groups.
    private static func leaf(of nodes: [PatternNode], atStart: Bool) -> PatternNode {
        let node = nodes[atStart ? 0 : nodes.count - 1]
        guard case .group(let inner) = node else { return node }
        return leaf(of: inner, atStart: atStart)
    }

    /// Wraps each run of groups that are parts of one segment in a group, which is then laid out as any other.
    private static func joiningGroups(in nodes: [PatternNode]) -> [PatternNode] {
        guard nodes.contains(where: \.isGroup) else { return nodes }
        var runs: [[PatternNode]] = []
        for node in nodes {
            let own = if case .group(let inner) = node { PatternNode.group(joiningGroups(in: inner)) } else { node }
            if let last = runs.last?.last, joins(last, own) {
                runs[runs.count - 1].append(own)
            } else {
                runs.append([own])
            }
        }
        return runs.map { $0.count == 1 ? $0[0] : .group($0) }
    }

    /// Whether a group ends in punctuation that ties it to the next, as in `(draft-)(:id)`.
    private static func joins(_ first: PatternNode, _ second: PatternNode) -> Bool {
        guard case .group(let inner) = first, second.isGroup, let last = inner.last, !last.isGroup else { return false }
        let next = leaf(of: [second], atStart: true)
        // These can only start a segment.
        let startsSegment = next.isSeparator || next.isWildcard || next.kind == .rest
        guard !startsSegment, inner.countDeep(where: \.isWildcard) == 0 else { return false }
        return !last.literals.isEmpty && last.literals.allSatisfy { $0.utf8.last?.isOne(of: "-_.@") == true }
    }

    private static func lookJoined(_ first: PatternNode, _ second: PatternNode) -> Bool {
        !leaf(of: [first], atStart: false).isSeparator && !leaf(of: [second], atStart: true).isSeparator
            && [first, second].countDeep { $0.kind != nil } > 0
    }

    private static func startsWithDot(_ nodes: [PatternNode]) -> Bool {
        switch leaf(of: nodes, atStart: true) {
        case .literal(let text): text.utf8.first == .dot
        case .choice(let texts): texts.allSatisfy { $0.utf8.first == .dot }
        default: false
        }
    }
}
