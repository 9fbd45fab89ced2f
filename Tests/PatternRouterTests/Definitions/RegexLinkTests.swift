import PatternRouter
import Testing

@Suite struct RegexLinkTests {
    private func link(_ regex: String, _ values: [String: String], subject: RegexRoute.Subject = .path) throws -> String
    {
        var table = RouteRegistry<Int>()
        let route = try RegexRoute(
            regex, dialect: .python, subject: subject, anchoring: .anywhere, keepsTrailingSlash: true)
        try table.add(route, name: "route", value: 0)
        return try table.urlString(for: "route", parameters: values)
    }

    @Test(arguments: [
        (#"^/a/(?P<x>\d+)/\Z"#, ["x": "7"], "/a/7/"),
        (#"^/a/(?P<x>\d+)$"#, ["x": "7", "q": "a b"], "/a/7?q=a%20b"),
        (#"^/(\d+)/(\d+)$"#, ["1": "3", "2": "4"], "/3/4"),
        (#"^/a(?:/(?P<x>\d+))?/?$"#, [:], "/a"),
        (#"^/a(?:/(?P<x>\d+))*$"#, ["x": "1"], "/a/1"),
        (#"^/(post|p)/(?P<x>\d+)$"#, ["x": "1"], "/post/1"),
        (#"^/(?:id/(?P<x>\d+)|name/(?P<y>\w+))$"#, ["y": "é"], "/name/%C3%A9"),
        (#"^/(?:(?P<x>\d+)|\w+x|all)$"#, [:], "/all"),
        (#"^/(?P<day>(?P<year>\d{4})-\d\d)$"#, ["day": "2024-01"], "/2024-01"),
        (#"^/f/(?P<path>.+)$"#, ["path": "a/b?c#d"], "/f/a/b%3Fc%23d"),
        (#"^/f/(?P<name>[^/]+)$"#, ["name": "a/b"], "/f/a%2Fb"),
        (#"^/(?!x)robots.txt\b"#, [:], "/robots.txt"),
        (#"(?i)^/Video[.]x{3}/+\?$"#, [:], "/Video.xxx/%3F"),
        (#"^/(?P<x>\w)-(?P=x)(?(x)y|n)$"#, ["x": "a"], "/a-ay"),
        ("^/[é](?i:[i])d$", [:], "/%C3%A9id"),
        (#"^/(a)(?(1)b|c)$"#, [:], "/ab"),
        (#"post/(?P<x>\d+)$"#, ["x": "1"], "/post/1"),
    ])
    func aPathIsWritten(regex: String, values: [String: String], expected: String) throws {
        #expect(try link(regex, values) == expected)
    }

    @Test(arguments: [
        (#"^https://(?:www\.)?a\.example/v/(?P<x>[^/?]+)$"#, ["x": "a/b?"], "https://a.example/v/a%2Fb%3F"),
        (#"^https?://a\.example/w\?v=(\w+).*#t"#, ["1": "x", "q": "1"], "https://a.example/w?v=x&q=1#t"),
        (#"^https://(?P<x>[^?]+)/v$"#, ["x": "a.example/b"], "https://a.example/b/v"),
        (#"^(?P<x>https?://.+)$"#, ["x": "http://a.example/b"], "http://a.example/b"),
        (#"^(?P<x>https?)://a\.example/$"#, ["x": "http"], "http://a.example/"),
        (#"^(?:https?://)?a\.example/v/(\d+)"#, ["1": "7"], "https://a.example/v/7"),
        (#"^(?:(?:https?:)?//)?(?:www\.)?a\.example/(?:id:)?(\d+)"#, ["1": "7"], "https://a.example/7"),
        (#"^(?:|ftp://|https://)a\.example/(\d+)"#, ["1": "7"], "https://a.example/7"),
        (#"^(?:http://a\.example/v/)?(\d+)"#, ["1": "7"], "http://a.example/v/7"),
        (#"a\.example/(\d+)$"#, ["1": "7"], "https://a.example/7"),
        (#"^(?:https?:)?(?://)?(?:www\.)?a\.example/(\d+)"#, ["1": "7"], "https://a.example/7"),
        (#"^a\.example/(\d+)$"#, ["1": "7"], "a.example/7"),
        (#"^(?:myapp://)?item/(\d+)"#, ["1": "7"], "myapp://item/7"),
        (#"^https://a\.example/(?P<x>[\w/]+)$"#, ["x": "b/c"], "https://a.example/b/c"),
        (#"^go:(?P<x>https://.+)$"#, ["x": "https://a.example/?b"], "go:https://a.example/%3Fb"),
        (#"^https://a\.example/(?P<x>[@~].+)$"#, ["x": "@b/c&"], "https://a.example/@b/c%26"),
    ])
    func aWholeURLIsWritten(regex: String, values: [String: String], expected: String) throws {
        #expect(try link(regex, values, subject: .url) == expected)
    }

    @Test(arguments: [
        #"^https://(?P<x>.+)\.example/$"#, #"^https://(?P<x>[^/]+)/$"#, #"^https://(?P<x>[^/]+)\.example"#,
    ])
    func aSlashNeverMakesAnotherHost(regex: String) {
        let error = failure(LinkError.self) { try link(regex, ["x": "b.test/c"], subject: .url) }
        #expect(error?.cause.contains("another host") == true)
    }

    @Test func theOtherSubjectsAreWritten() throws {
        #expect(try link(#"^blog/(?P<x>.+)/$"#, ["x": "a b"], subject: .relativePath) == "/blog/a%20b/")
        #expect(try link("^$", [:], subject: .relativePath) == "/")
        let values = ["x": "c++ & d", "t": "1"]
        #expect(try link(#"^/s\?q=(?P<x>[^&]+)"#, values, subject: .pathAndQuery) == "/s?q=c%2B%2B%20%26%20d&t=1")
    }

    @Test(arguments: [("https?", "https"), ("http", "http")]) func aBasePicksHTTPS(written: String, scheme: String)
        throws
    {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute(written + #"://a\.example/b"#, subject: .url), name: "route", value: 0)
        #expect(try table.urlString(for: "route", base: "https://a.example") == scheme + "://a.example/b")
    }

    @Test(arguments: [
        (#"a\.example/(\d+)"#, "https://a.example/7"), (#"index\.php/(\d+)"#, "https://a.example/index.php/7"),
    ])
    func aBasesHostIsWrittenOnce(regex: String, expected: String) throws {
        var table = RouteRegistry<Int>()
        try table.add(RegexRoute(regex, subject: .url, anchoring: .anywhere), name: "route", value: 0)
        #expect(try table.urlString(for: "route", parameters: ["1": 7], base: "https://a.example") == expected)
    }

    @Test(arguments: [
        ("^/[а-я-]$", [:], "open"), (#"^/a/\d+$"#, [:], #"leaves \d+ open"#), ("^/a/.+$", [:], "leaves .+ open"),
        ("^/[ab]$", [:], "leaves [ab] open"), (#"^/((\w|-){11})$"#, [:], #"a value for the group "1""#),
        (#"^/(?P<x>\d+)$"#, [:], #"a value for the group "x""#), (#"^/(\d+)$"#, [:], #"a value for the group "1""#),
        (#"^/(?P<x>\d+)$"#, ["x": "a"], "would not match"), (#"^/(?P<x>\d+)"#, ["x": "1a"], #"read back as "1""#),
        (#"^/(\d+)"#, ["1": "1a"], #"read back as "1""#),
        (#"^/(?:(?P<x>a)|(?P<y>b))$"#, ["x": "a", "y": "b"], "read back as nothing"),
        (#"^/(?:(?P<x>a)(?P<y>b)|c)$"#, ["x": "a"], #"a value for the group "y""#),
        ("^/(?:(?:a{60000}){60000}){60000}$", [:], "over 64 KiB"),
    ])
    func whatIsOpenOrUnfitIsAnError(regex: String, values: [String: String], cause: String) {
        let error = failure(LinkError.self) { try link(regex, values) }
        #expect(error?.cause.contains(cause) == true, "\(error?.cause ?? "no error")")
    }
}
