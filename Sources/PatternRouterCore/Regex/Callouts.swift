/// Judges the text that a group has just captured. A refusal makes the match backtrack.
package protocol CaptureChecker: AnyObject {
    func accepts(_ text: Bytes, in group: Int, budget: WorkBudget, converted: inout Conversions?) throws -> Bool
}

/// The values that users' types have made, by group. A group's last check is the one on the path that
/// matched, so its last value is the right one.
package typealias Conversions = [Int: any Sendable]

/// Answers the callouts of one match, for either engine. A callout is a place in a regex, written `(?C1)`,
/// at which the engine asks its caller whether to go on.
struct Callouts {
    /// Follows a group whose text must pass the `CaptureChecker`.
    static let checkCapture: String = "(?C1)"

    let subject: Bytes
    let budget: WorkBudget
    /// With none, the callouts are a user's own and always let the match go on.
    let checker: (any CaptureChecker)?
    var converted: Conversions?

    /// Returns false to make the match backtrack.
    mutating func check(group: Int, captured: Range<Int>) throws -> Bool {
        try budget.spend(64)
        return try checker?.accepts(subject.part(captured), in: group, budget: budget, converted: &converted) ?? true
    }
}
