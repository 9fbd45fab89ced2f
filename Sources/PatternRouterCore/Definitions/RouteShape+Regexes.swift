extension RouteShape {
    /// The same shape, for a definition that matches only where a regex does on ``RouteRequest/url``.
    ///
    /// The definition is then skipped, as a ``RegexRoute`` is, for URLs that lack the regex's literal text.
    public func requiring(textsOf regex: RouteRegex) -> RouteShape {
        guard let tree = regex.regex.source.parse() else { return self }
        var shape = self
        shape.statedTexts = statedTexts.and(RequiredTexts(tree, anchoring: regex.regex.source.anchoring))
        return shape
    }

    /// What a regex's tree tells of the URLs that it matches.
    init(_ tree: RegexTree, subject: RegexRoute.Subject, anchoring: RegexAnchoring) {
        self = .anything
        if subject.isDecoded, tree.startsAtStart(under: anchoring) {
            readSegments(of: tree, endsAtEnd: anchoring == .whole, isRelative: subject == .relativePath)
        }
        let texts = RequiredTexts(tree, anchoring: anchoring)
        if !texts.isEmpty { derivedTexts = Texts(texts, in: subject) }
    }

    /// A segment of which part has been read.
    private struct PartialSegment {
        /// Nil once more than one text can stand here.
        var literal: String? = ""
        var mayBeEmpty: Bool = true

        var segment: Segment { literal.map(Segment.literal) ?? .any }

        mutating func append(_ character: UInt32, isCaseless: Bool) {
            mayBeEmpty = false
            // A shape ignores the case of ASCII, but a regex folds further: `k` matches the Kelvin sign.
            let foldsFar = isCaseless && CaseFolding.variants(of: character).contains { $0 >= 128 }
            guard !foldsFar, let scalar = Unicode.Scalar(character) else {
                literal = nil
                return
            }
            literal?.unicodeScalars.append(scalar)
        }
    }

    /// Cuts the regex at its literal slashes, as far as the first item that may match a slash of its own.
    private mutating func readSegments(of tree: RegexTree, endsAtEnd: Bool, isRelative: Bool) {
        let mayHoldSlash = tree.mayHold(.slash)
        // Nil before the leading slash.
        var current = isRelative ? PartialSegment() : nil
        for index in tree.spine where tree.nodes[index].length.upperBound > 0 {
            guard case .literal(let characters, let isCaseless) = tree.nodes[index].kind else {
                guard current != nil, !mayHoldSlash[index] else { return }
                current?.literal = nil
                if tree.nodes[index].length.lowerBound > 0 { current?.mayBeEmpty = false }
                continue
            }
            for character in characters {
                if character == RegexTree.slash {
                    if let current { segments.append(current.segment) }
                    current = PartialSegment()
                } else {
                    guard current != nil else { return }
                    current?.append(character, isCaseless: isCaseless)
                }
            }
        }
        guard endsAtEnd, let last = current else { return }
        // A subject that ends in a slash is the root, or has kept a trailing one. Neither has a last segment.
        if !last.mayBeEmpty { segments.append(last.segment) }
        allowsMoreSegments = last.mayBeEmpty
    }
}
