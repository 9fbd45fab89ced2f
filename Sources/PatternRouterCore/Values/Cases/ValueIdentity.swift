/// Compares and hashes values that need not be `Equatable`, to tell whether a link carries the value it was built from.
///
/// A standard value counts by the text that a link has for it, so a `Date` counts to the millisecond. Enums, tuples,
/// optionals and arrays count by their parts. Any other type is asked first whether it has an `==` of its own.
enum ValueIdentity {
    /// Bounds the recursion, since an indirect enum can be deeper than the stack.
    private static var maxDepth: Int { 64 }

    /// Nil when it cannot be told, as for two objects, or in a build with no reflection.
    static func compare(_ left: Any, _ right: Any, depth: Int = 0) -> Bool? {
        guard type(of: left) == type(of: right) else { return false }
        if let text = StandardTypes.text(of: left) { return StandardTypes.text(of: right)?.isIdentical(to: text) }
        guard depth < maxDepth else { return nil }
        let parts = Parts(of: left)
        guard parts?.isOpaque != false, let isEqual = (left as? any Equatable)?.isEqual(to: right) else {
            guard let parts, let others = Parts(of: right) else { return compareObjects(left, right) }
            return parts.compare(with: others, depth: depth + 1)
        }
        // A struct's `==` tells apart two dates that are one in a link.
        return isEqual || Parts(of: right).flatMap { parts?.compare(with: $0, depth: depth + 1) } == true
    }

    /// Whether their type has an `==` that holds for two values.
    ///
    /// Asking this before `compare` spares a reflection, which is a quarter of a link.
    static func areEqual(_ left: Any, _ right: Any) -> Bool { (left as? any Equatable)?.isEqual(to: right) == true }

    private static func compareObjects(_ left: Any, _ right: Any) -> Bool? {
        guard type(of: left) is AnyClass else { return nil }
        if left as AnyObject === right as AnyObject { return true }
        return ValueWriter.text(of: left).map { $0 == ValueWriter.text(of: right) }
    }

    /// Equal for values whose parts are the same. An `==` that ignores a part can make values of different hashes equal.
    static func hash(of value: Any) -> Int {
        var hasher = Hasher()
        hash(value, into: &hasher, depth: 0)
        return hasher.finalize()
    }

    private static func hash(_ value: Any, into hasher: inout Hasher, depth: Int) {
        if let text = StandardTypes.text(of: value) { return hasher.combine(text) }
        guard let parts = depth < maxDepth ? Parts(of: value) : nil else {
            if let value = value as? any Hashable { return value.hash(into: &hasher) }
            // Objects can refer to each other in circles, so only their own texts and numbers count.
            guard type(of: value) is AnyClass else { return }
            return hasher.combine(Mirror(reflecting: value).children.map { StandardTypes.text(of: $0.value) })
        }
        hasher.combine(parts.enumCase)
        for part in parts.values { hash(part, into: &hasher, depth: depth + 1) }
    }

    /// A value, taken apart by reflection.
    struct Parts {
        private(set) var enumCase: EnumValue.Case?
        private(set) var values: [Any] = []
        /// Whether it is a struct, whose own `==` comes before its parts.
        private(set) var isOpaque: Bool = false

        init(_ value: EnumValue) { (enumCase, values) = (value.enumCase, value.fields) }

        /// Nil when reflection shows nothing of the value, or its order means nothing.
        fileprivate init?(of value: Any) {
            if let value = EnumValue(value) {
                (enumCase, values) = (value.enumCase, value.fields)
                return
            }
            let mirror = Mirror(reflecting: value)
            values = mirror.children.map(\.value)
            switch mirror.displayStyle {
            case .tuple, .optional, .collection: break
            case .struct where !values.isEmpty || Self.hasNoBytes(type(of: value)): isOpaque = true
            default: return nil
            }
        }

        /// Tells a struct that has no properties from one whose properties are hidden.
        private static func hasNoBytes(_ type: Any.Type) -> Bool {
            func size<Value>(of type: Value.Type) -> Int { MemoryLayout<Value>.size }
            let size = _openExistential(type, do: size)
            return size == 0
        }

        func compare(with other: Parts, depth: Int = 0) -> Bool? {
            guard enumCase == other.enumCase, values.count == other.values.count else { return false }
            var isKnown = true
            for (left, right) in zip(values, other.values) {
                guard let isSame = ValueIdentity.compare(left, right, depth: depth) else {
                    isKnown = false
                    continue
                }
                if !isSame { return false }
            }
            return isKnown ? true : nil
        }
    }
}

extension Equatable {
    func isEqual(to other: Any) -> Bool { if let other = other as? Self { self == other } else { false } }
}
