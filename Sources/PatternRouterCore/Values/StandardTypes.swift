import Foundation

/// The Swift types that have one spelling in a link, which no user's type changes.
enum StandardTypes {
    /// Nil for a type that is not one of them.
    static func parser(of type: Any.Type) -> ((String, MatchLimits) -> Any?)? {
        guard type != URL.self else { return { ValueText.url($0, naming: $1.namedSchemes) } }
        return plainParser(of: type).map { parse in { text, _ in parse(text) } }
    }

    /// For the types whose texts no option has a say in.
    private static func plainParser(of type: Any.Type) -> ((String) -> Any?)? {
        switch ObjectIdentifier(type) {
        case ObjectIdentifier(String.self): return { $0 }
        case ObjectIdentifier(Int.self): return { $0.withBytes(ValueText.int) }
        case ObjectIdentifier(Double.self): return { ValueText.scientific($0) }
        case ObjectIdentifier(Float.self):
            return { ValueText.scientific($0).map(Float.init).flatMap { $0.isFinite ? $0 : nil } }
        case ObjectIdentifier(Decimal.self):
            return { ValueText.scientific($0) == nil ? nil : Decimal(string: ValueText.withPlusRestored($0)) }
        // An item with no value, as in `?debug`, is a flag that is set.
        case ObjectIdentifier(Bool.self): return { $0.isEmpty ? true : $0.withBytes(ValueText.bool) }
        case ObjectIdentifier(UUID.self): return { ParameterType.uuid.builtInValue(from: $0) }
        case ObjectIdentifier(Date.self): return { DateText.date($0) }
        default:
            guard let integer = type as? any FixedWidthInteger.Type else { return nil }
            return { $0.utf8.first == .plus ? nil : integer.init($0) }
        }
    }

    static func contains(_ type: Any.Type) -> Bool { parser(of: type) != nil }

    /// Nil for a value of another type.
    static func text(of value: Any) -> String? {
        // Exact types, because on Apple's systems a cast converts between numbers and booleans.
        let type = type(of: value)
        if type == String.self { return value as? String }
        if type == Int.self { return (value as? Int).map(String.init) }
        if type == Double.self || type == Float.self { return ValueText.plainDecimal(String(describing: value)) }
        if type == Bool.self || type == Decimal.self || type is any BinaryInteger.Type {
            return String(describing: value)
        }
        return (value as? URL)?.absoluteString ?? (value as? UUID)?.uuidString ?? (value as? Date).map(DateText.text)
    }
}
