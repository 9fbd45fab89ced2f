/// The code that runs regexes, which is chosen when the package is built.
///
/// ```swift
/// print(RegexEngine.current)  // "PCRE2 10.42" on Linux, "built-in" on iOS
/// ```
package struct RegexEngine: Hashable, Sendable, CustomStringConvertible {
    private let name: String

    /// The system's PCRE2 library, used on Linux, and on macOS in a build with `PATTERN_ROUTER_ENGINE=pcre2`.
    package static let pcre2: RegexEngine = RegexEngine(name: "PCRE2")
    /// The library's own matcher. It gives PCRE2's results, and refuses the rarer syntax when a route is added.
    package static let builtin: RegexEngine = RegexEngine(name: "built-in")

    /// The engine's name, with PCRE2's version where it is linked: `PCRE2 10.42` or `built-in`.
    package var description: String { name + (self == .pcre2 ? Self.pcre2Version : "") }
}

#if !WITHOUT_PCRE2 && canImport(CPCRE2)
    extension RegexEngine {
        /// The engine of this build.
        package static var current: RegexEngine { .pcre2 }

        private static var pcre2Version: String { " " + PCRE2Regex.version }

        package func compile(_ parsed: ParsedRegex) throws(PatternError) -> any CompiledRegex {
            guard self == .pcre2 else { return try BuiltinRegex(parsed) }
            guard parsed.source.dialect != .pcre2 else { return try PCRE2Regex(parsed) }
            // The parser is the judge of another dialect. What PCRE2 cannot run is left to the built-in matcher.
            guard let text = RegexPrinter.text(of: try parsed.requireTree()),
                let regex = try? PCRE2Regex(parsed, translation: text)
            else { return try BuiltinRegex(parsed) }
            return regex
        }

        /// Compiles the regex that a pattern has become, which PCRE2 needs no tree for.
        func compile(generated source: RegexSource, needsUTF: Bool) throws(PatternError) -> any CompiledRegex {
            guard self == .pcre2 else { return try BuiltinRegex(ParsedRegex(ofAnyLength: source)) }
            return try PCRE2Regex(source, PCRE2Regex.Settings(generated: source.text, needsUTF: needsUTF), names: [])
        }
    }
#else
    extension RegexEngine {
        /// The engine of this build.
        package static var current: RegexEngine { .builtin }

        private static var pcre2Version: String { "" }

        func compile(_ parsed: ParsedRegex) throws(PatternError) -> any CompiledRegex { try BuiltinRegex(parsed) }

        func compile(generated source: RegexSource, needsUTF: Bool) throws(PatternError) -> any CompiledRegex {
            try BuiltinRegex(ParsedRegex(ofAnyLength: source))
        }
    }
#endif
