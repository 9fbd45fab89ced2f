/// Every way to take or leave the optional groups of some lists of nodes, made one at a time.
///
/// They come in the order in which a match tries them: left to right, a group taken before it is left out.
struct NodeExpansions: Sequence, IteratorProtocol, Sendable {
    private let parts: [[PatternNode]]
    private let splitsChoices: Bool
    /// For each fork met so far, the branch to take and how many it has. Nil when all expansions are out.
    private var forks: [(branch: Int, count: Int)]? = []

    init(of parts: [[PatternNode]], splitsChoices: Bool = false) {
        self.parts = parts
        self.splitsChoices = splitsChoices
    }

    mutating func next() -> [[PatternNode]]? {
        guard var forks else { return nil }
        var position = 0
        func branch(among count: Int) -> Int {
            if position == forks.count { forks.append((0, count)) }
            position += 1
            return forks[position - 1].branch
        }
        let splitsChoices = splitsChoices
        func flatten(_ nodes: [PatternNode]) -> [PatternNode] {
            nodes.flatMap { node -> [PatternNode] in
                switch node {
                case .group(let inner): branch(among: 2) == 0 ? flatten(inner) : []
                case .choice(let texts) where splitsChoices: [.literal(texts[branch(among: texts.count)])]
                default: [node]
                }
            }
        }
        let expansion = parts.map(flatten)

        while let last = forks.last, last.branch + 1 == last.count { forks.removeLast() }
        if !forks.isEmpty { forks[forks.count - 1].branch += 1 }
        self.forks = forks.isEmpty ? nil : forks
        return expansion
    }
}
