/// The values that a definition took from a URL.
///
/// ```swift
/// var captures = RouteCaptures(["slug": "hello"])
/// captures.set("id", text: "2a", value: 42)
/// ```
public struct RouteCaptures: Sendable {
    /// What a definition has set for a name. It hides whatever a match captured under that name.
    private final class Assignment: Sendable {
        let name: String
        /// Nil when the name has been removed.
        let capture: Capture?
        /// The text as the URL wrote it, if the definition gave that.
        let percentEncoded: String?

        init(name: String, capture: Capture?, percentEncoded: String? = nil) {
            (self.name, self.capture, self.percentEncoded) = (name, capture, percentEncoded)
        }
    }

    private let matched: CaptureSet
    /// It is nil when empty, since copying even an empty array counts a reference.
    private var assigned: [Assignment]?
    private var assignedWildcard: [String]?

    init(_ matched: CaptureSet) {
        self.matched = matched
        if !self.matched.layout.defaulted.isEmpty { addDefaults(of: self.matched.layout.defaulted) }
    }

    /// Makes captures from decoded texts, and the segments that a wildcard took.
    public init(_ texts: [String: String] = [:], wildcard: [String] = []) {
        matched = CaptureSet()
        assigned = texts.map { Assignment(name: $0, capture: Capture(name: $0, texts: [$1])) }
        if !wildcard.isEmpty { assignedWildcard = wildcard }
    }

    /// The captured names, sorted.
    public var names: [String] { Set(named.compactMap(\.name)).sortedStably(by: <) }

    /// The decoded text of a name, or the first when it has several. Setting it drops any typed value.
    public subscript(name: String) -> String? {
        get {
            if let own = assignment(of: name) { return own.capture?.texts.first }
            return matched.valueText(named: name) ?? matched.capture(named: name)?.texts.first
        }
        set { assign(Assignment(name: name, capture: newValue.map { Capture(name: name, texts: [$0]) })) }
    }

    /// Every decoded text of a name.
    public func all(_ name: String) -> [String] { capture(named: name)?.texts ?? [] }

    /// The typed value of a name, or its text when it has no type.
    public func value(_ name: String) -> (any Sendable)? { capture(named: name)?.values.first }

    /// The text of a name as the URL wrote it, with its escapes. Use it for a value that is itself part of a link.
    ///
    /// A value that a definition has set as decoded text is given escaped.
    public func percentEncoded(_ name: String) -> String? {
        guard let own = assignment(of: name) else { return matched.writtenText(named: name) }
        return own.percentEncoded ?? own.capture?.texts.first.map(LinkParts.escape)
    }

    /// The text of a ``RegexRoute``'s group as the URL wrote it. Nil when the group took no part, or does not exist.
    public func percentEncoded(group: Int) -> String? { matched.text(ofGroup: group, isDecoded: false) }

    func text(ofGroup group: Int) -> String? { matched.text(ofGroup: group, isDecoded: true) }

    /// The decoded text of each group from the first, when a regex made these captures.
    package var groups: [String?]? { matched.layout.groupCount.map { (0..<$0).map { text(ofGroup: $0 + 1) } } }

    /// Captures a text as the URL wrote it. It is decoded once when it is read, and a `+` stays.
    public mutating func set(_ name: String, percentEncoded text: String) {
        let capture = Capture(name: name, texts: [text.withBytes(Decoding.escapes.decode)])
        assign(Assignment(name: name, capture: capture, percentEncoded: text))
    }

    /// Captures a typed value, with the text that it came from.
    public mutating func set(_ name: String, text: String, value: some Sendable) {
        set(Capture(name: name, texts: [text], converted: [value]))
    }

    /// Captures several texts under one name.
    public mutating func set(_ name: String, texts: [String]) { set(Capture(name: name, texts: texts)) }

    /// The decoded segments that the last wildcard took.
    public var wildcard: [String] {
        get { assignedWildcard ?? matched.lastWildcard }
        set { assignedWildcard = newValue }
    }

    /// A text that a built-in definition captured and nothing has touched, which no other value could hide.
    ///
    /// Trying it before the general read saves 2% of a lookup.
    func untouchedText(named name: String) -> String? { assigned == nil ? matched.valueText(named: name) : nil }

    func capture(named name: String) -> Capture? { assignment(of: name).map(\.capture) ?? matched.capture(named: name) }

    /// The query items that the pattern which made these captures has conditions on.
    var itemNames: [String] {
        matched.layout.routeFields.filter { $0.source == .condition || $0.source == .item }.map(\.name)
    }

    /// Whether a user's type may have made a value that its text would not convert to.
    var mayHaveConversions: Bool { matched.converted != nil }

    /// Whether a value from a path is `..`, or holds it between slashes. What a plugin has set may be from the path.
    package var hasClimbingValue: Bool {
        let captures = (assigned ?? []).compactMap(\.capture)
        let texts = captures.filter { $0.type?.holdsURL != true }.flatMap(\.texts) + (assignedWildcard ?? [])
        return matched.hasClimbingValue || texts.contains(where: \.climbs)
    }

    /// The capture of every name.
    var named: [Capture] {
        (assigned ?? []).compactMap(\.capture)
            + matched.all.filter { $0.name.map { assignment(of: $0) == nil } ?? false }
    }

    mutating func addDefaults(of fields: [RouteField]) {
        for field in fields {
            if let value = field.defaultValue?.value, self[field.name] == nil { set(value) }
        }
    }

    mutating func set(_ capture: Capture) {
        if let name = capture.name { assign(Assignment(name: name, capture: capture)) }
    }

    private func assignment(of name: String) -> Assignment? { assigned?.first { $0.name.isIdentical(to: name) } }

    private mutating func assign(_ new: Assignment) {
        assigned?.removeAll { $0.name.isIdentical(to: new.name) }
        if assigned == nil { assigned = [new] } else { assigned?.append(new) }
    }
}

extension RouteCaptures: CustomStringConvertible {
    /// Each name with its texts, with control characters escaped.
    public var description: String {
        "[" + names.map { "\($0.printable): \(all($0).map(\.quoted).joined(separator: " "))" }.joined(separator: ", ")
            + "]"
    }
}
