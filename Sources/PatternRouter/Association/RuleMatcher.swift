/// Finds the rule of an association file that decides a link, as iOS does.
///
/// Where Apple's pages are silent, it follows what others have seen Apple's `swcutil` do: a path's leading slash is
/// optional, trailing slashes are ignored, `/a/*` takes `/a`, a missing item is empty, and every repeat must fit.
struct RuleMatcher {
    /// A link's parts, in one of the four forms that a rule's two settings can ask for.
    private struct Link {
        /// With and without its trailing slashes, and without its leading one.
        let paths: [[UInt32]]
        let query: [UInt32]
        let items: [[UInt32]: [[UInt32]]]
        let fragment: [UInt32]
    }

    private struct Compiled {
        let rule: AssociationRule
        /// The place of the rule's entry in `details`.
        let detail: Int
        /// Without leading and trailing slashes.
        let paths: [Glob]
        let isRooted: Bool
        let query: Glob?
        let items: [(name: [UInt32], value: Glob)]
        let fragment: Glob?
    }

    let variables: [String: SubstitutionVariable]
    var budget: Glob.Budget = Glob.Budget(steps: 20_000_000)
    private var compiled: [Compiled] = []
    private let appIDs: [Set<String>]
    private var index: RuleIndex = RuleIndex()

    /// With nil for `appID`, a link is claimed when any app claims it.
    init(_ file: AssociationFile, appID: String?) throws(RouteFileError) {
        if let appID, !file.appIDs.contains(appID) {
            let known = file.appIDs.isEmpty ? "none" : file.appIDs.joined(separator: ", ").excerpt
            throw RouteFileError("The file has no entry for the app \(appID.quoted). It has \(known).")
        }
        variables = file.variables.mapValues(SubstitutionVariable.init)
        let details = file.details.filter { appID.map($0.appIDs.contains) ?? true }
        appIDs = details.map { Set(appID.map { [$0] } ?? $0.appIDs) }
        for (number, detail) in details.enumerated() {
            for rule in detail.rules { add(rule, detail: number) }
        }
    }

    var rules: [AssociationRule] { compiled.map(\.rule) }

    private mutating func add(_ rule: AssociationRule, detail: Int) {
        let slash = Glob.Token.character(RegexTree.slash)
        let components = rule.components
        var path = Glob(components.path)
        let isRooted = path.tokens.first == slash
        path.tokens = Array(path.tokens.drop { $0 == slash })
        while path.tokens.last == slash { path.tokens.removeLast() }
        var paths = [path]
        if path.tokens.suffix(2) == [slash, .any] {
            path.tokens.removeLast(2)
            paths.append(path)
        }
        var query: Glob?
        var items: [(name: [UInt32], value: Glob)] = []
        switch components.query {
        case .text(let text):
            query = text == "*" ? nil : Glob(text)
        case .items(let given):
            items = given.map { (Self.characters(of: $0.name, folding: !components.isCaseSensitive), Glob($0.value)) }
        }
        index.insert(compiled.count, path: path, query: query, items: items, variables: variables)
        compiled.append(
            Compiled(
                rule: rule, detail: detail, paths: paths, isRooted: isRooted, query: query, items: items,
                fragment: components.fragment == "*" ? nil : Glob(components.fragment)))
    }

    /// The rule that claims the link, or else the first exclusion that keeps it from an app, or else nil.
    mutating func decidingRule(for request: RouteRequest) throws(RouteFileError) -> AssociationRule? {
        try budget.spend(16 * request.text.utf8.count)
        let links = (0..<4).map { Self.link(request, decoding: $0 & 1 == 1, folding: $0 & 2 == 2) }
        let folded = links.suffix(2)
        let candidates = index.candidates(
            paths: folded.map { [RegexTree.slash] + $0.paths[0] }, queries: folded.map(\.query))
        try budget.spend(candidates.count)
        var exclusion: AssociationRule?
        var excludedApps: Set<String> = []
        for number in candidates {
            let candidate = compiled[number]
            let components = candidate.rule.components
            let link = links[(components.isPercentEncoded ? 0 : 1) + (components.isCaseSensitive ? 0 : 2)]
            guard try fits(link, candidate) else { continue }
            try budget.spend(appIDs[candidate.detail].count)
            guard !appIDs[candidate.detail].isSubset(of: excludedApps) else { continue }
            guard candidate.rule.isExclusion else { return candidate.rule }
            exclusion = exclusion ?? candidate.rule
            excludedApps.formUnion(appIDs[candidate.detail])
        }
        return exclusion
    }

    private mutating func fits(_ link: Link, _ rule: Compiled) throws(RouteFileError) -> Bool {
        let ignoresCase = !rule.rule.components.isCaseSensitive
        func matches(_ glob: Glob?, _ subject: [UInt32]) throws(RouteFileError) -> Bool {
            try glob?.matches(subject, ignoresCase: ignoresCase, variables: variables, budget: &budget) ?? true
        }
        var fitsPath = false
        for subject in rule.isRooted ? link.paths : link.paths + link.paths.map({ [RegexTree.slash] + $0 }) {
            for path in rule.paths where !fitsPath { fitsPath = try matches(path, subject) }
        }
        guard fitsPath, try matches(rule.query, link.query), try matches(rule.fragment, link.fragment) else {
            return false
        }
        for (name, glob) in rule.items {
            for value in link.items[name] ?? [[]] where try !matches(glob, value) { return false }
        }
        return true
    }

    private static func link(_ request: RouteRequest, decoding: Bool, folding: Bool) -> Link {
        func part(_ written: ArraySlice<UInt8>) -> [UInt32] {
            let text = String(utf8: written)
            return characters(of: decoding ? text.withBytes(Decoding.escapes.decode) : text.asInLink, folding: folding)
        }
        let url = Array(request.text.utf8)
        let path = url[request.parts.path].dropFirst(url[request.parts.path].first == .slash ? 1 : 0)
        let trimmed = path.dropLast(path.reversed().prefix { $0 == .slash }.count)
        let query = url[request.parts.query ?? 0..<0]
        var items: [[UInt32]: [[UInt32]]] = [:]
        for item in query.split(separator: .ampersand) {
            let name = item.prefix { $0 != .equals }
            items[part(name), default: []].append(part(item.dropFirst(name.count + 1)))
        }
        return Link(
            paths: [path, trimmed].uniqued().map(part), query: part(query), items: items,
            fragment: part(url[request.parts.fragment ?? 0..<0]))
    }

    private static func characters(of text: String, folding: Bool) -> [UInt32] {
        text.unicodeScalars.map { folding ? CaseFolding.fold($0.value) : $0.value }
    }
}

extension String {
    /// The text as iOS would get it in a link, with blanks and all that is not ASCII escaped.
    var asInLink: String { PercentCoding.escape(self, keeping: "!#$%&'()*+,/:;=?@[]") }
}
