/// An optional, an array or a set, whatever it holds.
package protocol ValueContainer {
    static var elementType: Any.Type { get }

    /// A function that makes the container from all the values of a name.
    static func collector(userTypes: [ParameterType]) -> ([ParameterValue]) throws -> Any

    /// In the order in which a link has them.
    var orderedElements: [Any] { get }
}

/// An array or a set.
package protocol ValueList: ValueContainer {}

extension Optional: ValueContainer {
    package static var elementType: Any.Type { Wrapped.self }

    package static func collector(userTypes: [ParameterType]) -> ([ParameterValue]) throws -> Any {
        let reader = ValueReader<Wrapped>(userTypes: userTypes)
        return { values in try values.first.map { try reader.require(values, named: $0.name) } as Any }
    }

    package var orderedElements: [Any] { map { [$0] } ?? [] }
}

extension Array: ValueList {
    package static var elementType: Any.Type { Element.self }

    package static func collector(userTypes: [ParameterType]) -> ([ParameterValue]) throws -> Any {
        let reader = ValueReader<Element>(userTypes: userTypes)
        return { try reader.requireEach($0) }
    }

    package var orderedElements: [Any] { self }
}

extension Set: ValueList {
    package static var elementType: Any.Type { Element.self }

    package static func collector(userTypes: [ParameterType]) -> ([ParameterValue]) throws -> Any {
        let reader = ValueReader<Element>(userTypes: userTypes)
        return { Set(try reader.requireEach($0)) }
    }

    /// Sorted, so that one set always gives one link.
    package var orderedElements: [Any] {
        (map { $0 } as [Any]).sortedStably { left, right in
            (left as? any Comparable)?.precedes(right)
                ?? (ValueWriter.text(of: left) ?? "" < ValueWriter.text(of: right) ?? "")
        }
    }
}

extension Comparable {
    fileprivate func precedes(_ other: Any) -> Bool { (other as? Self).map { self < $0 } ?? false }
}

extension ValueReader {
    /// Every value, where `1,2` is two if the type cannot hold the comma.
    func requireEach(_ values: [ParameterValue]) throws -> [Value] {
        try values.flatMap { given in
            if let whole = try value(from: given) { return [whole] }
            return try (given.commaSeparatedPieces ?? [given]).map(require)
        }
    }
}
