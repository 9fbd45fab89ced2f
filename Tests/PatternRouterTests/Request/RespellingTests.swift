import PatternRouter
import Testing

/// One link can be written in many ways, and they all lead to one place.
struct RespellingTests {
    private func outcome(of url: String, in table: RouteRegistry<Int>) throws -> String {
        switch try table.explain(url, limit: 0).verdict {
        case .matched(let match): "route \(match.name ?? "")"
        case .excluded(let route): "exclusion \(route)"
        default: "miss"
        }
    }

    @Test(arguments: 0..<12)
    func respellingALinkChangesNeitherItsRouteNorItsExclusion(seed: Int) throws {
        var dice = Dice(seed: seed)
        let origins = [
            "", "", "", "//h.com", "https://(w.)h.com", "//:sub.com", "//h.com:443", "//h.com.", "x:", "//*",
        ]
        let parts = [
            "/a", "/Ka", "/ka", "/:p#", "/*", "(/a)", "(/Ka)", "/{a|Ka}", "/K:[p#]", "/:[p#]A", "/K(a)", "/:[p#:path]",
        ]
        var outcomes: Set<String> = []
        for _ in 0..<15 {
            var table = RouteRegistry<Int>(options: options())
            for number in 0..<dice.roll(2...8) {
                let path = (0..<dice.roll(1...3)).map { dice.pick(parts).replacing("#", with: "\($0)") }.joined()
                let definition: any RouteDefinition =
                    dice.chance(20)
                    ? ExactRoute(dice.join(["/a", "/Ka", "/ka"], 1...2)) : try PatternRoute(dice.pick(origins) + path)
                if dice.chance(30) {
                    try table.exclude(definition, name: "\(number)")
                } else {
                    try table.add(definition, name: "\(number)", value: number)
                }
            }
            for _ in 0..<12 {
                let isWeb = dice.chance(50)
                let (scheme, host) =
                    isWeb ? ("https", dice.pick(["h.com", "w.h.com"])) : ("x", dice.pick(["a", "ka"]))
                let segments = (0..<dice.roll(0...2)).map { _ in dice.pick(["/a", "/Ka", "/ka"]) }
                let detours = ["", "", "/.", "/%2E", "/x/..", "/a/%2e./.", "/a/ka/../.."]
                let url = scheme + "://" + host + segments.joined()
                let respelled =
                    scheme + "://" + host.map { dice.chance(50) ? $0.uppercased() : String($0) }.joined()
                    + (isWeb ? dice.pick(["", "."]) + dice.pick(["", ":443", ":0443", ":"]) : "")
                    + segments.map { dice.pick(detours) + $0 }.joined() + dice.pick(detours)
                let wanted = try outcome(of: url, in: table)
                #expect(
                    try outcome(of: respelled, in: table) == wanted, "\(respelled) among \(table.routes.map(\.pattern))"
                )
                outcomes.insert(String(wanted.prefix(4)))
            }
        }
        #expect(outcomes == ["rout", "excl", "miss"])
    }

    @Test(arguments: [
        Case("/userProfile/:id", "app://USERPROFILE/Al", #"id="Al""#), Case("/user/Posts", "app://user/posts", nil),
        Case("/User-:id", "app://user-Al", #"id="Al""#), Case("(/en)/*w", "app://EN/x", #"w=["x"]"#),
        Case("(/en)/about", "app://en/ABOUT", nil), Case("/Sale(s)", "app://SALES", ""),
        Case("/admin", "app://%41dmin", ""), Case("/:[x:/[a-z]+/]s", "app://aSs", nil),
        Case("/:name/x", "app://a..b/x", #"name="a..b""#), Case("/:at", "maps://48.8%2C2.2", #"at="48.8,2.2""#),
        Case("/*w", "/a/b/../c/./d", #"w=["a", "c", "d"]"#), Case("/:[p:path]", "/a/x/../b", #"p="a/b""#),
        Case("/r/:[r:rest]", "/r/x/../a/..%2F?b=../c", #"b="../c" r="a/..%2F?b=../c""#),
        Case("/:name", "app://..", nil), Case("/a#/:x", "/a#/.", #"x=".""#),
    ])
    func values(row: Case) throws { try row.check() }

    @Test func onlyTheURLsOwnTextKeepsItsDots() throws {
        let url = "https://a.example/x/../b"
        #expect(try match("/b", url)?.url == url)
        #expect(try match(RegexRoute(#"https://a\.example/(?<all>x/.*)"#, subject: .url), url)?["all"] == "x/../b")
        #expect(try match(RegexRoute("/(?<all>.*)"), url)?["all"] == "b")
    }

    @Test func aRegexIsTriedWithItsHostInLowerCase() throws {
        #expect(try match(RegexRoute("/(?<kind>[a-z]+)/X"), "app://Post/X")?["kind"] == "Post")
        #expect(try match(RegexRoute("/post/x"), "app://Post/X") == nil)
    }

    @Test func aPrefixIsCutFromTheResolvedPath() throws {
        let route = try PrefixedRoute(RegexRoute("/(?<id>[a-z]+)"), prefix: "/shop", options: options())
        #expect(try match(route, "app://SHOP/x/../item")?["id"] == "item")
        #expect(try match(route, "app:shop/../item") == nil)
    }

    @Test(arguments: [
        (#"https://a\.example/admin.*"#, "//a.example/admin", "https://A.example.:443/x/../admin"),
        ("app://admin.*", "/admin", "app://ADMIN"), ("/Staff/secret", "/Staff/:page", "app://staff/secret"),
        ("/Root", "/{Admin|Root}", "app://ROOT"), ("/User/root", "/User/:userId", "app://user/root"),
        (#"https://A\.example/admin"#, "/admin", "https://A.example/x/../admin"),
        (#"https://a\.example:443/admin"#, "//a.example:443/*", "https://a.example/admin"),
        (#"https://a\.example/admin"#, "//a.example/*", "https://a.example%2e/admin"),
    ])
    func aRouteTakesNoSpellingThatItsExclusionMisses(regex: String, pattern: String, url: String) throws {
        var table = try registry(pattern)
        #expect(try table.firstMatch(url) != nil)
        try table.exclude(RegexRoute(regex, subject: regex.hasPrefix("/") ? .path : .url), priority: 1)
        #expect(try table.firstMatch(url) == nil)
    }

    @Test(arguments: [
        ("/:[word:/admin|root/]", "app://ADMIN"), ("/go?:[to:url]", "/go?to=javascript:a"), ("/f/:name", "/f/..%2Fa"),
        ("/:number", "tel:1"),
    ])
    func anExclusionMatchesWhatARouteWouldRefuse(pattern: String, url: String) throws {
        var table = RouteRegistry<Int>()
        try table.exclude(pattern)
        try table.add(AlwaysMatchRoute(), value: 0)
        #expect(try table.firstMatch(url) == nil)
    }

    @Test func aPluginsValueDoesNotClimb() throws {
        struct LastSegment: RouteDefinition {
            let pattern = "<last>"
            func match(_ request: RouteRequest) -> RouteCaptures? {
                request.segments.last.map { RouteCaptures(["a": $0]) }
            }
        }
        #expect(try match(LastSegment(), "/..%2Fa") == nil)
        #expect(try match(LastSegment(), "/..a")?["a"] == "..a")
    }

    @Test(arguments: ["/a/../b", "/./a"])
    func aPatternWithADotSegmentIsReported(pattern: String) throws {
        #expect(try registry(pattern).warnings().map(\.kind) == [.neverMatches])
    }
}
