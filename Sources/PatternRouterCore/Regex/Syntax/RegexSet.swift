/// The characters that a class, a dot or an escape such as `\d` matches.
///
/// ASCII members are a bitmap, with case and negation already applied. The others stay as they were written,
/// as ranges and Unicode categories, and are worked out for one character at a time. So making a set never
/// walks through Unicode.
package struct RegexSet: Sendable, Hashable {
    /// Bit `n` is set when character `n` is a member.
    package private(set) var asciiLow: UInt64 = 0
    /// Bit `n` is set when character `64 + n` is a member.
    package private(set) var asciiHigh: UInt64 = 0
    // These four describe only the characters beyond ASCII.
    private(set) var ranges: [ClosedRange<UInt32>] = []
    private(set) var categories: UnicodeCategories = []
    private(set) var rangesAreCaseless: Bool = false
    private(set) var isNegated: Bool = false

    package static let any: RegexSet = RegexSet().inverted
    static let notNewline: RegexSet = RegexSet(ascii: "\n\n").inverted

    package static var slash: RegexSet { RegexSet(ascii: "//") }

    init() {}

    /// Makes a set from the first and last character of each ASCII range, and the categories of its other members.
    init(ascii bounds: StaticString, beyond categories: UnicodeCategories = []) {
        self.categories = categories
        bounds.withUTF8Buffer { bounds in
            for index in stride(from: 0, to: bounds.count, by: 2) {
                insert(UInt32(bounds[index])...UInt32(bounds[index + 1]), caseless: false)
            }
        }
    }

    /// Makes the set of all characters in some categories.
    init(_ categories: UnicodeCategories) {
        self.categories = categories
        for character: UInt32 in 0..<128 where categories.contains(UnicodeCategories(of: character)) {
            insertASCII(character)
        }
    }

    /// Makes the set of some ranges, or of the gaps between them.
    init(ranges: [ClosedRange<UInt32>], isNegated: Bool = false) {
        var gapStart: UInt32 = 0
        for range in ranges.sortedStably(by: { $0.lowerBound < $1.lowerBound }) {
            if !isNegated { insert(range, caseless: false) }
            if isNegated, gapStart < range.lowerBound { insert(gapStart...range.lowerBound - 1, caseless: false) }
            gapStart = max(gapStart, range.upperBound + 1)
        }
        if isNegated, gapStart <= 0x10FFFF { insert(gapStart...0x10FFFF, caseless: false) }
    }

    /// Whether it is the `.` of some dialect: every character, or all but line breaks.
    package var isDot: Bool { [.any, .notNewline, RegexParser.javaScriptDot, RegexParser.icuDot].contains(self) }

    /// False only when every member is ASCII.
    package var mayHoldNonASCII: Bool { isNegated ? categories != .all : !ranges.isEmpty || !categories.isEmpty }

    /// True only when every character beyond ASCII is a member.
    package var holdsAllNonASCII: Bool { isNegated ? ranges.isEmpty && categories.isEmpty : categories == .all }

    /// The rough cost of `contains` for a character beyond ASCII, where 1 is a comparison or two.
    var costBeyondASCII: Int { rangesAreCaseless ? 200 + 4 * ranges.count : 8 + ranges.count }

    var inverted: RegexSet {
        var set = self
        (set.asciiLow, set.asciiHigh) = (~asciiLow, ~asciiHigh)
        if ranges.isEmpty {
            set.categories = UnicodeCategories.all.subtracting(categories)
        } else {
            set.isNegated.toggle()
        }
        return set
    }

    package func contains(_ character: UInt32) -> Bool {
        if character < 128 { return (character < 64 ? asciiLow : asciiHigh) &>> UInt64(character & 63) & 1 != 0 }
        return lists(character) != isNegated
    }

    @inline(never)  // saves 3 KB
    private func lists(_ character: UInt32) -> Bool {
        if !categories.isEmpty, categories.contains(UnicodeCategories(of: character)) { return true }
        guard rangesAreCaseless else { return ranges.contains { $0.contains(character) } }
        return CaseFolding.variants(of: character).contains { variant in ranges.contains { $0.contains(variant) } }
    }

    /// Adds a range to a set that has not been inverted. All of a set's ranges must agree on `caseless`.
    @inline(never)  // saves 5 KB
    mutating func insert(_ range: ClosedRange<UInt32>, caseless: Bool) {
        if range.upperBound >= 128 {
            ranges.append(max(range.lowerBound, 128)...range.upperBound)
            rangesAreCaseless = caseless
        }
        for character in min(range.lowerBound, 128)..<min(range.upperBound + 1, 128) {
            insertASCII(character)
            if caseless, UInt8(character).isLetter { insertASCII(character ^ 0x20) }
        }
        guard caseless else { return }
        for (letter, other) in CaseFolding.pairsAcrossASCII {
            guard range.contains(letter) || range.contains(letter ^ 0x20) || range.contains(other) else { continue }
            insertASCII(letter)
            insertASCII(letter ^ 0x20)
            ranges.append(other...other)
        }
    }

    /// Adds a named set, such as `\d` or `[:alpha:]`. Those are not negated, and ignore `(?i)`.
    mutating func insert(named set: RegexSet) {
        asciiLow |= set.asciiLow
        asciiHigh |= set.asciiHigh
        categories.formUnion(set.categories)
        ranges += set.ranges
    }

    /// Adds any set whose ranges have their case. False when both have members beyond ASCII that one set cannot state.
    mutating func formUnion(_ other: RegexSet) -> Bool {
        (asciiLow, asciiHigh) = (asciiLow | other.asciiLow, asciiHigh | other.asciiHigh)
        guard other.mayHoldNonASCII else { return true }
        guard mayHoldNonASCII else {
            (ranges, categories, isNegated) = (other.ranges, other.categories, other.isNegated)
            return true
        }
        guard !isNegated || categories.isEmpty, !other.isNegated || other.categories.isEmpty else { return false }
        if isNegated { (ranges, isNegated) = (RegexSet(ranges: ranges, isNegated: true).ranges, false) }
        ranges += other.isNegated ? RegexSet(ranges: other.ranges, isNegated: true).ranges : other.ranges
        categories.formUnion(other.categories)
        return true
    }

    private mutating func insertASCII(_ character: UInt32) {
        if character < 64 { asciiLow |= 1 &<< UInt64(character) } else { asciiHigh |= 1 &<< UInt64(character - 64) }
    }
}

