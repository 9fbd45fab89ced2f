extension RouteProvider {
    /// Finds the regexes that need PCRE2, so that the table would not load with the built-in engine, as on iOS.
    ///
    /// ```swift
    /// #expect(table.portabilityErrors().isEmpty)
    /// ```
    ///
    /// The built-in engine also refuses what has no one result in PCRE2:
    ///
    /// - `{,3}`, which is literal text up to 10.42 and a count after;
    /// - a caseless `\p{Lu}`, which takes any case from 10.45;
    /// - a group under a possessive count, as in `(\d)*+`, whose value JIT can keep after backtracking;
    /// - a back reference inside its own group, and a group that is repeated `{0}` times.
    ///
    /// Under `(*UCP)`, `\w` and `\b` also take marks and connectors from 10.43. With no PCRE2 linked they are as in 10.42.
    /// Which characters are in a `\p` category follows the Unicode version of PCRE2, or of the Swift runtime.
    ///
    /// A definition of your own is searched for the regexes, types and definitions that it stores, and is asked for its
    /// ``RouteDefinition/ownRegexes``.
    ///
    /// - Returns: The error that each would be refused with. Its route is nil for a type or a host of the options.
    public func portabilityErrors() -> [(route: RouteInfo?, error: PatternError)] {
        var errors: [(route: RouteInfo?, error: PatternError)] = []
        let table = routeSnapshot.table
        for route in table.allRoutes {
            var seen: Set<PatternError> = []
            for error in RegexSource.stored(in: [route.definition] + route.aliases).compactMap(\.builtinRefusal)
            where seen.insert(error).inserted {
                errors.append((route, error))
            }
        }
        let named = Set(errors.map(\.error))
        let others = RegexSource.stored(in: (table.options.types, table.options.allowedHosts)).compactMap(
            \.builtinRefusal)
        return errors + others.filter { !named.contains($0) }.map { (nil, $0) }
    }
}

extension RegexSource {
    /// Why the built-in engine would not load the regex, or nil if it would.
    fileprivate var builtinRefusal: PatternError? {
        do {
            _ = try BuiltinRegex(ParsedRegex(self))
            return nil
        } catch {
            return error
        }
    }

    /// The users' regexes that a value holds. Reflection finds those of a plugin, as deep as plugins usually nest.
    static func stored(in value: Any, depth: Int = 0) -> [RegexSource] {
        switch value {
        case let regex as RouteRegex: return [regex.regex.source]
        case let route as RegexRoute: return [route.regex.source]
        case let route as PatternRoute: return stored(in: route.compiled.fields.compactMap(\.type))
        case let host as HostPattern: return stored(in: host.compiled.fields.compactMap(\.type))
        case let type as ParameterType:
            guard case .custom(let custom) = type.kind else { return [] }
            return [custom.regex.source]
        // Options hold types that the definition may never use.
        case is RouteOptions: return []
        default:
            let mirror = Mirror(reflecting: value)
            // Objects can refer to each other in circles, and to much that is no part of a definition.
            let cost = mirror.displayStyle == .class ? 4 : 1
            let listed = (value as? any RouteDefinition)?.ownRegexes.map(\.regex.source) ?? []
            guard depth + cost <= 10 else { return listed }
            return listed + mirror.children.flatMap { stored(in: $0.value, depth: depth + cost) }
        }
    }
}
