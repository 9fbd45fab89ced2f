import PatternRouter
import Testing

/// Random operations on a router whose guard holds the odd links until a sign-in.
@Suite(.timeLimit(.minutes(5)))
struct DeliveryModelTests {
    /// What the router should do, when each operation ends before the next.
    private struct Model {
        static let limit = 5

        var held: [Int] = []
        var delivered: [Int] = []
        var isPaused = false
        var isSignedIn = false

        private func isLetIn(_ link: Int) -> Bool { isSignedIn || link.isMultiple(of: 2) }

        /// Whether the link counts as handled.
        mutating func route(_ link: Int) -> Bool {
            if !isPaused, isLetIn(link) {
                delivered.append(link)
                return true
            }
            guard held.count < Self.limit else { return false }
            held.append(link)
            return true
        }

        mutating func resume(where isPicked: (Int) -> Bool) -> [RouteOutcome] {
            let picked = held.filter(isPicked)
            delivered += picked.filter(isLetIn)
            held = held.filter { !isPicked($0) || !isLetIn($0) }
            return picked.map { isLetIn($0) ? .handled : .held }
        }
    }

    private let router = Router(options: options()).withLongTurns()
    private let delivered = Log<Int>()
    private let signIns = Log<Bool>()

    private func addRoute(awaits: Bool) throws {
        router.onError = { _ in }
        try router.add("/:[n:int]") { [delivered] in delivered.add(try $0.require("n")) }
        let answer: @Sendable (RouteMatch) -> Interception = { [signIns] match in
            signIns.values.last == true || match["n", as: Int.self]?.isMultiple(of: 2) == true ? .proceed : .hold
        }
        if awaits {
            router.intercept { await Task.yield() == () ? answer($0) : .reject }
        } else {
            router.intercept(answer)
        }
    }

    private func number(_ request: RouteRequest) -> Int { Int(request.segments[0]) ?? -1 }

    @Test(arguments: 0..<8, [false, true])
    func theRouterFollowsTheModel(seed: Int, awaits: Bool) async throws {
        try addRoute(awaits: awaits)
        router.heldLinkLimit = Model.limit
        var (dice, model) = (Dice(seed: seed), Model())
        for link in 0..<300 {
            let remainder = dice.roll(0...2)
            switch dice.roll(0...11) {
            case 0:
                router.pause()
                model.isPaused = true
            case 1, 2:
                model.isPaused = false
                #expect(await router.resumeAndWait() == model.resume { _ in true })
            case 3 where !awaits:
                #expect(router.resume { number($0) % 3 == remainder } == model.resume { $0 % 3 == remainder })
            case 4:
                let discarded = router.discardHeldLinks { number($0) % 3 == remainder }
                #expect(discarded.map(number) == model.held.filter { $0 % 3 == remainder })
                model.held.removeAll { $0 % 3 == remainder }
            case 5:
                model.isSignedIn = dice.chance(40)
                signIns.add(model.isSignedIn)
            default:
                #expect(await router.open("/\(link)").countsAsHandled == model.route(link))
            }
            try #require(router.heldLinks.map(number) == model.held)
            try #require(delivered.values == model.delivered)
        }
    }

    @Test(arguments: 0..<4)
    func whenOperationsOverlapEachLinkHasOneFate(seed: Int) async throws {
        try addRoute(awaits: true)
        router.heldLinkLimit = .max
        let (discarded, cancelled) = (Log<Int>(), Log<Int>())
        await withTaskGroup(of: Void.self) { group in
            for worker in 0..<4 {
                group.addTask {
                    var dice = Dice(seed: 4 * seed + worker)
                    for link in 250 * worker..<250 * (worker + 1) {
                        if dice.chance(50) {
                            router.route("/\(link)")
                        } else {
                            let task = Task { await router.open("/\(link)") }
                            if dice.chance(20) { task.cancel() }
                            if case .failed = await task.value { cancelled.add(link) }
                        }
                        switch dice.roll(0...19) {
                        case 0: router.pause()
                        case 1, 2: router.resume()
                        case 3: await router.resumeAndWait()
                        case 4: signIns.add(dice.chance(50))
                        case 5:
                            for request in router.discardHeldLinks(where: { number($0) % 3 == 0 }) {
                                discarded.add(number(request))
                            }
                        default: break
                        }
                    }
                }
            }
        }
        signIns.add(true)
        await router.resumeAndWait()
        #expect(router.heldLinks.isEmpty)
        // A link can be cancelled and discarded at the same time.
        let stopped = Set(discarded.values + cancelled.values)
        #expect((delivered.values + stopped).sorted() == Array(0..<1_000))
        #expect(Set(discarded.values).count == discarded.values.count)
    }
}
