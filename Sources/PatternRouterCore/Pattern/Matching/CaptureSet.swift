// A match decodes nothing. It notes where each value stands in the URL (a span), and which of the route's
// parameters it belongs to (a field). Fields are made once for the route, and a span is decoded when it is read.

/// The decoded values of one name.
package struct Capture: Sendable {
    let name: String?
    package let texts: [String]
    /// The built-in type that converts the texts when they are read.
    var type: ParameterType?
    /// The values, when a user's code has made them already.
    var converted: [any Sendable]?
    package internal(set) var isWildcard: Bool = false

    package var values: [any Sendable] {
        // Only a flag, such as `?debug`, gives a `bool` no text.
        converted ?? texts.map { $0.isEmpty && type?.kind == .bool ? true : type?.builtInValue(from: $0) ?? $0 }
    }
}

/// What matchers have captured so far. It refers to no URL or route, so one that fails has retained nothing.
struct CaptureDraft: Sendable {
    private(set) var spans: CaptureSpans = CaptureSpans()
    /// The values that users' types made, by span.
    private(set) var converted: [Int: any Sendable]?

    mutating func append(_ span: CaptureSpan) { spans.append(span) }

    mutating func setValueOfLast(_ value: any Sendable) {
        if converted == nil { converted = [:] }
        converted?[spans.count - 1] = value
    }
}

/// The spans that a match captured, in the order of the pattern. The repeats of an item stand together.
package struct CaptureSet: Sendable {
    private let url: String
    let layout: CaptureLayout
    private let draft: CaptureDraft

    /// The URL is a request's, and so is never bridged.
    init(_ draft: CaptureDraft = CaptureDraft(), in url: String = "", layout: CaptureLayout = .empty) {
        self.url = url
        self.layout = layout
        self.draft = draft
    }

    private var fields: [CaptureField] { layout.fields }
    private var spans: CaptureSpans { draft.spans }
    var converted: [Int: any Sendable]? { draft.converted }

    /// The same spans in another spelling of the URL, whose parts stand at the same offsets.
    func read(from url: String) -> CaptureSet { CaptureSet(draft, in: url, layout: layout) }

    var hasClimbingValue: Bool {
        spans.contains { span in
            // A regex on the path and the query has groups in both.
            let isInQuery = layout.groupCount != nil && url.utf8.prefix(span.range.lowerBound).contains(.question)
            return fields[span.field].isFromPath && fields[span.field].type?.holdsURL != true && !isInQuery
                && text(of: span).climbs
        }
    }

    /// The first text of a name that is no wildcard's, without the arrays that a `Capture` needs.
    func valueText(named name: String) -> String? {
        guard let field = fields.firstIndex(where: { $0.isNamed(name) }), fields[field].form == .value else {
            return nil
        }
        return spans.first(ofField: field).map { text(of: $0) }
    }

    func capture(named name: String) -> Capture? { firstSpan(named: name).map(capture(startingAt:)) }

    /// A name's first value as the URL wrote it. A wildcard's has the slashes between its segments.
    func writtenText(named name: String) -> String? {
        guard let span = firstSpan(named: name).map({ spans[$0] }) else { return nil }
        let written = text(of: span, decoding: .plain)
        guard fields[span.field].form != .value else { return written }
        // The separator before the first segment is a slash or, within an item, perhaps its escape.
        return String(utf8: written.utf8.dropFirst(written.utf8.first == .slash ? 1 : 3))
    }

    /// What a regex's group captured. With `isDecoded` false, as the URL wrote it.
    func text(ofGroup group: Int, isDecoded: Bool) -> String? {
        guard let count = layout.groupCount, (0...count).contains(group) else { return nil }
        return spans.first(ofField: group).map { text(of: $0, decoding: isDecoded ? nil : .plain) }
    }

    var all: [Capture] {
        spans.indices.filter { $0 == 0 || spans[$0 - 1].field != spans[$0].field }.map(capture(startingAt:))
    }

    var lastWildcard: [String] {
        spans.lastIndex { fields[$0.field].form != .value }.map { capture(startingAt: $0).texts } ?? []
    }

    private func firstSpan(named name: String) -> Int? {
        spans.firstIndex { fields[$0.field].isNamed(name) }
    }

    private func capture(startingAt first: Int) -> Capture {
        let field = fields[spans[first].field]
        guard field.form == .value else {
            return Capture(name: field.name, texts: segments(of: spans[first], form: field.form), isWildcard: true)
        }
        let repeats = spans[first...].prefix { $0.field == spans[first].field }
        let values = converted?[first] == nil ? nil : repeats.indices.compactMap { converted?[$0] }
        return Capture(name: field.name, texts: repeats.map { text(of: $0) }, type: field.type, converted: values)
    }

    private func text(of span: CaptureSpan, decoding: Decoding? = nil) -> String {
        let text = url.withNativeBytes { (decoding ?? span.decoding).decode($0.part(span.range)) }
        return span.addsSlash ? "/" + text : text
    }

    private func segments(of span: CaptureSpan, form: CaptureField.Form) -> [String] {
        let (before, after) = form == .segments ? (Decoding.plain, span.decoding) : (span.decoding, .plain)
        // Every segment follows a slash, so the piece before the first is no segment.
        return text(of: span, decoding: before).withBytes { path in
            path.split(separator: .slash, omittingEmptySubsequences: false).dropFirst()
                .map { after.decode(Bytes(rebasing: $0)) }
        }
    }
}
