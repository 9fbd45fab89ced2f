import PatternRouter
import Testing

struct WorkLimitTests {
    /// What a memo cannot speed up: references, huge counts, and values that their types refuse in many places.
    static let hostile: [(String, String)] = [
        (#"/(a+)+\1x"#, "/" + "a" * 40 + "!x"), (#"/(a*)*\1x"#, "/" + "a" * 60_000 + "!x"),
        ("/.*?[a-z]{30000}x", "/" + ("a" * 29_999 + "!") * 2 + "x"),
        (":/:[a:/a+/]:[b:/a+/]:[c:/ab/]", "/" + "a" * 60_000),
        (":/?:[a:/(a+)+x/]", "/?a=ax" + "&a=aaaaaaaaaaaaaaaaa!x" * 2_500),
    ]

    /// A row that starts with a colon is a pattern, and any other a regex.
    @Test(arguments: hostile.indices, [true, false])
    func theWorstTextEndsInAnErrorThatNamesTheRoute(row: Int, usesJIT: Bool) throws {
        let (text, url) = Self.hostile[row]
        var table = RouteRegistry<Int>()
        table.options.usesJIT = usesJIT
        table.options.workLimit = .milliseconds(5)
        let route: any RouteDefinition =
            text.hasPrefix(":") ? try PatternRoute(String(text.dropFirst())) : try RegexRoute(text)
        try table.add(route, name: "slow", value: 1)
        try table.add(AlwaysMatchRoute(), value: 2)
        let error = try #require(failure(RoutingError.self) { try table.firstMatch(url) })
        #expect(error.kind == .workLimit && error.route == "slow" && error.description.contains("slow"))
    }

    @Test(arguments: [true, false])
    func honestLongURLsMatch(usesJIT: Bool) throws {
        let options = options { $0.usesJIT = usesJIT }
        #expect(try match(RegexRoute(#"/(?<v>(\w|-)+)"#), "/" + "a-" * 30_000, options)?["v"]?.count == 60_000)
        #expect(try match("/*/end", "/a" * 30_000 + "/end", options)?.wildcard.count == 30_000)
        #expect(try match("/:v", "/" + "%2F" * 20_000, options)?["v"] == "/" * 20_000)
        #expect(try match(#"/:[v:/(\w|-)+/]"#, "/" + "a-" * 30_000, options)?["v"]?.count == 60_000)
        let items = (0..<7_000).map { "k\($0)=1" }.joined(separator: "&")
        #expect(try match("/?:k6999", "/?" + items, options)?.parameters.count == 7_000)
    }

    @Test func theWholeLookupHasALimitThatExplainObeys() throws {
        var table = RouteRegistry<Int>(options: options { $0.lookupLimit = .milliseconds(5) })
        for _ in 0..<2_000 { try table.add("/*a/k/*b/k/*c/z/:last", value: 0) }
        let url = "/z/z" + "/k" * 100
        #expect(failure(RoutingError.self) { try table.firstMatch(url) }?.cause.contains("lookup limit") == true)
        #expect(try table.explain(url).description.contains("lookup limit"))
        #expect(try table.explain("/q").skippedRouteCount > 0)
    }

    @Test func theLookupLimitFollowsALongerWorkLimit() {
        #expect(RouteOptions().lookupLimit == .seconds(1) && options().lookupLimit == .seconds(60))
    }

    @Test(arguments: ["/:title-:[id:/[0-9]+/](.html)", "/:title-:[id:int](.html)", #"/:title-:[id:/[\w-]*\d/].html"#])
    func aCheckedValueIsNotCheckedAtEveryEnd(pattern: String) throws {
        let checks = Log<String>()
        let counted = try options {
            $0.types = [try ParameterType("any", regex: ".+") { checks.add($0) ? Int($0) : nil }]
        }
        #expect(try match(pattern, "/" + "word-" * 400 + "1.html") != nil)
        #expect(
            try match("/:title-:[id:any].html", "/" + "word-" * 40 + "1.html", counted)?["id"] == "1"
                && checks.values.count < 100)
    }

    @Test func aRegexTooLargeToTimeIsStillBounded() throws {
        let route = try RegexRoute(#"/(?:(a+)+\1x|"# + "b" * 20_000 + ")")
        #expect(try match(route, "/" + "b" * 20_000, RouteOptions()) != nil)
        #expect(
            failure(RoutingError.self) { try match(route, "/" + "a" * 60 + "!x", RouteOptions()) }?.kind == .workLimit)
    }

    @Test(.enabled(if: RegexEngine.current == .pcre2))
    func anErrorOfPCRE2IsNoMiss() throws {
        let error = failure(RoutingError.self) {
            try match(RegexRoute("/((?1))"), "/a", options { $0.usesJIT = false })
        }
        #expect(error?.kind == .regexFailure)
    }

    @Test func theLimitReadsBack() {
        var options = RouteOptions()
        #expect(options.workLimit == .milliseconds(100))
        options.workLimit = .seconds(-1)
        #expect(options.workLimit == .zero)
        options.workLimit = .seconds(Int64.max)
        #expect(options.workLimit > .seconds(1_000))
    }
}
