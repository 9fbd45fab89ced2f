import Foundation
import PatternRouter
import Testing

struct RouteMatchTests {
    private enum Tab: String, Codable { case posts, likes }
    private enum Level: Int, Codable { case low = 1 }

    @Test func theOrderOfSources() throws {
        let url = "/path/path?a=query&b=query&c=query&c=again&gone=query#a=f&b=f&c=f&d=f&gone=f"
        let found = try #require(
            try registry("/:a/:b(/:gone)").firstMatch(url, context: ["a": "context", "n": 2])?.match)
        #expect(found.parameters == ["a": "path", "b": "path", "c": "query", "d": "f"])
        #expect(found.parameters.allSatisfy { found[$0.key] == $0.value })
        #expect(found["gone"] == nil)
        #expect(found.all("c") == ["query", "again"])
        #expect(found.request.query["gone"] == "query")
        #expect(found.request.fragmentItems["a"] == "f")
        #expect(found.context["a"] as? String == "context")
    }

    @Test func typedReadsConvertItems() throws {
        let url = "/?i=-3&d=1.5&b=yes&t=likes&l=1&w=https://a.b&at=1970-01-01T00:01:00Z&n=1&n=2&big=300"
        let found = try RouteMatch(url: url)
        #expect(
            found["i", as: Int.self] == -3 && found["i", as: UInt.self] == nil && found["big", as: UInt8.self] == nil)
        #expect(
            found["d", as: Double.self] == 1.5 && found["d", as: Int.self] == nil && found["d", as: Decimal.self] == 1.5
        )
        #expect(
            found["b", as: Bool.self] == true && found["t", as: Tab.self] == .likes
                && found["l", as: Level.self] == .low)
        #expect(found["w", as: URL.self]?.host == "a.b" && found["at", as: Date.self]?.timeIntervalSince1970 == 60)
        #expect(try found.all("n", as: Int.self) == [1, 2] && found["n", as: [Int].self] == [1, 2])
        #expect(try found.require("t", as: String.self) == "likes")
    }

    @Test(arguments: ["2023-02-30T00:00:00Z", "2023-02-01T25:00:00Z", "2023-02-01T00:00:00Zjunk", "2023-02-01 "])
    func aBadTimeIsNoDate(text: String) throws {
        #expect(try RouteMatch(url: "/", captures: RouteCaptures(["at": text]))["at", as: Date.self] == nil)
    }

    @Test func anErrorNamesTheParameterItsTextAndTheType() throws {
        let found = try RouteMatch(url: "/", captures: RouteCaptures(["id": "abc"]), pattern: "/:id", name: "user")
        #expect(found.pattern == "/:id" && found.name == "user")
        let unfit = failure(ParameterError.self) { try found.require("id", as: Int.self) }
        #expect(unfit?.description == #"The parameter "id" is "abc", which cannot be read as Int."#)
        #expect(failure(ParameterError.self) { try found.require("no") }?.description.contains("missing") == true)
    }

    @Test func decoding() throws {
        struct Paging: Decodable, Equatable { let page: Int?, size: UInt8? }
        struct Link: Decodable {
            let id: Int, name: String, on: Bool, ratio: Float, key: UUID, web: URL, day: Date, tab: Tab, level: Level?
            let parts: [String], n: [Int], none: [Int], absent: [Int]?, note: String?, attempt: Int?, paging: Paging
        }
        let key = UUID()
        let url =
            "/007/007/a/b?on=1&ratio=0.5&key=\(key)&web=a:b&day=1970-01-02&tab=posts&n=1&n=2&page=&size=9&note=&id=1&attempt=9"
        let link = try #require(try registry("/:[id:int]/:[name:int]/*parts").firstMatch(url, context: ["attempt": 3]))
            .match.decode(Link.self)
        #expect(
            link.id == 7 && link.name == "007" && link.on && link.ratio == 0.5 && link.key == key && link.attempt == nil
        )
        #expect(
            link.web.scheme == "a" && link.day.timeIntervalSince1970 == 86_400 && link.tab == .posts
                && link.level == nil)
        #expect(
            link.parts == ["a", "b"] && link.n == [1, 2] && link.none == [] && link.absent == nil && link.note == "")
        #expect(link.paging == Paging(page: nil, size: 9))
        #expect(try RouteMatch(url: "/?a=1&b=2").decode([String: Int].self) == ["a": 1, "b": 2])
    }

    @Test(
        arguments: [
            ("/?tab=x&n=1", "tab", "x", "Tab"), ("/?tab=posts&n=1&n=y", "n", "y", "Int"), ("/", "tab", nil, "Tab"),
            ("/?tab=posts&level=z", "level", "z", "Level"),
        ] as [(String, String, String?, String)])
    func decodingErrors(url: String, name: String, text: String?, type: String) throws {
        struct Link: Decodable { let tab: Tab, n: [Int], level: Level? }
        let error = try #require(failure(ParameterError.self) { try RouteMatch(url: url).decode(Link.self) })
        #expect(error.name == name && error.text == text && error.wantedType == type)
    }

    @Test func anItemWithNoValueIsAFlagThatIsSet() throws {
        struct Flags: Decodable { let on: Bool?, off: Bool?, absent: Bool? }
        let flags = try RouteMatch(url: "/?on&off=no").decode(Flags.self)
        #expect(flags.on == true && flags.off == false && flags.absent == nil)
    }

    @Test func aMatchPrintsItsRouteAndPath() throws {
        #expect(try match("/:id", "/1%0A")?.description == "/:id matched /1%0A")
    }

    @Test func requireIntoAnOptional() throws {
        let found = try RouteMatch(url: "/?page=2&bad=x")
        let (page, absent): (Int?, Int?) = (try found.require("page"), try found.require("absent", as: Int?.self))
        let tried: Int? = try? found.require("page")
        #expect(page == 2 && absent == nil && tried == 2)
        #expect(throws: ParameterError.self) { try found.require("bad", as: Int?.self) }
        let anything: Any = try found.require("page")
        #expect(anything as? String == "2")
        #expect(throws: ParameterError.self) { try found.require("absent") as Int? }
        #expect(throws: ParameterError.self) { try found.require("absent") as [String] }
        #expect(throws: ParameterError.self) { try found.require("absent") == found["saved"] }
    }

    @Test func aConvertedValueIsNotReadAgainFromItsText() throws {
        let found = try #require(try match(HexRoute(), "/hex/100"))
        #expect(
            found["n", as: UInt32.self] == 256 && found["n", as: Double.self] == 256
                && found["n", as: String.self] == "100")
        let upper = try ParameterType("upper", regex: ".+") { $0.uppercased() }
        let word = try match("/:[w:upper]", "/a", options { $0.types = [upper] })
        #expect(word?["w"] == "a" && word?["w", as: String.self] == "A")
    }

    @Test func anOptionalNestedStructIsThereWhenOneOfItsValuesIs() throws {
        struct Filter: Decodable, Equatable { let min: Int, max: Int? }
        struct Link: Decodable { let filter: Filter?, tab: Tab? }
        #expect(try RouteMatch(url: "/?min=1").decode(Link.self).filter == Filter(min: 1, max: nil))
        #expect(try RouteMatch(url: "/?tab=likes").decode(Link.self).filter == nil)
        #expect(throws: ParameterError.self) { try RouteMatch(url: "/?min=x").decode(Link.self) }
    }

    @Test func aTypeThatHoldsItselfIsAnError() {
        final class Chain: Decodable { let next: Chain }
        #expect(throws: ParameterError.self) { try RouteMatch(url: "/?next=1").decode(Chain.self) }
    }
}
