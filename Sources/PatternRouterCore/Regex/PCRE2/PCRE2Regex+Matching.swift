#if !WITHOUT_PCRE2 && canImport(CPCRE2)
    import CPCRE2

    // PCRE2's match limit counts steps, but one step can scan the whole subject, so that limit alone does not
    // bound time. A match therefore has two stages. The first runs plain code under a match limit so low that it ends in
    // about a millisecond whatever the regex does. What it cannot settle goes to the built-in matcher, which can stop
    // anywhere. A regex that needs PCRE2 runs again as timed code, which has a callout before every item to read the clock.
    extension PCRE2Regex {
        func match(_ subject: Bytes, budget: WorkBudget, checker: (any CaptureChecker)?) throws -> RegexGroups? {
            try budget.spend(WorkBudget.unitsPerMatch)
            // A search starts again at each character with a new match limit, so it is given more in all.
            let limit = matchLimit(work: source.anchoring == .anywhere ? 1 << 24 : 1 << 20, onLength: subject.count)
            let jitCode = budget.usesJIT ? jitCode : nil
            if limit > 1, let code = jitCode ?? code(for: .plain), let thread = ThreadSpace.idle(groupCount: groupCount)
            {
                thread.pointee.isInUse = true
                defer { thread.pointee.isInUse = false }
                let space = thread.pointee.space
                pcre2_set_match_limit_8(space.context, limit)
                let (status, converted) =
                    source.hasOwnCallouts
                    ? try runWithCallouts(code, subject, space, usesJIT: jitCode != nil, budget, checker)
                    : (Self.run(code, subject, space, usesJIT: jitCode != nil), nil)
                if status >= PCRE2_ERROR_NOMATCH { return groups(status, subject, space, converted) }
            }
            guard case .success(let builtin) = fallback.regex else { return try matchTimed(subject, budget: budget) }
            return try builtin.match(subject, budget: budget, checker: checker)
        }

        private func matchTimed(_ subject: Bytes, budget: WorkBudget) throws -> RegexGroups? {
            try budget.checkClock()
            let timed = code(for: .timed)
            guard let code = timed ?? code(for: .plain), let space = MatchSpace(groupCount: groupCount) else {
                throw Self.error(PCRE2_ERROR_NOMEMORY)
            }
            defer { space.free() }
            pcre2_set_heap_limit_8(space.context, 64 << 10)

            // Where the callouts make the regex too large, only a match limit is left: one unit of work for each nanosecond.
            let limit = matchLimit(work: budget.routeNanoseconds, onLength: subject.count)
            pcre2_set_match_limit_8(space.context, timed == nil ? limit : .max)
            let (status, converted) = try runWithCallouts(code, subject, space, usesJIT: false, budget, nil)
            guard status >= PCRE2_ERROR_NOMATCH else { throw Self.error(status) }
            return groups(status, subject, space, converted)?.copiedToThreadMemory()
        }

        /// How many steps fit in some work, when each may scan the whole subject: the work divided by the
        /// length and the cost of a byte, in powers of two. A search and `\X` each multiply a step by the length again.
        private func matchLimit(work: Int64, onLength length: Int) -> UInt32 {
            func bits(_ value: Int) -> Int { Int.bitWidth &- value.leadingZeroBitCount }
            let scan = bits(length | 127)
            var shift = scan &+ bits(settings.costPerByte) &- 1
            if source.anchoring == .anywhere { shift &+= scan }
            if settings.hasGraphemes { shift &+= scan }
            return UInt32(clamping: work >> shift &+ 1)
        }

        /// What PCRE2's callout function is given.
        private struct CalloutState {
            var callouts: Callouts
            /// One item can scan the whole subject, so the clock is read more often on a long one.
            let costOfItem: Int
            var failure: (any Error)?

            /// Returns 0 to go on, 1 to backtrack, or an error code to stop. The block is safe to read during the call.
            mutating func answer(_ block: UnsafeMutablePointer<pcre2_callout_block_8>) -> Int32 {
                do {
                    try callouts.budget.spend(costOfItem)
                    // 255 is the number of the callouts that PCRE2 adds to timed code.
                    guard block.pointee.callout_number != 255 else { return 0 }
                    let group = Int(block.pointee.capture_last)
                    let groups = RegexGroups(offsets: block.pointee.offset_vector, count: group + 1)
                    return try callouts.check(group: group, captured: groups[group] ?? 0..<0) ? 0 : 1
                } catch {
                    failure = error
                    return PCRE2_ERROR_CALLOUT
                }
            }
        }

        private func runWithCallouts(
            _ code: OpaquePointer, _ subject: Bytes, _ space: MatchSpace, usesJIT: Bool, _ budget: WorkBudget,
            _ checker: (any CaptureChecker)?
        ) throws -> (status: Int32, converted: Conversions?) {
            var state = CalloutState(
                callouts: Callouts(subject: subject, budget: budget, checker: checker),
                costOfItem: 64 + subject.count / 128 * settings.costPerByte)
            // The pointer is safe because the `defer` clears PCRE2's copy of it before `state` goes out of scope.
            let status = withUnsafeMutablePointer(to: &state) { pointer in
                pcre2_set_callout_8(
                    space.context,
                    { block, state in
                        guard let block, let state else { return PCRE2_ERROR_CALLOUT }
                        return state.assumingMemoryBound(to: CalloutState.self).pointee.answer(block)
                    }, pointer)
                defer { pcre2_set_callout_8(space.context, nil, nil) }
                return Self.run(code, subject, space, usesJIT: usesJIT)
            }
            if let failure = state.failure { throw failure }
            return (status, state.callouts.converted)
        }

        /// Skipping the UTF check is safe because a subject is cut from a `String` between characters.
        /// The one exception, the surrogate of `EscapedSlash`, has the form of a valid three-byte character.
        private static func run(_ code: OpaquePointer, _ subject: Bytes, _ space: MatchSpace, usesJIT: Bool) -> Int32 {
            let start = subject.baseAddress ?? ("" as StaticString).utf8Start
            if usesJIT {
                let status = pcre2_jit_match_8(code, start, subject.count, 0, 0, space.data, space.context)
                if status != PCRE2_ERROR_JIT_BADOPTION { return status }
            }
            return pcre2_match_8(code, start, subject.count, 0, PCRE2_NO_UTF_CHECK, space.data, space.context)
        }

        private func groups(_ status: Int32, _ subject: Bytes, _ space: MatchSpace, _ converted: Conversions?)
            -> RegexGroups?
        {
            // `(*ACCEPT)` must not end a whole match before the end of the subject.
            guard status > 0, source.anchoring != .whole || space.offsets[1] == subject.count else { return nil }
            return RegexGroups(offsets: space.offsets, count: Int(status), converted: converted)
        }

        private static func error(_ status: Int32) -> RoutingError {
            switch status {
            case PCRE2_ERROR_MATCHLIMIT, PCRE2_ERROR_DEPTHLIMIT, PCRE2_ERROR_HEAPLIMIT:
                RoutingError(.workLimit, "the match ran past the work limit (\(message(for: status)))")
            default:
                RoutingError(.regexFailure, "PCRE2 failed: \(message(for: status))")
            }
        }
    }
#endif
