import Foundation
import PatternRouter

/// A registry, and URLs to look up in it. Every result is checked.
struct Workload: Sendable {
    /// How many times one timing goes through the samples.
    static let passes: Int = 3

    let registry: RouteRegistry<Int>
    let samples: [Sample]

    /// The nanoseconds for one lookup that reads every parameter.
    func timeLookups() throws -> Double {
        try time(per: samples.count, passes: Self.passes) {
            for index in samples.indices {
                guard let (route, match) = try registry.firstMatch(samples[index].url) else {
                    guard samples[index].route < 0 else { throw samples[index].failure }
                    continue
                }
                guard route == samples[index].route, match.has(samples[index].values) else {
                    throw samples[index].failure
                }
            }
        }
    }

    /// Y: the nanoseconds that `URL(string:)` takes for one of the same strings.
    func timeParsing() throws -> Double {
        try time(per: samples.count, passes: Self.passes) {
            for index in samples.indices where URL(string: samples[index].url) == nil { throw samples[index].failure }
        }
    }
}

extension Workload {
    init(_ table: Table, sampleCount: Int = 4_000) throws {
        self.init(registry: try table.registry(), samples: table.samples(count: sampleCount))
    }

    func with(_ samples: [Sample]) -> Workload { Workload(registry: registry, samples: samples) }

    /// Misses that leave the table at the first segment, at the last, and after the last.
    var misses: Workload {
        with(
            samples.enumerated().map { number, sample in
                let path: Substring = sample.url.dropFirst(Sample.origin.count)
                let isLiteralLast: Bool = sample.values.last.map { !sample.url.hasSuffix($0.text) } ?? true
                let missing: String =
                    switch number % 3 {
                    case 0: "/none\(number)" + path
                    case 1 where isLiteralLast: path + "\(number)/x/y/z"
                    default: path + "/x\(number)/y/z/w"
                    }
                return Sample(url: Sample.origin + missing, route: -1, values: [])
            })
    }

    static func regexes(count: Int) throws -> Workload {
        var registry: RouteRegistry<Int> = RouteRegistry()
        for number in 0..<count {
            try registry.add(RegexRoute(#"/svc\#(number)/(?<id>\d+)/(?<slug>[a-z-]+)"#), value: number)
        }
        var random: SeededRandom = SeededRandom(state: 2)
        let samples: [Sample] = (0..<4_000).map { _ in
            let route: Int = Int.random(in: 0..<count, using: &random)
            let values: [String] = [String(Int.random(in: 1...999_999, using: &random)), "hello-world"]
            return Sample(
                url: "\(Sample.origin)/svc\(route)/\(values[0])/\(values[1])", route: route,
                values: [("id", values[0]), ("slug", values[1])])
        }
        return Workload(registry: registry, samples: samples)
    }
}

extension Table {
    func registry() throws -> RouteRegistry<Int> {
        var registry: RouteRegistry<Int> = RouteRegistry()
        for (index, row) in rows.enumerated() { try registry.add(row.pattern, value: index) }
        return registry
    }
}

extension RouteMatch {
    func has(_ values: [(name: String, text: String)]) -> Bool {
        values.indices.allSatisfy { self[values[$0].name] == values[$0].text }
    }
}

extension Sample {
    var failure: BenchmarkError { BenchmarkError("Wrong result for \(url)") }
}
