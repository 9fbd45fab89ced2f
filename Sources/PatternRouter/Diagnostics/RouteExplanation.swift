import Foundation

/// How a URL was read, what became of it, and why the nearest routes did not take it.
///
/// ```swift
/// print(try router.explain("myapp://user/abc"))
/// ```
public struct RouteExplanation: Sendable {
    /// What the real search made of the URL.
    public enum Verdict: Sendable {
        /// A route matched.
        case matched(RouteMatch)
        /// No route matched.
        case unmatched
        /// An exclusion matched first.
        case excluded(by: RouteInfo)
        /// The host fits none of ``RouteOptions/allowedHosts``.
        case hostNotAllowed
        /// The scheme is not among ``RouteOptions/allowedSchemes``.
        case schemeNotAllowed
        /// The search stopped at an error.
        case failed(RoutingError)
    }

    /// A route that did not take the URL.
    public struct Miss: Sendable {
        /// The route.
        public let route: RouteInfo
        /// The pattern that came nearest: the route's own, or an alias.
        public let pattern: String
        /// Why it did not take the URL.
        public let reason: MissReason
    }

    /// The URL as it was read.
    public let request: RouteRequest
    /// The scheme of the namespace that the URL belongs to, or nil when it sees the global routes.
    public let namespace: String?
    /// Whether that namespace falls back to the global routes.
    public let fallsBackToGlobal: Bool
    /// What became of the URL.
    public let verdict: Verdict
    /// The nearest routes, nearest first. It is empty when a route matched or the search failed.
    public let nearest: [Miss]
    /// How many routes were not compared because ``RouteOptions/lookupLimit`` was reached. The verdict
    /// does not depend on it.
    public let skippedRouteCount: Int
}

extension RouteExplanation: CustomStringConvertible {
    /// The explanation as a few lines of text, with control characters escaped.
    public var description: String {
        var lines = readingLines.map { $0.0.padding(toLength: 10, withPad: " ", startingAt: 0) + $0.1 } + [""]
        switch verdict {
        case .matched(let match):
            let alias = match.alias.map { ", by its alias \($0.shortened)" } ?? ""
            lines.append("Matched " + Self.title(match.name, match.pattern) + alias)
            let values = RouteFile.parameters(of: match).sorted {
                $0.key < $1.key
            }
            lines += values.prefix(Self.maxListed).map { "  \($0.key.excerpt) = \($0.value.description.excerpt)" }
            if values.count > Self.maxListed { lines.append("  and \(values.count - Self.maxListed) more") }
            if let groups = match.captures.groups, !groups.isEmpty {
                lines.append(
                    "  groups: " + Self.list(groups.enumerated().map { "\($0 + 1) = \($1?.quoted ?? "none")" }))
            }
            if !match.wildcard.isEmpty { lines.append("  * = " + Self.list(match.wildcard.map(\.quoted))) }
        case .unmatched: lines.append("No route matched.")
        case .excluded(let route): lines.append("Stopped by the exclusion " + Self.title(route.name, route.pattern))
        case .hostNotAllowed: lines.append("No route was tried: the host is not allowed by allowedHosts.")
        case .schemeNotAllowed: lines.append("No route was tried: the scheme is not allowed by allowedSchemes.")
        case .failed(let error): lines.append(error.description)
        }
        if !nearest.isEmpty { lines.append("Nearest routes:") }
        for miss in nearest {
            lines += ["  " + Self.title(miss.route.name, miss.pattern), "    " + miss.reason.text.printable]
        }
        if skippedRouteCount > 0 { lines.append("Time ran out before \(skippedRouteCount) routes were compared.") }
        return lines.joined(separator: "\n")
    }

    private static let maxListed: Int = 20

    private var readingLines: [(String, String)] {
        func items(_ items: RouteRequest.Items) -> String {
            Self.list(items.map { "\($0.name.excerpt) = \($0.value.quoted)" })
        }
        var role = request.hostIsFirstSegment ? ", read as the first segment" : ", not part of the path"
        let takesWords = request.settings.hostAsPath.readsAsSegment(host: "word", scheme: request.scheme)
        if !request.hostIsFirstSegment, takesWords, request.host?.utf8.contains(.dot) == true {
            role += " because it is a dotted host name (see hostAsPath)"
        }
        let fallback =
            fallsBackToGlobal ? ", then the global routes" : ", with no fallback to the global routes"
        var lines: [(String, String)] = [
            ("url", request.url.excerpt),
            ("scheme", request.scheme?.excerpt ?? "none"),
            ("host", request.authority.flatMap { $0.isEmpty ? nil : $0.quoted + role } ?? "none"),
            ("segments", Self.list(request.segments.map(\.quoted))),
            ("query", items(request.query)),
        ]
        if let segments = request.fragmentSegments {
            lines.append(
                ("fragment", "segments \(Self.list(segments.map(\.quoted))); items \(items(request.fragmentItems))"))
        }
        return lines + [("namespace", namespace.map { $0.excerpt + fallback } ?? "global")]
    }

    private static func list(_ texts: [String]) -> String {
        let more = texts.count > maxListed ? ["and \(texts.count - maxListed) more"] : []
        return texts.isEmpty ? "none" : (texts.prefix(maxListed) + more).joined(separator: ", ")
    }

    private static func title(_ name: String?, _ pattern: String) -> String {
        (name.map { $0.excerpt + "  " } ?? "") + pattern.shortened
    }
}
