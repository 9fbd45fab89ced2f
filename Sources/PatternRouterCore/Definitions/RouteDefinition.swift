/// A strategy that decides whether a URL belongs to a route, and what values it carries.
///
/// ```swift
/// struct ShortCodeRoute: RouteDefinition {
///     let pattern = "<six-letter code>"
///
///     func match(_ request: RouteRequest) -> RouteCaptures? {
///         let segments = request.segments
///         guard segments.count == 1, segments[0].count == 6 else { return nil }
///         return RouteCaptures(["code": segments[0].uppercased()])
///     }
/// }
/// ```
///
/// Only ``pattern`` and ``match(_:)`` are required. The registry treats the built-in definitions as it
/// treats yours, which these sources call plugins. See <doc:WritingADefinition>.
public protocol RouteDefinition: RouteConvertible, Sendable {
    /// The text that stands for the route in listings, errors and removal by pattern.
    var pattern: String { get }

    /// Returns the captured values, or nil when the URL does not match. Throwing stops the search.
    ///
    /// It is called on any thread and must have no side effects.
    func match(_ request: RouteRequest) throws -> RouteCaptures?

    /// What every URL that matches must look like. The default is ``RouteShape/anything``.
    var shape: RouteShape { get }

    /// What is known of the URLs that match, for warnings and other checks. The default is ``RouteCoverage/unknown``.
    var coverage: RouteCoverage { get }

    /// What the definition takes from a URL, in order. The default makes a field of each of the ``declaredNames``.
    var fields: [RouteField] { get }

    /// The names that a match can capture. They are never filled from query or fragment items.
    var declaredNames: [String] { get }

    /// The names that every match captures. An alias that can match without one is refused.
    var requiredNames: [String] { get }

    /// The regexes that it runs, for warnings and portability checks. Those in its stored properties are found anyway.
    var ownRegexes: [RouteRegex] { get }

    /// Returns the definition to add to a registry that has these options. The default is the definition itself.
    func applying(_ options: RouteOptions) throws -> Self

    /// Called once the definition has been added, with no lock held.
    func didAdd(at placement: RoutePlacement)

    /// Returns a definition for the same URLs under a group's prefix, which is pattern text.
    ///
    /// The default returns nil, so a group with a prefix refuses the definition, unless it comes in a table. To accept
    /// any prefix, return a ``PrefixedRoute``.
    func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)?

    /// Builds a link that carries the values of the ``fields``. The registry adds the others as query items.
    ///
    /// The default returns nil, which means that the route cannot be built.
    func link(for values: LinkValues) throws -> LinkParts?

    /// Says why a URL did not match. It is asked for an explanation, and for a built link that missed. The default gives
    /// no reason.
    func explainMiss(_ request: RouteRequest) throws -> MissReason?
}

extension RouteDefinition {
    /// The shape of every URL.
    public var shape: RouteShape { .anything }

    /// Nothing is known.
    public var coverage: RouteCoverage { .unknown }

    /// A field with no type for each declared or required name.
    public var fields: [RouteField] {
        (declaredNames + requiredNames).map { RouteField($0, isRequired: requiredNames.contains($0)) }
    }

    /// No names.
    public var declaredNames: [String] { [] }

    /// No names.
    public var requiredNames: [String] { [] }

    /// No regexes.
    public var ownRegexes: [RouteRegex] { [] }

    /// Returns the definition unchanged.
    public func applying(_ options: RouteOptions) throws -> Self { self }

    /// Does nothing.
    public func didAdd(at placement: RoutePlacement) {}

    /// Returns nil: the definition cannot be prefixed.
    public func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? { nil }

    /// Returns nil: no link can be built.
    public func link(for values: LinkValues) throws -> LinkParts? { nil }

    /// Gives a built-in definition's reason in a program that links `PatternRouter`, and otherwise none.
    public func explainMiss(_ request: RouteRequest) throws -> MissReason? {
        try (self as? any MissExplaining)?.reason(forMissOf: request)
    }
}

/// The built-in definitions conform to this in the upper module, so that an app does not carry their explanations. An
/// `explainMiss` declared there would compile, but never be called through the protocol.
package protocol MissExplaining {
    func reason(forMissOf request: RouteRequest) throws -> MissReason?
}

/// Where a definition was added.
public struct RoutePlacement: Sendable, Hashable {
    /// The scheme of the route's namespace, or nil for the global routes.
    public let namespace: String?
    /// The route's name.
    public let name: String?
    /// The route's priority.
    public let priority: Int
}

/// Why one definition did not match a URL.
public struct MissReason: Sendable, Hashable {
    /// The reason, as a phrase such as `segment 2 is "abc", which does not fit :[id:int]`.
    public let text: String
    /// How far the URL is from matching, which orders an explanation. One wrong segment is 1.
    public let distance: Double

    /// Makes a reason.
    public init(_ text: String, distance: Double = 1) {
        self.text = text
        self.distance = distance.isNaN ? .infinity : distance
    }
}
