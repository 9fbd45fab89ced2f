// One host can be written in several ways. A host pattern is tried against the authority as written, and then
// against each other spelling, so the rule is the same for routes, exclusions, `allowedHosts` and the index.
extension RouteRequest {
    private typealias Spelling = [(byte: UInt8, origin: Int)]

    /// The authority with its international labels in their canonical form and, under `normalizesHosts`, without a last
    /// dot or its scheme's default port. For most URLs there is none.
    ///
    /// With `addingDefaults` it also gets the dot or the port that it lacks, for a pattern that may spell one.
    func otherSpellings(of authority: Subject, in url: Bytes, addingDefaults: Bool = false) -> [Subject] {
        let mayHaveOthers = authority.withBytes(in: url) { host in
            InternationalHost.mayBe(in: host)
                || (settings.normalizesHosts && (addingDefaults || host.last == .dot || host.contains(.colon)))
        }
        return mayHaveOthers ? makeOtherSpellings(of: authority, in: url, addingDefaults: addingDefaults) : []
    }

    private func makeOtherSpellings(of authority: Subject, in url: Bytes, addingDefaults: Bool) -> [Subject] {
        let (written, hostLength): (Spelling, Int) = authority.withBytes(in: url) { bytes in
            (bytes.indices.map { (bytes[$0], authority.origin(of: $0..<$0).range.lowerBound) }, bytes.withoutPort.count)
        }
        let end = authority.origin(of: 0..<written.count).range.upperBound
        let (host, port) = (Spelling(written[..<hostLength]), Spelling(written[hostLength...]))
        let hostEnd = port.first?.origin ?? end

        var hosts = [(text: host, end: hostEnd)]
        var ports = [port]
        if let unicode = Self.inUnicode(host) { hosts.append((unicode, hostEnd)) }
        if settings.normalizesHosts, let last = host.last {
            if last.byte == .dot {
                hosts += hosts.map { ($0.text.dropLast(), last.origin) }
            } else if addingDefaults {
                hosts += hosts.map { ($0.text + [(.dot, hostEnd)], hostEnd) }
            }
            if isDefault(port: port.map(\.byte)) {
                if !port.isEmpty { ports.append([]) }
                if addingDefaults, let defaultPort { ports.append(":\(defaultPort)".utf8.map { ($0, end) }) }
            }
        }
        let copies = hosts.flatMap { host -> [DecodedCopy] in
            // The colon stands where the host ends, so that a captured label leaves out a dot that was dropped.
            let withColon: Spelling = host.text + [(.colon, host.end)]
            return ports.map {
                $0.isEmpty ? DecodedCopy(host.text, end: host.end) : DecodedCopy(withColon + $0.dropFirst(), end: end)
            }
        }
        return copies.dropFirst().map { Subject($0, decoding: .escapes) }
    }

    /// The host with each label in its canonical form, or nil when that changes nothing.
    private static func inUnicode(_ host: Spelling) -> Spelling? {
        guard host.count <= InternationalHost.maxLength else { return nil }
        var unicode: Spelling = []
        var rest = host[...]
        while let first = rest.first {
            let label = first.byte == .dot ? rest.prefix(1) : rest.prefix { $0.byte != .dot }
            // An escaped slash is no valid UTF-8, and must not come out as a character that a label may have.
            let text = String(utf8: label.map(\.byte))
            let decoded = text.utf8.elementsEqual(label.map(\.byte)) ? InternationalHost.canonical(label: text) : nil
            unicode += decoded?.utf8.map { ($0, first.origin) } ?? Spelling(label)
            rest = rest.dropFirst(label.count)
        }
        return unicode.elementsEqual(host) { $0.byte == $1.byte } ? nil : unicode
    }

    private var defaultPort: Int? {
        switch scheme {
        case "http", "ws": 80
        case "https", "wss": 443
        default: nil
        }
    }

    /// Whether a port, with its colon, says nothing: it is missing, empty, or the number that the scheme implies.
    private func isDefault(port: [UInt8]) -> Bool {
        port.count <= 1 || defaultPort.map { Int(String(utf8: port.dropFirst())) == $0 } == true
    }
}

extension Bytes {
    /// An authority up to its port.
    var withoutPort: Bytes {
        guard let colon = lastIndex(where: { !$0.isDigit }), self[colon] == .colon else { return self }
        return part(0..<colon)
    }

    /// What the spellings of an authority have in common.
    var withoutPortOrDot: Bytes {
        let host = withoutPort
        return host.last == .dot ? host.part(0..<host.count - 1) : host
    }
}
