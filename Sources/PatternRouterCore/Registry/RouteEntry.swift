/// One definition of a route, its own or an alias, as the index hands it out.
package final class RouteEntry: Sendable {
    /// The order in which the entries of one namespace are tried.
    package struct Rank: Comparable {
        let priority: Int
        let sequence: Int
        /// 0 for the route's own definition.
        let aliasNumber: Int

        package static func < (left: Rank, right: Rank) -> Bool {
            (right.priority, left.sequence, left.aliasNumber) < (left.priority, right.sequence, right.aliasNumber)
        }
    }

    /// How the texts of a route's matches become values.
    struct Typing {
        /// The user's types at the time of adding, for typed reads of items.
        var types: [ParameterType]
        /// For a typed route, the mappings of the mounts around it and then its own. Empty for any other.
        var mappings: [ValueMapping] = []
        /// The value types of the tables that the route was copied from, the outermost first.
        var valueTypes: [Any.Type] = []
    }

    package let prepared: PreparedDefinition
    /// The route, without its aliases.
    package let route: RouteInfo
    package let rank: Rank
    let typing: Typing
    /// The names that items cannot fill: those of the route, and of this alias.
    let reservedNames: [String]
    /// The fields that have a default. An alias shares those of its route.
    let defaulted: [RouteField]

    /// For an alias, `inherited` has the fields of its route.
    init(_ prepared: PreparedDefinition, route: RouteInfo, rank: Rank, typing: Typing, inherited: [RouteField] = []) {
        (self.prepared, self.route, self.rank, self.typing) = (prepared, route, rank, typing)
        let fields = prepared.fields + inherited
        (reservedNames, defaulted) = (fields.declaredNames, fields.filter { $0.defaultValue != nil })
    }

    package var types: [ParameterType] { typing.types }
    package var mappings: [ValueMapping] { typing.mappings }
    package var slot: Int { route.id.slot }
    package var isAlias: Bool { rank.aliasNumber > 0 }

    var placement: RoutePlacement {
        RoutePlacement(namespace: route.namespace, name: route.name, priority: route.priority)
    }

    /// Tells the definition that it has been added. This runs a user's code, so no lock may be held.
    func announce() { prepared.definition.didAdd(at: placement) }

    package func match(_ request: RouteRequest, budget: WorkBudget) throws -> RouteCaptures? {
        do {
            try budget.beginRoute()
            guard !defaulted.isEmpty || route.isExclusion || request.hasUnnamedScheme || request.mayClimb else {
                return try prepared.definition.match(request)
            }
            return try matchUnusual(request)
        } catch {
            throw RoutingError(error, in: request, at: self)
        }
    }

    private func matchUnusual(_ request: RouteRequest) throws -> RouteCaptures? {
        var captures = try prepared.definition.match(view(of: request))
        captures?.addDefaults(of: defaulted)
        return request.mayClimb && !route.isExclusion && captures?.hasClimbingValue == true ? nil : captures
    }

    /// The request as the definition is to see it. A namespace names its scheme, and an exclusion names them all.
    package func view(of given: RouteRequest) -> RouteRequest {
        var request = given
        if route.isExclusion || route.namespace != nil { request.hasUnnamedScheme = false }
        if route.isExclusion { request.settings.limits.namedSchemes = .all }
        return request
    }

    /// Whether a URL that sees both entries meets this one first.
    package func comesBefore(_ other: RouteEntry) -> Bool {
        route.namespace == other.route.namespace ? rank < other.rank : other.route.namespace == nil
    }
}

extension [RouteEntry] {
    /// By priority and then in the order added, whatever their namespaces.
    mutating func insert(inOrder entry: RouteEntry) { insert(entry, at: partitioningIndex { entry.rank < $0.rank }) }
}
