import Foundation

/// How matches run: the time that they may take, whether PCRE2's JIT is used, and which URLs a value may be.
package struct MatchLimits: Sendable {
    var routeNanoseconds: Int64 = 100_000_000
    var lookupNanoseconds: Int64 = 1_000_000_000
    package var usesJIT: Bool = MatchLimits.environmentAllowsJIT
    /// The system's schemes that `allowedSchemes` lists.
    package var namedSchemes: SystemSchemes = []

    private static let environmentAllowsJIT: Bool = ProcessInfo.processInfo.environment["PATTERN_ROUTER_JIT"] != "0"
}

/// A handle to the calling thread's meter, which holds a lookup to the work limit and the lookup limit.
///
/// ```swift
/// let lookup = WorkBudget.Lookup(limits, used: used)  // a search starts the meter
/// try lookup.budget.beginRoute()                      // a route's own time starts at zero
/// try WorkBudget.ofThisThread(limits).spend(40)       // in its regex: the same meter, which throws past a limit
/// used = lookup.end()                                 // before a handler runs, whose time does not count
/// ```
///
/// The meter belongs to the thread because a user's definition is handed only a request, and its regexes must still
/// draw on the lookup's time. So every copy of a budget spends from the same meter.
///
/// Time is the thread's processor time, so a match is never failed for time that it spent waiting. Reading that clock
/// costs more than an ordinary lookup, so work is counted in rough units, and the clock is read when many have gone by.
package struct WorkBudget {
    /// The cost of starting a regex, which may run for about a millisecond unobserved.
    static var unitsPerMatch: Int { WorkMeter.unitsPerReading / 24 }

    /// Safe because the meter lives as long as its thread, and a budget never outlives a synchronous call.
    private let meter: UnsafeMutablePointer<WorkMeter>
    let usesJIT: Bool
    let namedSchemes: SystemSchemes

    private init(_ meter: UnsafeMutablePointer<WorkMeter>, _ limits: MatchLimits) {
        (self.meter, usesJIT, namedSchemes) = (meter, limits.usesJIT, limits.namedSchemes)
    }

    /// Joins the thread's running lookup. Outside one, it starts the meter afresh.
    package static func ofThisThread(_ limits: MatchLimits) -> WorkBudget {
        let meter = WorkMeter.ofThisThread
        if !meter.pointee.isInLookup { meter.pointee = WorkMeter(limits: limits) }
        return WorkBudget(meter, limits)
    }

    /// What the earlier stretches of a lookup have used.
    package struct Usage: Sendable {
        fileprivate var nanoseconds: Int64 = 0
        fileprivate var units: Int = 0
    }

    /// A stretch of a lookup that is timed, from its making to `end()`. A declined match starts another.
    package struct Lookup {
        package let budget: WorkBudget
        /// What the meter held before, since a plugin may run a lookup of its own.
        private let outer: WorkMeter

        package init(_ limits: MatchLimits, used: Usage) {
            let meter = WorkMeter.ofThisThread
            (budget, outer) = (WorkBudget(meter, limits), meter.pointee)
            meter.pointee = WorkMeter(limits: limits, isInLookup: true, lookupTime: used.nanoseconds, units: used.units)
            if used.nanoseconds > 0 { meter.pointee.readClock() }
        }

        package func end() -> Usage {
            let meter = budget.meter
            if meter.pointee.lastReading > 0 { meter.pointee.readClock() }
            defer { meter.pointee = outer }
            return Usage(nanoseconds: meter.pointee.lookupTime, units: meter.pointee.units)
        }
    }

    var routeNanoseconds: Int64 { meter.pointee.limits.routeNanoseconds }
    package var isLookupLimitReached: Bool { meter.pointee.isLookupLimitReached }

    package func beginRoute() throws {
        meter.pointee.routeTime = nil
        try spend(WorkMeter.unitsPerReading / 128)
    }

    func spend(_ units: Int) throws {
        meter.pointee.units &+= units
        if meter.pointee.units >= WorkMeter.unitsPerReading { try checkClock() }
    }

    package func checkClock() throws { try meter.pointee.checkClock() }
}

/// The nanoseconds that one lookup, and the route that it is trying, have used.
private struct WorkMeter {
    static var unitsPerReading: Int { 1 << 16 }

    let limits: MatchLimits
    var isInLookup: Bool = false
    var lookupTime: Int64 = 0
    /// Nil until the clock has been read during this route.
    var routeTime: Int64?
    /// Zero until the clock has been read.
    var lastReading: Int64 = 0
    /// The work since the limits were last checked.
    var units: Int = 0

    var isLookupLimitReached: Bool { lookupTime > limits.lookupNanoseconds }

    @inline(never)  // saves 4 KB
    mutating func checkClock() throws {
        readClock()
        units = 0
        if routeTime ?? 0 > limits.routeNanoseconds {
            throw Self.error("the match ran past the work limit", limits.routeNanoseconds)
        }
        if isLookupLimitReached { throw Self.error("the search ran past the lookup limit", limits.lookupNanoseconds) }
    }

    mutating func readClock() {
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        let now = Int64(time.tv_sec) * 1_000_000_000 + Int64(time.tv_nsec)
        let elapsed = lastReading > 0 ? now - lastReading : 0
        lookupTime += elapsed
        routeTime = routeTime.map { $0 + elapsed } ?? 0
        lastReading = now
    }

    private static func error(_ phrase: String, _ limit: Int64) -> RoutingError {
        RoutingError(.workLimit, phrase + String(format: " of %g ms", Double(limit) / 1e6))
    }

    private static let memory: ThreadMemory = ThreadMemory()

    static var ofThisThread: UnsafeMutablePointer<WorkMeter> {
        if let meter = memory.pointer { return meter.assumingMemoryBound(to: WorkMeter.self) }
        let meter = UnsafeMutablePointer<WorkMeter>.allocate(capacity: 1)
        meter.initialize(to: WorkMeter(limits: MatchLimits()))
        memory.set(meter)
        return meter
    }
}
