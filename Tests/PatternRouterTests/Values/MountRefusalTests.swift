import PatternRouter
import Testing

struct MountRefusalTests {
    private enum Root: Equatable, Sendable {
        case home
        case child(Int)
    }

    private var root = RouteRegistry<Root>(options: options())
    private var child = RouteRegistry<Int>(options: options())

    /// The child starts with routes that could be mounted, so that a mount which stops halfway shows.
    init() throws {
        try root.add("/home", name: "home", case: .home)
        try child.add("/first", name: "first", priority: 1, value: 1)
        try child.add("/own", scheme: "child", value: 2)
    }

    /// The error of mounting the child, which must leave the root as it was.
    private func refusal(sourceLocation: SourceLocation = #_sourceLocation) throws -> RegistryError {
        var table = root
        let error = failure(RegistryError.self) { try table.mount(child, at: "/c", case: Root.child) }
        #expect(table.allRoutes.map(\.id) == root.allRoutes.map(\.id), sourceLocation: sourceLocation)
        #expect(table.namespaces == root.namespaces, sourceLocation: sourceLocation)
        #expect(table.route(named: "first") == nil, sourceLocation: sourceLocation)
        #expect(try table.firstMatch("/c/first") == nil, sourceLocation: sourceLocation)
        return try #require(error, sourceLocation: sourceLocation)
    }

    private func value(of url: String, mountedAt prefix: String = "/c") throws -> Root? {
        var table = root
        try table.mount(child, at: prefix, case: Root.child)
        return try table.firstMatch(url)?.value
    }

    @Test mutating func aNameThatIsTaken() throws {
        try child.add("/last", name: "home", value: 3)
        let error = try refusal()
        #expect(error.cause.contains(#""home""#))
        #expect(error.cause.contains("twice"))
    }

    @Test(arguments: ["app://last", "//a.example/last", "https://a.example/last"])
    mutating func aPatternWithASchemeOrAHost(pattern: String) throws {
        try child.add(pattern, value: 3)
        let error = try refusal()
        #expect(error.cause.contains(pattern))
        #expect(error.fix?.contains("scheme and host") == true)
        #expect(try value(of: pattern, mountedAt: "") == .child(3))
    }

    @Test mutating func anAliasWithAHost() throws {
        try child.addAlias("https://a.example/old", for: child.routes[0].id)
        #expect(try refusal().cause.contains("https://a.example/old"))
    }

    @Test mutating func aRegexOnTheWholeURL() throws {
        try child.add(RegexRoute("app://last", subject: .url), value: 3)
        #expect(try refusal().fix?.contains("whole URL") == true)
        #expect(try value(of: "app://last", mountedAt: "") == .child(3))
    }

    @Test(arguments: ["plusSigns", "hostAsPath", "normalizesHosts", "caseInsensitiveItemNames"])
    mutating func anOptionThatReadsURLsDifferently(option: String) throws {
        switch option {
        case "plusSigns": child.options.plusSigns = .kept
        case "hostAsPath": child.options.hostAsPath = .never
        case "normalizesHosts": child.options.normalizesHosts = false
        default: child.options.caseInsensitiveItemNames = true
        }
        #expect(try refusal().cause.contains("option \(option) differs"))
        root.options = child.options
        #expect(try value(of: "/c/first") == .child(1))
    }

    @Test mutating func aLowerMaxURLLength() throws {
        child.options.maxURLLength = root.options.maxURLLength - 1
        #expect(try refusal().cause.contains("maxURLLength"))
        child.options.maxURLLength = root.options.maxURLLength + 1
        #expect(try value(of: "/c/first") == .child(1))
    }

    @Test(arguments: [true, false])
    mutating func aDisagreementOnFallingBack(rootFallsBack: Bool) throws {
        root[fallsBackToGlobal: "app"] = rootFallsBack
        child[fallsBackToGlobal: "app"] = !rootFallsBack
        #expect(try refusal().cause.contains(#"disagree on whether the namespace "app""#))
        // The setting decides nothing for a child with no global routes.
        child.remove(pattern: "/first")
        #expect(try value(of: "child://c/own") == .child(2))
    }

    @Test func aValueWithACustomMirror() {
        struct Mirrored: CustomReflectable {
            var customMirror: Mirror { Mirror(self, children: [:]) }
        }
        var table = RouteRegistry<Mirrored>()
        let error = failure(RegistryError.self) { try table.mount(child, at: "/c") { _ in Mirrored() } }
        #expect(error?.cause.contains("custom mirror") == true)
        #expect(table.allRoutes.isEmpty)
    }

    @Test mutating func aBadPrefix() {
        #expect(throws: PatternError.self) { try root.mount(child, at: "/(", case: Root.child) }
        #expect(root.allRoutes.map(\.pattern) == ["/home"])
    }
}
