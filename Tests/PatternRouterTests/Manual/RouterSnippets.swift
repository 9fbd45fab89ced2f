import Foundation
import Observation
import PatternRouter
import Testing

/// The Swift blocks of the pages about routers.
@MainActor
struct RouterSnippets: Snippets {
    private typealias Screen = AppSnippets.Screen

    let printed = Log<String>()

    @Test func order() throws {
        var pages = RouteRegistry<String>()
        try pages.exclude("/user/admin")
        let user = try pages.add("/user/:name", value: "user")
        try pages.addAlias("/u/:name", for: user)
        try pages.add("/user/:name", priority: 1) { $0["name"] == "me" ? "own page" : nil }

        print(try pages.firstMatch("/user/me")?.value ?? "miss")  // prints "own page"
        print(try pages.firstMatch("/u/al")?.value ?? "miss")  // prints "user"
        print(try pages.firstMatch("/user/admin")?.value ?? "miss")  // prints "miss"
        print(try pages.allMatches("/user/me").map(\.value).joined(separator: ", "))  // prints "own page, user"
        try expectPrinted()
    }

    @Test func groups() throws {
        let router = Router()
        try router.add("/processing") { match in
            print(match.url)
            return true
        }
        let old = try router.group("/old")
        try old.add("/callback")
        old.intercept { .redirect("/processing", items: $0.otherItems) }

        router.route("myapp://old/callback?code=7")  // prints "/processing?code=7"
        try expectPrinted()
    }

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    @Test func signingIn() async throws {
        let (router, account) = (MainActorRouter(), Account())
        router.pause()  // first of all, at a cold start
        router.route("myapp://account/orders")

        let members = try router.group("/account")
        try members.add("/orders") { _ in
            print("orders")
            return true
        }
        members.intercept { _ in
            account.showsSignIn = !account.isSignedIn
            return account.isSignedIn ? .proceed : .hold
        }
        try router.add("/callback?:code") { match in
            await account.signIn(code: try match.require("code"))
            router.resume()
            return true
        }

        router.resume()  // once the first screen is up
        print(account.showsSignIn)  // prints "true"
        await router.open("myapp://callback?code=7")  // prints "orders"
        try expectPrinted()
    }

    @Test func awaiting() async throws {
        let screens = try AppSnippets().firstTable()
        let router = MainActorRouter()
        router.onOutcome = { outcome, request, _ in print(request.url, outcome) }
        try router.add(screens) { _, _ in true }  // the table of "Getting started"

        let short = try router.group("/s")
        try short.add("/:code")
        short.intercept { match in
            try await Task.sleep(for: .milliseconds(1))  // ask your server here
            return .redirect(to: Screen.order(id: try match.require("code")))
        }
        await router.open("myapp://s/7")  // prints "myapp://s/7 handled"
        try expectPrinted()
    }

    @Test func migrating() throws {
        let router = Router()
        try router.add("/user/:id") { match in
            print("user", match["id"] ?? "")  // prints "user 42"
            return true
        }
        router.route("myapp://user/42")
        try expectPrinted()
    }
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
final class Account {
    var isSignedIn = false
    var showsSignIn = false  // your view presents a sheet for this

    func signIn(code: String) async {
        await Task.yield()  // trade the code for a token here
        (isSignedIn, showsSignIn) = (true, false)
    }
}
