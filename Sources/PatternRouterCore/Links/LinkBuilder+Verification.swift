// Routes a link that has been assembled, and refuses it unless it comes back with what it was built from.
extension LinkBuilder {
    /// What a link must read back as.
    enum Goal {
        /// A match of its own route, with the same texts.
        case texts
        /// A value, which the route's mappings have taken apart into these arguments.
        case value(ReflectedValue, arguments: [[Any]])
    }

    func verify(_ link: BuiltLink, values: LinkValues, standsFor goal: Goal) throws {
        let (match, answer) = try readBack(link, for: goal)
        switch goal {
        case .texts:
            guard match.entry === link.entry else {
                throw link.error("would go to route \(match.entry.route.description.quoted)")
            }
            try values.check(areReadBy: match)
        case .value(let wanted, let arguments):
            var found: ReflectedValue?
            if case .value(let value) = answer {
                if match.slot == link.entry.slot, ValueIdentity.areEqual(value, wanted.value) { return }
                found = ReflectedValue(value)
            }
            if let found, try found.isSame(as: wanted) ?? fields(arguments, of: link.entry, areReadFrom: match) {
                return
            }
            guard match.slot == link.entry.slot else {
                let otherCase = found?.enumCase == wanted.enumCase ? nil : found?.parts?.enumCase
                let other = otherCase.map { ", which stands for ." + $0.name } ?? ""
                throw link.error("would go to route \(match.entry.route.description.quoted)\(other)")
            }
            if case .write = link.entry.mappings.last?.inverse {
                throw link.error("would read back as another value. The route's read: does not undo its write:")
            }
            throw link.error("would read back as another value. If the route's case: is a closure, it needs write:")
        }
    }

    /// The match at which the search for a link would end. It throws when there is none.
    private func readBack(_ link: BuiltLink, for goal: Goal) throws -> (RouteMatch, RouteSnapshot.Answer) {
        var search = RouteSearch()
        var wasMatched = false
        while let match = try search.next(for: link.routedText, in: table) {
            wasMatched = wasMatched || match.entry === link.entry
            guard let answer = try answer(to: match, for: goal) else { continue }
            if case .handler = answer, isAssumedToDecline(match.entry, before: link.entry) { continue }
            return (match, answer)
        }
        guard !wasMatched else { throw link.error("matches the route, which makes no value from it") }
        switch search.end {
        case .excluded(let exclusion):
            throw link.error("would be stopped by the exclusion \(exclusion.route.description.quoted)")
        case .refused(.host): throw link.error("has a host that is not allowed")
        case .refused(.scheme): throw link.error("has a scheme that is not allowed")
        case .exhausted: throw link.error("would not match the route. " + (try reasonForMiss(of: link)))
        }
    }

    private func answer(to match: RouteMatch, for goal: Goal) throws -> RouteSnapshot.Answer? {
        do {
            guard case .texts = goal else { return try routes.answer(match) }
            // A typed route's value depends on the link alone, so it can be asked. A named link runs no other closure.
            return try match.entry.mappings.isEmpty || routes.takes(match) ? .handler : nil
        } catch {
            throw RoutingError(error, in: match)
        }
    }

    /// Whether an earlier route that can decline is taken to do so, as otherwise `entry` could never be reached.
    private func isAssumedToDecline(_ earlier: RouteEntry, before entry: RouteEntry) -> Bool {
        earlier !== entry && routes.canDecline(earlier.slot)
            && (earlier.prepared.pattern.isIdentical(to: entry.route.pattern)
                || earlier.prepared.definition.coverage.isCatchAll)
    }

    /// Whether a match of the same route has these fields, for a value that cannot be compared whole.
    private func fields(_ arguments: [[Any]], of entry: RouteEntry, areReadFrom match: RouteMatch) throws -> Bool {
        guard case .write = entry.mappings.last?.inverse, match.slot == entry.slot else { return false }
        return try zip(entry.mappings, arguments).allSatisfy { mapping, values in
            try zip(mapping.fields, values).allSatisfy { try ValueIdentity.compare($0.read(match), $1) != false }
        }
    }

    private func reasonForMiss(of link: BuiltLink) throws -> String {
        let (request, definition) = (
            link.entry.view(of: try table.request(for: link.routedText)), link.entry.prepared.definition
        )
        guard let captures = try definition.match(request) else {
            return try definition.explainMiss(request).map { "There, " + $0.text } ?? "No reason is known"
        }
        return request.mayClimb && captures.hasClimbingValue
            ? #"A value of a path cannot hold ".." between slashes"#
            : "Its scheme's namespace does not fall back to the global routes"
    }
}

extension LinkValues {
    /// Throws unless a match has these values, and has captured no others.
    fileprivate func check(areReadBy match: RouteMatch) throws {
        let found = MatchValues(match)
        var wanted = values.filter { !$0.texts.isEmpty }
        // A regex's value fills the groups inside its own too.
        if match.captures.groups == nil {
            wanted = match.captures.names.filter { all($0).isEmpty }.map { Value(name: $0) } + wanted
        }
        for value in wanted {
            let capture = match.group(named: value.name) ?? found.capture(named: value.name)
            let texts = value.name == Self.wildcardKey ? match.wildcard : capture?.texts ?? []
            guard !texts.elementsEqual(value.texts, by: { $0.isIdentical(to: $1) }) else { continue }
            // A text that is not in the quoted part of the link may be a secret of its query.
            let link = match.url.withoutSecrets
            let isShown = texts.count == 1 && link.withBytes(Decoding.escapes.decode).offset(ofBytes: texts[0]) != nil
            let reading = texts.isEmpty ? "nothing" : isShown ? texts[0].quoted : "another value"
            throw LinkError(
                parameter: value.spelling,
                cause: "In \(link.quoted), \(value.spelling.quoted) would read back as \(reading), not as given.")
        }
    }
}
