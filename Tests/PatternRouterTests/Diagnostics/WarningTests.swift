import PatternRouter
import Testing

struct WarningTests {
    @Test(arguments: [
        ("/p/:id", "/p/new"), ("/p/*", "/p/:[id:int](/x)"), ("/p/:a", "p/:b/"), ("/:[a:slug]", "/:[b:uuid]"),
        ("/:[a:int]", "/{1|2}"), ("/:[a:number]", "/:[b:int(1...9)]"), ("/a(/b)", "/a/b"), ("/:[p:path]", "/a/*"),
        ("/:[a:/x|y/]", "/y"), ("/:n.json", "/a.json"), ("/a", "/a?q#/b"), ("/a?q", "/a?:q&r"), ("/a?(:q)", "/a"),
        ("/a?:q", "/a?q={x|y}"), ("/a?!u*", "/a?!*"), ("/a", "https://a.com/a"),
        ("//(www.)a.com/*", "https://www.a.com/b"),
        ("app://*", "app://user/:id"), ("{a|b}:/x", "b:/x"), ("/*", "app://user/1"), ("/a#/*", "/a#/b"),
        ("/:n(.json)", "/:m"), ("/:n(.:f)", "/:n.xml"),
    ])
    func shadows(earlier: String, later: String) throws {
        let warnings = try registry(earlier, later).warnings()
        #expect(warnings.map(\.kind) == [.shadowed] && warnings.first?.route.pattern == later)
        #expect(warnings.first?.description.contains(earlier) == true)
    }

    @Test(arguments: [
        ("/p/:[id:slug]", "/p/:name"), ("/p/new", "/p/:id"), ("/:a", "/:[p:path]"), ("/:a", "/*"), ("/a/b", "/a(/b)"),
        ("/:[a:int(1...9)]", "/:[b:int]"), ("/:[a:int]", "/:[b:number]"), ("/a?q", "/a"), ("/a?:q", "/a?q"),
        ("/a?(:[q:int])", "/a"), ("/a#/b", "/a"), ("app:/a", "/a"), ("//a.com/x", "/x"), ("/1", "app://user/1"),
        ("/user/1", "app://user/1"), ("/:[p:path]", "/*"), ("/a/:x/b", "/a//b"),
    ])
    func noFalseAlarm(earlier: String, later: String) throws {
        #expect(try registry(earlier, later).warnings().isEmpty)
    }

    @Test func aLiveAliasKeepsARouteAlive() throws {
        var table = try registry("/:a", "/b")
        try table.addAlias("/c/d", for: table.routes[1].id)
        #expect(table.warnings().isEmpty)
    }

    private func warnings(_ build: (Router) throws -> Void) rethrows -> [RouteWarning.Kind] {
        let router = Router()
        try build(router)
        return router.warnings().map(\.kind)
    }

