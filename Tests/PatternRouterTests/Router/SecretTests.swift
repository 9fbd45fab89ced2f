import PatternRouter
import Testing

/// What is printed by default holds no token.
struct SecretTests {
    private struct Quoting: Error { let text: String }

    private func errorText(_ pattern: String, _ url: String, _ handler: @escaping Router.Handler) throws -> String {
        let (router, log) = (Router(options: options { $0.maxURLLength = 80 }), Log<String>())
        router.onError = { log.add("\($0) \($0.localizedDescription)") }
        try router.add(pattern, handler: handler)
        router.route(url)
        return try #require(log.values.first)
    }

    @Test(arguments: [
        ("/reset/:token", "https://al:SECRET@a.example/reset/SECRET?k=SECRET#SECRET", "https://a.example"),
        ("/reset/:token", "app://reset/SECRET", "app://reset"), ("/:token", "app://SECRET", #""app:""#),
        ("//:token.example/a", "https://SECRET.example/a", #""https:""#),
        ("/v:[token]", "app://a.example/vSECRET", "app://a.example"), ("/?:token", "/?token=%53ECRET", "a link at"),
        ("/:token", "https://a.example/" + "SECRET" * 20, "https://a.example"),
    ])
    func anErrorGivesTheSchemeAndHostAndNoValue(pattern: String, url: String, origin: String) throws {
        let handlers: [Router.Handler] = [
            { try $0.require("token", as: Int.self) > 0 }, { throw Quoting(text: "id" + ($0["token"] ?? "")) },
            { try registry("/new", "/:id").url(for: "/:id", parameters: ["id": [$0.url, ""]]).isFileURL },
        ]
        for handler in handlers {
            let text = try errorText(pattern, url, handler)
            #expect(text.contains(origin))
            #expect(!text.contains("ECRET"))
        }
    }

    @Test func anErrorThatQuotesNoValueKeepsItsText() throws {
        let text = try errorText("/reset?:token", "app://reset?token=SECRET") { _ in
            throw Quoting(text: "bad reset token")
        }
        #expect(text.contains("bad reset token"))
    }

    @Test func aMatchAndARequestPrintNoUserInfoItemOrFragment() throws {
        let url = "https://al:SECRET@a.example/go?to=SECRET#/SECRET"
        let found = try #require(try match("/go?:to#/:page", url))
        #expect("\(found)" == "/go?:to#/:page matched https://a.example/go")
        #expect("\(found.request)" == "https://a.example/go")
        #expect(found.url == url)
    }
}
