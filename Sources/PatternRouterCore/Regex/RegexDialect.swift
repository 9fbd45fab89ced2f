/// The language that a regex was written in.
///
/// ```swift
/// try RegexRoute(#"^/tag/(?P<tag>\w+)/\Z"#, dialect: .python)
/// ```
///
/// A regex matches what its own engine would, or is refused when it is compiled. See <doc:Regexes>.
public struct RegexDialect: Hashable, Sendable, CustomStringConvertible {
    enum Language: String {
        case pcre2
        case python
        case javaScript = "javascript"
        case icu
    }

    let language: Language

    /// PCRE2's syntax, in which `.` matches a line break.
    public static let pcre2: RegexDialect = RegexDialect(language: .pcre2)
    /// The `re` module on text, as in Python 3.11.
    public static let python: RegexDialect = RegexDialect(language: .python)
    /// `RegExp` with no flags, though a character beyond U+FFFF counts as one.
    public static let javaScript: RegexDialect = RegexDialect(language: .javaScript)
    /// `NSRegularExpression` with no options.
    public static let icu: RegexDialect = RegexDialect(language: .icu)

    /// The name that a route file gives it: `pcre2`, `python`, `javascript` or `icu`.
    public var description: String { language.rawValue }
}
