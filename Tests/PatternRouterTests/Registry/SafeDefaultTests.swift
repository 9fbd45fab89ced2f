import Foundation
import PatternRouter
import Testing

struct SafeDefaultTests {
    private enum Screen: Equatable {
        case browse(page: URL)
        case map(isShown: Bool)
    }

    @Test(arguments: [
        Case("/tag/:name", "/tag/c++?q=a+b", #"name="c++" q="a b""#),
        Case(#"/?:[to:/\S+/]"#, "/?to=a+b&to=c+d", #"to=["a+b", "c+d"]"#), Case(#"/?:[to:/\S+/]"#, "/?to=a%20b", nil),
        Case("/?lang=c++", "/?lang=c++", #"lang="c  ""#),
        Case("/?(:[map:bool=false])", "/?map", "map=true"), Case("/?(:[map:bool=false])", "/?map=", "map=false"),
        Case("/?m=:[map:bool]", "/?m", #"m="" map=true"#), Case("/#?:[map:bool]", "/#?map", "map=true"),
        Case("/?:map", "/?map", nil),
        Case("/v/(draft-)(:id)", "/v/draft-7", #"id="7""#), Case("/v/(draft-)(:id)", "/v/draft-/7", nil),
        Case("/v/(draft-)(:id)", "/v", ""), Case("/v(/draft-)(:id)", "/v/7", #"id="7""#),
        Case("/(@)(a_)(:id)/x", "/@a_b/x", #"id="b""#), Case("/(a-)(*w)", "/a-/b", #"w=["b"]"#),
        Case("/(v)(:n)", "/v/7", #"n="7""#),
        Case("/:slug", "java\tscript:alert(1)", nil), Case("/*", "FILE:///etc/hosts", nil),
        Case("{file|app}:/*w", "file:///a", #"w=["a"]"#), Case("/?:[to:url]", "/?to=Blob:a", nil),
    ])
    func values(row: Case) throws { try row.check() }

    @Test func aFlagFillsACase() throws {
        var table = RouteRegistry<Screen>()
        try table.add("/m?(:[map:bool=false])", case: Screen.map)
        #expect(try table.firstMatch("/m?map")?.value == .map(isShown: true))
        #expect(try table.urlString(to: .map(isShown: true)) == "/m?map=true")
    }

    @Test(arguments: [true, false])
    func aURLValueIsLocalOnlyWhenItsSchemeIsListed(isListed: Bool) throws {
        struct Link: Decodable { let page: URL }
        let options = options { $0.allowedSchemes = isListed ? ["File"] : nil }
        var table = RouteRegistry<Screen>(options: options)
        try table.add("/?:page", case: Screen.browse)
        let url = "/?page=file:///a"
        let untyped = try #require(try match("/", url, options))
        #expect(try (table.firstMatch(url) != nil) == isListed)
        #expect(try (match("/?:[page:url]", url, options) != nil) == isListed)
        #expect((untyped["page", as: URL.self] != nil) == isListed)
        #expect(((try? untyped.decode(Link.self)) != nil) == isListed)
        #expect(try table.firstMatch("/?page=javascript:a") == nil)
    }

    @Test func aDefaultMayBeALocalURL() throws {
        #expect(try match("/?(:[page:url=about:blank])", "/")?["page", as: URL.self] == URL(string: "about:blank"))
    }

    @Test func aPrefixOrAMountedTableNamesASystemScheme() throws {
        let router = Router()
        try router.group("file:/inbox").add(RegexRoute("/.+"))
        try router.add(registry("/:number", options: options { $0.allowedSchemes = ["tel"] })) { _, _ in true }
        #expect(["file:///inbox/a", "tel:1", "sms:1"].map(router.canRoute) == [true, true, false])
    }

    @Test func aCatchAllDoesNotShadowASystemScheme() throws {
        #expect(try registry("/*", "tel::number").warnings().isEmpty)
        #expect(try registry("/*", "app::number").warnings().map(\.kind) == [.shadowed])
    }

    @Test func theContextAndTheLinkNeverAnswerForEachOther() throws {
        struct Link: Decodable { let id: Int, isTrusted: Bool? }
        let table = try registry("/:id", options: options { $0.caseInsensitiveItemNames = true })
        let found = try #require(
            try table.firstMatch("/7?ISTRUSTED=1#isTrusted=1", context: ["id": 2, "isTrusted": false]))
        #expect(found.match.parameters == ["id": "7"])
        #expect(found.match["isTrusted"] == nil)
        #expect(try found.match.decode(Link.self).id == 7)
        #expect(try found.match.decode(Link.self).isTrusted == nil)
    }

    @Test(arguments: [
        ("/user/:p/delete", ".."), ("/user/:p", "."), ("/f/*p", ".."), ("/f/:[p:path]", "a/../b"),
        ("/f/:[p:rest]", "a/%2E%2e/b"), ("/f/:[p:rest]", #"a\..\b"#), ("/f/:[p:rest]", "a\nb"),
        ("/f/:[p:rest]", "?a=\u{85}"), ("/f/:p", "../a"), (#"https://a\.example/(?<p>[a-z./]+)"#, "a/../b"),
        (#"https://a\.example/(?<p>[a-z\s]+)"#, "a\tb"),
    ])
    func aLinkThatABrowserWouldChangeIsRefused(pattern: String, value: String) throws {
        var table = RouteRegistry<Int>()
        let definition: any RouteDefinition =
            try pattern.hasPrefix("/") ? PatternRoute(pattern) : RegexRoute(pattern, subject: .url)
        try table.add(definition, name: "a", value: 0)
        #expect(throws: Never.self) { try table.urlString(for: "a", parameters: ["p": "a"]) }
        #expect(throws: LinkError.self) { try table.urlString(for: "a", parameters: ["p": value]) }
    }
}
