/// A path's nodes, cut wherever a segment is sure to end. The index and the diagnostics think in these.
package enum PathPiece {
    /// Exactly one segment. The nodes leave out its separator.
    case segment(ArraySlice<PatternNode>)
    case wildcard
    case optional([PathPiece])
    /// Nodes that may take any number of segments, such as `/:[title:path]`. They include their separators.
    case span([PatternNode])

    package static func pieces(of nodes: [PatternNode]) -> [PathPiece] {
        var pieces: [PathPiece] = []
        pieces.reserveCapacity(nodes.count / 2)
        var start = 0
        for (index, after) in nodes.followers().enumerated() where after.endsSegment {
            pieces.append(PathPiece(nodes[start...index]))
            start = index + 1
        }
        return pieces
    }

    private init(_ nodes: ArraySlice<PatternNode>) {
        let rest = nodes.dropFirst()
        switch nodes.first {
        case .wildcard where rest.isEmpty:
            self = .wildcard
        case .group(let inner) where rest.isEmpty:
            self = .optional(Self.pieces(of: inner))
        case .separator where !rest.contains(where: \.mayCrossSegments):
            self = .segment(rest)
        default:
            self = .span(Array(nodes))
        }
    }
}

extension PatternNode {
    fileprivate var mayCrossSegments: Bool {
        switch self {
        case .separator, .wildcard: true
        case .parameter: kind == .path || kind == .rest
        case .group(let nodes): nodes.contains(where: \.mayCrossSegments)
        case .literal, .choice: false
        }
    }
}
