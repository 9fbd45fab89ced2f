/// Compares an association file with a table, by putting sample links to both.
///
/// Each finding has a link that was really looked up and really matched, so none is false. The links come from the
/// routes and exclusions, the user's examples and the file's own rules, whose exclusions can cut a hole in a route.
struct AssociationCheck {
    /// What the table does with a link.
    private enum Outcome {
        case routed(RouteEntry)
        /// With the exclusion that stopped it, if one did.
        case missed(RouteEntry?)
        /// The lookup failed, or the link went to a route that the check leaves out.
        case unknown
    }

    private let site: Site
    private let routes: RouteSnapshot
    private var matcher: RuleMatcher
    /// The file that would be written. What even it must claim is no fault of another.
    private let writer: AssociationWriter
    private var narrowest: RuleMatcher
    /// Whether the file has just the rules that would be written.
    private let isAsWritten: Bool
    private var findings: [AssociationFinding]
    private var reportedEntries: Set<ObjectIdentifier> = []
    private var notedExclusions: Set<ObjectIdentifier> = []
    /// The links that have been reported as claimed and not routed.
    private var strayLinks: Set<String> = []
    private var entriesWithExamples: Set<ObjectIdentifier> = []
    /// The rules that claim some link which is routed.
    private var usedRules: Set<AssociationRule.Components> = []

    init(_ file: AssociationFile, appID: String?, site: Site, routes: RouteSnapshot) throws {
        self.site = site
        self.routes = routes
        writer = AssociationWriter(site)
        findings = file.findings + site.omissions
        matcher = try RuleMatcher(file, appID: appID)
        narrowest = try RuleMatcher(writer.file, appID: nil)
        isAsWritten = matcher.rules.elementsEqual(narrowest.rules) {
            $0.components == $1.components && $0.isExclusion == $1.isExclusion
        }
        // A large table has many links to compare, and that is no fault of the file.
        matcher.budget.steps += min(writer.rulesByEntry.joined().count, 10000) * 20000
        narrowest.budget.steps = .max
    }

    mutating func run(examples: [String]) throws -> [AssociationFinding] {
        for example in examples { try check(example: example) }
        let rules = matcher.rules
        let given = Set(rules.filter { !$0.isExclusion }.map(\.components))
        for (entry, ownRules) in zip(site.entries, writer.rulesByEntry) where !entry.route.isExclusion {
            let tails = SampleLinks.tails(of: entry)
            for tail in tails { try checkClaim(of: tail) }
            guard !tails.contains(where: { site.matchesOnAnyHost(entry.model.entry, tail: $0) }),
                !entriesWithExamples.contains(ObjectIdentifier(entry.model.entry)),
                !ownRules.allSatisfy({ given.contains($0.components) })
            else { continue }
            noteUnchecked(entry)
        }
        // A rule that can start anywhere may claim a part of any excluded path.
        let floating = rules.filter { rule in
            !rule.isExclusion && ["*", "/*", "/?*"].contains(where: rule.components.path.startsWithBytes)
        }
        let endings = floating.prefix(8).flatMap { SampleLinks.tails(of: $0, variables: matcher.variables).prefix(1) }
        for entry in site.entries where entry.route.isExclusion { try check(exclusion: entry, endings: endings) }
        // An exclusion for any path is a way to opt out, as with Apple's own `#no_universal_links`.
        for rule in rules where rule.isExclusion && (rule.components.looksOnlyAtPath || !rule.components.takesAnyPath) {
            for tail in SampleLinks.tails(of: rule, variables: matcher.variables) { try checkClaim(of: tail) }
        }
        var settled = Set(writer.rulesByEntry.joined().filter { !$0.isExclusion }.map(\.components))
        for rule in rules where !rule.isExclusion && settled.insert(rule.components).inserted { try checkUse(of: rule) }
        return findings
    }

    private mutating func noteUnchecked(_ entry: Site.Entry) {
        let cause = "\(entry.model.entry.title) was not checked, since no link for it could be made. Give an example."
        findings.append(AssociationFinding(.leftOut, cause, route: site.table.info(of: entry.model.entry)))
    }

    /// The site's link with this tail, paid for from the budget. Nil when the table cannot read it.
    private mutating func sample(_ tail: String) throws -> RouteRequest? {
        try matcher.budget.spend(tail.utf8.count)
        return try? site.table.request(for: site.origin + tail)
    }

    private func outcome(of link: String, tail: String) -> Outcome {
        do {
            var search = RouteSearch()
            guard let entry = try routes.firstMatch(link, search: &search)?.storage.entry else {
                guard case .excluded(let exclusion) = search.end else { return .missed(nil) }
                return .missed(exclusion)
            }
            return site.host != nil || site.matchesOnAnyHost(entry, tail: tail) ? .routed(entry) : .unknown
        } catch {
            return .unknown
        }
    }

    // MARK: Links that are routed and not claimed

    private mutating func check(example: String) throws {
        guard let request = try? site.table.request(for: example), request.scheme == "https",
            let authority = request.authority, site.host.map({ Self.isSameHost($0, authority) }) ?? true
        else { return }
        let tail = String(utf8: request.text.utf8.dropFirst(request.parts.path.lowerBound))
        let outcome = outcome(of: example, tail: tail)
        // With no host, the file is not meant for a link that only its own host keeps from a route.
        if case .missed(let exclusion) = outcome, case .missed = self.outcome(of: site.origin + tail, tail: tail) {
            if let exclusion { entriesWithExamples.insert(ObjectIdentifier(exclusion)) }
            try checkMiss(of: request, stoppedBy: exclusion, isExample: true)
        }
        guard case .routed(let entry) = outcome else { return }
        entriesWithExamples.insert(ObjectIdentifier(entry))
        // Nor is it meant for one that only its own host keeps from an exclusion.
        if site.host == nil, case .missed = self.outcome(of: site.origin + tail, tail: tail) { return }
        try checkClaim(of: request, routedTo: entry, isExample: true)
    }

