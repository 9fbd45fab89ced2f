/// Reads the keys that state a definition, in a route or in one of its aliases.
struct DefinitionReader {
    private static let forms: [String] = ["pattern", "exact", "regex", "always"]
    static let regexKeys: [String] = ["dialect", "subject", "anchoring", "keepsTrailingSlash"]
    static let keys: [String] = forms + regexKeys + ["kind", "caseInsensitive"]

    private let object: JSONObject
    /// The one key of `forms` that the object has.
    let form: String

    init(_ object: JSONObject) throws(RouteFileError) {
        let given = Self.forms.filter { object[$0] != nil }
        guard given.count == 1 else {
            throw object.error(#"A route has exactly one of "pattern", "exact", "regex" and "always"."#)
        }
        if given != ["regex"], let key = Self.regexKeys.first(where: { object[$0] != nil }) {
            throw object.error("Only a regex has \(key == "subject" ? "a" : "the key") \(key.quoted).", at: key)
        }
        guard given == ["pattern"] || object["kind"] == nil else {
            throw object.error(#"A route with a "kind" gives its text as "pattern"."#, at: "kind")
        }
        self.object = object
        form = given[0]
    }

    func definition(options: RouteOptions) throws -> any RouteDefinition {
        guard form != "always" else {
            guard try object.bool(form) == true else { throw object.error(#""always" can only be true."#, at: form) }
            return AlwaysMatchRoute()
        }
        let text = try object.string(form) ?? ""
        return switch form {
        case "exact": ExactRoute(text)
        case "regex": try RegexRoute(Self.checked(text), stated: Self.regexSettings(in: object), options: options)
        default: try maker(options: options)(Self.checked(text), options)
        }
    }

    /// Reads the `regexKeys` of a route or of the file's options, in place of the settings given.
    static func regexSettings(in object: JSONObject, over given: RegexRoute.Settings = RouteOptions().regex)
        throws(RouteFileError) -> RegexRoute.Settings
    {
        var settings = given
        let dialects: [RegexDialect] = [.pcre2, .python, .javaScript, .icu]
        settings.dialect = try object.choice("dialect", among: dialects, name: \.description) ?? given.dialect
        settings.subject = try object.choice("subject") ?? given.subject
        settings.anchoring = try object.choice("anchoring") ?? given.anchoring
        settings.keepsTrailingSlash = try object.bool("keepsTrailingSlash") ?? given.keepsTrailingSlash
        return settings
    }

    private func maker(options: RouteOptions) throws -> (String, RouteOptions) throws -> any RouteDefinition {
        guard let kind = try object.string("kind") else { return options.defaultDefinition }
        if let maker = options.definitionKinds[kind] { return maker }
        let fix =
            kind.suggestion(from: options.definitionKinds.keys.sorted())
            ?? "A program registers its kinds in RouteOptions.definitionKinds."
        throw object.error("Unknown kind \(kind.quoted). \(fix)", at: "kind")
    }

    /// Refuses the one mistake with a single backslash that is valid JSON and changes a regex's meaning.
    static func checked(_ text: String) throws(RouteFileError) -> String {
        guard text.utf8.contains(8) else { return text }
        throw RouteFileError(#"JSON reads \b as a backspace. Write \\b for a word boundary."#)
    }
}
