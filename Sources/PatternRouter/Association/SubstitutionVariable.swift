import Foundation

/// The texts that `$(name)` stands for. Plain ones are looked up, since `$(lang)` alone has hundreds.
struct SubstitutionVariable: Sendable {
    let values: [Glob]
    /// The values that have a wildcard.
    private(set) var globs: [Glob] = []
    /// The lengths of the others.
    private(set) var lengths: Set<Int> = []
    private var texts: Set<[UInt32]> = []
    private var foldedTexts: Set<[UInt32]> = []

    init(_ written: [String]) {
        values = written.map(Glob.init)
        for value in values {
            let text = value.tokens.compactMap(\.character)
            guard text.count == value.tokens.count else {
                globs.append(value)
                continue
            }
            lengths.insert(text.count)
            texts.insert(text)
            foldedTexts.insert(text.map(CaseFolding.fold))
        }
    }

    func hasPlainValue(_ text: ArraySlice<UInt32>, isFolded: Bool) -> Bool {
        (isFolded ? foldedTexts : texts).contains(Array(text))
    }

    // MARK: Apple's own

    static let builtInNames: [String] = ["alpha", "upper", "lower", "alnum", "digit", "xdigit", "region", "lang"]

    static func builtIn(_ name: String) -> SubstitutionVariable? {
        switch name {
        case "region": regions
        case "lang": languages
        default: characterClasses[name]
        }
    }

    /// Foundation also lists groups of regions, such as `EU` and `419`, which Apple's list of ISO codes lacks.
    private static let regions: SubstitutionVariable = SubstitutionVariable(
        Locale.Region.isoRegions.map(\.identifier)
            .filter { $0.utf8.allSatisfy(\.isLetter) && !["EU", "EZ", "QO", "UN", "ZZ"].contains($0) }.sorted())
    private static let languages: SubstitutionVariable = SubstitutionVariable(
        Locale.LanguageCode.isoLanguageCodes.map(\.identifier).sorted())
    private static let characterClasses: [String: SubstitutionVariable] = {
        let (lower, digits) = ("abcdefghijklmnopqrstuvwxyz", "0123456789")
        let upper = lower.uppercased()
        return [
            "alpha": lower + upper, "upper": upper, "lower": lower, "alnum": lower + upper + digits, "digit": digits,
            "xdigit": digits + "abcdefABCDEF",
        ].mapValues { SubstitutionVariable($0.map(String.init)) }
    }()
}