// The named sets. `unicode` is whether the regex starts with `(*UCP)`.
extension RegexSet {
    static let horizontalSpace: RegexSet = RegexSet(ascii: "\t\t  ", beyond: .horizontalSpace)
    static let verticalSpace: RegexSet = RegexSet(ascii: "\n\r", beyond: .verticalSpace)

    static let icuWord: RegexSet = RegexSet([
        .alphabeticOrJoiner, .digit, UnicodeCategories(named: "M") ?? [], UnicodeCategories(.connectorPunctuation),
    ])

    static func digit(unicode: Bool) -> RegexSet { RegexSet(ascii: "09", beyond: unicode ? .digit : []) }

    static func space(unicode: Bool) -> RegexSet {
        RegexSet(ascii: "\t\r  ", beyond: unicode ? [.horizontalSpace, .verticalSpace] : [])
    }

    static func word(unicode: Bool) -> RegexSet {
        RegexSet(ascii: "09AZ__az", beyond: unicode ? [.letter, .number] : [])
    }

    /// From 10.43, PCRE2 adds non-spacing marks and connector punctuation under `(*UCP)`.
    static func pcre2Word(unicode: Bool) -> RegexSet {
        guard unicode, RegexEngine.pcre2Release >= 43 else { return word(unicode: unicode) }
        return RegexSet([
            .letter, .number, UnicodeCategories(.nonspacingMark), UnicodeCategories(.connectorPunctuation),
        ])
    }

    /// The set of `[:name:]`.
    static func posix(_ name: String, unicode: Bool) -> RegexSet? {
        func set(_ ascii: StaticString, _ categories: UnicodeCategories = []) -> RegexSet {
            RegexSet(ascii: ascii, beyond: unicode ? categories : [])
        }
        return switch name {
        case "alnum": set("09AZaz", [.letter, .number])
        case "alpha": set("AZaz", .letter)
        case "ascii": set("\0\u{7F}")
        case "blank": set("\t\t  ", .horizontalSpace)
        case "cntrl": set("\0\u{1F}\u{7F}\u{7F}", .control)
        case "digit": digit(unicode: unicode)
        case "graph": set("!~")
        case "lower": set("az", .lowercase)
        case "print": set(" ~")
        case "punct": set("!/:@[`{~")
        case "space": space(unicode: unicode)
        case "upper": set("AZ", .uppercase)
        case "word": pcre2Word(unicode: unicode)
        case "xdigit": set("09AFaf")
        default: nil
        }
    }

    /// The set of `\p{name}`, for the general categories and PCRE2's own unions of them.
    static func property(_ name: String) -> RegexSet? {
        switch name {
        case "Any": any
        case "L&": RegexSet([.uppercase, .lowercase, .titlecase])
        case "Xan": RegexSet([.letter, .number])
        case "Xsp", "Xps": space(unicode: true)
        default: UnicodeCategories(named: name).map(RegexSet.init)
        }
    }
}
