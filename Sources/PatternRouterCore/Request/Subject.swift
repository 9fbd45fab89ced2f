/// A part of a URL as a pattern's regex sees it: decoded and, for a path, with a slash before every segment.
///
/// The root path is therefore empty. Most parts need no decoding, and their subject is simply a range of the URL.
/// Any other has a decoded copy that remembers where each byte came from, so that a capture is always a range
/// of the URL.
package struct Subject: Sendable {
    /// A range of `copy`, or else of the URL.
    var range: Range<Int>
    var copy: DecodedCopy?
    /// How the text of an untyped value is read from the URL.
    let decoding: Decoding

    package func withBytes<Result>(in url: Bytes, _ body: (Bytes) throws -> Result) rethrows -> Result {
        // The pointer is safe because the copy owns it, and is kept alive until `body` returns.
        defer { withExtendedLifetime(copy) {} }
        return try body((copy?.bytes ?? url).part(range))
    }

    func starts(with text: String, in url: Bytes, ignoringCase: Bool) -> Bool {
        guard text.utf8.count <= range.count else { return false }
        return withBytes(in: url) { bytes in
            text.withNativeBytes { bytes.part($0.indices).equals($0, ignoringCase: ignoringCase) }
        }
    }

    /// Where a range of the subject's bytes, counted from an offset, stands in the URL.
    func origin(of part: Range<Int>, after offset: Int = 0) -> (range: Range<Int>, startsWithAddedSlash: Bool) {
        let start = range.lowerBound &+ offset &+ part.lowerBound
        let end = range.lowerBound &+ offset &+ part.upperBound
        guard let copy else { return (start..<end, false) }
        return (copy.origin(of: start)..<copy.origin(of: end), copy.addsSlash && start == 0 && end > 0)
    }

    /// The decoded segments of a path.
    package func segments(in url: Bytes) -> [String] {
        withBytes(in: url) { path in
            var segments: [String] = []
            segments.reserveCapacity(8)
            var start = 1
            while start <= path.count {
                let end = path.position(of: .slash, in: start..<path.count)
                let segment = path.part(start..<end)
                segments.append(copy == nil ? Decoding.plain.decode(segment) : EscapedSlash.revealed(in: segment))
                start = end + 1
            }
            return segments
        }
    }
}

extension Subject {
    init(_ copy: DecodedCopy, decoding: Decoding) {
        self.init(range: copy.bytes.indices, copy: copy, decoding: decoding)
    }

    /// A host, or a path that has no trailing slash to ignore. With `addsSlash`, it gets a leading one.
    init(_ url: Bytes, range: Range<Int>, decoding: Decoding, addsSlash: Bool = false) {
        guard addsSlash || url.position(of: .percent, in: range) < range.upperBound else {
            let hasPlus = decoding == .escapesAndPlus && url.position(of: .plus, in: range) < range.upperBound
            self.init(range: range, decoding: hasPlus ? decoding : .plain)
            return
        }
        self.init(DecodedCopy(url, range: range, as: .segments, addsSlash: addsSlash), decoding: decoding)
    }

    /// A path, whose leading slash is optional. `isPlain` says that it is known to have no `%` or `+`.
    init(_ url: Bytes, path: Range<Int>, decoding: Decoding, keepsTrailingSlash: Bool = false, isPlain: Bool = false) {
        let dropsLast = !keepsTrailingSlash && !path.isEmpty && url[path.upperBound &- 1] == .slash
        let range = path.lowerBound..<path.upperBound &- (dropsLast ? 1 : 0)
        let addsSlash = !path.isEmpty && url[path.lowerBound] != .slash
        if isPlain, !addsSlash {
            self.init(range: range, decoding: .plain)
        } else {
            self.init(url, range: range, decoding: decoding, addsSlash: addsSlash)
        }
    }

    /// An item's value, in which an escaped slash is a slash like any other.
    init(_ url: Bytes, itemValue range: Range<Int>, decoding: Decoding) {
        guard decoding.changes(url.part(range)) else {
            self.init(range: range, decoding: .plain)
            return
        }
        self.init(DecodedCopy(url, range: range, as: .value(decoding)), decoding: decoding)
    }
}
