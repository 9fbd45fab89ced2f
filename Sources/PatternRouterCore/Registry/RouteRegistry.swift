/// A table that maps URLs to values. It is a value type with no side effects, so any thread can use a copy.
///
/// ```swift
/// var screens = RouteRegistry<String>()
/// try screens.add("/post/:[id:int]", value: "post")
/// if let (screen, match) = try screens.firstMatch("myapp://post/42") {
///     print(screen, match["id"] ?? "")
/// }
/// ```
///
/// Routes are tried by priority, highest first, and then in the order added. A change that throws leaves
/// the registry as it was.
public struct RouteRegistry<Value> {
    @usableFromInline package var table: RouteTable
    /// By slot.
    @usableFromInline package var targets: [Target] = []

    /// Makes an empty registry.
    public init(options: RouteOptions = RouteOptions()) { table = RouteTable(options: options) }

    /// Makes a registry in one expression, as a `static let` needs.
    ///
    /// ```swift
    /// static let screens = try! RouteRegistry<Screen> { table in try table.add("/home", case: .home) }
    /// ```
    public init(options: RouteOptions = RouteOptions(), _ addRoutes: (inout RouteRegistry) throws -> Void) rethrows {
        table = RouteTable(options: options)
        try addRoutes(&self)
    }

    /// The options of the registry and all its namespaces.
    public var options: RouteOptions {
        get { table.options }
        set { table.options = newValue }
    }

    // MARK: Adding routes

    /// Adds a route for a pattern or a definition. With a `scheme`, it goes into that scheme's namespace.
    ///
    /// - Throws: ``PatternError`` for a bad pattern, and ``RegistryError`` for a name that is taken.
    @discardableResult
    public mutating func add(
        _ route: some RouteConvertible, name: String? = nil, scheme: String? = nil, priority: Int = 0, value: Value
    ) throws -> RouteID {
        try insertAndAnnounce(
            options.prepare(route), as: RoutePlacement(namespace: scheme, name: name, priority: priority),
            target: .value(value))
    }

    /// Adds a route whose value is made from the match. Returning nil passes the URL on.
    ///
    /// ```swift
    /// try screens.add("/user/:[id:int]") { .user(id: try $0.require("id")) }
    /// ```
    @discardableResult
    public mutating func add(
        _ route: some RouteConvertible, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        make: @escaping @Sendable (RouteMatch) throws -> Value?
    ) throws -> RouteID {
        try insertAndAnnounce(
            options.prepare(route), as: RoutePlacement(namespace: scheme, name: name, priority: priority),
            target: .made(make))
    }

    /// Adds an exclusion: a URL that matches it is a miss, and reaches no later route.
    ///
    /// It covers only the spellings that its pattern matches, so it is no access check.
    @discardableResult
    public mutating func exclude(
        _ route: some RouteConvertible, name: String? = nil, scheme: String? = nil, priority: Int = 0
    ) throws -> RouteID {
        try insertAndAnnounce(
            options.prepare(route), as: RoutePlacement(namespace: scheme, name: name, priority: priority),
            target: .noValue)
    }

    /// Gives a route one more pattern or definition, tried just after it.
    ///
    /// - Throws: ``RegistryError`` when the alias can match without a name that the route always captures.
    public mutating func addAlias(_ alias: some RouteConvertible, for id: RouteID) throws {
        try table.addAlias(options.prepare(alias), to: id).announce()
    }

    mutating func insertAndAnnounce(
        _ prepared: PreparedDefinition, as placement: RoutePlacement, target: Target, mappings: [ValueMapping] = []
    ) throws -> RouteID {
        let entry = try insert(
            prepared, as: placement, target: target, typing: RouteEntry.Typing(types: options.types, mappings: mappings)
        )
        entry.announce()
        return entry.route.id
    }

    /// Adds a route without running any of a user's code.
    mutating func insert(
        _ prepared: PreparedDefinition, as placement: RoutePlacement, target: Target, typing: RouteEntry.Typing
    ) throws -> RouteEntry {
        let isExclusion = if case .noValue = target { true } else { false }
        let entry = try table.add(prepared, as: placement, isExclusion: isExclusion, typing: typing)
        let slot = entry.route.id.slot
        if slot == targets.count { targets.append(target) } else { targets[slot] = target }
        return entry
    }

    // MARK: Removing routes

    /// Removes a route and its aliases. Returns false when it was not there.
    @discardableResult
    public mutating func remove(_ id: RouteID) -> Bool {
        guard table.remove(id) else { return false }
        targets[id.slot] = .noValue
        return true
    }

    /// Removes each route of a namespace that has this pattern. Returns false when there was none.
    @discardableResult
    public mutating func remove(pattern: String, scheme: String? = nil) -> Bool {
        let routes = table.routes(withPattern: pattern).filter { $0.namespace == scheme?.asciiLowercased }
        for route in routes { remove(route.id) }
        return !routes.isEmpty
    }

    /// Removes a namespace with its routes and settings, so that URLs of its scheme see the global routes.
    public mutating func removeAll(scheme: String) {
        for route in routes(scheme: scheme) { remove(route.id) }
        table.removeEmptyNamespace(scheme.asciiLowercased)
    }

    /// Removes every route and namespace. The options stay.
    public mutating func removeAll() { self = RouteRegistry(options: options) }
}

extension RouteRegistry: Sendable where Value: Sendable {}
