extension RouteMatch {
    /// Decodes the match's values into a type whose properties are named after them.
    ///
    /// Values convert as by ``subscript(_:as:)``. An array takes a repeated item, `ids[0]=1&ids[1]=2` or a named
    /// wildcard, and is empty when there is none. An optional is nil when its name is missing, or is empty and no
    /// `String` or `Bool`. A nested dictionary or struct reads `filter[name]=x`. The struct also reads a plain `name`,
    /// unless that is a key of a struct around it.
    ///
    /// - Throws: ``ParameterError`` when a value is missing or does not convert, or an item would choose an enum's case.
    public func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
        try decode(type, named: nil)
    }

    /// With a name, a type that is one value reads that name, and a struct reads the names of its properties.
    func decode<Value: Decodable>(_ type: Value.Type, named name: String?) throws -> Value {
        let source = DecodingSource(self)
        let root = MatchDecoder(source: source)
        let value =
            try name.map { try root.decoder(named: $0, after: .again).decode(type) } ?? root.decodeUnconverted(type)
        // A type may have caught the error, and gone on with part of its value missing.
        guard source.stepsLeft >= 0 else { throw DecodingSource.endless(type) }
        return value
    }
}

/// Decodes the whole match, or what one name has: its values, and the items with keys in brackets after it.
///
/// Reading `struct Search { var filter: Filter }` and `struct Filter { var tags: [String] }` from
/// `?filter[tags]=a&filter[tags]=b` makes a decoder for each step inward:
///
/// | The step | `name` | `values` | `bracketedKeys` |
/// |---|---|---|---|
/// | `.reading(Search)` | nil | | |
/// | `.property(filter)`, `.reading(Filter)` | `filter` | | `tags` |
/// | `.property(tags)`, `.reading([String])` | `filter[tags]` | `a`, `b` | |
/// | `.element` | `filter[tags]` | `a` | |
///
/// Whatever depends on the types around a value is read off those steps.
final class MatchDecoder: Decoder {
    enum Step {
        /// A type is asked to read itself. For an enum, whose case only the route may choose, the
        /// names of items are hidden.
        case reading(Any.Type, hidesItemKeys: Bool)
        /// `structHas` tells whether the same struct has a property of some name.
        case property(any CodingKey, structHas: (String) -> Bool)
        case dictionaryEntry(any CodingKey)
        /// One value of a list. It is bare when a type reads it by hand, and so cannot be known to hold itself.
        case element(isBare: Bool, isOnlyOne: Bool)
        /// An element that has keys of its own, as in `rows[0][id]`.
        case row
        /// The same place, for a superclass or a default.
        case again
    }

    static var maxDepth: Int { 32 }

    let source: DecodingSource
    /// As the URL writes it, such as `filter[name]`. Nil for the whole match.
    let name: String?
    let values: [ParameterValue]
    let bracketedKeys: [String]
    /// The steps from the whole match to here, the last one first.
    private let steps: [Step]

    init(
        source: DecodingSource, name: String? = nil, values: [ParameterValue] = [], bracketedKeys: [String] = [],
        steps: [Step] = []
    ) {
        (self.source, self.name, self.values) = (source, name, values)
        (self.bracketedKeys, self.steps) = (bracketedKeys, steps)
    }

    var userInfo: [CodingUserInfoKey: Any] { [:] }
    var match: RouteMatch { source.values.match }

    // MARK: Stepping inward

    /// The decoder of what another name has.
    func decoder(named name: String, after step: Step) throws -> MatchDecoder {
        let values = match.values(of: source.values.capture(named: name))
        let inner = MatchDecoder(
            source: source, name: name, values: values, bracketedKeys: source.keys(inBracketsAfter: name),
            steps: try steps(adding: step))
        if !values.isEmpty { source.namesFound += 1 }
        return inner
    }

    /// The decoder of one of this name's values.
    func decoder(of value: ParameterValue, after step: Step) throws -> MatchDecoder {
        MatchDecoder(source: source, name: value.name, values: [value], steps: try steps(adding: step))
    }

    /// A decoder of the same values.
    func decoder(after step: Step) throws -> MatchDecoder {
        MatchDecoder(
            source: source, name: name, values: values, bracketedKeys: bracketedKeys, steps: try steps(adding: step))
    }

    private func steps(adding step: Step) throws -> [Step] {
        source.stepsLeft -= 1
        let isEndless: Bool
        var wanted: Any.Type = Any.self
        if case .reading(let type, _) = step {
            (isEndless, wanted) = (typesBeingRead.contains { $0.type == type }, type)
        } else {
            isEndless = steps.count { if case .reading = $0 { false } else { true } } >= Self.maxDepth
        }
        guard !isEndless, source.stepsLeft >= 0 else { throw DecodingSource.endless(wanted, name: name ?? "*") }
        return [step] + steps
    }

