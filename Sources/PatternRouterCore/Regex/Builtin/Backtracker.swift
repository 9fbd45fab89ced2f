/// Runs a built-in regex's program on one subject.
///
/// It is one loop with no recursion: each instruction moves on or fails, and a failure resumes at the latest
/// choice point on the stack. Every instruction and every byte scanned is paid for, so the work limit stops any regex.
struct Backtracker {
    /// Thrown when the `allowance` is used up.
    struct Overrun: Error {}

    private static var unitsPerInstruction: Int { 4 }

    let subject: Bytes
    var stack: BacktrackStack
    var callouts: Callouts
    /// The work after which it gives up.
    var allowance: Int64
    /// Only for a memoized program.
    var memo: MatchMemo?
    /// Whether this pass only asks if there can be a match. It then checks no value.
    var isFirstPass: Bool = false
    /// Called with each instruction that fails and its position, to explain a miss.
    var onFailure: ((Int32, Int, BacktrackStack) -> Void)?
    /// The work that the budget has not been told of.
    var unpaid: Int = 0
    var position: Int = 0
    /// The program counter: the instruction to run next.
    var next: Int32 = 0

    /// Says whether the regex matches. If so, the groups are in the stack's registers.
    mutating func run(_ regex: BuiltinRegex) throws -> Bool {
        stack.registers[0] = 0
        while true {
            try spend(Self.unitsPerInstruction)
            let (current, start) = (next, position)
            let instruction = regex.instructions[Int(current)]
            if case .match(let mustBeAtEnd) = instruction, !mustBeAtEnd || position == subject.count {
                stack.registers[1] = position
                return true
            }
            next &+= 1
            if try execute(instruction, of: regex) { continue }
            onFailure?(current, start, stack)
            guard try backtrack(regex) else { return false }
        }
    }

    mutating func spend(_ units: Int) throws {
        unpaid &+= units
        if unpaid > 1 << 12 { try pay() }
    }

    private mutating func pay() throws {
        try callouts.budget.spend(unpaid)
        (allowance, unpaid) = (allowance - Int64(unpaid), 0)
        guard allowance >= 0 else { throw Overrun() }
    }

    /// Runs the instruction before `next`, and returns false if it fails. Inlined, it saves 2% of a lookup.
    @inline(__always)
    private mutating func execute(_ instruction: Instruction, of regex: BuiltinRegex) throws -> Bool {
        switch instruction {
        case .literal(let start, let length):
            return try skipLiteral(from: Int(start), length: Int(length), of: regex)
        case .set(let set):
            return try skip(set: set, of: regex, max: 1) == 1
        case .run(let set, let count, let nextByte):
            return try startRun(of: set, in: regex, count, nextByte: nextByte)
        case .assertion(let assertion):
            return holds(assertion)
        case .boundary(let set, let isNegated):
            return try isAtBoundary(of: set, in: regex) != isNegated
        case .backReference(let group, let isCaseless):
            guard let captured = capture(group) else { return false }
            return try skipCopy(of: subject.part(captured), isCaseless: isCaseless)
        case .stepBack(let count):
            return try stepBack(Int(count))
        case .check(let group):
            return try isFirstPass || check(group: group)
        case .visit(let point):
            return try visit(point, of: regex)
        case .jump(let target):
            next = target
        case .fork(let target, let nextByte):
            if isAt(nextByte) { try stack.push(.choice, target, position: position) } else { next = target }
        case .lazyFork(let target):
            try stack.push(.choice, next, position: position)
            next = target
        case .loop(let counter, let count, let exit):
            try chooseIteration(after: stack[counter], count, exit: exit)
        case .exitIfEmpty(let start, let counter, let min, let exit):
            if position == stack[start], stack[counter] >= min { next = exit }
        case .jumpIfUnset(let group, let target):
            if stack[2 * group + 1] < 0 { next = target }
        case .fail, .match:
            return false
        case .savePosition(let register):
            try stack.write(position, to: register)
        case .reset(let register):
            try stack.write(0, to: register)
        case .add(let amount, let register):
            try stack.write(stack[register] &+ Int(amount), to: register)
        case .unset(let first, let last):
            try spend(Int(last - first))
            // A memo must see the write, even where it changes nothing this time.
            for group in first...last where memo != nil || stack[2 * group + 1] >= 0 {
                try stack.write(-1, to: 2 * group + 1)
            }
        case .mark(let register):
            // These need no undoing: nothing else writes them before the cut, and no choice point outlasts it.
            stack.registers[Int(register)] = stack.height
            stack.registers[Int(register) + 1] = position
        case .cut(let register, let rewinds):
            try spend(stack.height - stack[register])
            if memo != nil { noteEnds(above: stack[register], of: regex) }
            stack.cut(to: stack[register])
            if rewinds { position = stack[register + 1] }
        }
        return true
    }

