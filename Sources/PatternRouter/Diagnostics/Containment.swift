/// Proves that one entry, the outer, matches every URL that another, the inner, does. Where it cannot, it says no.
///
/// The inner pattern's groups and choices are spelled out, and each expansion is compared with the outer pattern
/// piece by piece: a literal by running the outer's own matcher on it, and a parameter by its type.
struct Containment {
    private let outer: RouteModel
    private let inner: RouteModel
    private let options: RouteOptions

    static func entry(_ outer: RouteModel, covers inner: RouteModel, options: RouteOptions) -> Bool {
        Containment(outer: outer, inner: inner, options: options).holds
    }

    private var holds: Bool {
        let (wide, narrow) = (outer.syntax, inner.syntax)
        guard wide.schemes.isEmpty || (!narrow.schemes.isEmpty && narrow.schemes.allSatisfy(wide.schemes.contains))
        else { return false }
        guard outer.isExact, coversSystemSchemes else { return false }
        if let regex = outer.regex { return regexCovers(regex) }
        guard coversHost, innerPaths.allSatisfy({ covers(path: outer.path, $0) }),
            covers(wide.query, narrow.query)
        else { return false }
        guard wide.requiresFragment else { return true }
        let fragment = narrow.fragmentPath ?? [.wildcard(name: nil, offset: 0)]
        return narrow.requiresFragment && wide.fragmentPath.map { covers(path: $0, fragment) } != false
            && covers(wide.fragmentConditions, narrow.fragmentConditions)
    }

    /// A route that does not name one of the system's schemes leaves its URLs to a later one that does.
    private var coversSystemSchemes: Bool {
        guard outer.syntax.schemes.isEmpty, !outer.entry.route.isExclusion, !outer.takesSystemSchemes else {
            return true
        }
        let takesAny = inner.syntax.schemes.isEmpty && inner.takesSystemSchemes && !inner.isRegexForTheWeb
        return !takesAny
            && SystemSchemes(among: inner.syntax.schemes).isSubset(of: options.settings.limits.namedSchemes)
    }

    private func regexCovers(_ regex: RegexRoute) -> Bool {
        if let other = inner.regex {
            return other.regex.source.parsesLike(regex.regex.source) && other.anchoring == regex.anchoring
                && other.subject == regex.subject && other.keepsTrailingSlash == regex.keepsTrailingSlash
        }
        guard regex.subject == .path, !regex.keepsTrailingSlash, !inner.ignoresCase else { return false }
        return innerPaths.allSatisfy { path in
            everyExpansion(of: path) { expansion in
                guard let segments = PathPiece.pieces(of: expansion).literalSegments else { return false }
                let budget = WorkBudget.ofThisThread(options.settings.limits)
                let path = segments.isEmpty ? [.slash] : EscapedSlash.path(of: segments)
                return (try? path.withBytes { try regex.regex.matches($0, budget: budget) }) == true
            }
        }
    }

    // MARK: Hosts

    private var coversHost: Bool {
        guard let wide = outer.syntax.host else { return true }
        guard let narrow = inner.syntax.host else { return false }
        guard case .labels(let nodes) = narrow else { return outer.syntax.hostNodes == nil }
        guard case .labels(let wideNodes) = wide else { return !nodes.allSatisfy(\.isGroup) }
        guard wideNodes != nodes else { return true }
        return everyExpansion(of: nodes) { expansion in
            guard let text = expansion.literalText, !wideNodes.hasUserCode else { return false }
            return matches(wideNodes, in: .host, Array(InternationalHost.canonical(text).utf8))
        }
    }

    /// The inner path as the outer entry may see it: an entry with no host can see that host as a segment.
    private var innerPaths: [[PatternNode]] {
        guard outer.syntax.host == nil, inner.syntax.host != nil else { return [inner.path] }
        // A word stands for each part of the host that may vary, and for a scheme that may.
        let host = (inner.syntax.hostNodes ?? [.anyValue]).map { [$0].literalText ?? "word" }.joined()
        let mayBeSegment = (inner.syntax.schemes.isEmpty ? ["word"] : inner.syntax.schemes).contains {
            options.hostAsPath.readsAsSegment(host: String(utf8: host.utf8.prefix { $0 != .colon }), scheme: $0)
        }
        guard mayBeSegment else { return [inner.path] }
        // A host matches in any case, so as a segment it is no literal.
        return [inner.path, [.separator, .anyValue] + inner.path]
    }

    // MARK: Paths

    private func covers(path wide: [PatternNode], _ narrow: [PatternNode]) -> Bool {
        let pieces = PathPiece.pieces(of: wide)
        if isSame(wide, narrow) || pieces.isLoneWildcard { return true }
        return everyExpansion(of: narrow) { expansion in
            let targets = PathPiece.pieces(of: expansion)
            return advance([0], over: pieces, along: targets).contains(targets.count)
        }
    }

    /// How many of `targets` can have been covered after `pieces`, given how many were before.
    private func advance(_ start: Set<Int>, over pieces: [PathPiece], along targets: [PathPiece]) -> Set<Int> {
        var counts = start
        for piece in pieces {
            guard let fewest = counts.min() else { break }
            switch piece {
            case .wildcard:
                counts = Set(fewest...targets.count)
            case .optional(let inner):
                counts.formUnion(advance(counts, over: inner, along: targets))
            case .segment(let wide):
                counts = Set(
                    counts.compactMap { count in
                        guard count < targets.count, case .segment(let narrow) = targets[count] else { return nil }
                        return covers(value: Array(wide), Array(narrow), in: .path) ? count + 1 : nil
                    })
            case .span(let wide):
                counts = Set(
                    counts.flatMap { count in
                        (count...min(count + 8, targets.count)).filter {
                            covers(span: wide, Array(targets[count..<$0]))
                        }
                    })
            }
        }
        return counts
    }

