import Foundation
import Testing

@testable import PatternRouter
@testable import PatternRouterCore

extension RegexEngine {
    func compile(_ text: String, _ anchoring: RegexAnchoring = .whole) throws -> any CompiledRegex {
        try compile(ParsedRegex(RegexSource(text: text, anchoring: anchoring)))
    }

    func compile(generated text: String, hasCallouts: Bool) throws -> any CompiledRegex {
        try compile(ParsedRegex(RegexSource(text: text, hasOwnCallouts: hasCallouts)))
    }
}

extension CompiledRegex {
    /// The program that takes over a long match.
    var memoizedProgram: BuiltinRegex? { try? DeferredRegex(source, isFallback: true).regex.get() }

    /// The range of each group, or nil for a miss. The default limit is one that a slow build cannot reach.
    func ranges(
        in subject: some Sequence<UInt8>, usesJIT: Bool = false, milliseconds: Int64 = 60_000,
        checker: (any CaptureChecker)? = nil
    ) throws -> [Range<Int>?]? {
        #if !WITHOUT_PCRE2 && canImport(CPCRE2)
            // JIT waits until a regex has been asked for often.
            while usesJIT, let pcre2 = self as? PCRE2Regex, pcre2.jitCode == nil {}
        #endif
        let limit = milliseconds * 1_000_000
        let budget = WorkBudget.ofThisThread(
            MatchLimits(routeNanoseconds: limit, lookupNanoseconds: .max, usesJIT: usesJIT))
        return try Array(subject).withBytes { subject in
            try match(subject, budget: budget, checker: checker).map { groups in (0...groupCount).map { groups[$0] } }
        }
    }
}

/// Accepts a value of even length, and remembers what it was asked.
final class EvenLengthChecker: CaptureChecker {
    private(set) var questions: [String] = []

    func accepts(_ text: Bytes, in group: Int, budget: WorkBudget, converted: inout Conversions?) -> Bool {
        questions.append("\(group):\(String(utf8: text))")
        return text.count.isMultiple(of: 2)
    }
}

@Suite struct BuiltinRegexTests {
    /// The text of each group, with `-` for one that took no part.
    private func groups(_ source: String, _ subject: String, _ anchoring: RegexAnchoring) throws -> String? {
        let bytes = Array(subject.utf8)
        return try RegexEngine.builtin.compile(source, anchoring).ranges(in: bytes)?
            .map { $0.map { String(utf8: bytes[$0]) } ?? "-" }.joined(separator: ",")
    }

