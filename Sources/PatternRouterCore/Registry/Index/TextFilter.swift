/// A prefilter: it scans a subject once, and names the entries whose required texts the subject may hold.
///
/// One clause of each entry is its trigger. Each text of that clause is filed in a hash table under one of its
/// grams, which are its runs of four bytes. A scan looks up every gram of the subject, and compares the texts that
/// are filed there. Only when a trigger is found are the entry's other clauses searched for.
///
/// A trigger should be rare in subjects, and subjects resemble the regexes that are written for them. So the filter
/// counts the grams of all its texts, and picks the rarest. That steers it from `.com` in one table and from
/// `/api/` in another. Each time the filter doubles, every trigger is picked again with the counts so far.
///
/// There is no removal: the owner ignores dead ids, or makes a new filter.
///
/// It is a class because copying a struct for each scan adds a tenth to a miss. `@unchecked` is safe because its owner
/// changes only a filter that nothing else refers to, and no access overlaps a change.
final class TextFilter: @unchecked Sendable {
    struct Entry {
        let id: Int32
        /// Where its clauses lie in `pool`.
        let clauses: Range<Int32>
        /// Where the trigger's clause starts in `pool`.
        var trigger: Int32 = 0
    }

    /// One text of a trigger.
    struct Posting {
        var gram: Gram = Gram(bytes: 0)
        /// Where the gram is in the text.
        var gramOffset: UInt8 = 0
        /// Where the encoded text starts in `pool`.
        let text: Int32
        /// An index in `entries`.
        let entry: Int32
        /// The next posting in the same bucket, or -1.
        var next: Int32 = -1
    }

    /// A clause of more bytes than this has too many texts to search for one by one. It counts only as a trigger.
    static var maxSearchedSize: Int { 400 }
    /// Neighbouring cells share a bucket, since few cells are in use.
    static var cellsPerBucket: Int { 16 }
    /// Lets a scan read the pool eight bytes at a time, with no test for its end.
    static var poolPadding: Int { 8 }

    /// The encoded clauses of all entries, then `poolPadding` zeros.
    @exclusivity(unchecked) private(set) var pool: [UInt8] = []
    @exclusivity(unchecked) private(set) var entries: [Entry] = []
    @exclusivity(unchecked) private(set) var postings: [Posting] = []
    /// The postings that have no gram, being openings or texts of one or two bytes. Every scan checks them.
    @exclusivity(unchecked) private(set) var unfiled: [Posting] = []
    /// A bit for each cell, set when a posting's gram hashes to it. Most grams of a subject get no further.
    @exclusivity(unchecked) private(set) var occupied: [UInt64] = []
    /// The first posting of each bucket, or -1.
    @exclusivity(unchecked) private(set) var buckets: [Int32] = []
    /// For each cell, how many grams in `pool` hash to it.
    @exclusivity(unchecked) private var counts: [UInt16] = []
    /// `occupied` has two to this power of words.
    @exclusivity(unchecked) private(set) var wordBits: Int = 0

    func copy() -> TextFilter {
        let copy = TextFilter()
        (copy.pool, copy.entries, copy.postings, copy.unfiled) = (pool, entries, postings, unfiled)
        (copy.occupied, copy.buckets, copy.counts, copy.wordBits) = (occupied, buckets, counts, wordBits)
        return copy
    }

    var isEmpty: Bool { entries.isEmpty }

    /// Adds an entry. Its texts must not be empty, and its id must be new.
    func insert(_ texts: RequiredTexts, id: Int32) {
        precondition(!texts.isEmpty, "An entry that requires nothing cannot be filtered")
        if !isEmpty { pool.removeLast(Self.poolPadding) }
        entries.append(Entry(id: id, clauses: Int32(pool.count)..<Int32(pool.count + texts.encoded.count)))
        pool += texts.encoded
        pool += repeatElement(0, count: Self.poolPadding)
        var pending = entries.indices.suffix(1)
        if pool.count > counts.count {
            resetTables()
            pending = entries.indices
        }
        let pool = pool
        pool.withBytes { pool in
            for entry in pending { countGrams(of: entries[entry], in: pool) }
            for entry in pending { fileTrigger(of: entry, in: pool) }
        }
    }

