// A trailing closure hides its label, so each `add` here is disfavored to leave those to `make:` and `value:`.
// `@preconcurrency` spares an app in Swift 5 mode a warning that its enum's case is no `@Sendable` function.
extension RouteRegistry {
    /// Maps a pattern or a definition to a case of an enum, in both directions.
    ///
    /// ```swift
    /// try screens.add("/show/:[id:int](/:tab)", case: Screen.show)  // case show(id: Int, tab: Tab?)
    /// ```
    ///
    /// The case's values are the pattern's names, in order, converted as by ``RouteMatch/require(_:as:)``.
    /// A regex that has no named group gives its groups.
    /// A case whose one value is a `Codable` struct takes all the names and items, as by ``RouteMatch/decode(_:)``.
    /// A value that does not convert passes the URL on. Names in another order than the case's labels are an
    /// error when the route is first used. To learn the case, the first link that is built calls the function with sample
    /// values that the route matches. See <doc:EnumTables>.
    ///
    /// - Throws: ``PatternError`` for a bad pattern. ``RegistryError`` for a name that is taken, another number of
    ///   names than values, a type that cannot fit, or a name that may be absent for a value that must be there.
    @discardableResult @_disfavoredOverload @preconcurrency
    public mutating func add<each Field>(
        _ route: some RouteConvertible, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        case make: @escaping @Sendable (repeat each Field) -> Value
    ) throws -> RouteID {
        try Self.checkIsReflectable()
        let placement = RoutePlacement(namespace: scheme, name: name, priority: priority)
        return try insert(options.prepare(route), as: placement, constructor: Constructor(make), inverse: .unknown)
    }

    /// Maps a route that has no names to one value, such as `.settings` or `.tab(.home)`, in both directions.
    ///
    /// - Throws: ``PatternError`` for a bad pattern, and ``RegistryError`` for a pattern that has names or a name
    ///   that is taken.
    @discardableResult @_disfavoredOverload
    public mutating func add(
        _ route: some RouteConvertible, name: String? = nil, scheme: String? = nil, priority: Int = 0, case value: Value
    ) throws -> RouteID {
        let (prepared, placement) = (
            try options.prepare(route), RoutePlacement(namespace: scheme, name: name, priority: priority)
        )
        _ = try CaseField.fields(of: prepared, types: [], userTypes: [])
        return try insertAndAnnounce(
            prepared, as: placement, target: .value(value), mappings: [ValueMapping(constant: value)])
    }

    /// Maps a route to values of any shape, by a function for each direction. It needs no reflection.
    ///
    /// ```swift
    /// try screens.add("/tags/:name") { (name: String) in
    ///     .tag(name: name, account: nil)
    /// } write: {
    ///     if case .tag(let name, nil) = $0 { name } else { nil }
    /// }
    /// ```
    ///
    /// - Parameters:
    ///   - route: A pattern or a definition.
    ///   - name: The route's name.
    ///   - scheme: The scheme of the route's namespace.
    ///   - priority: Higher priorities are tried first.
    ///   - read: Takes the pattern's names in order, converted as for `case:`. It returns nil to pass the URL on.
    ///   - write: Gives the same values back, or nil for a value that this route does not stand for.
    /// - Throws: What `add(_:case:)` does.
    @discardableResult @_disfavoredOverload @preconcurrency
    public mutating func add<each Field>(
        _ route: some RouteConvertible, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        read: @escaping @Sendable (repeat each Field) throws -> Value?,
        write: @escaping @Sendable (Value) throws -> (repeat each Field)?
    ) throws -> RouteID {
        try insert(
            options.prepare(route), as: RoutePlacement(namespace: scheme, name: name, priority: priority),
            constructor: Constructor(read), inverse: .write(Constructor<Value>.erasingTuple(write)))
    }

    private mutating func insert(
        _ prepared: PreparedDefinition, as placement: RoutePlacement, constructor: Constructor<Value>,
        inverse: ValueMapping.Inverse
    ) throws -> RouteID {
        let fields = try CaseField.fields(of: prepared, types: constructor.types, userTypes: options.types)
        let mapping = ValueMapping(
            fields: fields, inverse: inverse, pattern: prepared.pattern, make: constructor.erased)
        let target = Target.made { try mapping.value(of: $0, using: constructor) }
        return try insertAndAnnounce(prepared, as: placement, target: target, mappings: [mapping])
    }

    static func checkIsReflectable() throws {
        guard Value.self is any CustomReflectable.Type, !(Value.self is any ValueContainer.Type) else { return }
        throw RegistryError(
            "\(Value.self) has a custom mirror, which hides the labels and values of its cases.",
            fix: "Remove its CustomReflectable conformance, or use read: and write:.")
    }
}
