import Foundation
import PatternRouter
import Testing

struct EnumCaseTests {
    private enum Tab: String, CaseIterable {
        case info, works
        case odd = "a.b/c+é"
    }

    private struct Point: Equatable, Sendable, CustomStringConvertible {
        var x: Int
        var description: String { "p\(x)" }
    }

    private indirect enum Link: Equatable, Sendable, CustomStringConvertible {
        case one(String)
        case other(String)
        case number(Int)
        case tab(Tab?)
        case numbers([Int])
        case point(Point)
        case day(Date)
        case bid(sale: Int, lot: Int)
        case files(root: String, path: [String])
        case settings, about

        var description: String { "a link" }
    }

    private func table(_ options: RouteOptions = options(), _ fill: (inout RouteRegistry<Link>) throws -> Void) throws
        -> RouteRegistry<Link>
    {
        var table = RouteRegistry<Link>(options: options)
        try fill(&table)
        return table
    }

    private func expect(
        _ table: RouteRegistry<Link>, _ value: Link, _ url: String, sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        #expect(try table.urlString(to: value) == url, sourceLocation: sourceLocation)
        #expect(try table.firstMatch(url)?.value == value, sourceLocation: sourceLocation)
    }

    @Test func everyShapeOfCaseGoesBothWays() throws {
        let types = try options {
            $0.types = [try ParameterType("point", regex: #"p\d+"#) { Int($0.dropFirst()).map(Point.init) }]
        }
        let table = try table(types) {
            try $0.add("/one/:a", case: Link.one)
            try $0.add(PatternRoute("/other/:a"), case: Link.other)
            try $0.add("/tab(/:tab)", case: Link.tab)
            try $0.add("/n/:list", case: Link.numbers)
            try $0.add("/p/:p", case: Link.point)
            try $0.add("/f/:root/*path", case: Link.files)
            try $0.add(ExactRoute("/settings"), case: .settings)
            try $0.add("/about", case: Link.about)
        }
        try expect(table, .other("a/b"), "/other/a%2Fb")
        try expect(table, .one("x"), "/one/x")
        try expect(table, .tab(nil), "/tab")
        try expect(table, .tab(.works), "/tab/works")
        try expect(table, .numbers([1, 2]), "/n/1%2C2")
        try expect(table, .point(Point(x: 4)), "/p/p4")
        try expect(table, .files(root: "r", path: []), "/f/r")
        try expect(table, .files(root: "r", path: ["a", "b"]), "/f/r/a/b")
        try expect(table, .about, "/about")
        try expect(table, .settings, "/settings")
        #expect(try table.firstMatch("/tab/nope") == nil)
        #expect(failure(LinkError.self) { try table.url(to: .number(1)) }?.cause.contains("Link.number") == true)
    }

    @Test func valuesNeedNotBeEquatableOrSendable() throws {
        final class Model {}
        enum Plain: CustomStringConvertible {
            case first, second
            case id(Int)
            case model(Model)
            var description: String { "" }
        }
        let model = Model()
        var table = RouteRegistry<Plain>()
        try table.add("/1", case: .first)
        try table.add("/2", case: .second)
        try table.add("/m", case: .model(model))
        try table.add("/id/:id", case: Plain.id)
        #expect(
            try [.second, .first, .id(3), .model(model)].map { try table.urlString(to: $0) } == [
                "/2", "/1", "/id/3", "/m",
            ])
        #expect(throws: LinkError.self) { try table.url(to: .model(Model())) }
    }

    @Test func anEnumsOwnEqualityDoesNotPickItsRoute() throws {
        enum Loose: Equatable {
            case first, second
            static func == (left: Loose, right: Loose) -> Bool { true }
        }
        var table = RouteRegistry<Loose>()
        try table.add("/1", case: .first)
        try table.add("/2", case: .second)
        #expect(try table.urlString(to: .second) == "/2")
    }

    @Test func aTrailingClosureIsNeverTakenForACase() throws {
        var links = RouteRegistry<Link>()
        try links.add("/:a/:b") { (match: RouteMatch) in Link.one(match.url) }
        #expect(try links.firstMatch("/1/2")?.value == .one("/1/2"))
        var actions = RouteRegistry<() -> Int>()
        try actions.add("/:a") { 7 }
        #expect(try actions.firstMatch("/1")?.value() == 7)
    }

    @Test func whatCannotFitIsRefusedAtOnce() throws {
        var table = RouteRegistry<Link>()
        func cause(_ add: () throws -> RouteID) -> String { failure(RegistryError.self, add)?.cause ?? "" }
        #expect(cause { try table.add("/:a/:b", case: Link.one) }.contains("(a, b)"))
        #expect(cause { try table.add("/:a", case: .settings) }.contains("(a)"))
        #expect(cause { try table.add("/a?(:a)", case: Link.one) }.contains("absent"))
        #expect(cause { try table.add("/*a", case: Link.one) }.contains("list"))
        #expect(cause { try table.add("/:[a:uuid]", case: Link.number) }.contains("cannot be read"))
        #expect(cause { try table.add("/:[a:int]", case: Link.day) }.contains("cannot be read"))
        #expect(cause { try table.add("/:a", case: Link.point) }.contains("cannot be read"))
        #expect(cause { try table.add(RegexRoute("/(?<a>x)?"), case: Link.one) }.contains("absent"))
        #expect(table.allRoutes.isEmpty)
    }

    @Test func namesInAnotherOrderThanTheLabelsAreAnErrorEachTime() throws {
        let table = try table { try $0.add("/:lot/:sale", case: Link.bid) }
        for _ in 0..<2 {
            #expect(failure(RegistryError.self) { try table.firstMatch("/1/2") }?.cause.contains("labels") == true)
            #expect(
                failure(LinkError.self) { try table.url(to: .bid(sale: 1, lot: 1)) }?.cause.contains("labels") == true)
        }
        try expect(self.table { try $0.add("/:x/:y", case: Link.bid) }, .bid(sale: 1, lot: 2), "/1/2")
    }