    private func covers(span wide: [PatternNode], _ targets: [PathPiece]) -> Bool {
        if targets.count == 1, case .span(let narrow) = targets[0], isSame(wide, narrow) { return true }
        if wide.count == 2, wide[0].isSeparator, wide[1].kind == .path || wide[1].kind == .rest {
            return targets.contains { if case .segment(let nodes) = $0 { !nodes.isEmpty } else { false } }
        }
        guard let segments = targets.literalSegments, !inner.ignoresCase else { return false }
        return matches(wide, in: .path, EscapedSlash.path(of: segments))
    }

    /// Compares one segment, or one item's value. `narrow` has no groups or choices.
    private func covers(value wide: [PatternNode], _ narrow: [PatternNode], in component: URLComponent) -> Bool {
        if isSame(wide, narrow) { return true }
        if wide.contains(where: \.isGroup) {
            return RouteModel.expansions(of: wide)?.contains { covers(value: $0, narrow, in: component) } ?? false
        }
        let kind = wide.count == 1 ? wide[0].kind : nil
        if kind == .string { return !narrow.isEmpty }
        guard let text = narrow.literalText else {
            guard let kind, narrow.count == 1, let narrowKind = narrow[0].kind else { return false }
            return kind.includes(narrowKind)
        }
        // When the inner entry ignores case, the outer must take every spelling of the text.
        let takesAnyCase = !wide.hasUserCode && (outer.ignoresCase || kind != nil)
        guard !inner.ignoresCase || !text.utf8.contains(where: \.isLetter) || takesAnyCase else { return false }
        guard component == .path else { return matches(wide, in: component, Array(text.utf8)) }
        return matches([.separator] + wide, in: component, EscapedSlash.path(of: [text]))
    }

    // MARK: Conditions

    private func covers(_ wide: [Condition], _ narrow: [Condition]) -> Bool {
        wide.allSatisfy { condition in
            let takesAnyValue = condition.test == .present || condition.test == .captured([.anyValue])
            return (condition.isOptional && takesAnyValue) || condition.fallsBackToDefaults
                || narrow.contains { !$0.fallsBackToDefaults && implies($0, condition) }
        }
    }

    private func implies(_ narrow: Condition, _ wide: Condition) -> Bool {
        let isSameItem = narrow.item.isIdentical(to: wide.item)
        if narrow.test == .absentPrefix || narrow.test == .absent {
            let isAbsent = narrow.test == .absent ? isSameItem : wide.item.startsWithBytes(of: narrow.item)
            return isAbsent && (wide.isOptional || wide.test == .absent || wide.test == narrow.test)
        }
        guard isSameItem, wide.isOptional || !narrow.isOptional else { return false }
        // A flag has no text, which only another flag, or a condition that needs no text, takes.
        guard !narrow.takesFlag || wide.takesFlag || wide.test == .present else { return false }
        switch (wide.test, narrow.test) {
        case (.present, _):
            return true
        case (.path(let wide), .path(let narrow)):
            return covers(path: wide, narrow)
        case (.captured([.anyValue]), .path):
            return true
        case (.captured(let wide), .captured(let narrow)), (.captured(let wide), .value(let narrow)),
            (.value(let wide), .captured(let narrow)), (.value(let wide), .value(let narrow)):
            return isSame(wide, narrow) || everyExpansion(of: narrow) { covers(value: wide, $0, in: .itemValue) }
        default:
            return false
        }
    }

    // MARK: Helpers

    /// A caseless regex can match less, as `[^a]` does, so with a regex the two must agree about case.
    private func isSame(_ wide: [PatternNode], _ narrow: [PatternNode]) -> Bool {
        wide == narrow && (outer.ignoresCase == inner.ignoresCase || (outer.ignoresCase && !wide.hasUserCode))
    }

    private func everyExpansion(of nodes: [PatternNode], _ holds: ([PatternNode]) -> Bool) -> Bool {
        RouteModel.expansions(of: nodes)?.allSatisfy(holds) ?? false
    }

    /// Whether nodes of the outer entry take a text.
    private func matches(_ nodes: [PatternNode], in component: URLComponent, _ subject: [UInt8]) -> Bool {
        let budget = WorkBudget.ofThisThread(options.settings.limits)
        return
            (try? NodeMatcher(nodes, in: component, ignoresCase: outer.ignoresCase).matches(subject, budget: budget))
            == true
    }
}

extension ParameterType.Kind {
    /// Whether this type accepts all the text that another does.
    fileprivate func includes(_ other: ParameterType.Kind) -> Bool {
        switch (self, other) {
        case (.custom, _): false
        case (.int(let wide), .int(let narrow)): wide.contains(narrow.lowerBound) && wide.contains(narrow.upperBound)
        case (.number, .int), (.double, .int), (.double, .number), (.url, .webURL): true
        case (.slug, .int), (.slug, .bool), (.slug, .uuid), (.slug, .date): true
        default: self == other
        }
    }
}

extension [PathPiece] {
    var isLoneWildcard: Bool { if case .wildcard = first { count == 1 } else { false } }

    fileprivate var literalSegments: [String]? {
        let texts = compactMap { if case .segment(let nodes) = $0 { nodes.literalText } else { nil } }
        return texts.count == count ? texts : nil
    }
}
