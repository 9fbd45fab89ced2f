import Foundation

/// What a caller asks of a link beside its route and values.
struct LinkRequest {
    var base: String?
    var items: RouteRequest.Items = [:]
    var fragment: String?
    /// Whether the link is to become a `URL`, which has its own spelling of a host beyond ASCII.
    var isForURL: Bool = false

    /// The link that `build` makes for this request, as a `URL` that has exactly its text.
    func url(_ build: (LinkRequest) throws -> BuiltLink) throws -> URL {
        var request = self
        request.isForURL = true
        let link = try build(request)
        guard let url = URL(string: link.text), url.absoluteString.isIdentical(to: link.text) else {
            var error = LinkError(
                cause: "Foundation's URL rejects or changes \(link.text.withoutSecrets.quoted). "
                    + "Use urlString to get its text.")
            error.route = link.route
            throw error
        }
        return url
    }
}

/// The text of a link that has been put together.
struct BuiltLink {
    let text: String
    /// The text without the base's path, which is no part of any route.
    let routedText: String
    /// The route's name, or else its pattern.
    let route: String

    /// An error that says what would become of the link.
    func error(_ fate: String) -> LinkError {
        LinkError(cause: "The link \(routedText.withoutSecrets.quoted) \(fate).")
    }
}
