import Foundation
import PatternRouter
import Testing

/// Links that are discarded, replaced or waited for while others are on their way.
@Suite(.timeLimit(.minutes(5)))
struct OverlapTests {
    private let log = Log<String>()
    private let router = Router().withLongTurns()
    private let outcomes: AsyncStream<String>

    init() throws {
        let (outcomes, report) = AsyncStream.makeStream(of: String.self)
        self.outcomes = outcomes
        router.onOutcome = { outcome, request, _ in report.yield("\(request.url) \(outcome)") }
        router.onError = { [log] _ in log.add("error") }
        router.onUnmatched = { [log] _ in log.add("unmatched") }
        try router.add("/:name") { [log] in log.add($0.url) }
    }

    private func next(_ count: Int) async -> [String] {
        await outcomes.prefix(count).reduce(into: []) { $0.append($1) }
    }

    /// Makes `/slow` wait at a guard for ever. The gate opens once it is there.
    private func stallSlowLinks() -> Gate {
        let (arrived, never) = (Gate(), Gate())
        router.intercept(when: "/slow") {
            await arrived.open()
            await never.pass()
            return .proceed
        }
        return arrived
    }

    @Test func aDiscardedLinkGivesUpItsTurnAtOnce() async {
        let arrived = stallSlowLinks()
        router.pause()
        router.route("/slow")
        router.resume()
        await arrived.pass()
        router.discardHeldLinks()
        router.pause()
        router.route("/other")
        #expect(await router.resumeAndWait() == [.handled])
        #expect(Set(await next(4)) == ["/slow held", "/slow rejected", "/other held", "/other handled"])
    }

    @Test @MainActor func aLinkThatIsResumedAsItIsHeldKeepsItsTurn() async throws {
        let (router, signIns) = (MainActorRouter().withLongTurns(), Log<Bool>())
        let (delivered, deliver) = AsyncStream.makeStream(of: String.self)
        try router.add(RouteRegistry<String> { try $0.add("/first", case: "") }) { _, match in
            deliver.yield(match.url)
            return true
        }
        try router.add("/second") { match in
            deliver.yield(match.url)
            return true
        }
        router.intercept(String.self) { _, _ in await Task.yield() == () ? .proceed : .reject }
        router.intercept { _ in signIns.values.isEmpty ? .hold : .proceed }
        router.onOutcome = { _, request, _ in
            if request.url == "/first", signIns.values.isEmpty, signIns.add(true) { router.resume() }
        }
        router.route("/first")
        router.route("/second")
        var urls: [String] = []
        for await url in delivered.prefix(2) { urls.append(url) }
        #expect(urls == ["/first", "/second"])
    }

    @Test func theLinksBehindADiscardedOneGoOn() async {
        let arrived = stallSlowLinks()
        router.pause()
        for url in ["/slow", "/other"] { router.route(url) }
        async let outcomes = router.resumeAndWait()
        await arrived.pass()
        router.discardHeldLinks { $0.url == "/slow" }
        #expect(await outcomes == [.rejected, .handled])
    }

    @Test(arguments: [Interception.proceed, .redirect("/x/y"), .hold, nil])
    func aDiscardedLinkIsCancelledAndTakesNoFurtherStep(answer: Interception?) async {
        let (arrived, cancelled) = (Gate(), Gate())
        router.intercept(when: "/a") {
            await arrived.open()
            try? await Task.sleep(for: .seconds(3_600))
            await cancelled.open()
            guard let answer else { throw Oops() }
            return answer
        }
        router.intercept { [log] _ in log.add("later guard") ? .proceed : .reject }
        async let outcome = router.open("/a")
        await arrived.pass()
        router.discardHeldLinks()
        #expect(await outcome == .rejected)
        await cancelled.pass()
        #expect(log.values == [])
        #expect(router.heldLinks.isEmpty)
    }

    @Test func theLatestLinkWinsAndAMissDiscardsNothing() async {
        router.keepsOnlyLatestLink = true
        let arrived = stallSlowLinks()
        router.route("/slow")
        await arrived.pass()
        #expect(await router.open("/no/route") == .unmatched)
        #expect(await next(1) == ["/no/route unmatched"])
        #expect(await router.open("/new") == .handled)
        #expect(Set(await next(2)) == ["/slow rejected", "/new handled"])
    }

