/// One thing that a pattern asks of a URL. A URL matches when every part holds.
package enum PatternPart: Sendable {
    case schemes([String])
    case host(PatternSyntax.Host)
    case path([PatternNode])
    case condition(Condition, ItemSource)
    /// That there is a `#`, and what path follows it. With nil, any path may.
    case fragment([PatternNode]?)

    /// What the part's text must fit, when that is more than being there.
    package var nodes: [PatternNode]? {
        switch self {
        case .schemes, .host(.any): nil
        case .host(.labels(let nodes)), .path(let nodes): nodes
        case .condition(let condition, _): condition.nodes
        case .fragment(let nodes): nodes
        }
    }

    package var component: URLComponent {
        switch self {
        case .schemes, .host: .host
        case .path, .fragment: .path
        case .condition(let condition, _): condition.component
        }
    }
}

extension PatternSyntax {
    /// The parts in the order written, which is also the order of matching, capturing, building and explaining.
    package var parts: [PatternPart] {
        var parts: [PatternPart] = []
        if !schemes.isEmpty { parts.append(.schemes(schemes)) }
        if let host { parts.append(.host(host)) }
        if let path { parts.append(.path(path)) }
        for condition in query { parts.append(.condition(condition, .query)) }
        if requiresFragment { parts.append(.fragment(fragmentPath)) }
        for condition in fragmentConditions { parts.append(.condition(condition, .fragment)) }
        return parts
    }
}

/// The kind of text that some nodes stand in, which decides what is special there.
package enum URLComponent: UInt8, Sendable {
    case host
    /// The path of the URL, or of its fragment.
    case path
    case itemName
    /// An item's value, in which a slash is an ordinary character.
    case itemValue
    /// An item's value that is read as a path, as in `url=/settings/:section`.
    case itemPath

    package var isItem: Bool { self != .path && self != .host }
    var hasSegments: Bool { self == .path || self == .itemPath }
}
