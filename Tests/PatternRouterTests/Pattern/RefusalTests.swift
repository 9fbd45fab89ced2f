import PatternRouter
import Testing

struct RefusalTests {
    /// Each row is a pattern, the offset of its caret, and a text that the message must have.
    @Test(arguments: [
        ("/a(/b", 2, "never closed"), ("/a)", 2, #"\)"#), ("/a}", 2, "stray"), ("/{a|b", 1, "never closed"),
        ("/a()", 2, "empty"), ("/:[id:int", 2, "never closed"), ("/:[id:itn]", 6, #""int""#), ("/:a/*a", 4, "twice"),
        ("/:a?:a", 4, "twice"), ("/:[a]:b", 5, "between"), ("/:a(:b)", 4, "between"), ("/a*", 2, "whole segments"),
        ("/*.png", 1, "whole segments"), ("/**", 2, "whole segments"), ("/*(.json)", 1, "whole segments"),
        ("/:[r:rest]/x", 1, "last"), ("/:[r:rest]?q", 1, "last"), ("/x:[r:rest]", 2, "last"),
        ("/?:[r:rest]", 2, "last"),
        (" /a", 0, "blank"), ("/a\n", 2, "blank"), ("/" + "a" * 8_192, 8_192, "8 KiB"),
        ("(/a" * 33 + ")" * 33, 96, "32"),
        ("/{id}", 1, ":id"), ("/{me|:id}", 1, "alias"), ("/{a/b|c}", 1, "alias"), ("/{a|}", 1, "(text)"),
        ("/<int:id>", 1, ":[id:int]"), ("/[id]", 1, ":id"), ("/(a|b)", 3, "{a|b}"), (#"/:id(\d+)"#, 5, #":[id:/\d+/]"#),
        ("^/a$", 0, "RegexRoute"), ("/:id?", 4, "(/:id)"), ("/:l?/a", 3, "(/:id)"), ("/:id:number", 1, ":[id:number]"),
        ("/:path+", 6, ":[path:path]"), ("/:id-thumb.png", 1, ":[id]-thumb"), ("/:naïve", 4, "ASCII"),
        ("/:1", 2, "ASCII"),
        ("/:é", 2, "ASCII"), ("a.com/x", 1, "//a.com/x"), ("http(s)://a.com", 7, "{http|https}://"),
        ("localhost:80/a", 0, "//localhost:80/a"), ("/?u=https://a.com", 9, "weburl"), ("/a\\", 2, "backslash"),
        ("/:[n:int(9...1)]", 8, "1...9"), ("/:[n:int(1..9)]", 8, "range"), ("/:[n:/a]", 5, "never closed"),
        ("/:[n:/a/i]", 8, "(?i)"), ("/:[]", 3, "name"), ("//*a.com", 2, "other sites"), ("//a.*", 4, "other sites"),
        ("//a.com*", 7, "other sites"), ("//a.com(:port)", 8, "label"), ("//:[x]a.com", 2, "label"),
        ("//me@a.com", 4, "user info"), ("/?q=*", 4, "value"), ("/?a&", 3, "condition"), ("/?(a&b)", 2, "(a)&(b)"),
        ("/?a(&b)", 3, "&(b)"), ("/a(?b)", 2, "?(:name)"), ("/#a#b", 3, "second"), ("/?u=//a", 4, "weburl"),
        ("/#t=:t", 2, "#?"), ("/?:hub.mode", 6, "hub.mode=:mode"), ("/:id([0-9]+)", 5, ":[id:/[0-9]+/]"),
        ("/:path*", 6, "*name"),
    ])
    func refuses(pattern: String, offset: Int, text: String) throws {
        let error = try #require(failure(PatternError.self) { try PatternRoute(pattern) })
        #expect(error.offset == offset && error.pattern == pattern)
        #expect((error.cause + (error.fix ?? "")).contains(text))
    }

    @Test(arguments: ["/:[x:/(/]", "/:[x:/a)|(.*/]", #"/:[x:/\C/]"#])
    func anInlineRegexMustCompileAlone(pattern: String) {
        #expect(failure(PatternError.self) { try PatternRoute(pattern) }?.cause.contains("does not compile") == true)
    }

    @Test func theMessageShowsACaretAndNoRawControl() {
        let error = failure(PatternError.self) { try PatternRoute("/é\u{1B}/:[id:nubmer]") }
        #expect(
            error?.description == #"""
                Unknown type "nubmer".
                  /é\u{1B}/:[id:nubmer]
                                ^
                Did you mean "number"?
                """#)
    }

    @Test func anyTextIsReadOrRefused() throws {
        var dice = Dice(seed: 3)
        let parts = [
            "/", "/", "(", ")", ":", ":a", ":[b:int]", ":[", "]", "*", "{x|y}", "{", "\\", "?", "#", "&", "=", "!", "a",
            ".",
            "//", "é", ":[c:/.+/]", "%2F", "-",
        ]
        var accepted = 0
        for _ in 0..<5_000 {
            let pattern = dice.join(parts, 1...7)
            do {
                for expansion in try PatternRoute(pattern).expansions { #expect(!expansion.isEmpty) }
                accepted += 1
            } catch let error as PatternError {
                #expect(error.pattern == pattern && !error.cause.contains("compile"), "\(pattern)")
            }
        }
        #expect(accepted > 500)
    }
}
