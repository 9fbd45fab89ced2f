import PatternRouter
import Testing

struct RouterTableTests {
    private enum Screen: Equatable, Sendable {
        case show(id: Int)
        case page(String)
        case settings
    }

    private func screens() throws -> RouteRegistry<Screen> {
        var screens = RouteRegistry<Screen>(options: options())
        try screens.exclude("/p/hidden")
        try screens.addAlias("/old/:id", for: screens.add("/show/:id", name: "show", case: Screen.show))
        try screens.add("/p/:name", case: Screen.page)
        try screens.add("/p/settings", priority: 1, case: .settings)
        return screens
    }

    @Test func aGroupsPrefixAndInterceptorsApply() throws {
        let (router, opened, guarded) = (Router(options: options()), Log<Screen>(), Log<String>())
        let group = try router.group("/:lang")
        group.intercept { guarded.add($0["lang"] ?? "") ? .proceed : .reject }
        try group.add(screens()) { screen, _ in opened.add(screen) }
        let urls = ["/a/show/1", "/b/old/2", "/c/p/settings", "/d/show/x", "/e/p/hidden"]
        #expect(urls.map { router.route($0) } == [true, true, true, false, false])
        #expect(opened.values == [.show(id: 1), .show(id: 2), .settings] && guarded.values == ["a", "b", "c"])
        #expect(try router.urlString(for: "show", parameters: ["lang": "a", "id": 1]) == "/a/show/1")
        #expect(throws: LinkError.self) { try router.url(for: "show", parameters: ["lang": "a", "id": "x"]) }
        group.removeRoutes()
        #expect(router.allRoutes.isEmpty)
    }

    @Test func namespacesComeAlong() throws {
        var table = try screens()
        try table.add("/own", scheme: "own", case: .settings)
        table[fallsBackToGlobal: "own"] = true
        let router = Router()
        #expect(throws: RegistryError.self) { try router.scheme("other").add(table) { _, _ in true } }
        try router.add(table) { _, _ in true }
        #expect(router.route("own://own") && router.route("own://show/1") && !router.route("/own"))
        router.scheme("own").intercept { _ in .reject }
        #expect(router.dispatch("own://own") == .rejected)
    }

    @Test func aRefusedTableAddsNothing() throws {
        let router = Router()
        try router.add("/x", name: "show")
        #expect(throws: RegistryError.self) { try router.add(screens()) { _, _ in true } }
        #expect(router.allRoutes.count == 1)
    }

    @Test func aTablesAllowedHostsStillHold() async throws {
        var table = try screens()
        table.options.allowedHosts = [try HostPattern("a.com")]
        let router = Router()
        try router.add(table) { _, _ in
            await Task.yield()
            return true
        }
        #expect(await router.open("https://a.com/p/settings") == .handled)
        #expect(await router.open("https://b.com/p/settings") == .unmatched)
    }

    @MainActor @Test func aMainActorRouterTakesValuesThatAreNotSendable() async throws {
        final class Model { var opened: [Int] = [] }
        enum Local {
            case model(Model)
            case number(Int)
        }
        let model = Model()
        var table = RouteRegistry<Local>()
        try table.add("/m", case: .model(model))
        try table.add("/n/:n", case: Local.number)
        let router = MainActorRouter()
        try router.group("/now").add(table) { value, _ in
            if case .model(let model) = value { model.opened.append(0) }
            return true
        }
        try router.group("/later").add(table) { value, _ in
            await Task.yield()
            if case .number(let number) = value { model.opened.append(number) }
            return true
        }
        #expect(router.dispatch("/now/m") == .handled)
        #expect(await router.open("/later/n/2") == .handled && model.opened == [0, 2])
    }
}
