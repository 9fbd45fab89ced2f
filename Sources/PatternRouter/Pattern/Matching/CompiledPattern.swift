/// A pattern's syntax tree with a matcher for each of its parts.
final class CompiledPattern: Sendable {
    let text: String
    let syntax: PatternSyntax
    let ignoresCase: Bool
    /// Nil for `//*`, which needs no regex.
    let host: PartMatcher?
    let path: PartMatcher?
    let fragmentPath: PartMatcher?
    let query: [ConditionMatcher]
    let fragmentConditions: [ConditionMatcher]
    private let endsInRest: Bool
    /// Whether only the path is checked, as in most patterns.
    private let isPathOnly: Bool

    init(_ text: String, syntax: PatternSyntax, ignoresCase: Bool) throws {
        self.text = text
        self.syntax = syntax
        self.ignoresCase = ignoresCase
        do {
            host = try syntax.hostNodes.map { try PartMatcher($0, place: .host, ignoresCase: true) }
            path = try syntax.path.map { try PartMatcher($0, place: .path, ignoresCase: ignoresCase) }
            fragmentPath = try syntax.fragmentPath.map { try PartMatcher($0, place: .path, ignoresCase: ignoresCase) }
            query = try syntax.query.map { try ConditionMatcher($0, ignoresCase: ignoresCase) }
            fragmentConditions = try syntax.fragmentConditions.map {
                try ConditionMatcher($0, ignoresCase: ignoresCase)
            }
        } catch let error as PatternError {
            throw PatternError(pattern: text, offset: 0, cause: error.cause, fix: "Split it into smaller patterns.")
        }
        endsInRest = path?.slots.last?.type?.kind == .rest
        isPathOnly =
            syntax.schemes.isEmpty && syntax.host == nil && query.isEmpty && !syntax.requiresFragment && !endsInRest
    }

    @inline(__always)
    func match(_ request: RouteRequest, into captures: inout CaptureSet) throws -> Bool {
        var budget: WorkBudget = WorkBudget(request.settings.limits)
        if isPathOnly, let path {
            return try path.match(request.pathSubject, budget: &budget, deferringInto: &captures)
        }
        return try matchesScheme(request) && matchHost(request, &budget, &captures)
            && matchPath(request, &budget, &captures) && matchAfterPath(request, &budget, &captures)
    }

    func matchesScheme(_ request: RouteRequest) -> Bool {
        guard !syntax.schemes.isEmpty else { return true }
        guard let range = request.parts.scheme else { return false }
        return request.url.withBytes { url in
            syntax.schemes.contains { scheme in
                scheme.withBytes { url.part(range).equals($0, ignoringCase: true) }
            }
        }
    }

    func matchHost(_ request: RouteRequest, _ budget: inout WorkBudget, _ captures: inout CaptureSet) throws -> Bool {
        guard syntax.host != nil else { return true }
        guard let authority = request.authoritySubject else { return false }
        if let host { return try host.match(authority, budget: &budget, into: &captures) }
        if case .any(let name?) = syntax.host { captures.append(Capture(name: name, texts: [request.authority ?? ""])) }
        return !authority.range.isEmpty
    }

    func pathSubject(of request: RouteRequest) -> Subject {
        syntax.host == nil ? request.pathSubject : request.pathSubjectAfterHost
    }

    func matchPath(_ request: RouteRequest, _ budget: inout WorkBudget, _ captures: inout CaptureSet) throws -> Bool {
        guard let path else { return true }
        if try path.match(pathSubject(of: request), budget: &budget, deferringInto: &captures) { return true }
        // In `feed/?a=1` the rest of the URL follows a slash that is otherwise ignored.
        guard endsInRest, let longer = request.pathSubjectUpToItems(afterHost: syntax.host != nil) else { return false }
        return try path.match(longer, budget: &budget, into: &captures)
    }

    private func matchAfterPath(_ request: RouteRequest, _ budget: inout WorkBudget, _ captures: inout CaptureSet)
        throws -> Bool
    {
        for condition in query where try !condition.holds(for: request.writtenQuery, budget: &budget, into: &captures) {
            return false
        }
        guard syntax.requiresFragment else { return true }
        guard let fragment = request.fragmentSubject() else { return false }
        if let fragmentPath, try !fragmentPath.match(fragment, budget: &budget, into: &captures) { return false }
        let items: WrittenItems = request.writtenFragmentItems
        return try fragmentConditions.allSatisfy { try $0.holds(for: items, budget: &budget, into: &captures) }
    }
}
