import Foundation
import Testing

struct MatchTests {
    @Test func json() throws {
        let run = try Routes("match", "--json", sampleApp, "myapp://user/42?t=a&t=b", "myapp://none")
        #expect(run.status == 1 && run.errors.isEmpty)
        #expect(
            run.lines == [
                #"{"url": "myapp://user/42?t=a&t=b", "route": "user", "pattern": "/user/:[id:int]", "#
                    + #""parameters": {"id": 42, "t": ["a", "b"]}, "wildcard": []}"#,
                #"{"url": "myapp://none", "route": null}"#,
            ])
    }

    @Test func text() throws {
        let run = try Routes("match", sampleApp, "myapp://user/42")
        #expect(run.status == 0 && run.output == "myapp://user/42 -> user  /user/:[id:int]\n  id = 42\n")
    }

    let regexes = #"""
        {"routes": [{"name": "a", "regex": "/(\\w+)(x)?\\Z", "dialect": "python"}, {"name": "b", "pattern": "/:b"}],
         "examples": [{"url": "/é", "route": "a", "groups": ["é", null]}, {"url": "/c", "route": "a", "groups": ["d"]}]}
        """#

    @Test func allPrintsALineForEachMatchWithItsGroups() throws {
        let run = try Routes("match", "--json", "--all", "FILE", "/%C3%A9", "/a/b", file: regexes)
        #expect(run.status == 1)
        #expect(try run.objects().map { $0["route"] as? String } == ["a", "b", nil])
        #expect(run.lines.map { $0.hasSuffix(#""groups": ["é", null]}"#) } == [true, false, false])
    }

    @Test func anExamplesGroupsAreChecked() throws {
        let run = try Routes("check", "FILE", file: regexes)
        #expect(run.output.contains(#"wanted  a groups ["d"]"#))
        #expect(run.output.contains(#"groups ["c", null]"#))
        #expect(run.output.contains("1 of 2 examples hold"))
    }

    @Test func aRegexIsListedAsWrittenAndBuiltByNumber() throws {
        #expect(try Routes("list", "FILE", file: regexes).lines[0] == #"a  /(\w+)(x)?\Z  [python regex]"#)
        #expect(try Routes("url", "FILE", "a", "1=é", file: regexes).lines == ["/%C3%A9"])
    }

    @Test func aListWithCRLineEnds() throws {
        let run = try Routes(script: #"printf '/about\r/home\r' | "$0" match --json \#(sampleApp)"#)
        #expect(try run.objects().map { $0["route"] as? String } == ["about", "home"])
    }

    @Test(arguments: [#"\377\376/\0a\0"#, #"\376\377\0/\0a"#, #"/\0a\0"#, #"\0/\0a"#, #"\n\0/\0a\0"#])
    func aListInUTF16IsNamed(bytes: String) throws {
        let run = try Routes(script: #"printf '\#(bytes)' | "$0" match \#(sampleApp)"#)
        #expect(run.status == 2)
        #expect(run.output.isEmpty)
        #expect(run.errors.contains("UTF-16"))
    }

    @Test func badLinesAreErrorsAndTheRunGoesOn() throws {
        let input =
            #"printf '\357\273\277/about\r\n\n  \n/\377\n'; head -c 200000 /dev/zero | tr '\0' a; printf '\n/home'"#
        let run = try Routes(script: #"(\#(input)) | "$0" match --json \#(sampleApp)"#)
        let results = try run.objects()
        #expect(run.status == 2 && results.map { $0["route"] as? String } == ["about", nil, nil, "home"])
        #expect(results.compactMap { $0["error"] as? String }.map { $0.contains("UTF-8") } == [true, false])
    }

    @Test func eachResultIsOutBeforeTheNextLineIsRead() throws {
        // The second line is written only once the first result has come.
        let input = #"echo /about; for i in $(seq 600); do [ -s "$work/out" ] && echo /home && break; sleep 0.1; done"#
        #expect(try Routes(script: #"(\#(input)) | "$0" match --json \#(sampleApp)"#).lines.count == 2)
    }

    @Test func aClosedPipeEndsTheRunQuietly() throws {
        let run = try Routes(script: #"yes /home 2>/dev/null | ("$0" match \#(sampleApp); echo $? >&2) | head -n 1"#)
        #expect(run.lines.count == 1 && run.errors == "0\n")
    }

    @Test(arguments: [
        (#""$0" check "$1""#, "1"), (#""$0" explain "$1" /none"#, "1"), (#""$0" list "$1""#, "0"),
        (#""$0" match "$1" /a /a /none"#, "1"), (#"printf '/a\n/a\n/\377' | "$0" match "$1""#, "2"),
        (#"printf '/a\n/none' >"$work/in"; "$0" match "$1" <"$work/in""#, "1"),
    ])
    func aClosedPipeKeepsTheStatus(command: String, status: String) throws {
        let file = #"{"routes": [{"name": "a", "pattern": "/a"}], "examples": [{"url": "/b", "route": "a"}]}"#
        // The command starts only once a write to the pipe has failed.
        let run = try Routes(script: "(yes 2>/dev/null; \(command); echo $? >&2) | true", ["FILE"], file: file)
        #expect(run.errors == status + "\n")
    }

    @Test(arguments: [["match"], ["match", "--json"], ["explain"]])
    func controlCharactersNeverComeOutRaw(command: [String]) throws {
        let url = "myapp://@a%1B[2J%C2%9B%7F%E2%80%AE?%07=\u{1B}"
        let run = try Routes(script: #""$0" "$@""#, command + [sampleApp, url])
        #expect(run.status == 0)
        #expect(run.output.unicodeScalars.allSatisfy { $0 == "\n" || (" "..."~").contains($0) })
    }

    @Test func aBadFilePrintsToStandardErrorOnly() throws {
        let run = try Routes("match", "FILE", "/", file: #"{"routes": [{"name": "bad\u001b", "pattern": "/{id}"}]}"#)
        #expect(run.status == 2 && run.output.isEmpty)
        #expect(run.errors.contains(#"routes.json: line 1, route "bad\u{1B}""#) && run.errors.contains(":id"))
    }
}
