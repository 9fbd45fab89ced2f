// The samples that an association check puts to both the table and the file.
extension SampleLinks {
    static func tails(of entry: Site.Entry) -> [String] {
        switch entry.start {
        case .nodes(let nodes, _):
            let syntax = entry.model.syntax
            let parses = entry.model.parses
            let expansions = expansions(of: syntax, path: nodes).prefix(4 * Site.maxSpellings)
            let tails = (0..<variants).flatMap { variant in
                expansions.map { SampleLinks(variant: variant, parses: parses).tail(of: $0, syntax: syntax) }
            }
            // A plugin's case is not known, and the table will tell.
            return tails.uniqued() + (entry.model.ignoresCase ? tails.prefix(1).map(withPathInOtherCase) : [])
        case .regex(let tree, let openings, _):
            let isURL = entry.model.regex?.subject.isDecoded == false
            let tails = (0..<variants).flatMap { variant in
                openings.map { opening in
                    var text = opening.text + SampleLinks(variant: variant).text(of: tree, from: opening.stack)
                    // Other text would run on into the host.
                    if text.utf8.first?.isOne(of: isURL ? "/?#" : "/") != true { text = "/" + text }
                    return isURL ? text.asInLink : PercentCoding.escape(text, keeping: "/:@,")
                }
            }
            let ignoresCase = openings.contains(where: \.hasCaselessText)
            return tails.uniqued() + (ignoresCase ? tails.prefix(1).map(withPathInOtherCase) : [])
        }
    }

    static func tails(of rule: AssociationRule, variables: [String: SubstitutionVariable]) -> [String] {
        let components = rule.components
        // An empty star is for exclusions alone: `/a/*` is how everyone writes `/a/:id`.
        let fillers = ["x", "1", "x/y", "x/y/z/w"] + (rule.isExclusion ? [""] : [])
        return fillers.enumerated().map { pick, filler in
            func sample(_ glob: String) -> String {
                let text = Glob(glob).sample(filler: filler, pick: pick, variables: variables)
                return components.isPercentEncoded ? text.asInLink : PercentCoding.escape(text, keeping: "/:@,=&")
            }
            let path = sample(components.path)
            let query =
                switch components.query {
                case .text(let text): text == "*" ? "" : sample(text)
                case .items(let items): items.map { $0.name.asInLink + "=" + sample($0.value) }.joined(separator: "&")
                }
            return (path.utf8.first == .slash ? "" : "/") + path + (query.isEmpty ? "" : "?" + query)
                + (components.fragment == "*" ? "" : "#" + sample(components.fragment))
        }.uniqued()
    }

    /// A tail's path, and the query and fragment after it.
    static func split(_ tail: String) -> (path: String, rest: String) {
        let path = tail.prefix { $0 != "?" && $0 != "#" }
        return (String(path), String(tail[path.endIndex...]))
    }

    private static func withPathInOtherCase(_ tail: String) -> String {
        let (path, rest) = split(tail)
        return (path == path.uppercased() ? path.lowercased() : path.uppercased()) + rest
    }
}
