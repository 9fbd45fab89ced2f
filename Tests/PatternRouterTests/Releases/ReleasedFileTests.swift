import Foundation
import PatternRouter
import Testing

/// `Files` holds the route files that each release shipped, by its commit. They are never edited, since every later
/// release must read them whole.
struct ReleasedFileTests {
    private static let folder = projectRoot.appendingPathComponent("Tests/PatternRouterTests/Releases/Files")

    @Test(
        arguments: ["c73683c", "52f4768", "a9977d1"],
        ["contact", "geo", "oauth-redirect", "otpauth", "sample-app", "video-links", "x-callback-url"])
    func aReleasedFileLoadsAndItsExamplesHold(release: String, name: String) throws {
        let file = try RouteFile(contentsOf: Self.folder.appendingPathComponent("\(release)/\(name).json"))
        #expect(!file.examples.isEmpty)
        for example in file.examples {
            #expect(try example.holds(for: file.registry.firstMatch(example.url)?.match), "\(example.url)")
        }
    }
}
