import Foundation

/// Turns Swift values into the texts that one route reads back as them.
package struct ValueWriter {
    let entry: RouteEntry

    package init(entry: RouteEntry) { self.entry = entry }

    /// The texts of each name. A nil has none, and an array has one for each element.
    func texts(of parameters: [String: any Sendable]) throws -> [String: [String]] {
        var texts: [String: [String]] = [:]
        for (name, value) in parameters { texts[name] = try self.texts(of: value, named: name) }
        return texts
    }

    func texts(of value: Any, named name: String) throws -> [String] {
        if let text = try typedText(of: value, named: name) { return [text] }
        // JSONSerialization gives this for null.
        if value is NSNull { return [] }
        if let elements = Self.elements(of: value) { return try elements.flatMap { try texts(of: $0, named: name) } }
        if let text = Self.text(of: value) { return [try checked(text, of: value, named: name)] }
        if !(value is Data), let value = value as? any Encodable,
            let texts = try? ValueEncoder.texts(of: value, named: name, writer: self), texts.count == 1,
            let own = texts[name]
        {
            return own
        }
        throw LinkError(
            parameter: name,
            cause: "The value of \(name.quoted) is a \(type(of: value)), which has no text. Pass a String, or make the "
                + "type CustomStringConvertible. " + Self.isolationHint)
    }

    /// Off the main actor, the runtime hides a conformance that is isolated to it.
    static var isolationHint: String { "Where types are on the main actor by default, a link's must be nonisolated." }

    /// The text that a user's type writes for a value, or else that of a standard type.
    func typedText(of value: Any, named name: String) throws -> String? {
        let standard = StandardTypes.text(of: value)
        if let custom = entry.prepared.fields.type(of: name)?.custom, let write = custom.write {
            if type(of: value) == custom.valueType { return try write(value) }
            // A type of `Int` serves a value of `Int64` too. A string is the text itself.
            if !(value is String),
                let same = standard.flatMap({ StandardTypes.parser(of: custom.valueType)?($0, MatchLimits()) })
            {
                return try write(same)
            }
        }
        // A parameter such as `/[01]/` wants another of the spellings that read as this value.
        if type(of: value) == Bool.self, let parameter = entry.prepared.fields.type(of: name) {
            let spellings = ValueText.spellings(of: value as? Bool == true)
            if let fit = try spellings.first(where: { try parameter.value(from: $0) != nil }) {
                return try checked(fit, of: value, named: name)
            }
        }
        guard let standard else { return try entry.types.making(type(of: value)).first?.custom?.write?(value) }
        return try checked(standard, of: value, named: name)
    }

    /// Throws when the parameter's type would read a value's usual text as another value, as base 36 reads `100`.
    private func checked(_ text: String, of value: Any, named name: String) throws -> String {
        guard type(of: value) != String.self, let parameter = entry.prepared.fields.type(of: name),
            parameter.hasConversion,
            let found = try parameter.value(from: text)
        else { return text }
        if type(of: found) == type(of: value) {
            if ValueIdentity.compare(found, value) != false { return text }
        } else if StandardTypes.text(of: found)?.isIdentical(to: text) != false || StandardTypes.text(of: value) == nil
        {
            return text
        }
        throw LinkError(
            parameter: name,
            cause: "The type \(parameter.name) would read \(text.quoted) back as another value. Give the type a write:."
        )
    }

    /// Nil for a value that has no text of its own.
    static func text(of value: Any) -> String? {
        if let text = StandardTypes.text(of: value) { return text }
        if let value = value as? any RawRepresentable { return text(of: value.rawValue) }
        // The description of a collection or an optional is for debugging.
        if value is NSNull || value is Data || elements(of: value) != nil || value is [AnyHashable: Any] { return nil }
        return (value as? any CustomStringConvertible)?.description
    }

    /// Nil for a value that is no optional or collection.
    private static func elements(of value: Any) -> [Any]? {
        if type(of: value) is any ValueContainer.Type { return (value as? any ValueContainer)?.orderedElements ?? [] }
        // Slices, and the collections of Objective-C.
        let mirror = Mirror(reflecting: value)
        return mirror.displayStyle == .collection || mirror.displayStyle == .set ? mirror.children.map(\.value) : nil
    }
}
