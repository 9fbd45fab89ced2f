import Foundation
import PatternRouter
import Testing

struct RouterTests {
    private let log = Log<String>()

    @Test func aHandlerThatDeclinesPassesTheURLOn() throws {
        let router = Router()
        try router.add("/a") { _ in !log.add("first") }
        try router.add(["/a", "/b"]) { log.add("second \($0.pattern) \($0.context["k"] ?? "")") }
        try router.add("/c")
        #expect(router.route("app://a", context: ["k": 1]) && log.take() == ["first", "second /a 1"])
        #expect(router.route(try #require(URL(string: "app://c"))) && router.dispatch("/d") == .unmatched)
        #expect(throws: PatternError.self) { try router.add(["/d", "/("]) }
        #expect(!router.canRoute("/d") && !Router.shared.canRoute("/c"))
    }

    @Test func canRouteCallsNothing() throws {
        let router = Router()
        try router.add("/a") { _ in log.add("handler") }
        router.intercept { _ in log.add("interceptor") ? .reject : .reject }
        router.onUnmatched = { _ in log.add("unmatched") }
        router.onError = { _ in log.add("error") }
        router.onLog = { log.add($0) }
        #expect(router.canRoute("/a") && !router.canRoute("/b") && !router.canRoute("a" * 70_000))
        #expect(log.values.isEmpty)
    }

    @Test func theSubscript() {
        let router = Router()
        router.onError = { log.add("\(type(of: $0))") }
        router["/a"] = { _ in log.add("old") }
        router["/a"] = { _ in log.add("new") }
        router["/("] = { _ in true }
        #expect(router.route("/a") && log.take() == ["PatternError", "new"] && router.routes.count == 1)
        #expect(router["/a"] != nil && router["/b"] == nil)
        router["/a"] = nil
        #expect(!router.route("/a"))
    }

    @Test func anErrorStopsTheSearch() throws {
        let router = Router()
        router.onError = { log.add("\($0)") }
        router.onUnmatched = { _ in log.add("unmatched") }
        try router.add("/a", name: "a") { _ in throw Oops() }
        try router.add("/*") { _ in log.add("later") }
        guard case .failed(let error) = router.dispatch("/a") else { throw Oops() }
        #expect(error.kind == .thrown && error.route == "a" && error.url == "/a" && error.underlyingError is Oops)
        #expect(log.take() == [#"Cannot route a link at route "a": Oops()"#])
        #expect(!router.route("a" * 70_000) && log.values.count == 1 && log.values[0].count < 400)
    }

    @Test func oneUnmatchedHandlerIsCalled() throws {
        let router = Router()
        router.onUnmatched = { log.add("global \($0.context["k"] ?? "")") }
        router.scheme("own").onUnmatched = { _ in log.add("own") }
        router.scheme("both").onUnmatched = { _ in log.add("both") }
        router.scheme("both").fallsBackToGlobal = true
        router.scheme("falls").fallsBackToGlobal = true
        try router.scheme("closed").add("/x")
        try router.exclude("/no")
        #expect(router.scheme("read").onUnmatched == nil && !router.scheme("read").fallsBackToGlobal)
        #expect(router.namespaces == ["both", "closed", "falls", "own"])
        for url in ["read://a", "own://a", "both://a", "falls://a", "closed://a", "/no"] {
            router.route(url, context: ["k": 1])
        }
        #expect(log.values == ["global 1", "own", "both", "global 1", "global 1"])
    }

