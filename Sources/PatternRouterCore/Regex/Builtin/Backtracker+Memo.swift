// Runs a memoized program. A visit leaves a frame on the stack. If backtracking takes the frame off, the match has
// failed from there. If the end of an atomic group or a lookaround does, the body has got through from there.
extension Backtracker {
    /// Says whether the regex matches. One that checks values takes two passes.
    ///
    /// The first leaves out the checks, which a memo cannot speed up, and settles most misses. The second is spared every
    /// failure that the first has noted.
    mutating func runMemoized(_ regex: BuiltinRegex) throws -> Bool {
        (memo, isFirstPass) = (MatchMemo(rowCount: regex.rowCount, subjectLength: subject.count), true)
        guard try run(regex) else { return false }
        guard regex.source.hasOwnCallouts else { return true }
        stack.reset(registerCount: regex.registerCount)
        (position, next, isFirstPass) = (0, 0, false)
        return try run(regex)
    }

    /// Returns false when the match has failed from here before.
    mutating func visit(_ number: Int32, of regex: BuiltinRegex) throws -> Bool {
        guard let row = regex.points[Int(number)].row(at: position, stack: stack) else { return true }
        guard memo?.hasFailed(row: row, at: position) == false else { return false }
        guard let bodyEnd = regex.points[Int(number)].bodyEnd, var list = memo?.end(row: row, from: position) else {
            try stack.push(.visit, number, position: position, value: row)
            return true
        }
        while let write = memo?.writes[Int(list)] {
            guard write.register >= 0 else {
                (next, position) = (bodyEnd, Int(write.value))
                break
            }
            try stack.write(Int(write.value), to: write.register)
            list = write.next
        }
        return true
    }

    mutating func noteFailure(after visit: BacktrackStack.Frame, of regex: BuiltinRegex) {
        guard isFirstPass || !regex.points[Int(visit.index)].isInCheckedValue else { return }
        memo?.noteFailure(row: visit.value, at: visit.position)
    }

    /// Notes that the visits since a body began have led to its end, which is here, and what was captured after each.
    mutating func noteEnds(above height: Int, of regex: BuiltinRegex) {
        var list = memo?.add((register: -1, value: Int32(position), next: -1))
        var written: Set<Int32> = []
        for index in (height..<stack.height).reversed() {
            guard let tail = list else { return }
            let frame = stack[frame: index]
            if frame.kind == .visit { memo?.noteEnd(tail, row: frame.value, from: frame.position) }
            if frame.kind == .undo, frame.index / 2 <= regex.groupCount, written.insert(frame.index).inserted {
                list = memo?.add((frame.index, Int32(stack[frame.index]), next: tail))
            }
        }
    }
}
