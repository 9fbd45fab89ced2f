import Testing

@testable import PatternRouterCore

/// Without a memo, each of the long cases would take from minutes to for ever, and so end at the limit of a minute.
@Suite struct MemoTests {
    /// A row that starts with a colon is a pattern. The text is a start, a part that is repeated, and two endings, of
    /// which the first makes a miss and the second a match.
    static let awkward: [(route: String, start: String, part: String, miss: String, hit: String)] = [
        ("/(a+)+x", "/", "a", "!x", "x"), ("/(a+)*b", "/", "a", "!b", "b"), ("/(?:[a-z]+/?)+", "/", "a", "!", "/a"),
        ("/([^/]+)-([^/]+)[yz]/x", "/", "-", "y!/x", "y/x"), ("/.*/.*/.*/x", "/", "/", "x!", "x!/x"),
        ("/(?:a+b?){2,5}x", "/", "a", "!x", "x"), ("/(?:a*b*)*x", "/", "a", "!x", "x"),
        ("/(.*)([0-9]++)x", "/", "1", "!x", "!1x"), ("/(?:(?=.*+)a|a)*x", "/", "a", "!x", "x"),
        ("/.*?(?>(a+))x", "/", "a", "!x", "!ax"), ("/(?:a|(?<=a)a)+?x", "/", "a", "!x", "x"),
        (#"/(?:(?=(\w+))\w)+"#, "/", "a", "!", "a"), ("/(?:(?>(a+)(b)?)x|a)+", "/", "a", "!", "x"),
        ("/(?:(b)|a+)+(?(1)y|x)", "/", "a", "!x", "by"),
        (":/:a-:b-:c.png/x", "/", "-", "/x", ".png/x"), (":/*a/k/*b/k/*c/z", "", "/k", "/y", "/z"),
        (":/:[p:path].:[e:/png|jpg/]", "/", "a.", "gif", "png"),
        (":/:[a:/a+/]:[b:/a+/]:[c:/b/].x", "/", "a", ".x", "b.x"),
    ]

    @Test(arguments: awkward.indices) func anAwkwardLinkGetsItsAnswer(row: Int) throws {
        let (text, start, part, miss, hit) = Self.awkward[row]
        let route: any RouteDefinition =
            text.hasPrefix(":") ? try PatternRoute(String(text.dropFirst())) : try RegexRoute(text)
        func matches(_ ending: String) throws -> Bool {
            try route.match(RouteRequest("x://a.example" + start + part * 20_000 + ending, options: options())) != nil
        }
        #expect(try !matches(miss))
        #expect(try matches(hit))
    }

    @Test func aSearchGetsItsAnswer() throws {
        let regex = try RegexEngine.current.compile("(a+)*b", .anywhere)
        #expect(try regex.ranges(in: ("a" * 20_000 + "!b").utf8, usesJIT: true) == [20_001..<20_002, nil])
    }

    @Test func manyOptionalGroupsMissQuickly() throws {
        #expect(try match("(/a)" * 60 + "/x", "/a" * 30 + "/x/y") == nil)
    }

    @Test func anAwkwardMissIsExplained() throws {
        var table = RouteRegistry<Int>(options: options())
        try table.add(RegexRoute("/(a+)+x"), value: 0)
        #expect(try table.explain("/" + "a" * 60 + "!").nearest.first?.reason.text.contains(#"finds "!""#) == true)
    }

    @Test func aGroupInASkippedBodyIsStillCaptured() throws {
        let regex = try #require(try RegexEngine.builtin.compile(#"(?=a*(b)).b"#, .anywhere).memoizedProgram)
        #expect(try regex.ranges(in: "aaab".utf8) == [2..<4, 3..<4])
    }

    @Test func aBackReferenceIsNotMemoized() throws {
        #expect(try RegexEngine.builtin.compile(#"(a)*\1"#).memoizedProgram?.points.isEmpty == true)
    }

    @Test(arguments: [
        "(?<a>.+?)(?<b>[ab]+)(?C1)c?", "(?<a>.*)(?<b>.+?)(?=b|\\z)(?C1)(?<c>.*+)(?C1)",
        "(?:(?<a>[^c]+)(?C1))?(?<b>.+)(?C1)",
    ])
    func aCheckDependsOnWhereItsValueStarts(source: String) throws {
        let plain = try RegexEngine.builtin.compile(generated: source, hasCallouts: true)
        let memoized = try #require(plain.memoizedProgram)
        var dice = Dice(seed: 1)
        for subject in (0..<300).map({ _ in dice.join(["a", "b", "c"], 0...9) }) {
            let expected = try plain.ranges(in: subject.utf8, checker: EvenLengthChecker())
            #expect(try memoized.ranges(in: subject.utf8, checker: EvenLengthChecker()) == expected, "\(subject)")
        }
    }

    @Test(arguments: [RegexDialect.pcre2, .python, .javaScript, .icu])
    func randomRegexesMatchAlikeWithAMemo(dialect: RegexDialect) throws {
        var (dice, hits) = (Dice(seed: 3), 0)
        for _ in 0..<1_000 {
            let source = RegexSource(
                text: dice.regex(), dialect: dialect, anchoring: dice.pick(RegexAnchoring.allCases))
            guard let plain = try? BuiltinRegex(ParsedRegex(source)), let memoized = plain.memoizedProgram else {
                continue
            }
            for subject in (0..<5).map({ _ in dice.regexSubject() + dice.regexSubject() }) {
                let expected = try plain.ranges(in: subject.utf8)
                #expect(try memoized.ranges(in: subject.utf8) == expected, "\(source) on \(subject)")
                if expected != nil { hits += 1 }
            }
        }
        #expect(hits > 300)
    }

    @Test func aFullMemoNotesNothingMore() {
        var memo = MatchMemo(rowCount: 20, subjectLength: 1 << 23)
        for row in 0..<20 { memo.noteFailure(row: row, at: 5) }
        #expect((0..<20).count { memo.hasFailed(row: $0, at: 5) } == 15)
    }
}
