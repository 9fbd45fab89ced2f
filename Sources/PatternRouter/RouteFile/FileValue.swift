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

    /// Every parameter of a match, as an example would write it.
    public static func parameters(of match: RouteMatch) -> [String: Value] {
        match.allCaptures.mapValues { capture in
            let values: [Value] = zip(capture.texts, capture.values).map { text, value in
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

extension RouteFile.Value {
    init?(_ json: JSON) {
        switch json {
        case .string(let text): self = .text(text)
        case .int(let value): self = .int(value)
        case .double(let value): self = .double(value)
        case .bool(let value): self = .bool(value)
        case .array(let elements):
            let values = elements.compactMap(RouteFile.Value.init)
            guard values.count == elements.count else { return nil }
            self = .list(values)
        case .null, .object: return nil
        }
    }
}