    @Test func ofTheLinksThatMetAPauseTheLatestThatIsAcceptedWins() {
        router.keepsOnlyLatestLink = true
        router.intercept { $0.url == "/forbidden" ? .reject : .proceed }
        router.pause()
        for url in ["/a", "/b", "/forbidden", "/no/route"] { router.route(url) }
        #expect(router.resume() == [.rejected, .handled, .rejected, .unmatched])
        #expect(log.values == ["unmatched", "/b"])
    }

    @Test(arguments: [false, true])
    func aLinkIsNotDiscardedByOneThatItsGuardRoutes(awaits: Bool) async {
        defer { router.removeAll() }
        router.keepsOnlyLatestLink = true
        if awaits {
            router.intercept(when: "/a") { await router.open("/login") == .handled ? .hold : .reject }
        } else {
            router.intercept { $0.url == "/a" && router.route("/login") ? .hold : .proceed }
        }
        #expect(await router.open("/a") == .held)
        #expect(router.heldLinks.map(\.url) == ["/a"])
    }

    @Test func resumeAndWaitWaitsForAGuardThatStartedBeforeIt() async {
        let (arrived, gate) = (Gate(), Gate())
        router.intercept(when: "/a") { [log] in
            let answer: Interception = log.values.isEmpty ? .hold : .proceed
            await arrived.open()
            await gate.pass()
            return answer
        }
        router.route("/a")
        await arrived.pass()
        log.add("signed in")
        // Resuming takes this link through its guard, which lets the other one answer.
        router.intercept { match in
            if match.url == "/b" { await gate.open() }
            return .proceed
        }
        router.pause()
        router.route("/b")
        #expect(await router.resumeAndWait() == [.handled, .handled])
    }

    @Test(arguments: [false, true])
    func aHandlerMayCallResumeAndWait(isResumed: Bool) async throws {
        defer { router.removeAll() }
        try router.add("/sign/in") { _ in log.add("got \(await router.resumeAndWait().count)") }
        router.intercept { [log] in $0.url == "/a" && log.values.isEmpty ? .hold : .proceed }
        router.route("/a")
        log.add("start")
        if isResumed {
            router.discardHeldLinks()
            router.pause()
            for url in ["/sign/in", "/a"] { router.route(url) }
            #expect(await router.resumeAndWait() == [.handled, .handled])
        } else {
            #expect(await router.open("/sign/in") == .handled)
        }
        #expect(log.values == (isResumed ? ["start", "got 0", "/a"] : ["start", "/a", "got 1"]))
    }

    @Test func cancellingResumeAndWaitEndsTheWait() async {
        let arrived = stallSlowLinks()
        router.route("/slow")
        await arrived.pass()
        let task = Task { await router.resumeAndWait() }
        task.cancel()
        #expect(await task.value == [.held])
        router.discardHeldLinks()
    }

    @Test func aLinkKeepsItsPlaceWhileItIsCheckedAgain() {
        defer { router.removeAll() }
        router.heldLinkLimit = 1
        router.pause()
        router.route("/a")
        router.intercept { $0.url == "/a" && router.route("/b") ? .reject : .hold }
        #expect(router.resume() == [.held])
        #expect(router.heldLinks.map(\.url) == ["/a"])
    }

    @Test func linksInTasksAreBoundedAndADiscardMakesRoom() throws {
        defer { router.discardHeldLinks() }
        router.intercept { _ in try await Task.sleep(for: .seconds(3_600)) == () ? .proceed : .reject }
        #expect((0..<10_000).allSatisfy { _ in router.dispatch("/a") == .held })
        guard case .failed(let error) = router.dispatch("/a") else { throw Oops() }
        #expect(error.kind == .tooManyHeldLinks)
        #expect(router.discardHeldLinks().count == 10_000)
        #expect(router.dispatch("/a") == .held)
    }
}

extension Router {
    fileprivate func intercept(when url: String, _ answer: @escaping @Sendable () async throws -> Interception) {
        intercept { $0.url == url ? try await answer() : .proceed }
    }
}
