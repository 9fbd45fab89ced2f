// Backtracking is slow because it reaches the same choice at the same position again and again. `(a+)+b` on thirty
// letters has half a billion paths, but only sixty such places. So a memoized program has a `visit` before each choice,
// and notes how the match went on from there. No place is then explored twice, and the time is linear in the subject.
//
// That is sound as long as nothing else decides the outcome. A point lists what else does:
//
//     A counted loop around it        its count picks the row
//     A condition on a group          whether the group is set picks the row
//     A loop that may match nothing   there is no note until its iteration has moved on
//     An atomic group or lookaround   the outcome is whether the body reaches its end, where, and what it captures
//     A value that a type checks      the check depends on where the value starts, so a failure is not noted
//
// A back reference depends on a group's text. A regex that has one is not memoized.

/// A choice in a memoized program, and the constructs around it up to the nearest atomic group or lookaround.
struct MemoPoint: Sendable {
    /// The point's first row in the memo. It has one for each combination of its counts.
    var firstRow: Int = 0
    /// Each loop's counter, and the count from which all are alike.
    var counters: [(register: Int32, highest: Int)] = []
    /// The groups that the regex has conditions on.
    var testedGroups: [Int32] = []
    /// The register that has the start of the innermost iteration which may match nothing.
    var iterationStart: Int32?
    /// The instruction that ends the atomic group or lookaround.
    var bodyEnd: Int32?
    var isInCheckedValue: Bool = false

    /// Nil when there is no note to make or read here.
    func row(at position: Int, stack: BacktrackStack) -> Int? {
        if let iterationStart, stack[iterationStart] == position { return nil }
        let setGroups = testedGroups.reduce(0) { 2 * $0 + (stack[2 * $1 + 1] < 0 ? 0 : 1) }
        return firstRow + counters.reduce(setGroups) { $0 * ($1.highest + 1) + min(stack[$1.register], $1.highest) }
    }
}

/// What one match has learned, by row and position. A row takes memory only once it has a note.
struct MatchMemo {
    /// One link of a list: what a body wrote to a group's register on its way from some place to its end. The last has
    /// no register, and gives the position of that end. The places on one path share the tail of their lists.
    typealias Write = (register: Int32, value: Int32, next: Int32)

    /// Past this, no new row is made, and only the work limit bounds the match. It is 2,000 rows of a 64 KiB subject.
    private static var maxBytes: Int { 16 << 20 }

    private let positionCount: Int
    /// A bit for each position from which the match fails.
    private var failures: [[UInt64]]
    /// For each position, the start of its list in `writes`, or -1.
    private var ends: [[Int32]]
    private(set) var writes: [Write] = []
    private var spareBytes: Int = MatchMemo.maxBytes

    init(rowCount: Int, subjectLength: Int) {
        positionCount = subjectLength + 1
        (failures, ends) = (Array(repeating: [], count: rowCount), Array(repeating: [], count: rowCount))
    }

    func hasFailed(row: Int, at position: Int) -> Bool {
        !failures[row].isEmpty && failures[row][position / 64] >> UInt64(position % 64) & 1 != 0
    }

    func end(row: Int, from position: Int) -> Int32? {
        ends[row].isEmpty || ends[row][position] < 0 ? nil : ends[row][position]
    }

    mutating func noteFailure(row: Int, at position: Int) {
        if failures[row].isEmpty {
            guard reserve(positionCount / 8 + 8) else { return }
            failures[row] = Array(repeating: 0, count: positionCount / 64 + 1)
        }
        failures[row][position / 64] |= 1 << UInt64(position % 64)
    }

    /// Gives the start of the longer list, or nil when the memo is full.
    mutating func add(_ write: Write) -> Int32? {
        guard reserve(MemoryLayout<Write>.stride) else { return nil }
        writes.append(write)
        return Int32(writes.count - 1)
    }

    mutating func noteEnd(_ list: Int32, row: Int, from position: Int) {
        if ends[row].isEmpty {
            guard positionCount <= spareBytes, reserve(positionCount * 4) else { return }
            ends[row] = Array(repeating: -1, count: positionCount)
        }
        ends[row][position] = list
    }

    private mutating func reserve(_ bytes: Int) -> Bool {
        guard bytes <= spareBytes else { return false }
        spareBytes -= bytes
        return true
    }
}
