import Foundation
import PatternRouter

private let parts: [String] = ["memory", "speed", "scale", "worst"]
private let usage: String = """
    Usage: benchmark [--memory] [--speed] [--scale] [--worst] [TABLE]
           benchmark FILE.json

    Runs the parts that are named, or all four. TABLE has lines of a pattern, a tab and a path that it matches.
    Given a route file, it times that file's examples instead.
    Exit status: 0 when every target is met, 1 when one is missed, 2 for a wrong result or bad usage.

    Example:
      swift run -c release benchmark --speed
    """

private func run(_ arguments: [String]) throws -> Bool {
    let chosen = arguments.filter { $0.hasPrefix("-") }.map { String($0.dropFirst(2)) }
    let files = arguments.filter { !$0.hasPrefix("-") }
    guard chosen.allSatisfy(parts.contains), files.count <= 1 else { throw BenchmarkError(usage) }
    #if DEBUG
        print("This is a debug build, so its figures mean little. Run it with -c release.")
    #endif
    print("Regex engine: \(RegexEngine.current)")
    var report = Report()
    if let path = files.first, path.lowercased().hasSuffix(".json") {
        try measureExamples(ofFileAt: path, into: &report)
        return !report.hasMiss
    }
    let table = try files.first.map(Table.read) ?? .builtIn
    let coldStart = chosen.isEmpty || chosen.contains("speed") ? try timeColdStart(of: table) : 0
    for part in parts where chosen.isEmpty || chosen.contains(part) {
        switch part {
        case "memory": try measureMemory(of: table, into: &report)
        case "speed":
            try measureTypedRoutes(of: table, coldStart: coldStart, into: &report)
            try measureSpeed(of: table, into: &report)
            try measureVariants(into: &report)
        case "scale":
            try measureScale(of: table, into: &report)
            try measureGrowth(into: &report)
        default: try measureWorstCases(into: &report)
        }
    }
    return !report.hasMiss
}

if CommandLine.arguments.contains(where: ["--help", "-h"].contains) {
    print(usage)
    exit(0)
}
do {
    exit(try run(Array(CommandLine.arguments.dropFirst())) ? 0 : 1)
} catch {
    FileHandle.standardError.write(Data("\(error)\n".utf8))
    exit(2)
}
