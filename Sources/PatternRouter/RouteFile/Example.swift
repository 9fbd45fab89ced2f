import TextSupport

extension RouteFile {
    /// A parameter's value as an example, and `routes match --json`, write it.
    public enum Value: Sendable, Equatable, CustomStringConvertible {
        /// The decoded text of a value that is no number or boolean.
        case text(String)
        /// A whole number.
        case int(Int)
        /// A number with a fraction.
        case double(Double)
        /// A boolean.
        case bool(Bool)
        /// A named wildcard, or a repeated item.
        case list([Value])

        /// Equality as in JSON, where `2` and `2.0` are one number.
        public static func == (left: Value, right: Value) -> Bool {
            switch (left, right) {
            case (.text(let left), .text(let right)): left.isIdentical(to: right)
            case (.int(let left), .int(let right)): left == right
            case (.double(let left), .double(let right)): left == right
            case (.int(let int), .double(let double)), (.double(let double), .int(let int)): Int(exactly: double) == int
            case (.bool(let left), .bool(let right)): left == right
            case (.list(let left), .list(let right)): left == right
            default: false
            }
        }

        /// The value as JSON, with control characters escaped.
        public var description: String {
            switch self {
            case .text(let text): text.jsonString
            case .int(let value): String(value)
            case .double(let value): String(value)
            case .bool(let value): String(value)
            case .list(let values): "[" + values.map(\.description).joined(separator: ", ") + "]"
            }
        }
    }

    /// A URL, and the result that a route file says it should have.
    public struct Example: Sendable, Equatable {
        /// The URL to route.
        public let url: String
        /// The name of the route that should take it, or nil for a miss.
        public let route: String?
        /// All the parameters that the match should have, or nil when they are not checked.
        public let parameters: [String: Value]?
        /// The wildcard that the match should have, or nil when it is not checked.
        public let wildcard: [String]?
        /// The example's line in the file.
        public let line: Int

        /// Whether a lookup's result, nil for a miss, is the one wanted.
        public func holds(for match: RouteMatch?) -> Bool {
            guard let match else { return route == nil }
            return route != nil && match.name == route && parameters.map { $0 == match.fileValues } != false
                && wildcard.map { $0.map(Value.text) == match.wildcard.map(Value.text) } != false
        }
    }
}

extension RouteMatch {
    /// Every parameter, as an example of a route file would write it.
    public var fileValues: [String: RouteFile.Value] {
        allCaptures.mapValues { capture in
            let values: [RouteFile.Value] = zip(capture.texts, capture.values).map { text, value in
                switch value {
                case let value as Int: .int(value)
                case let value as Double where value.isFinite: .double(value)
                case let value as Bool: .bool(value)
                default: .text(text)
                }
            }
            return values.count == 1 && !capture.isWildcard ? values[0] : .list(values)
        }
    }
}

extension RouteFile.Example {
    init(_ object: JSONObject) throws(RouteFileError) {
        try object.refuseKeys(outside: ["url", "route", "parameters", "wildcard"])
        guard let url = try object.string("url") else { throw object.missing("url") }
        guard object.members.contains(where: { $0.key == "route" }) else {
            throw object.error(#"An example needs a "route": a name, or null for a miss."#)
        }
        var parameters: [String: RouteFile.Value]?
        if let given = try object.object("parameters") {
            parameters = [:]
            for member in given.members {
                guard let value = RouteFile.Value(member.value) else {
                    throw given.error(
                        "\(member.key.quoted) must be a text, a number, a boolean or a list of them.", at: member.key)
                }
                parameters?[member.key] = value
            }
        }
        self.init(
            url: url, route: try object.string("route"), parameters: parameters,
            wildcard: try object.strings("wildcard"),
            line: object.line(of: "url") ?? 1)
        guard route != nil || (parameters?.isEmpty != false && wildcard?.isEmpty != false) else {
            throw object.error("An example of a miss can have no parameters or wildcard.")
        }
    }
}

extension RouteFile.Value {
    fileprivate init?(_ json: JSON) {
        switch json {
        case .string(let text): self = .text(text)
        case .int(let value): self = .int(value)
        case .double(let value): self = .double(value)
        case .bool(let value): self = .bool(value)
        case .array(let elements):
            let values: [RouteFile.Value] = elements.compactMap(RouteFile.Value.init)
            guard values.count == elements.count else { return nil }
            self = .list(values)
        case .null, .object: return nil
        }
    }
}
