// libFuzzer entry points for the parsers and the regex engines. `run.sh` builds them with the library's sources.
import Foundation

@testable import PatternRouter
@testable import PatternRouterCore

@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    // Safe because libFuzzer lends `count` bytes for the call, and they are copied at once.
    let data = Data(UnsafeBufferPointer(start: start, count: count))
    switch target {
    case "url": fuzzURL(String(decoding: data, as: UTF8.self))
    case "pattern": fuzzPattern(String(decoding: data, as: UTF8.self))
    case "regex": fuzzRegex(String(decoding: data, as: UTF8.self))
    case "association": fuzzAssociation(data)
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
        _ = (try? match.decode([String: [String]].self), match.otherItems, match["a", as: Date.self])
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

/// The first line is a regex and the rest a subject. Both engines agree, and the index hides no match.
private func fuzzRegex(_ text: String) {
    let lines = text.utf8.split(separator: 10, maxSplits: 1, omittingEmptySubsequences: false).map { String(utf8: $0) }
    let (source, subject) = (lines[0], lines.last ?? "")
    let anchoring = RegexAnchoring.allCases[text.utf8.count % 3]
    let dialect = [RegexDialect.pcre2, .python, .javaScript, .icu][text.utf8.count / 3 % 4]
    guard let parsed = try? ParsedRegex(RegexSource(text: source, dialect: dialect, anchoring: anchoring)),
        let pcre2 = try? RegexEngine.current.compile(parsed)
    else { return }
    precondition(parsed.failure?.kind != .invalid, "The parser calls invalid what PCRE2 compiles")
    if let builtin = try? RegexEngine.builtin.compile(parsed),
        let expected = try? groups(of: pcre2, in: subject), let found = try? groups(of: builtin, in: subject)
    {
        precondition(found == expected, "The engines differ")
        let memoized = try? MemoizedForm().regex(for: parsed.source).map { try groups(of: $0, in: subject) }
        precondition(memoized ?? expected == expected, "The memo changes a result")
    }
    for kind in RegexRoute.Subject.allCases {
        var table = RouteRegistry<Int>(options: options)
        guard
            let route = try? RegexRoute(
                source, dialect: dialect, subject: kind, anchoring: anchoring,
                keepsTrailingSlash: text.count.isMultiple(of: 2)),
            let request = try? RouteRequest(subject, options: options), let isMatch = try? route.match(request) != nil
        else { continue }
        // The fourth route of a shape is the first to be skipped by its required texts.
        for number in 0..<4 { _ = try? table.add(route, value: number) }
        if let isFound = try? table.firstMatch(subject, where: { number, _ in number == 3 }) != nil {
            precondition(isFound == isMatch, "The index hides a match")
        }
        _ = table.warnings()
        _ = try? route.explainMiss(request)
        _ = try? route.link(for: LinkValues(["1": [subject]]))
    }
}

/// Empty for a miss. PCRE2's interpreter is the judge, since its JIT has faults of its own.
private func groups(of regex: any CompiledRegex, in subject: String) throws -> [Range<Int>?] {
    let budget = WorkBudget.ofThisThread(MatchLimits(routeNanoseconds: 20_000_000, usesJIT: false))
    return try subject.withBytes { bytes in
        guard let found = try regex.match(bytes, budget: budget, checker: nil) else { return [] }
        return (0...regex.groupCount).map { found[$0] }
    }
}

/// A file is refused with a `RouteFileError`, or can be compared with a table.
private func fuzzAssociation(_ data: Data) {
    do {
        let file = try AssociationFile(data: data)
        _ = try? table.check(file, host: "a.com")
    } catch {
        precondition(error is RouteFileError)
    }
}
