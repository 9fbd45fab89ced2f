/// An array of 32-bit integers that needs no allocation while it has at most four.
///
/// A lookup makes a few short lists, and allocating each would cost about as much as matching a regex.
struct SmallArray: Sendable, RandomAccessCollection {
    /// Two elements in each. Setting one lane of a SIMD vector would go through memory, and stall the next read.
    private var inline: (low: UInt64, high: UInt64) = (0, 0)
    /// All the elements, once they have outgrown `inline`.
    private var allocated: [Int32]?
    private(set) var endIndex: Int = 0

    var startIndex: Int { 0 }

    subscript(index: Int) -> Int32 {
        guard endIndex <= 4 else { return allocated?[index] ?? 0 }
        return Int32(truncatingIfNeeded: (index < 2 ? inline.low : inline.high) &>> Self.shift(of: index))
    }

    mutating func append(_ element: Int32) {
        guard endIndex < 4 else { return appendAllocated(element) }
        Self.store(element, at: endIndex, in: &inline)
        endIndex &+= 1
    }

    /// No two elements may be equal in the order. Not allocating saves 4% of a hit among real regexes.
    mutating func sort(by areInOrder: (Int32, Int32) -> Bool) {
        guard allocated == nil else {
            allocated = allocated?.sortedStably(by: areInOrder)
            return
        }
        var sorted: (low: UInt64, high: UInt64) = (0, 0)
        for element in self {
            let index = count { areInOrder($0, element) }
            Self.store(element, at: index, in: &sorted)
        }
        inline = sorted
    }

    private static func store(_ element: Int32, at index: Int, in words: inout (low: UInt64, high: UInt64)) {
        let shifted = UInt64(UInt32(bitPattern: element)) &<< shift(of: index)
        if index < 2 { words.low |= shifted } else { words.high |= shifted }
    }

    private static func shift(of index: Int) -> UInt64 { UInt64(truncatingIfNeeded: index & 1) &* 32 }

    private mutating func appendAllocated(_ element: Int32) {
        if allocated == nil {
            var elements: [Int32] = []
            elements.reserveCapacity(16)
            elements += self
            allocated = elements
        }
        allocated?.append(element)
        endIndex += 1
    }
}
