import PatternRouter
import Testing

/// Random operations on an app's router while links are on their way. The test decides when each slow step ends.
@MainActor @Suite(.timeLimit(.minutes(5)))
struct TurnModelTests {
    /// Everything that an app can see of its links.
    fileprivate struct View: Equatable {
        var startedHandlers: [Int] = []
        var reports: [Int: [String]] = [:]
        var atSlowSteps: Set<Int> = []
        var held: [Int] = []
    }

    /// The manual's rules, with no tasks and no queue.
    private struct Model {
        enum State { case queued, atGuard, inHandler, held, over }

        struct Link {
            let isSlow: Bool
            var state = State.queued
            var isDue = false
            var metPause = false
            var hasTurn = false
            var wasHeld = false
        }

        let keepsOnlyLatest: Bool
        let keepsTurns: Bool
        var links: [Link] = []
        var (isPaused, isSignedIn) = (false, false)
        var discardedWhileHeld: Set<Int> = []
        private var events = View()

        init(keepsOnlyLatest: Bool, keepsTurns: Bool) {
            (self.keepsOnlyLatest, self.keepsTurns) = (keepsOnlyLatest, keepsTurns)
        }

        var view: View {
            var view = events
            (view.atSlowSteps, view.held) = (Set(numbers(.atGuard, .inHandler)), numbers(.held))
            return view
        }

        func numbers(_ states: State...) -> [Int] { links.indices.filter { states.contains(links[$0].state) } }

        mutating func arrive(isSlow: Bool) {
            links.append(Link(isSlow: isSlow))
            if isPaused { return hold(links.count - 1, atPause: true) }
            if keepsOnlyLatest { setOut(links.count - 1, takesTurn: false) }
        }

        mutating func endSlowStep(of link: Int) {
            if links[link].state == .atGuard { answer(link) } else { end(link, "handled") }
        }

        mutating func pause() {
            isPaused = true
            for link in links.indices { links[link].isDue = false }
        }

        mutating func resume(where isPicked: (Int) -> Bool) {
            for link in links.indices where isPicked(link) { links[link].isDue = true }
        }

        mutating func discard(_ picked: [Int]) {
            for link in picked where links[link].state != .inHandler && links[link].state != .over {
                if links[link].state != .held { end(link, "rejected") } else { discardedWhileHeld.insert(link) }
                links[link].state = .over
            }
        }

        mutating func end(_ link: Int, _ outcome: String) {
            (links[link].state, links[link].hasTurn) = (outcome == "held" ? .held : .over, false)
            events.reports[link, default: []].append(outcome)
        }

        /// Lets each link set out that no earlier one is ahead of.
        mutating func takeTurns() {
            func rank(_ link: Int) -> Int { keepsOnlyLatest && links[link].metPause ? .max - link : link }
            func isInLine(_ link: Link) -> Bool {
                link.hasTurn || link.state == .queued || (link.state == .held && link.isDue)
            }
            while let next = links.indices.filter({ isInLine(links[$0]) }).min(by: { rank($0) < rank($1) }),
                !links[next].hasTurn
            {
                if links[next].state == .queued, isPaused {
                    hold(next, atPause: true)
                } else {
                    setOut(next, takesTurn: keepsTurns)
                }
            }
        }

        private mutating func setOut(_ link: Int, takesTurn: Bool) {
            (links[link].state, links[link].isDue, links[link].hasTurn) = (.atGuard, false, takesTurn)
            if !links[link].isSlow { answer(link) }
        }

        private mutating func answer(_ link: Int) {
            if link.isMultiple(of: 7) { return end(link, "rejected") }
            if link.isMultiple(of: 3), !isSignedIn { return hold(link, atPause: false) }
            if keepsOnlyLatest {
                discard((0..<link).filter { links[$0].state != .held || links[$0].isDue })
                links[link].hasTurn = false
            }
            events.startedHandlers.append(link)
            if links[link].isSlow { links[link].state = .inHandler } else { end(link, "handled") }
        }

        private mutating func hold(_ link: Int, atPause: Bool) {
            if keepsOnlyLatest, !atPause { discard(Array(0..<link)) }
            (links[link].metPause, links[link].wasHeld) = (atPause, true)
            end(link, "held")
        }
    }

    /// Its guard rejects each seventh link, and holds each third until a sign-in.
    @MainActor
    private final class App {
        let router = MainActorRouter(options: options())
        var isSignedIn = false
        var slowSteps: [Int: AsyncStream<Void>.Continuation] = [:]
        private var events = View()

