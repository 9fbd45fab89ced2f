// Finds regexes that compile, but were pasted from where they met another text than they do here.
extension RegexRoute {
    func neverMatches(_ tree: RegexTree) -> TableCheck.Finding? {
        (pastedLiteral ?? wrongStart(of: tree) ?? absentText(in: tree) ?? Self.misplacedAnchor(in: tree))
            .map { (.neverMatches, $0.cause, $0.fix) }
    }

    private typealias Mistake = (cause: String, fix: String)

    /// `/users/i` could be a path, so a literal is known by its anchors or its escaped slashes.
    private var pastedLiteral: Mistake? {
        guard let end = pattern.lastIndex(of: "/"), pattern.first == "/", end > pattern.startIndex else { return nil }
        let (body, flags) = (pattern[..<end].dropFirst(), pattern[end...].dropFirst())
        guard flags.allSatisfy("dgimsuvy".contains), body.last != "\\",
            body.first == "^" || (body.last == "$" && !body.hasSuffix(#"\$"#))
                || String(body).offset(ofBytes: #"\/"#) != nil
        else { return nil }
        let settings = flags.contains("i") ? "the dialect javascript and caseInsensitive" : "the dialect javascript"
        return (
            "The regex still has JavaScript's /…/\(flags) around it, which is literal text here.",
            "Take that away, and give it \(settings)."
        )
    }

    private func wrongStart(of tree: RegexTree) -> Mistake? {
        if subject == .relativePath, tree.startsAtStart(under: anchoring), tree.mustStartWithSlash {
            return ("The regex starts with /, which a relativePath has lost.", "Give it the subject path.")
        }
        guard subject == .path || subject == .pathAndQuery, tree.cannotFollowRoot(under: anchoring) else { return nil }
        return (
            "The regex can never match, because a path starts with / and it cannot.",
            "Start it with /, or give it the subject \(subject == .path ? "relativePath" : "url")."
        )
    }

    private func absentText(in tree: RegexTree) -> Mistake? {
        guard subject != .url else { return nil }
        for case .literal(let characters, _) in tree.spine.map({ tree.nodes[$0].kind }) {
            let text = String(String.UnicodeScalarView(characters.compactMap(Unicode.Scalar.init)))
            let decoded = text.withBytes(Decoding.escapes.decode)
            if subject.isDecoded, !decoded.isIdentical(to: text) {
                return (
                    "The regex needs the escape in \(text.excerpt), but it is matched against the decoded path.",
                    "Write \(decoded.quoted), or give it the subject pathAndQuery."
                )
            }
            // In a decoded path, a lone # may well stand for %23.
            if (subject.isDecoded ? ["#/", "#!"] : ["#"]).contains(where: { text.offset(ofBytes: $0) != nil }) {
                return (
                    "The regex needs a fragment, which is no part of its subject.",
                    "Give it the subject url and the anchoring anywhere, or make it a pattern."
                )
            }
        }
        return nil
    }

    private static func misplacedAnchor(in tree: RegexTree) -> Mistake? {
        let items = tree.spine.map { tree.nodes[$0] }
        guard items.drop(while: { $0.length.lowerBound == 0 }).contains(where: { $0.kind == .assertion(.start) }) else {
            return nil
        }
        return ("The regex can never match, because its ^ follows other text.", "Take the ^ away.")
    }
}
