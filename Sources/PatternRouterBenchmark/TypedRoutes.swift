import Foundation
import PatternRouter

/// A case for each number of values that a path of the table has. The README's first example is such a table.
private protocol ScreenCases: Sendable {
    static func none(route: Int) -> Self
    static func one(_: String) -> Self
    static func two(_: String, _: String) -> Self
    static func three(_: String, _: String, _: String) -> Self
    static func four(_: String, _: String, _: String, _: String) -> Self
}

private enum Screen: ScreenCases, Equatable {
    case none(route: Int)
    case one(String)
    case two(String, String)
    case three(String, String, String)
    case four(String, String, String, String)
}

/// With no `==`, the value that a link reads back as must be compared by reflection.
private enum UnequatableScreen: ScreenCases {
    case none(route: Int)
    case one(String)
    case two(String, String)
    case three(String, String, String)
    case four(String, String, String, String)
}

/// The nanoseconds, for each route, of an enum table and its first match. It must be the process's first table.
func timeColdStart(of table: Table) throws -> Double {
    let url = Sample.origin + table.rows[0].path
    return try time(per: table.rows.count) {
        guard try makeScreens(Screen.self, of: table).firstMatch(url) != nil else {
            throw BenchmarkError("No route for \(url)")
        }
    }
}

/// Times an enum table in both directions.
func measureTypedRoutes(of table: Table, coldStart: Double, into report: inout Report) throws {
    report.heading("An enum table (Y is the time of URL(string:) on the same strings)")
    let plain = try Workload(table)
    let screens = try makeScreens(Screen.self, of: table)
    let values = try plain.samples.map { sample in
        guard let (value, match) = try screens.firstMatch(sample.url), match.pattern == table.rows[sample.route].pattern
        else { throw sample.failure }
        return value
    }
    func timeMatching() throws -> Double {
        try time(per: values.count, passes: Workload.passes) {
            for index in values.indices where try screens.firstMatch(plain.samples[index].url)?.value != values[index] {
                throw plain.samples[index].failure
            }
        }
    }
    report.row("URL to value", try Comparison(of: timeMatching, against: plain.timeParsing), "Y", atMost: 2)

    report.row(
        "value to a link that is checked to route back", try compareBuilding(in: screens, with: plain), "Y", atMost: 40)
    report.row(
        "the same for an enum that is not Equatable",
        try compareBuilding(in: makeScreens(UnequatableScreen.self, of: table), with: plain), "Y", atMost: 40)

    let adding = try Comparison(
        of: { try time(per: table.rows.count) { _ = try makeScreens(Screen.self, of: table) } },
        against: plain.timeParsing)
    report.row("adding a route", adding, "Y", atMost: 30)
    report.row(
        "the same in the process's first table, with its first match", coldStart / adding.baseline, "Y", atMost: 50)
}

/// The time to build the link of each sample's value, against that of parsing the samples.
private func compareBuilding<Value>(in screens: RouteRegistry<Value>, with workload: Workload) throws -> Comparison {
    let links = try workload.samples.map { sample in
        guard let value = try screens.firstMatch(sample.url)?.value else { throw sample.failure }
        return (value: value, text: try screens.urlString(to: value, base: Sample.origin))
    }
    func timeBuilding() throws -> Double {
        try time(per: links.count) {
            for (link, sample) in zip(links, workload.samples)
            where try screens.urlString(to: link.value, base: Sample.origin) != link.text { throw sample.failure }
        }
    }
    return try Comparison(rounds: 7, of: timeBuilding, against: workload.timeParsing)
}

private func makeScreens<Value: ScreenCases>(_: Value.Type, of table: Table) throws -> RouteRegistry<Value> {
    try RouteRegistry { screens in
        for (number, row) in table.rows.enumerated() {
            switch row.pattern.utf8.count(where: { $0 == UInt8(ascii: ":") }) {
            case 0: try screens.add(row.pattern, case: Value.none(route: number))
            case 1: try screens.add(row.pattern, case: Value.one)
            case 2: try screens.add(row.pattern, case: Value.two)
            case 3: try screens.add(row.pattern, case: Value.three)
            case 4: try screens.add(row.pattern, case: Value.four)
            default: throw BenchmarkError("The enum table takes up to four parameters, and \(row.pattern) has more.")
            }
        }
    }
}

/// The nanoseconds to add a route and build its link, in a table that grows to `count` routes.
func timeAddingAndBuilding(_ count: Int) throws -> Double {
    var screens = RouteRegistry<Screen>()
    return try time(per: count) {
        for number in 0..<count {
            try screens.add("/\(number)/:id", priority: number, case: Screen.one)
            guard try screens.urlString(to: .one("x")) == "/\(number)/x" else { throw BenchmarkError("Wrong link") }
        }
    }
}
