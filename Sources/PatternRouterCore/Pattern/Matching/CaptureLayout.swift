/// What all matches of one definition share.
final class CaptureLayout: Sendable {
    static let empty: CaptureLayout = CaptureLayout(fields: [])

    /// What each span of a match belongs to.
    let fields: [CaptureField]
    /// The definition's fields, as it states them.
    let routeFields: [RouteField]
    /// Those of them that have a default.
    let defaulted: [RouteField]
    /// Nil unless the definition is a user's regex. Its `fields` are then its groups, from the whole match on.
    let groupCount: Int?

    init(fields: [CaptureField], routeFields: [RouteField] = [], groupCount: Int? = nil) {
        (self.fields, self.routeFields, self.groupCount) = (fields, routeFields, groupCount)
        defaulted = routeFields.filter { $0.defaultValue != nil }
    }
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
