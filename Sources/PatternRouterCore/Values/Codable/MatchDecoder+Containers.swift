/// Reads the properties of a struct, or the entries of a dictionary.
final class NamedValues<Key: CodingKey>: KeyedDecodingContainerProtocol {
    private let decoder: MatchDecoder
    /// Whether the type has asked which keys there are, as an enum does to find its case.
    private var wasListed: Bool = false
    let isDictionary: Bool = Key.isOfDictionary

    init(decoder: MatchDecoder) { self.decoder = decoder }

    var codingPath: [any CodingKey] { decoder.codingPath }
    private var source: DecodingSource { decoder.source }

    var allKeys: [Key] {
        wasListed = true
        let takesPlainNames = decoder.bracketedKeys.isEmpty && !(isDictionary && decoder.isNested)
        var names = source.values.distinct(takesPlainNames ? source.values.names : decoder.bracketedKeys)
        if decoder.hidesItemKeys { names = source.values.names.filter(decoder.match.settles) }
        return names.sortedStably(by: <).compactMap(Key.init(stringValue:)).filter(contains)
    }

    /// The name in the URL that a key reads: `filter[name]`, or plain `name`. `ValueEncoder` writes by the same rules.
    private func name(of key: Key) -> String {
        let plain = key.stringValue
        guard let outer = decoder.name, decoder.isNested else { return plain }
        let bracketed = "\(outer)[\(plain)]"
        // A plain name belongs to an outer struct that has such a property.
        guard !isDictionary, !decoder.isTakenOutside(plain) else { return bracketed }
        // An item must not stand in for what the route gives, or the context holds.
        let isSettled = decoder.match.reserves(plain) || decoder.match.settles(plain)
        return !isSettled && isPresent(bracketed) ? bracketed : plain
    }

    private func isPresent(_ name: String) -> Bool {
        source.values.capture(named: name) != nil || !source.keys(inBracketsAfter: name).isEmpty
    }

    private func decoder(for key: Key) throws -> MatchDecoder {
        let step: MatchDecoder.Step = isDictionary ? .dictionaryEntry(key) : .property(key, structHas: Key.has)
        return try decoder.decoder(named: name(of: key), after: step)
    }

    func contains(_ key: Key) -> Bool { isPresent(name(of: key)) }

    func decodeNil(forKey key: Key) -> Bool {
        source.values.capture(named: name(of: key)).map { $0.texts == [""] } ?? true
    }

    func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? {
        try decodeIfGiven(type, forKey: key)
    }

    func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try decodeIfGiven(type, forKey: key) }

    /// For the types of which an empty text is a value.
    private func decodeIfGiven<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
        source.values.capture(named: name(of: key)) == nil ? nil : try decode(type, forKey: key)
    }

    func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
        let hasBrackets = !source.keys(inBracketsAfter: name(of: key)).isEmpty
        if !hasBrackets, type is any AnyDictionary.Type { return nil }
        if !hasBrackets, contains(key) { return decodeNil(forKey: key) ? nil : try decode(type, forKey: key) }
        // A nested struct need have no value under its own name. It is there when one of its values is.
        guard hasBrackets || (codingPath.count < 4 && !codingPath.contains { $0.stringValue == key.stringValue }) else {
            return nil
        }
        let before = source.namesFound
        let nested = Result { try decode(type, forKey: key) }
        return source.namesFound == before ? nil : try nested.get()
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        try decoder(for: key).decode(type)
    }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
        -> KeyedDecodingContainer<Nested>
    {
        if wasListed, !isDictionary, !decoder.match.settles(key.stringValue) { throw CaseChosenByItem() }
        return try decoder(for: key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
        try decoder(for: key).unkeyedContainer()
    }

    func superDecoder() throws -> any Decoder { try decoder.decoder(after: .again) }

    func superDecoder(forKey key: Key) throws -> any Decoder { try decoder(for: key) }
}

/// Reads the elements of an array: a name's values, or the structs of `rows[0][id]=1&rows[1][id]=2`.
struct ListedValues: UnkeyedDecodingContainer {
    private enum Element {
        case value(ParameterValue)
        /// The name of an element that has keys in brackets, such as `rows[0]`.
        case named(String)
    }

