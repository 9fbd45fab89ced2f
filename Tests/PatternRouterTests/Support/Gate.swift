import PatternRouter

/// Lets tasks wait until a test opens it. Cancelling does not end the wait.
actor Gate {
    private var isOpen = false
    private var waiting: [CheckedContinuation<Void, Never>] = []

    func pass() async { if !isOpen { await withCheckedContinuation { waiting.append($0) } } }

    func open() {
        isOpen = true
        for continuation in waiting { continuation.resume() }
        waiting = []
    }
}

extension BasicRouter {
    /// On a busy machine a link can wait a second for a thread, and must not lose its turn for that.
    func withLongTurns() -> Self {
        turnTimeout = .seconds(3_600)
        return self
    }
}
