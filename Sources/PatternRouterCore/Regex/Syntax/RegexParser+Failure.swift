extension RegexParser {
    /// Why a regex has no tree.
    package final class Failure: Error {
        package enum Kind {
            /// No version of PCRE2 compiles it, or it is in another dialect, for which the parser has the last word.
            case invalid
            /// It may be right, but only PCRE2 can tell.
            case needsPCRE2
            /// It has `{,n}`, or a count with blanks: text up to PCRE2 10.42, and a count from 10.43.
            case ambiguousCount
        }

        package let kind: Kind
        /// The place and the cause. The cause says "needs PCRE2" unless the kind is `invalid`.
        package let patternError: PatternError

        fileprivate init(kind: Kind, patternError: PatternError) {
            (self.kind, self.patternError) = (kind, patternError)
        }
    }

    @inline(never)  // saves 8 KB
    func invalid(_ fault: String, at offset: Int, fix: String? = nil) -> Failure {
        failure(.invalid, "The regex does not compile: \(fault).", at: offset, fix: fix)
    }

    func unsupported(_ feature: String, at offset: Int) -> Failure {
        dialect == .pcre2
            ? failure(.needsPCRE2, "The regex needs PCRE2 for \(feature).", at: offset, fix: nil)
            : failure(.invalid, "This dialect does not support \(feature).", at: offset, fix: nil)
    }

    func ambiguousCount(min: Int?, max: Int?, at offset: Int) -> Failure {
        let count = min == max ? "\(min ?? 0)" : "\(min ?? 0),\(max.map(String.init) ?? "")"
        return failure(
            .ambiguousCount, "The regex needs PCRE2 for these braces, which are text up to 10.42 and a count after.",
            at: offset, fix: "Write {\(count)} for a count, or \\{ for a brace.")
    }

    private func failure(_ kind: Failure.Kind, _ cause: String, at offset: Int, fix: String?) -> Failure {
        let error = PatternError(pattern: scanner.text, offset: offset, cause: cause, fix: fix)
        return Failure(kind: kind, patternError: error)
    }
}
