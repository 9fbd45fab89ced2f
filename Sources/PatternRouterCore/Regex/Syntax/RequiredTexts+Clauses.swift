// A regex requires many texts, and only the telling ones are worth keeping. A text's strength is a guess at how
// few URLs hold it: the number of its bytes, less those that nearly every URL has. A clause is as strong as its
// weakest text, so `https://www.` loses to a list of a thousand hosts.

extension RequiredTexts {
    /// The strength from which a longer text would skip few more subjects.
    static var sufficientStrength: Int { 4 }

    static func strength(ofText text: Text) -> Int {
        var strength = 0
        var letters = 0
        var word: UInt64 = 0
        for byte in text {
            if byte.isLetter {
                (letters, word) = (letters + 1, word &<< 8 | UInt64(byte))
                continue
            }
            if !isCommon(word) { strength += letters }
            if byte != .slash, byte != .dot, byte != .colon, byte != boundary, byte < firstByte { strength += 1 }
            (letters, word) = (0, 0)
        }
        return isCommon(word) ? strength : strength + letters
    }

    private static func isCommon(_ word: UInt64) -> Bool { word != 0 && commonWords.contains(word) }

    /// Each word's bytes are packed into a number, so that comparing takes no loop.
    private static let commonWords: [UInt64] = ["http", "https", "www", "com"].map { (word: String) in
        word.utf8.reduce(0) { $0 << 8 | UInt64($1) }
    }
}

extension RequiredTexts.Clause {
    /// The clause that every subject satisfies.
    static let anything: Self = [[]]

    var isAnything: Bool { contains { $0.isEmpty } }

    /// Whether one of its texts is only a mark, which every folded subject has.
    var isTrivial: Bool { contains { $0.allSatisfy { $0 >= RequiredTexts.firstByte || $0 == RequiredTexts.boundary } } }

    var strength: Int { reduce(Int.max) { Swift.min($0, RequiredTexts.strength(ofText: $1)) } }

    /// Whether a filter can skip most subjects by this clause alone.
    var isTelling: Bool { allSatisfy { $0.count >= 4 } && strength > 0 }

    /// Each text followed by each of the other's.
    func crossed(with other: Self) -> Self {
        if other == .anything { return self }
        if self == .anything { return other }
        var product = Self()
        product.reserveCapacity(count * other.count)
        for left in self {
            for right in other { product.append(left + right) }
        }
        return product
    }

    /// Each text once, in the order first seen.
    var distinct: Self {
        guard count > 1 else { return self }
        guard count > 16 else { return indices.filter { !self[..<$0].contains(self[$0]) }.map { self[$0] } }
        var seen = Set<Element>(minimumCapacity: count)
        return filter { seen.insert($0).inserted }
    }

    /// Drops each text that holds another, since a subject that has it has the other too. That takes quadratic
    /// time, so a long clause only loses its repeats.
    var minimized: Self {
        let texts = distinct
        guard (2...32).contains(texts.count) else { return texts }
        return texts.filter { text in !texts.contains { $0.count < text.count && text.holds($0) } }
    }

    /// Whether a subject that satisfies this clause is known to satisfy the other.
    func implies(_ other: Self) -> Bool {
        guard count * other.count <= 256 else { return self == other }
        return allSatisfy { text in other.contains { text.holds($0) } }
    }
}

extension RequiredTexts.Text {
    fileprivate func holds(_ other: Self) -> Bool {
        guard other.count <= count else { return false }
        return (0...count - other.count).contains { start in other.indices.allSatisfy { self[start + $0] == other[$0] }
        }
    }
}
