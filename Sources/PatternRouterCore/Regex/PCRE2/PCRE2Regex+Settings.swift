#if !WITHOUT_PCRE2 && canImport(CPCRE2)
    import CPCRE2

    extension PCRE2Regex {
        /// How PCRE2 is to compile and run one regex.
        struct Settings {
            /// The source's text, or for another dialect its translation.
            let text: String
            /// `\C` could split a character.
            var options: UInt32 = PCRE2_DOTALL | PCRE2_NEVER_BACKSLASH_C
            /// What the costliest item of the regex may do for each byte that it scans, where 1 is ordinary.
            var costPerByte: Int = 1
            /// Whether it may have a `\X`, whose cost grows with the subject.
            var hasGraphemes: Bool = false
            var allowsJIT: Bool = true
        }
    }

    extension PCRE2Regex.Settings {
        private static let verbs: [String] = ["(*ACCEPT", "(*COMMIT", "(*PRUNE", "(*SKIP", "(*THEN"]

        /// For a user's regex. A translation has its letter case in its text.
        init(_ parsed: ParsedRegex, translation: String?) {
            text = translation ?? parsed.source.text
            options |= PCRE2_UTF | (parsed.source.isCaseless && translation == nil ? PCRE2_CASELESS : 0)
            // Anchoring by option leaves the regex's text, and so its meaning, alone.
            if parsed.source.anchoring != .anywhere { options |= PCRE2_ANCHORED }
            if parsed.source.anchoring == .whole { options |= PCRE2_ENDANCHORED }
            costPerByte = Self.costPerByte(of: parsed)
            if let tree = parsed.tree {
                options |= Self.optimizationsToAvoid(in: tree)
            } else {
                hasGraphemes = text.offset(ofBytes: #"\X"#) != nil
                // JIT has faults with these verbs. In 10.42 `(*SKIP)` moves the start of an anchored match.
                allowsJIT = Self.verbs.allSatisfy { parsed.source.text.offset(ofBytes: $0) == nil }
            }
            // From 10.45, JIT can miss a search that ends in a set repeated `{0,n}`: PCRE2's issue 875.
            if parsed.source.anchoring == .anywhere, allowsJIT, PCRE2Regex.release >= 45 {
                options |= PCRE2_NO_START_OPTIMIZE
            }
        }

        /// For the regex that a pattern has become.
        init(generated text: String, needsUTF: Bool) {
            self.text = text
            // The index has done what the start optimizations would, and they can skip callouts.
            options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_NO_START_OPTIMIZE | (needsUTF ? PCRE2_UTF : 0)
        }

        /// The text with each `\X` in a group, which gives `\X+` a callout in each iteration. In a run of flag emoji each
        /// looks back over all those before it, so the one item could run far past the work limit.
        var timedText: String {
            var (scanner, timed) = (ByteScanner(text), [UInt8]())
            while scanner.current != nil {
                let start = scanner.offset
                let isText =
                    scanner.skip(#"\Q"#) ? scanner.skip(past: #"\E"#) : scanner.skip("(?#") && scanner.skip(past: ")")
                if !isText, scanner.current != nil {
                    scanner.offset += scanner.isAt(#"\c"#) ? 3 : scanner.isAt("\\") ? 2 : 1
                }
                let item = scanner.bytes[start...].prefix(scanner.offset - start)
                timed += item.elementsEqual(#"\X"#.utf8) ? Array(#"(?:\X)"#.utf8)[...] : item
            }
            return String(utf8: timed)
        }

        /// Turns off the optimizations that change results, so that JIT, the interpreter and the built-in matcher agree.
        ///
        /// In PCRE2 10.42, `b?(?>|cd)b` and `(?=b)c?b` both miss `b`, and JIT's search for `(?>.+?a)(?!b)`
        /// can skip the first match.
        private static func optimizationsToAvoid(in tree: RegexTree) -> UInt32 {
            tree.nodes.reduce(0) { options, node in
                switch node.kind {
                case .repetition(let child, _, _, .possessive):
                    if case .set = tree.nodes[child].kind { return options }
                    fallthrough
                case .atomic:
                    return options | PCRE2_NO_AUTO_POSSESS | PCRE2_NO_START_OPTIMIZE
                case .lookaround(_, isBehind: false, isNegated: false):
                    return options | PCRE2_NO_START_OPTIMIZE
                default:
                    return options
                }
            }
        }

        /// PCRE2 goes through a class's characters beyond ASCII one by one.
        private static func costPerByte(of parsed: ParsedRegex) -> Int {
            guard let tree = parsed.tree else {
                return 1 + parsed.source.text.utf8.count { !$0.isASCII || $0 == .backslash } / 8
            }
            return tree.nodes.reduce(1) { cost, node in
                guard case .set(let set) = node.kind else { return cost }
                return max(cost, set.costBeyondASCII / 8)
            }
        }
    }

    extension RegexTree {
        /// PCRE2 10.45 to 10.47 drop characters from a class that runs across U+0100 and has others over U+8000: its issue 841.
        var hasClassThatPCRE2Misreads: Bool {
            (45...47).contains(PCRE2Regex.release)
                && nodes.contains { node in
                    guard case .set(let set) = node.kind, set.ranges.count > 1 else { return false }
                    return set.contains(0xFF) == set.contains(0x100) && set.ranges.contains { $0.upperBound >= 0x8000 }
                        && set.ranges.contains { $0.lowerBound <= 0x178 }
                }
        }
    }
#endif
