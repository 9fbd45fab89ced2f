import PatternRouter

extension Command {
    static let explain: Command = Command(
        name: "explain", operands: "FILE URL", operandCount: 2...2,
        summary: "Say how a URL is read, and why it matched or missed.",
        details: "Exit status: 0 when it matched, 1 for a miss, 2 for an error.",
        example: "routes explain Patterns/sample-app.json myapp://user/alice"
    ) { arguments in
        let file = try RouteFile(path: arguments.operands[0])
        let explanation = try file.registry.explain(arguments.operands[1].validText())
        Console.print(explanation.description)
        return switch explanation.verdict {
        case .matched: .success
        case .unmatched, .excluded, .hostNotAllowed, .schemeNotAllowed: .miss
        case .failed: .error
        }
    }
}
