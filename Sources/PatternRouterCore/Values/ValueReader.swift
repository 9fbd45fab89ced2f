import Foundation

/// Reads a Swift type from the values of a name. How it does so is found out once, when the reader is made.
struct ValueReader<Value> {
    typealias Parse = (_ text: String, MatchLimits) throws -> Value?

    /// Nil when no text converts to the type.
    let parse: Parse?
    /// Makes an optional, an array or a set from all the values. Nil for any other type.
    let collect: (([ParameterValue]) throws -> Any)?

    init(userTypes: [ParameterType]) {
        if let standard = StandardTypes.parser(of: Value.self) {
            (parse, collect) = ({ standard($0, $1) as? Value }, nil)
        } else {
            parse = Self.parser(among: userTypes) ?? Self.parserByConformance()
            collect = (Value.self as? any ValueContainer.Type)?.collector(userTypes: userTypes)
        }
    }

    private static func parser(among userTypes: [ParameterType]) -> Parse? {
        let own = userTypes.making(Value.self)
        guard !own.isEmpty else { return nil }
        return { text, limits in
            for type in own {
                if let value = try type.value(from: text, budget: .ofThisThread(limits)) as? Value { return value }
            }
            return nil
        }
    }

    private static func parserByConformance() -> Parse? {
        if let type = Value.self as? any RawRepresentable.Type {
            guard let parse = type.rawValueParser() else { return nil }
            return { try parse($0, $1) as? Value }
        }
        guard let type = Value.self as? any LosslessStringConvertible.Type else { return nil }
        return { text, _ in type.init(text) as? Value }
    }

    /// The value that a user's code has made if it is of this type, and else what the text converts to.
    func value(from given: ParameterValue) throws -> Value? {
        guard let converted = given.converted else { return try parse?(given.text, given.limits) }
        if let value = converted as? Value { return value }
        // A number that was made from hex must not be read again from its digits.
        let text = Value.self == String.self ? given.text : StandardTypes.text(of: converted) ?? given.text
        return try parse?(text, given.limits)
    }

    func require(_ given: ParameterValue) throws -> Value {
        guard let value = try value(from: given) else {
            throw ParameterError(name: given.name, text: given.text, wanted: Value.self)
        }
        return value
    }

    /// The first of a name's values, or all of them for a container.
    func require(_ values: [ParameterValue], named name: String) throws -> Value {
        // A user's type may have made the whole list.
        if let collect, !(values.first?.converted.map { $0 is Value } ?? false), let all = try collect(values) as? Value
        {
            return all
        }
        guard let first = values.first else { throw ParameterError(name: name, text: nil, wanted: Value.self) }
        return try require(first)
    }

    func require(_ name: String, in match: RouteMatch) throws -> Value {
        // Most reads are of one captured text, which needs none of the arrays below.
        if collect == nil, let text = match.unconvertedText(named: name),
            let value = try parse?(text, match.request.settings.limits)
        {
            return value
        }
        do {
            return try require(match.values(of: match.capture(named: name)), named: name)
        } catch let error as ParameterError {
            guard let fallback = match.fallback(for: name) else { throw error }
            return try require([fallback], named: name)
        }
    }
}

extension RawRepresentable {
    fileprivate static func rawValueParser() -> ValueReader<Any>.Parse? {
        guard let parse = ValueReader<RawValue>(userTypes: []).parse else { return nil }
        return { try parse($0, $1).flatMap(Self.init(rawValue:)) }
    }
}

extension [ParameterType] {
    /// The types whose values are of a Swift type, the latest first.
    func making(_ type: Any.Type) -> [ParameterType] { reversed().filter { $0.custom?.valueType == type } }
}

/// One value of a parameter: its text, and the value if a user's code made one.
package struct ParameterValue {
    let name: String
    let text: String
    let converted: (any Sendable)?
    let limits: MatchLimits

    /// The items of `1,2`, for a list whose element has refused the text as a whole. Nil for a text that is no list.
    var commaSeparatedPieces: [ParameterValue]? {
        let pieces = text.pieces(separatedBy: UInt8(ascii: ","))
        guard converted == nil, pieces.count > 1, !pieces.contains(where: \.isEmpty) else { return nil }
        return pieces.map { ParameterValue(name: name, text: $0, converted: nil, limits: limits) }
    }
}
