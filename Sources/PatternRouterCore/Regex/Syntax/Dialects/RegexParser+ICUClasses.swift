// ICU's classes, which nest and have operators: `[[a-z][0-9]]`, `[a-z&&[^aeiou]]` and `[\w--\d]`.
extension RegexParser {
    /// Reads a class, from its `[`. The operators are taken from the left, and bind less tightly than a union.
    mutating func readICUClass(depth: Int = 0) throws(Failure) -> RegexSet {
        let (start, posixEnd) = (scanner.offset, scanner.isAt("[:") ? scanner.endOfPOSIXClass : nil)
        guard depth < 32 else { throw invalid("classes are nested over 32 deep", at: start) }
        scanner.offset += posixEnd == nil ? 1 : 2
        let isNegated = scanner.skip("^")
        if let posixEnd {
            let set = try icuSet(named: scanner.slice(scanner.offset..<posixEnd - 2), at: start)
            scanner.offset = posixEnd
            return isNegated ? set.inverted : set
        }
        var set = try readOperand(ofClassAt: start, depth: depth, isFirst: true)
        while !scanner.skip("]") {
            let isDifference = scanner.isAt("--")
            scanner.offset += 2
            let other = try readOperand(ofClassAt: start, depth: depth, isFirst: false)
            // What is outside an intersection is outside either set.
            set = set.inverted
            try insert(isDifference ? other : other.inverted, into: &set, at: start)
            set = set.inverted
        }
        return isNegated ? set.inverted : set
    }

    private var isAtOperator: Bool { scanner.isAt("--") || scanner.isAt("&&") }

    private mutating func readOperand(ofClassAt classStart: Int, depth: Int, isFirst: Bool) throws(Failure) -> RegexSet
    {
        guard !isAtOperator, isFirst || scanner.current?.isOne(of: "]-&") != true else {
            throw invalid("an operator needs a set on each side", at: scanner.offset)
        }
        var set = RegexSet()
        repeat {
            let start = scanner.offset
            // ICU reads these by what comes before them.
            if scanner.isAt("-[") || scanner.isAt("&[") || (scanner.isAt("&-") && !scanner.isAt("&-]")) {
                throw invalid(
                    "this is ambiguous", at: start, fix: "Double an operator, or write \\- or \\& for the sign.")
            }
            var member = RegexSet()
            switch scanner.isAt("[")
                ? .set(try readICUClass(depth: depth + 1)) : try readDialectMember(ofClassAt: classStart)
            {
            case .set(let named):
                member = named
            case .character(let low):
                // ICU adds the other cases only after it has applied the operator.
                guard isFirst || !options.contains(.caseless) else {
                    throw unsupported("ignoring case after an operator, outside [ ]", at: start)
                }
                let isRange = scanner.isAt("-") && scanner.peek(1)?.isOne(of: "]-[") == false && scanner.skip("-")
                guard
                    case .character(let high) = isRange
                        ? try readDialectMember(ofClassAt: classStart) : .character(low), low <= high
                else { throw rangeOfSet(at: start) }
                try insert(low...high, into: &member, at: start)
            }
            try insert(member, into: &set, at: start)
        } while !scanner.isAt("]") && !isAtOperator
        return set
    }

    private mutating func insert(_ other: RegexSet, into set: inout RegexSet, at start: Int) throws(Failure) {
        classWork += other.ranges.count + (set.isNegated ? set.ranges.count : 0)
        guard classWork <= Self.maxClassWork, set.formUnion(other) else {
            throw unsupported("so complex a class", at: start)
        }
    }

    /// The set of `\p{name}` or `[:name:]`, or of an escape by its letter.
    func icuSet(named name: String, at start: Int) throws(Failure) -> RegexSet {
        let space = UnicodeCategories(.spaceSeparator)
        let known: RegexSet? =
            switch name.utf8.count > 2 ? name.asciiLowercased : name {
            case "d", "digit": .digit(unicode: true)
            case "h", "blank": RegexSet(ascii: "\t\t  ", beyond: space)
            case "s", "space": RegexSet(ascii: "\t\r  ", beyond: [space, .verticalSpace])
            case "v": .verticalSpace
            case "w", "word": .icuWord
            case "alpha": RegexSet(.alphabetic)
            case "alnum": RegexSet([.alphabetic, .digit])
            default: UnicodeCategories(named: name == "punct" ? "P" : name).map(RegexSet.init)
            }
        guard var set = known, !options.contains(.caseless) || !["Lu", "Ll", "Lt"].contains(name) else {
            throw unsupported(known == nil ? "this property" : "a caseless \\p{\(name)}", at: start)
        }
        // One mark has a letter as its other case.
        if options.contains(.caseless), set.contains(0x345) != set.contains(0x3B9) {
            for variant in CaseFolding.variants(of: 0x345) { set.insert(variant...variant, caseless: false) }
        }
        return set
    }
}
