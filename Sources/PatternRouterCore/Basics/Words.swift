// Reads text eight bytes at a time, for the scans that look at every byte of a URL.
extension UnsafeBufferPointer<UInt8> {
    /// The eight bytes from an offset before the end, the first in the lowest bits, with zeros for any past the end.
    func word(at offset: Int) -> UInt64 {
        guard count >= 8 else { return shortWord() &>> UInt64(truncatingIfNeeded: 8 &* offset) }
        // The load is moved back, when it must be, to lie within the buffer.
        let start = Swift.min(offset, count &- 8)
        return wholeWord(at: start) &>> UInt64(truncatingIfNeeded: 8 &* (offset &- start))
    }

    /// Eight bytes, which is safe only where the caller knows that all of them lie within the buffer.
    func wholeWord(at offset: Int) -> UInt64 {
        UInt64(littleEndian: UnsafeRawPointer(baseAddress.unsafelyUnwrapped + offset).loadUnaligned(as: UInt64.self))
    }

    /// All of up to seven bytes.
    private func shortWord() -> UInt64 { reversed().reduce(0) { $0 &<< 8 | UInt64($1) } }
}

extension UInt64 {
    /// A word of eight equal bytes.
    init(eachByte byte: UInt8) { self = 0x0101_0101_0101_0101 &* UInt64(byte) }

    /// Sets the top bit of the first byte that is below an ASCII `limit`, and of no earlier one. Zero when none is.
    func marks(below limit: UInt8) -> UInt64 { (self &- UInt64(eachByte: limit)) & ~self & UInt64(eachByte: 0x80) }

    /// The same for the first byte that equals `byte`.
    func marks(of byte: UInt8) -> UInt64 { (self ^ UInt64(eachByte: byte)).marks(below: 1) }

    /// Which of the eight bytes has the first mark.
    var firstMarkedByte: Int { trailingZeroBitCount &>> 3 }
}
