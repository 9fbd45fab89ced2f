extension PatternRoute: MissExplaining {
    /// Names the scheme, host, segments and conditions that stood in the way.
    package func reason(forMissOf given: RouteRequest) throws -> MissReason? {
        guard takesScheme(of: given) else { return try reason(forSchemeOf: given) }
        guard try match(given) == nil else { return nil }
        let request = try compiled.respellings(of: given).first ?? given
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        var faults: [Fault] = []
        for matcher in compiled.parts where try !matcher.holds(for: request, budget: budget) {
            faults += try self.faults(in: matcher, of: request, budget: budget)
        }
        return faults.isEmpty ? nil : MissReason(faults)
    }

    /// What is wrong with a part that does not hold.
    private func faults(in matcher: PartMatcher, of request: RouteRequest, budget: WorkBudget) throws -> [Fault] {
        switch matcher.part {
        case .schemes:
            return [Fault(.other, 0.8, Self.contrast("scheme", request.scheme, compiled.syntax.schemeSpelling))]
        case .host(let host):
            return [Self.fault(inHostOf: request, wanted: host)]
        case .path(let nodes):
            return try PathComparison.faults(
                in: request.text.withNativeBytes { matcher.path(of: request, in: $0).segments(in: $0) }, against: nodes,
                ignoresCase: compiled.ignoresCase,
                firstNumber: compiled.syntax.host != nil && request.hostIsFirstSegment ? 2 : 1,
                limits: request.settings.limits)
        case .fragment(let nodes):
            guard let segments = request.fragmentSegments else {
                return [Fault(.other, 0.8, "the URL has no # fragment")]
            }
            return try PathComparison.faults(
                in: segments, against: nodes ?? [], ignoresCase: compiled.ignoresCase, noun: "fragment segment",
                limits: request.settings.limits)
        case .condition(let condition, let source):
            guard source == .query || request.fragment != nil else { return [] }
            return [try condition.fault(in: source, of: request, budget: budget)]
        }
    }

    private static func fault(inHostOf request: RouteRequest, wanted: PatternSyntax.Host) -> Fault {
        let given = request.authority
        var hint = ""
        if given?.utf8.count != request.host?.utf8.count {
            hint = " (user info never matches, and a port only when spelled)"
        } else if given != nil, wanted == .labels([.anyValue]) {
            hint = " (a parameter takes one label, and *name a whole host)"
        }
        let isNear = request.host?.typoDistance(to: wanted.spelling) != nil
        return Fault(.other, isNear ? 0.6 : 1, contrast("host", given, wanted.spelling) + hint)
    }

    private static func contrast(_ part: String, _ given: String?, _ wanted: String) -> String {
        guard let given, !given.isEmpty else { return "the URL has no \(part), and \(wanted.excerpt) is wanted" }
        return "the \(part) is \(given.quoted), not \(wanted.excerpt)"
    }
}

extension Condition {
    fileprivate func fault(in source: ItemSource, of request: RouteRequest, budget: WorkBudget) throws -> Fault {
        let items = request.items(of: source)
        let lead = "the condition \(text.excerpt) fails, as the \(source)"
        if test == .absent || test == .absentPrefix {
            let name = items.first { $0.name.asciiLowercased.startsWithBytes(of: item.asciiLowercased) }?.name
            return Fault(.other, 0.4, "\(lead) has the item \((test == .absent ? item : name ?? item).quoted)")
        }
        guard let value = items.all(item).first(where: { !isOptional || !$0.isEmpty }) else {
            if let twin = items.first(where: { $0.name.asciiLowercased.isIdentical(to: item.asciiLowercased) }) {
                return Fault(.letterCase, 0.1, "\(lead) has \(twin.name.quoted), not \(item.quoted)")
            }
            let other: ItemSource = source == .query ? .fragment : .query
            let hint = request.items(of: other)[item] == nil ? "" : " (it is in the \(other))"
            return Fault(.other, 0.5, "\(lead) has no item \(item.quoted)\(hint)")
        }
        var fields: [CaptureField] = []
        let caseless = try PartMatcher(.condition(self, source), followsHost: false, ignoresCase: true, fields: &fields)
        let isCase = try caseless.holds(for: request, budget: budget)
        let fact = value.isEmpty ? "empty" : value.quoted + ", which does not fit"
        return Fault(isCase ? .letterCase : .other, isCase ? 0.1 : 0.4, "\(lead) item \(item.quoted) is \(fact)")
    }
}

extension ExactRoute: MissExplaining {
    /// Names the segments that differ.
    package func reason(forMissOf request: RouteRequest) throws -> MissReason? {
        guard !request.hasUnnamedScheme else { return try reason(forSchemeOf: request) }
        guard match(request) == nil else { return nil }
        let respelled = try request.spellingHost(as: segments.first ?? "") ?? request
        return MissReason(
            try PathComparison.faults(
                in: respelled.segments, against: nodes, ignoresCase: ignoresCase, limits: request.settings.limits))
    }
}

extension RouteDefinition {
    /// The reason for a URL of one of the system's schemes, after any that would hold with the scheme named.
    func reason(forSchemeOf request: RouteRequest) throws -> MissReason {
        var named = request
        named.hasUnnamedScheme = false
        let text = "its scheme is one of the system's, which the pattern, a namespace or allowedSchemes must name"
        guard let other = try explainMiss(named) else { return MissReason(text, distance: 0.3) }
        return MissReason("\(other.text); also, \(text)", distance: other.distance + 0.3)
    }
}
