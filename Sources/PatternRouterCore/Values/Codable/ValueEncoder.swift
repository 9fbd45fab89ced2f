/// Flattens an `Encodable` into names and texts, as `RouteMatch.decode` reads them back.
final class ValueEncoder: Encoder {
    private final class Output {
        var texts: [String: [String]] = [:]
        var usedNames: Set<String> = []
        let writer: ValueWriter

        init(_ writer: ValueWriter) { self.writer = writer }
    }

    private let output: Output
    /// The name that single values go under. At the top it is the wildcard's.
    private let name: String
    private let isInList: Bool

    private init(output: Output, name: String, isInList: Bool = false) {
        (self.output, self.name, self.isInList) = (output, name, isInList)
    }

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    static func texts(of value: any Encodable, named name: String = LinkValues.wildcardKey, writer: ValueWriter) throws
        -> [String: [String]]
    {
        let encoder = ValueEncoder(output: Output(writer), name: name)
        try encoder.encodeAny(value)
        return encoder.output.texts
    }

    fileprivate func encoder(for key: any CodingKey) -> ValueEncoder {
        ValueEncoder(output: output, name: key.stringValue)
    }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(NamedTexts<Key>(encoder: self))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        ValueEncoder(output: output, name: name, isInList: true)
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }
}

extension ValueEncoder: SingleValueEncodingContainer, UnkeyedEncodingContainer {
    var count: Int { output.texts[name]?.count ?? 0 }

    func encodeNil() {}

    func encode(_ value: some Encodable) throws { try encodeAny(value) }

    /// Takes an existential, so that it is not compiled once for each standard type.
    fileprivate func encodeAny(_ value: Any) throws {
        guard let text = try output.writer.typedText(of: value, named: name) else {
            // A set would encode its elements in another order each time.
            guard let list = value as? any ValueList else {
                return try (value as? any Encodable)?.encode(to: self) ?? ()
            }
            let elements = ValueEncoder(output: output, name: name, isInList: true)
            return try list.orderedElements.forEach(elements.encodeAny)
        }
        guard output.usedNames.insert(name).inserted || isInList else {
            throw LinkError(parameter: name, cause: "Two nested values are both named \(name.quoted).")
        }
        output.texts[name, default: []].append(text)
    }

    func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { unkeyedContainer() }

    func superEncoder() -> any Encoder { self }
}

private struct NamedTexts<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let encoder: ValueEncoder

    var codingPath: [any CodingKey] { [] }

    func encodeNil(forKey key: Key) {}

    func encode(_ value: some Encodable, forKey key: Key) throws { try encoder.encoder(for: key).encode(value) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<
        Nested
    > {
        encoder.container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        encoder.encoder(for: key).unkeyedContainer()
    }

    func superEncoder() -> any Encoder { encoder }

    func superEncoder(forKey key: Key) -> any Encoder { encoder.encoder(for: key) }
}
