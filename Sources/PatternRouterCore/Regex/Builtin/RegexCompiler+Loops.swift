// Quantifiers. One character at a time is a `run`. `?`, and a `*` or `+` whose body always moves on, are plain
// forks. Only the rest need a counter.
//
// The dialects differ on an iteration that matches nothing, and on what an iteration keeps:
//
//     PCRE2        it ends a loop that has no upper count, once the lower count is reached
//     Python       it ends any loop, if the lower count was reached before it. A possessive iteration is atomic
//     JavaScript   it fails, if the lower count was reached before it. Each iteration forgets its groups
extension RegexCompiler {
    func repetition(of child: Int, _ count: Instruction.Count, at source: Range<Int>) -> [Step] {
        if let set = singleCharacter(tree.nodes[child]) {
            if isMemoized, count.limit == 0 { return memoizedRun(of: number(of: set), count, at: source) }
            let run: Step = .emit(.run(set: number(of: set), count, nextByte: nil), source: source)
            return count.min == count.limit ? [run] : [.choice, run]
        }
        let steps = loop(over: child, count)
        return count.greed == .possessive ? atomic(steps) : steps
    }

    private func singleCharacter(_ node: RegexTree.Node) -> RegexSet? {
        if case .set(let set) = node.kind { return set }
        guard case .literal(let characters, let isCaseless) = node.kind, characters.count == 1 else { return nil }
        if isCaseless, let set = RegexSet(variantsOf: characters[0]) { return set }
        var set = RegexSet()
        set.insert(characters[0]...characters[0], caseless: false)
        return set
    }

    private func loop(over child: Int, _ count: Instruction.Count) -> [Step] {
        let (top, exit) = (newLabel(), newLabel())
        let mayExit: Step = .emit(count.greed == .lazy ? .lazyFork(to: exit) : .fork(to: exit, nextByte: nil))
        let again: Step = .emit(.jump(to: top))
        let checksForEmpty = tree.nodes[child].length.lowerBound == 0 && (count.limit == 0 || tree.dialect != .pcre2)
        var body = iteration(of: child, count)
        switch (count.min, count.limit) {
        case (1, 1): return body
        case (0, 1) where !checksForEmpty: return [.choice, mayExit] + body + [.label(exit)]
        case (0, 0) where !checksForEmpty: return [.label(top), .choice, mayExit] + body + [again, .label(exit)]
        case (1, 0) where !checksForEmpty: return [.label(top)] + body + [.choice, mayExit, again, .label(exit)]
        default: break
        }
        let (counter, empty) = (newRegisters(1), newLabel())
        if checksForEmpty {
            let start = newRegisters(1)
            let min = tree.dialect == .pcre2 ? max(count.min, 1) - 1 : count.min
            body = [.emit(.savePosition(start))] + within(.iteration(start: start), body)
            body.append(.emit(.exitIfEmpty(start: start, counter: counter, min: min, exit: empty)))
        }
        let head: [Step] = [.label(top), .choice, .emit(.loop(counter: counter, count, exit: exit))]
        let loop = within(.countedLoop(counter: counter, count), head + body + [.emit(.add(1, to: counter)), again])
        let afterEmpty: [Step] = tree.dialect == .javaScript ? [.emit(.fail)] : []
        return [.emit(.reset(counter))] + loop + [.label(empty)] + afterEmpty + [.label(exit)]
    }

    private func iteration(of child: Int, _ count: Instruction.Count) -> [Step] {
        if tree.dialect == .python, count.greed == .possessive { return atomic([.node(child)]) }
        guard tree.dialect == .javaScript, count.limit != 1, let groups = tree.nodes.groups(in: child) else {
            return [.node(child)]
        }
        return [.emit(.unset(first: Int32(groups.lowerBound), last: Int32(groups.upperBound))), .node(child)]
    }
}
