// libFuzzer entry points for the three parsers. `run.sh` builds them with the library's sources.
import Foundation
import PatternRouter

@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    // Safe because libFuzzer lends `count` bytes for the call, and they are copied at once.
    let data = Data(UnsafeBufferPointer(start: start, count: count))
    switch target {
    case "url": fuzzURL(String(decoding: data, as: UTF8.self))
    case "pattern": fuzzPattern(String(decoding: data, as: UTF8.self))
    default: fuzzJSON(data)
    }
    return 0
}

private let target = ProcessInfo.processInfo.environment["FUZZ_TARGET"]

private let options: RouteOptions = {
    var options = RouteOptions()
    options.workLimit = .milliseconds(20)
    return options
}()

private let table: RouteRegistry<Int> = {
    var table = RouteRegistry<Int>(options: options)
    let patterns = [
        "/:a/:[b:int](/*c)", "/:[a:url]", "/:a.:b", "/f/:[r:rest]", "//:l.a.com::[p:int]/*", "x::[a:double],:[d:date]",
        "/*?:[q:weburl]&(:[n:number])&!z*", "/*?u=/s/*t", "/*#/:a/*b?:t", "//*who/:[p:path]", "/:[a:/.+/]-:[b:uuid]",
    ]
    do {
        for pattern in patterns { try table.add(pattern, value: 0) }
        try table.add(RegexRoute("(?<a>.)(?<b>.*)(?<c>[^/])"), value: 0)
        try table.add(RegexRoute("(?<a>.{3})(?<b>.*)", subject: .url), value: 0)
        try table.add("/*", value: 1)
    } catch {
        fatalError("\(error)")
    }
    return table
}()

/// Every route that matches can be read, and a wildcard sees the segments that the request has.
private func fuzzURL(_ url: String) {
    let last = try? table.firstMatch(url) { value, match in
        for (name, text) in match.parameters { precondition(match[name] == text) }
        _ = RouteFile.parameters(of: match)
        return value == 1
    }
    if let match = last?.match { precondition(match.wildcard == match.request.segments) }
}

/// The first line is a pattern and the rest a URL. A pattern is refused with a caret, or works throughout.
private func fuzzPattern(_ text: String) {
    let lines = text.split(separator: "\n", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
    let url = lines.last ?? ""
    var table = RouteRegistry<Int>(options: options)
    do {
        let route = try PatternRoute(lines[0])
        _ = (route.regexes, Array(route.expansions.prefix(4)))
        try table.add(route, name: "a", value: 0)
        try table.add(route, value: 1)
    } catch {
        precondition((error as? PatternError)?.description.contains("^") == true)
        return
    }
    _ = table.warnings()
    _ = try? table.explain(url).description
    // The index must not hide a match.
    guard let request = try? RouteRequest(url, options: options),
        let direct = try? table.routes[0].definition.match(request) != nil,
        let indexed = try? table.firstMatch(url) != nil
    else { return }
    precondition(direct == indexed)
    let values = Dictionary(table.routes[0].definition.declaredNames.map { ($0, "1") }) { first, _ in first }
    _ = try? table.urlString(for: "a", parameters: values)
}

/// A file is refused with a `RouteFileError`, or its examples can be run.
private func fuzzJSON(_ data: Data) {
    do {
        let file = try RouteFile(data: data, options: options)
        for example in file.examples { _ = example.holds(for: try? file.registry.firstMatch(example.url)?.match) }
        _ = file.registry.warnings()
    } catch {
        precondition(error is RouteFileError)
    }
}
