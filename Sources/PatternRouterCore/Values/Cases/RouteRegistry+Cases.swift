// A trailing closure hides its label, so each `add` here is disfavored to leave those to `make:` and `value:`.
// `@preconcurrency` spares an app in Swift 5 mode a warning that its enum's case is no `@Sendable` function.
extension RouteRegistry {
    /// Maps a pattern to a case of an enum, in both directions.
    ///
    /// ```swift
    /// try screens.add("/show/:[id:int](/:tab)", case: Screen.show)  // case show(id: Int, tab: Tab?)
    /// ```
    ///
    /// The case's values are the pattern's names, in order, converted as by ``RouteMatch/require(_:as:)``.
    /// A case whose one value is a `Codable` struct takes all the names and items, as by ``RouteMatch/decode(_:)``.
    /// A value that does not convert passes the URL on. Names in another order than the case's labels are an
    /// error when the route is first used. See <doc:EnumTables>.
    ///
    /// - Throws: ``PatternError`` for a bad pattern. ``RegistryError`` for a name that is taken, another number of
    ///   names than values, a type that cannot fit, or a name that may be absent for a value that must be there.
    @discardableResult @_disfavoredOverload @preconcurrency
    public mutating func add<each Field>(
        _ pattern: String, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        case make: @escaping @Sendable (repeat each Field) -> Value
    ) throws -> RouteID {
        try add(
            options.definition(for: pattern), name: name, scheme: scheme, priority: priority,
            constructor: Constructor(make), inverse: .enumCase)
    }

    /// Maps a definition to a case of an enum, whose values are its ``RouteDefinition/declaredNames``, in order.
    ///
    /// A regex that has no named group gives its groups.
    @discardableResult @_disfavoredOverload @preconcurrency
    public mutating func add<each Field>(
        _ definition: any RouteDefinition, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        case make: @escaping @Sendable (repeat each Field) -> Value
    ) throws -> RouteID {
        try add(
            definition, name: name, scheme: scheme, priority: priority, constructor: Constructor(make),
            inverse: .enumCase)
    }

    /// Maps a pattern that has no names to one value, such as `.settings` or `.tab(.home)`, in both directions.
    ///
    /// - Throws: ``PatternError`` for a bad pattern, and ``RegistryError`` for a pattern that has names or a name
    ///   that is taken.
    @discardableResult @_disfavoredOverload
    public mutating func add(
        _ pattern: String, name: String? = nil, scheme: String? = nil, priority: Int = 0, case value: Value
    ) throws -> RouteID {
        try add(options.definition(for: pattern), name: name, scheme: scheme, priority: priority, case: value)
    }

    /// Maps a definition that has no names to one value, in both directions.
    @discardableResult @_disfavoredOverload
    public mutating func add(
        _ definition: any RouteDefinition, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        case value: Value
    ) throws -> RouteID {
        let prepared = try options.prepare(definition)
        _ = try RouteField.fields(of: prepared, types: [], userTypes: [])
        return try add(
            prepared, name: name, scheme: scheme, priority: priority, target: .value(value),
            mapping: ValueMapping(constant: value))
    }

    /// Maps a pattern to values of any shape, by a function for each direction. It needs no reflection.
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
    ///   - pattern: The pattern.
    ///   - name: The route's name.
    ///   - scheme: The scheme of the route's namespace.
    ///   - priority: Higher priorities are tried first.
    ///   - read: Takes the pattern's names in order, converted as for `case:`. It returns nil to pass the URL on.
    ///   - write: Gives the same values back, or nil for a value that this route does not stand for.
    /// - Throws: What `add(_:case:)` does.
    @discardableResult @_disfavoredOverload @preconcurrency
    public mutating func add<each Field>(
        _ pattern: String, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        read: @escaping @Sendable (repeat each Field) throws -> Value?,
        write: @escaping @Sendable (Value) throws -> (repeat each Field)?
    ) throws -> RouteID {
        try add(
            options.definition(for: pattern), name: name, scheme: scheme, priority: priority,
            constructor: Constructor(read), inverse: .write(Constructor<Value>.listing(write)))
    }

    /// Maps a definition to values of any shape. The functions' values are its ``RouteDefinition/declaredNames``.
    @discardableResult @_disfavoredOverload @preconcurrency
    public mutating func add<each Field>(
        _ definition: any RouteDefinition, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        read: @escaping @Sendable (repeat each Field) throws -> Value?,
        write: @escaping @Sendable (Value) throws -> (repeat each Field)?
    ) throws -> RouteID {
        try add(
            definition, name: name, scheme: scheme, priority: priority, constructor: Constructor(read),
            inverse: .write(Constructor<Value>.listing(write)))
    }

    private mutating func add(
        _ definition: any RouteDefinition, name: String?, scheme: String?, priority: Int,
        constructor: Constructor<Value>, inverse: ValueMapping.Inverse
    ) throws -> RouteID {
        if case .enumCase = inverse { try Self.checkIsReflectable() }
        let prepared = try options.prepare(definition)
        let fields = try RouteField.fields(of: prepared, types: constructor.types, userTypes: options.types)
        let mapping = ValueMapping(constructor, fields: fields, inverse: inverse, pattern: prepared.pattern)
        return try add(
            prepared, name: name, scheme: scheme, priority: priority,
            target: .made { try mapping.value(of: $0, using: constructor) }, mapping: mapping)
    }

    static func checkIsReflectable() throws {
        guard Value.self is any CustomReflectable.Type, !(Value.self is any ValueContainer.Type) else { return }
        throw RegistryError(
            "\(Value.self) has a custom mirror, which hides the labels and values of its cases.",
            fix: "Remove its CustomReflectable conformance, or use read: and write:.")
    }
}
