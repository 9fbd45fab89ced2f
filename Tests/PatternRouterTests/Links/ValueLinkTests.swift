import Foundation
import PatternRouter
import Testing

struct ValueLinkTests {
    private enum Screen: Equatable {
        case level(UInt8)
        case page(Int)
        case items([Int])
        case pair(Int, Int)
    }

    private struct Unchanged: WrappingRouteDefinition {
        var base: any RouteDefinition

        func match(_ request: RouteRequest) throws -> RouteCaptures? { try base.match(request) }
    }

    @Test func aClosureGetsOnlyValuesThatItsPatternTakes() throws {
        let given = Log<Int>()
        var table = RouteRegistry<Screen>(options: options())
        try table.add("/level/:[n:int(0...9)]", case: { (n: Int) in .level(given.add(n) ? UInt8(clamping: n) : 0) })
        try table.add(RegexRoute(#"/l/([5-7])/([5-7])"#), case: { (a: Int, b: Int) in .pair(given.add(a) ? a : 0, b) })
        try table.add("/page/:[n:int]", case: Screen.page)
        #expect(try table.urlString(to: .page(300)) == "/page/300")
        #expect(throws: LinkError.self) { try table.urlString(to: .pair(300, 300)) }
        #expect(table.warnings().isEmpty)
        #expect(given.values.allSatisfy { (0...9).contains($0) })
    }

    @Test(arguments: ["/i/:ids", "/i?:ids", "/i/*ids", "/i?v=:ids"])
    func aWrapperThatChangesNothingChangesNoLink(pattern: String) throws {
        let links = try [PatternRoute(pattern), Unchanged(base: PatternRoute(pattern))].map {
            (definition: any RouteDefinition) in
            try RouteRegistry<Screen> { try $0.add(definition, case: Screen.items) }.urlString(to: .items([1, 2]))
        }
        #expect(links[0] == links[1])
    }

    @Test func aTableOfPlainValuesMountsAsItIs() throws {
        var texts = RouteRegistry<String>()
        try texts.mount(RouteRegistry<String> { try $0.add("/a", case: "a") }, at: "/m", case: { $0 })
        #expect(try texts.firstMatch("/m/a")?.value == "a")
        #expect(try texts.urlString(to: "a") == "/m/a")

        let inner = try RouteRegistry<Int> { try $0.add("/:[n:int]", read: { (n: Int) in n }, write: { $0 }) }
        var numbers = RouteRegistry<Int>()
        try numbers.mount(inner, at: "/m", case: { $0 })
        #expect(try numbers.firstMatch("/m/7")?.value == 7)
        #expect(try numbers.urlString(to: 7) == "/m/7")
    }

    private struct Counted: Equatable {
        static let comparisons = Log<Int>()
        let number: Int

        static func == (left: Counted, right: Counted) -> Bool { comparisons.add(0) && left.number == right.number }
    }

    @Test func aConstantIsNotComparedWithEveryOther() throws {
        var table = RouteRegistry<Counted>()
        for number in 0..<1000 { try table.add("/c/\(number)", case: Counted(number: number)) }
        for number in 0..<1000 { #expect(try table.urlString(to: Counted(number: number)) == "/c/\(number)") }
        #expect(Counted.comparisons.values.count <= 3000)
    }

    @Test(arguments: [
        ("vpn://", nil, "vpn://"), ("vpn://?on", nil, "vpn://?on"), ("/", "vpn://", "vpn://"),
        ("vpn://connect", nil, "vpn://connect"), ("/", "https://a.example", "https://a.example/"),
    ])
    func aLinkHasNoNeedlessSlash(pattern: String, base: String?, link: String) throws {
        #expect(try registry(pattern).urlString(for: pattern, base: base) == link)
    }

    @Test func theOptionsBaseServesACallThatGivesNone() throws {
        var table = RouteRegistry<Screen>(options: options { $0.base = "app://" })
        try table.add("/page/:[n:int]", name: "page", case: Screen.page)
        #expect(try table.urlString(to: .page(1)) == "app://page/1")
        #expect(try table.urlString(for: "page", parameters: ["n": 1]) == "app://page/1")
        #expect(try table.urlString(to: .page(1), base: "https://a.example") == "https://a.example/page/1")

        let json = #"{"options": {"base": "app://"}, "routes": [{"name": "a", "pattern": "/a"}]}"#
        #expect(try RouteFile(data: Data(json.utf8)).registry.urlString(for: "a") == "app://a")
    }

    @Test func aRefusedSchemeHasItsOwnVerdict() throws {
        let explanation = try registry("/a", options: options { $0.allowedSchemes = ["app"] }).explain("other://a")
        #expect("\(explanation.verdict)" == "schemeNotAllowed")
        #expect(explanation.description.contains("allowedSchemes"))
    }

    private struct Coded: RouteDefinition {
        let pattern = "<code>"
        let fields = [
            RouteField("code", isRequired: true), RouteField("size", source: .item, type: .int, default: "3"),
        ]

        func match(_ request: RouteRequest) -> RouteCaptures? {
            guard request.segments.count == 1 else { return nil }
            var captures = RouteCaptures(["code": request.segments[0]])
            captures["size"] = request.query["size"]
            return captures
        }

        func link(for values: LinkValues) -> LinkParts? {
            var link = LinkParts(segments: values.all("code"))
            link.percentEncodedQueryItems = values.all("size").map { "size=" + $0 }
            return link
        }
    }

    @Test func aPluginsFieldsGiveItsCaseTypesAndDefaults() throws {
        let table = try RouteRegistry<Screen> { try $0.add(Coded(), case: Screen.pair) }
        #expect(try table.firstMatch("/7")?.value == .pair(7, 3))
        #expect(try table.urlString(to: .pair(7, 3)) == "/7")
        #expect(try table.urlString(to: .pair(7, 4)) == "/7?size=4")
    }
}
