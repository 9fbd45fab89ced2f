import Foundation
import PatternRouter

/// A registry, and URLs to look up in it. Every result is checked.
struct Workload: Sendable {
    let registry: RouteRegistry<Int>
    let names: [[String]]
    let samples: [Sample]

    /// The nanoseconds for one lookup that reads every parameter.
    func timeLookups() throws -> Double {
        try time(per: samples.count) {
            for sample in samples {
                guard let (route, match) = try registry.firstMatch(sample.url) else {
                    guard sample.route < 0 else { throw sample.failure }
                    continue
                }
                guard route == sample.route, match.has(sample.values, named: names[route]) else { throw sample.failure }
            }
        }
    }

    /// Y: the nanoseconds that `URL(string:)` takes for one of the same strings.
    func timeParsing() throws -> Double {
        try time(per: samples.count) {
            for sample in samples where URL(string: sample.url) == nil { throw sample.failure }
        }
    }
}

extension Workload {
    init(_ table: Table, sampleCount: Int = 10_000) throws {
        self.init(registry: try table.registry(), names: table.names, samples: table.samples(count: sampleCount))
    }

    func with(_ samples: [Sample]) -> Workload { Workload(registry: registry, names: names, samples: samples) }

    /// Misses that leave the table at the first segment, at the last, and after the last.
    var misses: Workload {
        with(
            samples.enumerated().map { number, sample in
                let path: Substring = sample.url.dropFirst(Sample.origin.count)
                let isLiteralLast: Bool = sample.values.last.map { !sample.url.hasSuffix($0) } ?? true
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
        let samples: [Sample] = (0..<10_000).map { _ in
            let route: Int = Int.random(in: 0..<count, using: &random)
            let values: [String] = [String(Int.random(in: 1...999_999, using: &random)), "hello-world"]
            return Sample(url: "\(Sample.origin)/svc\(route)/\(values[0])/\(values[1])", route: route, values: values)
        }
        return Workload(registry: registry, names: Array(repeating: ["id", "slug"], count: count), samples: samples)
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
    func has(_ values: [String], named names: [String]) -> Bool {
        names.count == values.count && names.indices.allSatisfy { self[names[$0]] == values[$0] }
    }
}

extension Sample {
    var failure: BenchmarkError { BenchmarkError("Wrong result for \(url)") }
}
