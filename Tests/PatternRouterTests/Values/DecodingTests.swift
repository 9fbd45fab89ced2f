import Foundation
import PatternRouter
import Testing

struct DecodingTests {
    private func decode<Value: Decodable>(_ type: Value.Type, _ url: String, pattern: String = "/*") throws -> Value {
        try #require(try match(pattern, url)).decode(type)
    }

    private struct Box<Value: Decodable & Equatable>: Decodable, Equatable {
        let x: Value
    }

    private enum Screen: Decodable, Equatable {
        case artist(id: String)
        case logout
    }

    @Test(arguments: ["/artist/x?logout", "/artist/x", "/artist/x#logout=", "/artist/x?artist&logout"])
    func itemsNeverChooseACase(url: String) {
        let error = failure(ParameterError.self) { try decode(Screen.self, url, pattern: "/artist/:id") }
        #expect(error?.description.contains("does not settle") == true)
        #expect(throws: ParameterError.self) {
            try decode(Box<Screen>.self, url + "&x[logout]", pattern: "/artist/:id")
        }
    }

    @Test func theRouteCanSettleACase() throws {
        #expect(try decode(Screen.self, "/a/x?logout", pattern: "/:artist/:id") == .artist(id: "x"))
    }

    private enum Tree: Decodable, Equatable {
        case list([Tree])
        case object([String: Tree])
        case text(String)

        init(from decoder: any Decoder) throws {
            let container = try decoder.singleValueContainer()
            if let object = try? container.decode([String: Tree].self) {
                self = .object(object)
            } else if let list = try? container.decode([Tree].self) {
                self = .list(list)
            } else {
                self = .text(try container.decode(String.self))
            }
        }
    }

    @Test func aRecursiveTypeComesToAnEnd() throws {
        #expect(try decode(Tree.self, "/?x=1&y=2") == .object(["x": .text("1"), "y": .text("2")]))
        #expect(try decode(Box<Tree>.self, "/?x=1&x=2").x == .list([.text("1"), .text("2")]))
        #expect(try decode(Box<Tree>.self, "/?x[a][b]=1,2").x == .object(["a": .object(["b": .text("1,2")])]))
    }

    private indirect enum ByHand: Decodable, Equatable {
        case list([ByHand])
        case text(String)

        init(from decoder: any Decoder) throws {
            guard var list = try? decoder.unkeyedContainer() else {
                self = .text(try decoder.singleValueContainer().decode(String.self))
                return
            }
            self = .list(try (0..<(list.count ?? 0)).map { _ in try ByHand(from: list.superDecoder()) })
        }
    }

    @Test func aTypeThatOpensListsByHandComesToAnEnd() throws {
        #expect(try decode(Box<ByHand>.self, "/?x=1&y=2").x == .list([.text("1")]))
    }

    @Test func rowsAndListsOfLists() throws {
        #expect(try decode(Box<[Person]>.self, "/?x[10][name]=b&x[9][name]=a").x.map(\.name) == ["a", "b"])
        for query in ["x[0][]=1&x[0][]=2&x[1][]=3", "x[0][0]=1&x[0][1]=2&x[1][0]=3"] {
            #expect(try decode(Box<[[Int]]>.self, "/?" + query).x == [[1, 2], [3]])
        }
        #expect(throws: ParameterError.self) { try decode(Box<[Person]>.self, "/?x[][name]=a&x[][name]=b") }
        #expect(throws: ParameterError.self) { try decode(Box<[Bool]>.self, "/?x=1,0,") }
    }

    private struct Loose: Decodable {
        let page: Int?
        let extra: [String: String]?
    }

    @Test func strayItemsDoNotBreakOptionals() throws {
        let loose = try decode(Loose.self, "/?page[a]=1&extra=z&e%CC%81=2")
        #expect(loose.page == nil)
        #expect(loose.extra == nil)
    }

    private final class Fork: Decodable {
        enum CodingKeys: CodingKey { case left, right }

        init(from decoder: any Decoder) throws {
            let container = try decoder.container(keyedBy: CodingKeys.self)
            _ = (try? container.decode(Fork.self, forKey: .left), try? container.decode(Fork.self, forKey: .right))
        }
    }

    @Test func aTypeThatForksForEverIsAnError() {
        #expect(
            failure(ParameterError.self) { try decode(Fork.self, "/?x=1") }?.description.contains("holds itself")
                == true)
    }

    @Test(arguments: ["x=1&x=2", "x[]=1&x[]=2", "x[0]=1&x[1]=2", "x%5B0%5D=1&x%5B1%5D=2", "x=1,2", "x=1%2C2"])
    func lists(query: String) throws {
        let found = try #require(try match("/", "/?" + query))
        #expect(try found.decode(Box<[Int]>.self).x == [1, 2] && found.all("x", as: Int.self) == [1, 2])
        #expect(found["x", as: [Double].self] == [1, 2])
    }

    @Test func aCommaStaysInAnElementThatCanHoldOne() throws {
        #expect(try decode(Box<[String]>.self, "/?x=a,b").x == ["a,b"])
        #expect(try decode(Box<[URL]>.self, "/?x=a:1,b:2").x.count == 1)
        #expect(failure(ParameterError.self) { try decode(Box<[Int]>.self, "/?x=1,b") }?.text == "b")
        #expect(throws: ParameterError.self) { try decode(Box<[Int]>.self, "/?x[a]=1") }
    }

    private struct Person: Decodable, Equatable {
        let name: String?
        var tags: [String] = []
    }

    private struct Query: Decodable, Equatable {
        let name: String?
        let filter: Person?
    }

    @Test func nestedItems() throws {
        #expect(
            try decode(Query.self, "/?name=a&filter[name]=b&filter[tags][]=t")
                == Query(name: "a", filter: Person(name: "b", tags: ["t"])))
        #expect(try decode(Query.self, "/?name=a&filter[tags]=t").filter == Person(name: nil, tags: ["t"]))
        #expect(try decode(Query.self, "/a?filter[name]=b", pattern: "/:name").filter?.name == "b")
        #expect(try decode(Box<[String: Int]>.self, "/?x[a]=1&x[b]=2&c=3").x == ["a": 1, "b": 2])
        #expect(try decode(Box<[Person]>.self, "/?x[0][name]=a&x[1][name]=b").x.map(\.name) == ["a", "b"])
    }

    @Test func aNestedItemCannotReplaceWhatTheRouteCaptured() throws {
        #expect(try decode(Box<Person>.self, "/a?x[name]=b", pattern: "/:name").x.name == "a")
        #expect(try decode(Box<[Int]>.self, "/?x[0]=1", pattern: "/(:[x:int])").x == [])
    }

    @Test(
        arguments: [
            ("2020-01-02T13:40:27+01:00", 1_577_968_827), ("2020-01-02T13:40:27%2B0100", 1_577_968_827),
            ("2020-01-02T12:40Z", 1_577_968_800), ("2020-01-02T11:40-01", 1_577_968_800),
            ("2020-01-02T12:40:27.5Z", 1_577_968_827.5), ("1582-10-10", -12_219_724_800),
            ("0001-01-01", -62_135_596_800),
            ("2000-02-29", 951_782_400), ("1500-02-29", nil), ("2020-13-01", nil), ("2020-01-02T24:00Z", nil),
            ("2020-01-02T1:00Z", nil),
            ("2020-01-02T12:40:27.Z", nil), ("2020-01-02T12:40Zx", nil),
        ] as [(String, Double?)])
    func dates(text: String, seconds: Double?) throws {
        #expect(try match("/", "/?t=" + text)?["t", as: Date.self]?.timeIntervalSince1970 == seconds)
    }

    @Test func aTimeWithNoZoneSaysSo() {
        let error = failure(ParameterError.self) { try decode(Box<Date>.self, "/?x=2020-01-02T13:40:27") }
        #expect(error?.description.contains("no time zone") == true)
    }

    @Test func everyDateIsWrittenAsItIsRead() throws {
        var dice = Dice(seed: 1)
        let table = try registry("/")
        for _ in 0..<300 {
            let date = Date(
                timeIntervalSince1970: Double(dice.roll(-719_528...2_932_896)) * 86_400
                    + Double(dice.pick([0, 86_399])))
            #expect(
                try table.firstMatch(table.urlString(for: "/", parameters: ["t": date]))?.match["t", as: Date.self]
                    == date)
        }
    }

    @Test(
        arguments: [
            ("-3.8e-05", -3.8e-05), ("1E+3", 1_000), ("1e3", 1_000), ("1e", nil), ("1e999", nil), ("0x1p3", nil),
            ("e3", nil),
        ] as [(String, Double?)])
    func exponents(text: String, value: Double?) throws {
        #expect(
            try match("/", "/?n=" + text)?["n", as: Double.self] == value && match("/:[n:double]", "/" + text) == nil)
    }

    @Test func anOptionalStringIsNilWhenMissing() throws {
        let found = try #require(try match("/", "/?a=1"))
        #expect(try found.require("tab", as: String?.self) == nil)
        #expect(try found.require("a", as: String?.self) == "1")
        #expect(throws: ParameterError.self) { print(try found.require("tab")) }
    }

    @Test func aMissingTextNeverEqualsANilOne() throws {
        let found = try #require(try match("/", "/?a=1"))
        let savedState: String? = nil
        #expect(throws: ParameterError.self) { try found.require("state", as: String.self) == savedState }
    }

    @Test func otherItemsAreThoseThatTheRouteDoesNotDeclare() throws {
        let found = try #require(try match("/:id?:q&v=:video&debug", "/1?z=1&q=x&v=2&id=9&debug&z=2&ids[]=3&flag"))
        #expect(found.otherItems.map { "\($0.name)=\($0.value)" } == ["z=1", "z=2", "ids=3", "flag="])
        #expect(
            Interception.redirect("/b?a=1#top", items: found.otherItems)
                == .redirect("/b?a=1&z=1&z=2&ids%5B%5D=3&flag#top"))
        #expect(Interception.redirect("/b", items: ["k": "a&b"]) == .redirect("/b?k=a%26b"))
    }
}
