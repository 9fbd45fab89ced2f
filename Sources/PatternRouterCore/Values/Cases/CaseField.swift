/// One value of a typed route, and how it is read from a match and written into a link.
///
/// `@unchecked` is safe because `read` holds only types and `Sendable` values, and calls only the initializers that make
/// a value from text, which share nothing.
package final class CaseField: @unchecked Sendable {
    /// Empty for a struct that takes the whole match, unless the route has just one name. For a group, its number.
    package let name: String
    package let type: Any.Type
    /// Whether it is a `Codable` struct, which takes all the names and items.
    package let takesWholeMatch: Bool
    /// - Throws: `ParameterError` when the match has no value that converts.
    package let read: (RouteMatch) throws -> Any

    /// Whether the value cannot be made when the name is missing.
    var isRequired: Bool { !takesWholeMatch && !(type is any ValueContainer.Type) }

    /// Pairs the fields of a route with some types, in order, and refuses any that no match could fill.
    static func fields(of route: PreparedDefinition, types: [Any.Type], userTypes: [ParameterType]) throws
        -> [CaseField]
    {
        var fields = route.fields.filter(\.isNamed)
        if types.count == 1, let whole = CaseField(decoding: types[0], from: fields, userTypes: userTypes) {
            return [whole]
        }
        if fields.isEmpty, !types.isEmpty { fields = route.fields.filter { $0.source == .group } }
        guard fields.count == types.count else {
            throw RegistryError(
                "\(route.pattern.excerpt) has the \(fields.first?.source == .group ? "groups" : "names") "
                    + "(\(fields.map(\.name).joined(separator: ", ").excerpt)), "
                    + "but its case takes (\(types.map { "\($0)" }.joined(separator: ", "))).",
                fix: "Give the pattern one name for each of the case's values, in order, or use read: and write:.")
        }
        return try zip(fields, types).map { field, type in
            if let (fault, fix) = fault(inReading: type, from: field, userTypes: userTypes) {
                throw RegistryError("In \(route.pattern.excerpt), \(field.name.quoted) \(fault).", fix: fix)
            }
            return CaseField(field.name, isGroup: field.source == .group, type: type, userTypes: userTypes)
        }
    }

    private init(_ name: String, isGroup: Bool, type: Any.Type, userTypes: [ParameterType]) {
        func reader<Value>(of type: Value.Type) -> (RouteMatch) throws -> Any {
            let reader = ValueReader<Value>(userTypes: userTypes)
            guard isGroup else { return { try reader.require(name, in: $0) } }
            return { try reader.require($0.values(of: $0.group(named: name)), named: name) }
        }
        (self.name, self.type, takesWholeMatch) = (name, type, false)
        read = _openExistential(type, do: reader)
    }

    /// Nil unless the type is `Decodable`, and no text converts to it.
    private init?(decoding type: Any.Type, from fields: [RouteField], userTypes: [ParameterType]) {
        guard !StandardTypes.contains(type), !Self.canRead(type, from: fields.first?.type, userTypes: userTypes),
            !(type is any ValueContainer.Type || type is any RawRepresentable.Type),
            let decodable = type as? any Decodable.Type
        else { return nil }
        let only = fields.count == 1 ? fields[0].name : nil
        (name, self.type, takesWholeMatch) = (only ?? "", type, true)
        read = { try $0.decode(decodable, named: only) }
    }

    /// Adds the texts that a link has for a value of this field.
    package func write(_ value: Any, with writer: ValueWriter, to values: inout LinkValues) throws {
        // A plugin with one name may capture the whole struct, from the text that describes it.
        if takesWholeMatch, let value = value as? any Encodable,
            writer.entry.prepared.fields[name]?.source != .custom || ValueWriter.text(of: value) == nil
        {
            values.add(try ValueEncoder.texts(of: value, named: name, writer: writer), joiningLists: true)
        } else {
            values.set(try writer.texts(of: value, named: name), named: name, joiningLists: true)
        }
    }

    /// Whether a value could be this field's.
    func takes(_ value: Any) -> Bool {
        func isCast<Value>(to type: Value.Type) -> Bool { value is Value }
        let isCast = _openExistential(type, do: isCast)
        return isCast
    }

    // MARK: What cannot fit

    private static func fault(inReading type: Any.Type, from field: RouteField, userTypes: [ParameterType]) -> (
        String, fix: String
    )? {
        // The commonest field takes any text that is there.
        if type == String.self, field.presence != .optional, field.source != .wildcard { return nil }
        let wrapped = type is any ValueList.Type ? type : (type as? any ValueContainer.Type)?.elementType ?? type
        let element = (wrapped as? any ValueList.Type)?.elementType
        if !field.isOpaque, field.source == .wildcard, element == nil {
            return ("is a list of segments, but the case takes \(type)", "Use an array, or :[\(field.name):path].")
        }
        let candidates = field.source == .wildcard ? [element ?? type] : [wrapped, element ?? wrapped]
        if !field.isOpaque, !candidates.contains(where: { canRead($0, from: field.type, userTypes: userTypes) }) {
            return (
                "cannot be read as \(type)",
                "Change one of the types, make it RawRepresentable or LosslessStringConvertible, or add a ParameterType "
                    + "for it. " + ValueWriter.isolationHint
            )
        }
        guard field.presence == .optional, !(type is any ValueContainer.Type) else { return nil }
        return (
            "may be absent, but the case takes \(type)",
            "Make it \(type)?, give it a default, or make the name required: outside any group, or in a plugin's "
                + "requiredNames."
        )
    }

    /// Whether a type can be made from a parameter of the type `own`.
    private static func canRead(_ type: Any.Type, from own: ParameterType?, userTypes: [ParameterType]) -> Bool {
        if own?.custom?.valueType == type { return true }
        if let parse = StandardTypes.parser(of: type) {
            return own?.typicalText.map { parse($0, MatchLimits()) != nil } ?? true
        }
        if !userTypes.making(type).isEmpty { return true }
        if let type = type as? any RawRepresentable.Type { return canRead(type.rawType, from: own, userTypes: []) }
        return type is any LosslessStringConvertible.Type
    }
}

extension RawRepresentable {
    fileprivate static var rawType: Any.Type { RawValue.self }
}

extension ParameterType {
    /// A text that every Swift type which suits this type can read. Nil when the texts have no one form.
    var typicalText: String? {
        switch kind {
        case .int(let range): String(min(max(2, range.lowerBound), range.upperBound))
        case .number: "2"
        case .double: "2.5"
        case .bool: "true"
        case .uuid: "00000000-0000-0000-0000-000000000000"
        case .date: "2000-01-01"
        case .url, .webURL: "https://example.com"
        case .string, .slug, .path, .rest, .custom: nil
        }
    }
}
