import PatternRouter
import Testing

/// Values from every part of a pattern, and the matchers that routes share.
struct CaptureTests {
    @Test(arguments: [
        Case("/n(/:[p:rest])", "a://n/?u=1", #"p="?u=1" u="1""#), Case("/n(/:[p:rest])", "a://n?u=1", #"u="1""#),
        Case("/n(/:[p:rest])", "a://n/", ""), Case("/:[a:/[\\/a]+/]x", "/a%2Fax", #"a="a/a""#),
        Case("/:[a:/(?i)k/]x", "/\u{212A}x", "a=\"\u{212A}\""),
        Case("/?:t", "/?t[0]=a&t[1]=b", #"t=["a", "b"] t[0]="a" t[1]="b""#),
    ])
    func restsAlphabetsAndIndexedItems(row: Case) throws { try row.check() }

    @Test func namesAreInTheOrderWrittenAndRequiredOutsideGroups() throws {
        let route = try PatternRoute("//(:a.):b.org/:c(/:d(/:e))/*f?:g&(:h)&i=:j(-:k)&(l=:m)#/:n(/:o)?:p&(:q)")
        #expect(route.declaredNames.joined() == "abcdefghjkmnopq")
        #expect(route.requiredNames.joined() == "bcfgjnp")
        #expect(try PatternRoute("//*host(/*rest)").requiredNames == ["host"])
    }

    @Test(arguments: [
        Case("//:h.a.com/*w", "https://x.a.com/1/2", #"h="x" w=["1", "2"]"#),
        Case("//*h/:a?:b#/:c?:d", "x://u@h:1/a%20?b=b+#/c%2F?d=%64", #"a="a " b="b " c="c/" d="d" h="u@h:1""#),
        Case("/?:c", "/?c=1&c=", #"c="1""#), Case("/?:c", "/?c=&c=1", nil),
        Case("/?:[c:int]", "/?c=1&c=x&c=%32", "c=[1, 2]"),
        Case("/?v=:a-:[b:int]", "/?v=x+y%2F-%31", #"a="x y/" b=1 v="x y/-1""#),
        Case("/?u=/s/:a/*b", "/?u=%2Fs%2Fx+y/1%2F2%252F", #"a="x y" b=["1", "2%2F"] u="/s/x y/1/2%2F""#),
        Case("/:a", "a+b", #"a="a+b""#), Case("/:a", "x:a+b", #"a="a+b""#), Case("/*a", "a+b/c", #"a=["a+b", "c"]"#),
        Case("/:[a:/[a-z-]+/]-:b", "/x-y-z", #"a="x-y" b="z""#), Case("/:a-:b", "/x-y-z", #"a="x" b="y-z""#),
        Case("/:a/:b/:c/:d/:e/:f/:g/:h/:i/:j", "/1/2/3/4/5/6/7/8/9/%30", (1...10).map(numbered).joined(separator: " ")),
        Case("/:a_name_of_more_than_fifteen_bytes", "/x", #"a_name_of_more_than_fifteen_bytes="x""#),
    ])
    func values(row: Case) throws { try row.check() }

    private static func numbered(_ number: Int) -> String { "\(Array("abcdefghij")[number - 1])=\"\(number % 10)\"" }

    @Test(arguments: ["//a*.com", "//*a.com", "//a.*", "//a.*.com", "//a:[b].com", "//:[b]a.com"])
    func aHostThatWouldLetOtherSitesInIsRefused(pattern: String) {
        #expect(throws: PatternError.self) { try PatternRoute(pattern) }
    }

    @Test func anItemDoesNotFillANameOfTheAliasOrOfItsRoute() throws {
        var table = try registry("/a(/:own)")
        try table.addAlias("/b(/:[n:int])", for: table.routes[0].id)
        #expect(try table.firstMatch("/b?n=x&own=y")?.match.summary == "")
        #expect(try table.firstMatch("/a?n=x")?.match.summary == #"n="x""#)
    }

    @Test func aPathAndAnItemDoNotShareAMatcher() throws {
        let table = try registry("/a/:x", "/b?v=:x")
        #expect(try table.firstMatch("/a/1/2") == nil && table.firstMatch("/b?v=1/2")?.match["x"] == "1/2")
    }

    @Test func composedAndDecomposedTextDoNotShareAMatcher() throws {
        var table = RouteRegistry<Int>()
        try table.add("/:x/\u{E9}", value: 1)
        try table.add("/:x/e\u{301}", value: 2)
        #expect(try table.firstMatch("/a/\u{E9}")?.value == 1 && table.firstMatch("/a/e\u{301}")?.value == 2)
    }

    @Test func caselessAndExactPartsDoNotShareAMatcher() throws {
        let routes = try [true, false].map { try PatternRoute("/:x/a", caseInsensitive: $0) }
        #expect(try routes.map { try match($0, "/1/A") != nil } == [true, false])
    }

    @Test func aWrapperChangesOneValueAndKeepsTheOthers() throws {
        var captures = try #require(try match("/:a/:[b:int]/*c", "/x%20/2/y/z")).captures
        captures["d"] = "new"
        captures["a"] = nil
        #expect(captures.names == ["b", "c", "d"] && captures.value("b") as? Int == 2 && captures["a"] == nil)
        captures["b"] = "3"
        captures.set("c", texts: ["other"])
        #expect(captures.value("b") as? String == "3" && captures.all("c") == ["other"])
        #expect(captures.wildcard == ["y", "z"])
    }
}