    @Test func theFirstRouteThatCanCarryAValueBuildsIt() throws {
        let table = try table {
            try $0.add("/me", case: .one("me"))
            try $0.add("/new", case: .settings)
            try $0.add(RegexRoute("/r/(?<a>.+)"), case: Link.one)
            try $0.add("/:number", case: Link.number)
            try $0.add("/:[a:slug]", name: "slug", case: Link.one)
            try $0.add("/any/:a", case: Link.one)
            try $0.add("/id/:[a:uuid]", priority: 1, case: Link.one)
        }
        let id = UUID().uuidString
        for (text, url) in [("me", "/me"), ("x", "/x"), ("new", "/any/new"), ("7", "/any/7"), (id, "/id/" + id)] {
            try expect(table, .one(text), url)
        }
        #expect(try table.firstMatch("/r/q")?.value == .one("q"))
        #expect(try table.urlString(for: "slug", parameters: ["a": "x"]) == "/x")
        #expect(throws: LinkError.self) { try table.url(to: .one("")) }
    }

    @Test func aRegexBuildsOnlyWhatNoOtherRouteCan() throws {
        let table = try table {
            try $0.add(RegexRoute("/r/(?<a>.+)"), case: Link.one)
            try $0.add("/s/:[a:slug]", case: Link.one)
        }
        try expect(table, .one("a"), "/s/a")
        try expect(table, .one("a.b"), "/r/a.b")
    }

    @Test func aLinkThatWouldGiveAnotherValueIsRefused() throws {
        let hex = try options { $0.types = [try ParameterType("hex", regex: "[0-9a-f]+") { Int($0, radix: 16) }] }
        let table = try table(hex) {
            try $0.add("/h/:[n:hex]", case: Link.number)
            try $0.add("/t?(:tab)", case: Link.tab)
            try $0.add("/d/:day", case: Link.day)
        }
        #expect(throws: LinkError.self) { try table.url(to: .number(16)) }
        #expect(throws: LinkError.self) { try table.url(to: .tab(nil), items: ["tab": "info"]) }
        #expect(try table.urlString(to: .tab(.info), items: ["k": "v"], fragment: "f") == "/t?tab=info&k=v#f")
        #expect(try table.urlString(to: .day(Date(timeIntervalSince1970: 0.000_01))) == "/d/1970-01-01")
    }

    @Test func removalAliasesAndCopies() throws {
        var table = RouteRegistry<Link>()
        let id = try table.add("/a/:a", case: Link.one)
        try table.addAlias("/old/:a", for: id)
        try expect(table, .one("x"), "/a/x")
        #expect(try table.firstMatch("/old/x")?.value == .one("x"))
        let copy = table
        table.remove(id)
        try table.add("/a/:a", case: Link.other)
        #expect(throws: LinkError.self) { try table.url(to: .one("x")) }
        try expect(table, .other("x"), "/a/x")
        try expect(copy, .one("x"), "/a/x")
    }

    @Test func aConstructorIsAskedItsCaseOnlyOnce() throws {
        let calls = Log<Int>()
        var table = RouteRegistry<Link>()
        for index in 0..<50 {
            try table.add("/\(index)/:a") { _ in nil }
            try table.add("/c\(index)/:a", case: { (text: String) in calls.add(index) ? .one(text) : .about })
        }
        _ = try table.url(to: .one("x"))
        #expect(calls.take().count == 51)
        _ = try table.url(to: .one("y"))
        #expect(calls.values == [0])
    }

    @Test func aMissingNameIsNilOrEmptyForRequireToo() throws {
        let match = try #require(try match("/?(:a)", "/"))
        #expect(try match.require("a", as: [Int].self) == [] && match.require("a", as: [Int]?.self) == nil)
        #expect(match["a", as: [Int].self] == nil)
    }

    @Test(arguments: [false, true])
    func anEnumBecomesAParameterType(ignoresCase: Bool) throws {
        let options = try options {
            $0.types = [try ParameterType("tab", cases: Tab.self)]
            $0.caseInsensitive = ignoresCase
        }
        let table = try table(options) { try $0.add("/:[tab:tab]", case: Link.tab) }
        try expect(table, .tab(.odd), "/a.b%2Fc%2B%C3%A9")
        #expect(try table.firstMatch("/aXb%2Fc%2B%C3%A9") == nil && table.firstMatch("/inf") == nil)
        #expect(try table.firstMatch("/INFO")?.value == (ignoresCase ? .tab(.info) : nil))
    }
}
