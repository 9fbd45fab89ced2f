/// A definition with all that a table needs to know of it, asked before any lock is taken.
package struct PreparedDefinition: Sendable {
    package let definition: any RouteDefinition
    package let pattern: String
    package let shape: RouteShape
    /// Each name once, though a regex can give one name to several groups.
    package private(set) var fields: [RouteField]

    init(_ definition: any RouteDefinition) {
        (self.definition, pattern, shape, fields) = (
            definition, definition.pattern, definition.shape, definition.fields
        )
        for index in fields.indices.dropFirst().reversed() where fields[index].isNamed {
            if fields[..<index].contains(where: { $0.isNamed && $0.name == fields[index].name }) {
                fields.remove(at: index)
            }
        }
    }
}

extension RouteOptions {
    func prepare(_ route: some RouteConvertible) throws -> PreparedDefinition {
        PreparedDefinition(try route.routeDefinition(options: self).applying(self))
    }
}
