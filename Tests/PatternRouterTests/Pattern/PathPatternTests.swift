import PatternRouter
import Testing

struct PathPatternTests {
    @Test(arguments: [
        Case("", "app://", ""), Case("/", "https://a.b//", nil), Case("a/b/", "app://a/b", ""),
        Case("/a//b", "/a//b", ""),
        Case("/thé", "/th%C3%A9", ""), Case("/a%20b", "/a b", ""), Case("/a.b", "/axb", nil), Case("/a", "/a%0A", nil),
        Case("/a/b", "/a%2Fb", nil), Case("/a%2Fb", "/a%2fb", ""), Case("/a%2Fb", "/a/b", nil),
        Case("/a%2Fb/:c", "/a%EF%BF%BFb/c", nil), Case(#"/\:a\*\(\%41"#, "/:a*(%2541", ""),
        Case("/é", "/e\u{301}", nil),
        Case("/wiki/Help:Index", "/wiki/Help:Index", ""), Case("/wiki/Help:Index", "/wiki/Help:Other", nil),
        Case("/Файл:Name", "/Файл:Other", nil), Case("/a$^&=!", "/a$^&=!", ""),
    ])
    func literals(row: Case) throws { try row.check() }

    @Test(arguments: [
        Case("/:a/:b", "/x/y%2Fz", #"a="x" b="y/z""#), Case("/:a/:b", "app:x/y", #"a="x" b="y""#),
        Case("/a/:b/c", "/a//c", nil), Case("/:", "/x", ""), Case("/:/:a", "/x/y", #"a="y""#),
        Case("/:user-id", "/7", #"user-id="7""#), Case("/:a-:b", "/1-2-3", #"a="1" b="2-3""#),
        Case("/:n.:e", "/a.tar.gz", #"e="tar.gz" n="a""#), Case("/@:h", "/@x", #"h="x""#), Case("/@:h", "/@", nil),
        Case("/v:[n]/x", "/v2/x", #"n="2""#), Case("/:[a]+:b", "/1+2", #"a="1" b="2""#),
        Case("/:[a]2:[b]", "/x%2Fy", nil), Case("/:_1/:a-b", "/x/y", #"_1="x" a-b="y""#),
        Case("/:a/:b/:c/:d/:e", "/1/2/3/4/5", #"a="1" b="2" c="3" d="4" e="5""#),
        Case("/{a|ab}c/:x", "/abc/1", #"x="1""#), Case("/{a|b}", "/ab", nil),
    ])
    func parameters(row: Case) throws { try row.check() }

    @Test(arguments: 1...17)
    func aNameOfAnyLengthIsToldFromItsNeighbours(length: Int) throws {
        let name = String("abcdefghijklmnopq".prefix(length))
        let found = try #require(try match("/:[\(name):int]", "/1"))
        #expect(found[name] == "1" && found.summary == "\(name)=1")
        #expect(
            [name + "x", name + "\0", name.dropLast() + "x", String(name.dropLast())].allSatisfy { found[$0] == nil })
    }

    @Test func namesHaveNoLimitOfLengthOrNumber() throws {
        let name = "n" * 100
        #expect(try match("/:\(name)a/:\(name)b", "/1/2")?[name + "b"] == "2")
        let many = try match((1...40).map { "/:p\($0)" }.joined(), (1...40).map { "/\($0)" }.joined())
        #expect(many?["p40"] == "40" && many?.parameters.count == 40)
    }

    @Test(arguments: [
        Case("/w/*a", "/w", "a=[]"), Case("/w/*a", "/wx", nil), Case("/w/*a", "/w/x//y%2Fz", #"a=["x", "", "y/z"]"#),
        Case("/w/*a", "/w//", #"a=[""]"#), Case("*a", "app:x", #"a=["x"]"#), Case("/*a/end", "/end", "a=[]"),
        Case("/*a/end", "/x/bend", nil), Case("/*a/k/*b", "/1/k/2/k/3", #"a=["1"] b=["2", "k", "3"]"#),
        Case("/*a(/edit)", "/x/edit", #"a=["x"]"#), Case("/a(/b/*c)", "/a", ""),
    ])
    func wildcards(row: Case) throws { try row.check() }

    @Test func wildcardIsTheLastOnesList() throws {
        #expect(try match("/*/k/*", "/a/k/b/c")?.wildcard == ["b", "c"])
        #expect(try match("/*#/*", "/a#/b")?.wildcard == ["b"])
    }

    @Test(arguments: [
        "(/a)(/b)/x", "/(a/)(b/)x", "/(a)(b)/x", "/(/a)(/b)/x", "(a/)(b/)x", "(/a/)(/b/)x", "/(a)/(b)/x(/)",
    ])
    func aGroupOfWholeSegmentsMeansTheSameWhereverItsSlashIs(pattern: String) throws {
        #expect(try PatternRoute(pattern).regex == "(?:/a)?(?:/b)?/x")
    }

    @Test(arguments: [
        Case("/n(/:y(/:m))", "/n/1", #"y="1""#), Case("/n(/:y(/:m))", "/n/1/2", #"m="2" y="1""#),
        Case("/g(/:a)(/:b)", "/g/1", #"a="1""#), Case("/t/(:id)", "/t", ""), Case("(/a)(/b)", "/b/a", nil),
        Case("/:n(.json)", "/a.json", #"n="a""#), Case("/:n(.json)", "/a.b", #"n="a.b""#),
        Case("/t/(:id)(.json)", "/t/1.json", #"id="1""#), Case("/t/(:id)(.json)", "/t/1/.json", nil),
        Case("/p(/:id)(.:f)", "/p.png", #"f="png""#), Case("/(v)1", "/1", ""), Case("/(v)1", "/v1", ""),
        Case("/a(b/)c", "/ab/c", ""), Case("/a(b/)c", "/ac", ""), Case("/(a/(b/))c", "/a/b/c", ""),
        Case("/(a/(b/))c", "/b/c", nil), Case("/h/:user-id(/edit)", "/h/7/edit", #"user-id="7""#),
    ])
    func groups(row: Case) throws { try row.check() }

    @Test func manyGroupsDoNotMultiply() throws {
        let pattern = "/x" + (1...40).map { "(/:p\($0))" }.joined() + "/end"
        #expect(try match(pattern, "/x" + "/a" * 20 + "/end")?.parameters.count == 20)
        #expect(try match(pattern, "/x" + "/a" * 20 + "/other") == nil)
        #expect(try Array(PatternRoute(pattern).expansions.prefix(2)).last?.hasSuffix("/:p39/end") == true)
    }

    @Test(arguments: [
        Case("/app#/t/:id", "/app?a=1#t/9/?b=2", #"a="1" b="2" id="9""#), Case("/app#/", "/app#", ""),
        Case("/app#/", "/app", nil), Case("/app", "/app#/x", ""), Case("/k#:[v:string]", "/k#%23a+b", ##"v="#a+b""##),
        Case("/k#:v", "/k#", nil),
    ])
    func hashRoutes(row: Case) throws { try row.check() }

    @Test func letterCase() throws {
        let caseless = options { $0.caseInsensitive = true }
        try Case("/Ask/:x/{Up|Down}", "/aSK/AbC/UP", #"x="AbC""#).check(caseless)
        try Case("/:x/k", "/1/\u{212A}", nil).check(caseless)
        try Case("/é", "/É", nil).check(caseless)
        try Case("/:[x:/[a-c]+/]", "/ABC", #"x="ABC""#).check(caseless)
        try Case("/?q=Yes", "/?q=YES", #"q="YES""#).check(caseless)
        try Case("/?q", "/?Q", nil).check(caseless)
        try Case("/Ask/:x", "/ask/1", nil).check()
    }

    @Test(arguments: [
        ("/user/:id(/posts)", "/user/(?<id>[^/]++)(?:/posts)?"),
        ("/:name.:my-ext", #"/(?<name>[^/]+?)\.(?<_2>[^/]++)"#),
        ("/:[id:int]/*", "/(?<id>-?[0-9]++)(?C1)(?<_2>(?:/.*+)?)"),
        ("/*a/{x|y}", "(?<a>(?:/.*?)??)/(?:x|y)"),
    ])
    func regex(pattern: String, expected: String) throws {
        #expect(try PatternRoute(pattern).regex == expected)
    }

    @Test func expansions() throws {
        #expect(try Array(PatternRoute("/a(/:b(/c))(s)").expansions).count == 6)
        #expect(try Array(PatternRoute("/a(/:b(/c))").expansions) == ["/a/:b/c", "/a/:b", "/a"])
        #expect(try Array(PatternRoute("/:n(s)?:q").expansions) == ["/:[n]s?:q", "/:n?:q"])
        #expect(try Array(PatternRoute("x://(w.)a.b:80").expansions) == ["x://w.a.b:80/", "x://a.b:80/"])
    }

    @Test func aPatternMatchesWhatItsExpansionsDo() throws {
        var dice = Dice(seed: 2)
        var hits = 0
        for _ in 0..<200 {
            let route = try PatternRoute(dice.pattern())
            let expansions = try route.expansions.map { try PatternRoute($0) }
            for _ in 0..<30 {
                let request = try RouteRequest(dice.url())
                let isMatch = try route.match(request) != nil
                #expect(try expansions.contains { try $0.match(request) != nil } == isMatch, "\(route.pattern)")
                hits += isMatch ? 1 : 0
            }
        }
        #expect(hits > 200)
    }
}
