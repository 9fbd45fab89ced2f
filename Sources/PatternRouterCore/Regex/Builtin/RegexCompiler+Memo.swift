// What a memoized program has that others do not. `MatchMemo` explains the idea.
extension RegexCompiler {
    /// A construct that the outcome of the choices inside it depends on.
    package enum Scope {
        case countedLoop(counter: Int32, Instruction.Count)
        case iteration(start: Int32)
        /// The body of an atomic group or a lookaround, with the label of its end.
        case body(end: Int32)
        case checkedValue
    }

    /// Nested counts multiply. Choices past this many rows are not memoized.
    private static var maxRowCount: Int { 1 << 16 }

    func within(_ scope: Scope, _ steps: [Step]) -> [Step] { isMemoized ? [.enter(scope)] + steps + [.leave] : steps }

    /// Adds a point for a choice in the open scopes, and gives the instruction that visits it.
    func addPoint() -> Instruction? {
        var point = MemoPoint(firstRow: rowCount, testedGroups: testedGroups)
        var rows = 1 << min(testedGroups.count, 17)
        scopes: for scope in scopes.reversed() {
            switch scope {
            case .countedLoop(let counter, let count):
                let highest = Int(max(count.min, count.limit))
                guard highest < Self.maxRowCount / rows else { return nil }
                point.counters.append((counter, highest))
                rows *= highest + 1
            case .iteration(let start):
                point.iterationStart = point.iterationStart ?? start
            case .checkedValue:
                point.isInCheckedValue = true
            case .body(let end):
                point.bodyEnd = end
                break scopes
            }
        }
        guard rowCount + rows <= Self.maxRowCount else { return nil }
        rowCount += rows
        points.append(point)
        return .visit(Int32(points.count - 1))
    }

    /// A run with no upper count, as a loop. A run would scan the same text again from each new start.
    func memoizedRun(of set: Int32, _ count: Instruction.Count, at source: Range<Int>) -> [Step] {
        let (top, exit) = (newLabel(), newLabel())
        let first = Instruction.run(
            set: set, .init(min: count.min, limit: count.min, greed: .possessive), nextByte: nil)
        let loop: [Step] = [
            .label(top), .choice, .emit(count.greed == .lazy ? .lazyFork(to: exit) : .fork(to: exit, nextByte: nil)),
            .emit(.set(set)), .emit(.jump(to: top)), .label(exit),
        ]
        return (count.min > 0 ? [.emit(first, source: source)] : [])
            + (count.greed == .possessive ? atomic(loop) : loop)
    }
}

extension RegexTree {
    var hasBackReference: Bool { nodes.contains { if case .backReference = $0.kind { true } else { false } } }

    var testedGroups: [Int32] {
        Array(
            Set(
                nodes.compactMap {
                    if case .conditional(.group(let group), _, _) = $0.kind { Int32(group) } else { nil }
                }))
    }

    /// For each group's number, whether a callout follows the group.
    var isChecked: [Bool] {
        var (isChecked, last) = ([Bool](repeating: false, count: groupCount + 1), 0)
        for node in nodes {
            if case .capture(_, let number) = node.kind { last = number }
            if case .callout = node.kind { isChecked[last] = true }
        }
        return isChecked
    }
}
