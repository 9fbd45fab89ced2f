import PatternRouter
import Testing

@Suite(.timeLimit(.minutes(5)))
struct RouterValueTests {
    private enum Screen: Equatable {
        case home
        case order(id: Int)
    }
    private enum Admin: Equatable {
        case home
        case order(id: Int)
    }

    private let log = Log<String>()
    private let router = Router().withLongTurns()
    private let screens: RouteRegistry<Screen>

    init() throws {
        screens = try RouteRegistry {
            try $0.add("/home", case: .home)
            try $0.addAlias("/o/:id", for: $0.add("/order/:id", case: Screen.order))
        }
    }

    @Test func aGuardSeesTheValueUnderAnyPrefixOrAlias() throws {
        try router.group("/app").add(screens) { _, _ in true }
        router.intercept(Screen.self) { screen, _ in screen == .order(id: 7) ? .reject : .proceed }
        #expect(router.dispatch("/app/order/7") == .rejected)
        #expect(router.dispatch("/app/o/7") == .rejected)
        #expect(router.dispatch("/app/order/8") == .handled)
    }

    @Test func aTypedGuardRunsInItsPlaceAndOnlyInItsScope() throws {
        let (inner, other) = (try router.group("/in"), try router.group("/other"))
        for group in [inner, other] { try group.add(screens) { _, _ in true } }
        inner.intercept { [log] _ in log.add("first") ? .proceed : .reject }
        inner.intercept(Screen.self) { [log] _, _ in log.add("typed") ? .proceed : .reject }
        inner.intercept(Admin.self) { _, _ in .reject }
        inner.intercept { [log] _ in log.add("last") ? .proceed : .reject }
        #expect(router.dispatch("/other/home") == .handled)
        #expect(router.dispatch("/in/home") == .handled)
        #expect(log.values == ["first", "typed", "last"])
    }

    @Test func aGuardThatAwaitsLeavesOtherRoutesSynchronous() async throws {
        try router.add(screens) { _, _ in true }
        try router.add("/help")
        router.intercept(Screen.self) { _, _ in await Task.yield() == () ? .reject : .proceed }
        #expect(router.dispatch("/help") == .handled)
        #expect(await router.open("/home") == .rejected)
    }

    @MainActor @Test func aValueNeedNotBeSendableOnTheMainActor() async throws {
        final class Model { var isChecked = false }
        let router = MainActorRouter().withLongTurns()
        try router.add(RouteRegistry<Model> { try $0.add("/m") { _ in Model() } }) { model, _ in model.isChecked }
        #expect(router.dispatch("/m") == .unmatched)
        router.intercept(Model.self) { model, _ in
            await Task.yield()
            model.isChecked = true
            return .proceed
        }
        #expect(await router.open("/m") == .handled)
    }

    @Test func aLinkHasItsGroupsPrefixAndItsOwnTypesRoute() throws {
        let admin = try RouteRegistry<Admin> {
            try $0.add("/home", case: .home)
            try $0.add("/order/:id", case: Admin.order)
        }
        try router.add("/*", priority: 1) { _ in false }
        try router.group("/admin").add(admin) { _, _ in true }
        try router.group("/app").add(screens) { _, _ in true }
        try router.group("/beta").add(screens) { _, _ in true }
        #expect(try router.urlString(to: Admin.order(id: 1)) == "/admin/order/1")
        #expect(try router.urlString(to: Screen.home) == "/app/home")
        #expect(try router.url(to: Screen.order(id: 1), base: "a://").absoluteString == "a://app/order/1")
        #expect(try router.group("/beta").urlString(to: Screen.home) == "/beta/home")
        #expect(try router.group("/beta").urlString(to: Admin.home) == "/admin/home")
        #expect(throws: LinkError.self) { try router.url(to: 7) }
    }

    @Test func aLinkThatAnEarlierHandlerWouldTakeIsRefused() throws {
        try router.add("/order/1") { _ in true }
        try router.add(screens) { _, _ in true }
        #expect(throws: LinkError.self) { try router.url(to: Screen.order(id: 1)) }
    }
}
