/// Flattens an `Encodable` into names and texts, as `MatchDecoder` reads them back.
///
/// | The value | Is written as |
/// |---|---|
/// | A property of the whole | `page=2` |
/// | A property of a nested struct, or a dictionary's entry | `filter[name]=x` |
/// | The same property, when the route has its name and no struct around it does | The route's own field |
/// | A list | `tag=a&tag=b` |
/// | A list of structs or of lists | `rows[0][id]=1`, `rows[0]=1&rows[0]=2` |
final class ValueEncoder: Encoder {
    private final class Output {
        var texts: [String: [String]] = [:]
        let writer: ValueWriter

        init(_ writer: ValueWriter) { self.writer = writer }
    }

    private let output: Output
    /// The name that single values go under. At the top it is the wildcard's, or the route's only name.
    private let name: String
    /// Whether a plain name is taken by a struct around this value. Nil at the top.
    private let isTakenOutside: ((String) -> Bool)?
    /// For an element of a list, its position.
    private let index: Int?
    /// The elements so far, when this is a list.
    private(set) var count: Int = 0

    private init(_ output: Output, name: String, index: Int? = nil, isTakenOutside: ((String) -> Bool)?) {
        (self.output, self.name, self.index, self.isTakenOutside) = (output, name, index, isTakenOutside)
    }

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    static func texts(of value: any Encodable, named name: String = LinkValues.wildcardKey, writer: ValueWriter) throws
        -> [String: [String]]
    {
        let encoder = ValueEncoder(Output(writer), name: name, isTakenOutside: nil)
        try encoder.write(value)
        return encoder.output.texts
    }

    /// Takes an existential, so that it is not compiled once for each standard type.
    fileprivate func write(_ value: Any) throws {
        if let text = try output.writer.typedText(of: value, named: name) {
            // Two nested structs may both have a name of the route's.
            guard index == nil, let earlier = output.texts[name] else {
                return output.texts[name, default: []].append(text)
            }
            guard earlier == [text] else {
                throw LinkError(parameter: name, cause: "Two nested values are both named \(name.quoted).")
            }
        } else if let list = value as? any ValueList {
            // A set would encode its elements in another order each time.
            let elements = compound
            for element in list.orderedElements { try elements.nextElement().write(element) }
        } else {
            try (value as? any Encodable)?.encode(to: self)
        }
    }

    /// The encoder for this value once it turns out to have parts. An element then needs its index, as in `rows[0]`.
    private var compound: ValueEncoder {
        guard let index else { return ValueEncoder(output, name: name, isTakenOutside: isTakenOutside) }
        return ValueEncoder(output, name: "\(name)[\(index)]") { _ in true }
    }

    fileprivate func nextElement() -> ValueEncoder {
        defer { count += 1 }
        return ValueEncoder(output, name: name, index: count, isTakenOutside: isTakenOutside)
    }

    fileprivate func encoder<Key: CodingKey>(for key: Key) -> ValueEncoder {
        let (plain, outer) = (key.stringValue, isTakenOutside)
        let isRoutesOwn =
            !Key.isOfDictionary && outer?(plain) == false && output.writer.entry.reservedNames.contains(plain)
        return ValueEncoder(output, name: outer == nil || isRoutesOwn ? plain : "\(name)[\(plain)]") {
            outer?($0) == true || (!Key.isOfDictionary && Key.has($0))
        }
    }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(NamedTexts<Key>(encoder: compound))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { ListedTexts(encoder: compound) }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }
}

extension ValueEncoder: SingleValueEncodingContainer {
    func encodeNil() {}

    func encode(_ value: some Encodable) throws { try write(value) }
}

private struct NamedTexts<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let encoder: ValueEncoder

    var codingPath: [any CodingKey] { [] }

    func encodeNil(forKey key: Key) {}

    func encode(_ value: some Encodable, forKey key: Key) throws { try encoder.encoder(for: key).write(value) }

    func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<
        Nested
    > {
        encoder.encoder(for: key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        encoder.encoder(for: key).unkeyedContainer()
    }

    func superEncoder() -> any Encoder { encoder }

    func superEncoder(forKey key: Key) -> any Encoder { encoder.encoder(for: key) }
}

private struct ListedTexts: UnkeyedEncodingContainer {
    let encoder: ValueEncoder

    var codingPath: [any CodingKey] { [] }
    var count: Int { encoder.count }

    func encodeNil() {}

    func encode(_ value: some Encodable) throws { try encoder.nextElement().write(value) }

    func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        encoder.nextElement().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { encoder.nextElement().unkeyedContainer() }

    func superEncoder() -> any Encoder { encoder.nextElement() }
}
