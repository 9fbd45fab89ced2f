// The ways in which a link waits.
extension RouterCore {
    /// Waits until a test passes, or the task is cancelled. The test runs under the lock whenever the link changes.
    func wait(for link: TrackedLink, isolation: isolated (any Actor)?, until isOver: (inout LinkQueue) -> Bool) async {
        while !Task.isCancelled {
            let (changes, observer) = AsyncStream.makeStream(of: Void.self)
            withQueue { if isOver(&$0) { observer.yield() } else { link.observers.append(observer) } }
            // A change only ends the stream, so an element means that the test has passed.
            for await _ in changes { return }
        }
    }

    /// Awaits a guard in a task of its own, which a discard can cancel and leave behind.
    ///
    /// - Returns: Nil when the link is discarded, or the caller's task is cancelled, before the guard answers.
    func answer(
        of interceptor: @escaping @Sendable (RouteMatch) async throws -> Interception, on match: RouteMatch,
        for link: TrackedLink
    ) async throws -> Interception? {
        let (answers, sender) = AsyncThrowingStream.makeStream(of: Interception.self)
        let task = Task {
            guard withQueue({ _ in link.state != .discarded }) else { return }
            do { sender.yield(try await interceptor(match)) } catch { sender.finish(throwing: error) }
        }
        sender.onTermination = { _ in task.cancel() }
        defer { sender.finish() }
        withQueue { _ in link.guardAnswer = sender }
        // A discard that came before the line above could not finish the stream.
        guard withQueue({ _ in link.state != .discarded }) else { return nil }
        for try await answer in answers { return answer }
        return nil
    }
}
