import Foundation
import PatternRouter
import Testing

@Suite struct RegexSubjectTests {
    @Test(
        arguments: [
            (#"https?://a\.example/(\d+)"#, .url), (#"(?:https?:)?//a\.example"#, .url), (#"x:/{2}a"#, .url),
            (#"(?:x://)?a\?b"#, .url), ("/open/(https?://.+)", .path), (#"/a\?b"#, .pathAndQuery),
            ("/a[?]b", .pathAndQuery), (#"/(?:a\?|b\?)"#, .pathAndQuery), (#"/a(?:\?.*)?"#, .path),
            (#"/(?:a\?|b)"#, .path),
            ("^blog/$", .relativePath), ("^$", .relativePath), (#"\d*"#, .relativePath), ("[^/]+", .relativePath),
            (".*", .path), ("/?a", .path), ("a|/b", .path), ("(?!/x).+", .path),
            ("^https?[:]//a[.]example/", .url), ("^unit/(i4x://.+|[^/]+)$", .relativePath),
        ] as [(String, RegexRoute.Subject)])
    func theTextPicksTheSubject(regex: String, subject: RegexRoute.Subject) throws {
        #expect(try RegexRoute(regex).subject == subject)
    }

    @Test(
        arguments: [
            ("^a", .relativePath), ("^a|^b", .relativePath), ("^$", .relativePath), ("a", .path), ("^a|b", .path),
            ("^(?!/api)", .path),
        ] as [(String, RegexRoute.Subject)])
    func aSearchIsRelativeOnlyIfItCouldMatchNoPath(regex: String, subject: RegexRoute.Subject) throws {
        #expect(try RegexRoute(regex, anchoring: .anywhere).subject == subject)
    }

    @Test(
        .enabled(if: RegexEngine.current == .pcre2),
        arguments: [
            (#"https://a\.example/\p{Han}+"#, .url), (#"/to/https://\p{Han}"#, .path),
            (#"^tag/\p{Han}+"#, .relativePath),
            (#"a?/\p{Han}"#, .path), (#"ab|/\p{Han}"#, .path),
        ] as [(String, RegexRoute.Subject)])
    func aRegexThatOnlyPCRE2ReadsIsJudgedByItsStart(regex: String, subject: RegexRoute.Subject) throws {
        #expect(try RegexRoute(regex).subject == subject)
    }

    /// Each regex is also tried among others of its shape, where the index goes by its texts.
    @Test(
        arguments: [
            ("/(blog)/", "/blog/", ["blog"]), ("/(blog)/", "/blog", nil), ("/t/(.+)", "/t/a/", ["a"]),
            ("/admin/(.*)", "myapp://admin/", [""]), ("(.*)/last/", "/x/last/", ["/x"]),
            ("(.*)/last", "/x/last/", ["/x"]),
            (#"^y/(\d+)/$"#, "https://a.example/y/7/", ["7"]), ("^()$", "https://a.example", [""]),
            ("^(ok)/é", "myapp://OK/%C3%A9", ["OK"]), ("([^/]+)/last/", "x:a%2Fb/last/", ["a/b"]),
            ("(a)", "tel:a", nil),
            (#"/s/(.+)\?q=(.+)"#, "/x/../s/c++?q=a+b%2B#f", ["c++", "a b+"]),
            (#"(/)\?q=(.+)"#, "https://a.example?q=1", ["/", "1"]),
            (#"(/w)\?v"#, "myapp:w?v", ["/w"]), (#"/(.+)\?v"#, "/..%2Fa?v", nil),
            (#"/(.+)\?to=(.+)"#, "/a..b?to=../x", ["a..b", "../x"]),
            (#"/(a)\?v"#, "file:///a?v", nil), ("f/(.+)", "/f/..%2Fa", nil),
        ] as [(String, String, [String]?)], [0, 5])
    func aSubjectIsMatched(row: (regex: String, url: String, groups: [String]?), crowd: Int) throws {
        var table = RouteRegistry<Int>()
        for _ in 0..<crowd { try table.add(RegexRoute(row.regex), value: 0) }
        try table.add(RegexRoute(row.regex), value: 1)
        let matches = try table.allMatches(row.url)
        #expect(matches.count == (row.groups == nil ? 0 : crowd + 1))
        #expect(matches.last.map { found in (1...2).compactMap { found.match[group: $0] } } == row.groups)
    }

    @Test func aLongListOfCandidatesNamesEachOnce() throws {
        var table = RouteRegistry<Int>()
        for number in 0..<40 { try table.add(RegexRoute(".*/both/?"), value: number) }
        var seen: [Int] = []
        _ = try table.firstMatch("/x/both/") { value, _ in
            seen.append(value)
            return false
        }
        #expect(seen == Array(0..<40))
    }

    @Test func anExclusionSeesTheLastSlash() throws {
        var table = try registry("/*")
        try table.exclude(RegexRoute("^/admin/.*"), priority: 1)
        #expect(try table.firstMatch("/admin/") == nil)
        #expect(try table.firstMatch("/admin") != nil)
    }

    @Test func aTablesSettingsYieldToARoutesOwn() throws {
        let django = options {
            ($0.regex.dialect, $0.regex.subject) = (.python, .relativePath)
            ($0.regex.anchoring, $0.regex.keepsTrailingSlash) = (.start, true)
        }
        #expect(try match(RegexRoute(#"(\w+/)"#), "/thé/x", django)?[group: 1] == "thé/")
        #expect(try match(RegexRoute("(.*)"), "/a/", django)?[group: 1] == "a/")
        #expect(
            try match(RegexRoute("(.*)", subject: .path, keepsTrailingSlash: false), "/a/", django)?[group: 1] == "/a")
        #expect(try match(RegexRoute(#"\u00e9"#, options: django), "/é", django) != nil)
    }

    @Test func aFileGivesItsTableSettings() throws {
        func file(_ settings: String) throws -> RouteFile {
            let json = #"{"options": {"regex": {\#(settings)}}, "routes": [{"name": "a", "regex": "^\\u00e9"}]}"#
            return try RouteFile(data: Data(json.utf8))
        }
        #expect(try file(#""dialect": "python", "anchoring": "start""#).registry.firstMatch("/été") != nil)
        #expect(
            failure(RouteFileError.self) { try file(#""dialekt": "python""#) }?.description.contains("dialect") == true)
    }

    @Test func theOtherSubjectsFollowAPrefix() throws {
        let router = Router()
        try router.group("/shop").add(RegexRoute(#"^item/(?<id>\d+)/$"#), name: "item")
        try router.group("/shop").add(RegexRoute(#"/find\?q=(?<q>\w+)"#), name: "find")
        #expect(try router.urlString(for: "item", parameters: ["id": "7"]) == "/shop/item/7/")
        #expect(try router.urlString(for: "find", parameters: ["q": "a"]) == "/shop/find?q=a")
    }

    @Test func anExplanationNamesTheSubject() throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute("^blog/$"), value: 0)
        #expect(
            try table.explain("/blog").nearest.first?.reason.text
                == "the relative path matches the regex only with a trailing slash")
    }

    @Test(arguments: [
        (#"a\.example/\d"#, "the regex matches the whole URL, but not its path (see subject)"),
        ("^http://a", #"the regex on the URL stops after "http", where it wants ://a and finds "s://a.example/1""#),
    ])
    func aSearchIsExplained(regex: String, reason: String) throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute(regex, anchoring: .anywhere), value: 0)
        #expect(try table.explain("https://a.example/1").nearest.first?.reason.text == reason)
    }

    @Test func aCopyOfATableKeepsItsOwnTexts() throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute("x://first"), value: 1)
        let copy = table
        try table.add(RegexRoute("x://second"), value: 2)
        #expect(try copy.firstMatch("x://second") == nil)
        #expect(try ["x://first", "x://second"].map { try table.firstMatch($0)?.value } == [1, 2])
    }
}
