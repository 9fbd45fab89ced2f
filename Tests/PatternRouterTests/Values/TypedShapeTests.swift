import Foundation
import PatternRouter
import Testing

/// Values whose shape is not that of their pattern.
struct TypedShapeTests {
    private enum Sort: String, CaseIterable { case new, top }
    private enum Tab: Equatable {
        case dates
        case unit(Int)
    }

    private struct Filter: Codable, Equatable {
        var term: String
        var page: Int?
        var tags: Set<String>
    }

    private struct Handle: Codable, Equatable {
        let text: String

        init(_ text: String) { self.text = text }
        init(from decoder: any Decoder) throws { text = try decoder.singleValueContainer().decode(String.self) }
        func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
    }

    private enum Screen: Equatable {
        case home
        case short(id: Int)
        case feed(page: Int, sort: Sort)
        case search(Filter)
        case user(Handle)
        case compare(ids: Set<Int>)
        case item(id: Int)
        case item(slug: String)
        case tag(name: String, account: Int?)
        case range(from: Int, to: Int)
        case course(id: String, Tab)
    }

    private let base36: RouteOptions
    private let screens: RouteRegistry<Screen>
    private let stacks: RouteRegistry<[Screen]>

    init() throws {
        stacks = try RouteRegistry<[Screen]> {
            try $0.add("/home", case: [.home])
            try $0.add("/:id") { (id: Int) in
                [.home, .short(id: id)]
            } write: {
                if case .short(let id) = $0.last { id } else { nil }
            }
        }
        base36 = try options {
            $0.types = [
                try ParameterType("base36", regex: "[0-9a-z]+") {
                    Int($0, radix: 36)
                } write: {
                    String($0, radix: 36)
                }
            ]
        }
        let tabs = try RouteRegistry<Tab> {
            try $0.add("/dates", case: .dates)
            try $0.add("/unit/:number", case: Tab.unit)
        }
        let more = try RouteRegistry<Screen> {
            try $0.add("/item/:[id:int]", case: Screen.item(id:))
            try $0.add("/item/:slug", case: Screen.item(slug:))
            try $0.mount(tabs, at: "/course/:id", case: Screen.course)
        }
        screens = try RouteRegistry<Screen>(options: base36) { table in
            try table.add("/home", case: .home)
            try table.add("/i/:[id:base36]", name: "short", case: Screen.short)
            try table.add("/feed?(:[page:int=1])&(:[sort=new])", case: Screen.feed)
            try table.add("/search/:term", case: Screen.search)
            try table.add("/@:handle", case: Screen.user)
            try table.add("/compare?(:ids)", case: Screen.compare)
            try table.mount(more, at: "/more") { $0 }
            try table.add("/tags/:name") { (name: String) in
                .tag(name: name, account: nil)
            } write: {
                if case .tag(let name, nil) = $0 { name } else { nil }
            }
            try table.add(PatternRoute("/range/:to/:from")) { (to: Int, from: Int) in
                from <= to ? .range(from: from, to: to) : nil
            } write: {
                if case .range(let from, let to) = $0 { (to, from) } else { nil }
            }
        }
    }

    private static func randomScreen(_ dice: inout Dice) -> Screen {
        let letters = ["a", "/", "+", "%", "#", "?", "é", " ", "&", "=", ",", "%2F"]
        let (text, number) = ("s" + dice.join(letters, 0...3), dice.roll(0...2_000))
        let tags = Set((0..<dice.roll(0...3)).map { _ in dice.join(letters, 1...2) })
        let all: [Screen] = [
            .home, .short(id: number), .feed(page: dice.roll(1...2), sort: dice.pick(Sort.allCases)),
            .search(Filter(term: text, page: dice.chance(50) ? number : nil, tags: tags)), .user(Handle(text)),
            .compare(ids: Set((0..<dice.roll(0...3)).map { _ in dice.roll(-9...99) })), .item(id: number),
            .item(slug: text), .tag(name: text, account: nil), .range(from: -number, to: number),
            .course(id: text, dice.pick([.dates, .unit(number)])),
        ]
        return dice.pick(all)
    }

