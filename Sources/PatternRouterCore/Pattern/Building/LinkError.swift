import Foundation

/// Why a link could not be built.
public struct LinkError: LocalizedError, Hashable, CustomStringConvertible {
    /// The name of the route, or its pattern when it has none.
    public internal(set) var route: String?
    /// The name of the value that is missing or unfit, when the fault lies with one.
    public let parameter: String?
    /// What is wrong, as a sentence.
    public let cause: String
    /// False when the cause is known to quote neither a value nor the link.
    var mayQuoteValues: Bool = true

    /// Makes an error, for a definition that builds links of its own.
    public init(parameter: String? = nil, cause: String) {
        self.parameter = parameter
        self.cause = cause
    }

    /// The route and the cause.
    public var description: String {
        "Cannot build a link" + (route.map { " for route \($0.quoted)" } ?? "") + ". " + cause.printable
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }
}

extension LinkError: ValueQuotingError {
    /// A handler often builds a link from the values of the one that it was given.
    var descriptionWithoutValues: String {
        guard mayQuoteValues else { return description }
        var redacted = LinkError(
            cause: (parameter.map { "The fault is in \($0.quoted). " } ?? "")
                + "The underlying error has the cause and the values.")
        redacted.route = route
        return redacted.description
    }
}
