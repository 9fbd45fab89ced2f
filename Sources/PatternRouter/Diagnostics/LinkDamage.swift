import Foundation

/// A common way in which a link is damaged between its sender and the app.
///
/// Each kind is undone in turn and the link is routed again, so that it is named for a definition of any kind.
struct LinkDamage {
    private let url: String
    private let settings: RequestSettings
    /// What has to change, as the end of "it would match …".
    private let change: String

    /// The reason for each entry that takes the link once one kind of damage is undone.
    static func reasons(for request: RouteRequest, in table: RouteTable) -> [ObjectIdentifier: MissReason] {
        var reasons: [ObjectIdentifier: MissReason] = [:]
        for repair in repairs(in: request) {
            var adjusted = table
            adjusted.options.settings = repair.settings
            var search = RouteSearch()
            guard let entry = try? search.next(for: repair.url, in: adjusted)?.entry,
                reasons[ObjectIdentifier(entry)] == nil
            else {
                continue
            }
            // A route that matches the link as it is was passed for another reason, unless no route was tried.
            let isRefused = (try? table.options.refusal(of: request)) != nil
            guard isRefused || (try? entry.prepared.definition.match(request)) == nil else { continue }
            reasons[ObjectIdentifier(entry)] = MissReason("it would match " + repair.change, distance: 0)
        }
        return reasons
    }

    private static func repairs(in request: RouteRequest) -> [LinkDamage] {
        var repairs: [LinkDamage] = []
        func add(_ url: String, _ change: String, adjusting adjust: (inout RequestSettings) -> Void = { _ in }) {
            var settings = request.settings
            adjust(&settings)
            repairs.append(LinkDamage(url: url, settings: settings, change: change))
        }
        let url = request.url
        if !withoutEntities(url).isIdentical(to: url) {
            add(withoutEntities(url), "with & for each &amp;, which is HTML's way to write it")
        }
        let punctuation = url.utf8.reversed().prefix { $0.isOne(of: ".,;:!?)]>\"'") }.count
        for count in stride(from: 1, through: min(punctuation, 3), by: 1) {
            let ending = String(utf8: url.utf8.suffix(count)).quoted
            add(
                String(utf8: url.utf8.dropLast(count)),
                "without the last \(ending), which may belong to a sentence around the link")
        }
        if !request.settings.normalizesHosts, let authority = request.authority {
            let extra = authority.utf8.last == .dot ? "last dot" : "default port"
            add(url, "without the host's \(extra) (see normalizesHosts)") { $0.normalizesHosts = true }
        }
        if request.settings.hostAsPath == .automatic, !request.hostIsFirstSegment, let host = request.authority {
            add(url, "if the host \(host.quoted) were the first segment (see hostAsPath's customSchemes)") {
                $0.hostAsPath = .customSchemes
            }
        }
        let readable = withTextBeyondASCIIDecoded(url)
        let forms = [
            ("composed", readable.precomposedStringWithCanonicalMapping),
            ("decomposed", readable.decomposedStringWithCanonicalMapping),
        ]
        for (form, text) in forms where !text.isIdentical(to: readable) {
            add(text, "if the URL's accents were in another Unicode form (\(form)), which looks the same")
        }
        return repairs
    }

    private static func withoutEntities(_ url: String) -> String {
        let pieces = url.utf8.split(separator: .ampersand, omittingEmptySubsequences: false)
        let mended = pieces.enumerated().map { index, piece in
            var piece = piece
            while index > 0,
                let entity = ["amp;", "amp%3B", "#38;", "#038;"].first(where: { piece.starts(with: $0.utf8) })
            {
                piece = piece.dropFirst(entity.utf8.count)
            }
            return String(utf8: piece)
        }
        return mended.joined(separator: "&")
    }

    private static func withTextBeyondASCIIDecoded(_ url: String) -> String {
        var output: [UInt8] = []
        url.withBytes { bytes in
            PercentCoding.forEachByte(in: bytes) { byte, offset, wasEscaped in
                if wasEscaped, byte.isASCII { output += bytes[offset..<offset + 3] } else { output.append(byte) }
            }
        }
        return String(utf8: output)
    }
}
