// Holds a URL to `allowedSchemes` and `allowedHosts`, both as it is read here and as a browser would read it.
extension RouteOptions {
    /// The part of a URL that keeps every route from seeing it.
    package enum Refusal: Sendable {
        case scheme(String)
        case host(String)
    }

    package func refusal(of request: RouteRequest) throws -> Refusal? {
        allowedHosts == nil && allowedSchemes == nil ? nil : try checkAllowed(request)
    }

    private func checkAllowed(_ request: RouteRequest) throws -> Refusal? {
        let browser = request.differingBrowserReading
        if let allowedSchemes {
            for case let scheme? in [request.scheme, browser?.scheme]
            where !allowedSchemes.contains(where: { $0.asciiLowercased.isIdentical(to: scheme) }) {
                return .scheme(scheme)
            }
        }
        do {
            guard try allowsHost(of: request, exemptingWords: true) else { return .host(request.authority ?? "") }
            guard let browser, try !allowsHost(seenBy: browser) else { return nil }
            return .host(browser.authority ?? "")
        } catch {
            throw RoutingError(error, in: request, route: "allowedHosts")
        }
    }

    private func allowsHost(seenBy browser: BrowserReading) throws -> Bool {
        guard allowedHosts != nil else { return true }
        // A backslash that the browser kept is an ordinary character, and must not end the host here.
        let authority = (browser.authority ?? "").pieces(separatedBy: .backslash).joined(separator: "%5C")
        let origin = (browser.scheme.map { $0 + ":" } ?? "") + "//" + authority
        var settings = settings
        settings.maxURLLength = .max
        let request = try settings.request(for: origin, context: [:])
        return try allowsHost(of: request, exemptingWords: !browser.namesMachine)
    }

    private func allowsHost(of request: RouteRequest, exemptingWords: Bool) throws -> Bool {
        guard let allowedHosts else { return true }
        guard request.parts.authority?.isEmpty == false else { return !request.parts.isWeb }
        if exemptingWords, request.hostIsWord { return true }
        return try allowedHosts.contains { try $0.match(request) != nil }
    }
}

extension RouteRequest {
    /// Whether the host is a first segment that names no machine, as the `user` of `myapp://user/1` is.
    fileprivate var hostIsWord: Bool {
        if settings.hostAsPath == .customSchemes { return hostIsFirstSegment }
        guard hostIsFirstSegment, let host, HostAsPath.automatic.readsAsSegment(host: host, scheme: scheme) else {
            return false
        }
        return !host.unicodeScalars.contains(where: InternationalHost.wideDots.contains)
    }
}
