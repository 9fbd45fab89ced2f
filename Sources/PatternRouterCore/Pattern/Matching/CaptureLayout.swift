/// What all matches of one definition share.
package final class CaptureLayout: Sendable {
    /// The value of a parameter that the URL leaves out.
    package final class Default: Sendable {
        let name: String
        let value: Capture
        /// Whether it also stands in for a value that does not convert, as it does for an item.
        package let coversUnfit: Bool

        init(name: String, value: Capture, coversUnfit: Bool) {
            (self.name, self.value, self.coversUnfit) = (name, value, coversUnfit)
        }
    }

    static let empty: CaptureLayout = CaptureLayout(fields: [])

    let fields: [CaptureField]
    /// The query items that the definition's conditions name.
    let itemNames: [String]
    let defaults: [Default]
    /// Nil unless the definition is a user's regex. Its fields are then its groups, from the whole match on.
    package let groupCount: Int?

    init(fields: [CaptureField], itemNames: [String] = [], defaults: [Default] = [], groupCount: Int? = nil) {
        (self.fields, self.itemNames, self.defaults, self.groupCount) = (fields, itemNames, defaults, groupCount)
    }

    convenience init(fields: [CaptureField], of syntax: PatternSyntax) {
        var defaults: [Default] = []
        for parameter in syntax.defaulted {
            guard let name = parameter.name, let value = parameter.defaultValue else { continue }
            let coversUnfit = (syntax.query + syntax.fragmentConditions).contains { condition in
                condition.fallsBackToDefaults && condition.nodes?.parameters.contains { $0.name == name } == true
            }
            defaults.append(Default(name: name, value: value, coversUnfit: coversUnfit))
        }
        self.init(
            fields: fields, itemNames: syntax.query.filter { $0.test != .absentPrefix }.map(\.item), defaults: defaults)
    }

    func joined(with other: CaptureLayout) -> CaptureLayout {
        CaptureLayout(
            fields: fields + other.fields, itemNames: itemNames + other.itemNames, defaults: defaults + other.defaults,
            groupCount: other.groupCount)
    }

    var isOfRegex: Bool { groupCount != nil }

    /// The groups' numbers as text, under which a link is given their values.
    var groupNames: [String] { (0..<(groupCount ?? 0)).map { String($0 + 1) } }

    package func type(named name: String) -> ParameterType? { fields.first { $0.isNamed(name) }?.type }

    package func defaultValue(named name: String) -> Default? { defaults.first { $0.name.isIdentical(to: name) } }
}

/// A parameter, wildcard or group, and how its text is read.
package struct CaptureField: Sendable {
    enum Form: Sendable {
        case value
        /// A wildcard of a path, which is split at its slashes and then decoded.
        case segments
        /// A wildcard within an item's value, which is decoded and then split.
        case itemSegments
    }

    let name: String?
    let form: Form
    /// Whether it is a value from the URL's path or the fragment's, which must not climb.
    let isFromPath: Bool
    package let type: ParameterType?

    init(name: String?, form: Form = .value, isFromPath: Bool, type: ParameterType? = nil) {
        (self.name, self.form, self.isFromPath, self.type) = (name, form, isFromPath, type)
    }

    /// `==` takes the Kelvin sign for `K`. Equal lengths rule that out.
    func isNamed(_ wanted: String) -> Bool { name?.utf8.count == wanted.utf8.count && name == wanted }
}
