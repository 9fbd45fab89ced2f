import Foundation
import PatternRouter

/// An argument or a line of input, which need not be valid text.
struct InputText {
    /// With U+FFFD for any bytes that are not UTF-8.
    let text: String
    let isValid: Bool

    init(_ bytes: some Collection<UInt8>) {
        text = String(decoding: bytes, as: UTF8.self)
        isValid = text.utf8.elementsEqual(bytes)
    }

    /// `CommandLine.arguments` would hide bad bytes by mending them.
    static var arguments: [InputText] {
        // Safe because `argv` holds `argc` C strings for as long as the process lives.
        (1..<max(Int(CommandLine.argc), 1)).compactMap { CommandLine.unsafeArgv[$0] }.map {
            InputText(UnsafeRawBufferPointer(start: $0, count: strlen($0)))
        }
    }

    func validText() throws -> String {
        guard isValid else {
            throw CommandError("The text is not valid UTF-8. Write other bytes as escapes, such as %FF.")
        }
        return text
    }
}

/// Reads standard input a line at a time, without waiting for more than one line. CR ends a line as LF does, so CRLF
/// also gives an empty one.
struct LineReader {
    /// A line is cut once it is longer than this, which keeps memory bounded and the line too long to route.
    let limit: Int
    private var chunk: ArraySlice<UInt8> = []
    private var isFirstLine: Bool = true
    /// When to give up on input that may have no end.
    private var deadline: ContinuousClock.Instant?

    init(limit: Int) { self.limit = limit }

    /// Reads a file to its end, but a pipe or a terminal for only two more seconds.
    mutating func finishSoon() {
        var input = stat()
        guard deadline == nil, fstat(STDIN_FILENO, &input) != 0 || input.st_mode & S_IFMT != S_IFREG else { return }
        deadline = .now + .seconds(2)
    }

    /// Waits for input, no longer than the deadline allows.
    private func isPastDeadline() -> Bool {
        guard let deadline else { return false }
        var request = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        while .now < deadline { if poll(&request, 1, 50) > 0 { return false } }
        return true
    }

    mutating func next() throws -> InputText? {
        var line: [UInt8] = []
        var isCut = false
        while true {
            if chunk.isEmpty, isPastDeadline() { return nil }
            if chunk.isEmpty, try !refill() {
                guard !line.isEmpty else { return nil }
                break
            }
            let end = chunk.firstIndex { $0.isOne(of: "\r\n") }
            let part = chunk[..<(end ?? chunk.endIndex)]
            let room = limit + 8 - line.count
            isCut = isCut || part.count > room
            line += part.prefix(room)
            chunk = end.map { chunk[($0 + 1)...] } ?? []
            if end != nil { break }
        }
        if isFirstLine, line.starts(with: [0xEF, 0xBB, 0xBF]) { line.removeFirst(3) }
        // UTF-16 starts with its own mark, or has a zero beside the first letter.
        if isFirstLine,
            line.starts(with: [0xFF, 0xFE]) || line.starts(with: [0xFE, 0xFF]) || line.prefix(2).contains(0)
        {
            throw CommandError("Standard input is UTF-16. Save the list as UTF-8, or pipe it through iconv -f UTF-16.")
        }
        isFirstLine = isFirstLine && line.isEmpty
        // The cut may split a character, and the length is the fault to report.
        return isCut ? InputText(String(decoding: line, as: UTF8.self).utf8) : InputText(line)
    }

    private mutating func refill() throws -> Bool {
        var buffer: [UInt8] = Array(repeating: 0, count: 16_384)
        while true {
            let count = read(STDIN_FILENO, &buffer, buffer.count)
            if count >= 0 {
                chunk = buffer[..<count]
                return count > 0
            }
            guard Console.shouldRetry(STDIN_FILENO, for: POLLIN) else {
                throw CommandError("Cannot read standard input: \(String(cString: strerror(errno))).")
            }
        }
    }
}
