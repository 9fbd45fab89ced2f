// What can be told of a regex's matches from its tree. Each fact is worked out for every node in turn, children
// first, and errs on the side of claiming less.
extension RegexTree {
    /// The characters that a match can consist of, or more.
    struct Alphabet: Sendable {
        var ascii: RegexSet = RegexSet()
        var hasNonASCII: Bool = false
    }

    /// Nil when the regex has a back reference.
    var alphabet: Alphabet? {
        var alphabet = Alphabet()
        for node in nodes {
            switch node.kind {
            case .backReference:
                return nil
            case .set(let set):
                alphabet.ascii.insert(named: set)
                if set.mayHoldNonASCII { alphabet.hasNonASCII = true }
            case .literal(let characters, let isCaseless):
                var set = RegexSet()
                for character in characters { set.insert(character...character, caseless: isCaseless) }
                alphabet.ascii.insert(named: set)
                if set.mayHoldNonASCII { alphabet.hasNonASCII = true }
            default:
                break
            }
        }
        return alphabet
    }

    /// For each node, whether the text that it matches can hold a character that is no letter.
    func mayHold(_ character: UInt8) -> [Bool] {
        fold { node, holds in
            switch node.kind {
            case .literal(let characters, _): characters.contains(UInt32(character))
            case .set(let set): set.contains(UInt32(character))
            case .backReference: true
            default: node.kind.consumingChildren.contains { holds[$0] }
            }
        }
    }

    /// Whether every match holds a character that is no letter.
    package func mustHold(_ character: UInt8) -> Bool {
        let holds = fold { node, holds in
            switch node.kind {
            case .literal(let characters, _): characters.contains(UInt32(character))
            case .set(let set): set.onlyMember == UInt32(character)
            case .repetition(_, min: 0, _, _): false
            case .alternation, .conditional: node.kind.consumingChildren.allSatisfy { holds[$0] }
            default: node.kind.consumingChildren.contains { holds[$0] }
            }
        }
        return holds[root]
    }

    /// Whether no part of the regex tells two characters apart, of which neither is a letter or a digit.
    func readsAlike(_ one: UInt32, _ other: UInt32) -> Bool {
        nodes.allSatisfy { node in
            switch node.kind {
            case .literal(let characters, _): !characters.contains(one) && !characters.contains(other)
            case .set(let set): set.contains(one) == set.contains(other)
            default: true
            }
        }
    }

    /// The character that a node is written as, if it is just one. A dialect's caseless letter can be such a set.
    package func writtenCharacter(of node: Node) -> UInt32? {
        let (character, width) = source.withBytes {
            node.source.isEmpty ? (0, 1) : $0.character(at: node.source.lowerBound)
        }
        return width == node.source.count ? character : nil
    }

    /// The names and the numbers of the groups that take part in every match.
    var certainNames: [String] {
        var isCertain = [Bool](repeating: false, count: nodes.count)
        var takesPart = [Bool](repeating: false, count: groupCount + 1)
        var numbers: [String] = []
        isCertain[root] = true
        for index in nodes.indices.reversed() where isCertain[index] {
            switch nodes[index].kind {
            case .capture(let child, let number):
                numbers.append(String(number))
                takesPart[number] = true
                isCertain[child] = true
            case .sequence(let parts): for part in parts { isCertain[part] = true }
            case .atomic(let child), .repetition(let child, 1..., _, _), .lookaround(let child, _, false):
                isCertain[child] = true
            default: break
            }
        }
        return namedGroups.filter { takesPart[$0.group] }.map(\.name) + numbers
    }

    /// The nodes that every match goes through once, in order: the root, with its sequences and groups opened.
    package var spine: [Int] {
        var spine: [Int] = []
        var pending = [root]
        while let index = pending.popLast() {
            switch nodes[index].kind {
            case .sequence(let parts): pending += parts.reversed()
            case .capture(let child, _): pending.append(child)
            default: spine.append(index)
            }
        }
        return spine
    }

    /// The nodes that can match a match's first character, or stand before it.
    var firstNodes: [Int] {
        var (found, pending) = ([Int](), [root])
        while let index = pending.popLast() {
            found.append(index)
            var children = nodes[index].kind.consumingChildren[...]
            if case .sequence = nodes[index].kind,
                let last = children.firstIndex(where: { nodes[$0].length.lowerBound > 0 })
            {
                children = children[...last]
            }
            pending += children
        }
        return found
    }

    /// Whether every match starts where the subject does.
    package func startsAtStart(under anchoring: RegexAnchoring) -> Bool {
        guard anchoring == .anywhere else { return true }
        let starts = fold { node, starts in
            switch node.kind {
            case .sequence(let parts): starts[parts[0]]
            case .alternation, .capture, .atomic: node.kind.consumingChildren.allSatisfy { starts[$0] }
            default: node.kind == .assertion(.start)
            }
        }
        return starts[root]
    }

    /// Whether every match ends where the subject does, or before its last line break.
    func endsAtEnd(under anchoring: RegexAnchoring) -> Bool {
        guard anchoring != .whole, let last = spine.last.map({ nodes[$0] }) else { return true }
        // ICU's `$` is a lookahead.
        return [.assertion(.end), .assertion(.endOrFinalNewline)].contains(last.kind)
            || writtenCharacter(of: last) == 0x24
    }

    package static var slash: UInt32 { UInt32(UInt8.slash) }

    private func fold(_ fact: (Node, _ ofEarlierNodes: [Bool]) -> Bool) -> [Bool] {
        nodes.reduce(into: []) { facts, node in facts.append(fact(node, facts)) }
    }
}

extension RegexSet {
    /// The character of a class such as `[.]`, or of one letter in both cases.
    var onlyMember: UInt32? {
        guard !isNegated, categories.isEmpty, asciiLow.nonzeroBitCount + asciiHigh.nonzeroBitCount <= 2,
            ranges.allSatisfy({ $0.count == 1 })
        else { return nil }
        let members = (0..<128).filter(contains) + ranges.map(\.lowerBound)
        guard members.count > 1 else { return members.first }
        let letter = RequiredTexts.foldedASCII(members[0])
        return members.allSatisfy { RequiredTexts.foldedASCII($0) == letter } ? letter.map(UInt32.init) : nil
    }
}

extension RegexTree.Kind {
    /// The children whose text is part of the node's. A lookaround's is not.
    package var consumingChildren: [Int] {
        switch self {
        case .sequence(let children), .alternation(let children): children
        case .repetition(let child, _, _, _), .capture(let child, _), .atomic(let child): [child]
        case .conditional(_, let yes, let no): [yes, no]
        default: []
        }
    }
}

extension [RegexTree.Node] {
    /// A node and those before it that are written from an offset on. From the node's own start, that is all of its parts.
    func written(from start: Int, upTo last: Int) -> ArraySlice<RegexTree.Node> {
        self[(self[..<last].lastIndex { $0.source.lowerBound < start }.map { $0 + 1 } ?? 0)...last]
    }

    /// The numbers of the groups in a node, which follow one another. Nil when there are none.
    func groups(in index: Int) -> ClosedRange<Int>? {
        var numbers: ClosedRange<Int>?
        for node in written(from: self[index].source.lowerBound, upTo: index) {
            guard case .capture(_, let number) = node.kind else { continue }
            numbers =
                Swift.min(numbers?.lowerBound ?? number, number)...Swift.max(numbers?.upperBound ?? number, number)
        }
        return numbers
    }
}
