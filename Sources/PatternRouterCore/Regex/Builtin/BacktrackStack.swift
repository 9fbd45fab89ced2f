/// The registers of a match, and the stack of what to do when it fails: choice points, and writes to undo.
///
/// The pointers are safe because the compiler hands out only registers below their count, `push` keeps `height`
/// within `frames`, and the memory is lent for as long as the match runs. The owner must call `free()`.
package struct BacktrackStack {
    struct Frame {
        enum Kind: UInt8 {
            /// Put `value` back in the register `index`.
            case undo
            /// Go on from the instruction `index`.
            case choice
            /// Shorten the greedy run at the instruction `index`, down to the position `value`.
            case giveBack
            /// Lengthen the lazy run at the instruction `index`, by up to `value` characters.
            case takeMore
            /// Note in the memo's row `value` how the match went on from the point `index`.
            case visit
        }

        let kind: Kind
        let index: Int32
        let position: Int
        let value: Int
    }

    /// About 30 MB, or 20 frames for each byte of a 64 KiB subject.
    private static var maxHeight: Int { 40 << 15 }

    let registers: UnsafeMutablePointer<Int>
    private(set) var height: Int = 0
    private var frames: UnsafeMutableBufferPointer<Frame>
    private var isOnHeap: Bool = false

    init(registers: UnsafeMutableBufferPointer<Int>, frames: UnsafeMutableBufferPointer<Frame>) {
        guard let first = registers.baseAddress else { preconditionFailure("Group 0 always has registers") }
        registers.initialize(repeating: -1)
        self.registers = first
        self.frames = frames
    }

    func free() {
        if isOnHeap { frames.deallocate() }
    }

    package subscript(register: Int32) -> Int { registers[Int(register)] }

    /// Writes a register in a way that backtracking undoes.
    mutating func write(_ value: Int, to register: Int32) throws {
        // With no choice point, nothing will read the old value again.
        if height > 0 { try push(.undo, register, position: 0, value: self[register]) }
        registers[Int(register)] = value
    }

    mutating func push(_ kind: Frame.Kind, _ index: Int32, position: Int, value: Int = 0) throws {
        if height == frames.count { try grow() }
        frames.initializeElement(at: height, to: Frame(kind: kind, index: index, position: position, value: value))
        height &+= 1
    }

    /// Empties the stack and the registers, for another pass.
    mutating func reset(registerCount: Int) {
        height = 0
        registers.update(repeating: -1, count: registerCount)
    }

    subscript(frame index: Int) -> Frame { frames[index] }

    /// Takes off the latest choice point, undoing the writes made since.
    mutating func popChoice() -> Frame? {
        while height > 0 {
            height &-= 1
            let frame = frames[height]
            guard frame.kind == .undo else { return frame }
            registers[Int(frame.index)] = frame.value
        }
        return nil
    }

    /// Drops the choice points above a height. The writes stay undoable for the choice points below it.
    mutating func cut(to floor: Int) {
        let top = height
        height = floor
        guard floor > 0 else { return }
        for index in floor..<top where frames[index].kind == .undo {
            frames[height] = frames[index]
            height &+= 1
        }
    }

    private mutating func grow() throws {
        guard height < Self.maxHeight else {
            throw RoutingError(.workLimit, "the match ran past the work limit (out of room to backtrack)")
        }
        let larger = UnsafeMutableBufferPointer<Frame>.allocate(capacity: min(8 * height, Self.maxHeight))
        _ = larger.initialize(fromContentsOf: frames)
        free()
        (frames, isOnHeap) = (larger, true)
    }
}
