/// Writes a text that a regex matches, with given values in its groups, as Django's `reverse` does.
///
/// ```text
/// ^/(?:post|p)/(?<id>\d+)(?:/(?<slug>\w+))?/?$     id = 7     /post/7
/// ```
///
/// Each node gets a draft, made from those of its children. Whether the text really matches is not asked here, since
/// every link is routed before it is handed out.
final class RegexLinkWriter {
    struct Draft {
        /// Escaped for a URL.
        var text: String = ""
        /// How many of the given values it holds.
        var valueCount: Int = 0
        var startsWithValue: Bool = false
        /// Whether it is one branch of a choice whose other is open, as the `-` of `\w|-`.
        var hasOpenAlternative: Bool = false
        /// Why the node cannot be written. That is no error while the node can be left out.
        var fault: LinkError?
    }

    private static var maxLength: Int { 1 << 16 }

    private let tree: RegexTree
    private let subject: RegexRoute.Subject
    private let values: LinkValues
    private let source: ByteScanner
    private let mayHoldSlash: [Bool]
    private let mayHoldEscape: [Bool]
    private let certainNames: [String]
    private let keepsSlashes: Bool
    /// The nodes at which a URL can start.
    private let firstNodes: Set<Int>
    /// By number, each group's name and its node.
    private var groups: [(name: String?, node: Int?)]
    private var drafts: [Draft] = []

    init(_ tree: RegexTree, subject: RegexRoute.Subject, values: LinkValues, keepsSlashes: Bool) {
        (certainNames, self.keepsSlashes) = (tree.certainNames, keepsSlashes)
        (self.tree, self.subject, self.values) = (tree, subject, values)
        (source, firstNodes) = (ByteScanner(tree.source), subject == .url ? Set(tree.firstNodes) : [])
        (mayHoldSlash, mayHoldEscape) = (tree.mayHold(.slash), tree.mayHold(.percent))
        groups = Array(repeating: (nil, nil), count: tree.groupCount + 1)
        for (name, group) in tree.namedGroups { groups[group].name = name }
    }

    func write() throws -> Draft {
        for index in tree.nodes.indices { drafts.append(draft(of: index)) }
        if let fault = drafts[tree.root].fault { throw fault }
        return drafts[tree.root]
    }

    private func draft(of index: Int) -> Draft {
        let node = tree.nodes[index]
        switch node.kind {
        case .empty, .assertion, .lookaround, .callout:
            return Draft()
        case .literal(let characters, _):
            return literal(characters)
        case .set(let set):
            // A bare dot stands for itself, as in `robots.txt`.
            return (tree.writtenCharacter(of: node) ?? set.onlyMember).map { literal([$0]) } ?? unwritable(node)
        case .sequence(let parts):
            return joining(parts)
        case .atomic(let child):
            return drafts[child]
        case .alternation(let branches):
            return choosing(among: branches)
        case .conditional(.group(let number), let yes, let no):
            return drafts[isWritten(group: number) ? yes : no]
        case .conditional(.lookaround, let yes, let no):
            return choosing(among: [yes, no])
        case .repetition(let child, let min, let max, _):
            if min == 0 { return drafts[child].valueCount > 0 || writesScheme(child) ? drafts[child] : Draft() }
            if max != 1, drafts[child].hasOpenAlternative, drafts[child].valueCount == 0 { return unwritable(node) }
            if case .set = tree.nodes[child].kind,
                drafts[child].fault != nil || source.bytes[node.source.lowerBound] == .dot
            {
                return unwritable(node)
            }
            return joining([child], times: min)
        case .capture(let child, let number):
            groups[number].node = index
            return group(number, around: child)
        case .backReference(let number, _):
            guard isWritten(group: number) else { return Draft() }
            return groups[number].node.map { Draft(text: drafts[$0].text, fault: drafts[$0].fault) } ?? unwritable(node)
        }
    }

