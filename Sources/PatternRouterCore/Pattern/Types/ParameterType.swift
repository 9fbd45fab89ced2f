import Foundation

/// What a typed parameter such as `:[item:sku]` accepts, and the Swift value that it becomes.
///
/// ```swift
/// var options = RouteOptions()
/// options.types.append(try ParameterType("sku", regex: #"[A-Z]{3}-\d+"#) { SKU(text: $0) })
/// ```
public struct ParameterType: Sendable {
    package enum Kind: Equatable {
        case string, number, double, bool, uuid, date, slug, url, webURL, path, rest
        case int(ClosedRange<Int>)
        case custom(Custom)
    }

    /// A user's type, or an inline regex.
    package final class Custom: Sendable, Equatable {
        package let regex: any CompiledRegex
        package let valueType: Any.Type
        let convert: (@Sendable (String) throws -> (any Sendable)?)?
        /// Gives nil for a value of another type than `valueType`.
        let write: (@Sendable (Any) throws -> String?)?
        /// The characters that the regex can match, which a pattern's own regex then takes no more than.
        let alphabet: RegexTree.Alphabet?
        /// Whether it gives an `EscapedSlash` the same result as a slash, and so can run on a subject as it is.
        let readsSlashesAlike: Bool

        init(
            regex: String, caseless: Bool = false, valueType: Any.Type = String.self,
            convert: (@Sendable (String) throws -> (any Sendable)?)? = nil,
            write: (@Sendable (Any) throws -> String?)? = nil
        ) throws(PatternError) {
            let parsed = try ParsedRegex(RegexSource(text: regex, isCaseless: caseless))
            self.regex = try RegexEngine.current.compile(parsed)
            self.valueType = valueType
            self.convert = convert
            self.write = write
            alphabet = parsed.tree?.alphabet
            readsSlashesAlike = parsed.tree?.readsAlike(RegexTree.slash, EscapedSlash.character) ?? false
        }

        package static func == (left: Custom, right: Custom) -> Bool {
            left === right
                || (left.convert == nil && right.convert == nil
                    && left.regex.source.text.isIdentical(to: right.regex.source.text))
        }
    }

    /// The name that patterns use.
    public let name: String
    package let kind: Kind

    init(_ name: String, kind: Kind) {
        self.name = name
        self.kind = kind
    }

    /// Makes a type whose value is any text that matches a PCRE2 regex whole.
    ///
    /// - Throws: ``PatternError`` when the name is taken or is no name, or the regex does not compile.
    public init(_ name: String, regex: String) throws {
        try self.init(name, regex: regex, valueType: String.self, convert: nil)
    }

    /// Makes a type from a PCRE2 regex, which the text must match whole, and a conversion.
    ///
    /// The conversion refuses a text by returning nil, and stops the search by throwing. It may be called
    /// several times for one URL.
    ///
    /// - Throws: ``PatternError`` when the name is taken or is no name, or the regex does not compile.
    public init<Value: Sendable>(
        _ name: String, regex: String, convert: @escaping @Sendable (String) throws -> Value?
    ) throws {
        try self.init(name, regex: regex, valueType: Value.self, convert: convert)
    }

    /// Makes a type that also writes its values into links.
    ///
    /// ```swift
    /// try ParameterType("base36", regex: "[0-9a-z]+") { Int($0, radix: 36) } write: { String($0, radix: 36) }
    /// ```
    ///
    /// - Throws: ``PatternError`` when the name is taken or is no name, or the regex does not compile.
    public init<Value: Sendable>(
        _ name: String, regex: String, convert: @escaping @Sendable (String) throws -> Value?,
        write: @escaping @Sendable (Value) throws -> String
    ) throws {
        try self.init(name, regex: regex, valueType: Value.self, convert: convert) { try ($0 as? Value).map(write) }
    }

    private init(
        _ name: String, regex: String, valueType: Any.Type, convert: (@Sendable (String) throws -> (any Sendable)?)?,
        write: (@Sendable (Any) throws -> String?)? = nil
    ) throws {
        let length = ByteScanner(name).nameLength(at: 0)
        guard length > 0, length == name.utf8.count else {
            throw PatternError(
                pattern: name, offset: length, cause: "A pattern could not spell this type name.",
                fix: "Start with an ASCII letter or _, and go on with letters, digits and _.")
        }
        guard Self.builtIn(named: name) == nil else {
            throw PatternError(pattern: name, offset: 0, cause: "A built-in type has this name.", fix: "Pick another.")
        }
        self.init(name, kind: .custom(try Custom(regex: regex, valueType: valueType, convert: convert, write: write)))
    }

