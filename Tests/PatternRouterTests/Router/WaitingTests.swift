import Foundation
import PatternRouter
import Testing

@Suite(.timeLimit(.minutes(5)))
struct WaitingTests {
    private let log = Log<String>()
    private let router = Router().withLongTurns()
    private let outcomes: AsyncStream<RouteOutcome>

    init() {
        let (outcomes, report) = AsyncStream.makeStream(of: RouteOutcome.self)
        self.outcomes = outcomes
        router.onOutcome = { outcome, _, _ in report.yield(outcome) }
        router.onError = { _ in }
    }

    private func next(_ count: Int) async -> [RouteOutcome] {
        await outcomes.prefix(count).reduce(into: []) { $0.append($1) }
    }

    @Test func openRunsAsyncStepsRedirectsAndDeclines() async throws {
        try router.add("/short")
        try router.add("/long") { _ in await Task.yield() != () }
        try router.add("/long") { _ in log.add("second") }
        router.intercept { match in
            await Task.yield()
            return match.url == "/short" ? .redirect("/long") : .proceed
        }
        #expect(await router.open("/short") == .handled && log.values == ["second"])
        #expect(await router.open("/none") == .unmatched)
        #expect(await next(2) == [.handled, .unmatched])
    }

    @Test func aClosureThatDoesNotAwaitStaysSynchronous() async throws {
        try router.add("/a") { _ in log.add("a") }
        router.intercept { _ in .proceed }
        #expect(router.dispatch("/a") == .handled && log.values == ["a"])
    }

    @Test func aCallerThatCannotWaitGetsHeldAndThenTheOutcome() async throws {
        try router.add("/a") { _ in
            await Task.yield()
            throw Oops()
        }
        #expect(router.dispatch("/a") == .held)
        guard case .failed(let error) = await next(1).first else { throw Oops() }
        #expect(error.underlyingError is Oops && error.route == "/a" && router.heldLinks.isEmpty)
    }

    @Test(arguments: [Interception.proceed, .hold])
    func cancellingStopsALinkBeforeItsNextStep(answer: Interception) async throws {
        let (arrived, gate) = (Gate(), Gate())
        try router.add("/a") { _ in log.add("a") }
        router.intercept { _ in
            await arrived.open()
            await gate.pass()
            return answer
        }
        let task = Task { await router.open("/a") }
        await arrived.pass()
        task.cancel()
        await gate.open()
        guard case .failed(let error) = await task.value else { throw Oops() }
        #expect(error.kind == .cancelled && log.values.isEmpty && router.heldLinks.isEmpty)
    }

    @Test func aGuardThatIsWaitingAtResumeDoesNotStrandItsLink() async throws {
        let (arrived, gate, signedIn) = (Gate(), Gate(), Log<Bool>())
        try router.add("/a") { _ in log.add("a") }
        router.intercept { _ in
            let answer: Interception = signedIn.values.isEmpty ? .hold : .proceed
            await arrived.open()
            await gate.pass()
            return answer
        }
        router.route("/a")
        await arrived.pass()
        signedIn.add(true)
        router.resume()
        await gate.open()
        #expect(await next(2) == [.held, .handled] && log.values == ["a"])
    }

    @Test func aLinkThatWaitsForAGuardCanBeDiscarded() async throws {
        let gate = Gate()
        try router.add("/a") { _ in log.add("a") }
        router.intercept { _ in await gate.pass() == () ? .proceed : .reject }
        router.route("/a")
        #expect(router.discardHeldLinks().map(\.url) == ["/a"])
        await gate.open()
        #expect(await next(1) == [.rejected] && log.values.isEmpty)
    }

    @Test(arguments: [true, false])
    func aGuardAndItsTasksSpareItsLinkFromADiscard(inATask: Bool) async throws {
        defer { router.removeAll() }
        try router.add("/a")
        router.intercept { _ in
            _ = inATask ? await Task { router.discardHeldLinks() }.value : router.discardHeldLinks()
            return .proceed
        }
        #expect(await router.open("/a") == .handled)
    }

    @Test func aResumedHandlerMayAwaitOpen() async throws {
        defer { router.removeAll() }
        try router.add("/outer") { _ in await router.open("/inner") == .handled && log.add("outer") }
        try router.add("/:name") { await Task.yield() == () && log.add($0.url) }
        router.pause()
        for url in ["/outer", "/last"] { router.route(url) }
        #expect(router.resume() == [.held, .held])
        #expect(
            await next(5) == [.held, .held, .handled, .handled, .handled] && log.values == ["/inner", "outer", "/last"])
    }

    @Test func racingResumesDeliverEachLinkOnceAndInOrder() async throws {
        let delivered = Log<Int>()
        try router.add("/:[n:int]") { match in
            await Task.yield()
            return delivered.add(try match.require("n"))
        }
        router.intercept { _ in await Task.yield() == () ? .proceed : .reject }
        router.pause()
        for number in 0..<100 { router.route("/\(number)") }
        await withTaskGroup(of: Void.self) { group in
            for _ in 0..<50 { group.addTask { router.resume() } }
        }
        #expect(await next(200).suffix(100).allSatisfy { $0 == .handled })
        #expect(delivered.values == Array(0..<100) && router.heldLinks.isEmpty)
    }

    @MainActor @Test func everyStepOfAMainActorRouterRunsOnTheMainActor() async throws {
        let router = MainActorRouter().withLongTurns()
        let (outcomes, report) = AsyncStream.makeStream(of: String.self)
        router.onOutcome = { outcome, request, _ in report.yield("\(request.url) \(outcome)") }
        router.intercept { _ in await Task.detached { .proceed }.value }
        router.intercept { _ in MainActor.preconditionIsolated() == () ? .proceed : .reject }
        try router.add("/a") { _ in MainActor.preconditionIsolated() == () }
        var reports = outcomes.makeAsyncIterator()
        #expect(router.route("/a"))
        #expect(await reports.next(isolation: #isolation) == "/a handled")
        #expect(await router.open("/a") == .handled)
    }
}
