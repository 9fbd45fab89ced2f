import Foundation

/// A value of a match that is missing, or cannot be read as the type wanted.
public struct ParameterError: LocalizedError, Hashable, CustomStringConvertible {
    /// The parameter's name.
    public let name: String
    /// Its decoded text, or nil when it is missing.
    public let text: String?
    /// The name of the Swift type that was wanted.
    public var wantedType: String { String(describing: wanted) }
    package let wanted: Any.Type
    /// What more is known of the cause, as a sentence.
    private let note: String?

    init(name: String, text: String?, wanted: Any.Type, note: String? = nil) {
        self.name = name
        self.text = text
        self.wanted = wanted
        let lacksZone = wanted == Date.self && text.map(DateText.lacksOnlyZone) == true
        self.note = lacksZone ? "It has no time zone: end it with Z, or an offset such as +01:00." : note
    }

    /// The name, the text and the type.
    public var description: String { description(quoting: text) }

    private func description(quoting shown: String?) -> String {
        var fact = "is missing, where \(wantedType) is wanted"
        if text != nil { fact = (shown.map { "is \($0.quoted), which " } ?? "") + "cannot be read as \(wantedType)" }
        return "The parameter \(name.quoted) \(fact)." + (note.map { " " + $0 } ?? "")
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    /// Whether two errors have the same name, text and type.
    public static func == (left: ParameterError, right: ParameterError) -> Bool {
        left.name == right.name && left.text == right.text && left.wanted == right.wanted
    }

    /// Hashes the name.
    public func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

extension ParameterError: ValueQuotingError {
    var descriptionWithoutValues: String { description(quoting: nil) }
}
