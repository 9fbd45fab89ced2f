import Testing

@testable import PatternRouterCore

struct RequiredTextTests {
    // MARK: Extraction

    /// Clauses are joined by ` & ` and their texts by `|`. The marks at the ends are shown as `^` and `$`.
    @Test(arguments: [
        (#"https?://(?:www\.)?example\.com/(?:video|clip)/\d+"#, "example.com/ & /video/|/clip/"),
        (#"https?://(?:www\.)?x\.com/\w+"#, "^http://x.com/|^http://www.x.com/|^https://x.com/|^https://www.x.com/"),
        (#"/api/0/teams/(?<team>[^/]+)/members/$"#, "^/api/0/teams/ & /members/$"),
        (#"(?:/[^/]*)*?/k/(?:/en)?/page17/(?<id>[^/]++)"#, "/page17/ & /k/"),
        (#".*[yY][oO][uU]tube\.com"#, "youtube.com"),
        (#"(?:album:|.*\.example\.org/a/)\d+"#, "album:|.example.org/a/"),
        (#"(?:https://example\.com/)?[0-9a-f]{12}"#, "<12>|https://example.com/"),
        (#"(?:https://\w+\.example\.com/)?[0-9a-f]{12}"#, "<12>|.example.com/"),
        (#"(?=.*needle).*(?!thread)"#, "needle"),
        (#".*(?i)Straße-Köln"#, "stra & e-k & ln"),
        (#".*Straße"#, "straße"),
        (#".*(?x) videos # a comment"# + "\n ?", "video"),
        (#".*(\w+)-to-\1"#, "-to-"),
        (#".*"#, ""),
    ])
    func takesTheTellingTexts(regex: String, expected: String) throws {
        #expect(spelled(RequiredTexts(try RegexTree(regex, caseless: false), anchoring: .start)) == expected)
    }

    @Test(arguments: [(RegexAnchoring.whole, "^/new$"), (.start, "^/new"), (.anywhere, "/new")])
    func anchoringAddsMarks(anchoring: RegexAnchoring, expected: String) throws {
        #expect(spelled(RequiredTexts(try RegexTree("/new", caseless: false), anchoring: anchoring)) == expected)
    }

    @Test(arguments: [
        ("(?i)/kiss", "/\u{212A}i\u{17F}S"), ("(?i)/\u{212A}i\u{17F}s", "/KISS"), ("/\u{212A}ilo", "/\u{212A}ilo"),
        ("(?i)/caf[é]/été", "/CAFÉ/ÉTÉ"), ("(?i)[a-z]{4}", "\u{17F}\u{212A}\u{17F}\u{212A}"),
        ("(?x)/video s # note\n ?", "/video"), ("/videos(?#note)*", "/video"), ("first(?i)é|été", "ÉTÉ"),
        ("(x)?(?(1)needle)/end", "/end"), ("/one(?=two)two", "/onetwo"), ("/one(?<=one)two(?!three)", "/onetwo"),
        (#"/(a+)-\1-end"#, "/aa-aa-end"), ("/(?:never){0}end", "/end"), ("/(?:again)+end", "/againagainend"),
        (#"(*UCP)\d{3}"#, "١٢٣"), ("/end$\n", "/end\n"), ("(?m)one$\n^two", "one\ntwo"), ("^^/end$$", "/end"),
        ("(?=needle)?other", "other"), ("(?:|prefix)", ""),
    ])
    func keepsAMatchThatIsEasyToLose(regex: String, subject: String) throws {
        for anchoring in RegexAnchoring.allCases {
            let parsed = try ParsedRegex(RegexSource(text: regex, anchoring: anchoring))
            #expect(try matches(RegexEngine.current.compile(parsed), subject))
            let texts = RequiredTexts(try #require(parsed.tree), anchoring: anchoring)
            #expect(texts.isEmpty || candidates(of: filter(of: [texts]), in: subject) == [0], "\(spelled(texts))")
        }
    }

    @Test(arguments: ["/a(*ACCEPT)needle", "needles{,3}", "(?[[a]&[b]])needle"])
    func doubtfulSyntaxGivesNoTreeToTakeTextsFrom(regex: String) throws {
        #expect(try ParsedRegex(RegexSource(text: regex)).tree == nil)
    }

    @Test func anEscapedSlashIsAText() throws {
        let table = try filter(ofRegexes: [#"/a\x{D800}b"#])
        var ids = SmallArray()
        ([0x2F, 0x61, 0xED, 0xA0, 0x80, 0x62] as [UInt8]).withBytes { table.addCandidates(in: $0, to: &ids) }
        #expect(Array(ids) == [0])
        #expect(candidates(of: table, in: "/a/b") == [])
    }

    @Test func aHugeRegexGivesFewTexts() throws {
        let words = (0..<300).map { "w\($0)" }.joined(separator: "|")
        let nested = String(repeating: "(?:", count: 20) + words + String(repeating: ")x.|y", count: 20)
        for regex in [String(repeating: "(?:a|b)", count: 300), String(repeating: "(?:a.)?", count: 300), nested] {
            #expect(RequiredTexts(try RegexTree(regex, caseless: false), anchoring: .whole).encoded.count < 10_000)
        }
    }

    @Test func statedTextsAreFoldedAndCombined() {
        #expect(RequiredTexts().isEmpty && RequiredTexts(anyOf: []).isEmpty && RequiredTexts(anyOf: ["a", ""]).isEmpty)
        let long = String(repeating: "é", count: 200)
        let table = filter(of: [RequiredTexts(anyOf: ["Cat", "@"]).and(RequiredTexts(anyOf: ["DOGS", long]))])
        for subject in ["cATdogs", "dogs@", "@" + long] { #expect(candidates(of: table, in: subject) == [0]) }
        for subject in ["", "cat", "dogs", "ca dogs", "@éé"] { #expect(candidates(of: table, in: subject) == []) }
    }

    // MARK: Filtering

    @Test func aListOfHostsBeatsTheScheme() throws {
        let hosts = (0..<300).map { #"tube\#($0)\.example"# }.joined(separator: "|")
        let table = try filter(ofRegexes: [#"https://(?:\#(hosts))/watch/\d+"#])
        #expect(candidates(of: table, in: "https://tube299.example/watch/1") == [0])
        #expect(candidates(of: table, in: "https://other.example/watch/1") == [])
    }

    @Test func aBareIDIsKnownByItsOpening() throws {
        let table = try filter(ofRegexes: [#"(?:https?://\w+\.example\.com/)?[0-9a-f]{12}"#])
        #expect(candidates(of: table, in: "0123456789ab") == [0])
        #expect(candidates(of: table, in: "http://a.example.com/0123456789ab") == [0])
        #expect(candidates(of: table, in: "http://a.example.org/0123456789ab") == [])
    }

    @Test func regexesThatDifferInANumberAreToldApart() throws {
        let table = TextFilter()
        for number in 0..<300 {
            let before = table.copy()
            let tree = try RegexTree(#"/api/.*/page\#(number)/\w+"#, caseless: false)
            table.insert(RequiredTexts(tree, anchoring: .whole), id: Int32(number))
            #expect(candidates(of: table, in: "/api/k/page\(number)/x") == [number])
            #expect(candidates(of: before, in: "/api/k/page\(number)/x") == [])
        }
        #expect(table.postings.count { $0.gram == table.postings[0].gram } < 20)
    }

    @Test func aRepeatedTextNamesEachEntryOnce() {
        let shared = RequiredTexts(anyOf: ["/same"])
        let table = filter(of: (0..<500).map { shared.and(RequiredTexts(anyOf: ["/same/", "/last\($0 % 2)"])) })
        let subject = String(repeating: "/same-", count: 2_000) + "/last0/last1"
        #expect(candidates(of: table, in: subject) == Array(0..<500))
    }

    @Test(arguments: RegexAnchoring.allCases, [false, true])
    func neverSkipsARegexThatMatches(anchoring: RegexAnchoring, isRichInLiterals: Bool) throws {
        var (matched, skipped) = (0, 0)
        for seed in 0..<5 {
            var dice = Dice(seed: seed)
            var regexes: [(compiled: any CompiledRegex, texts: RequiredTexts)] = []
            var subjects: [String] = []
            for _ in 0..<(isRichInLiterals ? 12 : 40) {
                let (source, subject) = isRichInLiterals ? dice.literalRegex() : (dice.regex(), dice.regexSubject())
                subjects.append(subject)
                let parsed = try ParsedRegex(
                    RegexSource(text: source, isCaseless: dice.chance(20), anchoring: anchoring))
                guard let tree = parsed.tree, let compiled = try? RegexEngine.current.compile(parsed) else {
                    continue
                }
                let texts = RequiredTexts(tree, anchoring: anchoring)
                if !texts.isEmpty { regexes.append((compiled, texts)) }
            }
            let table = filter(of: regexes.map(\.texts))
            for subject in subjects {
                let named = candidates(of: table, in: subject)
                #expect(Set(named).count == named.count)
                skipped += regexes.count - named.count
                for (id, regex) in regexes.enumerated() where (try? matches(regex.compiled, subject)) == true {
                    matched += 1
                    #expect(named.contains(id), "\(regex.compiled.source.text) on \(subject): \(spelled(regex.texts))")
                }
            }
        }
        #expect(matched > 20 && skipped > 200)
    }

    // MARK: Support

    private func filter(of entries: [RequiredTexts]) -> TextFilter {
        let filter = TextFilter()
        for (id, texts) in entries.enumerated() { filter.insert(texts, id: Int32(id)) }
        return filter
    }

    private func filter(ofRegexes regexes: [String]) throws -> TextFilter {
        filter(of: try regexes.map { RequiredTexts(try RegexTree($0, caseless: false), anchoring: .whole) })
    }

    private func candidates(of filter: TextFilter, in subject: String) -> [Int] {
        var ids = SmallArray()
        subject.withBytes { filter.addCandidates(in: $0, to: &ids) }
        return ids.map(Int.init).sorted()
    }

    private func matches(_ regex: any CompiledRegex, _ subject: String) throws -> Bool {
        let budget = WorkBudget.ofThisThread(MatchLimits())
        return try subject.withBytes { try regex.matches($0, budget: budget) }
    }

    private func spelled(_ texts: RequiredTexts) -> String {
        texts.encoded.withBytes { encoded in
            var clauses: [String] = []
            var offset = 0
            while offset < encoded.count {
                let clause = RequiredTexts.clause(at: offset, in: encoded)
                var texts: [String] = []
                offset = clause.lowerBound
                while offset < clause.upperBound {
                    let text = RequiredTexts.text(at: offset, in: encoded)
                    texts.append(spelled(Array(encoded[text])))
                    offset = text.upperBound
                }
                clauses.append(texts.joined(separator: "|"))
            }
            return clauses.joined(separator: " & ")
        }
    }

    private func spelled(_ text: RequiredTexts.Text) -> String {
        if text[0] == RequiredTexts.Opening.mark { return "<\(text[1])>" }
        if text.starts(with: RequiredTexts.startMark) { return "^" + spelled([0] + text.dropFirst(3)).dropFirst() }
        return String(utf8: text.map { $0 == RequiredTexts.boundary ? UInt8(ascii: "$") : $0 })
    }
}

extension Dice {
    /// A regex of long literals, with a subject that follows one way through it and so usually matches.
    fileprivate mutating func literalRegex(depth: Int = 2) -> (regex: String, subject: String) {
        let items = (0..<roll(1...4)).map { _ in literalItem(depth: depth) }
        return (items.map(\.regex).joined(), items.map(\.subject).joined())
    }

    private mutating func literalItem(depth: Int) -> (regex: String, subject: String) {
        guard depth > 0, chance(45) else {
            let long = String(repeating: "longé", count: 14)
            let word = pick(["video", "/", "://", "http", "com", "a", "ab", "tv/", "Kiss", "été", "日本", "17", long])
            guard chance(35) else { return (word, word) }
            return pick([
                ("(?i:kiss)", "\u{212A}I\u{17F}s"), ("(?i:été)", "ÉTé"), ("[aAb]", "A"), (#"\d{3}"#, "171"),
                (".{0,2}", "x/"),
                ("[^/]", "é"), ("(?i:[j-t]{2})", "\u{17F}\u{212A}"), ("^", ""), ("$", ""), ("(?m:$\n^)", "\n"),
                ("(?:/|$)", ""), ("(?:^|/)", "/"), ("(?!com)", ""), ("s?", ""), (#"\."#, "."),
            ])
        }
        let branches = (0..<pick([1, 1, 2, 2, 3, depth == 1 ? 18 : 2])).map { _ in literalRegex(depth: depth - 1) }
        let (body, subject) = (branches.map(\.regex).joined(separator: "|"), pick(branches).subject)
        if chance(8) { return ("(?=\(body)).+?", subject) }
        let (quantifier, rounds) = pick([("", 1), ("", 1), ("?", 0), ("?", 1), ("{0,2}", 2), ("{1,2}", 2), ("{2}", 2)])
        return ("(\(body))\(quantifier)", String(repeating: subject, count: rounds))
    }
}
