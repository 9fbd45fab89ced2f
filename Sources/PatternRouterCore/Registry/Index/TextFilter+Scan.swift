// One scan of a subject: look up each gram, compare the texts filed under it, and check the entries that they trigger.
//
// A long subject can repeat a gram thousands of times, and thousands of entries can share one. So that the two never
// multiply, a scan has an allowance of work. Once that is spent it stops comparing: it follows each gram only once,
// and names every entry that is filed under it. Naming too many is always safe.

extension TextFilter {
    /// Adds the id of every entry whose texts the subject may hold, in any order, unless the list has it already.
    func addCandidates(in subject: Bytes, to ids: inout SmallArray) {
        guard !isEmpty else { return }
        FoldedText.withFolded(subject) { subject in
            pool.withBytes { pool in
                var scan = Scan(subject: subject, pool: pool, after: ids)
                for posting in unfiled where scan.mayHold(RequiredTexts.text(at: Int(posting.text), in: pool)) {
                    scan.check(entries[Int(posting.entry)], addingTo: &ids)
                }
                if !postings.isEmpty { lookUpGrams(scan: &scan, ids: &ids) }
            }
        }
    }

    /// The hot loop. Its unchecked read is safe because `occupied` has a word for every value of `wordBits` bits.
    private func lookUpGrams(scan: inout Scan, ids: inout SmallArray) {
        let (subject, wordBits) = (scan.subject, wordBits)
        occupied.withUnsafeBufferPointer { occupied in
            // The last gram has three bytes, and one of padding.
            for offset in 0..<subject.count - 2 {
                let gram = subject.gram(at: offset)
                let (word, bit) = gram.cell(wordBits: wordBits)
                guard occupied[word] & (1 &<< UInt64(truncatingIfNeeded: bit)) != 0 else { continue }
                follow(gram, at: offset, scan: &scan, ids: &ids)
                if occupied[word] == .max { follow(gram.shortened, at: offset, scan: &scan, ids: &ids) }
            }
        }
    }

    /// Kept out of the hot loop, which then stays in registers: 6% of a lookup among regexes.
    @inline(never)
    private func follow(_ gram: Gram, at offset: Int, scan: inout Scan, ids: inout SmallArray) {
        let isComparing = scan.allowance > 0
        guard isComparing || scan.followedGrams.insert(Int(truncatingIfNeeded: gram.bytes)).inserted else { return }
        var next = buckets[bucket(of: gram)]
        while next >= 0 {
            let posting = postings[Int(next)]
            next = posting.next
            if isComparing { scan.allowance &-= Scan.costOfPosting }
            guard posting.gram == gram else { continue }
            let text = scan.pool.part(RequiredTexts.text(at: Int(posting.text), in: scan.pool))
            if isComparing, !scan.subject.has(text, at: offset &- Int(posting.gramOffset)) { continue }
            scan.check(entries[Int(posting.entry)], addingTo: &ids)
        }
    }

    private struct Scan {
        let subject: FoldedText
        let pool: Bytes
        /// The work that is left, in bytes searched.
        var allowance: Int
        /// The grams that have been followed since the allowance ran out.
        var followedGrams: Set<Int> = []
        /// The ids after the first `shortListLength`, which are looked for in the list and so need no allocation.
        var laterNamed: Set<Int> = []

        static var costOfPosting: Int { 16 }
        private static var shortListLength: Int { 16 }

        init(subject: FoldedText, pool: Bytes, after ids: SmallArray) {
            (self.subject, self.pool) = (subject, pool)
            if ids.count > Self.shortListLength { laterNamed = Set(ids.lazy.map(Int.init)) }
            // Enough for thousands of searches in an ordinary URL, and for 64 in the longest.
            allowance = 64 * (subject.count + 4_096)
        }

        /// Names an entry whose trigger has fired, if it is new and its other clauses may hold.
        mutating func check(_ entry: Entry, addingTo ids: inout SmallArray) {
            for index in 0..<min(ids.count, Self.shortListLength) where ids[index] == entry.id { return }
            if ids.count > Self.shortListLength, laterNamed.contains(Int(entry.id)) { return }
            var offset = Int(entry.clauses.lowerBound)
            while offset < entry.clauses.upperBound {
                let clause = RequiredTexts.clause(at: offset, in: pool)
                offset = clause.upperBound
                if clause.lowerBound == entry.trigger || clause.count > maxSearchedSize { continue }
                guard mayHold(anyOf: clause) else { return }
            }
            if ids.count >= Self.shortListLength { laterNamed.insert(Int(entry.id)) }
            ids.append(entry.id)
        }

        private mutating func mayHold(anyOf clause: Range<Int>) -> Bool {
            var offset = clause.lowerBound
            while offset < clause.upperBound {
                let text = RequiredTexts.text(at: offset, in: pool)
                if mayHold(text) { return true }
                offset = text.upperBound
            }
            return false
        }

        mutating func mayHold(_ text: Range<Int>) -> Bool {
            guard allowance > 0 else { return true }
            allowance &-= subject.count
            return subject.holds(pool.part(text))
        }
    }
}
