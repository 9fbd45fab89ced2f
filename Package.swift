// swift-tools-version:6.0
import PackageDescription

// PCRE2 runs the regexes on Linux, and the library's own matcher on Apple's systems, where a shipped app could not load
// Homebrew's library. Set PATTERN_ROUTER_ENGINE to pcre2 or builtin for the build to choose the other on Linux or macOS.
let engine = Context.environment["PATTERN_ROUTER_ENGINE"]
#if os(macOS)
    let (host, usesPCRE2) = (Platform.macOS, engine == "pcre2")
#else
    let (host, usesPCRE2) = (Platform.linux, engine != "builtin")
#endif

// Target names must be unique among all the packages of a build, so ours start with the package's name.
let core = Target.target(name: "PatternRouterCore")
let package = Package(
    name: "PatternRouter",
    platforms: [.macOS(.v13), .iOS(.v16), .macCatalyst(.v16), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
    products: [
        .library(name: "PatternRouterCore", targets: ["PatternRouterCore"]),
        .library(name: "PatternRouter", targets: ["PatternRouter"]),
        .executable(name: "routes", targets: ["PatternRouterCommand"]),
        .executable(name: "benchmark", targets: ["PatternRouterBenchmark"]),
    ],
    targets: [
        core,
        .target(name: "PatternRouter", dependencies: ["PatternRouterCore"]),
        .executableTarget(name: "PatternRouterCommand", dependencies: ["PatternRouter"]),
        .executableTarget(name: "PatternRouterBenchmark", dependencies: ["PatternRouter"]),
        .testTarget(name: "PatternRouterTests", dependencies: ["PatternRouter"], exclude: ["Releases/Files"]),
        .testTarget(name: "PatternRouterCommandTests", dependencies: ["PatternRouterCommand"]),
    ]
)

// `canImport` alone could find a CPCRE2 that another build left behind, so WITHOUT_PCRE2 overrules it.
if usesPCRE2 {
    package.targets.append(
        .systemLibrary(name: "CPCRE2", pkgConfig: "libpcre2-8", providers: [.apt(["libpcre2-dev"]), .brew(["pcre2"])]))
    core.dependencies.append(.target(name: "CPCRE2", condition: .when(platforms: [host])))
    core.swiftSettings = [
        .define("WITHOUT_PCRE2", .when(platforms: [.iOS, .macCatalyst, .tvOS, .watchOS, .visionOS, .android]))
    ]
} else {
    core.swiftSettings = [.define("WITHOUT_PCRE2")]
}
