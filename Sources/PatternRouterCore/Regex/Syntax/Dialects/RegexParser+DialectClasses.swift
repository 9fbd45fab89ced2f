// Classes in Python and JavaScript, and letter case in ICU too. Each dialect has its own idea of which
// letters are equal. So a caseless class is given every case of its members, and needs no folding when it is matched.
extension RegexParser {
    static var surrogates: ClosedRange<UInt32> { 0xD800...0xDFFF }

    /// Reads a class, from after its `[`.
    mutating func readDialectClass(from start: Int) throws(Failure) -> RegexSet {
        let isNegated = scanner.skip("^")
        let firstMember = scanner.offset
        var set = RegexSet()
        // In Python a `]` that comes first is a member. In JavaScript `[]` is empty, so `[^]` is any character.
        while (dialect == .python && scanner.offset == firstMember) || !scanner.skip("]") {
            let memberStart = scanner.offset
            let first = try readDialectMember(ofClassAt: start)
            let last = !scanner.isAt("-]") && scanner.skip("-") ? try readDialectMember(ofClassAt: start) : nil
            if case .character(let low) = first, case .character(let high) = last {
                guard low <= high else { throw invalid("this range is out of order", at: memberStart) }
                try insert(low...high, into: &set, at: memberStart)
                continue
            }
            // JavaScript reads `[\w-.]` as three members.
            guard last == nil || dialect == .javaScript else { throw rangeOfSet(at: memberStart) }
            for member in last.map({ [first, .character(UInt32(UInt8.hyphen)), $0] }) ?? [first] {
                switch member {
                case .character(let character): try insert(character...character, into: &set, at: memberStart)
                case .set(let named): set.insert(named: named)
                }
            }
        }
        return isNegated ? set.inverted : set
    }

    mutating func readDialectMember(ofClassAt classStart: Int) throws(Failure) -> Member {
        let start = scanner.offset
        guard scanner.current != nil else { throw invalid("this class is never closed", at: classStart) }
        // ICU, unlike the others, skips these in a class too.
        if dialect == .icu, options.contains(.extended), scanner.skipPatternSpace() || scanner.isAt("#") {
            throw unsupported("a blank or a comment in a class", at: start)
        }
        guard scanner.skip("\\") else { return .character(scanner.readCharacter()) }
        if dialect == .icu { return try readICUMember(from: start) }
        return dialect == .python ? try readPythonMember(from: start) : try readJavaScriptMember(from: start)
    }

    mutating func insert(_ range: ClosedRange<UInt32>, into set: inout RegexSet, at start: Int) throws(Failure) {
        if range.overlaps(Self.surrogates) {
            guard range.lowerBound < 0xD800, range.upperBound > 0xDFFF else {
                throw unsupported("half of a surrogate pair", at: start)
            }
            // No text holds a surrogate, and `EscapedSlash` must not pass for one.
            set.insert(range.lowerBound...0xD7FF, caseless: false)
            set.insert(0xE000...range.upperBound, caseless: false)
            // JavaScript's range holds both halves of every character beyond U+FFFF.
            if dialect == .javaScript { set.insert(0x10000...0x10FFFF, caseless: false) }
        } else {
            set.insert(range, caseless: false)
        }
        guard options.contains(.caseless) else { return }
        // Only the first two planes have cased letters.
        let searched = min(range.lowerBound, 0x20000)..<min(range.upperBound + 1, 0x20000)
        classWork += searched.count
        guard classWork <= Self.maxClassWork else {
            throw unsupported("so many wide ranges that ignore case", at: start)
        }
        for character in searched where Unicode.Scalar(character)?.properties.changesWhenCaseMapped == true {
            for other in cases(of: character) where !range.contains(other) {
                set.insert(other...other, caseless: false)
            }
        }
    }

    /// The set that a literal character stands for, when case is ignored and PCRE2 would give it other cases.
    func ownCases(of character: UInt32) -> RegexSet? {
        guard options.contains(.caseless), dialect != .icu, !Self.hasUsualCases(character) else { return nil }
        let own = cases(of: character)
        guard own != CaseFolding.variants(of: character) else { return nil }
        return RegexSet(ranges: own.map { $0...$0 })
    }

    /// The character and all that equal it when case is ignored.
    private func cases(of character: UInt32) -> [UInt32] {
        if Self.hasUsualCases(character) || options.contains(.ascii) {
            return character < 128 && UInt8(character).isLetter ? [character, character ^ 0x20] : [character]
        }
        guard dialect != .javaScript else { return Self.javaScriptCases(of: character) }
        // ICU differs from Python only in keeping the Turkish letters apart.
        let isTurkish = dialect == .icu && Self.pythonCases(of: character).contains(0x131)
        return isTurkish ? CaseFolding.variants(of: character) : Self.pythonCases(of: character)
    }

    /// True for most of ASCII, which spares it a look in Unicode's tables.
    private static func hasUsualCases(_ character: UInt32) -> Bool {
        character < 128 && !UInt8(character).lowercased.isOne(of: "iks")
    }
}
