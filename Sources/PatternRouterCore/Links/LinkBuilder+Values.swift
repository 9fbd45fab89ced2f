// Finds the route of a value, and writes its fields.
extension LinkBuilder {
    /// Tries the routes that may stand for a value, in order, until one gives a link that reads back as it.
    func link(to given: Any, among isPicked: (RouteEntry) -> Bool = { _ in true }) throws -> BuiltLink {
        let value = ReflectedValue(given)
        var failures: [(error: LinkError, isSure: Bool)] = []
        // A table often keeps a regex for old spellings, ahead of the pattern whose link is wanted.
        var firstOfRegex: BuiltLink?
        var candidates = table.values.candidates(for: value, in: table) { try? learnCase(of: $0) }
        while let entry = candidates.next() {
            guard isPicked(entry) else { continue }
            do {
                guard let link = try tryRoute(entry, for: value) else { continue }
                guard entry.prepared.definition.coverage.innermostRegex != nil else { return link }
                firstOfRegex = firstOfRegex ?? link
            } catch let error as RegistryError {
                // A mistake in the table must come to light, so no later route is tried.
                throw Self.naming(entry.route.description, in: LinkError(cause: error.description))
            } catch {
                guard let error = Self.naming(entry.route.description, in: error) as? LinkError else { throw error }
                failures.append((error, isSure: entry.knowsItsCase))
            }
        }
        if let firstOfRegex { return firstOfRegex }
        throw (failures.first(where: \.isSure) ?? failures.first)?.error ?? Self.noRoute(for: value)
    }

    /// Nil when the route does not stand for the value.
    private func tryRoute(_ entry: RouteEntry, for value: ReflectedValue) throws -> BuiltLink? {
        func writeFields() throws -> (LinkValues, arguments: [[Any]])? {
            guard let arguments = try value.arguments(for: entry.mappings[...]) else { return nil }
            var values = LinkValues(for: entry.prepared.fields)
            for (mapping, own) in zip(entry.mappings, arguments) {
                for (field, value) in zip(mapping.fields, own) {
                    try field.write(value, with: ValueWriter(entry: entry), to: &values)
                }
            }
            return (values, arguments)
        }
        // At first only the types of the fields tell. Once its case is known, the route may prove to be of another.
        if !entry.knowsItsCase, let (values, _) = try writeFields() { try learnCase(of: entry, from: values) }
        guard let (values, arguments) = try writeFields() else { return nil }
        return try verifiedLink(to: entry, values: values, standingFor: .value(value, arguments: arguments))
    }

    /// Has a route make a value, from which its mappings learn their cases. Without values, typical ones are tried.
    ///
    /// They go by way of a link, so that the route's functions get them only if its definition matches that.
    package func learnCase(of entry: RouteEntry, from given: LinkValues? = nil) throws {
        var values = given ?? LinkValues(for: entry.prepared.fields)
        for field in entry.prepared.fields where given == nil && field.presence != .optional {
            values.set([field.defaultValue?.value.texts[0] ?? field.type?.typicalText ?? "1"], named: field.name)
        }
        let request = try table.request(for: assemble(write(values, for: entry), values: values, for: entry).routedText)
        guard let captures = try entry.match(request, budget: .ofThisThread(request.settings.limits)) else { return }
        let match = RouteMatch(request: request, captures: captures, entry: entry)
        var child: [Any] = []
        for mapping in entry.mappings.reversed() {
            guard let value = try mapping.learn(from: match, child: child) else { return }
            child = [value]
        }
    }

    private static func noRoute(for value: ReflectedValue) -> LinkError {
        var (title, innermost) = ("\(type(of: value.value))", value)
        while title.utf8.count < 200, let parts = innermost.parts {
            title += "." + parts.enumCase.name
            guard let inner = innermost.inner else { break }
            innermost = inner
        }
        let last = innermost.value
        let lacksReflection =
            innermost.parts == nil && Mirror(reflecting: last).displayStyle == .enum
            && !(last is any RawRepresentable || last is any CustomReflectable)
        var error = LinkError(
            cause: lacksReflection
                ? "The cases of \(type(of: last)) have no names in this build. Set Xcode's Reflection Metadata "
                    + "Level to All, or give its routes read: and write:, which need no reflection."
                : "No route stands for this value of \(title). Add one with add(_:case:). A route whose case: is a "
                    + "closure, or that was added with value: or make:, needs write: to build links.")
        error.mayQuoteValues = false
        return error
    }
}
