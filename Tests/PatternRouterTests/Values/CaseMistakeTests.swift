import PatternRouter
import Testing

struct CaseMistakeTests {
    private enum Inner: Equatable { case item(Int) }

    private enum Outer: Equatable {
        case post(userID: Int, postID: Int)
        case inner(Inner?)
    }

    @Test(arguments: ["/:postId/:userId", "/:post_id/:user-id"])
    func namesInAnotherOrderAreFoundInAnySpelling(pattern: String) throws {
        var table = RouteRegistry<Outer>()
        try table.add(pattern, case: Outer.post)
        #expect(throws: RegistryError.self) { try table.firstMatch("/1/2") }
        #expect(throws: LinkError.self) { try table.urlString(to: .post(userID: 1, postID: 2)) }
    }

    @Test func aTableCanBeMountedInAnOptionalValue() throws {
        var (inner, outer) = (RouteRegistry<Inner>(), RouteRegistry<Outer>())
        try inner.add("/x#/:[id:int]/", case: Inner.item)
        try outer.mount(inner, at: "/in", case: Outer.inner)
        #expect(try outer.urlString(to: .inner(.item(1))) == "/in/x#/1/")
    }

    private enum Kind: String { case cat, dog }

    private enum Screen {
        case user(id: Int, tab: String)
        case pets(kind: Kind, page: Int)
        case kind(Kind)
        case name(String)
        case tag(name: String, account: Int?)
        case course(id: Int, term: Int, Inner)
        case other
    }

    private func warnings(_ add: (inout RouteRegistry<Screen>) throws -> Void) throws -> [RouteWarning.Kind] {
        try RouteRegistry(options: options(), add).warnings().map(\.kind)
    }

    @Test func warningsFindNamesInAnotherOrderBeforeAnyLink() throws {
        let inner = try RouteRegistry<Inner> { try $0.add("/:item", case: Inner.item) }
        #expect(try warnings { try $0.add("/u/:tab/:id", case: Screen.user) } == [.likelyMistake])
        #expect(try warnings { try $0.add("/p/:page/:kind", case: Screen.pets) } == [.likelyMistake])
        #expect(try warnings { try $0.mount(inner, at: "/:term/:id", case: Screen.course) } == [.likelyMistake])
        #expect(try warnings { try $0.add("/u/:id/:tab", case: Screen.user) } == [])
    }

    @Test(arguments: [("/pets/new", false), ("/pets/cat", true), ("/pets/:other", false)])
    func aFieldShadowsOnlyWhatItConverts(later: String, isShadowed: Bool) throws {
        let byEnum = try warnings {
            try $0.add("/pets/:kind", case: Screen.kind)
            try $0.add(later, value: .other)
        }
        #expect(byEnum == (isShadowed ? [.shadowed] : []))
        let byText = try warnings {
            try $0.add("/pets/:kind", case: Screen.name)
            try $0.add(later, value: .other)
        }
        #expect(byText == [.shadowed])
    }

    @Test func anExplanationNamesTheValueThatDidNotConvert() throws {
        let table = try RouteRegistry<Screen> { try $0.add("/pets/:kind", case: Screen.kind) }
        let reason = try table.explain("/pets/fish").nearest.first?.reason.text
        #expect(reason == #"it matches, but the parameter "kind" is "fish", which is no Kind"#)
    }

    @Test func aValueWithNoTextIsToldToBeNonisolated() throws {
        struct Opaque: Sendable {}
        let table = try RouteRegistry<Int> { try $0.add("/:id", name: "item", value: 0) }
        let error = failure(LinkError.self) { try table.url(for: "item", parameters: ["id": Opaque()]) }
        #expect(error?.cause.contains("must be nonisolated") == true)
    }

    @Test func aClosureGivenAsACaseIsToldToUseWrite() throws {
        let table = try RouteRegistry<Screen> {
            try $0.add("/t/:name", case: { (name: String) in .tag(name: name, account: nil) })
            try $0.add("/n/:name", case: Screen.name)
        }
        #expect(try table.urlString(to: .name("a")) == "/n/a")
        let error = failure(LinkError.self) { try table.url(to: .tag(name: "a", account: nil)) }
        #expect(error?.cause.contains("needs write:") == true)
    }

    @Test(arguments: [
        ("/(v)(:n)", true), ("/v/(draft-)(:[id:int])", false), ("/v(/draft-)(:id)", false), ("/(rest)(app)/x", false),
        ("/v(/draft-)(/:id)", false), ("/v/((draft-):id)", false), ("/f(/:id)(.:ext)", false),
    ])
    func groupsThatLookLikeOneSegment(pattern: String, isMistake: Bool) throws {
        #expect(try registry(pattern).warnings().map(\.kind) == (isMistake ? [.likelyMistake] : []))
    }
}
