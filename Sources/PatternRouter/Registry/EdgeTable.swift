/// The labelled edges of a trie, in one flat hash table.
///
/// A label is only a hash of its text. That is enough because the index only skips routes: two
/// texts with one hash share an edge, and the definitions tell them apart.
struct EdgeTable: Sendable {
    /// What a label is for, so that a scheme, a host and a segment of the same text differ.
    enum Role: UInt64 {
        case segment, scheme, host
    }

    private struct Edge {
        var label: UInt64 = 0
        var parent: Int32 = -1
        var child: Int32 = -1
    }

    private var edges: [Edge] = Array(repeating: Edge(), count: 8)
    private var count: Int = 0

    /// Hashes text eight bytes at a time. Setting bit 5 of each byte folds ASCII case.
    @inline(__always)
    static func label(_ text: Bytes, role: Role) -> UInt64 {
        var hash: UInt64 = UInt64(truncatingIfNeeded: text.count) &<< 2 | role.rawValue
        var offset: Int = 0
        while offset &+ 8 <= text.count {
            // Safe because the eight bytes lie within `text`.
            hash = mix(hash, UnsafeRawBufferPointer(text).loadUnaligned(fromByteOffset: offset, as: UInt64.self))
            offset &+= 8
        }
        var tail: UInt64 = 0
        while offset < text.count {
            tail = tail &<< 8 | UInt64(text[offset])
            offset &+= 1
        }
        return mix(hash, tail)
    }

    @inline(__always)
    private static func mix(_ hash: UInt64, _ word: UInt64) -> UInt64 {
        let product: (high: UInt64, low: UInt64) =
            (hash &* 0xFF51_AFD7_ED55_8CCD ^ (word | 0x2020_2020_2020_2020)).multipliedFullWidth(
                by: 0x9E37_79B9_7F4A_7C15)
        return product.high ^ product.low
    }

    /// The child along an edge, or -1.
    @inline(__always)
    func child(of parent: Int32, label: UInt64) -> Int32 { edges[position(of: parent, label: label)].child }

    mutating func add(child: Int32, to parent: Int32, label: UInt64) {
        count += 1
        if count * 2 > edges.count {
            let old: [Edge] = edges
            edges = Array(repeating: Edge(), count: old.count * 2)
            for edge in old where edge.parent >= 0 { edges[position(of: edge.parent, label: edge.label)] = edge }
        }
        edges[position(of: parent, label: label)] = Edge(label: label, parent: parent, child: child)
    }

    /// Where an edge is, or the free place where it would go. The table is at most half full.
    @inline(__always)
    private func position(of parent: Int32, label: UInt64) -> Int {
        let mask: Int = edges.count &- 1
        let scattered: UInt64 = (label &+ UInt64(truncatingIfNeeded: parent)) &* 0x9E37_79B9_7F4A_7C15
        var position: Int = Int(truncatingIfNeeded: scattered &>> 32) & mask
        while edges[position].parent >= 0, edges[position].label != label || edges[position].parent != parent {
            position = (position &+ 1) & mask
        }
        return position
    }
}
