/// What a caller's base, such as `https://example.com/app`, gives to a link.
struct LinkBase {
    let scheme: String
    /// As written. Nil when there is none, or it is empty.
    let authority: String?
    /// Escaped, and with no last slash, so it is empty for the root.
    let path: String

    init(_ text: String) throws {
        guard let base = try? RequestSettings().request(for: text, context: [:]), let scheme = base.scheme,
            base.parts.query == nil,
            base.parts.fragment == nil, base.percentEncodedPath.utf8.first ?? .slash == .slash
        else {
            throw LinkError(
                cause: "The base \(text.withoutSecrets.quoted) must be a scheme with any host and path, such as "
                    + "myapp:// or https://example.com/app, and can have no query or fragment.")
        }
        self.scheme = scheme
        authority = base.parts.hasAuthorityText ? base.percentEncodedAuthority : nil
        let written = base.percentEncodedPath.utf8
        path =
            written.lastIndex { $0 != .slash }.map { PercentCoding.completeEscapes(in: String(utf8: written[...$0])) }
            ?? ""
    }
}
