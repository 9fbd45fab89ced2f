extension RouteRegistry {
    /// What a route gives for a match. A typed guard sees the value, and those of the mounted tables inside it.
    @usableFromInline
    package enum Target {
        /// An exclusion, or a free slot.
        case noValue
        case value(Value, mounted: UncheckedSendable<[Any]>? = nil)
        case made(@Sendable (RouteMatch) throws -> Value?)
        /// Made from the value of another table's route, as under a mount or in a router.
        case derived(@Sendable (RouteMatch) throws -> (value: Value, mounted: [Any])?)

        @inlinable
        package func value(for match: RouteMatch) throws -> Value? {
            switch self {
            case .noValue: nil
            case .value(let value, _): value
            case .made(let make): try make(match)
            case .derived(let make): try make(match)?.value
            }
        }

        private func values(for match: RouteMatch) throws -> (value: Value, mounted: [Any])? {
            switch self {
            case .noValue: nil
            case .value(let value, let mounted): (value, mounted?.content ?? [])
            case .made(let make): try make(match).map { ($0, []) }
            case .derived(let make): try make(match)
            }
        }

        /// A target that makes its value from this one's at each match.
        func deriving<Other>(
            _ transform: @escaping @Sendable (Value, _ mounted: [Any], RouteMatch) throws -> (Other, [Any])?
        ) -> RouteRegistry<Other>.Target {
            if case .noValue = self { return .noValue }
            // Safe because the value is then reached only through a registry that is `Sendable` only if it is.
            nonisolated(unsafe) let own = self
            return .derived { match in try own.values(for: match).flatMap { try transform($0, $1, match) } }
        }

        /// A target with another value in place of each. A constant stays one.
        func map<Other>(_ transform: @escaping @Sendable (Value, _ mounted: [Any]) -> Other)
            -> RouteRegistry<Other>.Target
        {
            if case .value(let value, let mounted) = self { return .value(transform(value, mounted?.content ?? [])) }
            return deriving { value, mounted, _ in (transform(value, mounted), []) }
        }
    }

    @inlinable
    package func value(for match: RouteMatch) throws -> Value? { try targets[match.slot].value(for: match) }
}

extension RouteRegistry.Target: Sendable where Value: Sendable {}
