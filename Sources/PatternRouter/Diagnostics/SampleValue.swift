/// Makes up a value for a typed route's field, by reading it from a match and supplying each name that the read asks for.
struct SampleValue {
    /// Nil when no sample converts.
    private(set) var value: Any?
    /// The names that the value cannot be made without.
    private(set) var requiredNames: [String] = []

    init(of field: CaseField, in entry: RouteEntry, variant: Int = 0) {
        guard let request = try? RouteRequest("") else { return }
        var supplied: [String: (attempt: Int, text: String)] = [:]
        // A type that reads itself by hand could ask for new names for ever.
        for _ in 0..<1000 {
            var captures = RouteCaptures()
            for (name, sample) in supplied { captures.set(name, texts: [sample.text]) }
            do {
                value = try field.read(RouteMatch(request: request, captures: captures, entry: entry))
                return
            } catch {
                guard let error = error as? ParameterError else { return }
                let kinds =
                    [entry.prepared.fields[error.name]?.type?.kind].compactMap { $0 } + entry.types.map(\.kind)
                    + [.string, .int(1...1), .uuid, .date, .url]
                let attempt = supplied[error.name].map { $0.attempt + 1 } ?? 0
                if attempt == 0 { requiredNames.append(error.name) }
                if attempt < kinds.count {
                    let text = SampleLinks(variant: variant).value(of: kinds[attempt])
                    supplied[error.name] = (attempt, text.withBytes(Decoding.escapes.decode))
                } else if attempt == kinds.count, let first = Self.firstCase(of: error.wanted) {
                    supplied[error.name] = (attempt, String(describing: first.rawValue))
                } else {
                    return
                }
            }
        }
    }

    /// The first case of an enum with raw values, whose texts cannot be guessed.
    private static func firstCase(of type: Any.Type) -> (any RawRepresentable)? {
        func zero<Value>(of type: Value.Type) -> (any RawRepresentable)? {
            guard _isPOD(type), MemoryLayout<Value>.size <= 2 else { return nil }
            // Safe because so small a type holds no pointer, and zero is the first case of any enum or number in it.
            return withUnsafeBytes(of: UInt16(0)) { $0.loadUnaligned(as: type) } as? any RawRepresentable
        }
        return _openExistential(type, do: zero)
    }
}
