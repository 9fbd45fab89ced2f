/// The runtime's name for the case of an enum, or nil for any other value.
///
/// `Mirror` names only a case that has values, and `String(describing:)` gives a custom description in its place.
/// The call is safe because it is part of the runtime's stable interface, the one that `print` uses, and it returns
/// a C string that is never freed.
@_silgen_name("swift_EnumCaseName")
private func runtimeCaseName<Value>(_ value: Value) -> UnsafePointer<CChar>?

/// A value of an enum, taken apart by reflection.
package final class EnumValue {
    /// Tells a case from all others, as `item(id:)` from `item(slug:)` and from the cases of other enums.
    package struct Case: Hashable {
        private let type: ObjectIdentifier
        let name: String
        /// The type of its values' tuple, which has their labels.
        private let tupleType: ObjectIdentifier?

        /// With no name, it stands for every value of a type that is no enum.
        init(of value: Any, name: String = "", tuple: Any? = nil) {
            type = ObjectIdentifier(Swift.type(of: value))
            self.name = name
            tupleType = tuple.map { ObjectIdentifier(Swift.type(of: $0)) }
        }
    }

    let enumCase: Case
    /// The associated values, in order.
    let fields: [Any]
    /// The values as one tuple. Nil when there are none, or just one with no label.
    private let tuple: Any?

    /// Nil for a value that is no enum, is an optional, has a mirror of its own, or was built with no reflection.
    init?(_ value: Any) {
        let mirror = Mirror(reflecting: value)
        guard case .enum = mirror.displayStyle, !(type(of: value) is any CustomReflectable.Type) else { return nil }
        let child = mirror.children.first
        guard let name = child?.label ?? runtimeCaseName(value).map({ String(cString: $0) }), !name.isEmpty else {
            return nil
        }
        if let payload = child?.value, let elements = Self.elements(ofTuple: payload) {
            (fields, tuple) = (elements, payload)
        } else {
            (fields, tuple) = (child.map { [$0.value] } ?? [], nil)
        }
        enumCase = Case(of: value, name: name, tuple: tuple)
    }

    /// The labels of the fields, reflected at each read. One that has none has an empty one, or its position.
    var labels: [String] {
        guard let tuple else { return fields.map { _ in "" } }
        return Mirror(reflecting: tuple).children.map { $0.label ?? "" }
    }

    /// Nil for a value that is no tuple.
    private static func elements(ofTuple value: Any) -> [Any]? {
        // Casting the usual sizes, with no mirror, saves 9% of a link.
        if let (first, second) = value as? (Any, Any) { return [first, second] }
        if let (first, second, third) = value as? (Any, Any, Any) { return [first, second, third] }
        let mirror = Mirror(reflecting: value)
        return mirror.displayStyle == .tuple ? mirror.children.map(\.value) : nil
    }
}
