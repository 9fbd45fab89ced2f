/// A set of Unicode's general categories, a bit for each.
///
/// U+0085 and U+180E have bits of their own, because PCRE2 counts them as spaces and Unicode does not. With
/// those two, every named set of a regex, and its inverse, is a set of categories beyond ASCII. For ICU's sets each
/// category has a second bit, 32 places up, for its members that are alphabetic or are one of the two joiners.
struct UnicodeCategories: OptionSet, Sendable, Hashable {
    let rawValue: UInt64

    private static let table: [(name: String, category: Unicode.GeneralCategory)] = [
        ("Lu", .uppercaseLetter), ("Ll", .lowercaseLetter), ("Lt", .titlecaseLetter), ("Lm", .modifierLetter),
        ("Lo", .otherLetter), ("Nd", .decimalNumber), ("Nl", .letterNumber), ("No", .otherNumber),
        ("Mn", .nonspacingMark), ("Mc", .spacingMark), ("Me", .enclosingMark), ("Pc", .connectorPunctuation),
        ("Pd", .dashPunctuation), ("Ps", .openPunctuation), ("Pe", .closePunctuation), ("Pi", .initialPunctuation),
        ("Pf", .finalPunctuation), ("Po", .otherPunctuation), ("Sm", .mathSymbol), ("Sc", .currencySymbol),
        ("Sk", .modifierSymbol), ("So", .otherSymbol), ("Zs", .spaceSeparator), ("Zl", .lineSeparator),
        ("Zp", .paragraphSeparator), ("Cc", .control), ("Cf", .format), ("Cs", .surrogate), ("Co", .privateUse),
        ("Cn", .unassigned),
    ]
    private static let nextLine: Self = Self(rawValue: 1 << 30)
    private static let vowelSeparator: Self = Self(rawValue: 1 << 31)

    static var all: Self { Self(rawValue: .max) }
    static let letter: Self = Self(named: "L") ?? []
    static let uppercase: Self = Self(.uppercaseLetter)
    static let lowercase: Self = Self(.lowercaseLetter)
    static let titlecase: Self = Self(.titlecaseLetter)
    static let number: Self = Self(named: "N") ?? []
    static let digit: Self = Self(.decimalNumber)
    static let alphabeticOrJoiner: Self = Self(rawValue: .max << 32)
    static let alphabetic: Self = alphabeticOrJoiner.subtracting(Self(.format))
    static let control: Self = [Self(.control), nextLine]
    static let horizontalSpace: Self = [Self(.spaceSeparator), vowelSeparator]
    static let verticalSpace: Self = [Self(.lineSeparator), Self(.paragraphSeparator), nextLine]
}

extension UnicodeCategories {
    /// The one category of a character.
    init(of character: UInt32) {
        switch character {
        case 0x85: self = .nextLine
        case 0x180E: self = .vowelSeparator
        default:
            let properties = Unicode.Scalar(character)?.properties
            let isUpper = properties?.isAlphabetic == true || character == 0x200C || character == 0x200D
            self.init(properties?.generalCategory ?? .surrogate)
            if isUpper { formIntersection(.alphabeticOrJoiner) } else { subtract(.alphabeticOrJoiner) }
        }
    }

    /// The categories for a name such as `Lu`, or `L` for all letters.
    @inline(never)  // saves 3 KB
    init?(named name: String) {
        self = []
        for entry in Self.table where entry.name == name || entry.name.prefix(1) == name {
            insert(Self(entry.category))
            if entry.category == .control { insert(.nextLine) }
            if entry.category == .format { insert(.vowelSeparator) }
        }
        if isEmpty { return nil }
    }

    @inline(never)  // saves 2 KB
    init(_ category: Unicode.GeneralCategory) {
        self.init(
            rawValue: (1 | 1 << 32) << (Self.table.firstIndex { $0.category == category } ?? Self.table.count - 1))
    }
}
