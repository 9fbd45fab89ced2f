/// Finds the text of a URL that one part of a pattern is about, and matches the part against it.
package final class PartMatcher: Sendable {
    package let part: PatternPart
    /// For a part with no nodes it is empty, and is not asked.
    let nodes: NodeMatcher
    /// Whether the pattern has a host, which is then no part of its path.
    private let followsHost: Bool
    /// Whether the part is a host that may end in a dot or a default port, which a URL is free to leave out.
    private let maySpellDefaults: Bool
    /// The field of a `rest` parameter, which can only end the path.
    private let restField: Int?

    /// Adds the part's fields to those of the earlier parts.
    package init(_ part: PatternPart, followsHost: Bool, ignoresCase: Bool, fields: inout [CaptureField]) throws {
        self.part = part
        self.followsHost = followsHost
        let hostEndings = part.component == .host ? part.nodes?.last { !$0.isGroup }?.literals : nil
        maySpellDefaults = hostEndings?.contains { $0.utf8.last?.isOne(of: ".03") == true } ?? false
        nodes = try NodeMatcher(
            part.nodes ?? [], in: part.component, ignoresCase: ignoresCase, firstField: fields.count)
        // Most patterns have one part with fields, and then share its array.
        fields = fields.isEmpty ? nodes.fields : fields + nodes.fields
        if case .host(.any(let name?)) = part { fields.append(CaptureField(name: name, isFromPath: false)) }
        restField = nodes.fields.last?.type?.kind == .rest ? fields.count - 1 : nil
    }

    /// Whether the part is its nodes matched against the request's path, and nothing more.
    var isPlainPath: Bool { if case .path = part { !followsHost && restField == nil } else { false } }

    /// Adds what the part captures. `url` is the bytes of the request's URL.
    @inline(never)  // saves 11 KB
    func match(_ request: RouteRequest, in url: Bytes, budget: WorkBudget, into captures: inout CaptureDraft)
        throws -> Bool
    {
        switch part {
        case .schemes(let schemes):
            guard let range = request.parts.scheme else { return false }
            return schemes.contains { url.part(range).equals($0, ignoringCase: true) }
        case .host:
            return try matchHost(request, in: url, budget: budget, into: &captures)
        case .path:
            if restField != nil, try matchRestAfterSlash(request, in: url, budget: budget, into: &captures) {
                return true
            }
            return try nodes.match(path(of: request, in: url), in: url, budget: budget, into: &captures)
        case .condition(let condition, let source):
            var items = request.scanner(of: source, in: url)
            return try condition.holds(for: &items, value: nodes, budget: budget, into: &captures)
        case .fragment(let path):
            guard let subject = request.fragmentSubject(in: url) else { return false }
            return try path == nil || nodes.match(subject, in: url, budget: budget, into: &captures)
        }
    }

    /// Whether the part holds, whatever it would capture.
    package func holds(for request: RouteRequest, budget: WorkBudget) throws -> Bool {
        var unused = CaptureDraft()
        return try request.text.withNativeBytes { try match(request, in: $0, budget: budget, into: &unused) }
    }

    package func path(of request: RouteRequest, in url: Bytes) -> Subject {
        followsHost ? request.pathAfterHost(in: url) : request.path
    }

    private func matchHost(
        _ request: RouteRequest, in url: Bytes, budget: WorkBudget, into captures: inout CaptureDraft
    ) throws -> Bool {
        guard let range = request.parts.authority, let authority = request.authoritySubject(in: url) else {
            return false
        }
        if case .host(.any(let name)) = part {
            if name != nil { captures.append(CaptureSpan(range: range, field: nodes.firstField, decoding: .escapes)) }
            return !range.isEmpty
        }
        return try nodes.match(authority, in: url, budget: budget, into: &captures)
            || request.otherSpellings(of: authority, in: url, addingDefaults: maySpellDefaults).contains {
                try nodes.match($0, in: url, budget: budget, into: &captures)
            }
    }

    /// In `feed/?a=1`, the rest of the URL follows a trailing slash that is otherwise ignored.
    private func matchRestAfterSlash(
        _ request: RouteRequest, in url: Bytes, budget: WorkBudget, into captures: inout CaptureDraft
    ) throws -> Bool {
        guard request.parts.path.upperBound < url.count, url[request.parts.path].last == .slash else { return false }
        var attempt = captures
        let path = request.pathWithTrailingSlash(in: url, afterHost: followsHost)
        guard try nodes.match(path, in: url, budget: budget, into: &attempt), attempt.spans.last?.field == restField
        else { return false }
        captures = attempt
        return true
    }
}
