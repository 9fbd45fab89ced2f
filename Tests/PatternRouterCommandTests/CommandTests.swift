import Foundation
import PatternRouter
import Testing

struct CommandTests {
    @Test(arguments: ["match", "explain", "check", "list", "url", "aasa"])
    func theExampleInTheHelpRuns(command: String) throws {
        let help = try Routes(command, "--help")
        let example = try #require(help.lines.last?.split(separator: ">").first?.dropFirst("  routes".count))
        let run = try Routes(script: #""$0""# + example)
        #expect(
            help.status == 0 && run.status == (command == "explain" ? 1 : 0) && !run.output.isEmpty
                && run.errors.isEmpty)
    }

    @Test(
        arguments: [
            ([], "Commands:"), (["mtach"], #""match""#), (["--verison"], #""--version""#),
            (["match", "--jsno", "x"], #""--json""#),
            (["explain", sampleApp], "Too few"), (["list", "a", "b"], "Too many"),
            (["url", "--base"], "needs a value"),
            (["list", "--json", "--html", sampleApp], "not both"), (["url", sampleApp, "user", "id"], "key=value"),
            (["url", sampleApp, "user", "id=x"], "does not fit int"), (["check", "none.json"], "none.json"),
            (["aasa", sampleApp], "--app-id is needed"),
            (["aasa", "--app-id", "A", sampleApp, sampleApp], "one route file"),
            (["check", "--host", "h.com", sampleApp], "needs --aasa"),
            (["check", "--aasa", sampleApp, sampleApp], "applinks"),
        ] as [([String], String)])
    func badUsage(arguments: [String], message: String) throws {
        let run = try Routes(script: #""$0" "$@""#, arguments)
        #expect(run.status == 2 && run.output.isEmpty && run.errors.contains(message))
    }

    @Test func version() throws {
        #expect(try Routes("--version").output == "routes 1.2.0 (regex engine: \(RegexEngine.current))\n")
    }

    @Test(.enabled(if: RegexEngine.current == .pcre2)) func portable() throws {
        let file = #"{"routes": [{"name": "nested", "regex": "/(a(?1)?b)"}, {"name": "plain", "regex": "/a+"}]}"#
        #expect(try Routes("check", "FILE", file: file).status == 0)
        let run = try Routes("check", "--portable", "FILE", file: file)
        #expect(run.status == 1 && run.output.contains(#""nested" would not load on iOS"#))
        #expect(run.output.contains("    /(a(?1)?b)\n       ^") && !run.output.contains("plain"))
        #expect(try Routes("check", "--portable", sampleApp).status == 0)
    }

    @Test func aLongRegexIsShortenedBesideAResult() throws {
        let regex = "(?x)\\n  /a\\n  (?:" + String(repeating: "b|", count: 100) + "end)?"
        let alias = #"{"regex": "/c/", "anchoring": "start", "keepsTrailingSlash": true}, {"exact": "/d"}"#
        let file = #"{"routes": [{"name": "a", "regex": "\#(regex)", "aliases": [\#(alias)]}]}"#
        let list = try Routes("list", "FILE", file: file)
        for run in [
            list, try Routes("match", "FILE", "/a", file: file), try Routes("list", "--html", "FILE", file: file),
        ] {
            #expect(run.output.contains("(?x) /a (?:b|") && !run.output.contains("end)"))
        }
        #expect(
            list.output.hasSuffix("/c/  [regex, anchoring start, keeps a trailing slash]\n     alias: /d  [exact]\n"))
        for flag in ["--regex", "--json"] {
            #expect(try Routes("list", flag, "FILE", file: file).output.contains("end)"))
        }
    }

    @Test func explain() throws {
        let run = try Routes("explain", sampleApp, "myapp:/User/1")
        #expect(run.status == 1)
        #expect(
            run.output.contains("Nearest routes:\n  user  /user/:[id:int]\n    only letter case"))
    }

    @Test func check() throws {
        let routes = #""routes": [{"name": "one", "pattern": "/p/:id"}, {"name": "new", "pattern": "/p/new"}]"#
        #expect(try Routes("check", "FILE", file: "{\(routes)}").status == 0)
        let strict = try Routes("check", "--strict", "FILE", sampleApp, file: "{\(routes)}")
        #expect(strict.status == 1 && strict.output.contains(#""new" (/p/new): The route "one" (/p/:id) always takes"#))
        let wrong = try Routes("check", "FILE", file: #"{\#(routes), "examples": [{"url": "/p/new", "route": "new"}]}"#)
        #expect(wrong.status == 1 && wrong.output.contains("  wanted  new\n  got     one {\"id\": \"new\"}"))
    }

    @Test func list() throws {
        let file = #"{"routes": [{"name": "a", "pattern": "/:x"}, {"name": "bb", "regex": "/b", "priority": 1}]}"#
        #expect(try Routes("list", "FILE", file: file).lines == ["bb  /b  [regex, priority 1]", "a   /:x"])
        #expect(try Routes("list", "--regex", "FILE", file: file).lines.last == "      path regex: /(?<x>[^/]++)")
        let objects = try Routes("list", "--json", "--regex", "FILE", file: file).objects()
        #expect(objects.map { $0["regex"] as? String } == ["/b", "/(?<x>[^/]++)"])
    }

    @Test func thePageKeepsTextAsTextAndLinksNoScript() throws {
        let urls = [
            #"app://a?\"><script>"#, "javascript:x", " JavaScript:x", #"java\tscript:x"#, "data:x", "vbscript:x",
        ]
        let examples = urls.map { #"{"url": "\#($0)", "route": null}"# }.joined(separator: ",")
        let file = #"{"routes": [{"name": "<script>", "exact": "/<script>"}], "examples": [\#(examples)]}"#
        let page = try Routes("list", "--html", "FILE", file: file).output
        #expect(
            !page.contains("<script") && page.contains("vbscript:x") && page.components(separatedBy: "href=").count == 2
        )
        #expect(page.contains(#"href="app://a?&quot;&gt;&lt;script&gt;""#))
    }

    @Test func url() throws {
        let run = try Routes("url", "--base=myapp://", sampleApp, "file", "folders=a/b", "folders=c", "name=x=y", "k=")
        #expect(run.status == 0 && run.output == "myapp://files/a%2Fb/c/x%3Dy?k=\n")
    }

    #if os(Linux)
        @Test(.enabled(if: FileManager.default.fileExists(atPath: "/usr/bin/script")), arguments: ["", "1"])
        func colourIsForATerminalWithoutNoColor(noColor: String) throws {
            let run = try Routes(
                script: #"TERM=xterm NO_COLOR=\#(noColor) script -qec "'$0' match \#(sampleApp) /home" /dev/null"#)
            #expect(run.output.contains("home") && run.output.contains("\u{1B}[") == noColor.isEmpty)
        }
    #endif
}