    @Test func logging() throws {
        let router = Router()
        router.onLog = { log.add($0) }
        try router.add("/a") { _ in false }
        router.route("/a?\u{1B}")
        #expect(
            log.values == [#"Added "/a""#, #"Routing "/a""#, #"Route "/a" declined it"#, "No route handled it"])
    }

    /// Calls the router as it dies, which would deadlock under the router's lock.
    private final class Tenant: Sendable {
        let leave: @Sendable () -> Void
        init(_ leave: @escaping @Sendable () -> Void) { self.leave = leave }
        deinit { leave() }
    }

    @Test(arguments: 0..<6)
    func removalReleasesTheHandler(way: Int) throws {
        let router = Router()
        let scoped = router.scheme("x")
        let id = try scoped.add("/a") { [tenant = Tenant { log.add("gone \(router.canRoute("/b"))") }] _ in
            tenant !== router
        }
        #expect(router.route("x://a") && log.values.isEmpty)
        switch way {
        case 0: router.remove(id)
        case 1: scoped.remove(pattern: "/a")
        case 2: scoped.removeRoutes()
        case 3: scoped.removeAll()
        case 4: router.removeAll()
        default: scoped["/a"] = { _ in false }
        }
        #expect(log.values == ["gone false"] && !router.route("x://a"))
        #expect(router.namespaces.isEmpty == (way == 3 || way == 4))
    }

    @Test func aHandlerMayAddRemoveAndRoute() throws {
        let router = Router()
        defer { router.removeAll() }
        try router.add("/a") { _ in
            try router.add("/b") { _ in log.add("b") }
            router.remove(pattern: "/a")
            return router.route("/b")
        }
        #expect(router.route("/a") && !router.route("/a") && log.values == ["b"])
    }

    @Test func targetHelpers() throws {
        let router = Router()
        var target: Log<String>? = Log()
        try router.add("/weak/:v", handler: Router.handler(target: #require(target)) { $0.add($1.url) })
        try router.add(
            "/new/:v", handler: Router.handler(making: { $0["v", as: Int.self] }, completion: { log.add("\($0)") }))
        #expect(router.route("/weak/1") && target?.values == ["/weak/1"])
        target = nil
        #expect(!router.route("/weak/1") && router.route("/new/2") && !router.route("/new/x") && log.values == ["2"])
    }

    @Test func threadsAddRemoveAndRouteAtOnce() throws {
        let router = Router()
        // Each of these regexes is first used by several threads together.
        for index in 0..<50 { try router.add(RegexRoute("/r\(index)/(?<v>(?:\\w|-)+)")) { $0["v"]?.last == "z" } }
        router.options.workLimit = .seconds(60)
        let faults = Log<String>()
        let group = DispatchGroup()
        for thread in 0..<6 {
            group.enter()
            Thread.detachNewThread {
                defer { group.leave() }
                for index in 0..<50 {
                    let scoped = index.isMultiple(of: 2) ? router : router.scheme("t\(thread)")
                    let id = try? scoped.add("/t\(thread)/\(index)/:[n\(index):int]")
                    let gate = router.intercept { _ in .proceed }
                    let own = "\(scoped.namespace ?? "app")://t\(thread)/\(index)/1"
                    if !router.route("/r\(index)/" + "a-" * (index * 20) + "z") || !router.route(own) {
                        faults.add(own)
                    }
                    if id.map(router.remove) != true || !router.remove(gate) || router.canRoute(own) { faults.add(own) }
                }
            }
        }
        group.wait()
        #expect(faults.values == [] && router.allRoutes.count == 50)
    }
}

@MainActor
struct MainActorStateTests {
    private final class Screen { var shown: [String] = [] }

    @Test func closuresMayTouchMainActorState() async throws {
        let (router, screen) = (MainActorRouter(), Screen())
        let group = try router.scheme("app").group("/a")
        let gate = group.intercept { _ in screen.shown.isEmpty ? .hold : .proceed }
        try group.add(
            "/:v", name: "v",
            handler: MainActorRouter.handler(target: screen) { screen, match in
                screen.shown.append(try match.require("v"))
                return true
            })
        router.onUnmatched = { screen.shown.append($0.url) }
        router["/b"] = { _ in screen.shown.count == 2 }
        #expect(router.dispatch(try router.url(for: "v", parameters: ["v": 1])) == .held && router.heldLinks.count == 1)
        #expect(
            !router.route("/x") && router.resume() == [.handled] && screen.shown == ["/x", "1"] && router.route("/b"))
        #expect(await Task.detached { router.remove(gate) && router.canRoute("app://a/2") }.value)
    }
}
