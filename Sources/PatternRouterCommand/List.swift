import Foundation
import PatternRouter

extension Command {
    static let list: Command = Command(
        name: "list", operands: "FILE", operandCount: 1...1,
        summary: "List the routes of a route file in the order tried.",
        details: "Each scheme's namespace comes first, and then the global routes.",
        flags: [
            Flag(name: "--regex", help: "Add each route's PCRE2 regex."),
            Flag(name: "--json", help: "Print one JSON object a line."),
            Flag(name: "--html", help: "Print one self-contained page of the routes and their example links."),
        ],
        example: "routes list --html Patterns/sample-app.json > links.html"
    ) { arguments in
        guard !(arguments.has("--json") && arguments.has("--html")) else {
            throw CommandError("Give --json or --html, not both.")
        }
        let file = try RouteFile(path: arguments.operands[0])
        let routes = file.registry.allRoutes.map {
            ListedRoute($0, showsRegex: arguments.has("--regex"))
        }
        if arguments.has("--html") {
            let title = URL(fileURLWithPath: arguments.operands[0].text).lastPathComponent
            Console.print(LinkPage(title: title, routes: routes, examples: file.examples).html)
        } else if arguments.has("--json") {
            for route in routes { Console.print(route.json) }
        } else {
            let width = min(routes.map(\.name.printable.count).max() ?? 0, 32)
            for route in routes { Console.print(route.text(nameWidth: width)) }
        }
        return .success
    }
}

/// A route with the facts that a listing shows.
struct ListedRoute {
    let route: RouteInfo
    let showsRegex: Bool

    init(_ route: RouteInfo, showsRegex: Bool) {
        self.route = route
        self.showsRegex = showsRegex
    }

    var name: String { route.name ?? "" }

    var pattern: String { Self.text(of: route.definition) }

    /// What sets the route apart from a plain pattern.
    var notes: [String] {
        Self.notes(on: route.definition)
            + [
                route.isExclusion ? "exclusion" : nil,
                route.priority == 0 ? nil : "priority \(route.priority)",
                route.namespace.map { "scheme \($0)" },
            ].compactMap { $0 }
    }

    /// The lines under the pattern: each alias, and each regex when they are shown.
    var details: [(label: String, text: String)] {
        func regexLines(_ definition: any RouteDefinition) -> [(label: String, text: String)] {
            guard showsRegex else { return [] }
            return Self.regexes(of: definition).map { ("\($0.part) regex", $0.regex.isEmpty ? "(empty)" : $0.regex) }
        }
        return regexLines(route.definition)
            + route.aliases.flatMap { alias in
                [("alias", Self.text(of: alias) + Self.bracketed(Self.notes(on: alias)))] + regexLines(alias)
            }
    }

    func text(nameWidth: Int) -> String {
        let head =
            Console.styled(name.printable.padded(to: nameWidth), .strong) + "  " + pattern + Self.bracketed(notes)
        let indent = "".padded(to: nameWidth + 4)
        return ([head] + details.map { indent + "\($0.label): \($0.text)".printable }).joined(separator: "\n")
    }

    var json: String {
        var members: [(key: String, json: String)] = [
            ("name", name.jsonString), ("kind", Self.kind(of: route.definition).jsonString),
            ("pattern", route.pattern.jsonString),
            ("scheme", JSONText.string(route.namespace)), ("priority", String(route.priority)),
            ("exclude", String(route.isExclusion)), ("aliases", JSONText.list(route.aliases.map(\.pattern))),
        ]
        if let dialect = (route.definition as? RegexRoute)?.regex.source.dialect, dialect != .pcre2 {
            members.append(("dialect", dialect.description.jsonString))
        }
        if let subject = (route.definition as? RegexRoute)?.subject {
            members.append(("subject", subject.rawValue.jsonString))
        }
        if showsRegex {
            let regexes = Self.regexes(of: route.definition)
            let main = regexes.first { RegexRoute.Subject(rawValue: $0.part) != nil }?.regex
            let parts = regexes.map {
                JSONText.object([("part", $0.part.jsonString), ("regex", $0.regex.jsonString)])
            }
            members += [("regex", JSONText.string(main)), ("regexes", "[" + parts.joined(separator: ", ") + "]")]
        }
        return JSONText.object(members)
    }

    private static func kind(of definition: any RouteDefinition) -> String {
        switch definition {
        case is ExactRoute: "exact"
        case is RegexRoute: "regex"
        case is AlwaysMatchRoute: "always"
        default: "pattern"
        }
    }

    /// A real table's regexes run to many lines, and `--regex` gives them whole.
    private static func text(of definition: any RouteDefinition) -> String {
        definition is RegexRoute ? definition.pattern.shortened : definition.pattern.printable
    }

    private static func notes(on definition: any RouteDefinition) -> [String] {
        guard let regex = definition as? RegexRoute else { return definition is ExactRoute ? ["exact"] : [] }
        return [
            regex.regex.source.dialect == .pcre2 ? "regex" : "\(regex.regex.source.dialect) regex",
            regex.subject == .path ? nil : "on the \(regex.subjectName)",
            regex.anchoring == .whole ? nil : "anchoring \(regex.anchoring.rawValue)",
            regex.keepsTrailingSlash ? "keeps a trailing slash" : nil,
        ].compactMap { $0 }
    }

    private static func bracketed(_ notes: [String]) -> String {
        notes.isEmpty ? "" : "  [\(notes.joined(separator: ", "))]"
    }

    /// Exact and always-match routes run no regex.
    private static func regexes(of definition: any RouteDefinition) -> [(part: String, regex: String)] {
        switch definition {
        case let route as PatternRoute: route.regexes
        case let route as RegexRoute: [(route.subject.rawValue, route.pattern)]
        default: []
        }
    }
}
