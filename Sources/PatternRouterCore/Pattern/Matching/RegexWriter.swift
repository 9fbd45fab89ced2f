/// Translates nodes into a PCRE2 regex with a named group for each parameter and wildcard.
package struct RegexWriter {
    /// A label's characters: not ASCII punctuation, nor the wide forms that IDNA turns into dots and delimiters.
    private static let label: String =
        #"[^\x00-,./:-@\[-^`{-\x7f\x{d800}"#
        + (InternationalHost.wideDots + wideDelimiters).map { "\\x{\(String($0.value, radix: 16))}" }.joined()
        + "]"
    private static let wideDelimiters: [Unicode.Scalar] = [
        "\u{FF03}", "\u{FF0F}", "\u{FF1A}", "\u{FF1F}", "\u{FF20}", "\u{FF3C}",
    ]

    private let component: URLComponent
    private let ignoresCase: Bool
    package private(set) var regex: String = ""
    private(set) var fields: [CaptureField] = []
    private(set) var hasCallouts: Bool = false
    /// Whether a wildcard or a value could end within a character, were the subject read as bytes.
    private var couldSplitCharacter: Bool = false

    /// Whether the regex must read characters. One that means the same on bytes has smaller and quicker code.
    var needsUTF: Bool {
        couldSplitCharacter || regex.withBytes { $0.contains { !$0.isASCII } || Self.hasHexEscape($0) }
    }

    private static func hasHexEscape(_ regex: Bytes) -> Bool {
        zip(regex, regex.dropFirst()).contains { $0 == .backslash && $1 == UInt8(ascii: "x") }
    }

    package init(_ nodes: [PatternNode], in component: URLComponent, ignoresCase: Bool) throws {
        self.component = component
        self.ignoresCase = ignoresCase || component == .host
        regex.reserveCapacity(128)
        try write(nodes, then: .edge, following: [])
    }

    /// `following` has the nodes after each group that these stand in, innermost first.
    private mutating func write(_ nodes: [PatternNode], then end: Neighbours, following: [ArraySlice<PatternNode>])
        throws
    {
        for (index, after) in nodes.followers(then: end).enumerated() {
            switch nodes[index] {
            case .separator:
                regex += "/"
            case .literal(let text):
                write(literal: text)
            case .choice(let texts):
                regex += "(?:"
                for (index, text) in texts.enumerated() {
                    if index > 0 { regex += "|" }
                    write(literal: text)
                }
                regex += ")"
            case .group(let inner):
                regex += "(?:"
                try write(inner, then: after, following: [nodes[(index + 1)...]] + following)
                regex += ")?"
            case .wildcard where component == .host:
                regex += "\(Self.label)++(?:\\.\(Self.label)++)*?"
            case .wildcard(let name, _):
                // One repeat of characters, where a repeat of segments would need stack for each.
                let field = CaptureField(
                    name: name, form: component.isItem ? .itemSegments : .segments, isFromPath: component == .path)
                if after != .edge { couldSplitCharacter = true }
                capture(after == .edge ? "(?:/.*+)?" : "(?:/.*?)??", as: field)
            case .parameter(let parameter):
                try write(parameter, then: after, following: [nodes[(index + 1)...]] + following)
            }
        }
    }

    private mutating func write(literal text: String) {
        guard ignoresCase || !text.hasOnlySlugBytes else {
            regex += text
            return
        }
        for scalar in text.unicodeScalars {
            guard scalar.isASCII else {
                regex.unicodeScalars.append(scalar)
                continue
            }
            let byte = UInt8(scalar.value)
            if byte.isLetter, ignoresCase {
                // Not `(?i)`, which would also match `k` with the Kelvin sign.
                regex += "[\(Unicode.Scalar(byte | 0x20))\(Unicode.Scalar(byte & ~0x20))]"
            } else if byte == .slash, component != .itemValue {
                regex += EscapedSlash.regex
            } else if byte < .space || byte == 0x7F {
                regex += "\\x{\(String(byte, radix: 16))}"
            } else {
                if byte.isOne(of: #"\^$.|?*+()[]{}"#) { regex += "\\" }
                regex.unicodeScalars.append(scalar)
            }
        }
    }

    private mutating func write(
        _ parameter: PatternNode.Parameter, then after: Neighbours,
        following: @autoclosure () -> [ArraySlice<PatternNode>]
    ) throws {
        let type = ignoresCase ? try parameter.type?.ignoringCase() : parameter.type
        let kind = type?.kind ?? .string
        let body: String
        let isChecked: Bool
        if component == .host {
            // The parser has made sure that a parameter after a colon is the port. The colon of `(?:` is ours.
            let isPort = regex.utf8.last == .colon && !regex.hasSuffix("(?:")
            (body, isChecked) = ((isPort ? "[0-9]" : Self.label) + "++", kind != .string)
        } else {
            (body, isChecked) = form(of: kind, then: after)
        }
        // A possessive repeat stops only at an ASCII byte or the end.
        if !body.hasSuffix("++") { couldSplitCharacter = true }
        capture(body, as: CaptureField(name: parameter.name, isFromPath: component == .path, type: type))
        guard isChecked else { return }
        if !after.endsSegment, component != .host { writeLookahead(for: following().joined()) }
        regex += Callouts.checkCapture
        hasCallouts = true
    }

    /// A check costs as much as its value is long. So where a value can end in many places, the text that must
    /// follow it is looked at first.
    private mutating func writeLookahead(for following: some Sequence<PatternNode>) {
        var texts: [String] = []
        guard let reachesEnd = Self.appendStarts(of: following, to: &texts) else { return }
        regex += "(?="
        for (index, text) in texts.enumerated() {
            if index > 0 { regex += "|" }
            // The empty text stands for a separator, since a slash in a literal is an escaped one.
            if text.isEmpty { regex += "/" } else { write(literal: text) }
        }
        if reachesEnd { regex += texts.isEmpty ? #"\z"# : #"|\z"# }
        regex += ")"
    }

    /// Lists the texts that nodes can start with, and says whether they can be empty. Nil when no short list does.
    private static func appendStarts(of nodes: some Sequence<PatternNode>, to texts: inout [String]) -> Bool? {
        for node in nodes {
            switch node {
            case .parameter: return nil
            case .separator, .wildcard: texts.append("")
            case .literal(let text): texts.append(text)
            case .choice(let choices): texts += choices
            case .group(let inner): guard appendStarts(of: inner, to: &texts) != nil else { return nil }
            }
            guard texts.count <= 8 else { return nil }
            if case .wildcard = node { continue }
            if !node.isGroup { return false }
        }
        return true
    }

    /// The regex of a value, and whether a callout must still check the text that it takes.
    private func form(of kind: ParameterType.Kind, then after: Neighbours) -> (regex: String, isChecked: Bool) {
        let character = component == .itemValue ? "." : "[^/]"
        // A value that must run to the end of its segment has one reading, and need not backtrack.
        let isFixed = after.endsSegment
        return switch kind {
        case .string: (character + (isFixed ? "++" : "+?"), false)
        case .path: (after == .edge ? ".++" : ".+?", false)
        // It may be empty here, since the query and the fragment are added to it later.
        case .rest: (".*+", false)
        case .slug: ("[A-Za-z0-9_-]+", false)
        case .bool: ("[tT][rR][uU][eE]|[fF][aA][lL][sS][eE]|[yY][eE][sS]|[nN][oO]|1|0", false)
        case .uuid: ("[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}", false)
        case .int: (isFixed ? "-?[0-9]++" : "-?[0-9]+", true)
        case .number, .double: (isFixed ? #"-?[0-9]++(?:\.[0-9]++)?+"# : #"-?[0-9]+(?:\.[0-9]+)?"#, true)
        case .date: ("[0-9]{4}-[0-9]{2}-[0-9]{2}", true)
        // A user's regex is matched alone. Pasted in, it could cross a slash or refer to our groups.
        case .custom(let custom) where !isFixed: ((custom.alphabet.map(characterClass) ?? character) + "+", true)
        case .url, .webURL, .custom: (character + (isFixed ? "++" : "+"), true)
        }
    }

    /// The characters of a user's regex, as they stand in a subject.
    private func characterClass(of alphabet: RegexTree.Alphabet) -> String {
        var members = (0..<128).filter(alphabet.ascii.contains)
        var beyond = alphabet.hasNonASCII ? #"\x{80}-\x{10ffff}"# : ""
        if component != .itemValue, let slash = members.firstIndex(of: RegexTree.slash) {
            members.remove(at: slash)
            beyond += EscapedSlash.regex
        }
        func spelled(_ member: UInt32) -> String {
            UInt8(member).isAlphanumeric ? String(Unicode.Scalar(UInt8(member))) : "\\x{\(String(member, radix: 16))}"
        }
        var ranges: [ClosedRange<UInt32>] = []
        for member in members {
            let start = ranges.last?.upperBound == member &- 1 ? ranges.removeLast().lowerBound : member
            ranges.append(start...member)
        }
        let ascii = ranges.map { spelled($0.lowerBound) + ($0.count > 1 ? "-" + spelled($0.upperBound) : "") }
        // A class cannot be empty. The check refuses whatever this one takes.
        return ascii.isEmpty && beyond.isEmpty ? "[0]" : "[" + ascii.joined() + beyond + "]"
    }

    private mutating func capture(_ body: String, as field: CaptureField) {
        fields.append(field)
        regex += "(?<"
        // PCRE2 takes 32 bytes and no hyphen. A name that starts with `_` could clash with one made here.
        if let name = field.name, name.utf8.count <= 32, !name.utf8.contains(.hyphen), name.utf8.first != .underscore {
            regex += name
        } else {
            regex += "_\(fields.count)"
        }
        regex += ">"
        regex += body
        regex += ")"
    }
}
