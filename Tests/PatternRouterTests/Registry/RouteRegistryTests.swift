import Foundation
import PatternRouter
import Testing

struct RouteRegistryTests {
    @Test func priorityThenTheOrderAdded() throws {
        var table = try registry("/p/:x", "/p/late")
        try table.add("/*", priority: .min, value: "last")
        try table.add(ExactRoute("/p/high"), priority: .max, value: "first")
        #expect(
            try ["/p/high", "/p/late", "/z"].map { try table.firstMatch($0)?.value } == ["first", "/p/:x", "last"])
        #expect(try table.firstMatch("/p/late") { value, _ in value != "/p/:x" }?.value == "/p/late")
        #expect(table.routes.map(\.pattern) == ["/p/high", "/p/:x", "/p/late", "/*"])
    }

    @Test func namespaces() throws {
        var table = try registry("/a", "/b")
        #expect(
            table[fallsBackToGlobal: "x"] == false && table.routes(scheme: "x").isEmpty && table.namespaces.isEmpty
        )
        try table.add("/a", scheme: "X", value: "own")
        let found = try #require(try table.firstMatch("X://a"))
        #expect(found.value == "own" && found.match.scheme == "x" && found.match.namespace == "x")
        #expect(try table.firstMatch("x://b") == nil && table.firstMatch("y://a")?.value == "/a")
        table[fallsBackToGlobal: "x"] = true
        #expect(try table.firstMatch("x://b")?.value == "/b")
        #expect(try table.firstMatch("x://a") { value, _ in value != "own" }?.match.namespace == nil)
        #expect(table.allRoutes.map(\.namespace) == ["x", nil, nil])
        table.removeAll(scheme: "X")
        #expect(try table.firstMatch("x://a")?.value == "/a" && table.namespaces.isEmpty)
    }

    @Test func anExclusionEndsTheSearch() throws {
        var table = RouteRegistry<String>()
        try table.exclude("/admin/*")
        try table.add("/admin/help", priority: 1, value: "help")
        try table.add("/*", value: "all")
        try table.exclude("/no", scheme: "x")
        table[fallsBackToGlobal: "x"] = true
        let urls = ["/admin/a", "/admin/help", "x://no", "x://yes"]
        #expect(try urls.map { try table.firstMatch($0)?.value } == [nil, "help", nil, "all"])
    }

    @Test func aliases() throws {
        var table = try registry("/search(/:[page:int])", "/*")
        try table.addAlias("/s/:q", for: table.routes[0].id)
        let found = try #require(try table.firstMatch("/s/a?q=b&page=x")?.match)
        #expect(found.summary == #"q="a""# && found.alias == "/s/:q" && found.pattern == "/search(/:[page:int])")
        #expect(try table.firstMatch("/search?q=b")?.match["q"] == "b")
        #expect(table.routes[0].aliases.map(\.pattern) == ["/s/:q"])
    }

    @Test func aRefusalLeavesTheTableAsItWas() throws {
        var table = try registry("/u/:id")
        #expect(throws: PatternError.self) { try table.add("/(", name: "new", scheme: "x", value: "") }
        #expect(throws: RegistryError.self) { try table.add("/b", name: "/u/:id", scheme: "x", value: "") }
        #expect(throws: RegistryError.self) { try table.add("/b", scheme: "x://", value: "") }
        #expect(throws: RegistryError.self) { try table.addAlias("/p(/:id)", for: table.routes[0].id) }
        #expect(throws: RegistryError.self) { try table.addAlias("/p/:id", for: registry("/other").routes[0].id) }
        #expect(table.allRoutes.count == 1 && table.routes[0].aliases.isEmpty && table.namespaces.isEmpty)
    }

    @Test func anIDHoldsInCopiesAndNowhereElse() throws {
        var (first, other) = (RouteRegistry<String>(), try registry("/a"))
        let id = try first.add("/a", name: "a", value: "a")
        var copy = first
        #expect([other.remove(id), copy.remove(id), copy.remove(id)] == [false, true, false])
        try copy.add("/b", name: "a", value: "b")
        #expect(copy.remove(id) == false)
        #expect(try first.firstMatch("/a")?.value == "a" && copy.firstMatch("/a") == nil)
    }

    @Test func readingOptionsApplyAtOnceAndOthersToLaterRoutes() throws {
        var table = try registry("/a/:v")
        table.options.plusSigns = .kept
        table.options.caseInsensitive = true
        try table.add("/b", value: "b")
        #expect(try table.firstMatch("/a/+")?.match["v"] == "+")
        #expect(try table.firstMatch("/A/1") == nil && table.firstMatch("/B") != nil)
    }

    @Test func aClosureMakesTheValueOrDeclines() throws {
        var table = RouteRegistry<Int>()
        try table.add("/:n") { $0["n", as: Int.self] }
        try table.add("/*", value: -1)
        #expect(
            try table.firstMatch(#require(URL(string: "app://7")))?.value == 7 && table.firstMatch("/x")?.value == -1)
    }

    @Test func deepAndManyShapes() throws {
        var table = try registry("/a" * 40 + "/x", "/a" * 40 + "/y")
        #expect(try table.firstMatch("/a" * 40 + "/y")?.value.last == "y")
        for round in 0..<500 {
            let id = try table.add("/r\(round)/:p\(round)", value: "")
            #expect(try table.firstMatch("/r\(round)/1")?.match["p\(round)"] == "1")
            table.remove(id)
        }
        #expect(try table.firstMatch("/r499/1") == nil && table.firstMatch("/a" * 40 + "/x") != nil)
    }

    @Test(arguments: 0..<60)
    func theIndexGivesWhatTryingEveryRouteInOrderDoes(seed: Int) throws {
        var dice = Dice(seed: seed)
        let mode = dice.pick(RouteRequest.HostAsPath.allCases)
        var table = RouteRegistry<Int>(options: options { $0.hostAsPath = mode })
        var plain: [(number: Int, priority: Int, definition: any RouteDefinition, id: RouteID)] = []
        for number in 0..<60 {
            let (definition, priority) = (try dice.definition(), dice.roll(-1...1))
            plain.append((number, priority, definition, try table.add(definition, priority: priority, value: number)))
            if dice.chance(15) { table.remove(plain.remove(at: dice.roll(0...plain.count - 1)).id) }
        }
        plain.sort { ($1.priority, $0.number) < ($0.priority, $1.number) }
        var hits = 0
        for _ in 0..<60 {
            let request = try RouteRequest(dice.url(), options: table.options)
            var offered: [Int] = []
            _ = try table.firstMatch(request.url) { number, _ in
                offered.append(number)
                return false
            }
            #expect(
                try offered == plain.filter { try $0.definition.match(request) != nil }.map(\.number), "\(request.url)")
            hits += offered.count
        }
        #expect(hits > 30)
    }
}
