#if !WITHOUT_PCRE2 && canImport(CPCRE2)
    /// Writes the tree of a regex of another dialect in PCRE2's syntax, for the options UTF and DOTALL.
    ///
    /// Python's `(?P<id>\d+)\Z` becomes `([0-9\p{Nd}]+)\z`. Every class is spelled out and no group has a name, so the
    /// text means the same in each version of PCRE2.
    struct RegexPrinter {
        private enum Step {
            case node(Int)
            case text(String)
        }

        private let tree: RegexTree
        private var output: [UInt8] = []

        /// Nil when PCRE2 cannot be made to give the dialect's result. The built-in matcher then runs the regex.
        static func text(of tree: RegexTree) -> String? {
            var printer = RegexPrinter(tree: tree)
            var pending: [Step] = [.node(tree.root)]
            while let step = pending.popLast() {
                switch step {
                case .text(let text): printer.output += text.utf8
                case .node(let index): guard printer.write(index, pending: &pending) else { return nil }
                }
            }
            return String(utf8: printer.output)
        }

        /// Writes the start of a node, and leaves the rest of it to the steps. The next step is the last.
        private mutating func write(_ index: Int, pending: inout [Step]) -> Bool {
            func enclose(_ child: Int, _ opening: String, _ closing: String = ")") {
                pending += [.text(closing), .node(child), .text(opening)]
            }
            switch tree.nodes[index].kind {
            case .empty: break
            case .literal(let characters, let isCaseless):
                if isCaseless { output += "(?i)".utf8 }
                for character in characters { write(character) }
                if isCaseless { output += "(?-i)".utf8 }
            case .set(let set): return write(set)
            case .assertion(.wordBoundary) where tree.dialect == .icu,
                .assertion(.notWordBoundary) where tree.dialect == .icu:
                return false
            case .assertion(let assertion): output += Self.spelling(of: assertion).utf8
            case .sequence(let parts):
                for part in parts.reversed() {
                    if case .alternation = tree.nodes[part].kind {
                        enclose(part, "(?:")
                    } else {
                        pending.append(.node(part))
                    }
                }
            case .alternation(let branches):
                for branch in branches.dropFirst().reversed() { pending += [.node(branch), .text("|")] }
                pending.append(.node(branches[0]))
            case .repetition(let child, let min, let max, let greed):
                guard repeatsAsInPCRE2(child, min: min, max: max, greed) else { return false }
                let count =
                    "{\(min),\(max.map(String.init) ?? "")}" + (greed == .greedy ? "" : greed == .lazy ? "?" : "+")
                if isOneItem(child) { enclose(child, "", count) } else { enclose(child, "(?:", ")" + count) }
            case .capture(let child, _): enclose(child, "(")
            case .atomic(let child): enclose(child, "(?>")
            case .lookaround(let child, let isBehind, let isNegated):
                enclose(child, "(?" + (isBehind ? "<" : "") + (isNegated ? "!" : "="))
            // These are rare, and PCRE2's versions have faults in their corners.
            case .backReference, .conditional, .callout: return false
            }
            return true
        }

        /// Whether the rules in `RegexCompiler+Loops` make no difference to a repetition.
        private func repeatsAsInPCRE2(_ child: Int, min: Int, max: Int?, _ greed: RegexTree.Greed) -> Bool {
            if case .set = tree.nodes[child].kind { return true }
            guard greed != .possessive, max != 0 else { return false }
            if tree.dialect == .python { return max == 1 || tree.nodes[child].length.lowerBound > 0 }
            return tree.nodes[child].length.lowerBound > 0 && (max == 1 || tree.nodes.groups(in: child) == nil)
        }

        private func isOneItem(_ index: Int) -> Bool {
            switch tree.nodes[index].kind {
            case .set, .capture: true
            case .literal(let characters, let isCaseless): characters.count == 1 && !isCaseless
            default: false
            }
        }

        private static func spelling(of assertion: RegexTree.Assertion) -> String {
            switch assertion {
            case .start: #"\A"#
            case .end: #"\z"#
            case .endOrFinalNewline: #"\Z"#
            case .lineStart: "(?m:^)"
            case .lineEnd: "(?m:$)"
            case .wordBoundary: #"\b"#
            case .notWordBoundary: #"\B"#
            }
        }

        // MARK: Characters and classes

        /// The sets that have a property's name. A property holds ASCII too, so a class must hold all of that to use it.
        private static let properties: [(set: RegexSet, name: String)] = [
            (.digit(unicode: true), #"\p{Nd}"#), (RegexSet([.letter, .number]), #"\p{Xan}"#),
        ]

        private mutating func write(_ set: RegexSet) -> Bool {
            let isNegated = set.isNegated || (set.ranges.isEmpty && set.contains(0x10FFFF))
            let listed = isNegated ? set.inverted : set
            guard listed != RegexSet() else {
                output += (isNegated ? "." : #"[^\x00-\x{10FFFF}]"#).utf8
                return true
            }
            output += (isNegated ? "[^" : "[").utf8
            var next: UInt32 = 0
            while let first = (next..<128).first(where: listed.contains) {
                next = (first..<128).first { !listed.contains($0) } ?? 128
                write(first...next - 1)
            }
            for range in listed.categories == .all ? [0x80...0x10FFFF] : listed.ranges { write(range) }
            if !listed.categories.isEmpty, listed.categories != .all {
                guard let (own, name) = Self.properties.first(where: { $0.set.categories == listed.categories }),
                    own.asciiLow & ~listed.asciiLow == 0, own.asciiHigh & ~listed.asciiHigh == 0
                else { return false }
                output += name.utf8
            }
            output += "]".utf8
            return true
        }

        private mutating func write(_ range: ClosedRange<UInt32>) {
            write(range.lowerBound)
            guard range.count > 1 else { return }
            output.append(.hyphen)
            write(range.upperBound)
        }

        private mutating func write(_ character: UInt32) {
            guard (0x20..<0x7F).contains(character) else {
                output += "\\x{\(String(character, radix: 16))}".utf8
                return
            }
            if !UInt8(character).isAlphanumeric { output.append(.backslash) }
            output.append(UInt8(character))
        }
    }
#endif
