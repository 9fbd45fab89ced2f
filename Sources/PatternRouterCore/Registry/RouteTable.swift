/// The routes of a registry, without their values: order, namespaces, names, aliases and exclusions.
///
/// It is not generic, so the search is compiled once and runs as fast from any module.
@usableFromInline
package struct RouteTable: Sendable {
    package struct Namespace: Sendable {
        var index: RouteIndex = RouteIndex()
        var fallsBackToGlobal: Bool = false
    }

    package var options: RouteOptions
    private(set) var values: ValueIndex = ValueIndex()
    private(set) var global: RouteIndex = RouteIndex()
    package private(set) var namespaces: [String: Namespace] = [:]
    /// By slot: a route's own entry, then its aliases. Empty for a free slot.
    private var slots: [[RouteEntry]] = []
    private var freeSlots: [Int] = []
    private var slotsByName: [String: Int] = [:]
    private var slotsByPattern: [ByteKey: [Int]] = [:]
    private var nextSequence: Int = 0
    private(set) var exclusionCount: Int = 0

    init(options: RouteOptions) { self.options = options }

    // MARK: Adding

    @inline(never)  // saves 4 KB
    mutating func add(
        _ prepared: PreparedDefinition, name: String?, scheme: String?, priority: Int, isExclusion: Bool,
        types: [ParameterType]? = nil, mappings: [ValueMapping] = [], valueTypes: [Any.Type] = []
    ) throws -> RouteEntry {
        if let scheme { try Self.checkScheme(scheme) }
        try checkIsFree(name, for: prepared)
        let slot = freeSlots.popLast() ?? slots.count
        let route = RouteInfo(
            id: RouteID(slot: slot), name: name, pattern: prepared.pattern, namespace: scheme?.asciiLowercased,
            priority: priority, isExclusion: isExclusion, definition: prepared.definition)
        let entry = RouteEntry(
            prepared, route: route, rank: RouteEntry.Rank(priority: priority, sequence: nextSequence, aliasNumber: 0),
            reservedNames: prepared.declaredNames, types: types ?? options.types, mappings: mappings,
            valueTypes: valueTypes)
        nextSequence += 1
        if isExclusion { exclusionCount += 1 }
        if slot == slots.count { slots.append([]) }
        if let name { slotsByName[name] = slot }
        slotsByPattern[ByteKey(prepared.pattern), default: []].append(slot)
        insert(entry)
        if !mappings.isEmpty { values.insert(entry) }
        return entry
    }

    func checkIsFree(_ name: String?, for prepared: PreparedDefinition) throws {
        guard let name, let taken = entry(named: name) else { return }
        throw RegistryError(
            "The name \(name.quoted) is used twice: for \(taken.route.pattern.excerpt) "
                + "and for \(prepared.pattern.excerpt).")
    }

    /// Gives each route the alias, or none of them.
    mutating func addAlias(_ alias: AnalyzedDefinition, to ids: [RouteID]) throws -> [RouteEntry] {
        let (alias, certainNames) = (alias.prepared, alias.certainNames)
        let routes = try ids.map { id in
            guard let own = entries(of: id).first else { throw RegistryError("The route is not in this registry.") }
            let needed =
                own.prepared.requiredNames + own.mappings.flatMap { $0.fields.filter(\.isRequired).map(\.name) }
            if let lacking = needed.first(where: {
                !certainNames.contains($0) && own.prepared.layout.defaultValue(named: $0) == nil
            }) {
                throw RegistryError(
                    "The alias \(alias.pattern.excerpt) can match without the name \(lacking.quoted), "
                        + "which \(own.route.pattern.excerpt) always captures.",
                    fix: "Give the alias :\(lacking.excerpt), or add it as a route of its own.")
            }
            return own
        }
        return routes.map { addCheckedAlias(alias, to: $0, types: options.types) }
    }

    /// Adds an alias that is known to capture the names of its route.
    mutating func addCheckedAlias(_ alias: PreparedDefinition, to own: RouteEntry, types: [ParameterType]) -> RouteEntry
    {
        let rank = RouteEntry.Rank(
            priority: own.rank.priority, sequence: own.rank.sequence, aliasNumber: slots[own.slot].count)
        let entry = RouteEntry(
            alias, route: own.route, rank: rank, reservedNames: own.reservedNames + alias.declaredNames, types: types,
            mappings: own.mappings, inherited: own.prepared.layout.defaults.isEmpty ? nil : own.prepared.layout)
        insert(entry)
        return entry
    }

    private mutating func insert(_ entry: RouteEntry) {
        slots[entry.route.id.slot].append(entry)
        if let scheme = entry.route.namespace {
            namespaces[scheme, default: Namespace()].index.insert(entry)
        } else {
            global.insert(entry)
        }
    }

    mutating func setFallsBackToGlobal(_ fallsBack: Bool, scheme: String) {
        namespaces[scheme.asciiLowercased, default: Namespace()].fallsBackToGlobal = fallsBack
    }

    package static func checkScheme(_ scheme: String) throws {
        guard !scheme.isScheme() else { return }
        throw RegistryError("No URL could have the scheme \(scheme.quoted).", fix: "Give its name alone, as in myapp.")
    }

    // MARK: Removing

    /// Returns false when the route is not there.
    mutating func remove(_ id: RouteID) -> Bool {
        guard let route = entries(of: id).first?.route else { return false }
        for entry in slots[id.slot] {
            if let scheme = route.namespace { namespaces[scheme]?.index.remove(entry) } else { global.remove(entry) }
        }
        if let name = route.name { slotsByName[name] = nil }
        slotsByPattern[ByteKey(route.pattern)]?.removeAll { $0 == id.slot }
        if slotsByPattern[ByteKey(route.pattern)]?.isEmpty == true { slotsByPattern[ByteKey(route.pattern)] = nil }
        if !slots[id.slot][0].mappings.isEmpty { values.routeWasRemoved() }
        if route.isExclusion { exclusionCount -= 1 }
        slots[id.slot] = []
        freeSlots.append(id.slot)
        return true
    }

    /// Forgets a namespace whose routes have been removed.
    mutating func removeEmptyNamespace(_ scheme: String) { namespaces[scheme] = nil }

    // MARK: Listing

    func entries(of id: RouteID) -> [RouteEntry] {
        id.slot < slots.count && slots[id.slot].first?.route.id == id ? slots[id.slot] : []
    }

    func entry(named name: String) -> RouteEntry? { slotsByName[name].map { slots[$0][0] } }

    var typedEntries: [RouteEntry] { slots.compactMap(\.first).filter { !$0.mappings.isEmpty } }

    var names: [String] { slotsByName.keys.sortedStably(by: <) }

    func routes(withPattern pattern: String) -> [RouteInfo] {
        (slotsByPattern[ByteKey(pattern)] ?? []).map { slots[$0][0].route }
    }

    /// Each route's entries: the namespaces by scheme and then the global routes, each in the order tried.
    package var entriesByRoute: [[RouteEntry]] {
        slots.filter { !$0.isEmpty }.sortedStably { Self.isListed($0[0], before: $1[0]) }
    }

    private static func isListed(_ left: RouteEntry, before right: RouteEntry) -> Bool {
        switch (left.route.namespace, right.route.namespace) {
        case (let first, let second) where first == second: left.rank < right.rank
        case (let first?, let second?): first < second
        case (let first, _): first != nil
        }
    }

    package var allRoutes: [RouteInfo] { entriesByRoute.map { info(of: $0[0]) } }

    /// The routes of one namespace, or with nil the global ones, in the order tried.
    func routes(inNamespace scheme: String?) -> [RouteInfo] {
        let index = scheme == nil ? global : scheme.flatMap { namespaces[$0]?.index }
        return (index?.entries ?? []).filter { !$0.isAlias }.map(info)
    }

    /// Some routes, in the order of `allRoutes`.
    func routes(inSlots wanted: Set<Int>) -> [RouteInfo] {
        wanted.map { slots[$0][0] }.sortedStably(by: Self.isListed).map(info)
    }

    package func info(of entry: RouteEntry) -> RouteInfo {
        var route = entry.route
        route.aliases = entries(of: route.id).dropFirst().map(\.prepared.definition)
        return route
    }
}
