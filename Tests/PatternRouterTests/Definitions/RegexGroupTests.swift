import PatternRouter
import Testing

@Suite struct RegexGroupTests {
    @Test func groupsAreReadByNumber() throws {
        let found = try #require(try match(RegexRoute(#"/p/(\d+)(?:/(x))?/(?<slug>[^/]+)"#), "myapp://p/7/a%2Fb+c?q=1"))
        #expect((-1...4).map { found[group: $0] } == [nil, "/p/7/a/b+c", "7", nil, "a/b+c", nil])
        #expect(found.captures.percentEncoded(group: 3) == "a%2Fb+c")
        #expect(found.parameters == ["slug": "a/b+c", "q": "1"])
    }

    @Test func manyGroupsAreAllKept() throws {
        let found = try match(RegexRoute("/" + "(a)" * 299 + "(b)"), "/" + "a" * 299 + "b")
        #expect(found?[group: 299] == "a")
        #expect(found?[group: 300] == "b")
    }

    @Test func aPatternHasNoGroups() throws { #expect(try match("/:a/:b", "/x/y")?[group: 1] == nil) }

    @Test func aGroupTakesARegexOnThePath() throws {
        let router = Router()
        let seen = Log<[String?]>()
        try router.group("/v2/:team").add(RegexRoute(#"/post/(\d+)"#), name: "post") {
            seen.add([$0["team"], $0[group: 1]])
        }
        router.route("myapp://v2/red/post/7")
        #expect(seen.values == [["red", "7"]])
        #expect(!router.canRoute("myapp://post/7"))
        #expect(try router.urlString(for: "post", parameters: ["team": "red", "1": 7]) == "/v2/red/post/7")
        #expect(throws: RegistryError.self) { try router.group("/v2").add(RegexRoute("x:.*", subject: .url)) }
    }

    enum Page: Equatable {
        case post(Int, String?)
        case list([Int])
        case home
    }

    @Test func groupsWithNoNamesFillACaseInBothDirections() throws {
        var pages = RouteRegistry<Page>()
        try pages.add(RegexRoute(#"/p/(\d+)(?:/(\w+))?"#), case: Page.post)
        try pages.add(RegexRoute(#"/l/([\d,]+)"#), case: Page.list)
        try pages.add(RegexRoute("/(home|start)"), case: .home)
        #expect(try pages.firstMatch("/p/7?1=8&2=x", context: ["1": 9])?.value == .post(7, nil))
        #expect(try pages.firstMatch("/p/99999999999999999999") == nil)
        #expect(try pages.urlString(to: .post(7, "a")) == "/p/7/a")
        #expect(try pages.urlString(to: .post(7, nil)) == "/p/7")
        #expect(try pages.urlString(to: .list([1, 2])) == "/l/1%2C2")
        #expect(try pages.urlString(to: .home) == "/home")
        #expect(pages.warnings().isEmpty)
    }

    @Test func aCaseMustFitTheGroups() throws {
        var pages = RouteRegistry<Page>()
        let tooFew = failure(RegistryError.self) { try pages.add(RegexRoute(#"/p/(\d+)"#), case: Page.post) }
        #expect(tooFew?.cause.contains("has the groups (1)") == true)
        let absent = failure(RegistryError.self) { try pages.add(RegexRoute(#"/p(\d)?(\w)"#), case: Page.post) }
        #expect(absent?.cause.contains("may be absent") == true)
    }

    @Test func anAliasMustHaveTheGroupsOfItsCase() throws {
        var pages = RouteRegistry<Page>()
        let post = try pages.add(RegexRoute(#"/p/(\d+)(?:/(\w+))?"#), case: Page.post)
        try pages.addAlias(RegexRoute(#"/old/(\d+)"#), for: post)
        #expect(try pages.firstMatch("/old/7?2=x")?.value == .post(7, nil))
        #expect(throws: RegistryError.self) { try pages.addAlias("/q/:id", for: post) }
    }

    @Test func allMatchesGivesEachRouteOnceUpToAnExclusion() throws {
        var table = RouteRegistry<String>()
        let first = try table.add("/a/:x", value: "first")
        try table.addAlias("/:y/:x", for: first)
        try table.add("/b", value: "other")
        try table.add("/a/*", priority: 1, value: "top")
        try table.exclude("/a/secret")
        try table.add("/*", value: "last")
        #expect(try table.allMatches("/a/1").map(\.value) == ["top", "first", "last"])
        #expect(try table.allMatches("/a/secret").map(\.value) == ["top", "first"])
    }

    @Test(arguments: [
        (#"/a\Z"#, RegexDialect.pcre2, RegexAnchoring.start, true), (#"/a\Z"#, .pcre2, .whole, false),
        (#"/a\Z"#, .python, .start, false), ("/a$", .pcre2, .start, false), (#"/a\\Z"#, .pcre2, .start, false),
    ])
    func aLenientEndIsWarnedOf(regex: String, dialect: RegexDialect, anchoring: RegexAnchoring, warns: Bool) throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute(regex, dialect: dialect, anchoring: anchoring), value: 0)
        #expect(table.warnings().map(\.kind) == (warns ? [.likelyMistake] : []))
    }

    @Test func theSameTextInAnotherDialectIsNoShadow() throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute(#"/\w"#), value: 0)
        try table.add(RegexRoute(#"/\w"#, dialect: .python), value: 1)
        #expect(table.warnings().isEmpty)
    }

    @Test func anExplanationShowsGroupsAndTheRegexAsWritten() throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute(#"/a/(\w{,2})(x)?\Z"#, dialect: .python, anchoring: .start), value: 0)
        #expect(try table.explain("/a/é").description.hasSuffix(#"groups: 1 = "é", 2 = none"#))
        #expect(try table.explain("/a/ééé").nearest.first?.reason.text.contains(#"\Z"#) == true)
    }
}
