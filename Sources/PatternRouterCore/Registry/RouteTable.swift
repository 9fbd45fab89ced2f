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

    mutating func add(
        _ prepared: PreparedDefinition, as placement: RoutePlacement, isExclusion: Bool, typing: RouteEntry.Typing
    ) throws -> RouteEntry {
        try check(placement, for: prepared)
        let slot = freeSlots.popLast() ?? slots.count
        let route = RouteInfo(
            id: RouteID(slot: slot), name: placement.name, pattern: prepared.pattern,
            namespace: placement.namespace?.asciiLowercased,
            priority: placement.priority, isExclusion: isExclusion, definition: prepared.definition)
        let rank = RouteEntry.Rank(priority: route.priority, sequence: nextSequence, aliasNumber: 0)
        let entry = RouteEntry(prepared, route: route, rank: rank, typing: typing)
        nextSequence += 1
        if isExclusion { exclusionCount += 1 }
        if slot == slots.count { slots.append([]) }
        if let name = route.name { slotsByName[name] = slot }
        slotsByPattern[ByteKey(prepared.pattern), default: []].append(slot)
        insert(entry)
        if !typing.mappings.isEmpty { values.insert(entry) }
        return entry
    }

    /// Refuses a scheme that no URL could have, and a name that is taken.
    func check(_ placement: RoutePlacement, for prepared: PreparedDefinition) throws {
        try placement.namespace.map(Self.checkScheme)
        guard let name = placement.name, let taken = entry(named: name) else { return }
        throw RegistryError(
            "The name \(name.quoted) is used twice: for \(taken.route.pattern.excerpt) "
                + "and for \(prepared.pattern.excerpt).")
    }

    mutating func addAlias(_ alias: PreparedDefinition, to id: RouteID) throws -> RouteEntry {
        guard let own = entries(of: id).first else { throw RegistryError("The route is not in this registry.") }
        let needed =
            own.prepared.fields.requiredNames + own.mappings.flatMap { $0.fields.filter(\.isRequired).map(\.name) }
        for name in needed where alias.fields[name]?.presence ?? .optional == .optional && own.defaulted[name] == nil {
            throw RegistryError(
                "The alias \(alias.pattern.excerpt) can match without the name \(name.quoted), "
                    + "which \(own.route.pattern.excerpt) always captures.",
                fix: "Give the alias :\(name.excerpt), or add it as a route of its own.")
        }
        return addCheckedAlias(alias, to: own, types: options.types)
    }

    /// Adds an alias that is known to capture the names of its route.
    mutating func addCheckedAlias(_ alias: PreparedDefinition, to own: RouteEntry, types: [ParameterType]) -> RouteEntry
    {
        let rank = RouteEntry.Rank(
            priority: own.rank.priority, sequence: own.rank.sequence, aliasNumber: slots[own.slot].count)
        var typing = own.typing
        typing.types = types
        let entry = RouteEntry(alias, route: own.route, rank: rank, typing: typing, inherited: own.prepared.fields)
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
