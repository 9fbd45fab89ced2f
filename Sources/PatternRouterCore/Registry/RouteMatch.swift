/// A URL that matched a route, and the values that it carries.
///
/// ```swift
/// // myapp://post/42?tag=a&tag=b  for  /post/:[id:int]
/// match["id"]                // "42"
/// match["id", as: Int.self]  // 42
/// match.all("tag")           // ["a", "b"]
/// ```
///
/// A name is looked up in the route's captures, the query and then the fragment's items, and the first that has it
/// wins. A name that the route declares, or that the ``context`` holds, never comes from the last two.
/// To read one source alone, use ``captures`` or ``request``.
public struct RouteMatch: Sendable {
    /// One object, so that passing a match around costs one reference count and not five.
    package final class Storage: Sendable {
        let request: RouteRequest
        let captures: RouteCaptures
        package let entry: RouteEntry

        init(request: RouteRequest, captures: RouteCaptures, entry: RouteEntry) {
            self.request = request
            self.captures = captures
            self.entry = entry
        }
    }

    package let storage: Storage

    package init(request: RouteRequest, captures: RouteCaptures, entry: RouteEntry) {
        storage = Storage(request: request, captures: captures, entry: entry)
    }

    /// Makes a match without a router, to test a handler.
    ///
    /// The pattern is only a label, and the URL is read with the default options. For a match that a pattern
    /// has made, use a ``RouteRegistry``.
    ///
    /// - Throws: ``RoutingError`` for a URL that is too long, and ``RegistryError`` for a namespace that is no scheme.
    public init(
        url: String, captures: RouteCaptures = RouteCaptures(), context: [String: any Sendable] = [:],
        pattern: String = "", name: String? = nil, namespace: String? = nil
    ) throws {
        var table = RouteTable(options: RouteOptions())
        let entry = try table.add(
            PreparedDefinition(ExactRoute(pattern)), as: RoutePlacement(namespace: namespace, name: name, priority: 0),
            isExclusion: false, typing: RouteEntry.Typing(types: []))
        self.init(request: try table.request(for: url, context: context), captures: captures, entry: entry)
    }

    /// The URL as it was read, with its context, query and fragment.
    public var request: RouteRequest { storage.request }

    /// The values that the route's definition took from the URL.
    public var captures: RouteCaptures { storage.captures }

    /// The values that the caller passed with the URL. No other read gives them, and no link can set them.
    public var context: [String: any Sendable] { storage.request.context }

    /// The URL as written.
    public var url: String { request.url }

    /// The URL's scheme, in lower case.
    public var scheme: String? { request.scheme }

    /// The route's own pattern, also when an alias matched.
    public var pattern: String { entry.route.pattern }

    /// The pattern of the alias that matched, if one did.
    public var alias: String? { entry.isAlias ? entry.prepared.pattern : nil }

    /// The route's name.
    public var name: String? { entry.route.name }

    /// The scheme of the route's namespace, or nil for a global route.
    public var namespace: String? { entry.route.namespace }

    /// The decoded segments that the last wildcard took.
    public var wildcard: [String] { captures.wildcard }

    package var entry: RouteEntry { storage.entry }
    @usableFromInline var slot: Int { storage.entry.slot }

    /// The decoded text of a name, or the first when it has several.
    public subscript(name: String) -> String? {
        storage.captures.untouchedText(named: name) ?? storage.captures[name] ?? all(name).first
    }

    /// The decoded text of a ``RegexRoute``'s group, where 0 is the whole match.
    ///
    /// It is nil when the group took no part, or does not exist. Groups with no name are not among the ``parameters``.
    public subscript(group number: Int) -> String? { captures.text(ofGroup: number) }

    /// Every decoded text of a name, from the first source that has it.
    public func all(_ name: String) -> [String] { capture(named: name)?.texts ?? [] }

    /// The first text of every name that can be looked up, less any item that is only another Unicode form of a name.
    public var parameters: [String: String] { allCaptures.compactMapValues(\.texts.first) }

    /// The query's items that the route does not declare, in order and with their repeats.
    ///
    /// Pass them on to keep what a link's sender added: `.redirect("/processing", items: match.otherItems)`.
    public var otherItems: RouteRequest.Items {
        // A plugin may pass a pattern's captures on, and a wrapper may make new ones from them.
        request.query.excluding(entry.reservedNames + captures.itemNames + entry.prepared.fields.conditionNames)
    }

    /// A name's values, from the first source that has it.
    ///
    /// A caller that reads many names passes `values`, so that the items are not gone through for each.
    func capture(named written: String, from values: MatchValues? = nil) -> Capture? {
        let name = ItemName.plain(written)
        if let capture = captures.capture(named: written) ?? captures.capture(named: name) { return capture }
        guard !reserves(name) else { return nil }
        for source in [ItemSource.query, .fragment] {
            let texts = values?.itemValues(named: name, in: source) ?? request.itemValues(named: name, in: source)
            if !texts.isEmpty { return Capture(name: name, texts: texts) }
        }
        return nil
    }

    /// The group whose number is a name such as `1`. Nil for any other name.
    func group(named name: String) -> Capture? {
        guard entry.prepared.fields[name]?.source == .group, let number = Int(name) else { return nil }
        return Capture(name: name, texts: self[group: number].map { [$0] } ?? [])
    }

    /// Whether the route gives a name its value, and not an item.
    func settles(_ name: String) -> Bool { captures.capture(named: name) != nil }

    /// The names that no item can fill: those that the route declares, and those that the context holds.
    var reservedNames: [String] { context.isEmpty ? entry.reservedNames : entry.reservedNames + context.keys }

    func reserves(_ name: String) -> Bool {
        let ignoresCase = request.settings.caseInsensitiveItemNames
        return name.withBytes { name in reservedNames.contains { name.equals($0, ignoringCase: ignoresCase) } }
    }

    /// What `capture(named:)` gives for every name, in one pass over the items.
    package var allCaptures: [String: Capture] { MatchValues(self).dictionary }
}

extension RouteMatch: CustomStringConvertible {
    /// The route, and the URL without its user info, query and fragment.
    public var description: String { "\(entry.route.description.shortened) matched \(request)" }
}
