import PatternRouter
import Testing

private protocol Guarded: Sendable {}

struct TypedGuardTests {
    private enum Card: Equatable, Guarded {
        case card(Int)
        case all
    }
    private enum Account: Equatable { case cards(Card) }
    private enum Screen: Equatable {
        case account(Account)
        case article(code: String)
    }

    private let router = Router()
    private let log = Log<String>()

    init() throws {
        var (cards, accounts, screens) = (RouteRegistry<Card>(), RouteRegistry<Account>(), RouteRegistry<Screen>())
        try cards.add("/:[id:int]", case: Card.card)
        try cards.add("/all", case: .all)
        try accounts.mount(cards, at: "/cards", case: Account.cards)
        try screens.mount(accounts, at: "/account", case: Screen.account)
        try screens.add("/article/:code", case: Screen.article)
        try screens.mount(screens, at: "/v2") { $0 }
        try router.add(screens) { [log] _, match in log.add("handled \(match.url)") }
        router.onError = { [log] in log.add("\($0)") }
    }

    @Test(arguments: ["/account/cards/7", "/account/cards/all", "/v2/account/cards/7", "/v2/account/cards/all"])
    func aGuardRunsOnceForEachTableOnTheWay(url: String) {
        router.intercept(Screen.self) { _, _ in log.add("screen") ? .proceed : .reject }
        router.intercept(Account.self) { _, _ in log.add("account") ? .proceed : .reject }
        router.intercept((any Guarded).self) { _, _ in log.add("card") ? .reject : .proceed }
        #expect(router.dispatch(url) == .rejected)
        #expect(log.values == ["screen", "account", "card"])
        #expect(router.warnings().isEmpty)
    }

    @Test func aGuardRunsForEachElementOfAnArray() throws {
        var stacks = RouteRegistry<[Card]>()
        try stacks.add("/stack", case: [.all, .card(1)])
        try router.add(stacks) { _, _ in true }
        router.intercept(Card.self) { card, _ in log.add("\(card)") && card == .all ? .proceed : .reject }
        #expect(router.dispatch("/stack") == .rejected)
        #expect(log.values == ["all", "card(1)"])
    }

    @Test func aGuardThatSeesNoRouteIsReportedOnce() throws {
        let help = try router.group("/help")
        try help.add("/")
        help.intercept(Card.self) { _, _ in .reject }
        router.intercept(Log<Int>.self) { _, _ in .reject }
        router.intercept(Card.self) { _, _ in .proceed }
        router.route("/article/a")
        #expect(log.take().map { $0.prefix(22) } == ["The guard for Log<Int>", "handled /article/a"])
        router.route("/help")
        router.route("/help")
        #expect(log.values.map { $0.hasPrefix("The guard for Card never runs") } == [true])
        #expect(
            router.warnings().map { "\($0.kind) \($0.route)" } == [
                "idleGuard /account/cards/:[id:int]", "idleGuard /help",
            ])
    }

    @Test(arguments: [("/article/:code", "/article/a"), ("/account/cards/all", "/account/cards/all")])
    func aGuardStillRunsWhenTheSubscriptReplacesATablesHandler(pattern: String, url: String) throws {
        router.intercept(Screen.self) { _, _ in log.add("screen") ? .proceed : .reject }
        router[pattern] = { _ in log.add("replaced") }
        #expect(router.dispatch(url) == .handled)
        #expect(log.values == ["screen", "replaced"])
        let link = try router.urlString(to: Screen.article(code: "a"))
        #expect(link == "/article/a")
    }

    @Test func aGuardedGroupIsReportedWhenItsRoutesWereAddedOutsideIt() throws {
        try router.group("/art").intercept { _ in .hold }
        router.group().intercept { _ in .hold }
        #expect(router.warnings().isEmpty)
        try router.group("/article").intercept { _ in .hold }
        #expect(router.warnings().map { "\($0.kind) \($0.route)" } == ["idleGuard /article/:code"])
    }

    @Test func aRedirectToAValueCannotPickAnotherRoute() throws {
        let short = try router.group("/s")
        try short.add("/:code")
        short.intercept { .redirect(to: Screen.article(code: try $0.require("code")), items: $0.otherItems) }
        #expect(router.dispatch("app://s/7%2Fdelete?from=mail") == .handled)
        #expect(log.take() == ["handled /article/7%2Fdelete?from=mail"])
    }

    @Test func aRedirectToAValueWithNoLinkFails() throws {
        router.intercept { _ in .redirect(to: Screen.article(code: "..")) }
        guard case .failed(let error) = router.dispatch("/account/cards/7") else { throw Oops() }
        #expect(error.underlyingError is LinkError)
    }

    @Test func aRedirectKeepsTheHostThatItsPatternLeavesOpen() throws {
        var sites = RouteRegistry<Int>()
        try sites.add("//*.example.org/home", case: 1)
        try router.add(sites) { _, match in log.add(match.url) }
        router.intercept(Screen.self) { _, _ in .redirect(to: 1) }
        router.route("https://fr.example.org/article/a")
        #expect(log.values == ["https://fr.example.org/home"])
    }
}