    private static func isSameHost(_ left: String, _ right: String) -> Bool {
        InternationalHost.canonical(left).asciiLowercased == InternationalHost.canonical(right).asciiLowercased
    }

    private mutating func checkClaim(of tail: String) throws {
        // No file can tell a path that ends in two slashes from the one without them.
        guard let request = try sample(tail),
            !request.percentEncodedPath.endsWithBytes(of: "//"),
            case .routed(let entry) = outcome(of: request.url, tail: tail)
        else { return }
        try checkClaim(of: request, routedTo: entry, isExample: false)
    }

    /// Every example is reported, but of the samples only the first for each entry.
    private mutating func checkClaim(of request: RouteRequest, routedTo entry: RouteEntry, isExample: Bool) throws {
        let rule = try matcher.decidingRule(for: request)
        if let rule, !rule.isExclusion {
            usedRules.insert(rule.components)
            return
        }
        guard reportedEntries.insert(ObjectIdentifier(entry)).inserted || isExample else { return }
        let link = (isExample ? "the example " : "") + request.url.printable
        let reason = rule.map { "the rule \($0.title) excludes" } ?? "no rule claims"
        findings.append(
            AssociationFinding(
                .unclaimed, "\(entry.title) takes \(link), which \(reason).",
                route: site.table.info(of: entry), link: request.url, line: rule?.line))
    }

    // MARK: Links that are claimed and not routed

    private mutating func check(exclusion entry: Site.Entry, endings: [String]) throws {
        let own = SampleLinks.tails(of: entry)
        let path = SampleLinks.split(own.first ?? "").path
        let crossed = endings.flatMap { [path + $0, path + SampleLinks.split($0).rest] }
        var (isSampled, isClaimed) = (false, false)
        for tail in (own + crossed).uniqued() {
            guard let request = try sample(tail) else { continue }
            if case .missed(let exclusion?) = outcome(of: request.url, tail: tail) {
                isSampled = true
                if reportedEntries.contains(ObjectIdentifier(exclusion)) { continue }
                try checkMiss(of: request, stoppedBy: exclusion, isExample: false)
            } else if !isSampled, !isClaimed {
                isClaimed = try matcher.decidingRule(for: request)?.isExclusion == false
            }
        }
        if isClaimed, !isSampled, !entriesWithExamples.contains(ObjectIdentifier(entry.model.entry)) {
            noteUnchecked(entry)
        }
    }

    /// Reports a link that the table keeps from the app on purpose, if the file claims it.
    ///
    /// Where no file could do better, that is only a note, unless a whole path is excluded. Such a page is meant for the
    /// browser, and an app that sends it back there is opened again.
    private mutating func checkMiss(of request: RouteRequest, stoppedBy exclusion: RouteEntry?, isExample: Bool) throws
    {
        guard let rule = try matcher.decidingRule(for: request), !rule.isExclusion else { return }
        let isAvoidable = try narrowest.decidingRule(for: request)?.isExclusion != false
        var isFault = isAvoidable
        if case .missed(.some) = outcome(of: site.origin + request.percentEncodedPath, tail: request.percentEncodedPath)
        {
            isFault = true
        }
        let link = (isExample ? "the example " : "") + request.url.printable
        let fate = exclusion.map { "which the exclusion \($0.route.title) stops" } ?? "which no route takes"
        let cause =
            "The rule \(rule.title) opens the app on \(link), \(fate)."
            + (isAvoidable ? "" : " No rule that is written from the table can leave it out.")
        if isFault, let exclusion { reportedEntries.insert(ObjectIdentifier(exclusion)) }
        guard isFault || isExample || exclusion.map({ notedExclusions.insert(ObjectIdentifier($0)).inserted }) == true
        else { return }
        if isFault { strayLinks.insert(request.url) }
        let kind: AssociationFinding.Kind = isFault && !isAsWritten ? .unrouted : .leftOut
        findings.append(AssociationFinding(kind, cause, link: isFault ? request.url : nil, line: rule.line))
    }

    /// A rule is at fault when it is wider than it need be, or when no link that it claims is known to be routed.
    private mutating func checkUse(of rule: AssociationRule) throws {
        var strays: [RouteRequest] = []
        var isUsed = usedRules.contains(rule.components)
        for tail in SampleLinks.tails(of: rule, variables: matcher.variables) {
            guard let request = try sample(tail),
                let deciding = try matcher.decidingRule(for: request), !deciding.isExclusion,
                deciding.components == rule.components
            else { continue }
            if case .missed = outcome(of: request.url, tail: tail) { strays.append(request) } else { isUsed = true }
        }
        let needless = try strays.first { try narrowest.decidingRule(for: $0)?.isExclusion != false }
        guard let link = (needless ?? (isUsed ? nil : strays.first))?.url, strayLinks.insert(link).inserted else {
            return
        }
        let cause = "The rule \(rule.title) opens the app on \(link.printable), which no route takes."
        findings.append(AssociationFinding(.unrouted, cause, link: link, line: rule.line))
    }
}
