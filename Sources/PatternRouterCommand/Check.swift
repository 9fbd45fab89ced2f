import PatternRouter

extension Command {
    static let check: Command = Command(
        name: "check", operands: "FILE…", operandCount: 1...Int.max,
        summary: "Run the examples of route files, and warn of dead routes and mistakes.",
        details: "Exit status: 0 when all examples hold, 1 when one is wrong or a flag's check fails, 2 for an error.",
        flags: [
            Flag(name: "--strict", help: "Exit with 1 for a warning too."),
            Flag(name: "--portable", help: "Exit with 1 for a regex that needs PCRE2, and so would not load on iOS."),
            Flag(
                name: "--aasa", value: "ASSOCIATION",
                help: "Exit with 1 for a route that this association file does not claim."),
            Flag(
                name: "--host", value: "HOST",
                help: "With --aasa, the site's host. Without it, only routes that name none count."),
            Flag(
                name: "--app-id", value: "ID", help: "With --aasa, the app whose rules count. Without it, any will do."),
        ],
        example: "routes check --strict Patterns/*.json"
    ) { arguments in
        let association = try AssociationOption(arguments)
        var status: Status = .success
        for path in arguments.operands {
            do {
                let check = FileCheck(file: try RouteFile(path: path), path: path.text.printable)
                status = max(status, try check.run(arguments, association: association))
            } catch {
                Console.complain("\(error)")
                status = .error
            }
        }
        return status
    }
}

private struct FileCheck {
    let file: RouteFile
    let path: String

    func run(_ arguments: Arguments, association: AssociationOption?) throws -> Status {
        // First, since it may refuse its flags, and then nothing should have been printed.
        let compared = try association?.check(file)
        let results = file.examples.map(run)
        let warnings = file.registry.warnings()
        for warning in warnings { Console.print("\(path): \(Console.styled("warning", .warning)): \(warning)") }
        let unportable = arguments.has("--portable") ? reportPortability() : nil

        let warningCount = warnings.count + (compared?.warnings ?? 0)
        let faults = (unportable ?? 0) + (compared?.unclaimed ?? 0) + (arguments.has("--strict") ? warningCount : 0)
        let status = max(results.max() ?? .success, faults > 0 ? .miss : .success)
        let summary = [
            "\(results.count { $0 == .success }) of \(results.count) examples hold",
            "\(warningCount) warning\(warningCount == 1 ? "" : "s")",
            unportable.map { "\($0) not portable" }, compared.map { "\($0.unclaimed) not claimed" },
        ].compactMap { $0 }.joined(separator: ", ")
        Console.print("\(path): \(Console.styled(summary, status == .success ? .good : .bad))")
        return status
    }

    /// Returns how many regexes need PCRE2.
    private func reportPortability() -> Int {
        let errors = file.registry.portabilityErrors()
        for (route, error) in errors {
            let subject = route.map { "The route \($0.description.quoted)" } ?? "A type or a host of the options"
            let lines = error.description.split(separator: "\n").map { "\n  " + $0 }.joined()
            Console.print("\(path): \(Console.styled("not portable", .bad)): \(subject) would not load on iOS.\(lines)")
        }
        return errors.count
    }

    private func run(_ example: RouteFile.Example) -> Status {
        let got: String
        var status: Status = .miss
        do {
            let match = try file.registry.firstMatch(example.url)?.match
            guard !example.holds(for: match) else { return .success }
            got = describe(
                match?.name, match.map(RouteFile.parameters), example.wildcard == nil ? nil : match?.wildcard,
                example.groups == nil ? nil : match?.captures.groups ?? [])
        } catch {
            got = "an error: " + "\(error)".printable
            status = .error
        }
        var wanted = describe(example.route, example.parameters, example.wildcard, example.groups)
        if let name = example.route, file.registry.route(named: name) == nil { wanted += "  (no route has this name)" }
        Console.print(
            """
            \(path):\(example.line): \(Console.styled("wrong", .bad)): \(example.url.excerpt)
              wanted  \(wanted)
              got     \(got)
            """)
        return status
    }

    private func describe(
        _ route: String?, _ parameters: [String: RouteFile.Value]?, _ wildcard: [String]?, _ groups: [String?]?
    ) -> String {
        guard let route else { return "no route" }
        return [
            route.printable, parameters.map(JSONText.object), wildcard.map { "wildcard " + JSONText.list($0) },
            groups.map { "groups " + JSONText.list($0) },
        ]
        .compactMap { $0 }.joined(separator: " ")
    }
}
