import Foundation

/// A regex's memoized program, which both engines turn to when a match takes long. Few ever do, so it is compiled then.
///
/// `@unchecked` is safe because `compiled` is touched only under the lock.
final class MemoizedForm: @unchecked Sendable {
    /// One for all, since it is rarely taken and never held for long.
    private static let lock: NSLock = NSLock()

    private var compiled: BuiltinRegex??

    /// Nil when the regex cannot be memoized, or needs PCRE2. The source must always be the same.
    func regex(for source: RegexSource) -> BuiltinRegex? {
        if let known = Self.lock.withLock({ compiled }) { return known }
        let compiler = try? RegexCompiler(ParsedRegex(ofAnyLength: source), memoizes: true)
        let regex = compiler.flatMap { $0.isMemoized ? BuiltinRegex($0, source: source) : nil }
        Self.lock.withLock { compiled = .some(regex) }
        return regex
    }
}
