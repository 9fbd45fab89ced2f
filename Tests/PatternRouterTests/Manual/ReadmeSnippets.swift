import Foundation
import PatternRouter
import Testing

/// The Swift blocks of the README.
struct ReadmeSnippets: Snippets {
    let printed = Log<String>()

    @Test func anEnumTable() throws {
        enum Screen: Equatable {
            case user(id: Int, tab: String?)
            case search(q: String, page: Int)
            case settings
        }

        var screens = RouteRegistry<Screen>()
        try screens.add("/user/:[id:int](/:tab)", case: Screen.user)
        try screens.add("/search?:q&(:[page:int=1])", case: Screen.search)
        try screens.add("/settings", case: .settings)

        print(try screens.firstMatch("myapp://user/42")?.value == .user(id: 42, tab: nil))  // prints "true"
        print(try screens.url(to: .search(q: "a&b", page: 1), base: "myapp://"))  // prints "myapp://search?q=a%26b"
        try expectPrinted()
    }

    private nonisolated enum Screen: Equatable { case settings }

    @MainActor @Test func anEnumTableUnderAGuard() async throws {
        let screens = try RouteRegistry<Screen> { try $0.add("/settings", case: .settings) }
        actor Session {
            var isSignedIn = false
            func signIn() { isSignedIn = true }
        }
        let session = Session()
        let router = MainActorRouter()
        router.options.allowedHosts = [try HostPattern("(www.)example.com")]

        try router.add(screens) { screen, _ in
            print("showing", screen)
            return true  // false passes the link on to the next route
        }
        router.intercept(Screen.self) { screen, _ in
            guard screen == .settings else { return .proceed }
            return await session.isSignedIn ? .proceed : .hold
        }
        print(await router.open("myapp://settings"))  // prints "held"

        await session.signIn()
        await router.resumeAndWait()  // prints "showing settings"
        try expectPrinted()
    }

    @Test func regexes() throws {
        var sites = RouteRegistry<String>()
        let talk = #"https?://(?:www\.)?talks\.example/v/(?P<id>\d+)"#
        try sites.add(RegexRoute(talk, dialect: .python, anchoring: .start), value: "talk")

        print(try sites.firstMatch("https://talks.example/v/7?t=30")?.match["id"] ?? "")  // prints "7"
        let miss = try sites.explain("https://talks.example/v/new").nearest[0].reason
        print(miss.text.hasSuffix(#"where it wants \d+ and finds "new""#))  // prints "true"
        try expectPrinted()
    }

    @Test func aPlugin() throws {
        struct ShortCodeRoute: RouteDefinition {
            let pattern = "<six-letter code>"
            let declaredNames = ["code"]
            let requiredNames = ["code"]

            func match(_ request: RouteRequest) -> RouteCaptures? {
                let segments = request.segments
                guard segments.count == 1, segments[0].count == 6 else { return nil }
                return RouteCaptures(["code": segments[0].uppercased()])
            }

            func link(for values: LinkValues) -> LinkParts? { values["code"].map { LinkParts(segments: [$0]) } }
        }

        enum Invite: Equatable { case join(code: String) }
        var invites = RouteRegistry<Invite>()
        try invites.add(ShortCodeRoute(), case: Invite.join)
        print(try invites.firstMatch("myapp://abcdef")?.value == .join(code: "ABCDEF"))  // prints "true"
        print(try invites.url(to: .join(code: "QWERTY"), base: "myapp://"))  // prints "myapp://QWERTY"
        try expectPrinted()
    }
}
