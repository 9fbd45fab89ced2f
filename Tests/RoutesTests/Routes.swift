import Foundation

let projectRoot = URL(fileURLWithPath: #filePath).appendingPathComponent("../../..").standardized
let sampleApp = "Patterns/sample-app.json"

/// One run of the built `routes` command.
struct Routes {
    private final class Marker {}

    let status: Int32
    let output: String
    let errors: String

    static var path: String {
        let bundle = Bundle(for: Marker.self).bundleURL
        return (bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle).path + "/routes"
    }

    /// Runs a shell script in the project's folder, with the command as `$0` and the arguments as `"$@"`.
    init(script: String, _ arguments: [String] = [], file: String? = nil) throws {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }
        try Data((file ?? "").utf8).write(to: folder.appendingPathComponent("routes.json"))

        let process = Process()
        process.executableURL = URL(fileURLWithPath: "/bin/sh")
        let setUp = "cd '\(projectRoot.path)'; work='\(folder.path)'; exec </dev/null >\"$work/out\" 2>\"$work/err\"\n"
        process.arguments =
            ["-c", setUp + script, Self.path] + arguments.map { $0 == "FILE" ? folder.path + "/routes.json" : $0 }
        try process.run()
        process.waitUntilExit()
        status = process.terminationStatus
        output = try String(contentsOf: folder.appendingPathComponent("out"), encoding: .utf8)
        errors = try String(contentsOf: folder.appendingPathComponent("err"), encoding: .utf8)
    }

    /// The argument `FILE` stands for a route file that holds `file`.
    init(_ arguments: String..., file: String? = nil) throws {
        try self.init(script: #""$0" "$@""#, arguments, file: file)
    }

    var lines: [String] { output.split(separator: "\n").map(String.init) }

    func objects() throws -> [[String: Any]] {
        try lines.map { try JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any] ?? [:] }
    }
}