    @Test(arguments: [
        (#"user/\d+"#, true), (#"^https?://.*"#, true), (#"\d*"#, true), ("a|/b", false), (".*", false),
        ("(?:a)?/b", false),
        ("(?x) /a # b", false), (#"\W"#, false),
    ])
    func aPathRegexMustStartWithASlash(regex: String, isDead: Bool) throws {
        #expect(try warnings { try $0.add(RegexRoute(regex, subject: .path)) } == (isDead ? [.neverMatches] : []))
        #expect(try warnings { try $0.add(RegexRoute(regex)) } == [])
    }

    @Test(arguments: [
        ("//b.com/x", true), ("https://word/x", true), ("//:l.b.com/x", true), ("//{a|b}.com/x", false),
        ("app://word/x", false), ("//:l.c.org/x", false), ("//:l.com/x", false), ("//*/x", false),
    ])
    func aHostOutsideTheAllowedOnes(pattern: String, isDead: Bool) throws {
        let limited = try options { $0.allowedHosts = try ["a.com", "*.c.org"].map(HostPattern.init) }
        #expect(try registry(pattern, options: limited).warnings().map(\.kind) == (isDead ? [.neverMatches] : []))
    }

    @Test(
        arguments: [
            (#"/^\/users\/(\d+)$/i"#, "javascript and caseInsensitive"), (#"/\/users\/(\d+)/"#, "javascript"),
            (#"/https?:\/\/a\.example/g"#, "javascript"), ("/my%20files/(.+)", #"Write "/my files/""#),
            (#"search\?q=(.+)"#, "Start it with /"), (#"/#/inbox/(\d+)"#, "subject url"), (#"/a\?b#c"#, "subject url"),
            ("/a/^b", "Take the ^ away"), ("/users/i", nil), ("/blog/", nil), (#"\/a\/b\/"#, nil), ("/100%", nil),
            (#"/a%20b\?c"#, nil), ("/a(?:%20| )b", nil), (#"/tag/#(\w+)"#, nil),
        ] as [(String, String?)])
    func aPastedRegexThatCannotMatchIsToldItsFix(regex: String, fix: String?) throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute(regex), value: 0)
        #expect(table.warnings().map(\.kind) == (fix == nil ? [] : [.neverMatches]))
        if let fix { #expect(table.warnings().first?.fix.contains(fix) == true) }
    }

    @Test(arguments: [
        (".*", true), ("^/(?<all>.*)$", true), (#"[\s\S]+"#, true), ("/.+", false), ("/[^/]*", false), (".*a", false),
    ])
    func routesBehindARegexThatTakesEverything(regex: String, takesAll: Bool) throws {
        let kinds = try warnings {
            try $0.add(RegexRoute(regex))
            try $0.add(RegexRoute(#"https://a\.com/\d+"#, subject: .url))
        }
        #expect(kinds == (takesAll ? [.shadowed] : []))
    }

    @Test func aRegexsTwinIsShadowedUnlessItIsAnchoredOtherwise() throws {
        let kinds = try warnings { router in
            for anchoring in [RegexAnchoring.whole, .start, .start] {
                try router.add(RegexRoute(#"https://a\.com"#, subject: .url, anchoring: anchoring))
            }
        }
        #expect(kinds == [.shadowed])
    }

    @Test(.enabled(if: RegexEngine.current == .pcre2))
    func aCountThatVersionsReadDifferently() throws {
        #expect(try warnings { try $0.add(RegexRoute("/a{,3}")) } == [.likelyMistake])
        #expect(try registry("/:[a:/a{,3}/]").warnings().first?.fix.contains("{0,3}") == true)
    }

    @Test(arguments: ["NOT /a/*", "/$(lang)/a"])
    func applesSpellings(pattern: String) throws {
        #expect(try registry(pattern).warnings().first?.cause.contains("apple-app-site-association") == true)
    }

    @Test func aSchemeOutsideTheAllowedOnes() throws {
        let limited = options { $0.allowedSchemes = ["app"] }
        #expect(try registry("other:/a", "{other|app}:/b", options: limited).warnings().map(\.kind) == [.neverMatches])
    }

    @Test func namespaces() throws {
        let router = Router()
        try router.scheme("own").add("/a")
        try router.add("own://b")
        try router.exclude("/admin/*")
        try router.exclude("https://a.com/x")
        #expect(router.warnings().map(\.kind) == [.neverMatches, .unreachedExclusion])
        router.scheme("own").fallsBackToGlobal = true
        #expect(router.warnings().isEmpty)
        try router.scheme("own").add("/*")
        try router.scheme("own").add("other://c")
        #expect(router.warnings().map(\.kind) == [.neverMatches, .shadowed, .unreachedExclusion])
    }

    @Test func mistakes() throws {
        #expect(try warnings { try $0.add(ExactRoute("https://a.com/x")) } == [.likelyMistake])
        #expect(try registry("/v:version").warnings().first?.fix.contains(":[version]") == true)
        #expect(try registry("/v:[version]/a", #"/v\:version/b"#, "x:user::u:list::id").warnings().isEmpty)
    }

    @Test func noURLReachesARouteThatIsCalledDead() throws {
        var dead = 0
        for seed in 0..<150 {
            var dice = Dice(seed: seed)
            let mode = dice.pick(RouteRequest.HostAsPath.allCases)
            var table = RouteRegistry<String>(options: options { $0.hostAsPath = mode })
            for number in 0..<8 { try table.add(dice.definition(), name: "\(number)", value: "\(number)") }
            let warnings = table.warnings().filter { $0.kind != .likelyMistake }
            dead += warnings.count
            for _ in 0..<150 where !warnings.isEmpty {
                let url = dice.url()
                let winner = try table.firstMatch(url)?.value
                #expect(warnings.first { $0.route.name == winner }?.description == nil, "\(url)")
            }
        }
        #expect(dead > 100)
    }
}
