import Foundation
import PatternRouter
import Testing

/// The two plugins of the manual.
@MainActor
struct PluginSnippets: Snippets {
    let printed = Log<String>()

    @Test func oneFromNothing() throws {
        struct ColorRoute: RouteDefinition {
            let pattern = "/color/<rrggbb>"
            let shape = RouteShape(segments: [.literal("color"), .any])
            let declaredNames = ["rgb"]

            func match(_ request: RouteRequest) -> RouteCaptures? {
                let segments = request.segments
                guard segments.count == 2, segments[0] == "color" else { return nil }
                let text = segments[1]
                guard text.count == 6, text.allSatisfy(\.isHexDigit), let rgb = Int(text, radix: 16) else { return nil }
                var captures = RouteCaptures()
                captures.set("rgb", text: text, value: rgb)
                return captures
            }

            func link(for values: LinkValues) throws -> LinkParts? {
                guard let text = values["rgb"] else { throw LinkError(parameter: "rgb", cause: "It needs rgb.") }
                return LinkParts(segments: ["color", text])
            }

            func explainMiss(_ request: RouteRequest) -> MissReason? {
                request.segments.first == "color" ? MissReason("six hex digits must follow", distance: 0.5) : nil
            }
        }

        let router = Router()
        try router.add(ColorRoute(), name: "color") { match in
            print(try match.require("rgb", as: Int.self))
            return true
        }
        router.route("myapp://color/0000ff")  // prints "255"
        print(try router.url(for: "color", parameters: ["rgb": "ff8800"]))  // prints "/color/ff8800"
        try expectPrinted()
    }

    @Test func oneThatWrapsABuiltIn() throws {
        struct ExpiringRoute: WrappingRouteDefinition {
            var base: any RouteDefinition

            func match(_ request: RouteRequest) throws -> RouteCaptures? {
                try hasExpired(request) ? nil : base.match(request)
            }

            func explainMiss(_ request: RouteRequest) throws -> MissReason? {
                try base.explainMiss(request) ?? MissReason("the link has expired", distance: 0)
            }

            private func hasExpired(_ request: RouteRequest) throws -> Bool {
                guard let text = request.query["expires"] else { return false }
                guard let day = try ParameterType.date.value(from: text, in: request) as? Date else { return true }
                return day < Date()
            }
        }

        var options = RouteOptions()
        options.defaultDefinition = { ExpiringRoute(base: try PatternRoute($0, types: $1.types)) }
        let router = Router(options: options)
        try router.group("/invite").add("/:code")
        print(router.canRoute("myapp://invite/abc?expires=9999-01-01"))  // prints "true"
        print(router.canRoute("myapp://invite/abc?expires=2001-01-01"))  // prints "false"
        try expectPrinted()
    }
}
