import Foundation
import PatternRouter
import Testing

/// The Swift blocks of the page on writing a definition.
@MainActor
struct PluginSnippets: Snippets {
    let printed = Log<String>()

    @Test func aWrapper() throws {
        struct ExpiringRoute: WrappingRouteDefinition {
            var base: any RouteDefinition
            var fields: [RouteField] { base.fields + [RouteField("expires", source: .condition)] }

            func match(_ request: RouteRequest) throws -> RouteCaptures? {
                guard let text = request.query["expires"] else { return try base.match(request) }
                guard let day = try ParameterType.date.value(from: text, in: request) as? Date else { return nil }
                return day < Date() ? nil : try base.match(request)
            }

            func explainMiss(_ request: RouteRequest) throws -> MissReason? {
                try base.explainMiss(request) ?? MissReason("the link has expired", distance: 0)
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

    @Test func aTemplate() throws {
        struct TemplateRoute: RouteDefinition {
            let pattern: String
            let requiredNames: [String]
            private let regex: RouteRegex

            init(_ template: String) throws {
                // Literal text and names take turns.
                let parts = template.components(separatedBy: ["{", "}"]).enumerated()
                pattern = template
                requiredNames = parts.filter { $0.offset % 2 == 1 }.map(\.element)
                regex = try RouteRegex(parts.map { $0 % 2 == 0 ? RouteRegex.escape($1) : "([^/]+)" }.joined())
            }

            var declaredNames: [String] { requiredNames }
            var shape: RouteShape {
                RouteShape(
                    segments: pattern.split(separator: "/").map { $0.contains("{") ? .any : .literal(String($0)) })
            }

            func match(_ request: RouteRequest) throws -> RouteCaptures? {
                // Escaping the segments again gives each path one spelling.
                let path = "/" + request.segments.map(LinkParts.escape).joined(separator: "/")
                guard let groups = try regex.match(path, for: request) else { return nil }
                var captures = RouteCaptures()
                for (index, name) in requiredNames.enumerated() {
                    captures.set(name, percentEncoded: groups[index + 1] ?? "")
                }
                return captures
            }

            func link(for values: LinkValues) throws -> LinkParts? {
                var link = LinkParts(segments: [])
                link.percentEncodedPath = try requiredNames.reduce(pattern) { path, name in
                    guard let value = values[name] else { throw LinkError(parameter: name, cause: "It needs \(name).") }
                    return path.replacing("{\(name)}", with: LinkParts.escape(value))
                }
                return link
            }

            func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
                try PrefixedRoute(self, prefix: prefix, options: options)
            }
        }

        let router = Router()
        try router.group("/:team").add(TemplateRoute("/users/{id}"), name: "user")
        print(try router.url(for: "user", parameters: ["team": "red", "id": "a b"]))  // prints "/red/users/a%20b"

        var options = RouteOptions()
        options.definitionKinds["template"] = { pattern, _ in try TemplateRoute(pattern) }
        let json = #"{"routes": [{"name": "user", "kind": "template", "pattern": "/users/{id}"}]}"#
        let file = try RouteFile(data: Data(json.utf8), options: options)
        print(try file.registry.firstMatch("myapp://users/7")?.match["id"] ?? "")  // prints "7"
        try expectPrinted()
    }
}
