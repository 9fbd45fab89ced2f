/// A pattern's syntax tree, with a matcher for each of its parts.
package final class CompiledPattern: Sendable {
    package let parts: [PartMatcher]
    /// The nodes of a pattern that is a path alone, as most are. Going straight to them saves 3% of a lookup.
    private let path: NodeMatcher?
    let layout: CaptureLayout
    package let ignoresCase: Bool
    package let syntax: PatternSyntax
    let text: String
    /// Whether literal text that may stand in the first segment has a capital.
    let startsWithCapitals: Bool

    package init(_ text: String, syntax: PatternSyntax, ignoresCase: Bool) throws {
        self.text = text
        self.syntax = syntax
        self.ignoresCase = ignoresCase
        startsWithCapitals =
            text.withBytes { $0.contains { $0.isCapital || $0 == .percent } }
            && syntax.firstSegmentLiterals.contains { $0.utf8.contains(where: \.isCapital) }
        var fields: [CaptureField] = []
        parts = try syntax.parts.map {
            try PartMatcher($0, followsHost: syntax.host != nil, ignoresCase: ignoresCase, fields: &fields)
        }
        path = parts.count == 1 && parts[0].isPlainPath ? parts[0].nodes : nil
        layout = CaptureLayout(fields: fields, routeFields: syntax.fields(typedAs: fields))
    }

    /// The fields of all the parts, in their order.
    package var fields: [CaptureField] { layout.fields }

    /// Inlined, it builds the captures where its caller keeps them, which saves 3% of a lookup.
    @inline(__always)
    func match(_ request: RouteRequest) throws -> CaptureSet? {
        guard path != nil else { return try matchEachPart(request) }
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        var captures = CaptureDraft()
        let isMatch = try request.text.withNativeBytes {
            try path?.match(request.path, in: $0, budget: budget, into: &captures) == true
        }
        guard isMatch else { return nil }
        return CaptureSet(consume captures, in: request.text, layout: layout)
    }

    /// The same as `match`, without its shortcut or an inlined copy of it.
    @inline(never)  // saves 4 KB
    package func matchEachPart(_ request: RouteRequest) throws -> CaptureSet? {
        let budget = WorkBudget.ofThisThread(request.settings.limits)
        var captures = CaptureDraft()
        let isMatch = try request.text.withNativeBytes { url in
            try parts.allSatisfy { try $0.match(request, in: url, budget: budget, into: &captures) }
        }
        return isMatch ? CaptureSet(captures, in: request.text, layout: layout) : nil
    }

    /// The request with the host that is its first segment spelled as the pattern's literal text is.
    ///
    /// Each literal gives one more spelling, in which the longer ones prevail. The most complete comes first.
    package func respellings(of request: RouteRequest) throws -> [RouteRequest] {
        var respellings: [RouteRequest] = []
        for literal in syntax.firstSegmentLiterals.sortedStably(by: { $0.utf8.count < $1.utf8.count }) {
            if let next = try (respellings.last ?? request).spellingHost(as: literal) { respellings.append(next) }
        }
        return respellings.reversed()
    }

    /// Matches a request whose host differs from the pattern's literal text in case. Its values keep their own.
    func match(respellingHostOf request: RouteRequest) throws -> CaptureSet? {
        for respelled in try respellings(of: request) {
            guard let found = try matchEachPart(respelled) else { continue }
            let captures = found.read(from: request.text)
            // A user's type must have judged the very text that becomes the value.
            let names = fields.filter { $0.type?.custom != nil }.compactMap(\.name)
            if names.allSatisfy({ found.valueText(named: $0) == captures.valueText(named: $0) }) { return captures }
        }
        return nil
    }
}
