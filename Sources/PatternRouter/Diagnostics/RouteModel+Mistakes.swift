// Finds definitions that are valid, but probably do not say what was meant.
extension RouteModel {
    var likelyMistake: TableCheck.Finding? {
        switch coverage.bound {
        case .exact(let route): Self.wholeURL(in: route.pattern)
        case .pattern:
            Self.appleSpelling(in: entry.prepared.pattern) ?? parameterLookalike ?? segmentLookalike ?? ambiguousCount
        case .regex, .prefixed, nil: ambiguousCount ?? lenientEnd
        }
    }

    private static func wholeURL(in path: String) -> TableCheck.Finding? {
        guard
            path.withBytes(URLParts.schemeLength) > 0 || path.startsWithBytes(of: "//")
                || path.utf8.drop(while: { $0 != .question }).contains(.equals)
        else { return nil }
        return (
            .likelyMistake, "An exact route is compared with the path alone, but this looks like a whole URL.",
            "Make it a pattern, or give only the path, starting with one /."
        )
    }

    private var parameterLookalike: TableCheck.Finding? {
        guard let name = syntax.parameterLookalikes.first?.excerpt else { return nil }
        return (
            .likelyMistake, "Its :\(name) follows a letter or digit, so it is literal text and no parameter.",
            "Write :[\(name)] for a parameter, or \\:\(name) for the text."
        )
    }

    private var segmentLookalike: TableCheck.Finding? {
        guard syntax.hasSegmentLookalike else { return nil }
        return (
            .likelyMistake,
            "Two groups with no slash between them are two segments: (v)(:n) takes v/7, not v7.",
            "For one segment, nest them, as in ((v):[n]). For two, write the slashes: (/v)(/:n)."
        )
    }

    /// The spellings of an apple-app-site-association file, which load as a pattern and mean something else.
    private static func appleSpelling(in pattern: String) -> TableCheck.Finding? {
        if pattern.startsWithBytes(of: "NOT ") || pattern.offset(ofBytes: "/NOT /") != nil {
            return (
                .likelyMistake, "NOT is how an apple-app-site-association file excludes. Here it is literal text.",
                "Leave it out, and add the pattern as an exclusion."
            )
        }
        guard let start = pattern.offset(ofBytes: "$("), pattern.utf8.prefix(start).last != .backslash else {
            return nil
        }
        let rest = pattern.utf8.dropFirst(start + 2)
        let name = String(utf8: rest.prefix(while: \.isSlugByte))
        guard !name.isEmpty, rest.dropFirst(name.utf8.count).first == UInt8(ascii: ")") else { return nil }
        return (
            .likelyMistake,
            "$(\(name.excerpt)) is a variable of an apple-app-site-association file. Here it is literal text.",
            "Write :[\(name.excerpt)] for a parameter, or {a|b} for a choice."
        )
    }

    /// Python's `\Z` is the very end, so a regex that was taken from there means something else to PCRE2.
    private var lenientEnd: TableCheck.Finding? {
        let hasOne = RegexSource.stored(in: entry.prepared.definition).contains { regex in
            guard regex.dialect == .pcre2, regex.anchoring != .whole, let tree = parses.tree(of: regex) else {
                return false
            }
            return tree.nodes.contains { $0.kind == .assertion(.endOrFinalNewline) && $0.source.count == 2 }
        }
        guard hasOne else { return nil }
        return (
            .likelyMistake, #"Its regex has \Z, which in PCRE2 also matches before a last line break, such as %0A."#,
            #"Write \z for the very end, or give it the dialect python."#
        )
    }

    private var ambiguousCount: TableCheck.Finding? {
        for regex in RegexSource.stored(in: entry.prepared.definition) {
            guard let failure = parses.parse(regex)?.failure,
                failure.kind == .ambiguousCount
            else { continue }
            let braces = regex.text.utf8.dropFirst(failure.patternError.offset).prefix { $0 != UInt8(ascii: "}") }
            return (
                .likelyMistake,
                "Its regex has \(String(utf8: braces).excerpt)}, which is text up to PCRE2 10.42 and a count from 10.43.",
                failure.patternError.fix ?? ""
            )
        }
        return nil
    }
}