    private let decoder: MatchDecoder
    /// The next one last.
    private var remaining: [Element]
    private(set) var currentIndex: Int = 0

    init(of decoder: MatchDecoder) throws {
        self.decoder = decoder
        guard let name = decoder.name else {
            // An array at the top takes the wildcard.
            remaining = decoder.match.values(of: Capture(name: "*", texts: decoder.match.wildcard)).reversed().map(
                Element.value)
            return
        }
        if case .element(isBare: true, _) = decoder.arrival { throw decoder.unfit([Any].self) }
        let rows = Self.rows(of: decoder, named: name).filter { !decoder.source.keys(inBracketsAfter: $0).isEmpty }
        remaining = (decoder.values.map(Element.value) + rows.map(Element.named)).reversed()
        // Items that are there must not be read as an empty list.
        guard !remaining.isEmpty || decoder.bracketedKeys.isEmpty else { throw decoder.unfit([Any].self) }
    }

    /// The names such as `rows[0]`, by index.
    private static func rows(of decoder: MatchDecoder, named name: String) -> [String] {
        decoder.bracketedKeys.filter { !$0.isEmpty && $0.utf8.allSatisfy(\.isDigit) }
            .sortedStably { ($0.utf8.count, $0) < ($1.utf8.count, $1) }.map { "\(name)[\($0)]" }
    }

    var codingPath: [any CodingKey] { decoder.codingPath }
    var count: Int? { currentIndex + remaining.count }
    var isAtEnd: Bool { remaining.isEmpty }

    private func nextDecoder(wanting type: Any.Type, isBare: Bool) throws -> MatchDecoder {
        switch remaining.last {
        case .value(let value):
            let isOnlyOne = decoder.values.count == 1 && count == 1
            return try decoder.decoder(of: value, after: .element(isBare: isBare, isOnlyOne: isOnlyOne))
        case .named(let name):
            return try decoder.decoder(named: name, after: .row)
        case nil:
            throw ParameterError(name: decoder.name ?? "*", text: nil, wanted: type)
        }
    }

    /// Moves on only when the element has been read, so that a type can try another reading.
    private mutating func read<Result>(_ type: Any.Type, isBare: Bool = true, _ body: (MatchDecoder) throws -> Result)
        throws -> Result
    {
        let result = try body(nextDecoder(wanting: type, isBare: isBare))
        remaining.removeLast()
        currentIndex += 1
        return result
    }

    func decodeNil() -> Bool { false }

    mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try decoder.cast(decodeAny(type)) }

    private mutating func decodeAny(_ type: any Decodable.Type) throws -> Any {
        // In a list of lists, such as `x[0][]=1&x[0][]=2&x[1][]=3`, each index is one element.
        if currentIndex == 0, type is any ValueList.Type, let name = decoder.name {
            let rows = Self.rows(of: decoder, named: name)
            if !rows.isEmpty { remaining = rows.reversed().map(Element.named) }
        }
        do {
            return try read(type, isBare: false) { try $0.decodeAny(type) }
        } catch let error as ParameterError {
            // A type that holds itself has refused the list, and not the commas.
            guard case .value(let value) = remaining.last, error.text != nil, let pieces = value.commaSeparatedPieces
            else { throw error }
            remaining.removeLast()
            remaining += pieces.reversed().map(Element.value)
            return try read(type, isBare: false) { try $0.decodeAny(type) }
        }
    }

    mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        try read(type) { try $0.container(keyedBy: type) }
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try read([Any].self) { try $0.unkeyedContainer() }
    }

    mutating func superDecoder() throws -> any Decoder { try read(Any.self) { $0 } }
}

extension CodingKey {
    /// Whether the struct whose keys these are has a property of some name.
    static func has(_ name: String) -> Bool { Self(stringValue: name) != nil }

    /// A dictionary's key type takes any text.
    static var isOfDictionary: Bool { has("\0") }
}

/// A dictionary takes only items with keys in brackets, so an optional one is nil without them.
private protocol AnyDictionary {}

extension Dictionary: AnyDictionary {}
