/// One thing that keeps a URL from matching.
struct Fault {
    enum Kind {
        case letterCase, segment, other
    }

    let kind: Kind
    var distance: Double
    /// Made only for the faults that are shown.
    let text: () -> String

    init(_ kind: Kind, _ distance: Double, _ text: @autoclosure @escaping () -> String) {
        self.kind = kind
        self.distance = distance
        self.text = text
    }
}

extension MissReason {
    init(_ faults: [Fault]) {
        let lead =
            if faults.allSatisfy({ $0.kind == .letterCase }) {
                "only letter case differs: "
            } else if faults.count == 1, faults[0].kind == .segment {
                "only one segment is in the way: "
            } else {
                ""
            }
        let more = faults.count > 3 ? ["and \(faults.count - 3) more"] : []
        self.init(
            lead + (faults.prefix(3).map { $0.text() } + more).joined(separator: "; "),
            distance: faults.reduce(0) { $0 + $1.distance })
    }
}

/// Finds the fewest changes that would make a path fit, once the real matcher has refused it.
///
/// Each piece of the pattern is judged by a matcher made from its own nodes.
struct PathComparison {
    /// The comparison takes pieces times segments, so a longer path gets a general reason.
    private static let maxSegments: Int = 48

    private struct Edits {
        var faults: [Fault] = []
        var distance: Double = 0

        func adding(_ fault: Fault?) -> Edits {
            fault.map { Edits(faults: faults + [$0], distance: distance + $0.distance) } ?? self
        }

        mutating func keepBetter(_ other: Edits) { if other.distance < distance { self = other } }
    }

    private let segments: [String]
    private let ignoresCase: Bool
    /// Names the segment at an index. It is called only for the faults that are shown.
    private let segmentName: (Int) -> String
    private let budget: WorkBudget

    /// `firstNumber` is 2 when a pattern's host has taken the first segment.
    static func faults(
        in segments: [String], against nodes: [PatternNode], ignoresCase: Bool, noun: String = "segment",
        firstNumber: Int = 1,
        limits: MatchLimits
    ) throws -> [Fault] {
        let general = Fault(.other, 3, "the path does not fit \(nodes.pathSpelling.excerpt)")
        guard segments.count <= maxSegments else { return [general] }
        let comparison = PathComparison(
            segments: segments, ignoresCase: ignoresCase, segmentName: { "\(noun) \($0 + firstNumber)" },
            budget: .ofThisThread(limits))
        let unreached = Edits(distance: .infinity)
        let start = comparison.skippingExtras([Edits()] + comparison.segments.map { _ in unreached })
        var faults = try comparison.advance(start, over: PathPiece.pieces(of: nodes)).last?.faults ?? []
        guard !faults.isEmpty else { return [general] }
        if !comparison.sharesWord(with: nodes) { faults[0].distance += 1 }
        return faults
    }

    /// Whether a literal of the pattern is close to a segment. Without one, the two are alike only in length.
    private func sharesWord(with nodes: [PatternNode]) -> Bool {
        let words = nodes.filter { !$0.isGroup }.flatMap(\.literals)
        return words.isEmpty
            || words.contains { word in
                segments.contains {
                    $0.startsWithBytes(of: word) || $0.endsWithBytes(of: word)
                        || $0.typoDistance(to: word) != nil
                }
            }
    }

    /// `row[n]` is the cheapest way to use up the first n segments.
    private func advance(_ start: [Edits], over pieces: [PathPiece]) throws -> [Edits] {
        var row = start
        for piece in pieces {
            switch piece {
            case .wildcard:
                for index in segments.indices { row[index + 1].keepBetter(row[index]) }
            case .optional(let inner):
                for (index, taken) in try advance(row, over: inner).enumerated() { row[index].keepBetter(taken) }
            case .segment(let nodes):
                row = skippingExtras(try advance(row, over: [.separator] + nodes, longest: 1))
            case .span(let nodes):
                row = skippingExtras(try advance(row, over: nodes, longest: segments.count))
            }
        }
        return row
    }

    private func advance(_ row: [Edits], over nodes: [PatternNode], longest: Int) throws -> [Edits] {
        let matcher = try NodeMatcher(nodes, in: .path, ignoresCase: ignoresCase)
        let caseless =
            ignoresCase ? matcher : try NodeMatcher(nodes, in: .path, ignoresCase: true)
        let segmentName = segmentName
        let isValue = nodes.count == 2 && nodes[1].kind != nil
        let canBeEmpty = try matcher.matches([], budget: budget)
        var next = row.enumerated().map { index, edits in
            let isLast = index == segments.count
            let missing = Fault(
                .segment, isValue ? 0.9 : 1.1,
                isLast
                    ? "\(segmentName(index)) should be \(nodes.shown), and is missing"
                    : "\(nodes.shown) is missing before \(segmentName(index))")
            return edits.adding(canBeEmpty ? nil : missing)
        }
        for start in segments.indices where row[start].distance.isFinite {
            for end in start + 1...min(start + longest, segments.count) {
                let subject = EscapedSlash.path(of: segments[start..<end])
                if try matcher.matches(subject, budget: budget) {
                    next[end].keepBetter(row[start])
                } else if end == start + 1 {
                    let isCase = try caseless.matches(subject, budget: budget)
                    next[end].keepBetter(row[start].adding(difference(at: start, from: nodes, isCase: isCase)))
                }
            }
        }
        return next
    }

    private func difference(at index: Int, from nodes: [PatternNode], isCase: Bool) -> Fault {
        let given = segments[index]
        let literal = Array(nodes.dropFirst()).literalText
        let hasValue = nodes.countDeep { $0.kind != nil } > 0
        let isNear = nodes.count == 2 && (hasValue || literal.flatMap(given.typoDistance) != nil)
        var text = "\(segmentName(index)) is \(given.quoted), \(hasValue ? "which does not fit" : "not") \(nodes.shown)"
        // `==` takes two Unicode forms of one text for equal, as the eye does.
        if given == literal { text += ", which looks the same but is another Unicode form" }
        if isCase { return Fault(.letterCase, 0.1, text) }
        return Fault(.segment, isNear || given == literal ? 0.6 : 1, text)
    }

    private func skippingExtras(_ start: [Edits]) -> [Edits] {
        var row = start
        for (index, segment) in segments.enumerated() {
            // Of two segments that could be the extra one, the later is the likelier.
            let distance = 0.95 - Double(index) / 10_000
            row[index + 1].keepBetter(
                row[index].adding(Fault(.segment, distance, "\(segmentName(index)), \(segment.quoted), is extra")))
        }
        return row
    }
}

extension [PatternNode] {
    /// One piece of a path for a message: quoted when it is plain text.
    fileprivate var shown: String {
        let nodes = first?.isSeparator == true ? Array(dropFirst()) : self
        return nodes.literalText?.quoted ?? nodes.spelling.excerpt
    }
}

extension EscapedSlash {
    /// The subject of the path that has these decoded segments.
    static func path(of segments: some Sequence<String>) -> [UInt8] { segments.flatMap { [.slash] + hidden(in: $0) } }
}
