import Foundation

/// A pattern, regex or type that was refused, with the place, the cause and, where one is known, the fix.
///
/// ```text
/// Unknown type "nubmer".
///   /post/:[id:nubmer]
///              ^
/// Did you mean "number"?
/// ```
public struct PatternError: LocalizedError, Hashable, CustomStringConvertible {
    /// The text that was refused.
    public let pattern: String
    /// Where the fault is, in UTF-8 bytes from the start of ``pattern``.
    public let offset: Int
    /// What is wrong, as a sentence.
    public let cause: String
    /// What to write instead, as a sentence.
    public let fix: String?

    /// Makes an error, for a definition that reads patterns of its own.
    public init(pattern: String, offset: Int, cause: String, fix: String? = nil) {
        self.pattern = pattern
        self.offset = min(max(offset, 0), pattern.utf8.count)
        self.cause = cause
        self.fix = fix
    }

    /// The cause, the pattern with a caret under the fault, and the fix.
    public var description: String {
        let before = String(utf8: pattern.utf8.prefix(offset))
        let after = String(utf8: pattern.utf8.dropFirst(offset))
        let lead = (before.count > 70 ? "…" : "") + String(before.suffix(70)).printable
        let tail = String(after.prefix(70)).printable + (after.count > 70 ? "…" : "")
        let caret = String(repeating: " ", count: lead.count) + "^"
        return [cause.printable, "  " + lead + tail, "  " + caret, fix?.printable].compactMap { $0 }
            .joined(separator: "\n")
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }
}
