import Foundation
import TextSupport

extension RouteTable {
    /// Builds a link, and makes sure that it routes back with the same values.
    ///
    /// `canDecline` says whether the route in a slot might pass on a URL that it matches.
    func link(
        for name: String, base: String?, values: () throws -> [String: [String]], canDecline: (Int) -> Bool
    ) throws -> String {
        do {
            guard let entry = entry(named: name) else {
                throw LinkError(
                    cause: "No route has this name." + (name.suggestion(from: names).map { " " + $0 } ?? ""))
            }
            guard !entry.route.isExclusion else { throw LinkError(cause: "It is an exclusion.") }
            let values: [String: [String]] = try values()
            guard let parts = try entry.prepared.definition.link(for: values) else {
                throw LinkError(
                    cause: "A \(type(of: entry.prepared.definition)) cannot build links: it has no link(for:).")
            }
            let others: [String: [String]] = values.filter {
                $0.key != LinkWriter.wildcardKey && !entry.reservedNames.contains($0.key)
            }
            let link: String = try LinkAssembly(parts, entry: entry, base: base, options: options).text(adding: others)
            try Self.check(readBack(link, to: entry, canDecline: canDecline), gives: values)
            return link
        } catch var error as LinkError {
            error.route = name
            throw error
        }
    }

    private func readBack(_ link: String, to entry: RouteEntry, canDecline: (Int) -> Bool) throws -> RouteMatch {
        var search: RouteSearch = RouteSearch()
        var next: RouteMatch? = try firstMatch(link, context: [:], &search)
        while let match = next {
            if match.entry === entry { return match }
            // A catch-all or a twin that comes earlier must decline, or the route could never be reached.
            let other: PreparedDefinition = match.entry.prepared
            let takesAll: Bool =
                other.pattern == entry.route.pattern || (other.shape == .anything && other.declaredNames.isEmpty)
            guard takesAll, canDecline(match.slot) else {
                throw LinkError(
                    cause: "The link \(link.quoted) would go to route \(match.entry.route.description.quoted).")
            }
            next = try nextMatch(after: match, &search)
        }
        let fate: String =
            switch search.end {
            case .excluded(let exclusion): "would be stopped by the exclusion \(exclusion.route.description.quoted)"
            case .hostNotAllowed: "has a host that is not allowed"
            case .exhausted: "would not match the route. \(try reasonForMiss(of: link, at: entry))"
            }
        throw LinkError(cause: "The link \(link.quoted) \(fate).")
    }

    private func reasonForMiss(of link: String, at entry: RouteEntry) throws -> String {
        let request: RouteRequest = try request(for: link, context: [:])
        if try entry.match(request) != nil { return "Its scheme's namespace does not fall back to the global routes" }
        return try entry.prepared.definition.explainMiss(request).map { "There, " + $0.text } ?? "It gives no reason"
    }

    private static func check(_ match: RouteMatch, gives values: [String: [String]]) throws {
        let found: [String: Capture] = match.allCaptures
        for name in Set(values.keys).union(match.captures.names).sorted() {
            let wanted: [String] = values[name] ?? []
            let got: [String] = name == LinkWriter.wildcardKey ? match.wildcard : found[name]?.texts ?? []
            guard !got.elementsEqual(wanted, by: { $0.isIdentical(to: $1) }) else { continue }
            func list(_ texts: [String]) -> String { texts.isEmpty ? "nothing" : texts.joined(separator: ", ").quoted }
            throw LinkError(
                parameter: name,
                cause: "In \(match.url.quoted), \(name.quoted) would read back as \(list(got)), not \(list(wanted)).")
        }
    }
}

extension URL {
    /// A built link as a `URL` that has exactly its text.
    init(link: String, route: String) throws {
        guard let url = URL(string: link), url.absoluteString == link else {
            var error: LinkError = LinkError(
                cause: "Foundation's URL rejects or changes \(link.quoted). Use urlString(for:) to get its text.")
            error.route = route
            throw error
        }
        self = url
    }
}

extension RouteRegistry {
    /// Builds a link that is sure to route back to a named route with the same values.
    ///
    /// - Parameters:
    ///   - name: The route's name.
    ///   - parameters: Values for the pattern. Others become query items, in sorted order. An array gives a
    ///     repeated item or a wildcard's segments; the key of a wildcard with no name is `*`.
    ///   - base: A scheme and host, such as `myapp://` or `https://example.com`, for a pattern that lacks them.
    /// - Returns: The link, which is relative when neither pattern, namespace nor base gives a scheme.
    /// - Throws: ``LinkError`` when a value is missing or unfit, or the link would not read back the same.
    public func url(for name: String, parameters: [String: any Sendable] = [:], base: String? = nil) throws -> URL {
        try URL(link: urlString(for: name, parameters: parameters, base: base), route: name)
    }

    /// Builds a link from the properties of an `Encodable` value.
    public func url(for name: String, parameters: some Encodable, base: String? = nil) throws -> URL {
        try URL(link: urlString(for: name, parameters: parameters, base: base), route: name)
    }

    /// Builds a link as text, since `URL` rejects some links that a router reads.
    public func urlString(for name: String, parameters: [String: any Sendable] = [:], base: String? = nil) throws
        -> String
    {
        try table.link(for: name, base: base, values: { try ValueWriter.texts(of: parameters) }, canDecline: canDecline)
    }

    /// Builds a link as text from the properties of an `Encodable` value.
    public func urlString(for name: String, parameters: some Encodable, base: String? = nil) throws -> String {
        try table.link(
            for: name, base: base, values: { try ValueEncoder.texts(of: parameters) }, canDecline: canDecline)
    }

    private func canDecline(slot: Int) -> Bool {
        switch targets[slot] {
        case .none: false
        case .value(let value): (value as? any DecliningValue)?.canDecline ?? false
        case .made: true
        }
    }
}

/// A registry's value that may pass on a URL which its route has matched, as a handler can.
protocol DecliningValue {
    var canDecline: Bool { get }
}
