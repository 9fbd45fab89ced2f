import Foundation
import PatternRouter
import Testing

/// The Swift blocks of the README.
@MainActor
struct ReadmeSnippets: Snippets {
    let printed = Log<String>()

    @Test func patternrouter() throws {
        let router = Router()
        try router.add("/user/:[id:int](/:tab)") { match in
            let id = try match.require("id", as: Int.self)
            print("user", id, match["tab"] ?? "profile")
            return true  // false passes the URL on to the next route
        }
        router.route("myapp://user/42/posts")  // prints "user 42 posts"
        router.route("https://example.com/user/7")  // prints "user 7 profile"
        try expectPrinted()
    }

    @Test func guardALinkAndBuildOne() throws {
        @MainActor final class Session {
            var isSignedIn = false
        }
        let session = Session()
        let router = MainActorRouter()

        let account = try router.group("/account")
        account.intercept { _ in session.isSignedIn ? .proceed : .hold }
        try account.add("/cards/:name", name: "card") { match in
            print("card", try match.require("name"))
            return true
        }

        let url = try router.url(for: "card", parameters: ["name": "a/b"], base: "myapp://")
        print(url)  // prints "myapp://account/cards/a%2Fb"
        router.route(url)  // held, which counts as handled
        session.isSignedIn = true
        router.resume()  // prints "card a/b"
        try expectPrinted()
    }

    @Test func writeADefinition() throws {
        struct ShortCodeRoute: RouteDefinition {
            let pattern = "<six-letter code>"

            func match(_ request: RouteRequest) -> RouteCaptures? {
                let segments = request.segments
                guard segments.count == 1, segments[0].count == 6 else { return nil }
                return RouteCaptures(["code": segments[0].uppercased()])
            }
        }

        var screens = RouteRegistry<String>()  // maps URLs to values, with no handlers
        try screens.add(ShortCodeRoute(), value: "invite")
        if let (screen, match) = try screens.firstMatch("myapp://abcdef") {
            print(screen, match["code"] ?? "")  // prints "invite ABCDEF"
        }
        try expectPrinted()
    }
}
