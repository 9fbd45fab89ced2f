import Foundation
import PatternRouter
import Testing

/// A suite of the documents' Swift blocks, whose `print` is recorded.
protocol Snippets: Sendable {
    nonisolated var printed: Log<String> { get }
}

extension Snippets {
    nonisolated func print(_ items: Any...) { printed.add(items.map { "\($0)" }.joined(separator: " ")) }

    /// Compares what the calling test printed with the `// prints "…"` comments in its source.
    func expectPrinted(file: String = #filePath, line: Int = #line, location: SourceLocation = #_sourceLocation) throws
    {
        let lines = String(decoding: try Data(contentsOf: URL(fileURLWithPath: file)), as: UTF8.self).components(
            separatedBy: "\n")
        let promised = lines[..<line].reversed().prefix { !$0.contains("@Test") }.reversed().flatMap {
            $0.components(separatedBy: "// prints \"").dropFirst().flatMap {
                $0.dropLast().components(separatedBy: "\", \"")
            }
        }
        #expect(!promised.isEmpty && printed.values == promised, sourceLocation: location)
    }
}

struct DocumentTests {
    private nonisolated static func files(in folder: String) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: projectRoot.path + "/" + folder).map { folder + "/" + $0 }
    }

    private func text(of path: String) throws -> String {
        String(decoding: try Data(contentsOf: projectRoot.appendingPathComponent(path)), as: UTF8.self)
    }

    private func blocks(_ language: String, in path: String) throws -> [String] {
        try text(of: path).components(separatedBy: "```\(language)\n").dropFirst().map {
            $0.components(separatedBy: "```")[0]
        }
    }

    @Test(arguments: try ["README.md"] + files(in: "Sources/PatternRouter/PatternRouter.docc"))
    func everySwiftBlockIsRun(page: String) throws {
        func squeezed(_ code: String) -> String {
            code.replacingOccurrences(
                of: #"import (PatternRouter\w*|Observation)"#, with: "", options: .regularExpression
            )
            .replacingOccurrences(of: "projectRoot.path + \"/", with: "\"").filter { !$0.isWhitespace }
        }
        let tests = squeezed(try Self.files(in: "Tests/PatternRouterTests/Manual").map(text).joined())
        let unrun = try blocks("swift", in: page).filter { block in
            !["// UIKit", "// swift-tools"].contains(where: block.hasPrefix)
                && !tests.contains(squeezed(block))
        }
        #expect(unrun == [])
    }

    @Test func theManualsRouteFileHolds() throws {
        let json = try #require(try blocks("json", in: "Sources/PatternRouter/PatternRouter.docc/RouteFiles.md").first)
        let file = try RouteFile(data: Data(json.utf8))
        #expect(try file.examples.map { try $0.holds(for: file.registry.firstMatch($0.url)?.match) } == [true, true])
    }
}
