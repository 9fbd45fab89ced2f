import Foundation
import PatternRouter
import Testing

/// Each argument is given a value that is not its default, so that one which is not passed on shows.
@MainActor
struct MainActorRouterTests {
    private final class Screen { var shown: [String] = [] }

    private let router = MainActorRouter(options: options()).withLongTurns()
    private let screen = Screen()
    private let appID = "ABCDE12345.com.example.app"

    /// Notes the URL and the value of `k`, and handles the link.
    private func show(_ match: RouteMatch) -> Bool {
        screen.shown.append(match.url + (match.context["k"].map { "\($0)" }.map { " " + $0 } ?? ""))
        return true
    }

    private func showLater(_ match: RouteMatch) async -> Bool {
        await Task.yield()
        return show(match)
    }

    private func url(_ text: String) throws -> URL { try #require(URL(string: text)) }

    private func hold(_ urls: String...) throws {
        try router.add("/:v") { show($0) }
        router.pause()
        for url in urls { router.route(url) }
    }

    // MARK: Making

    @Test func theInitializerTakesOptions() throws {
        let router = MainActorRouter(options: options { $0.caseInsensitive = true })
        try router.add("/a")
        #expect(router.route("/A"))
    }

    @Test func aFileIsBoundToItsHandlers() throws {
        let json = #"{"version": 1, "routes": [{"name": "a", "pattern": "/a"}, {"name": "b", "pattern": "/b"}]}"#
        let file = try RouteFile(data: Data(json.utf8))
        let router = try MainActorRouter(file, handlers: ["a": { show($0) }, "b": { _ in false }])
        #expect(router.route("/a"))
        #expect(!router.route("/b"))
        #expect(screen.shown == ["/a"])
        #expect(throws: RouteFileError.self) { try MainActorRouter(file, handlers: [:]) }
    }

    @Test func theSharedRouterKeepsItsRoutesToItself() throws {
        let id = try MainActorRouter.shared.add("/main/shared")
        defer { MainActorRouter.shared.remove(id) }
        #expect(MainActorRouter.shared.canRoute("/main/shared"))
        #expect(!Router.shared.allRoutes.contains { $0.pattern == "/main/shared" })
    }

    // MARK: Settings

    @Test func optionsAreReadAndWritten() throws {
        router.options.caseInsensitive = true
        try router.add("/a")
        #expect(router.options.caseInsensitive)
        #expect(router.route("/A"))
    }

    @Test func aNamespaceFallsBackWhenTold() throws {
        let app = router.scheme("app")
        try app.add("/own")
        try router.add("/global")
        #expect(!app.fallsBackToGlobal)
        #expect(!router.route("app://global"))
        app.fallsBackToGlobal = true
        #expect(app.fallsBackToGlobal)
        #expect(router.route("app://global"))
    }

    @Test func onErrorIsCalledAndReadsBack() throws {
        let errors = Log<any Error>()
        router.onError = { errors.add($0) }
        try router.add("/a") { _ in throw Oops() }
        router.route("/a")
        #expect((errors.take().first as? RoutingError)?.underlyingError is Oops)
        router.onError(Oops())
        #expect(errors.take().first is Oops)
    }

    @Test func onLogIsCalledUntilCleared() throws {
        let lines = Log<String>()
        router.onLog = { lines.add($0) }
        try router.add("/a")
        router.onLog?("read back")
        router.onLog = nil
        try router.add("/b")
        #expect(lines.values == [#"Added "/a""#, "read back"])
    }

    @Test func onOutcomeGetsTheOutcomeTheRequestAndTheMatch() throws {
        try router.add("/old")
        try router.add("/new")
        router.intercept { $0.url == "/old" ? .redirect("/new") : .proceed }
        router.onOutcome = { [screen] in screen.shown.append("\($0) \($1.url) \($2?.url ?? "none")") }
        router.route("/old")
        router.onOutcome?(.held, try RouteRequest("/read"), nil)
        router.onOutcome = nil
        router.route("/old")
        #expect(screen.shown == ["handled /old /new", "held /read none"])
    }

    @Test func onUnmatchedBelongsToItsNamespace() throws {
        let app = router.scheme("app")
        app.onUnmatched = { [screen] in screen.shown.append($0.url) }
        router.route("app://a")
        router.route("/b")
        app.onUnmatched?(try RouteRequest("/read"))
        app.onUnmatched = nil
        router.route("app://c")
        #expect(screen.shown == ["app://a", "/read"])
    }

    // MARK: Adding

    @Test func addPassesOnTheNameThePriorityAndTheHandler() async throws {
        let ids = try [
            router.add("/a", name: "a", priority: 4) { show($0) },
            router.add(ExactRoute("/b"), name: "b", priority: 3) { show($0) },
            router.add("/c", name: "c", priority: 2) { await showLater($0) },
            router.add(ExactRoute("/d"), name: "d", priority: 1) { await showLater($0) },
        ]
        #expect(router.routes.map(\.id) == ids)
        #expect(router.routes.map(\.name) == ["a", "b", "c", "d"])
        #expect(router.routes.map(\.priority) == [4, 3, 2, 1])
        for url in ["/a", "/b", "/c", "/d"] { #expect(await router.open(url) == .handled) }
        #expect(screen.shown == ["/a", "/b", "/c", "/d"])
    }

    @Test func addTakesSeveralPatterns() async throws {
        let first = try router.add(["/a", "/b"], priority: 2) { show($0) }
        let second = try router.add(["/c", "/d"], priority: 1) { show($0) }
        #expect(router.routes.map(\.id) == first + second)
        #expect(router.routes.map(\.priority) == [2, 2, 1, 1])
        for url in ["/a", "/b", "/c", "/d"] { #expect(await router.open(url) == .handled) }
        #expect(screen.shown == ["/a", "/b", "/c", "/d"])
    }

    @Test func everyKindOfHandlerCanDecline() async throws {
        try router.add("/a") { !show($0) }
        try router.add(ExactRoute("/a")) { !show($0) }
        try router.add(["/a"]) { !show($0) }
        try router.add("/a") { await !showLater($0) }
        try router.add(ExactRoute("/a")) { await !showLater($0) }
        #expect(await router.open("/a") == .unmatched)
        #expect(screen.shown.count == 5)
    }

    @Test func aTablesHandlerGetsTheValueAndTheMatch() async throws {
        var (numbers, screens) = (RouteRegistry<Int>(options: options()), RouteRegistry<Screen>(options: options()))
        try numbers.add("/x", value: 1)
        try screens.add("/x", value: screen)
        let ids = try [
            router.group("/a").add(numbers) { $0 == 1 ? show($1) : false },
            router.group("/b").add(numbers) { $0 == 1 ? await showLater($1) : false },
            router.group("/c").add(screens) { $0 === screen ? show($1) : false },
            router.group("/d").add(screens) { $0 === screen ? await showLater($1) : false },
        ]
        #expect(ids == router.routes.map { [$0.id] })
        for url in ["/a/x", "/b/x", "/c/x", "/d/x"] { #expect(await router.open(url) == .handled) }
        #expect(screen.shown == ["/a/x", "/b/x", "/c/x", "/d/x"])
    }

    @Test func theSubscriptAddsReadsAndRemoves() throws {
        router["/a"] = { show($0) }
        router.route("/a")
        #expect(try router["/a"]?(RouteMatch(url: "/read")) == true)
        #expect(screen.shown == ["/a", "/read"])
        router["/a"] = nil
        #expect(router.routes.isEmpty)
    }

    @Test func aTargetsHandlerDeclinesOnceItIsGone() throws {
        var target: Screen? = Screen()
        let handler = try MainActorRouter.handler(target: #require(target)) { target, match in
            target.shown.append(match.url)
            return true
        }
        try router.add("/a", handler: handler)
        #expect(router.route("/a"))
        #expect(target?.shown == ["/a"])
        target = nil
        #expect(!router.route("/a"))
    }

    @Test func aMakingHandlerHandsOnWhatItMade() throws {
        let handler = MainActorRouter.handler(making: { $0["v", as: Int.self] }, completion: { $0 == 1 })
        try router.add("/:v", handler: handler)
        #expect(router.route("/1"))
        #expect(!router.route("/2"))
        #expect(!router.route("/x"))
    }

    @Test func excludePassesOnTheNameAndThePriority() throws {
        let ids = try [
            router.add("/*"), router.exclude("/a", name: "a", priority: 1),
            router.exclude(ExactRoute("/b"), name: "b", priority: 2),
        ]
        #expect(router.routes.map(\.id) == ids.reversed())
        #expect(router.routes.map(\.name) == ["b", "a", nil])
        #expect(router.routes.map(\.priority) == [2, 1, 0])
        #expect(!router.route("/a"))
        #expect(!router.route("/b"))
        #expect(router.route("/c"))
    }

    @Test func anAliasReachesItsRoute() throws {
        try router.add("/other")
        let id = try router.add("/a") { show($0) }
        try router.addAlias("/b", for: id)
        try router.addAlias("/c", for: id)
        try router.addAlias(ExactRoute("/d"), for: id)
        for url in ["/b", "/c", "/d"] { router.route(url) }
        #expect(screen.shown == ["/b", "/c", "/d"])
    }

    // MARK: Removing

    @Test func aRouteIsRemovedByItsIDOrItsPattern() throws {
        let ids = try router.add(["/a", "/b", "/c"])
        #expect(router.remove(ids[0]))
        #expect(!router.remove(ids[0]))
        #expect(router.remove(pattern: "/b"))
        #expect(!router.remove(pattern: "/b"))
        #expect(router.routes.map(\.pattern) == ["/c"])
    }

    @Test func interceptorsAnswerUntilRemoved() async throws {
        try router.add("/:v")
        let immediate = router.intercept { $0.url == "/a" ? .reject : .proceed }
        let awaiting = router.intercept { await showLater($0) ? .reject : .proceed }
        #expect(router.dispatch("/a") == .rejected)
        #expect(await router.open("/b") == .rejected)
        #expect(screen.shown == ["/b"])
        #expect(router.remove(immediate))
        #expect(router.remove(awaiting))
        #expect(!router.remove(awaiting))
        #expect(router.dispatch("/a") == .handled)
    }

    @Test func removeRoutesKeepsInterceptorsAndRemoveAllDoesNot() throws {
        router.intercept { _ in .reject }
        try router.add("/a")
        router.removeRoutes()
        #expect(router.routes.isEmpty)
        try router.add("/a")
        #expect(router.dispatch("/a") == .rejected)
        router.removeAll()
        #expect(router.routes.isEmpty)
        try router.add("/a")
        #expect(router.dispatch("/a") == .handled)
    }

    // MARK: Routing

    @Test func routingPassesOnTheURLAndTheContext() async throws {
        try router.add("/:v") { show($0) }
        #expect(router.route("/a", context: ["k": 1]))
        #expect(router.route(try url("/b"), context: ["k": 2]))
        #expect(router.dispatch("/c", context: ["k": 3]) == .handled)
        #expect(router.dispatch(try url("/d"), context: ["k": 4]) == .handled)
        #expect(await router.open("/e", context: ["k": 5]) == .handled)
        #expect(await router.open(try url("/f"), context: ["k": 6]) == .handled)
        #expect(screen.shown == ["/a 1", "/b 2", "/c 3", "/d 4", "/e 5", "/f 6"])
    }

    @Test func routingReportsAMiss() async throws {
        #expect(!router.route("/a"))
        #expect(!router.route(try url("/a")))
        #expect(router.dispatch("/a") == .unmatched)
        #expect(router.dispatch(try url("/a")) == .unmatched)
        #expect(await router.open("/a") == .unmatched)
        #expect(await router.open(try url("/a")) == .unmatched)
    }

    @Test func canRouteRunsNoHandler() throws {
        try router.add("/a") { show($0) }
        #expect(router.canRoute("/a"))
        #expect(router.canRoute(try url("/a")))
        #expect(!router.canRoute("/b"))
        #expect(!router.canRoute(try url("/b")))
        #expect(screen.shown.isEmpty)
    }

    // MARK: Held links

    @Test func aPauseHoldsLinksUntilTheyAreResumed() throws {
        try hold("/a", "/b", "/c")
        #expect(router.heldLinks.map(\.url) == ["/a", "/b", "/c"])
        #expect(router.resume { $0.url == "/b" } == [.handled])
        #expect(router.resume() == [.handled, .handled])
        #expect(screen.shown == ["/b", "/a", "/c"])
    }

    @Test func discardedLinksAreReturnedAndNeverRouted() throws {
        try hold("/a", "/b", "/c")
        #expect(router.discardHeldLinks { $0.url == "/b" }.map(\.url) == ["/b"])
        #expect(router.discardHeldLinks().map(\.url) == ["/a", "/c"])
        #expect(router.resume().isEmpty)
        #expect(screen.shown.isEmpty)
    }

    @Test func noMoreLinksAreHeldThanTheLimit() throws {
        router.onError = { _ in }
        router.heldLinkLimit = 1
        try hold("/a", "/b")
        #expect(router.heldLinkLimit == 1)
        #expect(router.heldLinks.map(\.url) == ["/a"])
    }

    // MARK: Diagnostics

    @Test func explainPassesOnTheURLAndTheLimit() throws {
        try router.add(["/user/:[id:int]", "/user/:[id:uuid]", "/user/:[id:bool]"])
        #expect(try router.explain("/user/x").nearest.count == 3)
        for explanation in try [router.explain("/user/x", limit: 1), router.explain(url("/user/x"), limit: 1)] {
            #expect(explanation.request.url == "/user/x")
            #expect(explanation.nearest.count == 1)
        }
    }

    @Test func warningsFindAShadowedRoute() throws {
        try router.add(["/:v", "/a"])
        #expect(router.warnings().map(\.route.pattern) == ["/a"])
    }

    @Test(.enabled(if: RegexEngine.current == .pcre2))
    func portabilityErrorsNameTheRoute() throws {
        try router.add(RegexRoute("/(a(?1)?b)"), name: "nested")
        #expect(router.portabilityErrors().map(\.route?.name) == ["nested"])
    }

    @Test func associationPassesOnTheAppsAndTheHost() throws {
        try router.add(["https://a.example/a", "https://b.example/b"])
        let file = try AssociationFile(data: Data(router.association(appIDs: [appID], host: "a.example").json.utf8))
        #expect(file.appIDs == [appID])
        #expect(try file.claims("https://a.example/a"))
        #expect(try !file.claims("https://a.example/b"))
    }

    @Test func checkPassesOnTheHostTheAppAndTheExamples() throws {
        try router.add("https://a.example/a")
        let file = try AssociationFile(data: Data(router.association(appIDs: [appID], host: "a.example").json.utf8))
        #expect(try router.check(file, host: "a.example", appID: appID).isEmpty)
        #expect(try router.check(file, host: "b.example").contains { $0.kind == .unrouted })
        #expect(throws: RouteFileError.self) { try router.check(file, appID: "ABCDE12345.com.example.other") }

        // No sample link is made for a plugin, so only an example can show that it is not claimed.
        try router.add(OpaqueRoute())
        let link = "https://a.example/opaque"
        #expect(try !router.check(file, host: "a.example").contains { $0.link == link })
        #expect(try router.check(file, host: "a.example", examples: [link]).contains { $0.link == link })
    }
}

private struct OpaqueRoute: RouteDefinition {
    let pattern = "<plugin>"

    func match(_ request: RouteRequest) -> RouteCaptures? { request.segments == ["opaque"] ? RouteCaptures() : nil }
}
