import Foundation
import PatternRouter
import Testing

struct PluginTests {
    private struct Site: RouteDefinition {
        let pattern: String
        let regex: RouteRegex
        let asked = Log<String>()

        init(pattern: String, regex: RouteRegex? = nil) throws {
            self.pattern = pattern
            self.regex = try regex ?? RouteRegex(#"v(?<id>\d+)(-x)?"#)
        }

        var shape: RouteShape { RouteShape.anything.requiring(anyOf: [pattern + ".example", pattern + ".test"]) }

        func match(_ request: RouteRequest) throws -> RouteCaptures? {
            asked.add(request.url)
            return try regex.match(request.segments.last ?? "", for: request).map {
                RouteCaptures(["id": $0["id"] ?? "", "x": $0[2] ?? "none"])
            }
        }
    }

    @Test func aPluginIsAskedOnlyAboutURLsThatHoldItsTexts() throws {
        let site = try Site(pattern: "clips")
        for url in ["https://other.example/v1", "https://clip%73.test/v1"] { #expect(try match(site, url) == nil) }
        #expect(
            try match(site, "https://CLIPS.test/v1")?.summary == #"id="1" x="none""# && site.asked.values.count == 1)
        #expect(site.shape != .anything && RouteShape.anything.requiring(anyOf: []) == .anything)
    }

    @Test func aPluginsRegexDrawsOnTheWorkLimit() throws {
        let site = try Site(pattern: "a", regex: RouteRegex(#"(a+)+\1x"#))
        let error = failure(RoutingError.self) {
            try match(site, "//a.test/" + "a" * 50 + "!x", options { $0.workLimit = .milliseconds(2) })
        }
        #expect(error?.kind == .workLimit && error?.route == "a")
    }

    @Test func aKindInARouteFile() throws {
        let json = Data(
            #"{"routes": [{"name": "a", "kind": "site", "pattern": "a", "aliases": [{"kind": "site", "pattern": "b"}, {"exact": "/c"}]}]}"#
                .utf8)
        let file = try RouteFile(
            data: json, options: options { $0.definitionKinds["site"] = { pattern, _ in try Site(pattern: pattern) } })
        #expect(try ["//a.test/v1", "//b.test/v1", "/c"].allSatisfy { try file.registry.firstMatch($0)?.value == "a" })
        #expect(
            failure(RouteFileError.self) { try RouteFile(data: json) }?.description.contains(#"Unknown kind "site""#)
                == true)
    }

    @Test func aFileCanBeBoundInPart() throws {
        let json =
            #"{"routes": [{"name": "new", "pattern": "/a"}, {"name": "no", "pattern": "/b", "exclude": true}, {"name": "old", "pattern": "/:x"}]}"#
        let (table, unbound) = try RouteFile(data: Data(json.utf8)).registry(bindingSome: ["old": 1, "gone": 2])
        #expect(try unbound == ["new"] && table.firstMatch("/a")?.value == 1 && table.firstMatch("/b") == nil)
    }

    @Test func aHostPatternCanBeMatched() throws {
        let host = try HostPattern(":team.example.com")
        #expect(try host.match(RouteRequest("https://red.example.com/x"))?["team"] == "red")
        #expect(
            try host.match(RouteRequest("https://example.com/x")) == nil && LinkParts.escape("a/b c") == "a%2Fb%20c")
    }

    @Test(
        arguments: [
            ("/u/:user", "x://u/a%2Fb/hex/1f?q", #"n=31 q="" user="a/b""#), ("/u/:user", "x://u/a/hex/zz", nil),
            ("/u/:user", "/hex/1f", nil),
            ("(/:[lang:/en|de/])", "x://hex/1f", "n=31"), ("(/:[lang:/en|de/])", "x://de/hex/1f", #"lang="de" n=31"#),
            ("https://:team.a.com", "https://red.a.com/hex/1", #"n=1 team="red""#),
            ("/*up/end", "/a/b/end/hex/2", #"n=2 up=["a", "b"]"#),
        ] as [(String, String, String?)])
    func anyDefinitionCanFollowAPrefix(prefix: String, url: String, result: String?) throws {
        #expect(try match(PrefixedRoute(HexRoute(), prefix: prefix, options: options()), url)?.summary == result)
    }

    @Test func aWildcardOfAPrefixTakesAsLittleAsItCan() throws {
        let route = try PrefixedRoute(PatternRoute("/x/*w"), prefix: "/*p", options: options())
        #expect(try match(route, "/a/x/b/x/c")?.summary == match("/*p/x/*w", "/a/x/b/x/c")?.summary)
    }

    @Test func regexesUnderAPrefixKeepTheirWarnings() throws {
        var table = RouteRegistry<Int>()
        for regex in ["/a%20", ".*", "/b"] { try table.add(RegexRoute(regex), value: 0) }
        let router = Router()
        try router.group("/g").add(table) { _, _ in true }
        #expect(router.warnings().map(\.kind) == [.neverMatches, .shadowed])
        try table.add(RegexRoute("x://a", subject: .url), value: 0)
        #expect(throws: RegistryError.self) { try router.group("/h").add(table) { _, _ in true } }
    }

    @Test func aPrefixedDefinitionBuildsLinks() throws {
        var table = RouteRegistry<Int>()
        try table.add(PrefixedRoute(HexRoute(), prefix: "/u/:user", options: options()), name: "a", value: 0)
        #expect(try table.urlString(for: "a", parameters: ["user": "me", "n": "f"], base: "x://") == "x://u/me/hex/f")
        #expect(throws: PatternError.self) { try PrefixedRoute(HexRoute(), prefix: "/:n", options: options()) }
    }

    private struct Wrapper: WrappingRouteDefinition {
        var base: any RouteDefinition
        let takesAll: Bool

        var coverage: RouteCoverage { takesAll ? .same(as: base) : .subset(of: base) }

        func match(_ request: RouteRequest) throws -> RouteCaptures? { try base.match(request) }
    }

    @Test(arguments: [true, false])
    func aWrapperKeepsItsWarnings(takesAll: Bool) throws {
        let wrapping = options {
            $0.defaultDefinition = { pattern, _ in Wrapper(base: try PatternRoute(pattern), takesAll: takesAll) }
        }
        let kinds = try registry("/v:version", "/p/:id", "/p/new", options: wrapping).warnings().map(\.kind)
        #expect(kinds == (takesAll ? [.likelyMistake, .shadowed] : [.likelyMistake]))
    }

    @Test(.enabled(if: RegexEngine.current == .pcre2))
    func regexesThatNeedPCRE2AreNamed() throws {
        var table = try registry("/fine/:[a:/x+/]", #"/inline/:[a:/\X/]"#)
        try table.add(Wrapper(base: RegexRoute(#"/a\Kb"#), takesAll: true), name: "wrapped", value: "")
        try table.add(Site(pattern: "a", regex: RouteRegex("(a(?1)?)")), name: "plugin", value: "")
        table.options.types = [try ParameterType("unused", regex: #"\R"#)]
        let errors = table.portabilityErrors()
        #expect(errors.map(\.route?.name) == [#"/inline/:[a:/\X/]"#, "wrapped", "plugin", nil])
        #expect(errors.allSatisfy { $0.error.cause.contains("needs PCRE2") })
    }

    @Test func aWrapperCanSignAllOfALink() throws {
        struct Signed: WrappingRouteDefinition {
            var base: any RouteDefinition
            var fields: [RouteField] { base.fields + [RouteField("sig", source: .condition)] }

            func match(_ request: RouteRequest) throws -> RouteCaptures? {
                let signature = (request.host ?? "") + (request.query["from"] ?? "")
                return try request.query["sig"] == signature ? base.match(request) : nil
            }

            func link(for values: LinkValues) throws -> LinkParts? {
                var link = try base.link(for: values)
                let signature = try (RouteRequest(values.base ?? "").host ?? "") + (values.items["from"] ?? "")
                link?.percentEncodedQueryItems.append("sig=" + signature)
                return link
            }
        }
        var table = RouteRegistry<Int>(options: options { $0.base = "https://a.example" })
        try table.add(Signed(base: PatternRoute("/:id")), name: "item", value: 0)
        let link = try table.urlString(for: "item", parameters: ["id": 7], items: ["from": "x"])
        #expect(link == "https://a.example/7?sig=a.examplex&from=x")
        #expect(try table.firstMatch(link)?.match.otherItems.map(\.name) == ["from"])
    }
}
