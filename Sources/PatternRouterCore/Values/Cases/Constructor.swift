/// A function that makes a value from its fields, with their types taken out of its own type.
struct Constructor<Value>: Sendable {
    let types: [Any.Type]
    /// Calls it with the fields that a match has, and then the given values. Together they must be as many as `types`.
    let make: @Sendable (_ fields: [CaseField], _ match: RouteMatch?, _ given: [Any]) throws -> Value?

    var erased: ValueMapping.Make { { try make($0, $1, $2).map { $0 } } }

    // These two stay tiny and out of line, because compilers have crashed on more in a function with a parameter pack.
    @inline(never)
    init<each Argument>(_ function: @escaping @Sendable (repeat each Argument) throws -> Value?) {
        var types: [Any.Type] = []
        repeat types.append((each Argument).self)
        self.types = types
        make = { fields, match, given in
            var arguments = Arguments()
            return try function(repeat try arguments.next((each Argument).self, of: fields, in: match, then: given))
        }
    }

    /// Turns a function that gives the fields as a tuple into one that gives a list.
    @inline(never)
    static func erasingTuple<each Argument>(_ write: @escaping @Sendable (Value) throws -> (repeat each Argument)?)
        -> @Sendable (Any) throws -> [Any]?
    {
        { value in
            guard let value = value as? Value, let tuple = try write(value) else { return nil }
            var fields: [Any] = []
            repeat fields.append(each tuple)
            return fields
        }
    }
}

/// Hands a constructor its arguments in order: first the fields that a match has, and then any that are given.
///
/// It stores only its position, since the reference counts of the rest would add 2% to a typed lookup.
private struct Arguments {
    /// Thrown for a given value that is not of the type wanted.
    private struct Mismatch: Error {}

    private var position: Int = 0

    mutating func next<Argument>(
        _ type: Argument.Type, of fields: [CaseField], in match: RouteMatch?, then given: [Any]
    ) throws -> Argument {
        defer { position += 1 }
        guard let match, position < fields.count else { return try Self.cast(given[position - fields.count]) }
        // Casting through `Any` would add a quarter to a typed lookup, so the two commonest types go round it. The bit
        // casts are safe because each is between one type and itself.
        if type == String.self || type == Int.self, let text = match.unconvertedText(named: fields[position].name) {
            if type == String.self { return unsafeBitCast(text, to: type) }
            if let number = text.withBytes(ValueText.int) { return unsafeBitCast(number, to: type) }
        }
        return try Self.cast(fields[position].read(match))
    }

    private static func cast<Argument>(_ value: Any) throws -> Argument {
        guard let argument = value as? Argument else { throw Mismatch() }
        return argument
    }
}
