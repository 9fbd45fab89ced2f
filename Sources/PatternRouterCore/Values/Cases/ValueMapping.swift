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
/// A function such as `Screen.user` tells nothing of its case until it is called. It may also be a user's closure, which
/// must never be given a value that its pattern refuses. So its case is learned from a value that a match makes.
///
/// `@unchecked` is safe because `learned` is touched only under `lock`, and a constant is as `Sendable` as the registry
/// that holds it.
package final class ValueMapping: @unchecked Sendable {
    /// How a value is taken apart.
    package indirect enum Inverse {
        /// Not known yet, since the function has made no value.
        case unknown
        /// By reflection, as the function is this case of an enum.
        case enumCase(EnumValue.Case)
        /// It has no fields, and stands for this one value.
        case constant(Any)
        /// By a user's function, which gives nil for the values of other routes.
        case write(@Sendable (Any) throws -> [Any]?)
        /// It is a mount that passes its child's value on, as `{ $0 }` does.
        case identity
        /// It cannot be, as the function is a closure that makes more than it is given.
        case impossible
    }

    /// Calls the function with the fields that a match has, and then the given values.
    typealias Make = (_ fields: [CaseField], _ match: RouteMatch?, _ given: [Any]) throws -> Any?

    package let fields: [CaseField]
    /// For a mount, the type of its child's values.
    let childType: Any.Type?
    private let make: Make
    private let pattern: String
    private let lock: NSLock = NSLock()
    private var learned: Inverse

    init(fields: [CaseField], inverse: Inverse, pattern: String, childType: Any.Type? = nil, make: @escaping Make) {
        (self.fields, learned, self.pattern, self.childType, self.make) = (fields, inverse, pattern, childType, make)
    }

    convenience init(constant: Any) {
        self.init(fields: [], inverse: .constant(constant), pattern: "") { _, _, _ in constant }
    }

    var inverse: Inverse { lock.withLock { learned } }

    package var isUnknown: Bool { lock.withLock { if case .unknown = learned { true } else { false } } }

    /// How many values the function takes.
    var arity: Int { fields.count + (childType == nil ? 0 : 1) }

    /// Makes the value of a match, or gives nil when a field does not convert. A mount is given its child's value.
    func value<Value>(of match: RouteMatch, child: [Any] = [], using constructor: Constructor<Value>) throws -> Value? {
        // Reflection is slow, so it waits for the first link unless the names could be in the wrong order.
        if fields.count > 1, isUnknown { return try learn(from: match, child: child).flatMap { $0 as? Value } }
        do { return try constructor.make(fields, match, child) } catch is ParameterError { return nil }
    }

    /// Makes the value of a match, and learns from it what is still unknown.
    func learn(from match: RouteMatch, child: [Any]) throws -> Any? {
        let made: Any?
        do { made = try make(fields, match, child) } catch is ParameterError { return nil }
        guard let value = made, isUnknown else { return made }
        var inverse = Inverse.impossible
        if fields.isEmpty, let child = child.first, ValueIdentity.compare(value, child) != false {
            inverse = .identity
        } else if let parts = EnumValue(value), parts.fields.count == arity {
            if fields.count > 1 { try checkLabels(of: parts) }
            inverse = .enumCase(parts.enumCase)
        }
        lock.withLock { learned = inverse }
        return value
    }

    /// A constant that is a case with no values is told by its name alone, which spares comparing it.
    func learnBareCase() {
        guard case .constant(let constant) = inverse, let parts = EnumValue(constant), parts.fields.isEmpty else {
            return
        }
        lock.withLock { learned = .enumCase(parts.enumCase) }
    }

    /// Throws when one of the names is the label of another of the values.
    private func checkLabels(of value: EnumValue) throws {
        let written = value.labels
        let labels = written.map(Self.letters)
        for (position, field) in fields.enumerated() {
            // A label that is exactly the name settles which value it means.
            let name = Self.letters(of: field.name)
            let loose = labels[position] == name ? nil : labels.firstIndex(of: name)
            guard let labelled = written.firstIndex(of: field.name) ?? loose, labelled != position else { continue }
            throw RegistryError(
                "In \(pattern.excerpt), \(field.name.quoted) is name \(position + 1), "
                    + "but it labels value \(labelled + 1) of the case \(value.enumCase.name).",
                fix: "Put the case's values in the order of the pattern's names, or use read: and write:.")
        }
    }

    /// The same for `postID`, `postId` and `post_id`.
    private static func letters(of name: String) -> String {
        String(utf8: name.utf8.filter { $0 != .underscore && $0 != .hyphen }).asciiLowercased
    }
}