    @Test(
        arguments: [
            ("(a|ab)(c|bcd)", "abcd", "abcd,a,bcd"),
            ("(.*)é(.*)", "aébéc", "aébéc,aéb,c"),
            ("(.*?)é(.*)", "aébéc", "aébéc,a,béc"),
            ("(.+)(.)", "é😀", "é😀,é,😀"),
            ("a++a", "aaa", nil),
            ("(?>a|ab)c", "abc", nil),
            ("(?:(a)|b)*", "ab", "ab,a"),
            ("(a*)*", "aab", "aa,"),
            ("(a|){3}b", "ab", "ab,"),
            ("(ab){2,3}?", "ababab", "abab,ab"),
            ("(?:(?>(a))x|ab)", "ab", "ab,-"),
            ("(?=(ab))a", "ab", "a,ab"),
            ("(?!(a)x)a", "ab", "a,-"),
            ("(?<=é|bc)d", "éd", "d"),
            ("(?<!é)d", "éd", nil),
            (#"(a)?(?(1)b|c)"#, "c", "c,-"),
            (#"(a)?\1b"#, "b", nil),
            (#"(?i)(k)\1s"#, "K\u{212A}\u{17F}", "K\u{212A}\u{17F},K"),
            ("(?i)é+", "Éé", "Éé"),
            (#"\w+\b"#, "aé", "a"),
            (#"(*UCP)\w+\b"#, "aé", "aé"),
            ("a$", "a\n", "a"),
            ("(?m)\n^", "a\n", nil),
        ] as [(String, String, String?)])
    func searches(source: String, subject: String, expected: String?) throws {
        #expect(try groups(source, subject, .anywhere) == expected)
    }

    @Test func anchors() throws {
        #expect(try groups("a|ab", "ab", .whole) == "ab")
        #expect(try groups("a|ab", "ab", .start) == "a")
        #expect(try groups("a", "a\n", .whole) == nil)
        #expect(try groups("b", "ab", .start) == nil)
        #expect(try groups("", "", .whole) == "")
    }

    @Test func readsAnEscapedSlashAsOneCharacter() throws {
        let regex = try RegexEngine.builtin.compile(generated: #"([^/])\x{D800}"#, hasCallouts: false)
        #expect(try regex.ranges(in: [0xED, 0xA0, 0x80, 0xED, 0xA0, 0x80]) == [0..<6, 0..<3])
    }

    @Test func backtracksWhenAValueIsRefused() throws {
        let regex = try RegexEngine.builtin.compile(generated: "(.)([0-9]+)(?C1)(.*)", hasCallouts: true)
        let checker = EvenLengthChecker()
        #expect(try regex.ranges(in: "/123".utf8, checker: checker) == [0..<4, 0..<1, 1..<3, 3..<4])
        #expect(checker.questions == ["2:123", "2:12"])
    }

    @Test(arguments: [(#"a(b\1?)"#, 3), ("a(b|c){0}", 1), (#"a(\d)*+"#, 1), (#"ab\X"#, 2)])
    func refusesWithACaret(source: String, offset: Int) throws {
        let error = try #require(failure(PatternError.self) { try RegexEngine.builtin.compile(source) })
        #expect(error.cause.contains("needs PCRE2"))
        #expect(error.offset == offset)
    }

    // MARK: Limits

    @Test func doesNotUnrollCounts() throws {
        #expect(try BuiltinRegex(ParsedRegex(RegexSource(text: "((ab){1000}){1000}"))).instructions.count < 20)
    }

    @Test func matchesLongSubjects() throws {
        #expect(try groups(#"(?:(\w)|-)+"#, "a-" * 8_000 + "z", .whole)?.suffix(2) == ",z")
    }

    @Test(arguments: [#"(a+)+\1x"#, "(?:(?:){60000}){60000}x", ".*?[a-z]{30000}x", #"(?i)(.+).*?\1x"#])
    func stopsAtTheWorkLimit(source: String) throws {
        let regex = try RegexEngine.builtin.compile(source)
        let error = failure(RoutingError.self) { try regex.ranges(in: ("a" * 60_000).utf8, milliseconds: 5) }
        #expect(error?.kind == .workLimit)
    }

    @Test func runsOutOfRoomBeforeMemory() throws {
        let regex = try RegexEngine.builtin.compile("((|a){60000}){60000}")
        let error = try #require(failure(RoutingError.self) { try regex.ranges(in: []) })
        #expect(error.kind == .workLimit)
        #expect(error.cause.contains("room"))
    }

    @Test func needsLittleCallStack() async {
        let count: Int? = await withCheckedContinuation { continuation in
            let thread = Thread {
                let regex = try? RegexEngine.builtin.compile("(b|" * 250 + "a" + ")+" * 250, .start)
                continuation.resume(returning: try? regex?.ranges(in: "a".utf8)?.count)
            }
            thread.stackSize = 512 << 10
            thread.start()
        }
        #expect(count == 251)
    }

    // MARK: Explanations

    @Test(
        arguments: [
            (#"/users/(\d+)"#, "/users/x", 7, [#"\d+"#], 7),
            (#"a\.com/clip"#, "a.com/clap", 8, ["ip"], 8),
            ("/(?:cat|dog)s?", "/fox", 1, ["cat", "dog"], 1),
            (#"/\d+"#, "/12x", 3, [""], 1),
            ("/(?!new)[a-z]+", "/new", 1, ["(?!new)"], 1),
            (".*zebra", "/some/path", 10, ["zebra"], 0),
            ("/[aA][bB]", "/Ax", 2, ["[bB]"], 2),
            ("/é|/x", "/é", 3, [], 3),
        ] as [(String, String, Int, [String], Int)])
    func findsTheFurthestAttempt(source: String, subject: String, offset: Int, wanted: [String], literal: Int) throws {
        let budget = WorkBudget.ofThisThread(MatchLimits())
        let attempt = try #require(
            try subject.withBytes { try FailureTrace(of: RegexSource(text: source), on: $0, budget: budget) })
        #expect(attempt.offset == offset)
        #expect(attempt.wanted.map { String(utf8: Array(source.utf8)[$0]) } == wanted)
        #expect(attempt.matchedLiteralBytes == literal)
    }
}
