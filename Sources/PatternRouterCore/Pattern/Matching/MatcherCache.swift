import Foundation

/// Lets equal parts of patterns share one matcher. Those that no route uses are dropped as the cache grows.
///
/// `@unchecked` is safe because the state is touched only under `lock`.
final class MatcherCache: @unchecked Sendable {
    private struct Key: Hashable {
        let spelling: ByteKey
        let component: URLComponent
        let ignoresCase: Bool
    }

    static let shared: MatcherCache = MatcherCache()

    private let lock: NSLock = NSLock()
    private var matchers: [Key: RegexMatcher] = [:]
    private var countAfterSweep: Int = 0

    func matcher(for nodes: [PatternNode], in component: URLComponent, ignoresCase: Bool) throws -> RegexMatcher {
        let key = Key(spelling: ByteKey(nodes.spelling), component: component, ignoresCase: ignoresCase)
        // A user's type is more than its name.
        guard !nodes.hasUserCode else { return try RegexMatcher(nodes, in: component, ignoresCase: ignoresCase) }
        if let matcher = lock.withLock({ matchers[key] }) { return matcher }

        let matcher = try RegexMatcher(nodes, in: component, ignoresCase: ignoresCase)
        lock.withLock {
            matchers[key] = matcher
            guard matchers.count > 2 * countAfterSweep + 256 else { return }
            // Weak references would make every retain of a matcher slow, so unused ones are swept instead.
            var unused: [Key] = []
            var index = matchers.startIndex
            while index != matchers.endIndex {
                if isKnownUniquelyReferenced(&matchers.values[index]) { unused.append(matchers.keys[index]) }
                matchers.formIndex(after: &index)
            }
            for key in unused { matchers[key] = nil }
            countAfterSweep = matchers.count
        }
        return matcher
    }
}
