/// One group of a regex, and how its text becomes a value.
struct CaptureSlot: Sendable {
    enum Kind: Sendable {
        case untyped
        case typed(ParameterType)
        case wildcard
    }

    let name: String?
    let group: Int
    let kind: Kind

    var type: ParameterType? {
        guard case .typed(let type) = kind else { return nil }
        return type
    }

    /// The decoded text of a slot that is no wildcard.
    @inline(__always)
    func text(_ span: Span, in source: String, decoding: Decoding) -> String {
        var decoding: Decoding = decoding
        if decoding == .escapesAndPlus, type != nil { decoding = .escapes }
        return source.withBytes { decoding.decode($0.part(span.range)) }
    }

    func capture(_ span: Span, in source: String, decoding: Decoding) -> Capture {
        guard case .wildcard = kind else {
            return Capture(name: name, texts: [text(span, in: source, decoding: decoding)], type: type)
        }
        guard span.start < span.end else { return Capture(name: name, texts: [], isWildcard: true) }
        // The first byte is a separator, which the URL itself may have left out.
        let segments: [String] = source.withBytes { bytes in
            bytes[Int(span.start) + 1..<Int(span.end)].split(separator: .slash, omittingEmptySubsequences: false)
                .map { decoding.keepingPlus.decode(Bytes(rebasing: $0)) }
        }
        return Capture(name: name, texts: segments, isWildcard: true)
    }

    /// Where a capture stands in the text that it came from.
    struct Span {
        let start: Int32
        let end: Int32

        var range: Range<Int> { Int(max(start, 0))..<Int(max(end, 0)) }
    }
}

/// The decoded values of one name.
struct Capture: Sendable {
    let name: String?
    var texts: [String]
    /// The built-in type that converts the texts when they are read.
    var type: ParameterType?
    /// The values, when a user's code has made them already.
    var converted: [any Sendable]?
    var isWildcard: Bool = false

    var values: [any Sendable] { converted ?? texts.map { type?.builtInValue(from: $0) ?? $0 } }
}

/// What a match captured.
///
/// The path's values stay as ranges of the URL until they are read, so a usual match allocates nothing.
/// All other values are decoded at once.
struct CaptureSet: Sendable {
    static var maxDeferred: Int { 8 }

    private var source: String = ""
    private var decoding: Decoding = .plain
    private var matcher: PartMatcher?
    /// A start and an end for each of the matcher's slots. The end is `Int32.min` when it took no part.
    private var spans: SIMD16<Int32> = .zero
    private var decoded: [Capture]?

    @inline(__always)
    mutating func deferReading(_ groups: RegexGroups, of matcher: PartMatcher, in subject: Subject) {
        source = subject.source
        decoding = subject.decoding
        self.matcher = matcher
        for index in 0..<matcher.slotCount {
            let range: Range<Int>? = groups[matcher.slots[index].group]
            spans[2 &* index] = range.map { subject.origin(of: $0.lowerBound) } ?? 0
            spans[2 &* index &+ 1] = range.map { subject.origin(of: $0.upperBound) } ?? .min
        }
    }

    mutating func append(_ capture: Capture) {
        if decoded == nil { decoded = [] }
        decoded?.append(capture)
    }

    /// Every capture. Of the wildcards, the last in the pattern is last here.
    var all: [Capture] {
        var captures: [Capture] = []
        for (index, slot) in (matcher?.slots ?? []).enumerated() {
            if let span = span(at: index) { captures.append(slot.capture(span, in: source, decoding: decoding)) }
        }
        return captures + (decoded ?? [])
    }

    func capture(named name: String) -> Capture? {
        for (index, slot) in (matcher?.slots ?? []).enumerated() where slot.name == name {
            if let span = span(at: index) { return slot.capture(span, in: source, decoding: decoding) }
        }
        return decoded?.first { $0.name == name }
    }

    /// The text of one of the path's values, without the arrays that `capture(named:)` makes.
    @inline(__always)
    func deferredText(named name: String) -> String? {
        guard let matcher, let index = matcher.indexOfSingleValue(named: name), let span = span(at: index)
        else { return nil }
        return matcher.slots[index].text(span, in: source, decoding: decoding)
    }

    mutating func removeAll(where isRemoved: (Capture) -> Bool) {
        self = CaptureSet(decoded: all.filter { !isRemoved($0) })
    }

    @inline(__always)
    private func span(at index: Int) -> CaptureSlot.Span? {
        let end: Int32 = spans[2 &* index &+ 1]
        return end == .min ? nil : CaptureSlot.Span(start: spans[2 &* index], end: end)
    }
}

extension CaptureSet {
    init(decoded: [Capture]) {
        self.init()
        self.decoded = decoded
    }
}