    private func joining(_ parts: [Int], times: Int = 1) -> Draft {
        var whole = Draft()
        for part in parts {
            whole.valueCount += drafts[part].valueCount
            whole.fault = whole.fault ?? drafts[part].fault
            if whole.text.isEmpty { whole.startsWithValue = drafts[part].startsWithValue }
            // Counts and references can multiply a short regex into gigabytes.
            if times > 1 || parts.count > 1,
                drafts[part].text.utf8.count > (Self.maxLength - whole.text.utf8.count) / times
            {
                whole.fault = LinkError(cause: "The link would be over 64 KiB long.")
            } else {
                whole.text += String(repeating: drafts[part].text, count: times)
            }
        }
        return whole
    }

    /// Of the branches that hold the most values, the first that can be written, and with a scheme if any can.
    private func choosing(among branches: [Int]) -> Draft {
        func merit(_ branch: Int) -> (Int, Int) {
            (drafts[branch].valueCount, writesScheme(branch) ? 2 : drafts[branch].fault == nil ? 1 : 0)
        }
        var best = drafts[branches.reduce(branches[0]) { merit($1) > merit($0) ? $1 : $0 }]
        best.hasOpenAlternative = branches.contains { drafts[$0].fault != nil }
        return best
    }

    /// A link without its scheme opens nothing, so that is written even where it is optional.
    private func writesScheme(_ node: Int) -> Bool {
        firstNodes.contains(node) && drafts[node].fault == nil && drafts[node].text.withBytes(URLParts.schemeLength) > 0
    }

    private func unwritable(_ node: RegexTree.Node) -> Draft {
        let item = source.slice(node.source).shortened
        return Draft(fault: LinkError(cause: "Its regex leaves \(item) open, outside any group that has a value."))
    }

    // MARK: Literal text

    private func literal(_ characters: [UInt32]) -> Draft {
        var bytes: [UInt8] = []
        for character in characters { bytes.append(character: character) }
        let text = bytes.withBytes(EscapedSlash.revealed)
        return Draft(text: subject.isDecoded ? PercentCoding.escape(text, keeping: "!$&'()*+,;=:@/") : text)
    }

    // MARK: Values

    private func value(ofGroup number: Int) -> String? {
        groups[number].name.flatMap { values[$0] } ?? values[String(number)]
    }

    private func isWritten(group number: Int) -> Bool {
        value(ofGroup: number) != nil || certainNames.contains(String(number))
    }

    private func group(_ number: Int, around child: Int) -> Draft {
        if let value = value(ofGroup: number) {
            return Draft(
                text: escaped(value, for: child), valueCount: 1 + drafts[child].valueCount, startsWithValue: true)
        }
        // A group with no name may be there only to hold a choice or other groups.
        var draft = drafts[child]
        guard groups[number].name != nil || (draft.fault != nil && draft.valueCount == 0) else { return draft }
        let name = groups[number].name ?? String(number)
        draft.fault = LinkError(parameter: name, cause: "It needs a value for the group \(name.quoted).")
        return draft
    }

    /// Where a regex sees a value's escapes, a character stays raw where its group could not match the escape.
    private func escaped(_ value: String, for child: Int) -> String {
        let keepsSlashes = keepsSlashes && mayHoldSlash[child]
        guard !subject.isDecoded else { return PercentCoding.escape(value, keeping: keepsSlashes ? "@:/" : "@:") }
        guard mayHoldEscape[child] else { return value }
        var raw = RegexSet(ascii: keepsSlashes ? "//::" : "::")
        for node in tree.nodes.written(from: tree.nodes[child].source.lowerBound, upTo: child) {
            if case .set(let set) = node.kind, !set.contains(UInt32(UInt8.percent)) { raw.insert(named: set) }
            guard case .literal(let characters, _) = node.kind else { continue }
            for character in characters { raw.insert(character...character, caseless: false) }
        }
        return PercentCoding.escape(value) { text, offset in
            text[offset].isUnreserved
                || (text[offset] != .percent && text[offset].isASCII && raw.contains(UInt32(text[offset])))
        }
    }
}
