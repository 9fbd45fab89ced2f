import PatternRouter
import Testing

/// The turns that an app's links take.
@MainActor @Suite(.timeLimit(.minutes(5)))
struct TurnTests {
    private let router = MainActorRouter(options: options())
    private let shown = Log<String>()
    /// The guard of `/slow/…` waits here.
    private let gate = Gate()

    init() throws {
        router.turnTimeout = .seconds(3_600)
        router.onError = { _ in }
        try router.add("/:page") { [shown] in shown.add($0.url) }
        let slow = try router.group("/slow")
        try slow.add("/:page") { [shown] in shown.add($0.url) }
        slow.intercept { [gate] _ in await gate.pass() == () ? .proceed : .reject }
    }

    @Test func aMissEndsAtOnceAndAMatchWaits() async {
        #expect(router.dispatch("/first") == .handled)
        #expect(router.dispatch("/slow/a") == .held)
        #expect(router.dispatch("/no/such/page") == .unmatched)
        #expect(router.dispatch("/b") == .held)
        #expect(router.heldLinks.isEmpty)
        await gate.open()
        #expect(await router.open("/c") == .handled)
        #expect(router.dispatch("/last") == .handled)
        #expect(shown.values == ["/first", "/slow/a", "/b", "/c", "/last"])
    }

    @Test(arguments: [Duration.milliseconds(1), .seconds(-1)])
    func aLinkWhoseTimeIsUpBlocksNothingAndIsNotLost(timeout: Duration) async {
        router.turnTimeout = timeout
        router.route("/slow/a")
        #expect(await router.open("/b") == .handled)
        await gate.open()
        await router.resumeAndWait()
        #expect(shown.values == ["/b", "/slow/a"])
    }

    @Test func aTimeoutMayBeLongerThanTheClockCounts() async throws {
        router.turnTimeout = .seconds(Int64.max) * 4
        try router.add("/two/parts") { _ in try await Task.sleep(for: .milliseconds(5)) == () }
        #expect(await router.open("/two/parts") == .handled)
    }

    @Test func aHandlerThatNeverReturnsDoesNotBlockALaterResume() async throws {
        let (router, started) = (Router(), Gate())
        router.turnTimeout = .milliseconds(1)
        try router.add("/stuck") { [gate] _ in await started.open() == gate.pass() }
        try router.add("/next")
        for url in ["/stuck", "/next"] {
            router.pause()
            router.route(url)
            if url == "/stuck" { router.resume() } else { #expect(await router.resumeAndWait() == [.handled]) }
            await started.pass()
        }
    }

    @Test(arguments: [false, true])
    func aLinkThatAStepRoutesSetsOutAtOnce(awaits: Bool) async throws {
        defer { router.removeAll() }
        if awaits {
            try router.add("/an/outer") { _ in await router.open("/inner") == .handled && shown.add("outer") }
        } else {
            try router.add("/an/outer") { _ in
                router.route("/slow/a")
                return router.dispatch("/inner") == .handled && shown.add("outer")
            }
        }
        #expect(await router.open("/an/outer") == .handled)
        #expect(shown.values == ["/inner", "outer"])
    }

    @Test func aLinkThatWaitedMeetsTheGuardsOfItsTurn() async throws {
        defer { router.removeAll() }
        try router.add("/sign/out") { _ in
            await Task.yield()
            router.intercept { _ in .reject }
            return true
        }
        router.route("/sign/out")
        #expect(await router.open("/orders") == .rejected)
    }

    @Test func aLinkThatComesTwiceIsHeldOnceAsTheNewer() {
        router.heldLinkLimit = 4
        router.pause()
        for window in [1, 2] { router.route("/a", context: ["window": window]) }
        for url in ["/a", "/b", "/a"] { #expect(router.dispatch(url) == .held) }
        #expect(router.heldLinks.map { "\($0.url) \($0.context.count)" } == ["/a 1", "/a 1", "/b 0", "/a 0"])
    }

    @Test func aCopyThatWasStillAtItsGuardGivesWayToTheHeldOne() async throws {
        let outcomes = Log<RouteOutcome>()
        router.onOutcome = { outcome, _, _ in outcomes.add(outcome) }
        try router.group("/slow").intercept { _ in .hold }
        router.route("/slow/a")
        router.pause()
        router.route("/slow/a")
        await gate.open()
        #expect(await router.resumeAndWait() == [.rejected, .held])
        #expect(outcomes.values == [.held, .rejected, .held])
    }

    @Test func tenThousandLinksCanWaitBehindOneAndNoMore() async throws {
        router.route("/slow/a")
        #expect((0..<10_000).allSatisfy { router.dispatch("/\($0)") == .held })
        guard case .failed(let error) = await router.open("/more") else { throw Oops() }
        #expect(error.kind == .tooManyHeldLinks)
        #expect(router.discardHeldLinks { $0.url == "/0" }.count == 1)
        #expect(router.dispatch("/10000") == .held)
        await gate.open()
        await router.resumeAndWait()
        #expect(shown.values == ["/slow/a"] + (1...10_000).map { "/\($0)" })
    }

    @Test func theLinksOfAServerAreIndependent() async throws {
        let router = Router().withLongTurns()
        try router.add("/slow") { [gate] _ in await gate.pass() == () }
        try router.add("/fast")
        router.route("/slow")
        #expect(router.dispatch("/fast") == .handled)
    }
}
