import Testing

@testable import PatternRouterCore

@Suite(.enabled(if: RegexEngine.current == .pcre2)) struct EngineAgreementTests {
    @Test(arguments: 0..<4) func randomRegexesMatchAlike(seed: Int) throws {
        var dice = Dice(seed: seed)
        var hits = 0
        for _ in 0..<400 {
            let (source, anchoring) = (dice.regex(), dice.pick(RegexAnchoring.allCases))
            guard let pcre2 = try? RegexEngine.pcre2.compile(source, anchoring) else {
                #expect((try? RegexEngine.builtin.compile(source, anchoring)) == nil, "\(source)")
                continue
            }
            if let refusal = failure(PatternError.self, { try RegexEngine.builtin.compile(source, anchoring) }) {
                #expect(refusal.cause.contains("needs PCRE2"), "\(refusal)")
                continue
            }
            let builtin = try RegexEngine.builtin.compile(source, anchoring)
            #expect(builtin.groupCount == pcre2.groupCount, "\(source)")
            #expect(builtin.namedGroups.elementsEqual(pcre2.namedGroups, by: ==), "\(source)")
            let memoized = builtin.memoizedProgram ?? builtin
            for _ in 0..<8 {
                let subject = dice.regexSubject()
                let expected = try pcre2.ranges(in: subject.utf8)
                #expect(try builtin.ranges(in: subject.utf8) == expected, "\(source), \(anchoring), on \(subject)")
                #expect(try memoized.ranges(in: subject.utf8) == expected, "\(source), \(anchoring), on \(subject)")
                #expect(try pcre2.ranges(in: subject.utf8, usesJIT: true) == expected, "\(source) on \(subject)")
                if expected != nil { hits += 1 }
            }
        }
        #expect(hits > 500)
    }

    @Test(arguments: [
        ("b?(?>|cd)b", "b"), ("(?=b)c?b", "b"), (#"(?>[ab]*1??|.ba)\V"#, "abbaa"), ("(?>.+?a)(?!b)", "bKaba/"),
    ])
    func optimizationsDoNotChangeResults(source: String, subject: String) throws {
        let expected = try RegexEngine.builtin.compile(source, .anywhere).ranges(in: subject.utf8)
        let pcre2 = try RegexEngine.pcre2.compile(source, .anywhere)
        for usesJIT in [false, true] { #expect(try pcre2.ranges(in: subject.utf8, usesJIT: usesJIT) == expected) }
    }

    @Test func refusedValuesBacktrackAlike() throws {
        let source = "(?<a>[^/]+)(?C1)(?:b(?<b>.+?)(?C1))?(?<c>.*+)"
        let regexes = try [RegexEngine.pcre2, .builtin].map {
            try $0.compile(generated: source, hasCallouts: true)
        }
        var dice = Dice(seed: 0)
        for _ in 0..<200 {
            let subject = dice.regexSubject()
            let results = try regexes.map { try $0.ranges(in: subject.utf8, checker: EvenLengthChecker()) }
            #expect(results[0] == results[1], "\(subject)")
        }
    }

    @Test(arguments: [false, true]) func aRegexTooLargeForTimedCodeStillMatches(usesJIT: Bool) throws {
        let words = (0..<2_000).map { "w\($0)x" }.joined(separator: "|")
        let regex = try RegexEngine.pcre2.compile("/(?:\(words))/(?:\\w|-)+")
        #expect(try regex.ranges(in: ("/w1999x/" + "ab-c" * 2_000).utf8, usesJIT: usesJIT) == [0..<8_008])
    }

    @Test(arguments: [false, true]) func costlyItemsStopAtTheWorkLimit(usesJIT: Bool) throws {
        let members = (0..<1_500).compactMap { Unicode.Scalar(0x4E00 + 2 * $0).map(String.init) }
        let cases = [
            (#"/.*?\X+x"#, "\u{1F1E9}" * 16_000), ("/.*?([\(members.joined())]+?)\\1x", members[1_499] * 20_000),
        ]
        for (source, text) in cases {
            let regex = try RegexEngine.pcre2.compile(source)
            let error = failure(RoutingError.self) {
                try regex.ranges(in: "/\(text)!x!".utf8, usesJIT: usesJIT, milliseconds: 5)
            }
            #expect(error?.kind == .workLimit)
        }
    }

    @Test func timedCodeKeepsAQuotedGraphemeEscape() throws {
        let regex = try RegexEngine.pcre2.compile(#"(\X+)\Q\X\E(?#\X)\\X"#)
        #expect(try regex.ranges(in: ("a" * 3_000 + #"\X\X"#).utf8) == [0..<3_004, 0..<3_000])
    }

    @Test(arguments: [false, true], [RegexAnchoring.whole, .start])
    func aVerbDoesNotMoveAnAnchoredMatch(usesJIT: Bool, anchoring: RegexAnchoring) throws {
        let regex = try RegexEngine.pcre2.compile(#"/admin(*SKIP)(*F)|/(?<page>\w+)"#, anchoring)
        #expect(try regex.ranges(in: "/admin/users".utf8, usesJIT: usesJIT) == nil)
        #expect(try regex.ranges(in: "/users".utf8, usesJIT: usesJIT) == [0..<6, 1..<6])
    }

    /// Each is a fault of some PCRE2 from 10.43 to 10.47. A regex runs often here, so that it gets JIT.
    @Test(arguments: [
        ("/(?:user|post)[0-9]{0,2}", "/post"),
        (#"[\x{c0}-\x{24f}\x{ac00}-\x{d7a3}\x{f900}-\x{faff}\x{ff10}-\x{ff19}]"#, "ā"),
        (#"/[ąćęłńśźż]*\X+"#, "/" + "a" * 1_100),
    ])
    func laterVersionsMatchToo(source: String, subject: String) throws {
        let regex = try RegexEngine.pcre2.compile(source, .anywhere)
        for _ in 0..<20 { #expect(try regex.ranges(in: subject.utf8, usesJIT: true) == [0..<subject.utf8.count]) }
    }

    @Test func bothStagesAgreeOnWhatAWordIs() throws {
        let regex = try RegexEngine.pcre2.compile(#"(*UCP)/t/(\w+)/(?:a|b)*"#)
        let results = try [10, 5_000].map { try regex.ranges(in: ("/t/ที่/" + "a" * $0).utf8) != nil }
        #expect(results[0] == results[1])
    }

    @Test func enginesHaveNames() {
        #expect(RegexEngine.pcre2.description.hasPrefix("PCRE2 10."))
        #expect(RegexEngine.builtin.description == "built-in")
    }
}
