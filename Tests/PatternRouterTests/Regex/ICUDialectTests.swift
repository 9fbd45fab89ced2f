import Foundation
import Testing

@testable import PatternRouterCore

/// `NSRegularExpression` itself gives the expected results.
@Suite struct ICUDialectTests {
    /// Compares a search with Foundation's, and returns how many subjects matched. Nil when the regex is refused.
    @discardableResult
    private func compare(_ text: String, on subjects: [String], isCaseless: Bool = false) throws -> Int? {
        let source = RegexSource(text: text, dialect: .icu, isCaseless: isCaseless, anchoring: .anywhere)
        guard let builtin = try? RegexEngine.builtin.compile(ParsedRegex(source)) else { return nil }
        let engines = [builtin, try RegexEngine.current.compile(ParsedRegex(source))]
        guard let oracle = try? NSRegularExpression(pattern: text, options: isCaseless ? .caseInsensitive : []) else {
            return 0
        }
        return try subjects.count { subject in
            let found = oracle.firstMatch(in: subject, range: NSRange(location: 0, length: subject.utf16.count))
            func offset(_ units: Int) -> Int {
                String(decoding: subject.utf16.prefix(units), as: UTF16.self).utf8.count
            }
            let expected = found.map { found in
                (0..<found.numberOfRanges).map {
                    Range(found.range(at: $0)).map { offset($0.lowerBound)..<offset($0.upperBound) }
                }
            }
            for regex in engines {
                let ranges = try regex.ranges(in: subject.utf8)
                if ranges != expected {
                    Issue.record(
                        "\(text.debugDescription) \(isCaseless) on \(subject.debugDescription): \(ranges ?? []), not \(expected ?? [])"
                    )
                }
            }
            return found != nil
        }
    }

    @Test(arguments: [
        ("[[a-z][0-9]]+", "-x7"), ("[a-z&&[^aeiou]]+", "axy"), (#"[\w--\d]+"#, "1é_2"), (#"[\w-.]+"#, "/a-b.c"),
        ("[:alnum:]+", ":é7"), ("[а-я&&[^б]]+", "баг"), (#"[^\W_]+"#, "_Ⓐa\u{200D}"), (#"\s+"#, "\u{180E}\u{85}\u{A0}"),
        (#"\u00e9\U0001F600\x{41}"#, "é😀A"), (".+", "\u{2028}a\u{B}"), ("a$", "a\r\n"), ("(?m)^b$", "a\u{85}b\r\nc"),
        ("(?s)^.$", "\r\n"), (#"\ba"#, "❤️a"), (#"e\b"#, "e\u{301} e"), ("(?i)strasse", "Straße"),
        ("(?i)office", "oﬃce"),
        ("(?x) a # b\r c", "ac"), (#"(?<n>a)\k<n>\Q.\E"#, "aa."),
    ])
    func pastedSyntaxIsRead(regex: String, subject: String) throws {
        #expect(try compare(regex, on: [subject]) == 1)
    }

    @Test(arguments: [
        ("a{", 1), (#"a\X"#, 1), ("x[[a]-[b]]", 5), ("[a&&]", 4), (#"\p{Han}"#, 0), ("a(?w)", 3), ("x(a*)*", 1),
        ("/(?i)straße", 5), ("(?x)[a b]", 6), (#"[\p{L}é&&[^ü]--[^\dö]]"#, 0), ("(?<=a+)", 0), (#"(a\1)"#, 2),
        ("[" * 40 + "a" + "]" * 40, 32),
    ])
    func theRestIsRefusedWithACaret(regex: String, offset: Int) {
        #expect(failure(PatternError.self) { try RegexRoute(regex, dialect: .icu) }?.offset == offset)
    }

    @Test(arguments: 0..<4) func randomRegexesMatchAsInFoundation(seed: Int) throws {
        var (dice, hits) = (Dice(seed: seed), 0)
        for _ in 0..<1_000 {
            let regex = dice.chance(40) ? dice.regex() : dice.icuRegex()
            let subjects = (0..<8).map { _ in
                dice.chance(30) ? dice.regexSubject() : dice.join(Dice.icuCharacters, 0...4)
            }
            hits += try compare(regex, on: subjects, isCaseless: dice.chance(15)) ?? 0
        }
        #expect(hits > 300)
    }
}

extension Dice {
    fileprivate static let icuCharacters = [
        "a", "a", "b", "s", "S", "t", "f", "i", "I", "k", "ß", "ﬁ", "ﬆ", "ſ", "ı", "İ", "é", "É", "ι", "\u{345}", "б",
        "1", "١", "²",
        "_", "-", "&", "]", ":", "^", " ", "\n", "\r", "\r\n", "\u{B}", "\u{85}", "\u{2028}", "\u{180E}", "\u{301}",
        "\u{200D}",
        "\u{AD}", "Ⓐ", "😀",
    ]

    /// What ICU reads in its own way, with signs thrown together as they come.
    fileprivate mutating func icuRegex() -> String {
        let items = [
            "a", "s", "s", "t", "f", "i", "é", "б", ".", "^", "$", " ", #"\b"#, #"\B"#, #"\Z"#, #"\r"#, #"\n"#, #"\w"#,
            #"\W"#, #"\s"#,
            #"\h"#, #"\v"#, #"\u0073"#, #"\Qs\E"#, "(?#c)", "(?i)", "(?m)", "(?s)", "(?x)", "(?-i)", "*", "+", "?",
            "{2}", "|",
            "(s)", "(?:s)", "(?<=st)", "[:alpha:]",
        ]
        return (0..<roll(1...5)).map { _ in chance(25) ? icuClass(depth: 2) : pick(items) }.joined()
    }

    private mutating func icuClass(depth: Int) -> String {
        let members = [
            "a", "b", "s", "i", "é", "a-z", "A-Z", "à-ÿ", "а-я", "-", "-", "&", "&&", "--", "^", ":", "]", #"\-"#,
            #"\w"#, #"\W"#,
            #"\d"#, #"\S"#, #"\p{L}"#, #"\P{M}"#, "[:alnum:]", "[:^punct:]",
        ]
        let body = (0..<roll(1...4)).map { _ in depth > 0 && chance(25) ? icuClass(depth: depth - 1) : pick(members) }
        return pick(["[", "[", "[^"]) + body.joined() + "]"
    }
}
