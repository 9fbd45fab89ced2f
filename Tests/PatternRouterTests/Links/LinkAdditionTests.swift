import Foundation
import PatternRouter
import Testing

/// What a link takes beside its values, and what keeps it from going astray.
struct LinkAdditionTests {
    private func link(
        _ pattern: String, _ values: [String: any Sendable] = [:], base: String? = nil,
        items: RouteRequest.Items = [:], fragment: String? = nil, options: RouteOptions = options()
    ) throws -> String {
        try registry(pattern, options: options)
            .urlString(for: pattern, parameters: values, base: base, items: items, fragment: fragment)
    }

    private func cause(_ body: () throws -> Any?) -> String { failure(LinkError.self, body)?.cause ?? "" }

    @Test func itemsKeepTheirOrderAndRepeats() throws {
        #expect(
            try link("/a?:q", ["q": 1, "k": 2], items: ["z": "1", "b": "x y", "z": "2"]) == "/a?q=1&k=2&z=1&b=x%20y&z=2"
        )
        let others = try #require(try match("/a", "/a?flag&id[]=1&id[]=2")?.otherItems)
        #expect(try link("/b/:id", ["id": 9], items: others) == "/b/9?flag&id%5B%5D=1&id%5B%5D=2")
        let router = MainActorRouter()
        try router.add("/a", name: "a")
        #expect(try router.url(for: "a", items: ["k": "v"]).absoluteString == "/a?k=v")
        #expect(try router.urlString(for: "a", base: "app://", fragment: "a b%20#100%") == "app://a#a%20b%20%23100%25")
    }

    @Test func additionsNeverChangeWhatTheRouteReads() {
        #expect(cause { try link("/a?:q", ["q": 1], items: ["q[0]": "2"]) }.contains("already"))
        #expect(cause { try link("/a#?v=2", items: ["v": "3"]) }.contains("already"))
        #expect(cause { try link("/a?(:tab)", items: ["tab": "x"]) }.contains("read back"))
        #expect(cause { try link("/a?!token", items: ["token": "x"]) }.contains("would not match"))
        #expect(cause { try link("/a#/b", fragment: "c") }.contains("fragment"))
    }

    @Test func aBaseMayHaveAPath() throws {
        #expect(try link("/s/:v", ["v": 1], base: "https://a.com/m/é/") == "https://a.com/m/%C3%A9/s/1")
        #expect(try link("/", base: "https://a.com/m") == "https://a.com/m/")
        #expect(try link("/s", base: "app:///m") == "app://m/s" && link("app:/s", base: "https://a.com/m") == "app:/s")
        #expect(try link("https://b.com/s", base: "https://a.com/m") == "https://b.com/s")
        #expect(cause { try link("/s", base: "mailto:x") }.contains("base"))
    }

    @Test(
        arguments: [
            ("/:[p:path]", "/other.example/x", nil), ("/:[p:rest]", "\\other.example", nil),
            ("/:[p:rest]", "/other.example", nil),
            ("https:///:p", "other.example", nil), ("/:p", "other", "wss://"), ("wss::p", "other.example", nil),
            ("/:p", "x", "https://other.example\\@a.com"),
        ] as [(String, String, String?)])
    func aValueNeverBecomesAHost(pattern: String, value: String, base: String?) {
        #expect(cause { try link(pattern, ["p": value], base: base) }.contains("browser"))
    }

    @Test func aValueNeverBecomesAScheme() throws {
        struct Unrooted: RouteDefinition {
            let pattern: String = "<unrooted>"
            func match(_ request: RouteRequest) -> RouteCaptures? { RouteCaptures() }
            func link(for values: LinkValues) -> LinkParts? {
                var link = LinkParts(segments: [])
                link.percentEncodedPath = "javascript:x"
                return link
            }
        }
        var table = RouteRegistry<Int>()
        try table.add(Unrooted(), name: "a", value: 0)
        #expect(cause { try table.urlString(for: "a") }.contains("scheme"))
        #expect(try link("/:[p:path]", ["p": "/b.com"], base: "https://a.com") == "https://a.com//b.com")
    }

    @Test func namesWithBrackets() throws {
        #expect(try link("/", ["ids[]": [1, 2]]) == "/?ids%5B%5D=1&ids%5B%5D=2")
        #expect(
            try link("/?:ids[]", ["ids": [1]]) == "/?ids%5B%5D=1" && link("/?:ids", ["ids[]": 1]) == "/?ids%5B%5D=1")
        #expect(try link("/", ["a[10]": "y", "a[2]": "x", "f[n]": 1]) == "/?a%5B2%5D=x&a%5B10%5D=y&f%5Bn%5D=1")
    }

    @Test func namesAreComparedAsALookupComparesThem() throws {
        let caseless = options { $0.caseInsensitiveItemNames = true }
        #expect(try link("/?v=2", ["V": 2], options: caseless) == "/?v=2")
        #expect(cause { try link("/", ["a": 1, "A": 2], options: caseless) }.contains("read back"))
        #expect(cause { try link("/?:q", ["q": 1], items: ["Q": "2"], options: caseless) }.contains("already"))
        #expect(cause { try link("/:K", ["\u{212A}": 1]) }.contains("missing"))
        #expect(try link("/?!é", ["e\u{301}": 1]) == "/?e%CC%81=1")
    }

    @Test func errorsAreLinkErrorsAndKeepSecrets() throws {
        let short = options { $0.maxURLLength = 30 }
        #expect(cause { try link("/:a", ["a": "x" * 31], options: short) }.contains("longer"))
        #expect(cause { try link("/a", base: "https://a.com/" + "x" * 20, options: short) }.contains("longer"))
        let table = try registry("/u/new", "/u/:id", "my_app://x")
        let causes = [
            cause {
                try table.url(for: "/u/:id", parameters: ["id": "new", "t": "SECRET"], base: "https://SECRET@a.com")
            },
            cause { try table.url(for: "my_app://x", fragment: "SECRET") },
            cause { try link("/a?(:t)", items: ["t": "SECRET"]) }, cause { try link("/a", base: "app://?SECRET") },
        ]
        #expect(causes.allSatisfy { !$0.isEmpty && !$0.contains("SECRET") }, "\(causes)")
    }

    @Test(
        arguments: [
            ("https://münchen.example/a", nil), ("//münchen.example/a", nil), ("/a", "https://münchen.example"),
            ("app://münchen.example:81/a", nil), ("https://xn--mnchen-3ya.example/a", nil), ("app://é/a", nil),
            ("https://:city.example/a", nil),
        ] as [(String, String?)])
    func aHostBeyondASCIIBuildsAsAURL(pattern: String, base: String?) throws {
        let table = try registry(pattern)
        let values = pattern.contains(":city") ? ["city": "münchen"] : [:]
        let url = try table.url(for: pattern, parameters: values, base: base)
        #expect(try table.firstMatch(url)?.match.parameters == values, "\(url)")
    }

    @Test func aLastSlashStaysAndNullIsNil() throws {
        #expect(try link("/complete/:backend/", ["backend": "x"], base: "https://a.com") == "https://a.com/complete/x/")
        #expect(try link("/a(/:b)", ["b": NSNull(), "c": NSNull()]) == "/a")
    }
}
