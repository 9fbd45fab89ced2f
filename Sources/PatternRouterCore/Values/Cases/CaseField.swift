/// One value of a typed route, and how it is read from a match and written into a link.
///
/// `@unchecked` is safe because `read` holds only types and `Sendable` values, and calls only the initializers that make
/// a value from text, which share nothing.
package final class RouteField: @unchecked Sendable {
    package enum Source: Sendable {
        /// A parameter or a regex's group, which has one text, so that a list is written as `1,2`.
        case parameter
        /// An item that may be repeated.
        case item
        case wildcard
        /// A definition of a user's, which may capture values of any type.
        case plugin
        /// All the names and items, for a `Codable` struct.
        case wholeMatch
    }

    /// Empty for a struct that takes the whole match, unless the route has just one name. For a group, its number.
    package let name: String
    package let type: Any.Type
    package let source: Source
    /// - Throws: `ParameterError` when the match has no value that converts.
    package let read: (RouteMatch) throws -> Any

    /// Whether the value cannot be made when the name is missing.
    var isRequired: Bool { source != .wholeMatch && !(type is any ValueContainer.Type) }

    /// Pairs the names of a route with some types, in order, and refuses any that no match could fill.
    static func fields(of prepared: PreparedDefinition, types: [Any.Type], userTypes: [ParameterType]) throws
        -> [RouteField]
    {
        var names = prepared.declaredNames
        // A regex can give one name to several groups.
        for index in names.indices.reversed() where names[..<index].contains(names[index]) { names.remove(at: index) }
        if types.count == 1,
            let whole = RouteField(decoding: types[0], names: names, of: prepared, userTypes: userTypes)
        {
            return [whole]
        }
        let isByNumber = names.isEmpty && !types.isEmpty
        if isByNumber { names = prepared.layout.groupNames }
        guard names.count == types.count else {
            throw RegistryError(
                "\(prepared.pattern.excerpt) has the \(isByNumber && !names.isEmpty ? "groups" : "names") "
                    + "(\(names.joined(separator: ", ").excerpt)), "
                    + "but its case takes (\(types.map { "\($0)" }.joined(separator: ", "))).",
                fix: "Give the pattern one name for each of the case's values, in order, or use read: and write:.")
        }
        let certainNames = AnalyzedDefinition(prepared).certainNames
        return try zip(names, types).map { name, type in
            let field = RouteField(
                name: name, isGroup: isByNumber, type: type, in: prepared.definition, userTypes: userTypes)
            if let (fault, fix) = field.fault(
                in: prepared, isCertain: certainNames.contains(name), userTypes: userTypes)
            {
                throw RegistryError("In \(prepared.pattern.excerpt), \(name.quoted) \(fault).", fix: fix)
            }
            return field
        }
    }

    private init(
        name: String, isGroup: Bool, type: Any.Type, in definition: any RouteDefinition, userTypes: [ParameterType]
    ) {
        func reader<Value>(of type: Value.Type) -> (RouteMatch) throws -> Any {
            let reader = ValueReader<Value>(userTypes: userTypes)
            guard isGroup else { return { try reader.require(name, in: $0) } }
            return { try reader.require($0.values(of: $0.group(named: name)), named: name) }
        }
        (self.name, self.type, source) = (name, type, Self.source(of: name, in: definition))
        read = _openExistential(type, do: reader)
    }

    /// Nil unless the type is `Decodable`, and no text converts to it.
    private init?(decoding type: Any.Type, names: [String], of prepared: PreparedDefinition, userTypes: [ParameterType])
    {
        let own = names.first.flatMap(prepared.layout.type)
        guard !Self.canRead(type, from: own, userTypes: userTypes), !StandardTypes.contains(type),
            !(type is any ValueContainer.Type || type is any RawRepresentable.Type),
            let decodable = type as? any Decodable.Type
        else { return nil }
        let only = names.count == 1 ? names[0] : nil
        (name, self.type, source) = (only ?? "", type, .wholeMatch)
        read = { try $0.decode(decodable, named: only) }
    }

    /// Adds the texts that a link has for a value of this field.
    func write(_ value: Any, with writer: ValueWriter, to values: inout LinkValues) throws {
        if source == .wholeMatch, let value = value as? any Encodable, !hasOwnText(value, in: writer.entry) {
            for (name, own) in try ValueEncoder.texts(of: value, named: name, writer: writer) {
                let source = Self.source(of: name, in: writer.entry.prepared.definition)
                values.set(Self.joining(own, for: source), named: name)
            }
        } else {
            values.set(Self.joining(try writer.texts(of: value, named: name), for: source), named: name)
        }
    }

    /// A plugin with one name may capture the whole struct, from the text that describes it.
    private func hasOwnText(_ value: Any, in entry: RouteEntry) -> Bool {
        !name.isEmpty && entry.prepared.layout.fields.isEmpty && ValueWriter.text(of: value) != nil
    }

    private static func joining(_ texts: [String], for source: Source) -> [String] {
        source == .parameter && texts.count > 1 ? [texts.joined(separator: ",")] : texts
    }

    private static func source(of name: String, in definition: any RouteDefinition) -> Source {
        guard let pattern = (definition as? PatternRoute)?.compiled else {
            return definition is RegexRoute ? .parameter : .plugin
        }
        guard let field = pattern.fields.first(where: { $0.isNamed(name) }) else { return .item }
        guard field.form == .value else { return .wildcard }
        let repeats = pattern.parts.contains { matcher in
            guard case .condition(let condition, _) = matcher.part, case .captured = condition.test else {
                return false
            }
            return condition.item == name
        }
        return repeats ? .item : .parameter
    }

    // MARK: What cannot fit

    private func fault(in route: PreparedDefinition, isCertain: Bool, userTypes: [ParameterType]) -> (
        String, fix: String
    )? {
        // The commonest field takes any text that is there.
        if type == String.self, isCertain, source != .wildcard { return nil }
        let wrapped = type is any ValueList.Type ? type : (type as? any ValueContainer.Type)?.elementType ?? type
        let element = (wrapped as? any ValueList.Type)?.elementType
        if source == .wildcard, element == nil {
            return ("is a list of segments, but the case takes \(type)", "Use an array, or :[\(name):path].")
        }
        let own = route.layout.type(named: name)
        let candidates = source == .wildcard ? [element ?? type] : [wrapped, element ?? wrapped]
        if source != .plugin, !candidates.contains(where: { Self.canRead($0, from: own, userTypes: userTypes) }) {
            return (
                "cannot be read as \(type)",
                "Change one of the types, or add a ParameterType for it. " + ValueWriter.isolationHint
            )
        }
        guard !isCertain, isRequired else { return nil }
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
    fileprivate var typicalText: String? {
        switch kind {
        case .int, .number: "2"
        case .double: "2.5"
        case .bool: "true"
        case .uuid: "00000000-0000-0000-0000-000000000000"
        case .date: "2000-01-01"
        case .url, .webURL: "https://example.com"
        case .string, .slug, .path, .rest, .custom: nil
        }
    }
}
