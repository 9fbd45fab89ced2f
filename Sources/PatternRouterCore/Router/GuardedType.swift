import Foundation

/// The type of a typed guard, and whether a route could ever give it a value. A guard that never runs lets every link
/// through, so that must come to light.
///
/// `@unchecked` is safe because `isChecked` is touched only under `lock`.
package final class GuardedType: @unchecked Sendable {
    private let type: Any.Type
    private let lock: NSLock = NSLock()
    private var isChecked: Bool = false

    init(_ type: Any.Type) { self.type = type }

    /// True only for the first caller.
    func claimCheck() -> Bool {
        lock.withLock {
            defer { isChecked = true }
            return !isChecked
        }
    }

    /// Nil when one of some routes may have a value of the type.
    package func error(guarding routes: [RouteEntry]) -> RegistryError? {
        guard !routes.contains(where: { $0.typing.valueTypes.contains(where: mayBeIn) }) else { return nil }
        return RegistryError(
            "The guard for \(type) never runs, since no route of its scope has a value of that type.",
            fix: "Name the type of a table or a mounted table, and add the guard to the scope that has that table.")
    }

    private func mayBeIn(_ valueType: Any.Type) -> Bool {
        valueType == type || Self.isOpen(valueType) || Self.isOpen(type) || (valueType is AnyClass && type is AnyClass)
            || (valueType as? any ValueContainer.Type).map { mayBeIn($0.elementType) } == true
    }

    /// Whether values of other types can be cast to a type or from it, so that only a value can tell.
    private static func isOpen(_ type: Any.Type) -> Bool {
        if let container = type as? any ValueContainer.Type {
            return !(type is any ValueList.Type) || isOpen(container.elementType)
        }
        // Swift has no test for an existential, but names its metatype `P.Protocol` or `(any P).Type`.
        let metatype = String(describing: Swift.type(of: type))
        return type == AnyHashable.self || metatype.hasSuffix(".Protocol")
            || metatype.hasPrefix("(any ")
    }
}
