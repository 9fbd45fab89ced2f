/// What a URL's `.` and `..` come to. They may also be spelled with `%2e`.
///
/// It is an object, so that the request of a URL with none carries only a nil.
final class DotSegments: Sendable {
    let written: String
    /// The URL with the dot segments of its path resolved. Nil when it has none.
    let resolved: String?
    /// Whether two dots in a row are left in the decoded path, or in that of the fragment.
    let mayClimb: Bool

    /// Nil when no path of the URL has a dot segment, or two dots in a row. `withHost` says that its host is a segment.
    init?(in url: String, _ parts: URLParts, withHost: Bool, resolving: Bool) {
        func paths(of url: Bytes, _ parts: URLParts) -> [Bytes] {
            [url.part(parts.path(withHost: withHost)), url.part(parts.splitFragment(in: url)?.path ?? 0..<0)]
        }
        guard url.withNativeBytes({ paths(of: $0, parts).contains(where: Self.mayBe) }) else { return nil }
        written = url
        resolved = resolving ? url.withNativeBytes { Self.resolvingPath(of: $0, parts) } : nil
        mayClimb = (resolved ?? url).withNativeBytes { url in
            paths(of: url, URLParts(url)).contains { Decoding.escapes.decode($0).offset(ofBytes: "..") != nil }
        }
    }

    private static func resolvingPath(of url: Bytes, _ parts: URLParts) -> String? {
        guard !parts.hasBarePath(in: url), let path = resolving(url.part(parts.path)) else { return nil }
        // An empty host keeps what is left of `/.//a` from being read as the host `a`.
        let emptyHost: [UInt8] = parts.authority == nil && path.starts(with: "//".utf8) ? [.slash, .slash] : []
        var resolved = Array(url)
        resolved.replaceSubrange(parts.path, with: emptyHost + path)
        return String(utf8: resolved)
    }

    /// A quick test, which is true for every text that has a dot segment or two dots in a row.
    static func mayBe(in text: Bytes) -> Bool {
        var previous = UInt8.slash
        for offset in text.indices {
            let byte = text[offset]
            if byte == .dot, previous == .slash || previous == .dot { return true }
            if byte == .percent, PercentCoding.escapedByte(in: text, at: offset) == .dot { return true }
            previous = byte
        }
        return false
    }

    /// The path as the WHATWG URL standard resolves it, or nil when it has no dot segment.
    static func resolving(_ path: Bytes) -> [UInt8]? {
        let segments = path.dropFirst(path.first == .slash ? 1 : 0)
            .split(separator: .slash, omittingEmptySubsequences: false).map { Bytes(rebasing: $0) }
        guard segments.contains(where: { dotCount(of: $0) > 0 }) else { return nil }
        var kept: [Bytes] = []
        for segment in segments {
            switch dotCount(of: segment) {
            case 0: kept.append(segment)
            case 2: _ = kept.popLast()
            default: break
            }
        }
        let endsInDots = dotCount(of: segments[segments.count - 1]) > 0
        return kept.flatMap { [.slash] + $0 } + (endsInDots ? [.slash] : [])
    }

    /// 1 for `.`, 2 for `..`, and 0 for any other segment.
    private static func dotCount(of segment: Bytes) -> Int {
        guard segment.count <= "%2e%2e".utf8.count else { return 0 }
        return ["", ".", ".."].firstIndex(of: Decoding.escapes.decode(segment)) ?? 0
    }
}

extension String {
    /// Whether decoded text would leave its folder, were it used as a file's path.
    var climbs: Bool { utf8.split { $0 == .slash || $0 == .backslash }.contains { $0.elementsEqual("..".utf8) } }
}
