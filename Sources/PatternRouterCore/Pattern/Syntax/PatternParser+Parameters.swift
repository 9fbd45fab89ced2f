import Foundation

// Reads `:name`, `:[name]`, `:[name:type]` and `:[name:type=default]`.
extension PatternParser {
    /// Decides whether the colon at hand starts a parameter or is literal text.
    mutating func isAtParameter(in component: URLComponent, after previous: PatternNode?) throws -> Bool {
        if scanner.isAt(":[") { return true }
        if scanner.isAt("://") { return false }
        let start = scanner.offset + 1
        let length = scanner.nameLength(at: start)
        if length > 0 {
            guard followsLetterOrDigit(previous) else { return true }
            // In `a:b:c` the colons plainly separate words.
            if scanner.byte(at: start + length) != .colon {
                syntax.parameterLookalikes.append(scanner.slice(start..<start + length))
            }
            return false
        }
        guard component.hasSegments, previous?.isSeparator ?? !isInsideSegmentGroup else { return false }
        if scanner.isLetterOrDigit(at: start) {
            throw scanner.error(
                "A name starts with an ASCII letter or _.", at: start, fix: #"Rename it, or write \: for a colon."#)
        }
        return endsSegment(at: start, in: component)
    }

    /// Whether a group has just been opened in the middle of a segment, as in `/host(:8080)`.
    private var isInsideSegmentGroup: Bool {
        guard scanner.peek(-1) == UInt8(ascii: "(") else { return false }
        return scanner.bytes[..<scanner.offset].last { $0 != UInt8(ascii: "(") }?.isOne(of: "/#") == false
    }

    private func followsLetterOrDigit(_ previous: PatternNode?) -> Bool {
        guard case .literal(let text) = previous else { return scanner.peek(-1)?.isAlphanumeric == true }
        return text.unicodeScalars.last?.isWordy == true
    }

    private func endsSegment(at offset: Int, in component: URLComponent) -> Bool {
        guard let next = scanner.bytes[offset...].first(where: { $0 != UInt8(ascii: "(") }) else { return true }
        return next.isOne(of: "/)?#") || (component.isItem && next.isOne(of: "&["))
            || (component == .host && next == .dot)
    }

    mutating func readParameter(in component: URLComponent) throws -> PatternNode.Parameter {
        let start = scanner.offset
        guard scanner.skip(":[") else { return try readBareParameter(in: component) }
        guard let name = scanner.readName() else {
            throw scanner.error(
                "A name must come here, starting with an ASCII letter or _.", fix: "Write :[name:type].")
        }
        let type = scanner.skip(":") ? try readType() : nil
        let defaultValue = scanner.skip("=") ? try readDefault(of: name, type: type) : nil
        guard scanner.skip("]") else {
            guard scanner.bytes[scanner.offset...].contains(UInt8(ascii: "]")) else {
                throw scanner.error("This [ is never closed.", at: start + 1, fix: "Close it with ].")
            }
            throw scanner.error(
                "A ] must come here.",
                fix: "Write :[name], :[name:type] or :[name:/regex/], with flags inside: /(?i)a/.")
        }
        if type?.kind == .rest, component != .path { throw misplacedRest(at: start) }
        try declare(name, at: start)
        if defaultValue != nil { hasDefaults = true }
        return PatternNode.Parameter(name: name, type: type, offset: start, defaultValue: defaultValue)
    }

    /// Reads up to the `]`. Nil when there is none, which the caller reports.
    private mutating func readDefault(of name: String, type: ParameterType?) throws -> Capture? {
        let start = scanner.offset
        guard let end = scanner.bytes[start...].firstIndex(of: UInt8(ascii: "]")) else { return nil }
        scanner.offset = end
        let text = scanner.slice(start..<end).withBytes(Decoding.escapes.decode)
        guard !text.isEmpty else {
            throw scanner.error("A default cannot be empty.", fix: "Give one, or remove the =.")
        }
        guard let type else { return Capture(name: name, texts: [text]) }
        // A default is the table's own text, so it names any scheme that it has.
        guard let value = try type.value(from: text, budget: .ofThisThread(MatchLimits(namedSchemes: .all))) else {
            throw scanner.error("The default \(text.quoted) does not fit the type \(type.name).", at: start)
        }
        return Capture(
            name: name, texts: [text], type: type, converted: type.hasConversion || value is URL ? [value] : nil)
    }

    /// Refuses a default that could never be used.
    func checkDefaults() throws {
        guard hasDefaults else { return }
        let required = syntax.parts.flatMap { part -> [PatternNode] in
            if case .condition(let condition, _) = part, condition.isOptional { [] } else { part.nodes ?? [] }
        }
        for case .parameter(let parameter) in required where parameter.defaultValue != nil {
            throw scanner.error(
                "Only an optional parameter can have a default.", at: parameter.offset,
                fix: "Put it in a group, as in (/:[page=1]) or ?(:[page=1]).")
        }
    }

    private mutating func readBareParameter(in component: URLComponent) throws -> PatternNode.Parameter {
        let start = scanner.offset
        scanner.offset += 1
        guard let name = scanner.readName() else { return PatternNode.Parameter(name: nil, type: nil, offset: start) }
        let next = scanner.offset + 1
        if scanner.isAt(":"),
            let type = ParameterType.builtIn(named: scanner.slice(next..<next + scanner.nameLength(at: next)))
        {
            throw scanner.error("A type needs brackets.", at: start, fix: "Write :[\(name):\(type.name)].")
        }
        if scanner.isAt("+") {
            throw scanner.error(
                "A + does not repeat a parameter.",
                fix: "Write :[\(name):path] for several segments, or :[\(name)]+ for a plus sign.")
        }
        if scanner.isLetterOrDigit(at: scanner.offset) {
            throw scanner.error(
                "A name has only ASCII letters.", fix: "Rename it, or write :[\(name)] if text is meant to follow.")
        }
        if let hyphen = name.utf8.firstIndex(of: .hyphen), !endsSegment(at: scanner.offset, in: component) {
            throw scanner.error(
                "It is not clear where this name ends.", at: start,
                fix: "Write :[\(name[..<hyphen])]\(name[hyphen...]), or :[\(name)].")
        }
        try declare(name, at: start)
        return PatternNode.Parameter(name: name, type: nil, offset: start)
    }

    mutating func declare(_ name: String, at offset: Int) throws {
        guard !syntax.declaredNames.contains(name) else {
            throw scanner.error("The name \(name.quoted) is used twice.", at: offset, fix: "Rename one of them.")
        }
        syntax.declaredNames.append(name)
    }

    private mutating func readType() throws -> ParameterType {
        if scanner.isAt("/") { return try readInlineRegex() }
        let start = scanner.offset
        guard let name = scanner.readName() else {
            throw scanner.error("A type must come here.", fix: #"Name one, or put a regex between slashes: /\d+/."#)
        }
        if name == "int", scanner.isAt("(") { return try readRange() }
        if let type = ParameterType.builtIn(named: name) ?? types.last(where: { $0.name == name }) { return type }
        let known = (ParameterType.builtIns + types).map(\.name)
        throw scanner.error(
            "Unknown type \(name.quoted).", at: start,
            fix: name.suggestion(from: known) ?? "The types are \(known.joined(separator: ", ").excerpt).")
    }

    private mutating func readRange() throws -> ParameterType {
        let start = scanner.offset
        scanner.offset += 1
        func readBound(or open: Int) -> Int? {
            let start = scanner.offset
            while scanner.current?.isDigit == true || scanner.current == .hyphen { scanner.offset += 1 }
            return start == scanner.offset ? open : Int(scanner.slice(start..<scanner.offset))
        }
        guard let lower = readBound(or: .min), scanner.skip("..."), let upper = readBound(or: .max), scanner.skip(")")
        else { throw scanner.error("This is no range.", at: start, fix: "Write int(1...12), int(1...) or int(...12).") }
        guard lower <= upper else {
            throw scanner.error("The range is empty.", at: start, fix: "Write int(\(upper)...\(lower)).")
        }
        return ParameterType("int" + scanner.slice(start..<scanner.offset), kind: .int(lower...upper))
    }

    private mutating func readInlineRegex() throws -> ParameterType {
        let start = scanner.offset + 1
        guard let end = RegexParser.endOfRegex(in: scanner.bytes, from: start) else {
            throw scanner.error("This regex is never closed.", fix: "End it with /].")
        }
        scanner.offset = end
        let source = scanner.slice(start..<scanner.offset)
        guard !source.isEmpty else { throw scanner.error("An empty regex.", fix: "Leave the type out for any text.") }
        scanner.offset += 1
        do {
            return ParameterType("/\(source)/", kind: .custom(try ParameterType.Custom(regex: source)))
        } catch {
            throw scanner.error(error.cause, at: start + error.offset, fix: error.fix)
        }
    }
}
