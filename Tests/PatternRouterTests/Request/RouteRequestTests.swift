import PatternRouter
import Testing

struct RouteRequestTests {
    @Test(arguments: [
        "app://shop/7", "app://shop/7/", "app:/shop/7", "app:///shop/7", "app:shop/7", "shop/7", "/shop/7", "//shop/7",
        "https://example.com/shop/7", "HTTP://Intranet:80/shop/7", "app://LOCALHOST:1/shop/7", "app://[::1]/shop/7",
        "app://me@a.b:1/shop/7", "my_app://shop/7", "1app://shop/7", " \tapp://shop/7\r\n", "app://%73hop/7?a#b",
    ])
    func spellingsOfOnePath(url: String) throws {
        #expect(try RouteRequest(url).segments == ["shop", "7"])
    }

    @Test(
        arguments: [
            ("", []), ("app:", []), ("app://", []), ("https://a.b", []), ("https://a.b//", [""]),
            ("/a//b//", ["a", "", "b", ""]),
            ("/./..", []), ("x:./..", [".", ".."]), ("a/../b", ["b"]), ("x:/.//a", ["", "a"]),
            ("app://a:b@c:d", ["a:b@c:d"]), ("12:30", ["12:30"]), ("/a b|[é", ["a b|[é"]),
            ("/a%2fb/%2520", ["a/b", "%20"]), ("/%/%4/%GG%41", ["%", "%4", "%GGA"]), ("/%E2%82%AC%E2%82", ["€%E2%82"]),
            ("/%C0%AF/%ED%A0%80/%F4%90%80%80", ["%C0%AF", "%ED%A0%80", "%F4%90%80%80"]),
            ("/%00/%EF%BF%BF/%EF%BB%BF", ["\0", "\u{FFFF}", "\u{FEFF}"]), ("/\u{301}/a", ["\u{301}", "a"]),
        ] as [(String, [String])])
    func segments(url: String, expected: [String]) throws {
        #expect(try RouteRequest(url).segments == expected)
    }

    @Test func parts() throws {
        let request = try RouteRequest("App://me@Example.com:8/p?a=1&&b&a=2=3&c[]=x&c%5B%5D=y;z#/f/g?h=i#j")
        #expect(request.scheme == "app" && request.authority == "me@Example.com:8" && request.host == "Example.com")
        #expect(request.query.map(\.name) == ["a", "b", "a", "c", "c"])
        #expect(request.query.all("a") == ["1", "2=3"] && request.query["b"] == "")
        #expect(request.query.all("c") == ["x", "y;z"])
        #expect(request.fragment == "/f/g?h=i#j" && request.fragmentSegments == ["f", "g"])
        #expect(request.fragmentItems["h"] == "i#j")
    }

    @Test func aFragmentThatStartsWithANameIsAllItems() throws {
        let request = try RouteRequest("/#next=/x?y=1&t=2")
        #expect(request.fragmentSegments == [] && request.fragmentItems["next"] == "/x?y=1")
        #expect(try RouteRequest("/#a/b=c").fragmentItems.isEmpty)
        #expect(try RouteRequest("/").fragmentSegments == nil)
    }

    @Test func hostAsPath() throws {
        #expect(
            try RouteRequest("https://a.b/c", options: options { $0.hostAsPath = .always }).segments == ["a.b", "c"])
        #expect(try RouteRequest("app:///c", options: options { $0.hostAsPath = .always }).segments == ["c"])
        #expect(try RouteRequest("app://a/c", options: options { $0.hostAsPath = .never }).segments == ["c"])
    }

    @Test(arguments: [
        (RouteRequest.PlusSigns.spaceInValues, "a b+", "q r+"), (.spaceInQuery, "a+b+", "q r+"),
        (.kept, "a+b+", "q+r+"),
    ])
    func plusSigns(mode: RouteRequest.PlusSigns, value: String, item: String) throws {
        let url = "app://c+/a+b%2B/t+u/w+x?k=q+r%2B#/f+g"
        let found = try #require(try match("/c+/:v/:[t:string]/*#/:f", url, options { $0.plusSigns = mode }))
        #expect(found["v"] == value && found.all("v") == [value] && found["k"] == item)
        #expect(found["t"] == "t+u" && found.wildcard == ["w+x"])
        #expect(found["f"] == (mode == .spaceInValues ? "f g" : "f+g"))
    }

    @Test func aPathWithNoSlashKeepsItsPlus() throws {
        let asJLRoutes = options { $0.plusSigns = .spaceInValues }
        #expect(try match("tel::n", "tel:+1555", asJLRoutes)?["n"] == "+1555")
        #expect(try match("tel::n", "tel:/+1555", asJLRoutes)?["n"] == " 1555")
    }

    @Test func length() throws {
        #expect(try match("/:a", "/" + "a" * 65_535)?["a"]?.count == 65_535)
        #expect(failure(RoutingError.self) { try match("/:a", "/" + "a" * 65_536) }?.kind == .urlTooLong)
        let long = try match("/:a/:b", "/" + "a" * 70_000 + "/b", options { $0.maxURLLength = .max })
        #expect(long?["b"] == "b")
    }

    @Test func anyTextReadsTheSameThroughAPatternAndAlone() throws {
        var dice = Dice(seed: 1)
        let all = try registry("/*")
        for _ in 0..<2_000 {
            let url = dice.join(
                ["/", ":", "?", "#", "%", "2F", "C3", "%A9", "a", "@", "[", "]", "=", "+", "é", "\0"], 0...12)
            #expect(try all.firstMatch(url)?.match.wildcard == RouteRequest(url).segments, "\(url)")
        }
    }
}
