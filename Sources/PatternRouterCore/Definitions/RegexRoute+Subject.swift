extension RegexRoute {
    /// What a regex is matched against. One that states none gets the first of these that its text calls for.
    public enum Subject: String, Sendable, CaseIterable {
        /// The URL as written. It is for a regex that spells `://`, and need not begin with a slash or a segment.
        case url
        /// The path and then any `?query`, both with their escapes. It is for a regex that needs a `?`.
        case pathAndQuery
        /// The decoded path without its first slash. It is for a regex whose matches must start there, as Django's do.
        case relativePath
        /// The decoded path. The root is `/`, and an escaped slash is one character that `[^/]` matches and `/` does not.
        case path

        package var isDecoded: Bool { self == .path || self == .relativePath }

        /// A regex that only PCRE2 can read has no tree, so it is judged by how it starts.
        init(guessedFrom source: RegexSource) {
            let start = source.text.utf8.drop { $0.isOne(of: "^") }
            let spellsScheme = ["://", #":\/\/"#].contains { source.text.offset(ofBytes: $0) != nil }
            let isAnchored = source.anchoring != .anywhere || start.count < source.text.utf8.count
            let isRelative =
                isAnchored && start.prefix(2).allSatisfy(\.isSlugByte) && !start.contains { $0.isOne(of: "|") }
            self = spellsScheme && start.first != .slash ? .url : isRelative ? .relativePath : .path
        }
    }
}

extension RegexTree {
    func subject(under anchoring: RegexAnchoring) -> RegexRoute.Subject {
        if !mustStartWithSlash, !startsWithSegment(under: anchoring), literalText.offset(ofBytes: "://") != nil {
            return .url
        }
        if mustHold(.question) { return .pathAndQuery }
        return cannotFollowRoot(under: anchoring) ? .relativePath : .path
    }

    /// Whether every match starts with a word and a slash, as `^go/` does and no URL with a scheme or a host can.
    private func startsWithSegment(under anchoring: RegexAnchoring) -> Bool {
        guard startsAtStart(under: anchoring), let first = spine.first(where: { nodes[$0].length.upperBound > 0 }),
            case .literal(let characters, _) = nodes[first].kind
        else { return false }
        return characters.first { $0 >= 128 || !UInt8($0).isSlugByte } == Self.slash
    }

    package var mustStartWithSlash: Bool { nodes[root].length.lowerBound > 0 && !mayStart(withSlash: false) }

    /// Whether it matches no subject that starts with a slash.
    package func cannotFollowRoot(under anchoring: RegexAnchoring) -> Bool {
        let mayMatchNothing = nodes[root].length.lowerBound == 0 && !endsAtEnd(under: anchoring)
        return startsAtStart(under: anchoring) && !mayStart(withSlash: true) && !mayMatchNothing
    }

    private func mayStart(withSlash: Bool) -> Bool {
        firstNodes.contains { index in
            switch nodes[index].kind {
            case .literal(let characters, _): (characters.first == Self.slash) == withSlash
            case .set(let set): withSlash ? set.contains(Self.slash) : set != .slash
            case .backReference: true
            default: false
            }
        }
    }

    /// The literals in the order written, optional ones too, with a blank for each class but one such as `[:]`. `/{2}` gives `//`.
    private var literalText: String {
        var text: [UInt8] = []
        for node in nodes {
            switch node.kind {
            case .literal(let characters, _): text += characters.map { $0 < 128 ? UInt8($0) : .space }
            case .set(let set): text.append(set.onlyMember.flatMap(UInt8.init(exactly:)) ?? .space)
            case .repetition(_, _, let max, _) where max != 1 && text.last == .slash: text.append(.slash)
            default: break
            }
        }
        return String(utf8: text)
    }
}

extension RouteRequest {
    /// The text that a regex's subject is cut from.
    package func source(of subject: RegexRoute.Subject) -> String { subject == .url ? url : text }

    /// Whether a regex's subject is another with the path's last slash than without it.
    package func hasLastSlash(for subject: RegexRoute.Subject, in url: Bytes) -> Bool {
        subject.isDecoded && !path.range.isEmpty
            && url[parts.path(withHost: hostIsFirstSegment).upperBound - 1] == .slash
    }

    /// Cuts a regex's subject from the bytes of its `source`.
    package func text(of subject: RegexRoute.Subject, in url: Bytes, withLastSlash: Bool) -> Subject {
        switch subject {
        case .url:
            return Subject(range: url.indices, decoding: .escapes)
        case .pathAndQuery:
            let path = parts.path(withHost: hostIsFirstSegment)
            let range = path.lowerBound..<(parts.query ?? path).upperBound
            guard url.part(range).first != .slash else { return Subject(range: range, decoding: .escapes) }
            let bytes = [(UInt8.slash, range.lowerBound)] + range.map { (url[$0], $0) }
            return Subject(DecodedCopy(bytes, end: range.upperBound, addsSlash: true), decoding: .escapes)
        case .path, .relativePath:
            var text = withLastSlash ? pathWithTrailingSlash(in: url) : path
            if subject == .relativePath { text.range = text.range.dropFirst() }
            return subject == .path && text.range.isEmpty
                ? Subject(url, range: 0..<0, decoding: .escapes, addsSlash: true) : text
        }
    }
}
