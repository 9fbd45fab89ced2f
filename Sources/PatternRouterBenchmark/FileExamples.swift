import Foundation
import PatternRouter

/// Loads a route file, and times its examples, the hits apart from the misses.
///
/// The targets are set for a table of about 2,000 real regexes. This must run first, for the reason that
/// `measureMemory` must.
func measureExamples(ofFileAt path: String, into report: inout Report) throws {
    let location = URL(fileURLWithPath: path)
    let before = residentBytes()
    let file = try RouteFile(contentsOf: location)
    let registry = file.registry
    for example in file.examples where try !example.holds(for: registry.firstMatch(example.url)?.match) {
        throw BenchmarkError("The example on line \(example.line) does not hold.")
    }
    let growth = before.flatMap { before in residentBytes().map { $0 - before } }

    report.heading(
        "\(registry.allRoutes.count) routes and \(file.examples.count) examples (Y is the time of URL(string:))")
    let unused = try RouteFile(contentsOf: location).registry
    for (work, isHit) in [("hit", true), ("miss", false)] {
        // A file lists one site's links together, which would keep its regex in the cache.
        var random = SeededRandom(state: 1)
        let urls = file.examples.filter { ($0.route != nil) == isHit }.map(\.url).shuffled(using: &random)
        guard !urls.isEmpty else { continue }
        func timeLookups(of urls: [String], in registry: RouteRegistry<String>, passes: Int = 1) throws -> Double {
            try time(per: urls.count, passes: passes) {
                for url in urls where try (registry.firstMatch(url) != nil) != isHit {
                    throw BenchmarkError("A result has changed.")
                }
            }
        }
        // A server sees each URL once, so half are timed on a table that has seen only the other half.
        _ = try timeLookups(of: Array(urls.prefix(urls.count / 2)), in: unused)
        let new = Array(urls.dropFirst(urls.count / 2))
        report.row("a new \(work), of \(new.count)", try timeLookups(of: new, in: unused), "ns")

        let passes = 1 + 4_000 / urls.count
        var parsed: URL?
        let comparison = try Comparison(
            rounds: 15, of: { try timeLookups(of: urls, in: registry, passes: passes) },
            against: { time(per: urls.count, passes: passes) { for url in urls { parsed = URL(string: url) } } })
        withExtendedLifetime(parsed) {}
        report.row(
            "a replayed \(work), of \(urls.count)", comparison, "Y",
            atMost: isHit && RegexEngine.current == .builtin ? 20 : 7)
    }
    let loads = try (0..<5).map { _ in
        var loaded: RouteFile?
        defer { withExtendedLifetime(loaded) {} }
        return try time {
            loaded = try RouteFile(contentsOf: location)
            _ = try loaded?.registry.firstMatch(file.examples.first?.url ?? "")
        }
    }
    report.row("loading the file with its examples, and the first lookup", loads.sorted()[2] / 1e6, "ms", atMost: 250)
    if let growth { report.row("memory, with the examples, after running them all", growth / 1e6, "MB", atMost: 20) }
}
