import Foundation
import PatternRouter
import Testing

struct RouteFileTests {
    static let shipped: [String] =
        ((try? FileManager.default.contentsOfDirectory(atPath: projectRoot.path + "/Patterns")) ?? [])
        .filter { $0.hasSuffix(".json") }

    /// Every key of format version 1. Each later release must read this text as it stands.
    private static let versionOne = #"""
        {
          "version": 1, "comment": ["any", {"value": 1}],
          "options": {"plusSigns": "kept", "hostAsPath": "automatic", "caseInsensitive": false,
                      "allowedHosts": ["(www.)a.com"], "comment": ""},
          "types": {"comment": "c\\d+"},
          "schemes": {"Own": {"fallsBackToGlobal": true, "comment": ""}},
          "routes": [
            {"name": "é", "pattern": "/u/:[id:int](/*r)", "aliases": ["/p/:[id:int]"], "caseInsensitive": true},
            {"name": "exact", "exact": "/u/1", "priority": 2, "comment": ""},
            {"name": "regex", "regex": "own:(?<v>\\d+)", "subject": "url", "scheme": "own"},
            {"name": "typed", "pattern": "/:[c:comment]", "scheme": null},
            {"name": "no", "pattern": "/no/*", "exclude": true},
            {"name": "rest", "always": true, "priority": -1}
          ],
          "examples": [
            {"url": "own://U/2/x?a=+", "route": "\u00e9", "parameters": {"id": 2.0, "r": ["x"], "a": "+"}, "wildcard": ["x"]},
            {"url": "/P/3", "route": "é", "comment": ""}, {"url": "/u/1", "route": "exact"},
            {"url": "own:5", "route": "regex", "parameters": {"v": "5"}}, {"url": "/c1", "route": "typed"},
            {"url": "/C1", "route": "rest"}, {"url": "/no", "route": null}, {"url": "https://b.com", "route": null}
          ]
        }
        """#

    private func load(_ text: String) throws -> RouteFile { try RouteFile(data: Data(text.utf8)) }

    private func expectExamplesHold(in file: RouteFile) throws {
        #expect(file.examples.contains { $0.route == nil } && file.examples.contains { $0.route != nil })
        for example in file.examples {
            #expect(try example.holds(for: file.registry.firstMatch(example.url)?.match), "\(example.url)")
        }
    }

    @Test(arguments: shipped)
    func shippedFilesHoldAndHaveNoWarning(name: String) throws {
        let file = try RouteFile(contentsOf: projectRoot.appendingPathComponent("Patterns/" + name))
        try expectExamplesHold(in: file)
        #expect(file.registry.warnings().map(\.description) == [])
    }

    @Test func thereAreShippedFiles() { #expect(Self.shipped.count >= 6) }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian], ["", "\u{FEFF}"])
    func versionOneAsPeopleSaveIt(encoding: String.Encoding, mark: String) throws {
        let edited = Self.versionOne.replacingOccurrences(of: "\n  ]", with: ", // last\n /* \n */ ]")
        for ending in ["\n", "\r\n", "\r"] {
            let text = mark + edited.replacingOccurrences(of: "\n", with: ending)
            try expectExamplesHold(in: RouteFile(data: #require(text.data(using: encoding))))
        }
    }

    @Test(arguments: [
        #""parameters": {}"#, #""parameters": {"n": "1"}"#, #""parameters": {"n": true}"#, #""wildcard": ["x"]"#,
    ])
    func anExampleIsTheWholeResult(wanted: String) throws {
        let file = try load(
            #"{"routes": [{"name": "a", "pattern": "/:[n:int]"}], "examples": [{"url": "/1", "route": "a", \#(wanted)}]}"#
        )
        #expect(try !file.examples[0].holds(for: file.registry.firstMatch("/1")?.match))
    }

    @Test(arguments: [
        ("", "line 1: The file is empty"), ("```json", "Markdown"), ("[NaN]", "NaN with no quotes"),
        ("[]", "must be an object"), ("{}", #""routes" is missing"#),
        ("{\n\"routes\": []\n\"a\": 1}", "line 3: Expected a comma"), ("{\r\n\r\n'a'", "line 3"),
        (#"{"routes": []} x"#, "end"),
        ("{\n\"a\": \"\\d\"}", #"line 2: JSON has no escape \d. Double the backslash: \\d."#),
        (#"["\ud800"]"#, "surrogate"),
        ("[\"a\n\"]", "closing quote"), ("[01]", "number"), ("[1e999]", "number"), ("[,]", "a value"),
        ("/* a", "never closed"),
        ("[" * 65, "64 deep"), (#"{"routes": [], "routes": []}"#, "twice"),
        (#"{"rotues": []}"#, #"Did you mean "routes"?"#),
        (#"{"version": 2, "new": 1}"#, "version 2"), (#"{"options": {"plusSigns": "kpet"}}"#, #""kept""#),
        (#"{"options": {"allowedHosts": ["https://a.com"]}}"#, "allowedHosts"),
        (#"{"types": {"t": "("}}"#, #"type "t""#),
        (#"{"schemes": {"a": {}, "A": {}}}"#, "twice"), (#"{"routes": [{"pattern": "/"}]}"#, "route 1"),
        (#"{"routes": [], "examples": [{"url": "/"}]}"#, "null for a miss"),
    ])
    func refusedFiles(text: String, message: String) {
        let error = failure(RouteFileError.self) { try load(text) }
        #expect(error?.description.contains(message) == true, "\(String(describing: error))")
    }

    @Test(arguments: [
        (#""pattern": "/(""#, "^"), (#""regex": "(""#, "compile"), (#""patern": "/""#, #""pattern""#),
        (#""comment": 1"#, "exactly one"),
        (#""exact": "/", "always": true"#, "exactly one"), (#""always": false"#, "true"), (#""exact": 1"#, "text"),
        (#""exact": "/", "priority": 1.5"#, "whole"), (#""exact": "/", "subject": "url""#, "regex"),
        (#""pattern": "/:a", "aliases": ["/b"]"#, #""a""#), (#""regex": "/\bx""#, "backspace"),
        (#""exact": "/", "exact": "/""#, "twice"), (#""exact": "/", "scheme": "a://""#, "scheme"),
        (#""exact": "/"}, {"name": "bad", "exact": "/b""#, "used twice"),
    ])
    func aBadRouteIsNamed(keys: String, message: String) throws {
        let error = try #require(
            failure(RouteFileError.self) { try load("{\"routes\": [\n{\"name\": \"bad\", \(keys)}]}") })
        #expect(error.route == "bad" && error.line == 2 && error.cause.contains(message), "\(error)")
    }

    @Test func filesThatCannotBeRead() {
        let latin = failure(RouteFileError.self) { try RouteFile(data: Data("\n\"".utf8 + [0xE9, 0x22])) }
        #expect(latin?.line == 2 && latin?.cause.contains("UTF-8") == true)
        for (path, text) in [
            ("/dev/zero", "32 MiB"), (projectRoot.path, "folder"), (projectRoot.path + "/none", "no such"),
        ] {
            let error = failure(RouteFileError.self) { try RouteFile(contentsOf: URL(fileURLWithPath: path)) }
            #expect(error?.cause.contains(text) == true)
        }
    }

    @Test func handlersAreBoundByName() throws {
        let file = try load(Self.versionOne)
        var handlers: [String: Router.Handler] = ["é": { $0["id"] == "2" }, "exakt": { _ in true }]
        for name in ["regex", "typed", "rest"] { handlers[name] = { _ in name == "regex" } }
        let error = failure(RouteFileError.self) { try Router(file, handlers: handlers) }
        #expect(
            error?.cause
                == "No route to bind is named \"exakt\". Did you mean \"exact\"?\nThe route \"exact\" is left unbound.")
        handlers["exact"] = handlers.removeValue(forKey: "exakt")
        let router = try Router(file, handlers: handlers)
        #expect(router.route("/p/2") && !router.route("/p/3") && router.route("own:5"))
        router.scheme("own").intercept { _ in .reject }
        #expect(router.dispatch("own:5") == .rejected && router.scheme("own").routes.count == 1)
    }
}
