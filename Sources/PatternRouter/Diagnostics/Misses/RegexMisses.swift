extension RegexRoute: MissExplaining {
    /// Says where the regex stopped and what it wanted there, or that only case or a trailing slash was in the way.
    package func reason(forMissOf request: RouteRequest) throws -> MissReason? {
        guard try match(request) == nil else { return nil }
        if subject != .url, request.hasUnnamedScheme { return try reason(forSchemeOf: request) }
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        return try request.source(of: subject).withNativeBytes { url in
            func text(withLastSlash: Bool) -> [UInt8] {
                request.text(of: subject, in: url, withLastSlash: withLastSlash).withBytes(in: url, Array.init)
            }
            let hasSlash = request.hasLastSlash(for: subject, in: url)
            let other = text(withLastSlash: false) + (hasSlash ? [] : [.slash])
            if subject.isDecoded, try other.withBytes({ try regex.matches($0, budget: budget) }) {
                let fact = hasSlash ? "without its trailing slash (see keepsTrailingSlash)" : "with a trailing slash"
                return MissReason("the \(subjectName) matches the regex only \(fact)", distance: 0.2)
            }
            if subject != .url, try request.url.withBytes({ try regex.matches($0, budget: budget) }) {
                return MissReason(
                    "the regex matches the whole URL, but not its \(subjectName) (see subject)", distance: 0.3)
            }
            return try text(withLastSlash: keepsTrailingSlash).withBytes { try reason(for: $0, budget: budget) }
        }
    }

    /// The subject, as listings and explanations call it.
    package var subjectName: String {
        switch subject {
        case .url: "URL"
        case .pathAndQuery: "path and query"
        case .relativePath: "relative path"
        case .path: "path"
        }
    }

    private func reason(for text: Bytes, budget: WorkBudget) throws -> MissReason {
        let given = "the \(subjectName)" + (subject.isDecoded ? " " + Self.shown(text).quoted : "")
        var caseless = regex.source
        caseless.isCaseless = true
        if !regex.source.isCaseless, let compiled = try? RegexEngine.current.compile(ParsedRegex(caseless)),
            try compiled.matches(text, budget: budget)
        {
            return MissReason([Fault(.letterCase, 0.1, "\(given) matches the regex when case is ignored")])
        }
        // A search for `^…` fails furthest at its `^`, which says nothing.
        var traced = regex.source
        if anchoring == .anywhere, traced.parse()?.startsAtStart(under: anchoring) == true { traced.anchoring = .start }
        guard let attempt = try FailureTrace(of: traced, on: text, budget: budget) else {
            return MissReason("\(given) does not match the regex", distance: 1.8)
        }
        let before = Self.shown(text.part(0..<attempt.offset))
        let after = Self.shown(text.part(attempt.offset..<text.count))
        // Heuristic: the more literal text has matched, the nearer the regex is. Nearly all match a URL's "https://".
        let progress = subject == .url ? max(attempt.matchedLiteralBytes - 8, 0) : 2 * attempt.matchedLiteralBytes
        let distance = 0.5 + 6 / Double(3 + progress) - Double(attempt.offset) / 1e9
        if attempt.wanted.contains(where: \.isEmpty), attempt.offset > 0 {
            return MissReason(
                "the regex matches only the start of \(given), and leaves \(after.quoted) (see anchoring)",
                distance: distance - 0.3)
        }
        var wanted: [String] = []
        for range in attempt.wanted where !range.isEmpty {
            let item = pattern.withBytes { String(utf8: $0.part(range)) }.shortened
            if wanted.count < 3, !wanted.contains(item) { wanted.append(item) }
        }
        let position = before.isEmpty ? "at the start" : "after " + Self.excerpt(of: before, fromEnd: true)
        let found = after.isEmpty ? "the end" : Self.excerpt(of: after, fromEnd: false)
        let wish = wanted.isEmpty ? "" : ", where it wants \(wanted.joined(separator: " or "))"
        let title = subject == .path ? "the regex" : "the regex on the \(subjectName)"
        return MissReason("\(title) stops \(position)\(wish) and finds \(found)", distance: distance)
    }

    /// Part of a subject, in which an escaped slash must not look like a separator.
    private static func shown(_ text: Bytes) -> String {
        let pieces = text.split(separator: .slash, omittingEmptySubsequences: false)
        return pieces.map {
            EscapedSlash.revealed(in: Bytes(rebasing: $0)).unicodeScalars.map { $0 == "/" ? "%2F" : String($0) }
                .joined()
        }.joined(separator: "/")
    }

    /// The end of a text that is next to where the regex stopped.
    private static func excerpt(of text: String, fromEnd: Bool) -> String {
        let length = 40
        guard text.count > length else { return text.quoted }
        return (fromEnd ? "…" + text.suffix(length) : text.prefix(length) + "…").quoted
    }
}
