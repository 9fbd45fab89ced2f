/// Makes a registry and its examples from the UTF-8 of a route file.
struct RouteFileLoader {
    private static let version: Int = 1
    private static let routeKeys: [String] =
        ["name"] + DefinitionReader.keys + ["aliases", "priority", "scheme", "exclude"]

    private(set) var registry: RouteRegistry<String>
    private(set) var examples: [RouteFile.Example] = []

    init(_ text: consuming [UInt8], options: RouteOptions) throws(RouteFileError) {
        registry = RouteRegistry(options: options)
        // The examples are most of a large file, so their JSON is never all in memory. A fault in one is reported last.
        let reader = ExampleReader()
        let json = try JSONReader.read(text, streaming: JSONReader.StreamedList(key: "examples", take: reader.add))
        _ = consume text
        let file = try JSONObject(json, title: "the file", line: 1)
        // A newer file may have keys that are unknown here, so its version is the better error.
        if let version = try file.int("version"), version != Self.version {
            let fix = version > Self.version ? "Update PatternRouter to read it." : "The first version is 1."
            throw file.error("The file has version \(version), and this release reads version 1. \(fix)", at: "version")
        }
        try file.refuseKeys(outside: ["version", "options", "types", "schemes", "routes", "examples"])
        if let options = try file.object("options") { try readOptions(options) }
        if let types = try file.object("types") { try readTypes(types) }
        if let schemes = try file.object("schemes") { try readSchemes(schemes) }
        guard let routes = try file.list("routes") else { throw file.missing("routes") }
        let routesLine = file.line(of: "routes")
        for (index, route) in routes.enumerated() {
            try readRoute(JSONObject(route, title: "route \(index + 1)", line: routesLine))
        }
        // This refuses "examples" that are no list.
        _ = try file.list("examples")
        if let fault = reader.fault { throw fault }
        examples = reader.examples
    }

    private mutating func readOptions(_ object: JSONObject) throws(RouteFileError) {
        try object.refuseKeys(outside: [
            "plusSigns", "hostAsPath", "caseInsensitive", "allowedHosts", "allowedSchemes", "normalizesHosts",
            "caseInsensitiveItemNames", "base", "regex",
        ])
        if let regex = try object.object("regex") {
            try regex.refuseKeys(outside: DefinitionReader.regexKeys)
            registry.options.regex = try DefinitionReader.regexSettings(in: regex, over: registry.options.regex)
        }
        if let value = try object.string("base") { registry.options.base = value }
        if let value: RouteRequest.PlusSigns = try object.choice("plusSigns") { registry.options.plusSigns = value }
        if let value: RouteRequest.HostAsPath = try object.choice("hostAsPath") { registry.options.hostAsPath = value }
        if let value = try object.bool("caseInsensitive") { registry.options.caseInsensitive = value }
        if let value = try object.bool("normalizesHosts") { registry.options.normalizesHosts = value }
        if let value = try object.bool("caseInsensitiveItemNames") { registry.options.caseInsensitiveItemNames = value }
        if let schemes = try object.strings("allowedSchemes") {
            do { try schemes.forEach(RouteTable.checkScheme) } catch {
                throw object.error("In \"allowedSchemes\": \(error)", at: "allowedSchemes")
            }
            registry.options.allowedSchemes = schemes
        }
        guard let hosts = try object.strings("allowedHosts") else { return }
        do {
            registry.options.allowedHosts = try hosts.map(HostPattern.init)
        } catch {
            throw object.error("In \"allowedHosts\": \(error)", at: "allowedHosts")
        }
    }

    private mutating func readTypes(_ object: JSONObject) throws(RouteFileError) {
        var types: [ParameterType] = []
        for member in object.members {
            do {
                guard let regex = member.value.string else {
                    throw RouteFileError("Its regex must be a text in quotes.")
                }
                types.append(try ParameterType(member.key, regex: DefinitionReader.checked(regex)))
            } catch {
                throw RouteFileError("In the type \(member.key.quoted): \(error)", line: member.line)
            }
        }
        // A program's own type of the same name comes later and wins, so that it can add a conversion.
        registry.options.types = types + registry.options.types
    }

    private mutating func readSchemes(_ object: JSONObject) throws(RouteFileError) {
        var seen: Set<String> = []
        for member in object.members {
            do { try RouteTable.checkScheme(member.key) } catch { throw object.error("\(error)", at: member.key) }
            guard seen.insert(member.key.asciiLowercased).inserted else {
                throw object.error("The scheme \(member.key.quoted) is given twice.", at: member.key)
            }
            let settings = try JSONObject(
                member.value, title: "the scheme \(member.key.quoted)", line: member.line)
            try settings.refuseKeys(outside: ["fallsBackToGlobal"])
            if let value = try settings.bool("fallsBackToGlobal") { registry[fallsBackToGlobal: member.key] = value }
        }
    }

    private mutating func readRoute(_ unnamed: JSONObject) throws(RouteFileError) {
        var object = unnamed
        object.route = try object.string("name")
        try object.refuseKeys(outside: Self.routeKeys)
        guard let name = object.route else { throw object.missing("name") }
        guard !name.isEmpty else { throw object.error("A name cannot be empty.", at: "name") }
        let reader = try DefinitionReader(object)
        let scheme = try object.string("scheme")
        let priority = try object.int("priority") ?? 0
        let isExclusion = try object.bool("exclude") ?? false
        let aliases = try object.read("aliases", as: "a list of patterns, or of objects that state a definition") {
            json in
            json.list.flatMap { $0.allSatisfy { $0.string != nil || $0.isObject } ? $0 : nil }
        }

        // The route's own setting holds for its aliases too.
        let tableIgnoresCase = registry.options.caseInsensitive
        defer { registry.options.caseInsensitive = tableIgnoresCase }
        registry.options.caseInsensitive = try object.bool("caseInsensitive") ?? tableIgnoresCase
        var key = reader.form
        do {
            let definition = try reader.definition(options: registry.options)
            let id =
                isExclusion
                ? try registry.exclude(definition, name: name, scheme: scheme, priority: priority)
                : try registry.add(definition, name: name, scheme: scheme, priority: priority, value: name)
            key = "aliases"
            for alias in aliases ?? [] { try addAlias(alias, for: id, of: object) }
        } catch {
            if let error = error as? RouteFileError, error.line != nil { throw error }
            throw object.error("\(error)", at: key)
        }
    }

    private mutating func addAlias(_ json: JSON, for id: RouteID, of route: JSONObject) throws {
        if let pattern = json.string { return try registry.addAlias(DefinitionReader.checked(pattern), for: id) }
        var object = try JSONObject(json, title: "an alias", line: route.line(of: "aliases"))
        object.route = route.route
        try object.refuseKeys(outside: DefinitionReader.keys)
        let routeIgnoresCase = registry.options.caseInsensitive
        defer { registry.options.caseInsensitive = routeIgnoresCase }
        registry.options.caseInsensitive = try object.bool("caseInsensitive") ?? routeIgnoresCase
        try registry.addAlias(DefinitionReader(object).definition(options: registry.options), for: id)
    }
}

/// Makes examples from their JSON one by one, up to the first that has a fault.
private final class ExampleReader {
    private(set) var examples: [RouteFile.Example] = []
    private(set) var fault: RouteFileError?

    func add(_ json: JSON, line: Int) {
        guard fault == nil else { return }
        do {
            examples.append(try RouteFile.Example(JSONObject(json, title: "example \(examples.count + 1)", line: line)))
        } catch {
            fault = error
        }
    }
}
