/// Runs a pattern's regex on a subject, and turns its groups into spans of the URL.
final class RegexMatcher: Sendable {
    /// What a match needs to know of a field. It holds no reference, so reading it costs no retain.
    private struct Group {
        /// A typed value or a wildcard keeps a `+` of the path.
        let keepsPlus: Bool
        /// A `rest` value runs on to the end of the URL, and stays as written.
        let isRest: Bool
        /// The whole numbers that a numeric type accepts.
        let ints: ClosedRange<Int>?
    }

    private let regex: any RegexProgram
    let fields: [CaptureField]
    private let groups: [Group]
    private let checksCaptures: Bool

    /// Translates the nodes of a pattern.
    init(_ nodes: [PatternNode], in component: URLComponent, ignoresCase: Bool) throws {
        let writer = try RegexWriter(nodes, in: component, ignoresCase: ignoresCase)
        let source = RegexSource(text: writer.regex, hasOwnCallouts: writer.hasCallouts)
        regex = RegexEngine.current.program(
            generated: source, groupCount: writer.fields.count, needsUTF: writer.needsUTF)
        checksCaptures = writer.hasCallouts
        fields = writer.fields
        groups = fields.map { field in
            Group(
                keepsPlus: !component.isItem && (field.type != nil || field.form != .value),
                isRest: field.type?.kind == .rest, ints: field.type?.kind.ints)
        }
    }

    /// Matches the subject from an offset on, and adds the spans of a match.
    func match(
        _ subject: Subject, from offset: Int = 0, in url: Bytes, firstField: Int = 0, budget: WorkBudget,
        into captures: inout CaptureDraft
    ) throws -> Bool {
        let found = try subject.withBytes(in: url) {
            try regex.match($0.part(offset..<$0.count), budget: budget, checker: checksCaptures ? self : nil)
        }
        guard let found else { return false }
        for index in groups.indices {
            let group = groups[index]
            guard let range = found[index + 1] else { continue }
            let origin = subject.origin(of: range, after: offset)
            var span = CaptureSpan(
                range: origin.range, field: firstField &+ index,
                decoding: group.keepsPlus ? subject.decoding.keepingPlus : subject.decoding,
                addsSlash: origin.startsWithAddedSlash)
            if group.isRest {
                span = CaptureSpan(range: span.range.lowerBound..<url.count, field: span.field, decoding: .plain)
            }
            captures.append(span)
            if let value = found.converted?[index + 1] { captures.setValueOfLast(value) }
        }
        return true
    }
}

extension RegexMatcher: CaptureChecker {
    func accepts(_ text: Bytes, in group: Int, budget: WorkBudget, converted: inout Conversions?) throws -> Bool {
        // The commonest check makes no string. Leading zeros can make it long.
        if let range = groups[group - 1].ints, let value = ValueText.int(text) {
            try budget.spend(text.count)
            return range.contains(value)
        }
        guard let type = fields[group - 1].type else { return true }
        // A value can start in many places, and most are refused at their first bytes. That must not cost a copy each.
        if let custom = type.custom, custom.readsSlashesAlike {
            guard try custom.regex.matches(text, budget: budget) else { return false }
            guard type.hasConversion else { return true }
        }
        try budget.spend(WorkBudget.unitsPerMatch + text.count)
        guard let value = try type.value(from: EscapedSlash.revealed(in: text), budget: budget) else { return false }
        if type.hasConversion {
            if converted == nil { converted = [:] }
            converted?[group] = value
        }
        return true
    }
}

extension ParameterType.Kind {
    fileprivate var ints: ClosedRange<Int>? {
        switch self {
        case .int(let range): range
        case .number, .double: Int.min...Int.max
        default: nil
        }
    }
}
