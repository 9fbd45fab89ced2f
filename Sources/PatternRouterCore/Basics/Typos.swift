extension String {
    /// The candidate that this text is most likely a typo of, if one is close.
    package func nearest(in candidates: some Sequence<String>) -> String? {
        var best: (text: String, distance: Int)?
        for candidate in candidates {
            guard let distance = typoDistance(to: candidate), distance < best?.distance ?? .max else { continue }
            best = (candidate, distance)
        }
        return best?.text
    }

    /// A sentence that offers the nearest candidate, if one is close.
    package func suggestion(from candidates: some Sequence<String>) -> String? {
        nearest(in: candidates).map { "Did you mean \($0.quoted)?" }
    }

    /// The edits between two texts, ignoring case, or nil when they are too far apart to be a typo.
    package func typoDistance(to other: String) -> Int? {
        guard utf8.count <= 64, other.utf8.count <= 64 else { return nil }
        let left = Array(lowercased().utf8)
        let right = Array(other.lowercased().utf8)
        let distance = editDistance(left, right)
        let isAbbreviation =
            Swift.min(left.count, right.count) >= 3 && (left.starts(with: right) || right.starts(with: left))
        return isAbbreviation || distance <= (Swift.max(left.count, right.count) + 1) / 3 ? distance : nil
    }
}

/// Counts insertions, deletions, changes and swaps of neighbours.
private func editDistance(_ left: [UInt8], _ right: [UInt8]) -> Int {
    var older: [Int] = []
    var previous = Array(0...right.count)
    for (row, leftByte) in left.enumerated() {
        var current: [Int] = [row + 1]
        for (column, rightByte) in right.enumerated() {
            let change = previous[column] + (leftByte == rightByte ? 0 : 1)
            var cost = min(change, previous[column + 1] + 1, current[column] + 1)
            if row > 0, column > 0, leftByte == right[column - 1], left[row - 1] == rightByte {
                cost = min(cost, older[column - 1] + 1)
            }
            current.append(cost)
        }
        (older, previous) = (previous, current)
    }
    return previous[right.count]
}
