import Foundation
import PatternRouter
import Testing

struct AllowedURLTests {
    @Test(arguments: [
        "ht\ttps://other.example/x", #"\\other.example/x"#, "wss:other.example/x", "\u{1}https://other.example/x",
        "///other.example/x", #"/\other.example/x"#, "/\n/other.example", "ftp:/other.example", "https:other.example",
        #"https://other.example\@app.example/"#, #"https:/\other.example"#, "//intranet/x", "wss://intranet/x",
        #"myapp://word\@other.example/x"#, "my\tapp://other.example/x", "h\nttp:", #"file:\\other.example\x"#,
    ])
    func aHostThatOnlyABrowserSeesIsRefused(url: String) throws {
        let limited = try options { $0.allowedHosts = [try HostPattern("app.example")] }
        #expect(try match(AlwaysMatchRoute(), url) != nil)
        #expect(try match(AlwaysMatchRoute(), url, limited) == nil)
    }

    @Test(arguments: [
        "https://app.example/x", "/x", "x", "myapp://word/x", "myapp:///x", #"/a\b"#, "wss:app.example/x", "tel:1",
    ])
    func anAllowedOrAbsentHostPasses(url: String) throws {
        #expect(
            try match(AlwaysMatchRoute(), url, options { $0.allowedHosts = [try HostPattern("app.example")] }) != nil)
    }

    @Test func aBackslashEndsTheHost() throws {
        #expect(try RouteRequest(#"https://other.example\@app.example/"#).host == "other.example")
    }

    @Test(arguments: [
        ("myapp://a", true), ("MYAPP://a", true), ("/a", true), ("tel:111", false), ("javascript:alert(1)", false),
        ("java\tscript:alert(1)", false), ("\u{1}javascript:a", false), ("my_app://a", false),
    ])
    func allowedSchemes(url: String, isAllowed: Bool) throws {
        let table = try registry("/:slug", options: options { $0.allowedSchemes = ["MyApp"] })
        #expect(try (table.firstMatch(url) != nil) == isAllowed)
        #expect(try table.explain(url).description.contains("allowedSchemes") != isAllowed)
    }

    @Test(arguments: [
        "//münchen.example/a", "//MÜNCHEN.example/a", "//mu\u{308}nchen.example/a", "//xn--mnchen-3ya.example/a",
        "//(www.)münchen.example/a", "//*.example/a",
    ])
    func punycodeAndUnicodeAreOneHost(pattern: String) throws {
        var table = try registry("//(www.)a.example/a", "//(www.)b.example/a", "//(www.)c.example/a")
        try table.add(pattern, value: "city")
        let url = try #require(URL(string: "https://münchen.example/a"))
        #expect(
            try table.firstMatch(url)?.value == "city" && table.firstMatch("https://münchen.example/a")?.value == "city"
        )
    }

    @Test func punycodeForPlainASCIIIsAnotherHost() throws {
        #expect(try match("//example.com/", "https://xn--example-.com/") == nil)
    }

    @Test(arguments: [
        ("https://a.example:443", true), ("http://a.example.:80", true), ("wss://a.example.", true),
        ("https://a.example:0443", true), ("app://a.example:", true), ("https://a.example:80", false),
        ("app://a.example:443", false), ("https://a.example..", false),
    ])
    func normalizesHosts(url: String, fits: Bool) throws {
        for pattern in ["//a.example", "//:name.example"] {
            #expect(try (match(pattern, url) != nil) == fits)
            #expect(try match(pattern, url, options { $0.normalizesHosts = false }) == nil)
        }
    }
}
