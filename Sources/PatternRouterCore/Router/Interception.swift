import Foundation

/// An interceptor's answer about a route that has matched.
public struct Interception: Sendable {
    enum Action: Sendable {
        case proceed, reject, hold
        case redirect(String)
        case redirectToValue(any Sendable, items: RouteRequest.Items)
    }

    let action: Action

    /// Go on to the next interceptor, and then to the handler.
    public static let proceed: Interception = Interception(action: .proceed)
    /// End the search. Neither another route nor the unmatched handler gets the URL.
    public static let reject: Interception = Interception(action: .reject)
    /// Keep the link and its context until `resume()`. It counts as handled.
    public static let hold: Interception = Interception(action: .hold)

    /// Start again with the link of a table's value, and the same context.
    ///
    /// The link is built and checked as by `url(to:)`, so no text in the value can lead to another route. When it cannot
    /// be built, the search stops with an error.
    public static func redirect(to value: some Sendable, items: RouteRequest.Items = [:]) -> Interception {
        Interception(action: .redirectToValue(value, items: items))
    }

    /// Start again with another `URL` and the same context.
    public static func redirect(_ url: URL) -> Interception { .redirect(url.absoluteString) }

    /// Start again with another URL and the same context.
    public static func redirect(_ url: String) -> Interception { Interception(action: .redirect(url)) }

    /// Start again with another URL, with items added to its query. Pass ``RouteMatch/otherItems`` to keep the link's.
    public static func redirect(_ url: String, items: RouteRequest.Items) -> Interception {
        guard !items.isEmpty else { return .redirect(url) }
        let head = url.utf8.prefix { $0 != .hash }
        let separator = head.contains(.question) ? "&" : "?"
        return .redirect(
            String(utf8: head) + separator + items.percentEncoded.joined(separator: "&")
                + String(utf8: url.utf8.dropFirst(head.count)))
    }
}

extension Interception: Hashable, CustomStringConvertible {
    /// The answer's name, with a redirect's path or the type of its value.
    public var description: String {
        switch action {
        case .proceed: "proceed"
        case .reject: "reject"
        case .hold: "hold"
        case .redirect(let url): "redirect(\(url.withoutSecrets.quoted))"
        case .redirectToValue(let value, _): "redirect(to: \(type(of: value)))"
        }
    }

    /// Whether two answers are the same, with the same URL or value.
    public static func == (left: Interception, right: Interception) -> Bool {
        switch (left.action, right.action) {
        case (.proceed, .proceed), (.reject, .reject), (.hold, .hold): true
        case (.redirect(let left), .redirect(let right)): left.isIdentical(to: right)
        case (.redirectToValue(let left, let leftItems), .redirectToValue(let right, let rightItems)):
            ValueIdentity.compare(left, right) == true && leftItems.percentEncoded == rightItems.percentEncoded
        default: false
        }
    }

    /// Hashes the answer.
    public func hash(into hasher: inout Hasher) { hasher.combine(description) }
}

/// Identifies an interceptor, for removal.
public struct InterceptorID: Sendable, Hashable {
    private final class Token: Sendable {}

    package let scope: RouterScope
    private let token: Token = Token()

    init(scope: RouterScope) { self.scope = scope }

    /// Whether two values identify the same interceptor.
    public static func == (left: InterceptorID, right: InterceptorID) -> Bool { left.token === right.token }

    /// Hashes the interceptor's identity.
    public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(token)) }
}
