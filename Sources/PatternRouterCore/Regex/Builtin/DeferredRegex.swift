import Foundation

/// A regex for the built-in matcher that is compiled when it is first run, since most of a table's never are.
///
/// `@unchecked` is safe because `compiled` is touched only under the lock.
final class DeferredRegex: RegexProgram, @unchecked Sendable {
    private let source: RegexSource
    /// Whether it is what both engines turn to when a match takes long. That one is memoized, if the regex can be.
    private let isFallback: Bool
    private let lock: NSLock = NSLock()
    private var compiled: Result<BuiltinRegex, PatternError>?

    init(_ source: RegexSource, isFallback: Bool) { (self.source, self.isFallback) = (source, isFallback) }

    /// A failure for a regex that needs PCRE2.
    var regex: Result<BuiltinRegex, PatternError> {
        lock.withLock {
            let regex = compiled ?? Result(catching: compile)
            compiled = regex
            return regex
        }
    }

    private func compile() throws(PatternError) -> BuiltinRegex {
        let compiler = try RegexCompiler(ParsedRegex(ofAnyLength: source), memoizes: isFallback)
        return BuiltinRegex(compiler, source: source, isFallback: isFallback)
    }

    func match(_ subject: Bytes, budget: WorkBudget, checker: (any CaptureChecker)?) throws -> RegexGroups? {
        try regex.get().match(subject, budget: budget, checker: checker)
    }
}
