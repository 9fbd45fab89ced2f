import Foundation

// What the fields of a typed route add to explanations and warnings.
extension RouteEntry {
    private var fields: [RouteField] { mappings.flatMap(\.fields) }

    /// The error of the first field that a match gives no value for.
    func conversionError(for request: RouteRequest) -> ParameterError? {
        guard let captures = try? match(request, budget: .ofThisThread(request.settings.limits)) else { return nil }
        let match = RouteMatch(request: request, captures: captures, entry: self)
        for field in fields {
            do { _ = try field.read(match) } catch { return error as? ParameterError }
        }
        return nil
    }

    /// Whether the fields are sure to convert for every URL that both this entry and a later one match.
    func convertsEveryURL(of later: RouteModel, options: RouteOptions) -> Bool {
        if fields.allSatisfy({ $0.takesEveryValue(in: prepared.layout) }) { return true }
        if prepared.pattern.isIdentical(to: later.entry.prepared.pattern) {
            return fields.elementsEqual(later.entry.fields) { $0.type == $1.type }
        }
        let isOneLink = later.regex == nil && later.path.allSatisfy { $0.isSeparator || [$0].literalText != nil }
        guard isOneLink, later.syntax.declaredNames.isEmpty, let link = later.sample(options: options) else {
            return false
        }
        return conversionError(for: link) == nil
    }

    /// Names that are in another order than their case's labels. Only a value shows those, so a sample is made.
    var labelMistake: TableCheck.Finding? {
        var child: [Any] = []
        for (depth, mapping) in mappings.enumerated().reversed() {
            // A user's function is not called with a made-up value unless a label check needs it.
            guard mappings[...depth].contains(where: \.needsLabelCheck) else { return nil }
            let samples = mapping.fields.compactMap { $0.sample(in: self) }
            var value = mapping.make(samples + child)
            if case .constant(let constant, _) = mapping.inverse { value = constant }
            guard let value else { return nil }
            do { try mapping.checkLabels(of: EnumValue(value)) } catch {
                return (.likelyMistake, error.cause, error.fix ?? "")
            }
            child = [value]
        }
        return nil
    }
}

extension RouteField {
    /// The type inside any optional or list.
    private var elementType: Any.Type {
        var element = type
        while let container = element as? any ValueContainer.Type { element = container.elementType }
        return element
    }

    /// Whether every text that the pattern lets through converts.
    fileprivate func takesEveryValue(in layout: CaptureLayout) -> Bool {
        guard source != .wholeMatch else { return false }
        if elementType == String.self || layout.defaultValue(named: name)?.coversUnfit == true { return true }
        return switch layout.type(named: name)?.kind {
        case .int: elementType == Int.self || elementType == Int64.self || elementType == Double.self
        case .number, .double: elementType == Double.self
        case .bool: elementType == Bool.self
        case .uuid: elementType == UUID.self
        case .date: elementType == Date.self
        case .url, .webURL: elementType == URL.self
        case .custom(let custom): elementType == custom.valueType
        default: false
        }
    }

    /// Some value of the field's type: one that a link could give, if a sample text converts.
    fileprivate func sample(in entry: RouteEntry) -> Any? {
        let own = [entry.prepared.layout.type(named: name)?.kind].compactMap { $0 }
        let kinds = own + entry.types.map(\.kind) + [.int(1...1), .string, .uuid, .date, .url]
        let texts = kinds.map { [SampleLinks().value(of: $0).withBytes(Decoding.escapes.decode)] }
        // With no text, an optional is nil and a list is empty.
        for texts in texts + [[]] {
            var captures = RouteCaptures()
            if !texts.isEmpty { captures.set(name, texts: texts) }
            if let request = try? RouteRequest(""),
                let value = try? read(RouteMatch(request: request, captures: captures, entry: entry))
            {
                return value
            }
        }
        return firstCase
    }

    /// The first case of an enum with raw values, whose texts cannot be guessed.
    private var firstCase: Any? {
        func zero<Value>(of type: Value.Type) -> Any? {
            guard type is any RawRepresentable.Type, _isPOD(type), MemoryLayout<Value>.size <= 2 else { return nil }
            // Safe because so small a type holds no pointer, and zero is the first case of any enum or number in it.
            return withUnsafeBytes(of: UInt16(0)) { $0.loadUnaligned(as: type) }
        }
        return _openExistential(type, do: zero)
    }
}
