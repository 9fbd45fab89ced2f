extension RouteMatch {
    /// The first value of a name as a Swift type, or nil when it is missing or does not convert.
    ///
    /// A typed parameter gives its own value. Text converts to `String`, the integers,
    /// `Double`, `Float`, `Decimal`, `Bool`, `UUID`, `URL`, `Date`, the values of your own parameter types,
    /// and any `RawRepresentable` or `LosslessStringConvertible`. An array or a set of these gives all the values, and reads
    /// `1,2` as two when its element cannot hold the comma.
    public subscript<Value>(name: String, as type: Value.Type) -> Value? {
        let reader = ValueReader<Value>(userTypes: entry.types)
        if reader.collect != nil, type is any ValueList.Type, capture(named: name) == nil { return nil }
        return try? reader.require(name, in: self)
    }

    /// The first value of a name as a Swift type, converted as by ``subscript(_:as:)``.
    ///
    /// For a name that is missing, an optional type gives nil and an array or a set is empty.
    ///
    /// - Throws: ``ParameterError`` when it is missing or does not convert.
    public func require<Value>(_ name: String, as type: Value.Type) throws -> Value {
        try ValueReader<Value>(userTypes: entry.types).require(name, in: self)
    }

    /// The value of a name as the type that Swift infers.
    ///
    /// - Throws: ``ParameterError`` when it does not convert, or is missing. That holds for an optional type too, which
    ///   Swift infers in `require("state") == saved` when `saved` is optional.
    @_disfavoredOverload  // so that where any type would do, as in `print`, the value is text
    public func require<Value>(_ name: String) throws -> Value {
        if Value.self is any ValueContainer.Type, capture(named: name) == nil {
            throw ParameterError(name: name, text: nil, wanted: Value.self)
        }
        return try require(name, as: Value.self)
    }

    /// The decoded text of a name, or the first when it has several.
    ///
    /// - Throws: ``ParameterError`` when it is missing.
    public func require(_ name: String) throws -> String { try require(name, as: String.self) }

    /// Every value of a name as a Swift type. A missing name has none.
    ///
    /// - Throws: ``ParameterError`` when one does not convert.
    public func all<Value>(_ name: String, as type: Value.Type) throws -> [Value] {
        let reader = ValueReader<Value>(userTypes: entry.types)
        do {
            return try reader.requireEach(values(of: capture(named: name)))
        } catch let error as ParameterError {
            guard let fallback = fallback(for: name) else { throw error }
            return try reader.requireEach([fallback])
        }
    }

    /// The captured text of a name, when no user's code has a say in its value.
    func unconvertedText(named name: String) -> String? {
        storage.captures.mayHaveConversions ? nil : storage.captures.untouchedText(named: name)
    }

    func values(of capture: Capture?) -> [ParameterValue] {
        guard let capture else { return [] }
        let limits = request.settings.limits
        return capture.texts.enumerated().map {
            ParameterValue(name: capture.name ?? "", text: $1, converted: capture.converted?[$0], limits: limits)
        }
    }

    /// The default that stands in for an item which does not convert.
    func fallback(for name: String) -> ParameterValue? {
        guard let fallback = entry.defaulted[name]?.defaultValue, fallback.coversUnfit else { return nil }
        return values(of: fallback.value).first
    }
}