    /// Resumes at the latest choice point, and returns false if there is none.
    private mutating func backtrack(_ regex: BuiltinRegex) throws -> Bool {
        while let frame = stack.popChoice() {
            guard frame.kind != .visit else {
                noteFailure(after: frame, of: regex)
                continue
            }
            (next, position) = (frame.index, frame.position)
            guard frame.kind != .choice, case .run(let set, _, let nextByte) = regex.instructions[Int(next)] else {
                return true
            }
            next &+= 1
            if frame.kind == .giveBack {
                position = characterStart(before: position)
                if try endGreedyRun(floor: frame.value, nextByte: nextByte) { return true }
            } else if try skip(set: set, of: regex, max: 1) == 1 {
                if try endLazyRun(of: set, in: regex, spare: frame.value - 1, nextByte: nextByte) { return true }
            }
        }
        return false
    }

    // MARK: Loops

    private mutating func chooseIteration(after iterations: Int, _ count: Instruction.Count, exit: Int32) throws {
        guard iterations >= count.min else { return }
        if iterations == count.max {
            next = exit
        } else if count.greed == .lazy {
            try stack.push(.choice, next, position: position)
            next = exit
        } else {
            try stack.push(.choice, exit, position: position)
        }
    }

    private mutating func startRun(
        of set: Int32, in regex: BuiltinRegex, _ count: Instruction.Count, nextByte: UInt8?
    ) throws -> Bool {
        let min = Int(count.min)
        if count.greed == .possessive { return try skip(set: set, of: regex, max: count.max) >= min }
        guard try skip(set: set, of: regex, max: min) == min else { return false }
        if count.greed == .lazy {
            return try endLazyRun(of: set, in: regex, spare: count.max - min, nextByte: nextByte)
        }
        let floor = position
        _ = try skip(set: set, of: regex, max: count.max - min)
        return try endGreedyRun(floor: floor, nextByte: nextByte)
    }

    /// Ends a run here, or at the nearest earlier place where the match could go on.
    private mutating func endGreedyRun(floor: Int, nextByte: UInt8?) throws -> Bool {
        let longest = position
        // `nextByte` starts a character, so stepping by bytes cannot stop inside one.
        while position > floor, !isAt(nextByte) { position &-= 1 }
        try spend(longest &- position &+ 1)
        if position > floor { try stack.push(.giveBack, next &- 1, position: position, value: floor) }
        return isAt(nextByte)
    }

    /// Ends a run here, or at the nearest later place where the match could go on.
    private mutating func endLazyRun(of set: Int32, in regex: BuiltinRegex, spare: Int, nextByte: UInt8?) throws -> Bool
    {
        var spare = spare
        while !isAt(nextByte) {
            guard spare > 0, try skip(set: set, of: regex, max: 1) == 1 else { return false }
            spare &-= 1
        }
        if spare > 0 { try stack.push(.takeMore, next &- 1, position: position, value: spare) }
        return true
    }

    /// A checker pays the budget itself, so only the allowance is charged here, as if it read the whole value.
    private mutating func check(group: Int32) throws -> Bool {
        let captured = capture(group) ?? 0..<0
        allowance -= Int64(64 + 2 * captured.count)
        guard allowance >= 0 else { throw Overrun() }
        return try callouts.check(group: Int(group), captured: captured)
    }

    private func capture(_ group: Int32) -> Range<Int>? {
        RegexGroups(offsets: stack.registers, count: Int(group) + 1)[Int(group)]
    }
}
