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

    func capture(_ span: Span, in source: String, decoding: Decoding) -> Capture {
        guard case .wildcard = kind else {
            let decoding: Decoding = type == nil ? decoding : decoding.keepingPlus
            return Capture(name: name, texts: [source.withBytes { decoding.decode($0.part(span.range)) }], type: type)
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
/// The path's values stay as ranges of the URL until they are read, so a usual match decodes nothing that
/// is not asked for. All other values are decoded at once.
struct CaptureSet: Sendable {
    /// Where each of a matcher's slots starts and ends, in 16 bits each, so that they stay in registers.
    struct Spans {
        // Offsets start at -1 and are stored plus 2, so that an end of 0 is a slot that took no part.
        private var starts: UInt64 = 0
        private var ends: UInt64 = 0

        @inline(__always)
        mutating func set(_ index: Int, start: Int, end: Int) {
            let shift: UInt64 = UInt64(truncatingIfNeeded: 16 &* index)
            starts |= UInt64(truncatingIfNeeded: start &+ 2) &<< shift
            ends |= UInt64(truncatingIfNeeded: end &+ 2) &<< shift
        }

        @inline(__always)
        subscript(index: Int) -> CaptureSlot.Span? {
            let shift: UInt64 = UInt64(truncatingIfNeeded: 16 &* index)
            let start: Int32 = Int32(UInt16(truncatingIfNeeded: starts &>> shift))
            let end: Int32 = Int32(UInt16(truncatingIfNeeded: ends &>> shift))
            return end == 0 ? nil : CaptureSlot.Span(start: start &- 2, end: end &- 2)
        }
    }

    static var maxDeferredSlots: Int { 4 }
    static var maxDeferredLength: Int { Int(UInt16.max) - 2 }

    private var spans: Spans = Spans()
    private var source: String = ""
    private var matcher: PartMatcher?
    private var decoded: [Capture] = []
    private var decoding: Decoding = .plain

    @inline(__always)
    init() {}

    @inline(__always)
    init(_ spans: Spans, of matcher: consuming PartMatcher?, in source: String, decoding: Decoding) {
        self.spans = spans
        self.matcher = matcher
        self.source = source
        self.decoding = decoding
    }

    mutating func append(_ capture: Capture) { decoded.append(capture) }

    /// Adds the captures of a part that comes earlier in the pattern.
    mutating func prepend(_ earlier: CaptureSet) { if !earlier.decoded.isEmpty { decoded = earlier.decoded + decoded } }

    /// Every capture. Of the wildcards, the last in the pattern is last here.
    var all: [Capture] {
        (matcher?.slots ?? []).indices.compactMap(capture(at:)) + decoded
    }

    func capture(named name: String) -> Capture? {
        let slots: [CaptureSlot] = matcher?.slots ?? []
        for index in slots.indices where slots[index].name == name {
            if let capture = capture(at: index) { return capture }
        }
        return decoded.first { $0.name == name }
    }

    @inline(never)
    private func capture(at index: Int) -> Capture? {
        spans[index].flatMap { matcher?.slots[index].capture($0, in: source, decoding: decoding) }
    }

    /// The text of one of the path's values, without the arrays that `capture(named:)` makes.
    @inline(__always)
    func deferredText(named name: String) -> String? {
        guard let index = matcher?.indexOfSingleValue(named: name), let span = spans[index] else { return nil }
        guard decoding != .escapesAndPlus else { return capture(at: index)?.texts.first }
        let decoding: Decoding = decoding
        return source.withNativeBytes { decoding.decode($0.part(span.range)) }
    }

    mutating func removeAll(where isRemoved: (Capture) -> Bool) {
        let kept: [Capture] = all.filter { !isRemoved($0) }
        self = CaptureSet()
        decoded = kept
    }
}
