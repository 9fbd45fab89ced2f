/// The routes of one table, made ready to be put into another: by `mount`, or by a router's `add`.
///
/// Making the copy runs a user's code and changes nothing. Inserting it checks all before it changes anything, and
/// runs no user's code, so it is all or nothing and can be done under a lock.
struct TableCopy {
    struct Route {
        let original: RouteEntry
        let placement: RoutePlacement
        /// The route's own definition and then its aliases, each with the types that it was added with.
        let definitions: [(prepared: PreparedDefinition, types: [ParameterType])]
        /// A mount puts its own mapping before these.
        var mappings: [ValueMapping]
    }

    fileprivate let valueType: Any.Type
    /// In the order tried.
    var routes: [Route]
    /// Whether each namespace falls back to the global routes.
    fileprivate let fallbacks: [String: Bool]

    /// - Parameters:
    ///   - table: The table to copy.
    ///   - valueType: The type of its values.
    ///   - prefix: Pattern text in its normal spelling, or nothing.
    ///   - namespace: The namespace for all the routes, or nil to leave each in its own.
    ///   - options: Those of the table that takes the copy.
    init(_ table: RouteTable, of valueType: Any.Type, prefix: String, namespace: String?, for options: RouteOptions)
        throws
    {
        self.valueType = valueType
        try Self.check(table.options, readsAs: options)
        let entries = table.entriesByRoute
        if let namespace { try Self.check(entries.map { $0[0].route.namespace }, fitIn: namespace) }
        fallbacks = namespace == nil ? table.namespaces.mapValues(\.fallsBackToGlobal) : [:]
        routes = try entries.map { entries in
            let definitions = try entries.map { entry in
                // The options are not applied again, so that each route keeps its own table's letter case.
                let moved = try entry.prepared.definition.moved(under: prefix, options: options)
                return (PreparedDefinition(RestrictedRoute.restricting(moved, to: table.options)), entry.types)
            }
            let route = entries[0].route
            let placement = RoutePlacement(
                namespace: namespace ?? route.namespace, name: route.name, priority: route.priority)
            return Route(
                original: entries[0], placement: placement, definitions: definitions, mappings: entries[0].mappings)
        }
    }

    /// A URL is read once for all routes, so some of them cannot have it read another way.
    private static func check(_ own: RouteOptions, readsAs other: RouteOptions) throws {
        let agreements = [
            ("plusSigns", own.plusSigns == other.plusSigns),
            ("hostAsPath", own.hostAsPath == other.hostAsPath),
            ("normalizesHosts", own.normalizesHosts == other.normalizesHosts),
            ("caseInsensitiveItemNames", own.caseInsensitiveItemNames == other.caseInsensitiveItemNames),
        ]
        guard own.maxURLLength >= other.maxURLLength else {
            throw RegistryError(
                "The table's maxURLLength is lower than that of the table or router which is to take it.",
                fix: "Lower that one too, or raise the table's.")
        }
        guard let (option, _) = agreements.first(where: { !$0.1 }) else { return }
        throw RegistryError(
            "The table's option \(option) differs from that of the table or router which is to take it.",
            fix: "Give both the same \(option).")
    }

    /// Routes of two namespaces, or of one and the global ones, would lose their order in a single one.
    private static func check(_ namespaces: [String?], fitIn namespace: String) throws {
        guard namespaces.contains(where: { $0 != nil }), namespaces.contains(where: { $0 != namespace }) else { return }
        throw RegistryError(
            "The table has namespaces of its own, so it cannot go into the namespace \(namespace.quoted).",
            fix: "Add it outside any namespace.")
    }
}

extension RouteRegistry {
    /// Adds the routes of a copy, each with its target, and returns the entries of each.
    mutating func insert(_ copy: TableCopy, targets: [Target]) throws -> [[RouteEntry]] {
        for route in copy.routes { try table.check(route.placement, for: route.definitions[0].prepared) }
        // The setting decides whether URLs of a scheme reach the copy's global routes.
        let hasGlobalRoutes = copy.routes.contains { $0.placement.namespace == nil }
        for (scheme, fallsBack) in copy.fallbacks.sortedStably(by: { $0.key < $1.key })
        where hasGlobalRoutes && table.namespaces[scheme]?.fallsBackToGlobal == !fallsBack {
            throw RegistryError(
                "The two tables disagree on whether the namespace \(scheme.quoted) falls back to the global routes.",
                fix: "Give both the same fallsBackToGlobal.")
        }

        for (scheme, fallsBack) in copy.fallbacks where table.namespaces[scheme] == nil {
            table.setFallsBackToGlobal(fallsBack, scheme: scheme)
        }
        return try zip(copy.routes, targets).map { route, target in
            let first = route.definitions[0]
            let typing = RouteEntry.Typing(
                types: first.types, mappings: route.mappings,
                valueTypes: [copy.valueType] + route.original.typing.valueTypes)
            let own = try insert(first.prepared, as: route.placement, target: target, typing: typing)
            return [own]
                + route.definitions.dropFirst().map { table.addCheckedAlias($0.prepared, to: own, types: $0.types) }
        }
    }
}

extension RouteDefinition {
    /// The definition under a prefix, whether or not it knows how to take one.
    func moved(under prefix: String, options: RouteOptions) throws -> any RouteDefinition {
        guard !prefix.isEmpty else { return self }
        if let prefixed = try prefixed(by: prefix, options: options) { return prefixed }
        // A pattern refuses only when it has a scheme or a host, before which no path can stand.
        if case .pattern = coverage.bound {
            throw RegistryError(
                cannotPrefix: pattern, with: prefix,
                fix: "Move the pattern's scheme and host to the prefix, or take the table in with no prefix.")
        }
        if case .regex(let route) = coverage.bound, route.subject == .url {
            throw RegistryError(
                cannotPrefix: pattern.shortened, with: prefix,
                fix: "A regex on the whole URL states its own path. Take the table in with no prefix.")
        }
        return try PrefixedRoute(self, prefix: prefix, options: options)
    }
}
