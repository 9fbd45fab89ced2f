extension RouteRegistry {
    /// Takes in a copy of another table under a prefix, with its values wrapped in a case of this one.
    ///
    /// ```swift
    /// try screens.mount(auctions, at: "/auction", case: Screen.auction)  // case auction(Auction)
    /// ```
    ///
    /// Its routes keep their order, priorities, names, namespaces, aliases, exclusions and types, and still take
    /// only the hosts and schemes that it allows. For a table of the same type, pass `{ $0 }`.
    ///
    /// - Returns: The new routes, for removal.
    /// - Throws: ``PatternError`` for a bad prefix. ``RegistryError`` for a prefix that does not fit the case, a name that
    ///   both tables have, a pattern with a scheme or host, or options that read URLs differently. Nothing is then added.
    @discardableResult @preconcurrency
    public mutating func mount<Child>(
        _ child: RouteRegistry<Child>, at prefix: String, case wrap: @escaping @Sendable (Child) -> Value
    ) throws -> [RouteID] {
        try mount(child, at: prefix, constructor: Constructor(wrap))
    }

    /// Takes in a copy of another table under a prefix that has parameters.
    ///
    /// ```swift
    /// try screens.mount(tabs, at: "/course/:id", case: Screen.course)  // case course(id: String, CourseTab)
    /// ```
    ///
    /// The case's values are the prefix's names, in order, and then the other table's value.
    @discardableResult @_disfavoredOverload @preconcurrency
    public mutating func mount<Child, each Field>(
        _ child: RouteRegistry<Child>, at prefix: String, case wrap: @escaping @Sendable (repeat each Field) -> Value
    ) throws -> [RouteID] {
        try mount(child, at: prefix, constructor: Constructor(wrap))
    }

    private mutating func mount<Child>(
        _ child: RouteRegistry<Child>, at prefix: String, constructor: Constructor<Value>
    ) throws -> [RouteID] {
        if Child.self != Value.self { try Self.checkIsReflectable() }
        let normalized = try PatternPrefix.normalized(prefix, types: options.types)
        let fields = try options.fields(ofPrefix: normalized, types: constructor.types, child: Child.self)
        let mount = ValueMapping(
            fields: fields, inverse: .unknown, pattern: prefix, childType: Child.self, make: constructor.erased)
        var copy = try TableCopy(child.table, of: Child.self, prefix: normalized, namespace: nil, for: options)
        var targets: [Target] = []
        for (position, route) in copy.routes.enumerated() {
            let own = child.targets[route.original.slot]
            if case .value(let constant, let inner) = own, fields.isEmpty,
                let value = try constructor.make([], nil, [constant])
            {
                // Wrapped now, it builds links whatever the function is.
                targets.append(.value(value, mounted: UncheckedSendable(content: [constant] + (inner?.content ?? []))))
                if !route.mappings.isEmpty { copy.routes[position].mappings = [ValueMapping(constant: value)] }
            } else {
                targets.append(
                    own.deriving { child, inner, match in
                        try mount.value(of: match, child: [child], using: constructor).map { ($0, [child] + inner) }
                    })
                if !route.mappings.isEmpty { copy.routes[position].mappings.insert(mount, at: 0) }
            }
        }
        let added = try insert(copy, targets: targets)
        for entry in added.joined() { entry.announce() }
        return added.map { $0[0].route.id }
    }
}

extension RouteOptions {
    /// The fields of a mount's prefix. `types` are those of its case, of which the last must take the child's value.
    fileprivate func fields(ofPrefix prefix: String, types: [Any.Type], child: Any.Type) throws -> [CaseField] {
        let route = try PatternRoute(PatternPrefix.join(prefix, ""), types: self.types)
        let isOptional =
            !(types.last is any ValueList.Type) && (types.last as? any ValueContainer.Type)?.elementType == child
        guard types.last == child || isOptional else {
            throw RegistryError(
                "The last value of the case must be the mounted table's \(child).",
                fix: "Put the values of the prefix first, as in case course(id: String, Tab).")
        }
        guard route.compiled.fields.allSatisfy({ $0.name == nil ? $0.form != .value : types.count > 1 }) else {
            throw RegistryError(
                "The prefix \(prefix.quoted) has a parameter, whose value no case would hold.",
                fix: "Give it a name, and give the case a value for it before the table's.")
        }
        return try CaseField.fields(of: PreparedDefinition(route), types: types.dropLast(), userTypes: self.types)
    }
}
