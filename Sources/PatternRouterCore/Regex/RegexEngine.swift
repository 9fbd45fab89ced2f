/// The code that runs regexes, which is chosen when the package is built.
package enum RegexEngine: Sendable, CustomStringConvertible {
    /// The system's PCRE2 library, used on Linux, and on macOS in a build with `PATTERN_ROUTER_ENGINE=pcre2`.
    case pcre2
    /// The library's own matcher. It gives PCRE2's results, and refuses the rarer syntax when a route is added.
    case builtin

    #if !WITHOUT_PCRE2 && canImport(CPCRE2)
        package static var current: RegexEngine { .pcre2 }
        /// The 42 of PCRE2 10.42. The built-in matcher follows the version that is linked, or else that one.
        static var pcre2Release: Int { PCRE2Regex.release }
    #else
        package static var current: RegexEngine { .builtin }
        static var pcre2Release: Int { 42 }
    #endif

    package var description: String { self == .pcre2 ? "PCRE2 10.\(Self.pcre2Release)" : "built-in" }

    package func compile(_ parsed: ParsedRegex) throws(PatternError) -> any CompiledRegex {
        #if !WITHOUT_PCRE2 && canImport(CPCRE2)
            if self == .pcre2, let regex = try PCRE2Regex.compile(parsed) { return regex }
        #endif
        return try BuiltinRegex(parsed)
    }

    /// Takes the regex that a pattern has become. That cannot be at fault, so it is compiled only when first run.
    func program(generated source: RegexSource, groupCount: Int, needsUTF: Bool) -> any RegexProgram {
        #if !WITHOUT_PCRE2 && canImport(CPCRE2)
            let settings = PCRE2Regex.Settings(generated: source.text, needsUTF: needsUTF)
            if self == .pcre2 { return PCRE2Regex(source, settings, groupCount: groupCount) }
        #endif
        return DeferredRegex(source, isFallback: false)
    }
}
