/// A value whose link is wanted. It is reflected once, however many routes are asked about it.
final class ReflectedValue {
    let value: Any
    /// Nil for a value that is no enum.
    let parts: EnumValue?

    init(_ value: Any) { (self.value, parts) = (value, EnumValue(value)) }

    /// The last of an enum's values, which under a mount is the child's. An optional gives what it holds.
    private(set) lazy var inner: ReflectedValue? = parts?.fields.last.flatMap { last in
        let isOptional = type(of: last) is any ValueContainer.Type && !(type(of: last) is any ValueList.Type)
        return (isOptional ? (last as? any ValueContainer)?.orderedElements.first : last).map(ReflectedValue.init)
    }

    /// Its case, or for a value that is no enum, its type.
    var enumCase: EnumValue.Case { parts?.enumCase ?? EnumValue.Case(of: value) }

    /// Nil when it cannot be told.
    func isSame(as other: ReflectedValue) -> Bool? {
        guard let parts, let others = other.parts else { return ValueIdentity.compare(value, other.value) }
        return ValueIdentity.Parts(parts).compare(with: ValueIdentity.Parts(others))
    }

    /// For each of a route's mappings, what it must be given to make the value. Nil when they cannot make it.
    func arguments(for mappings: ArraySlice<ValueMapping>) throws -> [[Any]]? {
        guard let mapping = mappings.first else { return [] }
        switch mapping.inverse {
        case .impossible: return nil
        case .constant(let constant):
            return ValueIdentity.areEqual(constant, value) || ValueIdentity.compare(constant, value) == true
                ? [[]] : nil
        case .write(let write): return try write(value).map { [$0] }
        case .identity: return try arguments(for: mappings.dropFirst()).map { [[]] + $0 }
        case .enumCase(let enumCase): guard enumCase == parts?.enumCase else { return nil }
        case .unknown:
            // Until the function has made a value, only the types can tell.
            if mapping.fields.isEmpty, mapping.childType == type(of: value),
                let inner = try arguments(for: mappings.dropFirst())
            {
                return [[]] + inner
            }
            guard let own = parts?.fields, own.count == mapping.arity,
                zip(mapping.fields, own).allSatisfy({ $0.takes($1) })
            else { return nil }
        }
        guard mapping.childType != nil else { return [parts?.fields ?? []] }
        return try inner?.arguments(for: mappings.dropFirst()).map { [parts?.fields ?? []] + $0 }
    }
}