    // MARK: What the steps tell

    var codingPath: [any CodingKey] {
        steps.reversed().compactMap { step in
            switch step {
            case .property(let key, _), .dictionaryEntry(let key): key
            default: nil
            }
        }
    }

    /// The types that are being read from these very values.
    private var typesBeingRead: [(type: Any.Type, hidesItemKeys: Bool)] {
        var types: [(type: Any.Type, hidesItemKeys: Bool)] = []
        for step in steps {
            switch step {
            case .reading(let type, let hidesItemKeys): types.append((type, hidesItemKeys))
            case .again, .element(_, isOnlyOne: true): continue
            default: return types
            }
        }
        return types
    }

    var hidesItemKeys: Bool { typesBeingRead.contains { $0.hidesItemKeys } }

    /// The step that led to these values.
    var arrival: Step? {
        steps.first { step in
            switch step {
            case .reading, .again: false
            default: true
            }
        }
    }

    /// Whether these are the values of a property, an entry or an element, and not the whole match.
    var isNested: Bool { arrival != nil }

    /// Whether a plain name is taken by a struct around this value. In a row every name is, as its keys are its own.
    func isTakenOutside(_ name: String) -> Bool {
        steps.contains { step in
            switch step {
            case .property(_, let structHas): structHas(name)
            case .row: true
            default: false
            }
        }
    }

    // MARK: Reading

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        let container = NamedValues<Key>(decoder: self)
        // An item that is there must not be read as an empty dictionary.
        if container.isDictionary, isNested, !values.isEmpty, bracketedKeys.isEmpty { throw unfit([String: Any].self) }
        return KeyedDecodingContainer(container)
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer { try ListedValues(of: self) }

    func singleValueContainer() -> any SingleValueDecodingContainer { self }

    func unfit(_ type: Any.Type) -> ParameterError {
        let note = values.isEmpty && !bracketedKeys.isEmpty ? "The URL has it only with keys in brackets." : nil
        return ParameterError(name: name ?? "*", text: values.first?.text, wanted: type, note: note)
    }

    /// Lets the type read itself.
    func decodeUnconverted<Value: Decodable>(_ type: Value.Type) throws -> Value {
        // Only an enum's way of reading tells that it is one: it wants exactly one key, and takes that for its case.
        for hidesItemKeys in [false, true] {
            do {
                return try Value(from: decoder(after: .reading(type, hidesItemKeys: hidesItemKeys)))
            } catch let error where Self.isAboutCase(error, of: type) {
                continue
            }
        }
        throw ParameterError(
            name: name ?? "*", text: nil, wanted: type,
            note: "The route does not settle the enum's case, and items never choose one. Use add(_:case:).")
    }

    private static func isAboutCase(_ error: any Error, of type: Any.Type) -> Bool {
        if case DecodingError.typeMismatch(let mismatched, _) = error { return mismatched == type }
        return error is CaseChosenByItem
    }
}

/// Thrown when a type takes an item's name for a case of an enum.
struct CaseChosenByItem: Error {}

extension MatchDecoder: SingleValueDecodingContainer {
    func decodeNil() -> Bool { name != nil && values.isEmpty && bracketedKeys.isEmpty }

    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try cast(decodeAny(type)) }

    /// A container has a method for each of 16 standard types. Passing the type as a value keeps the decoder from
    /// being compiled once for each, which took 100 KB.
    func decodeAny(_ type: any Decodable.Type) throws -> Any {
        do {
            return try decodeOpened(type)
        } catch let error as ParameterError {
            // A list falls back as a whole, and so does a type that reads itself from these values.
            guard case .property = steps.first, let fallback = name.flatMap(match.fallback) else { throw error }
            return try decoder(of: fallback, after: .again).decodeOpened(type)
        }
    }

    /// Gives a value from `decodeAny` its type back.
    func cast<Value>(_ decoded: Any) throws -> Value {
        guard let value = decoded as? Value else { throw unfit(Value.self) }
        return value
    }

    private func decodeOpened<Value: Decodable>(_ type: Value.Type) throws -> Any {
        let first = values.first
        if StandardTypes.contains(type) || (first != nil && !match.entry.types.making(type).isEmpty) {
            guard let first else { throw unfit(type) }
            return try ValueReader<Value>(userTypes: match.entry.types).require(first)
        }
        if let converted = first?.converted, let value = converted as? Value { return value }
        do {
            return try decodeUnconverted(type)
        } catch is DecodingError where name != nil {
            // Such as a raw value that is no case of an enum.
            throw unfit(type)
        } catch is ParameterError where type is any RawRepresentable.Type {
            throw unfit(type)
        }
    }
}
