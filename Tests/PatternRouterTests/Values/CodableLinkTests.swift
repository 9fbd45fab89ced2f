import Foundation
import PatternRouter
import Testing

/// A `Codable` value is read and written by the same rules, so whatever decodes can be linked back.
struct CodableLinkTests {
    private struct User: Codable, Equatable {
        var id: Int
        var name: String?
    }

    private struct Group: Codable, Equatable {
        var id: Int
        var user: User?
        var filter: [String: String]?
    }

    private struct Map: Codable, Equatable {
        var place: String
        var zoom = 6
    }

    private enum Screen: Equatable {
        case group(Group)
        case map(Map)
        case search(Search)
    }

    private func groups() throws -> RouteRegistry<Screen> {
        try RouteRegistry(options: options()) { try $0.add("/g/:[id:int]", name: "group", case: Screen.group) }
    }

    @Test func aNestedStructTakesNoKeyOfItsParent() throws {
        let table = try groups()
        #expect(try table.firstMatch("/g/1")?.value == .group(Group(id: 1)))
        #expect(
            try table.firstMatch("/g/1?user[id]=2&name=x")?.value == .group(Group(id: 1, user: User(id: 2, name: "x"))))
    }

    @Test func aDictionaryTakesOnlyItsBrackets() throws {
        let table = try groups()
        #expect(try table.firstMatch("/g/1?token=secret")?.value == .group(Group(id: 1)))
        #expect(
            try table.firstMatch("/g/1?token=secret&filter[a]=b")?.value == .group(Group(id: 1, filter: ["a": "b"])))
    }

    @Test func linksWriteTheBrackets() throws {
        let link = try groups().urlString(to: .group(Group(id: 1, user: User(id: 2), filter: ["id": "b"])))
        #expect(link == "/g/1?filter%5Bid%5D=b&user%5Bid%5D=2")
    }

    @Test func anEncodableTakesItemsAndAFragment() throws {
        let link = try groups().url(
            for: "group", parameters: Group(id: 1), base: "a://", items: ["k": "v"], fragment: "f")
        #expect(link.absoluteString == "a://g/1?k=v#f")
    }

    @Test func aRequiredKeyIsNamedWithItsFix() throws {
        let table = try RouteRegistry<Screen>(options: options()) { try $0.add("/map/:place", case: Screen.map) }
        let texts = try [table.explain("/map/x").description] + table.warnings().map(\.description)
        #expect(texts.count == 2)
        for text in texts {
            #expect(text.contains(#""zoom""#))
            #expect(text.contains("make the property optional"))
            #expect(!text.contains(#""place""#))
        }
    }

    @Test(arguments: ["/map/:place?(:[zoom:int=6])", "/map/:place?:zoom", "/map/:place/:zoom", "/map/:place?zoom"])
    func aKeyThatThePatternStatesIsNoMistake(pattern: String) throws {
        #expect(try RouteRegistry<Screen> { try $0.add(pattern, case: Screen.map) }.warnings().isEmpty)
    }

    // MARK: Random values

    private enum Order: String, Codable, CaseIterable { case newest, oldest }

    private struct Range: Codable, Equatable {
        var min: Double
        var id: String?
        var owner: User?
    }

    private struct Search: Codable, Equatable {
        var id: String
        var order: Order
        var isExact: Bool?
        var since: Date?
        var tags: [String]
        var range: Range?
        var user: User
        var rows: [User]
        var grid: [[Int]]
        var counts: [String: Int]?
        var ranges: [String: Range]?
    }

    @Test(arguments: 0..<20) func randomValuesGoToALinkAndBack(seed: Int) throws {
        var dice = Dice(seed: seed)
        func text() -> String { dice.join(["a", "id", "é", " ", "+", "&", "=", "%", "#", "?", ",", "/", "😀"], 1...4) }
        func key() -> String { dice.join(["a", "id", "name", "é", " ", "&", "0"], 1...2) }
        func maybe<Value>(_ make: () -> Value) -> Value? { dice.chance(50) ? make() : nil }
        func list<Value>(_ counts: ClosedRange<Int>, _ make: () -> Value) -> [Value] {
            (0..<dice.roll(counts)).map { _ in make() }
        }
        func dictionary<Value>(_ make: () -> Value) -> [String: Value] {
            Dictionary(list(1...3) { (key(), make()) }) { first, _ in first }
        }
        func user() -> User { User(id: dice.roll(-5...500), name: maybe(text)) }
        func range() -> Range { Range(min: Double(dice.roll(-80...80)) / 8, id: maybe(text), owner: maybe(user)) }

        let pattern = ["/s/:id", "/s/:id/:order", "/s", "/s?:id&(:[order=newest])"][seed % 4]
        let table = try RouteRegistry<Screen>(options: options()) { try $0.add(pattern, case: Screen.search) }
        for _ in 0..<15 {
            let search = Search(
                id: text(), order: dice.pick(Order.allCases), isExact: maybe { dice.chance(50) },
                since: maybe { Date(timeIntervalSince1970: Double(dice.roll(0...2_000_000_000))) },
                tags: list(0...3, text), range: maybe(range), user: user(), rows: list(0...12, user),
                grid: list(0...3) { list(1...3) { dice.roll(0...9) } },
                counts: maybe { dictionary { dice.roll(0...9) } },
                ranges: maybe { dictionary(range) })
            let link = try table.url(to: .search(search), base: "app://")
            #expect(try table.firstMatch(link)?.value == .search(search), "\(link)")
        }
    }

    @Test(arguments: [
        ("/d/:category", "/d/a?sort=new", ["category": "a", "sort": "new"]),
        ("/d?(:sort)", "/d?sort=new", ["sort": "new"]),
        ("/d", "/d?sort=new", ["sort": "new"]),
        ("/d/:a/:b", "/d/1/2", ["a": "1", "b": "2"]),
    ])
    func aDictionaryTakesEveryNameHoweverManyThePatternHas(pattern: String, url: String, all: [String: String]) throws {
        enum Discovery: Equatable { case all([String: String]) }
        let table = try RouteRegistry<Discovery> { try $0.add(pattern, case: Discovery.all) }
        #expect(try table.firstMatch(url)?.value == .all(all))
        #expect(try table.urlString(to: .all(all)) == url)
    }

    @Test(arguments: [
        ("bool", "true", "false"), ("/[01]/", "1", "0"), ("int(0...1)", "1", "0"), ("/yes|no/", "yes", "no"),
    ])
    func aBoolIsWrittenInASpellingThatItsTypeTakes(type: String, yes: String, no: String) throws {
        enum Thanks: Equatable { case thanks(racing: Bool) }
        let table = try RouteRegistry<Thanks> { try $0.add("/t?:[racing:\(type)]", case: Thanks.thanks) }
        #expect(try table.urlString(to: .thanks(racing: true)) == "/t?racing=\(yes)")
        #expect(try table.urlString(to: .thanks(racing: false)) == "/t?racing=\(no)")
    }
}
