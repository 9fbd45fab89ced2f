import PatternRouter

/// Small tables whose routes overlap, and URLs made of the same few words.
extension Dice {
    mutating func definition() throws -> any RouteDefinition {
        let ignoresCase = chance(25)
        switch roll(1...20) {
        case 1: return AlwaysMatchRoute()
        case 2...4: return ExactRoute(join(["/a", "/k", "/A", "/1", "/é", "/"], 0...3), caseInsensitive: ignoresCase)
        case 5...8:
            let parts = [
                "/a", "/k", "/A", "/1", "/é", "/", "/a?", "/[ak]", "(?:/k)?", "/.*", "|/k", "/k{0}", "(?i)", #"\/a"#,
                "/a(?#c)?", #"/\Qa\E"#, "/[|]", "(/a|/1)", "/a/?",
            ]
            let regex =
                pick(["", "", "^", "(?i)", "a", "^k"]) + join(parts, 1...3) + pick(["", "", "", "/", #"\?q=a"#])
            return try RegexRoute(regex, caseInsensitive: ignoresCase)
        default: return try PatternRoute(pattern(), caseInsensitive: ignoresCase)
        }
    }

    mutating func pattern() -> String {
        let starts = ["x:", "x://a", "//h.com", "//*", "{x|https}://(w.)h.com", "https://:sub.h.com", "//k"]
        let parts = [
            "/a", "/k", "/A", "/1", "/é", "/:p#", "/:p#", "/:[p#:int]", "/:[p#:slug]", "/*", "(/a)", "(/:p#)", "/{a|k}",
            "/a%2Fk", "/:[p#:path]", "/:[p#:/[^a]+/]", "/a(.j)", "/:[p#:int(1...5)]",
        ]
        let ends = ["?q", "?:q", "?q=a", "?!q", "?(:[q:int])", "#/a", "#?q", "?q=/a/*"]
        let path = (0..<roll(0...3)).map { pick(parts).replacingOccurrences(of: "#", with: "\($0)") }.joined()
        return (chance(25) ? pick(starts) : "") + (path.isEmpty ? "/" : path) + (chance(20) ? pick(ends) : "")
    }

    mutating func url() -> String {
        let starts = ["", "x:", "x:/", "X:/", "y:/", "https://h.com", "https://H.com", "https://w.h.com", "x://h.com"]
        let parts = ["/a", "/a", "/k", "/k", "/A", "/K", "/1", "/9", "/é", "/%61", "/a%2Fk", "/", "/\u{212A}", "/a.j"]
        let ends = ["?q", "?q=a", "?q=A", "?q=1", "?q=/a/k", "#/a", "#q=1", "?z#/A?q"]
        return pick(starts) + join(parts, 0...3) + (chance(35) ? pick(ends) : "")
    }
}
