import Foundation
import PatternRouter
import Testing

struct AssociationWritingTests {
    /// The paths of the rules, with `NOT` before an exclusion's.
    private func paths(_ registry: RouteRegistry<String>, host: String? = "h.com") throws -> [String] {
        try registry.association(appIDs: [sampleAppID], host: host).json.split(separator: "\n")
            .filter { $0.contains(#"{"/": "#) }
            .map { ($0.contains(#""exclude""#) ? "NOT " : "") + $0.split(separator: "\"")[3] }
    }

    @Test(
        arguments: [
            ("/", ["/"]), ("/a(/:id)", ["/a/?*", "/a", "/a/"]), ("/{a|b}/*", ["/a/*", "/a", "/b/*", "/b"]),
            ("/:[day:date]", ["/????-??-??", "/????-??-??/"]), ("/:[kind:/a|b/]/:id", ["/a/?*", "/b/?*"]),
            (#""exact": "/é*$(x)""#, ["/é??(x)", "/é??(x)/"]), ("myapp:/a", []), ("//other.com/a", []),
            ("https://(www.)h.:tld/a/:id", ["/a/?*"]), (#""regex": "/(a|b)/\\d+""#, ["/a/$(digit)*", "/b/$(digit)*"]),
            ("/:[id:int]", ["/$(digit)*", "/-$(digit)*"]), ("/:[id:int(1...)]", ["/$(digit)*"]),
            (#""regex": "/a", "anchoring": "start""#, ["/a*"]),
            (#""regex": "/a/", "anchoring": "anywhere""#, ["*/a/*"]),
            (#""regex": "https?://(?:\\w+\\.)?(?:h|i)\\.com/v/\\d+", "subject": "url""#, ["/v/$(digit)*"]),
            (#""regex": "https://i\\.com/.*", "subject": "url""#, []),
            (#""regex": "^y/\\d+/$""#, ["/y/$(digit)*"]), (#""regex": "^$""#, ["/"]),
            (#""regex": "/watch\\?v=\\w+""#, ["/watch", "/watch/"]),
        ] as [(String, [String])])
    func aRouteIsClaimedNarrowly(route: String, wanted: [String]) throws {
        #expect(try paths(table([route])) == wanted)
    }

    @Test(
        arguments: [
            (#""pattern": "/a/*""#, "/*", ["/a/*", "/a", "/a/"]), (#""pattern": "/a/:id""#, "/a/*", []),
            (#""pattern": "/a/:id""#, "/:x/:y", ["/a/?*"]), (#""pattern": "/a/:[id:int]""#, "/a/:id", []),
            (#""regex": "/a/.*""#, "/*", ["/a/?*"]), (#""regex": "/a(?!b).*""#, "/*", []),
            (#""pattern": "/*?!app""#, "/*", []),
        ] as [(String, String, [String])])
    func anExclusionIsWrittenOnlyAsFarAsIsSafe(exclusion: String, route: String, wanted: [String]) throws {
        let registry = try table([exclusion + #", "exclude": true"#, route])
        #expect(try paths(registry).filter { $0.hasPrefix("NOT") } == wanted.map { "NOT " + $0 })
        let findings = try registry.association(appIDs: [sampleAppID]).findings
        #expect(findings.contains { $0.kind == .leftOut && $0.route?.name == "r0" } == wanted.isEmpty)
    }

    @Test func requiredItemsAndCase() throws {
        let json = try table([#""pattern": "/w?:v&a=b&(:t)&!x", "caseInsensitive": true"#]).association(appIDs: [
            sampleAppID
        ]).json
        #expect(json.contains(#"{"/": "/w", "?": {"v": "?*", "a": "b"}, "caseSensitive": false, "comment": "r0"}"#))
        let links = ["/W?a=b&v=1", "/w?v[]=1&a=b", "/w?v=1&a=b&a=c", "/w?v=1", "/w?v=1&a=c", "/w?v=&a=b"]
        #expect(try links.map { try AssociationFile(json).claims($0) } == [true, true, true, false, false, false])
    }

    @Test func theTablesSettingsCount() throws {
        let routes = [#""pattern": "/own/:id", "scheme": "https""#, "/h.com/:id"]
        #expect(try paths(table(routes)) == ["/own/?*"])
        #expect(try paths(table(routes, settings: #""schemes": {"https": {"fallsBackToGlobal": true}}"#)).count == 2)
        #expect(
            try paths(table(["/h.com/a/:id", "/i.com/:id"], settings: #""options": {"hostAsPath": "always"}"#)) == [
                "/a/?*"
            ])
        for option in [#""allowedHosts": ["i.com"]"#, #""allowedSchemes": ["myapp"]"#] {
            #expect(try paths(table(routes, settings: #""options": {\#(option)}"#)) == [])
        }
    }

    @Test func whatIsLeftOutOrTakesTheSiteIsNamed() throws {
        let findings = try table(["//h.com/a", "/:slug"]).association(appIDs: ["com.example.app"]).findings
        #expect(findings.map(\.kind) == [.leftOut, .wholeSite, .badFile])
        #expect(findings.map(\.route?.name) == ["r0", "r1", nil])
    }

    @Test func manyGroupsGiveWayToAWildcard() throws {
        let registry = try table(["/x" + (0..<40).map { "(/g\($0))" }.joined()])
        #expect(try paths(registry).count <= 64)
        #expect(try AssociationFile(registry.association(appIDs: [sampleAppID]).json).claims("/x/g2/g39"))
    }

    @Test func aPluginIsClaimedFromItsShapeAndAWrapperExcludesNothing() throws {
        struct Plugin: RouteDefinition {
            let pattern: String = "plugin"
            var shape: RouteShape { RouteShape(segments: [.literal("p"), .any]) }
            func match(_ request: RouteRequest) -> RouteCaptures? { nil }
        }
        struct Wrapper: WrappingRouteDefinition {
            var base: any RouteDefinition
            func match(_ request: RouteRequest) -> RouteCaptures? { nil }
        }
        var registry = RouteRegistry<String>()
        try registry.exclude(Wrapper(base: PatternRoute("/p/a")))
        try registry.add(Plugin(), value: "")
        #expect(try paths(registry) == ["/p/*", "/p"])
        #expect(try registry.check(AssociationFile(rules: #""paths": []"#)).map(\.kind) == [.leftOut])
    }

    @Test func aLargeTableIsOverTheSizeLimit() throws {
        let registry = try table((0..<2000).map { "/section/\($0)/page" })
        let written = try registry.association(appIDs: [sampleAppID])
        #expect(written.findings.map(\.kind) == [.badFile])
        #expect(try registry.check(AssociationFile(written.json)).map(\.kind) == [.badFile])
    }

    @Test(arguments: ["", "https://h.com", "h.com/", "*.h.com"]) func aBadHostIsRefused(host: String) {
        #expect(throws: RegistryError.self) { try table([]).association(appIDs: [sampleAppID], host: host) }
    }
}
