import PatternRouter
import Testing

/// A plugin that uses only the public API: `/hex/2a` gives the number 42.
struct HexRoute: RouteDefinition {
    var placements = Log<RoutePlacement>()
    let pattern = "/hex/<n>"
    var shape: RouteShape { RouteShape(segments: [.literal("hex"), .any]) }
    var declaredNames: [String] { ["n"] }

    func match(_ request: RouteRequest) throws -> RouteCaptures? {
        let segments = request.segments
        guard segments.count == 2, segments[0] == "hex", let number = Int(segments[1], radix: 16) else { return nil }
        var captures = RouteCaptures()
        captures.set("n", text: segments[1], value: number)
        return captures
    }

    func didAdd(at placement: RoutePlacement) { placements.add(placement) }

    func link(for values: LinkValues) -> LinkParts? { LinkParts(segments: ["hex"] + values.all("n")) }

    func explainMiss(_ request: RouteRequest) -> MissReason? { MissReason("no hex number follows /hex") }
}

/// What every definition must do, built in or not.
struct ContractTests {
    static func definitions() throws -> [any RouteDefinition] {
        [
            ExactRoute("/hex/2a"), AlwaysMatchRoute(), HexRoute(), try PatternRoute("/hex/:[n:/[0-9a-f]+/]"),
            try RegexRoute("/hex/(?<n>[0-9a-f]+)"),
        ]
    }

    @Test(arguments: try definitions(), ["app://hex/2a", "https://a.b/hex/2a/?n=0#x", "app:%68ex/%32a"])
    func matchesEverySpellingThroughTheIndex(definition: any RouteDefinition, url: String) throws {
        let found = try #require(try match(definition, url))
        #expect(found.pattern == definition.pattern && found.url == url)
        #expect(found.captures.names == definition.declaredNames)
        #expect(definition.declaredNames.allSatisfy { found[$0] == "2a" })
    }

    @Test(arguments: try definitions(), ["", "/hex", "/hex/2a/b", "/hex%2F2a", "/hex/2a%0A", "/HEX/2a", "%\0\u{FFFF}"])
    func missesOtherPathsAndSaysWhy(definition: any RouteDefinition, url: String) throws {
        let takesAll = definition is AlwaysMatchRoute
        #expect((try match(definition, url) != nil) == takesAll)
        #expect((try definition.explainMiss(RouteRequest(url)) == nil) == takesAll)
    }

    @Test(arguments: try definitions())
    func takesPriorityAliasesNamespacesAndRemoval(definition: any RouteDefinition) throws {
        var table = try registry("/*")
        let id = try table.add(definition, priority: 1, value: "own")
        try table.addAlias("/other/:n", for: id)
        try table.exclude(definition, scheme: "no")
        #expect(try table.firstMatch("/hex/2a")?.value == "own" && table.firstMatch("/other/1")?.value == "own")
        #expect(try table.firstMatch("no://hex/2a") == nil)
        #expect(table.remove(pattern: definition.pattern) == true)
        #expect(try table.firstMatch("/hex/2a")?.value == "/*" && table.firstMatch("/other/1")?.value == "/*")
    }
}
