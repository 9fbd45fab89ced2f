import Foundation
import PatternRouter
import Testing

struct MountTests {
    private enum Leaf: Equatable, Sendable {
        case text(String)
        case search(q: String, page: Int?, tag: [String])
        case files([String])
        case home
    }

    private enum Branch: Equatable, Sendable {
        case leaf(Leaf)
        case text(String)
    }

    private enum Root: Equatable, Sendable {
        case left(Branch)
        case right(inner: Branch)
        case leaf(Leaf)
        case flag(Bool, Double?)
    }

    private func leaves(_ options: RouteOptions = options()) throws -> RouteRegistry<Leaf> {
        var leaves = RouteRegistry<Leaf>(options: options)
        try leaves.add("/", case: .home)
        try leaves.add("/t/:text", case: Leaf.text)
        try leaves.add("/s/:q?(:page)&(:tag)", case: Leaf.search)
        try leaves.add("/f/*files", case: Leaf.files)
        return leaves
    }

    @Test(arguments: 0..<10)
    func randomValuesGoToLinksAndBack(seed: Int) throws {
        var branches = RouteRegistry<Branch>(options: options())
        try branches.mount(leaves(), at: "/leaf", case: Branch.leaf)
        try branches.add("/text#/:text", case: Branch.text)
        var roots = RouteRegistry<Root>(options: options())
        try roots.mount(branches, at: "/left", case: Root.left)
        try roots.mount(branches, at: "right/", case: Root.right)
        try roots.mount(leaves(), at: "/{x|y}", case: Root.leaf)
        try roots.add("/flag/:on(/:amount)", case: Root.flag)

        var dice = Dice(seed: seed)
        let letters = ["a", "/", "+", "%", "#", "?", "é", "🙂", " ", "&", "=", ",", ":", "%2F", "\n", "\\", "\u{301}"]
        func text() -> String { dice.join(letters, 1...4) }
        func texts() -> [String] { (0..<dice.roll(0...3)).map { _ in text() } }
        for _ in 0..<60 {
            let page = dice.chance(50) ? dice.roll(-99...99) : nil
            let someLeaves: [Leaf] = [
                .text(text()), .search(q: text(), page: page, tag: texts()), .files(texts()), .home,
            ]
            let leaf = dice.pick(someLeaves)
            let branch = dice.chance(70) ? Branch.leaf(leaf) : .text(text())
            let flag = Root.flag(dice.chance(50), page.map { Double($0) / 7 })
            let value = dice.pick([.left(branch), .right(inner: branch), .leaf(leaf), flag])
            let url = try roots.url(to: value, base: dice.pick(["app://", "https://a.com", nil]))
            #expect(try roots.firstMatch(url)?.value == value, "\(url)")
        }
    }

    @Test func aChildsOrderAliasesExclusionsAndTypesComeAlong() throws {
        var child = try RouteRegistry<Leaf>(
            options: options {
                $0.types = [try ParameterType("up", regex: "[A-Z]+")]
                $0.caseInsensitive = true
            })
        try child.exclude("/t/no")
        let id = try child.add("/t/:[a:up]", name: "text", case: Leaf.text)
        try child.addAlias(RegexRoute("/old-(?<a>.+)"), for: id)
        try child.add("/t/home", priority: 1, case: .home)
        try child.add(RegexRoute("/r(?<a>\\d+)"), case: Leaf.text)
        try child.add("/own", scheme: "own", value: .home)
        var root = RouteRegistry<Root>(options: options())
        let ids = try root.mount(child, at: "/c", case: Root.leaf)
        let found = try ["/c/T/a", "/c/old-b", "/c/t/home", "/c/r1", "own://c/own", "/c/t/no", "/c/t/1", "own://c/t/a"]
            .map { try root.firstMatch($0)?.value }
        #expect(
            found == [
                .leaf(.text("a")), .leaf(.text("b")), .leaf(.home), .leaf(.text("1")), .leaf(.home), nil, nil, nil,
            ])
        #expect(try root.urlString(for: "text", parameters: ["a": "A"]) == "/c/t/A")
        for id in ids { root.remove(id) }
        #expect(root.allRoutes.isEmpty && failure(LinkError.self) { try root.url(to: .leaf(.home)) } != nil)
    }

    @Test func aChildsAllowedHostsAndSchemesStillHold() throws {
        var child = try leaves(
            options { ($0.allowedHosts, $0.allowedSchemes) = ([try HostPattern("a.com")], ["https", "app"]) })
        try child.add(RegexRoute("/r"), case: .home)
        var branches = RouteRegistry<Branch>()
        try branches.mount(child, at: "/c", case: Branch.leaf)
        var root = RouteRegistry<Root>()
        try root.mount(branches, at: "/b", case: Root.left)
        let found = try ["https://a.com/b/c", "app://b/c/r", "https://b.com/b/c", "other://b/c"]
            .map { try root.firstMatch($0) != nil }
        #expect(found == [true, true, false, false])
        #expect(throws: LinkError.self) { try root.url(to: .left(.leaf(.home)), base: "https://b.com") }
    }

    @Test func aRefusedMountLeavesTheTableAsItWas() throws {
        var root = RouteRegistry<Root>()
        try root.add("/x", name: "taken", case: .leaf(.home))
        func cause(at prefix: String = "/c", _ change: (inout RouteRegistry<Leaf>) throws -> Void = { _ in }) throws
            -> String
        {
            var child = try leaves()
            try change(&child)
            return failure(RegistryError.self) { try root.mount(child, at: prefix, case: Root.leaf) }?.cause ?? ""
        }
        #expect(try cause { try $0.add("/z", name: "taken", case: .home) }.contains("twice"))
        #expect(try cause { try $0.add("https://a.com/z", case: .home) }.contains("prefix"))
        #expect(try cause { $0.options.plusSigns = .kept }.contains("plusSigns"))
        #expect(try cause(at: "/:id").contains("parameter"))
        #expect(root.allRoutes.count == 1)
        try root.mount(leaves(), at: "", case: Root.leaf)
        try root.mount(leaves(), at: "/", case: Root.leaf)
        #expect(try root.urlString(to: .leaf(.text("a"))) == "/t/a")
    }
}
