/// A host as a pattern writes it, for ``RouteOptions/allowedHosts`` or a definition of your own.
///
/// ```swift
/// options.allowedHosts = [try HostPattern("(www.)example.com"), try HostPattern("*.example.org")]
/// ```
///
/// It is matched against the whole authority, so user info, or another port than the default that it does not spell, never fits.
public struct HostPattern: Sendable, CustomStringConvertible {
    /// The pattern as written.
    public let description: String
    package let compiled: CompiledPattern

    /// Reads a host pattern.
    ///
    /// - Throws: ``PatternError`` when the text is not a host alone, or would let other sites in.
    public init(_ pattern: String) throws {
        var parser = PatternParser(scanner: try ByteScanner(pattern: pattern), types: [])
        let slash = parser.scanner.bytes.firstIndex(of: .slash)
        let isURL = slash.map { parser.scanner.byte(at: $0 + 1) == .slash } ?? false
        guard !isURL, let host = try parser.readHost(), parser.scanner.current == nil else {
            throw parser.scanner.error(
                "This is not a host alone.", at: isURL ? slash : nil,
                fix: "Leave out the scheme, the slashes and the path, as in (www.)example.com.")
        }
        (parser.syntax.host, parser.syntax.path) = (host, nil)
        try parser.checkDefaults()
        description = pattern
        compiled = try CompiledPattern(pattern, syntax: parser.syntax, ignoresCase: true)
    }

    /// Nil for `*`.
    package var nodes: [PatternNode]? { compiled.syntax.hostNodes }

    /// Matches the URL's authority as the host of a pattern would, and gives the values of any parameters.
    ///
    /// - Throws: ``RoutingError`` when the match runs past the work limit.
    public func match(_ request: RouteRequest) throws -> RouteCaptures? {
        try compiled.matchEachPart(request).map(RouteCaptures.init)
    }
}

extension RouteShape {
    /// The same shape, for a definition that matches only URLs whose host fits one of some patterns.
    ///
    /// It admits every spelling that a pattern takes, such as Punycode. An empty list adds no requirement.
    public func requiring(hosts: [HostPattern]) -> RouteShape {
        var texts: [String] = []
        for host in hosts {
            // Of the lists that the host must hold a text of, the one whose shortest text is longest.
            var best = (texts: [""], length: 0)
            for node in host.nodes?.hostName ?? [] {
                guard let own = node.requiredTexts else { continue }
                let length = own.reduce(Int.max) { min($0, $1.utf8.count) }
                if length > best.length { best = (own, length) }
            }
            texts += best.texts
        }
        var shape = self
        shape.statedHosts = statedHosts.and(RequiredTexts(anyOf: texts))
        return shape
    }
}
