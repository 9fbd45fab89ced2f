import Foundation
import PatternRouter
import Testing

/// The Swift blocks of the pages about patterns, values and files.
@MainActor
struct ManualSnippets: Snippets {
    let printed = Log<String>()

    @Test func patterns() throws {
        var table = RouteRegistry<String>()
        try table.add("https://(www.)example.com/shop/:[id:int](/:tab)?(:[page:int])", value: "item")

        let match = try table.firstMatch("https://example.com/shop/7/photos?page=2")?.match
        print(match?["id"] ?? "", match?["tab"] ?? "", match?["page"] ?? "")  // prints "7 photos 2"
        try expectPrinted()
    }

    @Test func builtInTypes() throws {
        var table = RouteRegistry<String>()
        try table.add("/archive/:[year:int(1900...)]/:[slug:slug]", value: "post")

        let match = try table.firstMatch("myapp://archive/2024/hello?ids=1,2")?.match
        print(match?["year", as: Int.self] ?? 0, match?["ids", as: [Int].self] ?? [])  // prints "2024 [1, 2]"
        try expectPrinted()
    }

    @Test func yourOwnTypes() throws {
        nonisolated struct SKU {
            let number: Int
        }

        var options = RouteOptions()
        let sku = try ParameterType("sku", regex: #"SKU-\d+"#) { text in
            Int(text.dropFirst(4)).map(SKU.init)
        } write: { sku in
            "SKU-\(sku.number)"
        }
        options.types.append(sku)
        var shop = RouteRegistry<String>(options: options)
        try shop.add("/shop/:[item:sku]", value: "item")

        let match = try shop.firstMatch("myapp://shop/SKU-12")?.match
        print(match?["item", as: SKU.self]?.number ?? 0)  // prints "12"
        try expectPrinted()
    }

    @Test func decoding() throws {
        nonisolated struct Search: Decodable {
            enum Order: String, Decodable { case newest, oldest }

            let term: String
            let order: Order
            let page: Int?
            let tag: [String]
        }

        let router = Router()
        try router.add("/search/:term") { match in
            let search = try match.decode(Search.self)
            print(search.term, search.order, search.page ?? 1, search.tag.count)
            return true
        }
        router.route("myapp://search/shoes?order=newest&tag=a&tag=b")  // prints "shoes newest 1 2"
        try expectPrinted()
    }

    @Test func readingURLs() throws {
        let request = try RouteRequest("myapp://files/a%2Fb?q=red+shoes#token=1")
        print(request.segments.joined(separator: " | "))  // prints "files | a/b"
        print(request.query["q"] ?? "", request.fragmentItems["token"] ?? "")  // prints "red shoes 1"
        try expectPrinted()
    }

    @Test func regexes() throws {
        var table = RouteRegistry<String>()
        let tag = try RegexRoute(#"^tag/(?P<tag>\w+)/$"#, dialect: .python)
        try table.add(tag, name: "tag", value: "tag")
        try table.add(RegexRoute(#"https://go\.example/([^#]+)"#, anchoring: .start), value: "hop")

        print(try table.firstMatch("myapp://tag/caf%C3%A9/")?.match["tag"] ?? "")  // prints "café"
        print(try table.urlString(for: "tag", parameters: ["tag": "thé"]))  // prints "/tag/th%C3%A9/"
        let hop = try table.firstMatch("https://go.example/a%2Fb#top")?.match
        print(hop?[group: 1] ?? "", hop?.captures.percentEncoded(group: 1) ?? "")  // prints "a/b a%2Fb"
        try expectPrinted()
    }

    @Test func routeFiles() throws {
        let file = try RouteFile(contentsOf: URL(fileURLWithPath: projectRoot.path + "/Patterns/geo.json"))
        let show: Router.Handler = { match in
            print(match.name ?? "", try match.require("lat", as: Double.self))
            return true
        }
        let router = try Router(file, handlers: ["place": show, "search": show])
        router.route("geo:48.2,16.37")  // prints "place 48.2"
        try expectPrinted()
    }

    @Test func warnings() throws {
        let router = Router()
        try router.add("/p/:id")
        try router.add("/p/new")
        for warning in router.warnings() { print(warning.route, warning.kind == .shadowed) }  // prints "/p/new true"

        let reason = try router.explain("/P/1").nearest.first?.reason
        print(reason?.text.hasPrefix("only letter case") ?? false)  // prints "true"
        try expectPrinted()
    }
}