    /// Every thread starts on a table that has built no link yet.
    @Test func randomValuesGoToLinksAndBackOnSeveralThreads() async throws {
        try await withThrowingTaskGroup(of: Void.self) { [screens, stacks] group in
            for seed in 0..<8 {
                group.addTask {
                    var dice = Dice(seed: seed)
                    for _ in 0..<150 {
                        let value = Self.randomScreen(&dice)
                        let url = try screens.url(to: value, base: dice.pick(["app://", "https://a.com", nil]))
                        #expect(try screens.firstMatch(url)?.value == value, "\(url)")
                        let stack: [Screen] = dice.pick([[.home], [.home, .short(id: dice.roll(-99...2_000))]])
                        #expect(try stacks.firstMatch(stacks.url(to: stack, base: "app://"))?.value == stack)
                    }
                }
            }
            try await group.waitForAll()
        }
    }

    @Test func eachShapeHasTheLinkThatAPersonWouldWrite() throws {
        let links: [(Screen, String)] = [
            (.short(id: 100), "/i/2s"), (.feed(page: 1, sort: .new), "/feed"),
            (.feed(page: 1, sort: .top), "/feed?sort=top"),
            (.search(Filter(term: "a", page: 2, tags: ["y", "x"])), "/search/a?page=2&tags=x&tags=y"),
            (.user(Handle("me")), "/@me"), (.compare(ids: [10, 2]), "/compare?ids=2&ids=10"),
            (.item(slug: "x"), "/more/item/x"), (.item(id: 7), "/more/item/7"),
            (.course(id: "c", .dates), "/more/course/c/dates"), (.range(from: 1, to: 9), "/range/9/1"),
        ]
        for (value, link) in links { #expect(try screens.urlString(to: value) == link) }
        #expect(screens.warnings().isEmpty)
    }

    @Test(arguments: [false, true]) func casesOfOneNameAreToldApart(isReversed: Bool) throws {
        enum Page {
            case tab(Int)
            case tab(number: Int)
            case tab(Int, Int)
            case tab(from: Int, to: Int)
        }
        let table = try RouteRegistry<Page> {
            try $0.add("/bare/:n", case: Page.tab(_:))
            try $0.add("/labelled/:number", case: Page.tab(number:))
            try $0.add("/pair/:a/:b", case: Page.tab(_:_:))
            try $0.add("/range/:from/:to", case: Page.tab(from:to:))
        }
        let links: [(Page, String)] = [
            (.tab(1), "/bare/1"), (.tab(number: 1), "/labelled/1"), (.tab(1, 2), "/pair/1/2"),
            (.tab(from: 1, to: 2), "/range/1/2"),
        ]
        for (value, link) in isReversed ? links.reversed() : links { #expect(try table.urlString(to: value) == link) }
    }

    @Test(arguments: [nil, 7] as [Int?]) func anOptionalKeepsItsPlaceAmongAnyNumberOfValues(last: Int?) throws {
        enum Page {
            case one(z: Int?)
            case two(String, z: Int?)
            case three(a: String, b: [Int], z: Int?)
            case four(a: String, b: Bool, c: Int, z: Int?)
        }
        let table = try RouteRegistry<Page> {
            try $0.add("/one(/:z)", case: Page.one)
            try $0.add("/two/:a(/:z)", case: Page.two)
            try $0.add("/three/:a/:b(/:z)", case: Page.three)
            try $0.add("/four/:a/:b/:c(/:z)", case: Page.four)
        }
        let links: [(Page, String)] = [
            (.one(z: last), "/one"), (.two("x", z: last), "/two/x"), (.three(a: "x", b: [1], z: last), "/three/x/1"),
            (.four(a: "x", b: true, c: 1, z: last), "/four/x/true/1"),
        ]
        for (value, start) in links { #expect(try table.urlString(to: value) == start + (last == nil ? "" : "/7")) }
    }

    @Test func readPassesAURLOnAndWriteLeavesAValueOut() throws {
        #expect(try screens.firstMatch("/range/1/9") == nil)
        #expect(throws: LinkError.self) { try screens.url(to: .range(from: 9, to: 1)) }
        #expect(throws: LinkError.self) { try screens.url(to: .tag(name: "a", account: 7)) }
    }

    @Test func aWriteThatLosesPartOfTheValueIsRefused() throws {
        struct Plain { let id: Int, depth: Int }
        let table = try RouteRegistry<Plain> {
            try $0.add("/:id") { (id: Int) in
                Plain(id: id, depth: 0)
            } write: {
                $0.id
            }
        }
        #expect(try table.urlString(to: Plain(id: 1, depth: 0)) == "/1")
        #expect(throws: LinkError.self) { try table.url(to: Plain(id: 1, depth: 5)) }
    }

    @Test func aValueThatCannotBeComparedIsCheckedByItsFields() throws {
        final class Model {
            let id: Int
            init(id: Int) { self.id = id }
        }
        let table = try RouteRegistry<Model> {
            try $0.add("/new") { _ in Model(id: 0) }
            try $0.add("/:id") { (id: Int) in
                Model(id: id)
            } write: {
                $0.id
            }
        }
        #expect(try table.urlString(to: Model(id: 3)) == "/3")
    }

    @Test func aLinkCanStandForAStack() throws {
        #expect(try stacks.urlString(to: [.home]) == "/home")
        #expect(try stacks.urlString(to: [.home, .short(id: 7)]) == "/7")
        #expect(throws: LinkError.self) { try stacks.url(to: [.short(id: 7)]) }
    }

    @Test func aTypeWritesValuesThatAreGivenByName() throws {
        #expect(try screens.urlString(for: "short", parameters: ["id": 100]) == "/i/2s")
        #expect(try screens.urlString(for: "short", parameters: ["id": Int16(100)]) == "/i/2s")
        #expect(try screens.urlString(for: "short", parameters: ["id": "100"]) == "/i/100")
        struct Values: Encodable { let id: Int }
        #expect(try screens.urlString(for: "short", parameters: Values(id: 100)) == "/i/2s")
    }

    @Test func aTypeWithNoWriteRefusesAValueThatItWouldMisread() throws {
        let hex = try options { $0.types = [try ParameterType("hex", regex: "[0-9a-f]+") { Int($0, radix: 16) }] }
        let table = try registry("/:[n:hex]", options: hex)
        let error = failure(LinkError.self) { try table.url(for: "/:[n:hex]", parameters: ["n": 16]) }
        #expect(error?.cause.contains("write:") == true)
        #expect(try table.urlString(for: "/:[n:hex]", parameters: ["n": 9]) == "/9")
    }

    @Test func aSetIsReadFromAMatch() throws {
        let found = try #require(try match("/", "/?ids=2&ids=1,2"))
        #expect(try found.require("ids", as: Set<Int>.self) == [1, 2])
        #expect(found["ids", as: Set<Int>.self] == [1, 2])
        #expect(found["other", as: Set<Int>.self] == nil)
    }

    @Test func aPrefixMustFitItsCase() throws {
        var table = RouteRegistry<Screen>()
        let tabs = try RouteRegistry<Tab> { try $0.add("/dates", case: .dates) }
        #expect(throws: RegistryError.self) { try table.mount(tabs, at: "/course", case: Screen.course) }
        #expect(throws: RegistryError.self) { try table.mount(tabs, at: "/:from", case: Screen.range) }
        #expect(table.allRoutes.isEmpty)
    }

    @Test func aRouteThatIsAddedAfterALinkIsFoundAndNoOtherIsAskedAgain() throws {
        let calls = Log<Int>()
        var table = RouteRegistry<Screen>()
        for index in 0..<30 {
            try table.add(
                "/\(index)/:id", priority: index, case: { (id: Int) in calls.add(index) ? .item(id: id) : .home })
            #expect(try table.urlString(to: .item(id: 1)) == "/\(index)/1")
        }
        // Each is called once for its case, and once as its link is read back.
        #expect(calls.values.count == 60)
    }
}
