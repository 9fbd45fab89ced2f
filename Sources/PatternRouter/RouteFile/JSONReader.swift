/// A JSON value whose objects keep their order and their lines.
enum JSON {
    case null
    case bool(Bool)
    case int(Int)
    case double(Double)
    case string(String)
    case array([JSON])
    case object([Member])

    struct Member {
        let key: String
        let value: JSON
        let line: Int
    }
}

/// Reads JSON as people type it: with comments and trailing commas, and with the line of any mistake.
///
/// `JSONDecoder` gives no position, and silently drops a key that is given twice.
struct JSONReader {
    /// A list under a key of the outermost object, whose elements are handed over as they are read and not kept.
    struct StreamedList {
        let key: String
        let take: (_ element: JSON, _ lineOfKey: Int) -> Void
    }

    private static let maxDepth: Int = 64

    private var scanner: ByteScanner
    private let streamed: StreamedList?
    private var line: Int = 1
    private var lenientLine: Int?

    /// The bytes must be valid UTF-8.
    static func read(_ bytes: [UInt8], streaming streamed: StreamedList? = nil) throws(RouteFileError) -> JSON {
        try readNotingLeniency(bytes, least: #"{"routes": []}"#, streaming: streamed).value
    }

    /// Also gives the line of the first comment or trailing comma. `least` is what an empty file should have.
    static func readNotingLeniency(_ bytes: [UInt8], least: String, streaming streamed: StreamedList? = nil)
        throws(RouteFileError) -> (value: JSON, line: Int?)
    {
        var reader = JSONReader(bytes: bytes, streamed: streamed)
        try reader.skipBlanks()
        guard reader.scanner.current != nil else {
            throw RouteFileError("The file is empty. It needs at least \(least).", line: 1)
        }
        let value = try reader.readValue(depth: 0)
        try reader.skipBlanks()
        guard reader.scanner.current == nil else { throw reader.expected("the end of the file") }
        return (value, reader.lenientLine)
    }

    private init(bytes: [UInt8], streamed: StreamedList?) { (scanner, self.streamed) = (ByteScanner(bytes), streamed) }

    private mutating func advance() {
        if scanner.skip("\r\n") || scanner.skip("\n") || scanner.skip("\r") { line += 1 } else { scanner.offset += 1 }
    }

    private mutating func skipBlanks() throws(RouteFileError) {
        while let byte = scanner.current {
            if byte == .space {
                scanner.offset += 1
            } else if byte.isBlank {
                advance()
            } else if byte != .slash {
                return
            } else if scanner.skip("//") {
                lenientLine = lenientLine ?? line
                while scanner.current?.isOne(of: "\r\n") == false { scanner.offset += 1 }
            } else if scanner.skip("/*") {
                let start = line
                lenientLine = lenientLine ?? line
                while !scanner.skip("*/") {
                    guard scanner.current != nil else {
                        throw RouteFileError("This comment is never closed.", line: start)
                    }
                    advance()
                }
            } else {
                return
            }
        }
    }

    private mutating func readValue(depth: Int) throws(RouteFileError) -> JSON {
        try skipBlanks()
        if scanner.current?.isOne(of: "{[") == true, depth == Self.maxDepth {
            throw RouteFileError("Lists and objects are nested over 64 deep.", line: line)
        }
        if scanner.skip("\"") { return .string(try readString()) }
        if scanner.skip("{") { return .object(try readMembers(depth: depth + 1)) }
        if scanner.skip("[") {
            var values: [JSON] = []
            while try hasNext(before: "]", isFirst: values.isEmpty) { values.append(try readValue(depth: depth + 1)) }
            return .array(values)
        }
        if scanner.skip("true") { return .bool(true) }
        if scanner.skip("false") { return .bool(false) }
        return scanner.skip("null") ? .null : try readNumber()
    }

    /// Moves past a comma, or past the closing bracket, in which case it returns false.
    private mutating func hasNext(before close: StaticString, isFirst: Bool) throws(RouteFileError) -> Bool {
        try skipBlanks()
        if scanner.skip(close) { return false }
        guard isFirst || scanner.skip(",") else { throw expected("a comma or \(close)") }
        let commaLine = line
        try skipBlanks()
        guard scanner.skip(close) else { return true }
        lenientLine = lenientLine ?? commaLine
        return false
    }

    private mutating func readMembers(depth: Int) throws(RouteFileError) -> [JSON.Member] {
        var members: [JSON.Member] = []
        while try hasNext(before: "}", isFirst: members.isEmpty) {
            let start = line
            guard scanner.skip("\"") else { throw expected("a key in double quotes") }
            let key = try readString()
            try skipBlanks()
            guard scanner.skip(":") else { throw expected("a colon") }
            let isStreamed = try streamList(under: key, line: start, depth: depth)
            members.append(
                JSON.Member(key: key, value: isStreamed ? .array([]) : try readValue(depth: depth), line: start))
        }
        if let twice = Self.firstRepeat(in: members) {
            // Routes are the objects three deep that have a name.
            let name = depth == 3 ? members.first { $0.key == "name" }?.value : nil
            let route: String? = if case .string(let text) = name { text } else { nil }
            throw RouteFileError("The key \(twice.key.quoted) is given twice.", line: twice.line, route: route)
        }
        return members
    }

    /// Hands over the streamed list's elements, or returns false when another value comes next.
    private mutating func streamList(under key: String, line: Int, depth: Int) throws(RouteFileError) -> Bool {
        guard depth == 1, let streamed, key == streamed.key else { return false }
        try skipBlanks()
        guard scanner.skip("[") else { return false }
        var isFirst = true
        while try hasNext(before: "]", isFirst: isFirst) {
            streamed.take(try readValue(depth: depth + 1), line)
            isFirst = false
        }
        return true
    }

    private static func firstRepeat(in members: [JSON.Member]) -> JSON.Member? {
        // Most objects are so small that making a set would cost more than comparing every pair.
        guard members.count > 8 else {
            let index = members.indices.first { index in (0..<index).contains { members[$0].key == members[index].key }
            }
            return index.map { members[$0] }
        }
        var keys: Set<String> = []
        return members.first { !keys.insert($0.key).inserted }
    }

    private mutating func readNumber() throws(RouteFileError) -> JSON {
        let start = scanner.offset
        _ = scanner.skip("-")
        var isValid = scanner.skip("0") ? scanner.current?.isDigit != true : scanner.skipDigits()
        if isValid, scanner.skip(".") { isValid = scanner.skipDigits() }
        if isValid, scanner.skip("e") || scanner.skip("E") {
            _ = scanner.skip("+") || scanner.skip("-")
            isValid = scanner.skipDigits()
        }
        let text = scanner.slice(start..<scanner.offset)
        if isValid, let int = Int(text) { return .int(int) }
        if isValid, let double = Double(text), double.isFinite { return .double(double) }
        guard scanner.offset == start else { throw RouteFileError("This is no JSON number.", line: line) }
        throw expected("a value")
    }

    private mutating func readString() throws(RouteFileError) -> String {
        let start = scanner.offset
        while let byte = scanner.current, byte >= .space, byte != .backslash, byte != UInt8(ascii: "\"") {
            scanner.offset += 1
        }
        // A text with no escape needs no buffer.
        if scanner.skip("\"") { return scanner.slice(start..<scanner.offset - 1) }
        var text = Array(scanner.bytes[start..<scanner.offset])
        while let byte = scanner.current, byte >= .space {
            scanner.offset += 1
            if byte == UInt8(ascii: "\"") { return String(utf8: text) }
            if byte == .backslash { text += String(try readEscape()).utf8 } else { text.append(byte) }
        }
        let isUnclosed = scanner.current?.isOne(of: "\r\n") ?? true
        throw RouteFileError(
            isUnclosed ? "This text has no closing quote." : #"Write a control character as an escape, such as \t."#,
            line: line)
    }

    private mutating func readEscape() throws(RouteFileError) -> Unicode.Scalar {
        if scanner.skip("u") {
            var units: [UInt16] = [try readHex()]
            if UTF16.isLeadSurrogate(units[0]), scanner.skip("\\u") { units.append(try readHex()) }
            var iterator = units.makeIterator()
            var decoder = UTF16()
            if case .scalarValue(let scalar) = decoder.decode(&iterator) { return scalar }
            throw RouteFileError(#"This \u escape is half of a surrogate pair."#, line: line)
        }
        let meanings = Self.escapes
        guard let meaning = scanner.current.flatMap({ meanings[Unicode.Scalar($0)] }) else {
            let written = "\\" + currentCharacter.printable
            throw RouteFileError("JSON has no escape \(written). Double the backslash: \\\(written).", line: line)
        }
        scanner.offset += 1
        return meaning
    }

    private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
        "\"": "\"", "\\": "\\", "/": "/", "b": "\u{8}", "f": "\u{C}", "n": "\n", "r": "\r", "t": "\t",
    ]

    private mutating func readHex() throws(RouteFileError) -> UInt16 {
        guard let unit = scanner.readNumber(radix: 16, digits: 4) else {
            throw RouteFileError(#"\u needs four hex digits."#, line: line)
        }
        return UInt16(unit)
    }

    private var currentCharacter: String {
        String(String(utf8: scanner.bytes[scanner.offset...].prefix(4)).unicodeScalars.prefix(1))
    }

    private func expected(_ wanted: String) -> RouteFileError {
        let found =
            switch currentCharacter {
            case "": "the end of the file"
            case "'", "\u{201C}", "\u{201D}", "\u{2018}", "\u{2019}": "\(currentCharacter). Use straight double quotes"
            case "\u{A0}": "a no-break space. Use an ordinary one"
            case "\u{FEFF}": "a byte order mark"
            case "`": "a backtick. Leave out the Markdown fence"
            case _ where scanner.current?.isLetter == true:
                String(utf8: scanner.bytes[scanner.offset...].prefix(40).prefix(while: \.isSlugByte))
                    + " with no quotes"
            default: currentCharacter.quoted
            }
        return RouteFileError("Expected \(wanted), but found \(found).", line: line)
    }
}
