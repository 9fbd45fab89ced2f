extension RouteShape {
    /// The literal scheme and host of a pattern, and its segments up to the first that is optional or open-ended.
    init(_ syntax: PatternSyntax) {
        let literalHost = syntax.hostNodes?.asCanonicalHost.literalText
        let host = syntax.host == nil ? .ignored : literalHost.map(Host.literal) ?? .any
        var segments: [Segment] = []
        // The literal text that the segments say nothing of.
        var texts = RequiredTexts()
        if literalHost == nil { texts.require(syntax.hostNodes?.hostName[...] ?? []) }
        var isOpen = false
        let pieces = syntax.path.map(PathPiece.pieces) ?? [.wildcard]
        segments.reserveCapacity(pieces.count)
        for piece in pieces {
            switch piece {
            case .segment(let nodes):
                let literal = isOpen ? nil : nodes.literalText
                if !isOpen { segments.append(literal.map(Segment.literal) ?? .any) }
                if literal == nil { texts.require(nodes) }
            case .span(let nodes):
                texts.require(nodes[...])
                isOpen = true
            case .wildcard, .optional:
                isOpen = true
            }
        }
        texts.require(syntax.fragmentPath?[...] ?? [])
        for condition in syntax.query + syntax.fragmentConditions where condition.requiresItem {
            texts.require([.literal(condition.item)])
            texts.require(condition.nodes?[...] ?? [])
        }
        self.init(
            scheme: syntax.schemes.count == 1 ? syntax.schemes[0] : nil, host: host, segments: segments,
            allowsMoreSegments: isOpen)
        if !texts.isEmpty { derivedTexts = Texts(texts, in: nil) }
    }
}

extension RequiredTexts {
    fileprivate mutating func require(_ nodes: ArraySlice<PatternNode>) {
        for node in nodes { if let texts = node.requiredTexts { self = and(RequiredTexts(anyOf: texts)) } }
    }
}

extension PatternNode {
    /// The texts of which a decoded URL must hold one, if the node is to match.
    var requiredTexts: [String]? {
        // A URL has other ways to write a slash and a space, which decoding it whole does not undo.
        func longestPiece(of text: String) -> String {
            var longest = ""
            for part in text.pieces(separatedBy: .slash) {
                for piece in part.pieces(separatedBy: .space) where piece.utf8.count > longest.utf8.count {
                    longest = piece
                }
            }
            return longest
        }
        return switch self {
        case .literal(let text): [longestPiece(of: text)]
        case .choice(let choices): choices.map(longestPiece)
        default: nil
        }
    }
}
