/// A definition with all that a table needs to know of it, asked before any lock is taken.
package struct PreparedDefinition: Sendable {
    package let definition: any RouteDefinition
    package let pattern: String
    package let shape: RouteShape
    let declaredNames: [String]
    let requiredNames: [String]
    package let layout: CaptureLayout

    init(_ definition: any RouteDefinition) {
        self.definition = definition
        pattern = definition.pattern
        shape = definition.shape
        layout = definition.layout
        declaredNames = definition.declaredNames
        requiredNames = definition.requiredNames
    }
}

/// A prepared definition with the names that it is sure to capture, which an alias or an enum's case depends on.
final class AnalyzedDefinition: Sendable {
    let prepared: PreparedDefinition
    /// The names that every match captures, with those that have a default and those that only a regex's tree tells.
    let certainNames: [String]

    init(_ prepared: PreparedDefinition) {
        self.prepared = prepared
        var names = prepared.requiredNames
        for parameter in prepared.layout.defaults { names.append(parameter.name) }
        if prepared.layout.isOfRegex || !prepared.declaredNames.allSatisfy(names.contains),
            let route = prepared.definition.coverage.innermostRegex
        {
            names += route.regex.source.parse()?.certainNames ?? route.declaredNames + prepared.layout.groupNames
        }
        certainNames = names
    }
}

extension RouteOptions {
    func definition(for pattern: String) throws -> any RouteDefinition { try defaultDefinition(pattern, self) }

    func prepare(_ definition: any RouteDefinition) throws -> PreparedDefinition {
        PreparedDefinition(try definition.applying(self))
    }
}
