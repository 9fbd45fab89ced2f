import Foundation

/// What a typed route is: a list of fields, a function that makes the value from them, and a way to take it apart.
///
/// A mount is a mapping too. Its fields are those of its prefix, and its function takes the child's value after them.
/// So a route has one mapping for each mount around it, and then its own:
///
/// ```text
/// /course/:id/unit/:number      [id] + child -> .course(id:_:)      [number] -> .unit(_:)
/// ```
///
/// `@unchecked` is safe because `hasCheckedLabels` is touched only under `lock`, and a constant is as `Sendable` as the
/// registry that holds it.
package final class ValueMapping: @unchecked Sendable {
    /// How a value is taken apart.
    package indirect enum Inverse {
        /// It has no fields, and stands for this one value. The key is the one that `ValueIndex` files it under.
        case constant(Any, key: ValueIndex.Key)
        /// By reflection, as the function is a case of an enum. Which case, only its results tell.
        case enumCase
        /// By a user's function, which gives nil for the values of other routes.
        case write(@Sendable (Any) throws -> [Any]?)
    }

    package let fields: [RouteField]
    package let inverse: Inverse
    /// Calls the function. Nil for arguments of other types than it takes.
    package let make: @Sendable ([Any]) -> Any?
    /// For a mount, turns its last argument into a value of the child's table.
    let child: (@Sendable (Any) -> Any?)?
    private let pattern: String
    private let lock: NSLock = NSLock()
    private var hasCheckedLabels: Bool = false

    init<Value>(
        _ constructor: Constructor<Value>, fields: [RouteField], inverse: Inverse, pattern: String,
        child: (@Sendable (Any) -> Any?)? = nil
    ) {
        (self.fields, self.inverse, self.pattern, self.child) = (fields, inverse, pattern, child)
        make = { values in
            guard values.count == constructor.types.count, let value = try? constructor.make([], nil, values) else {
                return nil
            }
            return value
        }
    }

    init(constant: Any) {
        (fields, inverse, pattern, child) = ([], .constant(constant, key: ValueIndex.Key(of: constant)), "", nil)
        make = { _ in nil }
    }

    /// How many values the function takes.
    var arity: Int { fields.count + (child == nil ? 0 : 1) }

    /// Makes the value of a match, or gives nil when a field does not convert. A mount is given its child's value.
    func value<Value>(of match: RouteMatch, child: [Any] = [], using constructor: Constructor<Value>) throws -> Value? {
        do {
            return try needsLabelCheck
                ? checkedValue(of: match, child: child, using: constructor) : constructor.make(fields, match, child)
        } catch is ParameterError {
            return nil
        }
    }

    // MARK: Labels

    package var needsLabelCheck: Bool {
        guard fields.count > 1, case .enumCase = inverse else { return false }
        return !lock.withLock { hasCheckedLabels }
    }

    /// Holding the value to look at it would add 6% to every typed lookup, so only the first comes here.
    private func checkedValue<Value>(of match: RouteMatch, child: [Any], using constructor: Constructor<Value>) throws
        -> Value?
    {
        guard let value = try constructor.make(fields, match, child) else { return nil }
        try checkLabels(of: EnumValue(value))
        return value
    }

    /// Throws when one of the names is the label of another of the values. Only a value of the case shows its labels.
    package func checkLabels(of value: EnumValue?) throws(RegistryError) {
        guard needsLabelCheck else { return }
        // With another number of values than names, the function is a closure, which may order them as it likes.
        if let value, value.fields.count == arity {
            let written = value.labels
            let labels = written.map(Self.letters)
            for (position, field) in fields.enumerated() {
                // A label that is exactly the name settles which value it means.
                let name = Self.letters(of: field.name)
                let loose = labels[position] == name ? nil : labels.firstIndex(of: name)
                guard let labelled = written.firstIndex(of: field.name) ?? loose, labelled != position else {
                    continue
                }
                throw RegistryError(
                    "In \(pattern.excerpt), \(field.name.quoted) is name \(position + 1), "
                        + "but it labels value \(labelled + 1) of the case \(value.enumCase.name).",
                    fix: "Put the case's values in the order of the pattern's names, or use read: and write:.")
            }
        }
        lock.withLock { hasCheckedLabels = true }
    }

    /// The same for `postID`, `postId` and `post_id`.
    private static func letters(of name: String) -> String {
        String(utf8: name.utf8.filter { $0 != .underscore && $0 != .hyphen }).asciiLowercased
    }
}
