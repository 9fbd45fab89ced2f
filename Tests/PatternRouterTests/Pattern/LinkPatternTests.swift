import PatternRouter
import Testing

struct LinkPatternTests {
    @Test(arguments: [
        Case("app:/a", "APP://a", ""), Case("app:/a", "other://a", nil), Case("app:/a", "/a", nil),
        Case("{a|B}://x", "b://X", ""), Case("app://user/:id", "app://USER/Ab", #"id="Ab""#),
        Case("app://user/:id", "app:/user/1", nil), Case("app:///user", "app://user", ""),
        Case("app://user(/:id)", "app://user/1", #"id="1""#), Case("app://*", "app://a/b", ""),
        Case("app://*", "app://", nil),
        Case("app://*/", "app://a/b", nil), Case("at://*who/p", "at://did:x:1/p", #"who="did:x:1""#),
        Case("//(www.)a.com", "https://WWW.a.com/", ""), Case("//a.com", "https://a.com/x", nil),
        Case("//:l.(m.)a.org", "https://Fr.m.a.org", #"l="Fr""#), Case("//*.a.net", "https://x.y.a.net", ""),
        Case("//(*.)a.net", "https://a.net", ""), Case("//a.:[t:/[a-z]{2}/]", "https://A.DE", #"t="DE""#),
        Case("//localhost::[p:int]/a", "http://localhost:81/a", "p=81"), Case("//a.b(:8080)", "http://a.b:8080", ""),
        Case("//[::1]:80", "http://[::1]:80", ""), Case("//café.fr", "https://caf%C3%A9.fr", ""),
        Case("spotify:track::id", "spotify:track:1", #"id="1""#), Case("mailto:(:to)", "mailto:", ""),
        Case("geo::[a:double],:[b:double]", "geo:1.5,-2", "a=1.5 b=-2.0"),
        Case("mailto::to", "mailto:a+b@c", #"to="a+b@c""#),
    ])
    func schemesAndHosts(row: Case) throws { try row.check() }

    @Test(
        arguments: ["a.com", "(www.)a.com", "*.a.com", ":sub.a.com", "a.:tld", "a.com::port"],
        [
            "a.com.evil.org", "evila.com", "aXcom", "a.com@evil.org", "me@a.com", "x@y.a.com", "evil.org\\.a.com",
            "evil.org%2F.a.com", "evil.org#.a.com", "evil.org?.a.com", "a.com:1@evil.org", ".a.com", "a.com。evil。org",
            "evil.org／.a.com", "a.com%00.evil.org", "a.com%0A", "a.com:x", "",
        ])
    func aLookAlikeHostNeverMatches(host: String, authority: String) throws {
        #expect(try match("//\(host)/*", "https://\(authority)/x") == nil)
        #expect(try match("/*", "https://\(authority)/x", options { $0.allowedHosts = [try HostPattern(host)] }) == nil)
    }

    @Test(arguments: [
        ("app://x", true), ("/x", true), ("app:x", true), ("https://A.com/x", true), ("https://b.c.org/x", true),
        ("https://c.org/x", false), ("app://d.com/x", false), ("https:///x", false), ("https:x", false),
        ("http://intranet/x", false), ("https://a.com:443/x", true), ("https://a.com:8443/x", false),
        ("app://d%2Ecom", false), ("app://d。com", false),
    ])
    func allowedHosts(url: String, isAllowed: Bool) throws {
        let limited = try options { $0.allowedHosts = try ["a.com", "*.c.org"].map(HostPattern.init) }
        #expect((try match("/*", url, limited) != nil) == isAllowed)
    }

    @Test func aRealHostIsCheckedAlsoWhenItIsASegment() throws {
        let always = try options {
            $0.allowedHosts = [try HostPattern("a.com")]
            $0.hostAsPath = .always
        }
        #expect(try match("/*", "https://b.com/x", always) == nil)
        #expect(try match("/*", "app://word/x", always) != nil)
    }

    @Test(arguments: ["https://a.com", "//a.com", "a.com/x", "", "*a.com", "a.com?x"])
    func anAllowedHostIsAHostAlone(text: String) {
        #expect(throws: PatternError.self) { try HostPattern(text) }
    }

    @Test(arguments: [
        Case("/?on", "/?on", #"on="""#), Case("/?on", "/?only", nil), Case("/?:c", "/?c=a/b", #"c="a/b""#),
        Case("/?:c", "/?c=", nil), Case("/?:c", "/#c=1", nil), Case("/?:[p:int]", "/?p=x&p=1", nil),
        Case("/?:[p:int]", "/?p=1&p=x&p=&p=3", "p=[1, 3]"), Case("/?v=:[id:int]", "/?v=3", #"id=3 v="3""#),
        Case("/?a={x|y}&:b", "/?b=1&a=y", #"a="y" b="1""#), Case("/?a=x", "/?a=xx", nil), Case("/?a=", "/?a", #"a="""#),
        Case("/?a=x/:b", "/?a=x/y/z", #"a="x/y/z" b="y/z""#), Case("/?(:[p:int])", "/?p=", ""),
        Case("/?(:[p:int])", "/?p=x", nil), Case("/?(a=x(y))", "/?a=xy", #"a="xy""#), Case("/?!t", "/?t", nil),
        Case("/?!u_*", "/?u_x=1", nil), Case("/?!u_*", "/?u=1", #"u="1""#), Case("/?!*", "/?", ""),
        Case("/?!*", "/?a", nil),
        Case("/?ids[]", "/?ids%5B%5D=1", #"ids="1""#), Case("/?:[q:string]", "/?q=a+b", #"q="a b""#),
        Case("/?:c", "/?c=%2541", #"c="%41""#), Case("/?u=/s/:x", "/?u=%2Fs%2Fm/", #"u="/s/m/" x="m""#),
        Case("/?u=/s/:x", "/?u=/s/a/b", nil), Case("/?u=/*", "/?u=//evil.org", nil),
        Case("/?u=/*", "/?u=/%5Cevil", nil),
        Case("/?u=/*", "/?u=/%09/evil", nil), Case("/?u=/*", "/?u=a", nil), Case("/#?:t", "/#t=1", #"t="1""#),
        Case("/#?:t", "/#/any?t=1", #"t="1""#), Case("/#?:t", "/?t=1", nil), Case("/#/a?t", "/#/b?t", nil),
    ])
    func conditions(row: Case) throws { try row.check() }
}