    /// Any text, as a `String`.
    public static let string: ParameterType = ParameterType("string", kind: .string)
    /// Digits with an optional minus sign, as an `Int`.
    public static let int: ParameterType = ParameterType("int", kind: .int(Int.min...Int.max))
    /// An `Int`, or a `Double` when the text has a fraction.
    public static let number: ParameterType = ParameterType("number", kind: .number)
    /// Digits with an optional minus sign and fraction, as a `Double`.
    public static let double: ParameterType = ParameterType("double", kind: .double)
    /// `true`, `false`, `yes`, `no`, `1` or `0` in any case, as a `Bool`.
    public static let bool: ParameterType = ParameterType("bool", kind: .bool)
    /// 8-4-4-4-12 hex digits, as a `UUID`.
    public static let uuid: ParameterType = ParameterType("uuid", kind: .uuid)
    /// A real day written `YYYY-MM-DD`, as a `Date` at 00:00 UTC.
    public static let date: ParameterType = ParameterType("date", kind: .date)
    /// ASCII letters, digits, `_` and `-`, as a `String`.
    public static let slug: ParameterType = ParameterType("slug", kind: .slug)
    /// Text with a scheme, as a `URL`. One that runs a script or opens local content, such as `javascript` or `file`,
    /// must be among the ``RouteOptions/allowedSchemes``.
    public static let url: ParameterType = ParameterType("url", kind: .url)
    /// An http or https URL with a host, as a `URL`.
    public static let webURL: ParameterType = ParameterType("weburl", kind: .webURL)

    static let builtIns: [ParameterType] = [
        string, int, number, double, bool, uuid, date, slug, url, webURL,
        ParameterType("path", kind: .path), ParameterType("rest", kind: .rest),
    ]

    static func builtIn(named name: String) -> ParameterType? { builtIns.first { $0.name == name } }

    /// Converts decoded text as a pattern would, or returns nil when the type refuses it.
    ///
    /// A definition passes its request, so that the work limit and the JIT setting are those of the registry.
    ///
    /// - Throws: What the conversion throws, or ``RoutingError`` when the regex runs past the work limit.
    public func value(from text: String, in request: RouteRequest? = nil) throws -> (any Sendable)? {
        let budget = WorkBudget.ofThisThread(request?.settings.limits ?? MatchLimits())
        return try value(from: text, budget: budget)
    }

    func value(from text: String, budget: WorkBudget) throws -> (any Sendable)? {
        if case .url = kind { return ValueText.url(text, naming: budget.namedSchemes) }
        guard case .custom(let custom) = kind else { return builtInValue(from: text) }
        guard try text.withBytes({ try custom.regex.matches($0, budget: budget) }) else { return nil }
        guard let convert = custom.convert else { return text }
        return try convert(text)
    }

    /// The value of a built-in type. A user's type, which gives the text itself, and a URL's scheme are checked elsewhere.
    func builtInValue(from text: String) -> (any Sendable)? {
        switch kind {
        case .string, .path, .rest, .custom: text
        case .int(let range): text.withBytes(ValueText.int).flatMap { range.contains($0) ? $0 : nil }
        case .number where !text.utf8.contains(.dot): text.withBytes(ValueText.int)
        case .number, .double: ValueText.double(text)
        case .bool: text.withBytes(ValueText.bool)
        case .uuid: UUID(uuidString: text).flatMap { $0.uuidString == text.uppercased() ? $0 : nil }
        case .date: DateText.day(text)
        case .slug: !text.isEmpty && text.hasOnlySlugBytes ? text : nil
        case .url: ValueText.url(text, naming: .all)
        case .webURL: ValueText.webURL(text)
        }
    }

    /// The same type with its regex, if it has one, made caseless.
    func ignoringCase() throws(PatternError) -> ParameterType {
        guard case .custom(let custom) = kind else { return self }
        let caseless = try Custom(
            regex: custom.regex.source.text, caseless: true, valueType: custom.valueType, convert: custom.convert,
            write: custom.write)
        return ParameterType(name, kind: .custom(caseless))
    }

    package var custom: Custom? {
        guard case .custom(let custom) = kind else { return nil }
        return custom
    }

    /// Whether its values are URLs or parts of one, in which `..` is not ours to judge.
    var holdsURL: Bool { kind == .url || kind == .webURL || kind == .rest }

    /// Whether a user's code makes the value.
    var hasConversion: Bool { custom?.convert != nil }
}
