import Foundation

/// Builds links. Each goes one way, in three steps:
///
/// 1. **Write.** The definition writes the values into its own parts of the link.
/// 2. **Assemble.** Those get an origin, the values that are left over, and the caller's items and fragment.
/// 3. **Verify.** The link is routed, and must come back with what it was built from.
///
/// Whatever could make a link go astray, from a value that splits another way to an earlier route, is thus found by the
/// code that would later misread it.
package final class LinkBuilder {
    let routes: RouteSnapshot
    /// A scheme, host and path for the patterns that lack them.
    let base: String?
    let items: RouteRequest.Items
    let fragment: String?
    /// Whether the link is to become a `URL`, which has its own spelling of a host beyond ASCII.
    let isForURL: Bool

    package init(
        _ routes: RouteSnapshot, base: String?, items: RouteRequest.Items = [:], fragment: String? = nil,
        isForURL: Bool = false
    ) {
        (self.routes, self.base) = (routes, base ?? routes.table.options.base)
        (self.items, self.fragment, self.isForURL) = (items, fragment, isForURL)
    }

    var table: RouteTable { routes.table }

    /// Builds a route's link, which leaves out each value that equals its default unless it would then be misread.
    func verifiedLink(to entry: RouteEntry, values given: LinkValues, standingFor goal: Goal) throws -> BuiltLink {
        guard !entry.route.isExclusion else { throw LinkError(cause: "It is an exclusion.") }
        var values = given
        (values.limits, values.base, values.items) = (table.options.settings.limits, base, items)
        let defaulted = values.fillIn(defaultsOf: entry.defaulted)
        func build(omitting names: [String]) throws -> BuiltLink {
            var written = values
            for name in names { written.set([], named: name) }
            let link = try assemble(write(written, for: entry), values: values, for: entry)
            try verify(link, values: values, standsFor: goal)
            return link
        }
        if !defaulted.isEmpty, let shortest = try? build(omitting: defaulted) { return shortest }
        var (link, omitted) = (try build(omitting: []), [String]())
        for name in defaulted.reversed() {
            if let shorter = try? build(omitting: omitted + [name]) { (link, omitted) = (shorter, omitted + [name]) }
        }
        return link
    }

    func write(_ values: LinkValues, for entry: RouteEntry) throws -> LinkParts {
        if let parts = try entry.prepared.definition.link(for: values) { return parts }
        throw LinkError(
            cause: "A \(type(of: entry.prepared.definition)) cannot build links: "
                + "it has no link(for: LinkValues) -> LinkParts?, or that gave nil.")
    }

    /// Gives an error of ours the name of its route. A user's own error stays as it is.
    static func naming(_ route: String, in error: any Error) -> any Error {
        let unrouted = (error as? RoutingError).map { LinkError(cause: "The link could not be routed: \($0.cause).") }
        guard var failure = error as? LinkError ?? unrouted else { return error }
        failure.route = route
        return failure
    }
}

/// A link that has been put together.
struct BuiltLink {
    let text: String
    /// The text without the base's path, which is no part of any route.
    let routedText: String
    let entry: RouteEntry

    /// An error that says what would become of the link.
    func error(_ fate: String) -> LinkError {
        LinkError(cause: "The link \(routedText.withoutSecrets.quoted) \(fate).")
    }

    /// A `URL` that has exactly the link's text.
    func url() throws -> URL {
        if let url = URL(string: text), url.absoluteString.isIdentical(to: text) { return url }
        let cause = "Foundation's URL rejects or changes \(text.withoutSecrets.quoted). Use urlString to get its text."
        throw LinkBuilder.naming(entry.route.description, in: LinkError(cause: cause))
    }
}