        init() throws {
            let (fast, slow) = (try router.group("/fast"), try router.group("/slow"))
            fast.intercept { [unowned self] in answer(number($0.request)) }
            slow.intercept { match in
                await self.stall(number(match.request))
                return self.answer(number(match.request))
            }
            try fast.add("/:n") { [unowned self] in events.startedHandlers.append(number($0.request)) == () }
            try slow.add("/:n") { match in
                self.events.startedHandlers.append(number(match.request))
                return await self.stall(number(match.request)) == ()
            }
            router.onError = { _ in }
            router.onOutcome = { [unowned self] outcome, request, _ in
                events.reports[number(request), default: []].append(String("\(outcome)".prefix { $0 != "(" }))
            }
        }

        var view: View {
            var view = events
            (view.atSlowSteps, view.held) = (Set(slowSteps.keys), router.heldLinks.map(number))
            return view
        }

        private func answer(_ link: Int) -> Interception {
            link.isMultiple(of: 7) ? .reject : link.isMultiple(of: 3) && !isSignedIn ? .hold : .proceed
        }

        private func stall(_ link: Int) async {
            let steps = AsyncStream<Void> { slowSteps[link] = $0 }
            for await _ in steps {}
            slowSteps[link] = nil
        }

        /// Returns once the link has arrived.
        func open(_ url: String) async -> Task<RouteOutcome, Never> {
            var hasArrived = false
            let task = Task {
                hasArrived = true
                return await router.open(url)
            }
            while !hasArrived { await Task.yield() }
            return task
        }
    }

    /// Lets the router's tasks run until they have done what the model has. A link that goes too far fails the next check.
    private func check(_ app: App, _ model: inout Model) async throws {
        model.takeTurns()
        let (expected, deadline) = (model.view, ContinuousClock.now + .seconds(90))
        while app.view != expected, .now < deadline { await Task.yield() }
        try #require(app.view == expected)
    }

    @Test(arguments: 0..<8, [false, true])
    func handlersStartInTheOrderOfTheRules(seed: Int, keepsOnlyLatest: Bool) async throws {
        let app = try App()
        defer { app.router.removeAll() }
        var (dice, model) = (Dice(seed: seed), Model(keepsOnlyLatest: keepsOnlyLatest, keepsTurns: seed % 4 != 0))
        var opens: [Int: Task<RouteOutcome, Never>] = [:]
        app.router.keepsOnlyLatestLink = keepsOnlyLatest
        app.router.turnTimeout = model.keepsTurns ? .seconds(3_600) : .zero

        for _ in 0..<200 {
            let remainder = dice.roll(0...3)
            switch dice.roll(0...24) {
            case 0:
                app.router.pause()
                model.pause()
            case 1...3:
                app.router.resume()
                model.isPaused = false
                model.resume { _ in true }
            case 4:
                app.router.resume { number($0) % 4 == remainder }
                model.resume { $0 % 4 == remainder }
            case 5:
                app.router.discardHeldLinks { number($0) % 4 == remainder }
                model.discard(model.links.indices.filter { $0 % 4 == remainder })
            case 6:
                model.isSignedIn = dice.chance(40)
                app.isSignedIn = model.isSignedIn
            case 7:
                let waiting = model.numbers(.queued, .atGuard).filter { opens[$0] != nil && !model.links[$0].wasHeld }
                guard let link = waiting.randomElement(using: &dice) else { continue }
                opens[link]?.cancel()
                model.end(link, "failed")
            case 8...16:
                guard let link = model.numbers(.atGuard, .inHandler).randomElement(using: &dice) else { continue }
                app.slowSteps.removeValue(forKey: link)?.finish()
                model.endSlowStep(of: link)
            default:
                let (link, isSlow) = (model.links.count, dice.chance(50))
                let url = "/\(isSlow ? "slow" : "fast")/\(link)"
                if dice.chance(50) { app.router.route(url) } else { opens[link] = await app.open(url) }
                model.arrive(isSlow: isSlow)
            }
            try await check(app, &model)
        }

        (app.isSignedIn, model.isSignedIn, model.isPaused) = (true, true, false)
        app.router.resume()
        model.resume { _ in true }
        try await check(app, &model)
        while let link = model.numbers(.atGuard, .inHandler).first {
            app.slowSteps.removeValue(forKey: link)?.finish()
            model.endSlowStep(of: link)
            try await check(app, &model)
        }
        for link in model.links.indices {
            let reports = app.view.reports[link] ?? []
            #expect(reports.count { $0 != "held" } == (model.discardedWhileHeld.contains(link) ? 0 : 1))
            if let open = opens[link] { #expect("\(await open.value)".hasPrefix(reports[0])) }
        }
    }
}

private func number(_ request: RouteRequest) -> Int { Int(request.segments[1]) ?? -1 }
