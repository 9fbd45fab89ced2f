/// The decoded bytes of part of a URL, and where in the URL each of them came from.
///
/// `@unchecked` is safe because its one allocation is written only in an initializer, and freed only in `deinit`.
final class DecodedCopy: @unchecked Sendable {
    enum Form {
        /// An escaped slash stays apart from a separator, and a plus is kept.
        case segments
        case value(Decoding)
    }

    /// Whether the first byte is a slash that the URL does not have.
    let addsSlash: Bool
    /// One origin for each byte and one for the end. The bytes follow them in the same allocation.
    private let origins: UnsafeMutablePointer<Int32>
    private let start: UnsafeMutablePointer<UInt8>
    private var count: Int = 0

    var bytes: Bytes { Bytes(start: start, count: count) }

    private init(capacity: Int, addsSlash: Bool) {
        let memory = UnsafeMutableRawPointer.allocate(byteCount: 5 * capacity + 4, alignment: 4)
        origins = memory.bindMemory(to: Int32.self, capacity: capacity + 1)
        start = (memory + 4 * capacity + 4).bindMemory(to: UInt8.self, capacity: capacity)
        self.addsSlash = addsSlash
    }

    /// Decoding never lengthens a text: `%2F` and the `EscapedSlash` that stands for it both have three bytes.
    convenience init(_ url: Bytes, range: Range<Int>, as form: Form, addsSlash: Bool = false) {
        self.init(capacity: range.count + 1, addsSlash: addsSlash)
        let (start, origins) = (start, origins)
        var count = 0
        func append(_ byte: UInt8, from offset: Int) {
            start[count] = byte
            origins[count] = Int32(truncatingIfNeeded: range.lowerBound &+ offset)
            count &+= 1
        }
        if addsSlash { append(.slash, from: 0) }
        PercentCoding.forEachByte(in: url.part(range)) { byte, offset, wasEscaped in
            switch form {
            case .segments where wasEscaped && byte == .slash:
                for byte in EscapedSlash.bytes { append(byte, from: offset) }
            case .value(.escapesAndPlus) where !wasEscaped && byte == .plus:
                append(.space, from: offset)
            default:
                append(byte, from: offset)
            }
        }
        origins[count] = Int32(range.upperBound)
        self.count = count
    }

    /// Bytes that were worked out elsewhere, each with its origin.
    convenience init(_ bytes: some Collection<(byte: UInt8, origin: Int)>, end: Int, addsSlash: Bool = false) {
        self.init(capacity: bytes.count, addsSlash: addsSlash)
        for (index, element) in bytes.enumerated() {
            (start[index], origins[index]) = (element.byte, Int32(element.origin))
        }
        count = bytes.count
        origins[count] = Int32(end)
    }

    deinit { origins.deallocate() }

    /// Where the byte at an offset, or the end, stands in the URL.
    func origin(of offset: Int) -> Int { Int(origins[offset]) }
}
