import Foundation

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
    @usableFromInline
    package enum Target {
        /// An exclusion, or a free slot.
        case none
        /// A constant. Under a mount it comes with the values of the tables inside, which typed guards see too.
        case value(Value, mounted: UncheckedSendable<[Any]>? = nil)
        case made(@Sendable (RouteMatch) throws -> Value?)
        case mounted(@Sendable (RouteMatch) throws -> (value: Value, mounted: [Any])?)
    }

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

    /// Adds a route for a pattern. With a `scheme`, it goes into that scheme's namespace.
    ///
    /// - Throws: ``PatternError`` for a bad pattern, and ``RegistryError`` for a name that is taken.
    @discardableResult
    public mutating func add(
        _ pattern: String, name: String? = nil, scheme: String? = nil, priority: Int = 0, value: Value
    ) throws -> RouteID {
        try add(options.definition(for: pattern), name: name, scheme: scheme, priority: priority, value: value)
    }

    /// Adds a route for a definition. With a `scheme`, it goes into that scheme's namespace.
    ///
    /// - Throws: ``RegistryError`` for a name that is taken.
    @discardableResult
    public mutating func add(
        _ definition: any RouteDefinition, name: String? = nil, scheme: String? = nil, priority: Int = 0, value: Value
    ) throws -> RouteID {
        try add(definition, name: name, scheme: scheme, priority: priority, target: .value(value))
    }

    /// Adds a route for a pattern whose value is made from the match. Returning nil passes the URL on.
    ///
    /// ```swift
    /// try screens.add("/user/:[id:int]") { .user(id: try $0.require("id")) }
    /// ```
    @discardableResult
    public mutating func add(
        _ pattern: String, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        make: @escaping @Sendable (RouteMatch) throws -> Value?
    ) throws -> RouteID {
        try add(options.definition(for: pattern), name: name, scheme: scheme, priority: priority, make: make)
    }

    /// Adds a route for a definition whose value is made from the match. Returning nil passes the URL on.
    @discardableResult
    public mutating func add(
        _ definition: any RouteDefinition, name: String? = nil, scheme: String? = nil, priority: Int = 0,
        make: @escaping @Sendable (RouteMatch) throws -> Value?
    ) throws -> RouteID {
        try add(definition, name: name, scheme: scheme, priority: priority, target: .made(make))
    }

    /// Adds an exclusion: a URL that matches the pattern is a miss, and reaches no later route.
    ///
    /// It covers only the spellings that its pattern matches, so it is no access check.
    @discardableResult
    public mutating func exclude(_ pattern: String, name: String? = nil, scheme: String? = nil, priority: Int = 0)
        throws -> RouteID
    {
        try exclude(options.definition(for: pattern), name: name, scheme: scheme, priority: priority)
    }

    /// Adds an exclusion: a URL that matches the definition is a miss, and reaches no later route.
    @discardableResult
    public mutating func exclude(
        _ definition: any RouteDefinition, name: String? = nil, scheme: String? = nil, priority: Int = 0
    ) throws -> RouteID {
        try add(definition, name: name, scheme: scheme, priority: priority, target: .none)
    }

    /// Gives one more pattern to each route of a namespace that has the pattern `routePattern`.
    ///
    /// - Throws: ``RegistryError`` when there is no such route, or the alias can match without a name that
    ///   the route always captures.
    public mutating func addAlias(_ alias: String, for routePattern: String, scheme: String? = nil) throws {
        let routes = ids(withPattern: routePattern, scheme: scheme)
        guard !routes.isEmpty else { throw RegistryError(unknownPattern: routePattern) }
        try addAlias(options.definition(for: alias), to: routes)
    }

    /// Gives a route one more pattern, tried just after it.
    public mutating func addAlias(_ alias: String, for id: RouteID) throws {
        try addAlias(options.definition(for: alias), to: [id])
    }

    /// Gives a route one more definition, of any kind, tried just after it.
    public mutating func addAlias(_ alias: any RouteDefinition, for id: RouteID) throws {
        try addAlias(alias, to: [id])
    }

    private mutating func addAlias(_ alias: any RouteDefinition, to ids: [RouteID]) throws {
        for entry in try table.addAlias(AnalyzedDefinition(options.prepare(alias)), to: ids) { entry.announce() }
    }

    private mutating func add(
        _ definition: any RouteDefinition, name: String?, scheme: String?, priority: Int, target: Target
    ) throws -> RouteID {
        try add(
            options.prepare(definition), name: name, scheme: scheme, priority: priority, target: target, mapping: nil)
    }

    mutating func add(
        _ prepared: PreparedDefinition, name: String?, scheme: String?, priority: Int, target: Target,
        mapping: ValueMapping?
    ) throws -> RouteID {
        let entry = try insert(
            prepared, name: name, scheme: scheme, priority: priority, target: target,
            mappings: mapping.map { [$0] } ?? [])
        entry.announce()
        return entry.route.id
    }

    /// Adds a route without running any of a user's code.
    mutating func insert(
        _ prepared: PreparedDefinition, name: String?, scheme: String?, priority: Int, target: Target,
        types: [ParameterType]? = nil, mappings: [ValueMapping] = [], valueTypes: [Any.Type] = []
    ) throws -> RouteEntry {
        let isExclusion = if case .none = target { true } else { false }
        let entry = try table.add(
            prepared, name: name, scheme: scheme, priority: priority, isExclusion: isExclusion, types: types,
            mappings: mappings, valueTypes: valueTypes)
        let slot = entry.route.id.slot
        if slot == targets.count { targets.append(target) } else { targets[slot] = target }
        return entry
    }

    // MARK: Removing routes

    /// Removes a route and its aliases. Returns false when it was not there.
    @discardableResult
    public mutating func remove(_ id: RouteID) -> Bool {
        guard table.remove(id) else { return false }
        targets[id.slot] = .none
        return true
    }

    /// Removes each route of a namespace that has this pattern. Returns false when there was none.
    @discardableResult
    public mutating func remove(pattern: String, scheme: String? = nil) -> Bool {
        let routes = ids(withPattern: pattern, scheme: scheme)
        for id in routes { remove(id) }
        return !routes.isEmpty
    }

    /// Removes a namespace with its routes and settings, so that URLs of its scheme see the global routes.
    public mutating func removeAll(scheme: String) {
        for route in routes(scheme: scheme) { remove(route.id) }
        table.removeEmptyNamespace(scheme.asciiLowercased)
    }

    /// Removes every route and namespace. The options stay.
    public mutating func removeAll() { self = RouteRegistry(options: options) }

    private func ids(withPattern pattern: String, scheme: String?) -> [RouteID] {
        table.routes(withPattern: pattern).filter { $0.namespace == scheme?.asciiLowercased }.map(\.id)
    }
}

extension RouteRegistry: Sendable where Value: Sendable {}
extension RouteRegistry.Target: Sendable where Value: Sendable {}

extension RegistryError {
    init(unknownPattern pattern: String) {
        self.init("No route here has the pattern \(pattern.quoted).", fix: "Give it exactly as the route was added.")
    }
}
