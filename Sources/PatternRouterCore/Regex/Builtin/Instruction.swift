/// One step of a built-in regex's program.
///
/// A step either goes on or fails, and a failure resumes at the latest choice point. Steps keep their numbers
/// in registers: first the start and end of each group, then those that loops and atomic groups need.
package enum Instruction: Sendable {
    /// How often a loop runs.
    package struct Count: Sendable {
        let min: UInt16
        /// Zero stands for no limit, since a loop that never runs is not compiled.
        let limit: UInt16
        let greed: RegexTree.Greed

        var max: Int { limit == 0 ? .max : Int(limit) }
    }

    // Steps that read the subject.

    /// Matches some bytes of the program's `text`.
    case literal(start: Int32, length: Int32)
    case set(Int32)
    /// Repeats a set, with one choice point however long the run is. It can end only before `nextByte`, if known.
    case run(set: Int32, Count, nextByte: UInt8?)
    case assertion(RegexTree.Assertion)
    /// `\b` or `\B`, for a set of word characters.
    case boundary(set: Int32, isNegated: Bool)
    case backReference(group: Int32, isCaseless: Bool)
    /// Moves back some characters, to where a lookbehind starts.
    case stepBack(Int32)
    /// Asks the `CaptureChecker` about the group that has just ended.
    case check(group: Int32)

    // Steps that choose where to go on.

    case jump(to: Int32)
    /// Goes on, leaving a choice point at the target. Unless `nextByte` is there, it jumps at once.
    case fork(to: Int32, nextByte: UInt8?)
    /// Jumps, leaving a choice point at the next step.
    case lazyFork(to: Int32)
    /// Enters a counted loop's body, leaves the loop, or forks between the two.
    case loop(counter: Int32, Count, exit: Int32)
    /// Leaves a loop whose body has just matched nothing, if it had run `min` times before that.
    case exitIfEmpty(start: Int32, counter: Int32, min: UInt16, exit: Int32)
    case jumpIfUnset(group: Int32, to: Int32)
    /// Goes the way that the match went from this `MemoPoint` and position before, or else notes that it is on its way.
    case visit(Int32)
    case fail
    case match(mustBeAtEnd: Bool)

    // Steps that write a register. Backtracking undoes them.

    case savePosition(Int32)
    case reset(Int32)
    case add(Int32, to: Int32)
    /// Forgets what some groups have captured.
    case unset(first: Int32, last: Int32)

    // The two ends of an atomic group or a lookaround.

    /// Notes the stack's height in a register, and the position in the next one.
    case mark(Int32)
    /// Drops the choice points made since the `mark`, and may go back to its position.
    case cut(Int32, rewinds: Bool)
}
