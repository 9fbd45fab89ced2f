import Foundation

// What the fields of a typed route add to explanations and warnings.
extension RouteEntry {
    var caseFields: [CaseField] { mappings.flatMap(\.fields) }

    /// Why a URL that the definition matches gives no value, from the first field that does not convert.
    func conversionFault(for request: RouteRequest) -> String? {
        guard let captures = try? match(request, budget: .ofThisThread(request.settings.limits)) else { return nil }
        let match = RouteMatch(request: request, captures: captures, entry: self)
        for field in caseFields {
            do {
                _ = try field.read(match)
            } catch let error as ParameterError {
                let subject = "the parameter \(error.name.quoted) "
                if let text = error.text { return subject + "is \(text.quoted), which is no \(error.wantedType)" }
                let fix = field.takesWholeMatch ? ". " + Self.fix(forRequiredKey: error.name) : ""
                return subject + "is missing, and is needed as \(error.wantedType)" + fix
            } catch {
                return nil
            }
        }
        return nil
    }

    /// Whether the fields are sure to convert for every URL that both this entry and a later one match.
    func convertsEveryURL(of later: RouteModel, options: RouteOptions) -> Bool {
        if caseFields.allSatisfy({ $0.takesEveryValue(of: prepared.fields[$0.name]) }) { return true }
        if prepared.pattern.isIdentical(to: later.entry.prepared.pattern) {
            return caseFields.elementsEqual(later.entry.caseFields) { $0.type == $1.type }
        }
        let isOneLink = later.regex == nil && later.path.allSatisfy { $0.isSeparator || [$0].literalText != nil }
        guard isOneLink, later.syntax.declaredNames.isEmpty, let link = later.sample(options: options) else {
            return false
        }
        return conversionFault(for: link) == nil
    }

    /// Names that are in another order than their case's labels. Only a value shows those, so one is made.
    func labelMistake(in routes: RouteSnapshot) -> TableCheck.Finding? {
        // A user's function is not called unless the check needs it.
        guard mappings.contains(where: { $0.isUnknown && $0.fields.count > 1 }) else { return nil }
        for variant in 0..<SampleLinks.variants where !knowsItsCase {
            do {
                var values = LinkValues(for: prepared.fields)
                for field in caseFields {
                    guard let value = SampleValue(of: field, in: self, variant: variant).value else { return nil }
                    try field.write(value, with: ValueWriter(entry: self), to: &values)
                }
                try LinkBuilder(routes, base: nil).learnCase(of: self, from: values)
            } catch let error as RegistryError {
                return (.likelyMistake, error.cause, error.fix ?? "")
            } catch {
                continue
            }
        }
        return nil
    }

    /// Keys that a `Codable` struct requires, though the route lets a link leave them out.
    var unstatedKeys: TableCheck.Finding? {
        // A plugin may capture more than it states.
        guard prepared.definition.coverage.isExact, let field = caseFields.first(where: \.takesWholeMatch) else {
            return nil
        }
        let keys = SampleValue(of: field, in: self).requiredNames.filter { name in
            !prepared.fields.contains { $0.name == name && ($0.presence != .optional || $0.source == .condition) }
        }
        guard let first = keys.first else { return nil }
        return (
            .likelyMistake,
            "It misses every link that lacks \(keys.map(\.quoted).joined(separator: " or ")), which \(field.type) requires.",
            Self.fix(forRequiredKey: first) + " If links must have it, say so in the pattern: ?:\(first.excerpt)."
        )
    }

    private static func fix(forRequiredKey key: String) -> String {
        "Swift's decoder ignores a property's initial value, so make the property optional, or give the pattern a "
            + "default: ?(:[\(key.excerpt)=…])."
    }
}

extension CaseField {
    /// Whether every text that the pattern lets through converts.
    fileprivate func takesEveryValue(of field: RouteField?) -> Bool {
        guard !takesWholeMatch else { return false }
        var element = type
        while let container = element as? any ValueContainer.Type { element = container.elementType }
        if element == String.self || field?.defaultValue?.coversUnfit == true { return true }
        return switch field?.type?.kind {
        case .int: element == Int.self || element == Int64.self || element == Double.self
        case .number, .double: element == Double.self
        case .bool: element == Bool.self
        case .uuid: element == UUID.self
        case .date: element == Date.self
        case .url, .webURL: element == URL.self
        case .custom(let custom): element == custom.valueType
        default: false
        }
    }
}
