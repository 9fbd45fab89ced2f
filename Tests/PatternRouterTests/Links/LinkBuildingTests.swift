import Foundation
import PatternRouter
import Testing

struct LinkBuildingTests {
    private typealias Given = [String: any Sendable]

    private func link(_ pattern: String, _ values: Given = [:], base: String? = nil) throws -> String {
        try registry(pattern).urlString(for: pattern, parameters: values, base: base)
    }

    @Test func valuesAreEscapedForTheirPlace() throws {
        #expect(try link("/u/:v", ["v": "a/b+c d%#?é@"]) == "/u/a%2Fb%2Bc%20d%25%23%3F%C3%A9@")
        #expect(try link("/:[p:path]/*w", ["p": "a b", "w": ["c/d", ""]]) == "/a%20b/c%2Fd//")
        #expect(try link("/f/*", ["*": ["a", "b"]]) == "/f/a/b")
        #expect(try link("/f/:[r:rest]", ["r": "https://a.b/?c=%2F"]) == "/f/https://a.b/?c=%2F")
        #expect(try link("tel::n", ["n": "+1 5"]) == "tel:+1%205" && link("mailto:(:to)") == "mailto:")
        #expect(
            try link("https://:l.a.com::[p:int]/#/t/:id", ["l": "fr", "p": 81, "id": "a=b"])
                == "https://fr.a.com:81/#/t/a%3Db")
        #expect(try link("/", ["z": [1, 2], "a": "x&y=", "none": Int?.none]) == "/?a=x%26y%3D&z=1&z=2")
    }

    @Test func typedValues() throws {
        let values: Given = ["a": 1e-7, "b": 1e20, "c": true, "d": Date(timeIntervalSince1970: 0)]
        #expect(
            try link("/:[a:double]/:[b:double]/:[c:bool]/:[d:date]", values)
                == "/0.0000001/100000000000000000000.0/true/1970-01-01")
    }

    @Test func groupsChoicesAndConditions() throws {
        #expect(try link("/{a|b}(/x)(/:y(/:z))", ["y": 1]) == "/a/1")
        #expect(try link("/?on&v=2&:q&(:page)&!no", ["q": "x", "extra": 1]) == "/?on&v=2&q=x&extra=1")
        #expect(try link("/?do={edit|view}", ["do": "view"]) == "/?do=view")
        #expect(try link("/?to=/s/:x", ["x": "a b"]) == "/?to=/s/a%20b")
        #expect(try link("/cb#?v=2&:t", ["t": "1", "v": 2]) == "/cb#v=2&t=1" && link("/cb#?on") == "/cb#?on")
    }

    @Test(arguments: [
        ("file:///etc/:v", "file:///etc/1"), ("com.a.app:/cb/:v", "com.a.app:/cb/1"), ("app://u/:v", "app://u/1"),
        ("https://a.com/x#L:[v]", "https://a.com/x#L1"), ("https://a.com/#!/:v", "https://a.com/#!/1"),
        ("magnet:?xt=urn:btih::v", "magnet:?xt=urn:btih:1"),
    ])
    func slashesAndLiteralsStayAsThePatternSpellsThem(pattern: String, expected: String) throws {
        #expect(try link(pattern, ["v": 1]) == expected)
    }

    @Test func schemesAndBases() throws {
        #expect(
            try link("/u/1", base: "https://a.com/") == "https://a.com/u/1"
                && link("/u/1", base: "app://") == "app://u/1")
        #expect(
            try link("/:v", ["v": "a.b"], base: "app:") == "app:///a.b"
                && link("app:/", base: "https://a.com") == "app:/")
        #expect(try link("{app|https}://a.com/x", base: "https://b.com") == "https://a.com/x")
        #expect(try link("https://*.a.com/x", base: "https://w.a.com") == "https://w.a.com/x")
        var table = RouteRegistry<Int>()
        try table.add(ExactRoute("/a/b c"), name: "exact", scheme: "own", value: 0)
        try table.add(HexRoute(), name: "hex", value: 0)
        #expect(try table.url(for: "exact").absoluteString == "own://a/b%20c")
        #expect(try table.urlString(for: "hex", parameters: ["n": "ff", "k": 1]) == "/hex/ff?k=1")
    }

    @Test func anEncodableGoesOutAndComesBack() throws {
        enum Tab: String, Codable { case posts }
        struct Link: Codable, Equatable {
            var id = 7, tab = Tab.posts, tags = ["a", "b"], at = Date(timeIntervalSince1970: 90), key = UUID()
            var page: Int?
        }
        let (table, value) = (try registry("app://u/:[id:int](/:page)"), Link())
        let url = try table.url(for: "app://u/:[id:int](/:page)", parameters: value)
        #expect(url.absoluteString == "app://u/7?at=1970-01-01T00%3A01%3A30Z&key=\(value.key)&tab=posts&tags=a&tags=b")
        #expect(try table.firstMatch(url)?.match.decode(Link.self) == value)
    }

    @Test(
        arguments: [
            ("/:a", [:], "a", "missing"), ("/:a", ["a": ""], "a", "empty"),
            ("/:[a:int]", ["a": "x"], "a", "does not fit"),
            ("/:a", ["a": [1, 2]], "a", "one value"), ("/(:a/:b)", ["b": 1], "a", "missing"),
            ("/?:a", [:], "a", "missing"),
            ("/?!a", ["a": 1], "a", "forbids"), ("/:a-:b", ["a": "x-y", "b": "z"], "a", "read back"),
            ("(/:a)(/:b)", ["b": 1], "a", "read back"), ("/:a", ["a": Oops()], "a", "no text"),
            ("/:[a:date]", ["a": Date(timeIntervalSince1970: 1)], "a", "does not fit"), ("/:", [:], nil, "no name"),
            ("/:a", ["a": Data([1])], "a", "no text"),
            ("https://:a.b.com", ["a": "evil.org/"], "a", "does not fit"), ("https://*/x", [:], nil, "base"),
            ("/?a={x|y}", ["a": "z"], nil, "item \"a\" is \"z\""),
        ] as [(String, [String: any Sendable], String?, String)])
    func refusals(pattern: String, values: [String: any Sendable], parameter: String?, text: String) throws {
        let error = try #require(failure(LinkError.self) { try link(pattern, values) })
        #expect(error.route == pattern && error.parameter == parameter && error.cause.contains(text), "\(error)")
    }

    @Test func aLinkMustReachItsOwnRoute() throws {
        var table = try registry("/u/new", "/u/:id", "my_app://x")
        try table.add(RegexRoute(#"/r\d"#), name: "regex", value: "")
        func cause(_ name: String, _ values: Given = [:], base: String? = nil) -> String {
            failure(LinkError.self) { try table.url(for: name, parameters: values, base: base) }?.cause ?? ""
        }
        #expect(cause("/u/:id", ["id": "new"]).contains(#"would go to route "/u/new""#))
        #expect(cause("regex").contains(#"leaves \d open"#))
        #expect(cause("regx").contains(#"Did you mean "regex"?"#))
        #expect(cause("/u/new", base: "https://a.com/?q").contains("base"))
        #expect(try cause("my_app://x").contains("urlString") && table.urlString(for: "my_app://x") == "my_app://x")
    }

    @Test func aHandlerThatSeesEveryURLIsNoObstacle() throws {
        let router = Router()
        try router.add(AlwaysMatchRoute(), priority: 1) { _ in false }
        try router.add("/a", name: "a")
        #expect(try router.urlString(for: "a") == "/a")
        try router.add("(/en)/u/new") { _ in true }
        try router.add("/u/:id", name: "u")
        #expect(throws: LinkError.self) { try router.urlString(for: "u", parameters: ["id": "new"]) }
    }

    @Test(arguments: 0..<20)
    func builtLinksRouteBackWithTheSameValues(seed: Int) throws {
        var dice = Dice(seed: seed)
        let letters = [
            "a", "Z", "/", "+", "%", "#", "?", "é", "🙂", " ", "&", "=", ".x", ":", "%2F", "\n", "[]", "\u{301}",
        ]
        for _ in 0..<40 {
            var values: [String: [String]] = [:]
            func value(_ count: ClosedRange<Int> = 1...1, text: String? = nil) -> String {
                let name = "v\(values.count)"
                values[name] = (0..<dice.roll(count)).map { _ in text ?? dice.join(letters, 1...4) }
                return name
            }
            var pattern = dice.pick(["", "app:", "app://h", "https://a.com"])
            for index in 0..<dice.roll(1...4) {
                switch dice.roll(1...6) {
                case 1: pattern += "/{é\(index)|b}"
                case 2: pattern += "/:[\(value(text: String(dice.roll(-99...99)))):int]"
                case 3: pattern += "/@:[\(value()):string]"
                case 4: pattern += "(/opt\(index)/:\(value(0...1)))/x"
                default: pattern += "/:\(value())"
                }
            }
            if dice.chance(30) { pattern += "/*\(value(0...3))" }
            if dice.chance(40) { pattern += "?:\(value(1...2))&(:\(value(0...1)))" }
            if dice.chance(30) { pattern += "#/f/:\(value())" }
            _ = value(0...2)
            let mode = dice.pick(RouteRequest.PlusSigns.allCases)
            let table = try registry(pattern, options: options { $0.plusSigns = mode })
            let url = try table.url(for: pattern, parameters: values, base: dice.pick(["x://", "https://b.org", nil]))
            let found = try #require(try table.firstMatch(url)?.match)
            #expect(values.allSatisfy { found.all($0.key) == $0.value }, "\(pattern) gave \(url)")
        }
    }
}
