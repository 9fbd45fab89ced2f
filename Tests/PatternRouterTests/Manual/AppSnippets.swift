import Foundation
import PatternRouter
import Testing

/// The Swift blocks of the landing page, Getting started and the recipes.
///
/// Tables are made outside async and main-actor code, where Swift 5 mode would warn of their cases.
struct AppSnippets: Snippets {
    let printed = Log<String>()

    nonisolated enum Screen: Equatable {
        case order(id: Int)
        case inbox
    }

    @Test func overview() async throws { try await open(overviewTable()) }

    private func overviewTable() throws -> (RouteRegistry<Screen>, URL) {
        var screens = RouteRegistry<Screen>()
        try screens.add("/orders/:[id:int]", case: Screen.order)  // case order(id: Int)
        print(try screens.firstMatch("myapp://orders/7")?.value == .order(id: 7))  // prints "true"
        let link = try screens.url(to: .order(id: 8))
        return (screens, link)
    }

    @MainActor private func open(_ made: (RouteRegistry<Screen>, URL)) async throws {
        let (screens, link) = made
        let router = MainActorRouter()
        try router.add(screens) { _, _ in true }
        router.intercept(Screen.self) { _, _ in .proceed }
        print(await router.open(link))  // prints "handled"
        try expectPrinted()
    }

    @Test func gettingStartedAndRecipes() async throws { try await runRecipes(on: firstTable()) }

    func firstTable() throws -> RouteRegistry<Screen> {
        var screens = RouteRegistry<Screen>()
        try screens.add("/orders/:[id:int]", case: Screen.order)
        try screens.add("/inbox", case: .inbox)

        print(try screens.firstMatch("myapp://orders/7")?.value == .order(id: 7))  // prints "true"
        print(try screens.url(to: .inbox, base: "myapp://"))  // prints "myapp://inbox"
        return screens
    }

    @MainActor private func runRecipes(on table: RouteRegistry<Screen>) async throws {
        let screens = table
        let router = MainActorRouter()
        router.options.allowedHosts = [try HostPattern("(www.)example.com")]
        try router.add(screens) { screen, _ in
            print("showing", screen)
            return true
        }
        let signIn = router.intercept(Screen.self) { screen, _ in screen == .inbox ? .hold : .proceed }

        print(await router.open("https://example.com/inbox"))  // prints "held"
        router.remove(signIn)
        router.resume()  // prints "showing inbox"

        nonisolated enum Page: Hashable {
            case shop
            case item(id: Int)
        }

        var stacks = RouteRegistry<[Page]>()
        try stacks.add("/shop/:id") { (id: Int) in
            [.shop, .item(id: id)]
        } write: {
            if case .item(let id) = $0.last { id } else { nil }
        }
        let path = try stacks.firstMatch("myapp://shop/7")?.value ?? []  // for NavigationStack(path:)
        print(path == [.shop, .item(id: 7)])  // prints "true"

        let userInfo: [AnyHashable: Any] = ["link": "myapp://orders/7"]
        if let link = userInfo["link"] as? String { router.route(link) }  // prints "showing order(id: 7)"

        for screen in [Screen.order(id: 7), .inbox] { _ = try screens.url(to: screen) }
        try expectPrinted()
    }
}
