import Foundation
import PatternRouter
import Testing

struct HeldLinkTests {
    private let log = Log<String>()
    private let router = Router().withLongTurns()

    init() throws {
        router.onError = { [log] in log.add("\($0)") }
        try router.add("/:name") { [log] in log.add(try $0.require("name")) }
    }

    @Test func aLinkIsNotStrandedWhenASecondInterceptorSignsInDuringAResume() throws {
        defer { router.removeAll() }
        let coldStart = router.intercept { _ in .hold }
        for step in ["sign in", "unlock"] {
            router.intercept { _ in
                guard !log.values.contains(step) else { return .proceed }
                log.add(step)
                router.resume()
                return .hold
            }
        }
        router.route("/a")
        router.remove(coldStart)
        #expect(router.resume() == [.handled] && log.values == ["sign in", "unlock", "a"] && router.heldLinks.isEmpty)
    }

    @Test func aLinkThatAnotherThreadIsCheckingCanBeDiscarded() throws {
        defer { router.removeAll() }
        router.pause()
        router.route("/a")
        router.intercept { _ in
            let done = DispatchSemaphore(value: 0)
            Thread {
                log.add("discarded \(router.discardHeldLinks().count)")
                done.signal()
            }.start()
            done.wait()
            return .proceed
        }
        #expect(router.resume() == [.rejected] && log.values == ["discarded 1"])
    }

    @Test func resumeReturnsWhileAnotherThreadKeepsCallingIt() throws {
        defer { router.removeAll() }
        router.pause()
        router.route("/a")
        router.intercept { _ in
            guard log.values.isEmpty else { return .hold }
            let done = DispatchSemaphore(value: 0)
            Thread {
                router.resume()
                done.signal()
            }.start()
            done.wait()
            return .hold
        }
        #expect(router.resume() == [.held])
        log.add("stop")
    }

    @Test func theLinkBeingDeliveredDoesNotCountAgainstTheLimit() throws {
        defer { router.removeAll() }
        router.heldLinkLimit = 1
        try router.add("/first/link") { _ in router.dispatch("/later") == .held }
        router.pause()
        router.route("/first/link")
        router.intercept { $0.url == "/later" ? .hold : .proceed }
        #expect(router.resume() == [.handled] && router.heldLinks.map(\.url) == ["/later"] && log.values.isEmpty)
    }

    @Test func aPauseHoldsLinksWhoseRoutesAreNotThereYet() throws {
        router.pause()
        #expect(router.dispatch("/x/y") == .held && router.dispatch("/a") == .held && log.values.isEmpty)
        #expect(!router.route("/" + "a" * 70_000) && log.take().count == 1)
        try router.add("/x/y")
        #expect(
            router.resume() == [.handled, .handled] && router.dispatch("/b") == .handled && log.values == ["a", "b"])
    }

    @Test func linksCanBePicked() throws {
        router.pause()
        for name in ["a", "b", "c", "d"] { router.route("/" + name, context: ["isLeft": name < "c"]) }
        #expect(router.resume { $0.context["isLeft"] as? Bool == true } == [.handled, .handled])
        #expect(router.discardHeldLinks { $0.url == "/c" }.map(\.url) == ["/c"] && router.dispatch("/e") == .held)
        #expect(router.resume() == [.handled, .handled] && log.values == ["a", "b", "d", "e"])
    }

    @Test func aPauseFromAHandlerHoldsTheRest() throws {
        defer { router.removeAll() }
        try router.add("/sign/out") { _ in router.pause() == () }
        router.pause()
        for url in ["/a", "/sign/out", "/b"] { router.route(url) }
        #expect(router.resume() == [.handled, .handled, .held])
        #expect(router.heldLinks.map(\.url) == ["/b"])
    }

    @Test func onOutcomeIsCalledOnceWithTheLinkAndItsLastMatch() throws {
        let outcomes = Log<String>()
        router.onOutcome = { outcomes.add("\($0.countsAsHandled) \($1.url) \($2?.url ?? "-")") }
        router.intercept { $0.url == "/old" ? .redirect("/new") : .proceed }
        router.intercept { $0.url == "/no" ? .reject : .proceed }
        for url in ["/old", "/no", "/x/y"] { router.route(url) }
        router.pause()
        router.route("/a")
        router.resume()
        #expect(outcomes.values == ["true /old /new", "false /no /no", "false /x/y -", "true /a -", "true /a /a"])
        router.options.maxURLLength = 2
        #expect(!router.route("/long") && outcomes.values.last == "false /long -")
    }
}
