/// Turns a regex's tree into a program for `Backtracker`.
///
/// Each node expands to a short list of steps: instructions, labels and its children. The steps wait on a stack,
/// so deep nesting needs no recursion. A counted loop uses a register instead of copies of its body, so the
/// program grows only with the regex's length.
package final class RegexCompiler {
    package enum Step {
        case node(Int)
        /// Its targets are labels until `link` runs. A traced program reports the `source` when it fails.
        case emit(Instruction, source: Range<Int>? = nil)
        case label(Int32)
        /// Adds to the count of lookarounds that are open.
        case nest(Int)
        /// Stands before a choice. A memoized program visits a point there.
        case choice
        case enter(Scope)
        case leave
    }

    package let tree: RegexTree
    /// Gives some nodes other steps, for a program that explains a miss. That one also takes no short cuts.
    private let tracing: ((RegexTree.Node, RegexCompiler) -> [Step]?)?
    private let hasCallouts: Bool
    private(set) var instructions: [Instruction] = []
    private(set) var text: [UInt8] = []
    private(set) var sets: [RegexSet] = []
    private(set) var registerCount: Int
    /// In a traced program, where each instruction outside a lookaround is written.
    package private(set) var sources: [Range<Int>?] = []
    package private(set) var openLookarounds: Int = 0

    let isMemoized: Bool
    var points: [MemoPoint] = []
    var rowCount: Int = 0
    private(set) var scopes: [Scope] = []
    /// In a memoized program, the tree's facts of these names.
    private var isChecked: [Bool] = []
    private(set) var testedGroups: [Int32] = []

    private var setNumbers: [RegexSet: Int32] = [:]
    private var labels: [Int32] = []
    private var lastGroup: Int = 0

    package init(
        _ parsed: ParsedRegex, memoizes: Bool = false, tracing: ((RegexTree.Node, RegexCompiler) -> [Step]?)? = nil
    ) throws(PatternError) {
        tree = try parsed.requireTree()
        (hasCallouts, self.tracing) = (parsed.source.hasOwnCallouts, tracing)
        registerCount = 2 * (tree.groupCount + 1)
        isMemoized = memoizes && !tree.hasBackReference
        if isMemoized { (isChecked, testedGroups) = (tree.isChecked, tree.testedGroups) }
        if tree.dialect == .pcre2 { try checkPortability() }
        compile(anchoring: parsed.source.anchoring)
    }

    private func compile(anchoring: RegexAnchoring) {
        var pending = Array(steps(anchoring: anchoring).reversed())
        while let step = pending.popLast() {
            switch step {
            case .node(let index):
                pending += (tracing?(tree.nodes[index], self) ?? steps(for: tree.nodes[index])).reversed()
            case .emit(let instruction, let source):
                instructions.append(instruction)
                if tracing != nil { sources.append(openLookarounds == 0 ? source : nil) }
            case .label(let label):
                labels[Int(label)] = Int32(instructions.count)
            case .nest(let change):
                openLookarounds += change
            case .choice:
                if isMemoized, let visit = addPoint() { pending.append(.emit(visit)) }
            case .enter(let scope):
                scopes.append(scope)
            case .leave:
                scopes.removeLast()
            }
        }
        link()
    }

    private func steps(anchoring: RegexAnchoring) -> [Step] {
        var steps: [Step] = []
        if anchoring == .anywhere {
            let count = Instruction.Count(min: 0, limit: 0, greed: .lazy)
            // The run comes first and so is entered only once, which needs no memo.
            steps += [.emit(.run(set: number(of: .any), count, nextByte: nil)), .emit(.savePosition(0))]
        }
        steps.append(.node(tree.root))
        let end = tree.source.utf8.count
        return steps + [.emit(.match(mustBeAtEnd: anchoring == .whole), source: end..<end)]
    }

    private func steps(for node: RegexTree.Node) -> [Step] {
        switch node.kind {
        case .empty:
            return []
        case .literal(let characters, let isCaseless):
            return literal(characters, isCaseless: isCaseless).map { .emit($0) }
        case .set(let set):
            return [.emit(.set(number(of: set)), source: node.source)]
        case .assertion(let assertion) where assertion == .wordBoundary || assertion == .notWordBoundary:
            let word = number(of: tree.dialect == .icu ? .icuWord : .pcre2Word(unicode: tree.usesUnicodeProperties))
            return [.emit(.boundary(set: word, isNegated: assertion == .notWordBoundary), source: node.source)]
        case .assertion(let assertion):
            return [.emit(.assertion(assertion), source: node.source)]
        case .sequence(let parts):
            return parts.map(Step.node)
        case .alternation(let branches):
            return [.choice] + alternation(branches.map { [.node($0)] })
        case .repetition(let child, let min, let max, let greed):
            guard max != 0 else { return [] }
            let count = Instruction.Count(min: UInt16(min), limit: UInt16(max ?? 0), greed: greed)
            return repetition(of: child, count, at: node.source)
        case .capture(let child, let group):
            lastGroup = group
            let value: [Step] =
                isMemoized && hasCallouts && isChecked[group] ? within(.checkedValue, [.node(child)]) : [.node(child)]
            return [.emit(.savePosition(Int32(2 * group)))] + value + [.emit(.savePosition(Int32(2 * group + 1)))]
        case .atomic(let child):
            return atomic([.node(child)])
        case .lookaround:
            return branch(on: node, yes: [], no: [.emit(.fail, source: node.source)])
        case .backReference(let group, let isCaseless):
            let copy: Step = .emit(.backReference(group: Int32(group), isCaseless: isCaseless), source: node.source)
            guard tree.dialect == .javaScript else { return [copy] }
            // There, a group that took no part counts as empty.
            let end = newLabel()
            return [.emit(.jumpIfUnset(group: Int32(group), to: end)), copy, .label(end)]
        case .conditional(.lookaround(let lookaround), let yes, let no):
            return branch(on: tree.nodes[lookaround], yes: [.node(yes)], no: [.node(no)])
        case .conditional(.group(let group), let yes, let no):
            let (unset, end) = (newLabel(), newLabel())
            return [
                .emit(.jumpIfUnset(group: Int32(group), to: unset)), .node(yes), .emit(.jump(to: end)),
                .label(unset), .node(no), .label(end),
            ]
        case .callout:
            // A pattern's callout directly follows the group that it checks, and its groups do not nest.
            return hasCallouts ? [.emit(.check(group: Int32(lastGroup)))] : []
        }
    }

    // MARK: Literals and sets

    /// Bytes to compare, broken by a set for each character that has other cases.
    package func literal(_ characters: [UInt32], isCaseless: Bool) -> [Instruction] {
        var parts: [Instruction] = []
        for character in characters {
            let set = isCaseless ? RegexSet(variantsOf: character) : nil
            if let set {
                parts.append(.set(number(of: set)))
                continue
            }
            var start = Int32(text.count)
            if case .literal(let earlier, _) = parts.last {
                start = earlier
                parts.removeLast()
            }
            text.append(character: character)
            parts.append(.literal(start: start, length: Int32(text.count) - start))
        }
        return parts
    }

    package func number(of set: RegexSet) -> Int32 {
        if let number = setNumbers[set] { return number }
        setNumbers[set] = Int32(sets.count)
        sets.append(set)
        return Int32(sets.count - 1)
    }

    // MARK: Groups

    private func alternation(_ branches: [[Step]]) -> [Step] {
        let end = newLabel()
        var steps: [Step] = []
        for branch in branches.dropLast() {
            let next = newLabel()
            steps += [.emit(.fork(to: next, nextByte: nil))] + branch + [.emit(.jump(to: end)), .label(next)]
        }
        return steps + (branches.last ?? []) + [.label(end)]
    }

    func atomic(_ body: [Step]) -> [Step] {
        let (mark, end) = (newRegisters(2), newLabel())
        return [.emit(.mark(mark))] + within(.body(end: end), body) + [.label(end), .emit(.cut(mark, rewinds: false))]
    }

    /// Takes `yes` if a lookaround holds, and otherwise `no`.
    private func branch(on lookaround: RegexTree.Node, yes: [Step], no: [Step]) -> [Step] {
        guard case .lookaround(let child, let isBehind, let isNegated) = lookaround.kind else { return no }
        let (mark, held, missed, end) = (newRegisters(2), newLabel(), newLabel(), newLabel())
        var steps: [Step] = [.emit(.mark(mark)), .emit(.fork(to: missed, nextByte: nil)), .nest(1)]
        steps += within(.body(end: held), isBehind ? lookbehind(child) : [.node(child)])
        steps += [.nest(-1), .label(held), .emit(.cut(mark, rewinds: true))]
        steps += isNegated ? no : yes
        steps += [.emit(.jump(to: end)), .label(missed)]
        steps += isNegated ? yes : no
        return steps + [.label(end)]
    }

    private func lookbehind(_ child: Int) -> [Step] {
        var branches = [child]
        if case .alternation(let all) = tree.nodes[child].kind { branches = all }
        return alternation(branches.map { [.emit(.stepBack(Int32(tree.nodes[$0].length.lowerBound))), .node($0)] })
    }

    // MARK: Labels and registers

    func newLabel() -> Int32 {
        labels.append(0)
        return Int32(labels.count - 1)
    }

    /// Returns the first of some registers in a row.
    package func newRegisters(_ count: Int) -> Int32 {
        registerCount += count
        return Int32(registerCount - count)
    }

    /// Replaces labels with addresses, and tells each fork and run which byte must follow it.
    private func link() {
        func address(_ label: Int32) -> Int32 { labels[Int(label)] }
        for index in points.indices { points[index].bodyEnd = points[index].bodyEnd.map(address) }
        for index in instructions.indices {
            instructions[index] =
                switch instructions[index] {
                case .jump(let label): .jump(to: address(label))
                case .fork(let label, _): .fork(to: address(label), nextByte: firstByte(from: index + 1))
                case .lazyFork(let label): .lazyFork(to: address(label))
                case .loop(let counter, let count, let exit): .loop(counter: counter, count, exit: address(exit))
                case .exitIfEmpty(let start, let counter, let min, let exit):
                    .exitIfEmpty(start: start, counter: counter, min: min, exit: address(exit))
                case .jumpIfUnset(let group, let label): .jumpIfUnset(group: group, to: address(label))
                case .run(let set, let count, _): .run(set: set, count, nextByte: firstByte(from: index + 1))
                default: instructions[index]
                }
        }
    }

    /// The byte that the instructions from an address need first, if that is plain to see.
    private func firstByte(from address: Int) -> UInt8? {
        guard tracing == nil else { return nil }
        for instruction in instructions[address...] {
            switch instruction {
            case .literal(let start, _): return text[Int(start)]
            case .savePosition: continue
            default: return nil
            }
        }
        return nil
    }
}

extension RegexSet {
    /// The set of a character in all its cases, or nil if it has only one.
    init?(variantsOf character: UInt32) {
        self.init()
        if character < 128 {
            guard UInt8(character).isLetter else { return nil }
            insert(character...character, caseless: true)
            return
        }
        let variants = CaseFolding.variants(of: character)
        guard variants.count > 1 else { return nil }
        for variant in variants { insert(variant...variant, caseless: false) }
    }
}
