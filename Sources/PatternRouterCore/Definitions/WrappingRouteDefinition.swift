/// A definition that adds to another, and passes on to it whatever it does not implement itself.
///
/// ```swift
/// struct SecureOnly: WrappingRouteDefinition {
///     var base: any RouteDefinition
///
///     func match(_ request: RouteRequest) throws -> RouteCaptures? {
///         try request.scheme == "https" ? base.match(request) : nil
///     }
/// }
/// ```
///
/// The base's shape is passed on too, so a wrapper that matches more URLs than its base must give its own.
public protocol WrappingRouteDefinition: RouteDefinition {
    /// The definition that is wrapped. It is replaced when options or a group's prefix are applied.
    var base: any RouteDefinition { get set }
}

extension WrappingRouteDefinition {
    /// The base's pattern.
    public var pattern: String { base.pattern }

    /// The base's shape.
    public var shape: RouteShape { base.shape }

    /// Some of the base's URLs, unless the wrapper has a shape of its own.
    ///
    /// A wrapper that turns no URL away should give ``RouteCoverage/same(as:)``, so that its shadows are found too.
    public var coverage: RouteCoverage { shape == base.shape ? .subset(of: base) : .unknown }

    /// The base's fields, with any change that the wrapper makes to the declared and required names.
    public var fields: [RouteField] {
        let (inherited, declared, required) = (base.fields, declaredNames, requiredNames)
        let (baseDeclared, baseRequired) = (base.declaredNames, base.requiredNames)
        let unnamed = inherited.filter {
            !$0.isNamed || !(declared.contains($0.name) || baseDeclared.contains($0.name))
        }
        return (declared.map { inherited[$0] ?? RouteField($0) } + unnamed).map { inherited in
            var field = inherited
            field.isOpaque = true
            if field.isNamed, required.contains(field.name) != baseRequired.contains(field.name) {
                field.presence = required.contains(field.name) ? .required : .optional
            }
            return field
        }
    }

    /// The base's declared names.
    public var declaredNames: [String] { base.declaredNames }

    /// The base's required names.
    public var requiredNames: [String] { base.requiredNames }

    /// The base's regexes.
    public var ownRegexes: [RouteRegex] { base.ownRegexes }

    /// Applies the options to the base.
    public func applying(_ options: RouteOptions) throws -> Self { wrapping(try base.applying(options)) }

    /// Tells the base.
    public func didAdd(at placement: RoutePlacement) { base.didAdd(at: placement) }

    /// Wraps the prefixed base.
    public func prefixed(by prefix: String, options: RouteOptions) throws -> (any RouteDefinition)? {
        try base.prefixed(by: prefix, options: options).map(wrapping)
    }

    /// The base's link.
    public func link(for values: LinkValues) throws -> LinkParts? { try base.link(for: values) }

    /// The base's reason.
    public func explainMiss(_ request: RouteRequest) throws -> MissReason? { try base.explainMiss(request) }

    private func wrapping(_ base: any RouteDefinition) -> Self {
        var wrapper = self
        wrapper.base = base
        return wrapper
    }
}
