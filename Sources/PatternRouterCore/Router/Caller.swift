/// The tracked links whose guards or handlers the running code belongs to, directly or through links that those route.
///
/// A step may call its router, and must then neither wait for its own link nor discard it.
enum Caller {
    /// For steps that await. A task that such a step starts counts as the step, for as long as that runs.
    static let linksOfTask: TaskLocal<[TrackedLink]> = TaskLocal(wrappedValue: [])
    /// For the others. Binding a task-local outside a task can corrupt memory in Swift 6.2's runtime.
    private static let linksOfThread: ThreadMemory = ThreadMemory()

    /// The pointer is safe to read, since it is set only while `run` keeps the array on this thread's stack.
    static var links: [TrackedLink] { linksOfThread.pointer?.load(as: [TrackedLink].self) ?? linksOfTask.get() }

    static func run<Result>(as links: [TrackedLink], _ steps: () -> Result) -> Result {
        let outer = linksOfThread.pointer
        defer { linksOfThread.set(outer) }
        return withUnsafePointer(to: links) { pointer in
            linksOfThread.set(UnsafeMutableRawPointer(mutating: pointer))
            return steps()
        }
    }
}
