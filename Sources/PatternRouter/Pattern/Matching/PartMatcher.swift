/// Matches one part of a URL, such as its path or one item's value, and reads the captures.
final class PartMatcher: Sendable {
    enum Place {
        case path, host
        /// An item's value, in which a slash is an ordinary character.
        case value
    }

    let regexText: String
    let slots: [CaptureSlot]
    let slotCount: Int
    /// Nil when the part is all literal, and comparing `literal` is enough.
    let regex: CompiledRegex?
    private let literal: [UInt8]
    private let ignoresCase: Bool
    /// Whether the captures can be left as ranges, which they cannot when a user's code converts them.
    private let canDefer: Bool

    init(_ nodes: [PatternNode], place: Place, ignoresCase: Bool) throws {
        self.ignoresCase = ignoresCase || place == .host
        let writer: RegexWriter = try RegexWriter(nodes, place: place, ignoresCase: self.ignoresCase)
        let literal: [UInt8]? = Self.literal(of: nodes, place: place)
        regexText = writer.regex
        slots = writer.slots
        slotCount = slots.count
        self.literal = literal ?? []
        regex = literal == nil ? try CompiledRegex(regexText, origin: .pattern(hasCallouts: writer.hasCallouts)) : nil
        canDefer = slots.count <= CaptureSet.maxDeferred && slots.allSatisfy(\.canDefer)
    }

    /// Matches a user's regex, whose named groups are the captures.
    init(_ regex: CompiledRegex) {
        regexText = regex.source
        slots = regex.namedGroups.map { CaptureSlot(name: $0.name, group: $0.group, kind: .typed(.string)) }
        slotCount = slots.count
        self.regex = regex
        literal = []
        ignoresCase = false
        canDefer = slots.count <= CaptureSet.maxDeferred
    }

    private static func literal(of nodes: [PatternNode], place: Place) -> [UInt8]? {
        guard nodes.allSatisfy({ if case .literal = $0 { true } else { $0.isSeparator } }) else { return nil }
        return nodes.flatMap { node -> [UInt8] in
            guard case .literal(let text) = node else { return [.slash] }
            return place == .value ? Array(text.utf8) : EscapedSlash.hide(in: text)
        }
    }

    @inline(__always)
    func indexOfSingleValue(named name: String) -> Int? {
        for index in 0..<slotCount where slots[index].name == name {
            if case .wildcard = slots[index].kind { return nil }
            return index
        }
        return nil
    }

    /// Matches a route's main part, whose captures can wait until they are read.
    @inline(__always)
    func match(_ subject: Subject, budget: inout WorkBudget, deferringInto captures: inout CaptureSet) throws -> Bool {
        guard let regex else { return subject.withBytes(equalsLiteral) }
        guard canDefer, !regex.hasOwnCallouts else { return try matchChecking(subject, &budget, &captures) }
        return try subject.withBytes { bytes in
            try regex.match(bytes, budget: &budget, read: { captures.deferReading($0, of: self, in: subject) })
        }
    }

    @inline(never)
    private func matchChecking(_ subject: Subject, _ budget: inout WorkBudget, _ captures: inout CaptureSet) throws
        -> Bool
    {
        guard canDefer else { return try match(subject, budget: &budget, into: &captures) }
        return try run(subject, budget: &budget) { groups, _ in captures.deferReading(groups, of: self, in: subject) }
    }

    /// Matches, and adds the decoded captures.
    func match(_ subject: Subject, budget: inout WorkBudget, into captures: inout CaptureSet) throws -> Bool {
        try run(subject, budget: &budget) { groups, converted in
            for slot in slots {
                guard let range = groups[slot.group] else { continue }
                let start: Int32 = subject.origin(of: range.lowerBound)
                let isRest: Bool = slot.type?.kind == .rest
                let end: Int32 = isRest ? Int32(subject.source.utf8.count) : subject.origin(of: range.upperBound)
                var capture: Capture = slot.capture(
                    CaptureSlot.Span(start: start, end: end), in: subject.source,
                    decoding: isRest ? .plain : subject.decoding)
                capture.converted = converted[slot.group].map { [$0] }
                captures.append(capture)
            }
        }
    }

    func matches(_ subject: Subject, budget: inout WorkBudget) throws -> Bool {
        try run(subject, budget: &budget) { _, _ in }
    }

    /// Lends the groups of a match, and the values that users' types made, by group.
    private func run(
        _ subject: Subject, budget: inout WorkBudget, read: (RegexGroups, [Int: any Sendable]) -> Void
    ) throws -> Bool {
        guard let regex else { return subject.withBytes(equalsLiteral) }
        // A group's last check is the one on the path that matched, so the last value is the right one.
        var converted: [Int: any Sendable] = [:]
        let hasEscapedSlash: Bool = subject.rewritten?.hasEscapedSlash == true
        return try subject.withBytes { bytes in
            try regex.match(
                bytes, budget: &budget,
                check: { [slots] group, range, budget in
                    let slot: CaptureSlot = slots[group - 1]
                    guard hasEscapedSlash else { return try slot.accepts(bytes.part(range), &budget, &converted) }
                    // Safe because the buffer is only lent, as `Bytes` requires.
                    return try EscapedSlash.reveal(in: bytes.part(range)).withUnsafeBufferPointer {
                        try slot.accepts($0, &budget, &converted)
                    }
                }, read: { read($0, converted) })
        }
    }

    @inline(__always)
    private func equalsLiteral(_ subject: Bytes) -> Bool {
        // Safe because the buffer is only lent, as `Bytes` requires.
        literal.withUnsafeBufferPointer { subject.equals($0, ignoringCase: ignoresCase) }
    }
}

extension CaptureSlot {
    fileprivate var canDefer: Bool {
        switch type?.kind {
        case .rest: false
        case .custom(let custom): custom.convert == nil
        default: true
        }
    }

    fileprivate func accepts(_ text: Bytes, _ budget: inout WorkBudget, _ converted: inout [Int: any Sendable]) throws
        -> Bool
    {
        guard let type else { return true }
        switch type.kind {
        case .int(let range):
            return ValueText.int(text).map(range.contains) ?? false
        case .custom(let custom):
            guard try custom.regex.match(text, budget: &budget) else { return false }
            guard let convert = custom.convert else { return true }
            converted[group] = try convert(String(decoding: text, as: UTF8.self))
            return converted[group] != nil
        default:
            try budget.spend(WorkBudget.unitsPerMatch)
            return type.builtInValue(from: String(decoding: text, as: UTF8.self)) != nil
        }
    }
}
