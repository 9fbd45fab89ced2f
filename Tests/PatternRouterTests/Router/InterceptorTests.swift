import Foundation
import PatternRouter
import Testing

struct InterceptorTests {
    private let log = Log<String>()

    private func loggingRouter() -> Router {
        let router = Router()
        router.onError = { log.add("\($0)") }
        return router
    }

    @Test func outerScopesRunFirstHoweverTheRouteIsReached() throws {
        let router = loggingRouter()
        let scheme = router.scheme("app")
        let inner = try scheme.group("/a").group("/b")
        try inner.add("/c") { _ in log.add("handler") }
        let scopes = [("inner", inner), ("outer", try scheme.group("a/")), ("scheme", scheme), ("root", router)]
        for (name, scope) in scopes + [("other", try router.group("/a")), ("other", router.scheme("x"))] {
            scope.intercept { _ in log.add(name) ? .proceed : .reject }
        }
        try scheme.addAlias("/short", for: #require(scheme.allRoutes.first { $0.pattern == "/a/b/c" }).id)
        for url in ["app://a/b/c", "APP:/%61/b/c/", "app://short"] {
            #expect(router.route(url) && log.take() == ["root", "scheme", "outer", "inner", "handler"])
        }
        #expect(!router.route("app://a/b/none") && log.values.isEmpty)
    }

    @Test func aNamespaceOfAGroupKeepsItsGuard() throws {
        let router = loggingRouter()
        let group = try router.group("/a")
        group.intercept { _ in .reject }
        try group.scheme("app").add("/b")
        #expect(router.dispatch("app://a/b") == .rejected)
    }

    @Test(arguments: ["a", "b"])
    func namingASchemeAgainKeepsAGroupsGuard(scheme: String) throws {
        let router = loggingRouter()
        let group = try router.scheme("a").group("/g")
        group.intercept { _ in .reject }
        try group.scheme(scheme).add("/x")
        #expect(router.dispatch("\(scheme)://g/x") == .rejected && group.routes.count == 1)
    }

    @Test func aGuardOnWhatIsNoSchemeIsReported() {
        let router = loggingRouter()
        router.scheme("app://").intercept { _ in .reject }
        #expect(log.values.first?.contains("No URL could have the scheme") == true)
    }

    @Test func rejectEndsTheSearch() throws {
        let router = loggingRouter()
        let group = router.group()
        let id = group.intercept { _ in .reject }
        try group.add("/a")
        try router.add("/*") { _ in log.add("later") }
        router.onUnmatched = { _ in log.add("unmatched") }
        #expect(router.dispatch("/a") == .rejected && !router.route("/a") && log.values.isEmpty)
        #expect(router.remove(id) && !router.remove(id) && router.route("/a"))
    }

    @Test func redirects() throws {
        let router = loggingRouter()
        try router.add("/n/:[n:int]") { $0.context["k"] as? String == "kept" }
        try router.add("/loop/:to")
        router.intercept { match in
            if let to = match["to"] { return .redirect(to == "a" ? "/loop/b" : "/loop/a") }
            let count = try match.require("n", as: Int.self)
            return count == 0 ? .proceed : .redirect("/n/\(count - 1)")
        }
        #expect(router.route("/n/16", context: ["k": "kept"]) && log.values.isEmpty)
        #expect(!router.route("/n/17"))
        #expect(log.take().first?.contains(#"over 16 hops, through the routes "/n/:[n:int]" -> "#) == true)
        #expect(!router.route("/loop/a"))
        #expect(log.take().first?.hasSuffix(#"loop, through the routes "/loop/:to" -> "/loop/:to""#) == true)
    }

    @Test func heldLinksWaitInOrder() throws {
        let router = loggingRouter()
        let open = Log<String>()
        try router.add("/:v") { log.add("\($0.url) \($0.context["k"] ?? "")") }
        router.intercept { open.values.contains($0.url) ? .proceed : .hold }
        router.heldLinkLimit = 3
        #expect(["/a", "/b", "/c", "/d"].map { router.route($0, context: ["k": 1]) } == [true, true, true, false])
        #expect(log.take().first?.contains("no more than 3") == true)
        open.add("/b")
        #expect(router.resume() == [.held, .handled, .held] && log.take() == ["/b 1"])
        #expect(router.heldLinks.map(\.url) == ["/a", "/c"] && router.discardHeldLinks().count == 2)
        #expect(router.resume() == [] && router.heldLinks.isEmpty)
    }

    @Test func aHandlerMayResume() throws {
        let router = loggingRouter()
        defer { router.removeAll() }
        try router.add("/wait") { _ in log.add("wait") }
        try router.add("/sign-in") { _ in log.add("in") && router.resume() == [.handled] }
        let cold = router.intercept { _ in .hold }
        router.intercept { $0.url == "/wait" && log.values.isEmpty ? .hold : .proceed }
        #expect(router.route("/wait") && router.route("/sign-in") && router.remove(cold))
        #expect(router.resume() == [.handled, .handled] && log.values == ["in", "wait"])
    }

    @Test func anInterceptorThatResumesAndHoldsComesToAnEnd() throws {
        let router = loggingRouter()
        defer { router.removeAll() }
        try router.add("/a")
        router.intercept { _ in router.resume().isEmpty ? .hold : .hold }
        #expect(router.route("/a") && router.heldLinks.count == 1)
    }

    @Test func aLinkIsNotLostWhenItsInterceptorSignsInResumesAndHolds() throws {
        let router = loggingRouter()
        defer { router.removeAll() }
        let signedIn = Log<Bool>()
        try router.add("/a") { _ in log.add("opened") }
        router.intercept { _ in
            guard signedIn.values.isEmpty else { return .proceed }
            signedIn.add(true)
            router.resume()
            return .hold
        }
        #expect(router.route("/a") && log.values == ["opened"] && router.heldLinks.isEmpty)
    }

    @Test func concurrentResumesDeliverEachLinkOnce() throws {
        let router = loggingRouter()
        let (delivered, open) = (Log<Int>(), Log<Bool>())
        try router.add("/:[n:int]") { delivered.add(try $0.require("n")) }
        router.intercept { _ in open.values.isEmpty ? .hold : .proceed }
        router.heldLinkLimit = 200
        for number in 0..<100 { router.route("/\(number)") }
        DispatchQueue.concurrentPerform(iterations: 100) { index in
            router.route("/\(100 + index)")
            if index == 50 { open.add(true) }
            if index <= 50 { router.resume() }
        }
        #expect(delivered.values.sorted() == Array(0..<200) && router.heldLinks.isEmpty && log.values.isEmpty)
    }
}
