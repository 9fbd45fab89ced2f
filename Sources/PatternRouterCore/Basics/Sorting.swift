extension Sequence {
    /// The same as `sorted(by:)`.
    ///
    /// The standard sort is compiled anew, at about 4 KB, for each element type and each closure. This one sorts
    /// positions, so that the whole library has one copy.
    func sortedStably(by areInOrder: (Element, Element) -> Bool) -> [Element] {
        let elements = Array(self)
        guard elements.count > 1 else { return elements }
        return sortedPositions(count: elements.count) { areInOrder(elements[$0], elements[$1]) }.map { elements[$0] }
    }
}

@inline(never)  // saves 34 KB
private func sortedPositions(count: Int, by areInOrder: (Int, Int) -> Bool) -> [Int] {
    (0..<count).sorted(by: areInOrder)
}

extension Array {
    /// The position of the first element that passes a test, by binary search. All later ones must pass it too.
    func partitioningIndex(where isAfter: (Element) -> Bool) -> Int {
        var range = indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = isAfter(self[middle]) ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}
