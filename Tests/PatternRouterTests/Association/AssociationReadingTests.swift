import Foundation
import PatternRouter
import Testing

struct AssociationReadingTests {
    @Test(
        arguments: [
            (#""paths": ["NOT /a/b", "/a/*"]"#, ["/a/c/d?q#f", "/a"], ["/a/b", "/a/b/", "/A/c", "/ab"]),
            (#""paths": ["*"], "components": [{"/": "a/??"}]"#, ["/a/12", "/a/12/"], ["/a/1", "/b"]),
            (#""components": [{"?": {"id": "?*"}}]"#, ["/?x&id=1"], ["/", "/?id=", "/?id=1&id"]),
            (##""components": [{"?": "a=*", "#": "top"}]"##, ["/x?a=1#top"], ["/x?b&a=1#top", "/x?a=1"]),
            (#""components": [{"/": "/%C3%A9"}]"#, ["/%C3%A9", "/é"], ["/%c3%a9"]),
            (#""defaults": {"percentEncoded": false, "caseSensitive": false}, "paths": ["/é"]"#, ["/%c3%89"], ["/e"]),
            (
                #""defaults": {"caseSensitive": false}, "components": [{"/": "/a", "caseSensitive": true}]"#, ["/a"],
                ["/A"]
            ),
            (##""defaults": {"/": "/a/*"}, "components": [{"#": "*"}, {"/": "/b"}]"##, ["/a/1", "/b"], ["/c"]),
            (#""defaults": {"?": {"id": "??"}}, "components": [{"/": "/a"}]"#, ["/a?id=12"], ["/a?id=1", "/a"]),
            (#""defaults": {"exclude": true}, "components": [{"/": "/a", "exclude": false}, {}]"#, ["/a"], ["/b"]),
            (#""defaults": {"?": "x", "exclude": true}, "paths": ["/a"]"#, ["/a"], ["/b"]),
            (#""components": [{"/": "/a", "?": {"a": "1", "b": true}}]"#, ["/a?a=2"], ["/b"]),
            (#""components": [{"?": {"a": "*"}, "/": "/x"}, {"?": "*$(food)"}]"#, ["/x", "/y?a=pie"], ["/y?a"]),
            (
                #""paths": ["/$(lang)_$(region)/$(food)/$(digit)"]"#, ["/fr_CA/pie/1"],
                ["/qq_CA/pie/1", "/fr_EU/pie/1", "/fr_UN/pie/1", "/fr_QO/pie/1", "/fr_CA/pie/a"]
            ),
        ] as [(String, [String], [String])])
    func rules(rules: String, claimed: [String], others: [String]) throws {
        let file = try AssociationFile(rules: rules, variables: #""food": ["soup", "p*e"]"#)
        #expect(try (claimed + others).filter { try file.claims("https://h.com" + $0) } == claimed)
    }

    @Test func severalApps() throws {
        let file = try AssociationFile(
            #"{"appclips": {}, "applinks": {"details": {"A": {"paths": ["NOT /b", "*"]}, "B": {"paths": ["/b"]}}}}"#)
        #expect(
            try file.appIDs == ["A", "B"]
                && [nil, "A", "B"].map { try file.claims("/b", appID: $0) } == [true, false, true])
        #expect(failure(RouteFileError.self) { try file.claims("/b", appID: "C") }?.cause.contains("A, B") == true)
    }

    @Test(arguments: [
        ("", 1, "applinks"), ("{\n\"appLinks\": {}}", 2, #""appLinks""#),
        ("{\"applinks\":\n{\"details\": 1}}", 2, "a list"),
        ("{\"applinks\": {\"details\": [\n{\"appIds\": []}]}}", 2, #""appIds""#),
        ("{\"applinks\": {\"details\": [{\"appID\": \"A\",\n\n\"paths\": [\"/$(lnag)\"]}]}}", 3, #""lang""#),
        ("{\"applinks\": {\"substitutionVariables\": {\n\"a\": [\"$(a)\"]}}}", 2, "another"), ("[" * 9999, 1, "deep"),
    ])
    func aBadFileGetsItsLineAndCause(json: String, line: Int, cause: String) throws {
        let error = try #require(failure(RouteFileError.self) { try AssociationFile(json) })
        #expect(error.line == line && error.cause.contains(cause))
    }

    @Test func whatIOSMayNotReadIsAFinding() throws {
        let file = try AssociationFile(rules: "\"components\": [\n{\"/\": \"/a\", \"exlude\": true},\n]")
        let findings = try table(["/a"]).check(file)
        #expect(findings.map(\.kind) == [.badFile, .badFile] && findings.map(\.line) == [2, 2])
    }

    @Test func hostileRulesEnd() throws {
        let link = "/" + "a" * 200
        #expect(try !AssociationFile(rules: #""paths": ["\#("*a" * 100)b"]"#).claims(link))
        let variables = #""v": ["*", "a", "aa", ""]"#
        #expect(try !AssociationFile(rules: #""paths": ["\#("$(v)" * 100)b"]"#, variables: variables).claims(link))
        let file = try AssociationFile(rules: #""paths": ["\#("*?" * 1000)"]"#)
        #expect(throws: RouteFileError.self) { try file.claims("/" + "a" * 60000) }
    }

    @Test(
        arguments: [
            ("/a/:id", #""/b/*", "/a/*""#, nil), ("/a(/b)", #""/a""#, "/a/b"),
            ("/a/:id", #""/a/?""#, "/a/Some-longer_value"),
            ("/a/:id", #""NOT /a/me", "/a/*""#, "/a/me"), (#""regex": "/(a|b)/\\d{2}""#, #""/a/*""#, "/b/11"),
            (#""pattern": "/a", "caseInsensitive": true"#, #""/a""#, "/A"),
            (#""pattern": "/a", "aliases": ["/b?:q"]"#, #""/a""#, "/b?q=x"),
        ] as [(String, String, String?)])
    func aRouteThatIsNotClaimed(route: String, paths: String, tail: String?) throws {
        let findings = try table([route]).check(AssociationFile(rules: #""paths": [\#(paths)]"#), host: "h.com")
        #expect(findings.filter { $0.kind == .unclaimed }.map(\.link) == (tail.map { ["https://h.com" + $0] } ?? []))
    }

    @Test func examplesAndRulesThatAreTooWide() throws {
        let file = try AssociationFile(rules: #""paths": ["NOT /user/*z", "/user/*", "/old/*"]"#)
        let examples = ["https://H.com/user/7", "https://h.com/user/az", "https://i.com/user/z", "myapp://user/z"]
        let findings = try table(["/user/:id"]).check(file, host: "h.com", examples: examples)
        #expect(findings.map(\.link) == ["https://h.com/user/az", "https://h.com/old/x"])
        #expect(findings.map(\.kind) == [.unclaimed, .unrouted])
    }
}
