import PatternRouter
import Testing

struct ExplanationTests {
    @Test(arguments: [
        Case(
            "/user/:[id:int]", "/user/x",
            #"only one segment is in the way: segment 2 is "x", which does not fit :[id:int]"#),
        Case("/user/:id", "/users/1", #"only one segment is in the way: segment 1 is "users", not "user""#),
        Case("/a/b", "/A/B", #"only letter case differs: segment 1 is "A", not "a"; segment 2 is "B", not "b""#),
        Case("/user/:id", "/user", "only one segment is in the way: segment 2 should be :id, and is missing"),
        Case("/a(/b)/c", "/en/a/c", #"only one segment is in the way: segment 1, "en", is extra"#),
        Case("/*/:[p:path]/end", "/a/b/End", #"only letter case differs: segment 3 is "End", not "end""#),
        Case("app:/a", "x://a", #"the scheme is "x", not app"#),
        Case("//a.com", "/", "the URL has no host, and a.com is wanted"),
        Case(
            "//a.com", "https://a.com:1",
            #"the host is "a.com:1", not a.com (user info never matches, and a port only when spelled)"#),
        Case("/?:[n:int]", "/?n=x", #"the condition :[n:int] fails, as the query item "n" is "x", which does not fit"#),
        Case(
            "/?:code", "/?Code=1",
            #"only letter case differs: the condition :code fails, as the query has "Code", not "code""#),
        Case("/?!u_*", "/?u_x", #"the condition !u_* fails, as the query has the item "u_x""#),
        Case("/#?t", "/#", #"the condition t fails, as the fragment has no item "t""#),
        Case("/#/a", "/", "the URL has no # fragment"),
        Case("/:a/:b", "/1/2/3", #"only one segment is in the way: segment 3, "3", is extra"#),
        Case("app://u/a", "app://u/b", #"only one segment is in the way: segment 2 is "b", not "a""#),
        Case("/?:c", "/#c=1", #"the condition :c fails, as the query has no item "c" (it is in the fragment)"#),
        Case("/a", "/b" * 100, "the path does not fit /a"),
    ])
    func reasons(row: Case) throws {
        #expect(try registry(row.pattern).explain(row.url).nearest.first?.reason.text == row.result)
    }

    @Test(arguments: [("https://a.com:443/", "default port"), ("https://a.com./", "last dot")])
    func aHostThatIsNotNormalized(url: String, reason: String) throws {
        let table = try registry("//a.com/", options: options { $0.normalizesHosts = false })
        #expect(try table.explain(url).nearest.first?.reason.text.contains(reason) == true)
    }

    @Test(arguments: [
        Case("/?a&b", "/?a=1&amp;b=2", "with & for each &amp;"), Case("/?a&b", "/?a=1&#38;b=2", "with & for each"),
        Case("/:[id:int]", "/42.", #"without the last ".""#),
        Case("/:[id:int]", "/42).", #"without the last ").""#),
        Case("/:user/posts", "app://jane.doe/posts", #"if the host "jane.doe" were the first segment"#),
        Case("/f/:name", "/f/..%2Fa", "climbs"), Case("/:slug", "tel:111", "one of the system's"),
        Case("/user/:[id:int]", "app://USER/x", "only one segment is in the way: segment 2"),
        Case("/?code", "/?CODE=1", "only letter case"),
        Case("/caf\u{E9}", "/cafe%CC%81", "another Unicode form"),
        Case("/caf\u{E9}/x", "/cafe\u{301}/y", "another Unicode form"),
        Case("/user", "/us%E2%80%8Ber", #"us\u{200B}er"#), Case("/user", "/user%C2%A0", #"user\u{A0}"#),
    ])
    func mistakesOfTheLinkAreNamed(row: Case) throws {
        #expect(
            try registry(row.pattern).explain(row.url).nearest.first?.reason.text.contains(row.result ?? "") == true)
    }

    @Test(arguments: [
        (
            "https://www.b.com/talk/foo",
            #"the regex on the URL stops after "https://www.b.com/talk", where it wants s/ and finds "/foo""#
        ),
        (
            "https://www.b.com/talks/1/more",
            #"the regex matches only the start of the URL, and leaves "/more" (see anchoring)"#
        ),
    ])
    func regexesAreRankedByHowFarTheyGot(url: String, reason: String) throws {
        var table = RouteRegistry<Int>()
        for regex in [
            #".*\.mp4"#, #"https://www\.a\.com/talk/\d+"#, #"https://www\.b\.com/list/\d+"#,
            #"https://www\.b\.com/talks/\d+"#,
        ] {
            try table.add(RegexRoute(regex, subject: .url), value: 0)
        }
        #expect(try table.explain(url).nearest.first?.reason.text == reason)
    }

    @Test func anEscapedSlashIsShownEscaped() throws {
        #expect(try RegexRoute("/a/b").explainMiss(RouteRequest("/a%2Fb"))?.text.hasSuffix(#"finds "%2Fb""#) == true)
    }

    @Test func aLongRegexIsShortened() throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute("(?x)/a\n" + "  |/b\n" * 2_000), value: 0)
        let line = try table.explain("/a").description.split(separator: "\n").last ?? ""
        #expect(line.hasPrefix("Matched (?x)/a |/b |/b") && line.count < 140)
    }

    @Test func aMatchShowsTheReadingAndTheValues() throws {
        #expect(
            try registry("/user/:[id:int]").explain("App://user/7?t=%1B").description == #"""
                url       App://user/7?t=%1B
                scheme    app
                host      "user", read as the first segment
                segments  "user", "7"
                query     t = "\u{1B}"
                namespace global

                Matched /user/:[id:int]  /user/:[id:int]
                  id = 7
                  t = "\u001B"
                """#)
    }

    @Test func routesThatMatchButAreNotReached() throws {
        var table = try registry("/a", "/no")
        try table.exclude("/no", name: "gate", priority: 1)
        try table.add("/b", scheme: "own", value: "")
        try table.add(HexRoute(), value: "")
        try table.add(RegexRoute("/deep/\\d+"), value: "")
        table.options.allowedHosts = [try HostPattern("a.com")]
        for (url, text) in [
            ("own://a", "has no fallback"), ("x://b", #"namespace "own""#), ("/no", #"exclusion "gate" comes first"#),
            ("https://b.com/a", "not among the allowed hosts (a.com)"), ("/DEEP/1", "only letter case"),
        ] {
            #expect(try table.explain(url).nearest.first?.reason.text.contains(text) == true, "\(url)")
        }
        #expect(try table.explain("/hex/zz").description.contains("no hex number follows /hex"))
    }

    @Test func aLargeTableGivesAShortListNearestFirst() throws {
        var table = RouteRegistry<Int>()
        for number in 0..<500 { try table.add("/area\(number)/item/:[id:int]", value: number) }
        let explanation = try table.explain("/area321/item/x")
        #expect(explanation.nearest.count == 5 && explanation.nearest[0].pattern == "/area321/item/:[id:int]")
    }

    @Test func unrelatedRoutesAreLeftOut() throws {
        let table = try registry("/feed/:[url:rest]", "/tags/:tag", "/user/:[id:int]")
        #expect(try table.explain("/user/x").nearest.map(\.pattern) == ["/user/:[id:int]"])
    }

    /// Foundation's substring search traps on this pair, which the fuzzer found.
    @Test func oddTextCanBeExplained() throws {
        let table = try registry("\u{FFFD}" + "\0" * 5 + "/%" + "\u{FFFD}" * 26 + ":nabox")
        #expect(try table.explain("/:lang.hel]\n" + "\u{FFFD}" * 9).nearest.count == 1)
    }

    @Test func anErrorIsTheVerdictAndNoHandlerRuns() throws {
        let router = Router()
        router.options.workLimit = .milliseconds(1)
        try router.add("/a") { _ in throw Oops() }
        try router.add(RegexRoute(#"/(a+)+\1x"#))
        #expect(try router.explain("/a").description.contains("Matched /a"))
        #expect(try router.explain("/" + "a" * 50 + "!x").description.contains("work limit"))
    }
}
