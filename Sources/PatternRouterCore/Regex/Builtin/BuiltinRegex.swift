/// A regex compiled for the built-in matcher, which stands in where the system has no PCRE2.
///
/// `RegexCompiler` turns the tree into a flat program, and `Backtracker` runs it. They try the same paths in the
/// same order as PCRE2, so the groups come out the same too.
package final class BuiltinRegex: CompiledRegex {
    package let source: RegexSource
    let instructions: [Instruction]
    /// The UTF-8 of all literals.
    let text: [UInt8]
    let sets: [RegexSet]
    let registerCount: Int
    /// The choices of a memoized program, and their rows. A plain program has none.
    let points: [MemoPoint]
    let rowCount: Int
    private let isMemoized: Bool
    /// What takes over a long match. Nil when this is that program.
    private let fallback: DeferredRegex?
    package let groupCount: Int
    package let namedGroups: [(name: String, group: Int)]

    package convenience init(_ parsed: ParsedRegex) throws(PatternError) {
        self.init(try RegexCompiler(parsed), source: parsed.source)
    }

    package init(_ compiler: RegexCompiler, source: RegexSource, isFallback: Bool = false) {
        self.source = source
        // The copies have no spare capacity.
        instructions = compiler.instructions.map { $0 }
        text = compiler.text.map { $0 }
        sets = compiler.sets.map { $0 }
        registerCount = compiler.registerCount
        (points, rowCount, isMemoized) = (compiler.points, compiler.rowCount, compiler.isMemoized)
        fallback = isFallback ? nil : DeferredRegex(source, isFallback: true)
        groupCount = compiler.tree.groupCount
        namedGroups = compiler.tree.namedGroups
    }

    package func match(_ subject: Bytes, budget: WorkBudget, checker: (any CaptureChecker)?) throws -> RegexGroups? {
        guard let fallback else { return try match(subject, budget: budget, checker: checker, allowance: .max) }
        do {
            // Far more than an ordinary match needs, and about a millisecond.
            let allowance = 1 << 17 + 4 * Int64(subject.count)
            return try match(subject, budget: budget, checker: checker, allowance: allowance)
        } catch is Backtracker.Overrun {
            return try fallback.match(subject, budget: budget, checker: checker)
        }
    }

    /// Reports each instruction that fails, with its position, and gives the end of any match.
    package func trace(on subject: Bytes, budget: WorkBudget, onFailure: @escaping (Int32, Int, BacktrackStack) -> Void)
        throws -> Int?
    {
        try match(subject, budget: budget, checker: nil, allowance: .max, onFailure: onFailure)?[0]?.upperBound
    }

    /// The backtracker's memory is on the call stack, so that an ordinary match allocates nothing.
    private func match(
        _ subject: Bytes, budget: WorkBudget, checker: (any CaptureChecker)?, allowance: Int64,
        onFailure: ((Int32, Int, BacktrackStack) -> Void)? = nil
    ) throws -> RegexGroups? {
        // Safe because the stack writes each place before reading it, and does not outlive these closures.
        try withUnsafeTemporaryAllocation(of: Int.self, capacity: registerCount) { registers in
            try withUnsafeTemporaryAllocation(of: BacktrackStack.Frame.self, capacity: 40) { frames in
                var backtracker = Backtracker(
                    subject: subject, stack: BacktrackStack(registers: registers, frames: frames),
                    callouts: Callouts(subject: subject, budget: budget, checker: checker), allowance: allowance,
                    onFailure: onFailure)
                defer { backtracker.stack.free() }
                let isMatch = try isMemoized ? backtracker.runMemoized(self) : backtracker.run(self)
                try budget.spend(backtracker.unpaid)
                guard isMatch else { return nil }
                let groups = RegexGroups(
                    offsets: backtracker.stack.registers, count: groupCount + 1,
                    converted: backtracker.callouts.converted)
                return groups.copiedToThreadMemory()
            }
        }
    }
}