    func bucket(of gram: Gram) -> Int { gram.index(wordBits: wordBits) / Self.cellsPerBucket }

    private func resetTables() {
        // There are more cells than bytes in the pool, and at least 4,096.
        wordBits = max(12, Int.bitWidth - pool.count.leadingZeroBitCount) - 6
        counts = Array(repeating: 0, count: 64 << wordBits)
        occupied = Array(repeating: 0, count: counts.count / 64)
        buckets = Array(repeating: -1, count: counts.count / Self.cellsPerBucket)
        (postings, unfiled) = ([], [])
    }

    private func countGrams(of entry: Entry, in pool: Bytes) {
        Self.forEachClause(of: entry, in: pool) { clause in
            Self.forEachText(of: clause, in: pool) { text in
                Gram.forEach(of: text, in: pool) { gram, _ in
                    let cell = gram.index(wordBits: wordBits)
                    if counts[cell] < .max { counts[cell] += 1 }
                }
            }
        }
    }

    private func fileTrigger(of entry: Int, in pool: Bytes) {
        var best: (clause: Range<Int>, cost: Int64) = (0..<0, .max)
        Self.forEachClause(of: entries[entry], in: pool) { clause in
            let cost = cost(ofTrigger: clause, in: pool)
            if cost < best.cost { best = (clause, cost) }
        }
        entries[entry].trigger = Int32(best.clause.lowerBound)
        Self.forEachText(of: best.clause, in: pool) { text in
            var posting = Posting(text: Int32(text.lowerBound - 1), entry: Int32(entry))
            guard let rarest = rarestGram(of: text, in: pool) else { return unfiled.append(posting) }
            (posting.gram, posting.gramOffset) = (rarest.gram, UInt8(rarest.offset))
            let (word, bit) = rarest.gram.cell(wordBits: wordBits)
            occupied[word] |= text.count < Gram.length ? .max : 1 << UInt64(bit)
            let bucket = bucket(of: rarest.gram)
            posting.next = buckets[bucket]
            buckets[bucket] = Int32(postings.count)
            postings.append(posting)
        }
    }

    /// A guess at how often a clause would fire.
    private func cost(ofTrigger clause: Range<Int>, in pool: Bytes) -> Int64 {
        var cost: Int64 = 0
        var textCount: Int64 = 0
        Self.forEachText(of: clause, in: pool) { text in
            // A text with no gram costs a search in every scan, which is worse than the commonest gram.
            cost += Int64(rarestGram(of: text, in: pool)?.count ?? 1 << 20)
            // Subjects hold three bytes by chance far more often than the counts suggest.
            if text.count < Gram.length { cost += 32 }
            textCount += 1
        }
        // A long clause is lost unless it is the trigger, so it is charged for less than one average text.
        return clause.count > Self.maxSearchedSize ? cost / textCount / 8 : cost
    }

    private func rarestGram(of text: Range<Int>, in pool: Bytes) -> (gram: Gram, offset: Int, count: Int)? {
        var rarest: (gram: Gram, offset: Int, count: Int)?
        Gram.forEach(of: text, in: pool) { gram, offset in
            let count = Int(counts[gram.index(wordBits: wordBits)])
            if count < rarest?.count ?? .max { rarest = (gram, offset, count) }
        }
        return rarest
    }

    private static func forEachClause(of entry: Entry, in pool: Bytes, _ body: (Range<Int>) -> Void) {
        var offset = Int(entry.clauses.lowerBound)
        while offset < entry.clauses.upperBound {
            let clause = RequiredTexts.clause(at: offset, in: pool)
            body(clause)
            offset = clause.upperBound
        }
    }

    private static func forEachText(of clause: Range<Int>, in pool: Bytes, _ body: (Range<Int>) -> Void) {
        var offset = clause.lowerBound
        while offset < clause.upperBound {
            let text = RequiredTexts.text(at: offset, in: pool)
            body(text)
            offset = text.upperBound
        }
    }
}
