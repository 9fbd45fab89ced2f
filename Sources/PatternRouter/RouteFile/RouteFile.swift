import Foundation

/// A table of routes in JSON, with examples of what it should do.
///
/// ```swift
/// let file = try RouteFile(contentsOf: url)
/// let router = try Router(file, handlers: ["user": showUser, "about": showAbout])
/// ```
///
/// A file loads whole or not at all. <doc:RouteFiles> gives the format.
public struct RouteFile: Sendable {
    /// The file's routes. The value of each is its name.
    public let registry: RouteRegistry<String>
    /// The file's examples, in order.
    public let examples: [Example]

    /// Reads a route file from disk.
    ///
    /// The file's settings win over `options`, apart from a type of the same name.
    ///
    /// - Throws: ``RouteFileError`` when the file cannot be read or is refused.
    public init(contentsOf url: URL, options: RouteOptions = RouteOptions()) throws {
        try self.init(RouteFileLoader(Self.text(at: url), options: options))
    }

    /// Reads a route file from UTF-8 or UTF-16 data.
    ///
    /// The file's settings win over `options`, apart from a type of the same name.
    ///
    /// - Throws: ``RouteFileError`` when the file is refused.
    public init(data: Data, options: RouteOptions = RouteOptions()) throws {
        try self.init(RouteFileLoader(FileText.utf8(from: data), options: options))
    }

    private init(_ loader: RouteFileLoader) { (registry, examples) = (loader.registry, loader.examples) }

    /// The file's data is freed on return, so that the routes can use its memory.
    private static func text(at url: URL) throws -> [UInt8] { try FileText.utf8(from: FileText.read(url)) }

    /// The file's routes, each with the value that is given for its name. Exclusions take none.
    ///
    /// - Throws: ``RouteFileError`` that lists every name which is unknown or left unbound.
    public func registry<Value>(binding values: [String: Value]) throws -> RouteRegistry<Value> {
        let (bound, unbound) = registry(bindingSome: values)
        let unknown = values.keys.filter { registry.route(named: $0)?.isExclusion ?? true }.sorted()
        let faults =
            unknown.map { name in
                let hint = registry.route(named: name) == nil ? name.suggestion(from: unbound) : "It is an exclusion."
                return "No route to bind is named \(name.quoted)." + (hint.map { " " + $0 } ?? "")
            } + unbound.map { "The route \($0.quoted) is left unbound." }
        guard faults.isEmpty else { throw RouteFileError(faults.joined(separator: "\n")) }
        return bound
    }

    /// Binds a file that may be newer or older than the app, such as one from a server.
    ///
    /// - Returns: The routes that have a value, and the names of those that were left out for having none. A value
    ///   whose name the file lacks is not used.
    public func registry<Value>(bindingSome values: [String: Value]) -> (
        registry: RouteRegistry<Value>, unbound: [String]
    ) {
        var bound = RouteRegistry<Value>()
        bound.table = registry.table
        bound.targets = registry.targets.map { target in
            guard case .value(let name, _) = target, let value = values[name] else { return .noValue }
            return .value(value)
        }
        let unbound = registry.allRoutes.filter { !$0.isExclusion && values[$0.description] == nil }
        for route in unbound { bound.remove(route.id) }
        return (bound, unbound.map(\.description))
    }

    fileprivate func registry(handlers: [String: Router.Handler]) throws -> RouteRegistry<RouterState.Binding> {
        var bindings: [String: RouterState.Binding] = [:]
        for (name, handler) in handlers {
            let scope = RouterScope(namespace: registry.route(named: name)?.namespace)
            bindings[name] = RouterState.Binding(scope: scope, handler: .immediate(handler))
        }
        return try registry(binding: bindings)
    }
}

extension Router {
    /// Makes a router from a route file, with a handler for each route by name.
    ///
    /// - Throws: ``RouteFileError`` that lists every name which is unknown or left unbound.
    public convenience init(_ file: RouteFile, handlers: [String: Handler]) throws {
        self.init(registry: try file.registry(handlers: handlers))
    }
}

extension MainActorRouter {
    /// Makes a router from a route file, with a handler for each route by name.
    ///
    /// - Throws: ``RouteFileError`` that lists every name which is unknown or left unbound.
    public convenience init(_ file: RouteFile, handlers: [String: Handler]) throws {
        self.init(registry: try file.registry(handlers: handlers.mapValues(Self.isolated)))
    }
}
