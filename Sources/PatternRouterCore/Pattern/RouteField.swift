/// One thing that a definition takes from a URL: its name, source, type and default.
///
/// ```swift
/// var fields: [RouteField] { base.fields + [RouteField("expires", source: .condition)] }
/// ```
///
/// Reading values, filling an enum's case and building a link all go by a definition's fields, whatever its type.
public struct RouteField: Sendable {
    /// Where in a URL a field is, which says how many texts it has.
    public enum Source: Sendable {
        /// One text, from the host, a path or an item's value, or a regex's named group. A list is written as `1,2`.
        case parameter
        /// Any number of whole segments.
        case wildcard
        /// An item, which may be repeated.
        case item
        /// A regex's group, whose name is its number.
        case group
        /// A query item that the definition only tests. It is no value, and is not among ``RouteMatch/otherItems``.
        case condition
        /// Wherever a definition of your own finds it. It may have several texts.
        case custom
    }

    /// Whether a match can lack the field.
    package enum Presence: Sendable {
        case optional
        /// Every match of the definition has it, but an alias need not.
        case certain
        /// An alias must have it too.
        case required
    }

    /// The value of a field that the URL leaves out.
    package final class Default: Sendable {
        let value: Capture
        /// Whether it also stands in for a value that does not convert, as it does for an item.
        package let coversUnfit: Bool

        init(_ value: Capture, coversUnfit: Bool) { (self.value, self.coversUnfit) = (value, coversUnfit) }
    }

    /// The name that a match is read by.
    public let name: String
    /// Where the field is.
    public let source: Source
    /// The type that its texts fit, if it has one.
    public let type: ParameterType?
    package var presence: Presence
    package var defaultValue: Default?
    /// Whether a user's definition has a say in the value, which may then be of any Swift type.
    var isOpaque: Bool

    /// States a field of a definition of your own. One with a default always has a value.
    public init(
        _ name: String, source: Source = .custom, type: ParameterType? = nil, isRequired: Bool = false,
        default text: String? = nil
    ) {
        let value = text.map { Default(Capture(name: name, texts: [$0], type: type), coversUnfit: source == .item) }
        self.init(name, source, type: type, presence: isRequired ? .required : .optional, defaultValue: value)
        isOpaque = true
    }

    init(_ name: String, _ source: Source, type: ParameterType? = nil, presence: Presence, defaultValue: Default? = nil)
    {
        (self.name, self.source, self.type, self.defaultValue, isOpaque) = (name, source, type, defaultValue, false)
        self.presence = defaultValue == nil ? presence : .certain
    }

    /// Whether a match gives the field under its name, so that no item can fill that.
    var isNamed: Bool { source != .group && source != .condition }
}

extension [RouteField] {
    package subscript(name: String) -> RouteField? {
        position(of: name).map { self[$0] }
    }

    func type(of name: String) -> ParameterType? { position(of: name).flatMap { self[$0].type } }

    private func position(of name: String) -> Int? {
        indices.first { self[$0].source != .condition && self[$0].name.isIdentical(to: name) }
    }

    var declaredNames: [String] { compactMap { $0.isNamed ? $0.name : nil } }
    var requiredNames: [String] { compactMap { $0.presence == .required ? $0.name : nil } }
    var conditionNames: [String] { compactMap { $0.source == .condition ? $0.name : nil } }
}

extension PatternSyntax {
    /// The fields in the order written, with the types that a pattern's matchers have given them.
    func fields(typedAs captured: [CaptureField]) -> [RouteField] {
        var fields: [RouteField] = []
        fields.reserveCapacity(declaredNames.count)
        func add(_ nodes: [PatternNode], as source: RouteField.Source, isOptional: Bool, coversUnfit: Bool = false) {
            for node in nodes {
                if case .group(let inner) = node { add(inner, as: source, isOptional: true, coversUnfit: coversUnfit) }
                guard let name = node.name else { continue }

                fields.append(
                    RouteField(
                        name, node.isWildcard ? .wildcard : source, type: captured.first { $0.isNamed(name) }?.type,
                        presence: isOptional ? .optional : .required,
                        defaultValue: node.defaultValue.map { RouteField.Default($0, coversUnfit: coversUnfit) }))
            }
        }
        for part in parts {
            if case .host(.any(let name?)) = part { fields.append(RouteField(name, .parameter, presence: .required)) }
            guard case .condition(let condition, let source) = part else {
                add(part.nodes ?? [], as: .parameter, isOptional: false)
                continue
            }
            let isWholeItem = if case .captured = condition.test { true } else { false }
            add(
                condition.nodes ?? [], as: isWholeItem ? .item : .parameter, isOptional: condition.isOptional,
                coversUnfit: condition.fallsBackToDefaults)
            if source == .query, !isWholeItem, condition.test != .absentPrefix {
                fields.append(RouteField(condition.item, .condition, presence: .optional))
            }
        }
        return fields
    }
}
