extension Condition {
    /// Tests the condition against the items of a query or a fragment. `value` matches the condition's nodes.
    func holds(
        for items: inout ItemScanner, value: NodeMatcher, budget: WorkBudget, into captures: inout CaptureDraft
    ) throws -> Bool {
        try budget.spend(items.rest.count)
        if case .absentPrefix = test { return items.firstName(startingWith: item) == nil }
        var first = items.nextValue(named: item)
        if case .absent = test { return first == nil }
        // A form with a hidden field sends an empty item before the real ones.
        while isOptional, let range = first, range.isEmpty, !isFlag(range, in: items.url) {
            first = items.nextValue(named: item)
        }
        guard let first else { return isOptional }
        if case .present = test { return true }
        guard try fits(first, of: items, value: value, budget: budget, into: &captures) else {
            return fallsBackToDefaults
        }
        // The first value must fit. Later ones that do not are left out.
        while case .captured = test, let next = items.nextValue(named: item) {
            _ = try fits(next, of: items, value: value, budget: budget, into: &captures)
        }
        return true
    }

    /// Whether an empty value is that of an item with no `=`, which a `bool` takes for true.
    private func isFlag(_ value: Range<Int>, in url: Bytes) -> Bool {
        takesFlag && url[value.lowerBound - 1] != .equals
    }

    private func fits(
        _ range: Range<Int>, of items: ItemScanner, value: NodeMatcher, budget: WorkBudget,
        into captures: inout CaptureDraft
    ) throws -> Bool {
        let url = items.url
        if range.isEmpty, isFlag(range, in: url) {
            captures.append(CaptureSpan(range: range, field: value.firstField, decoding: .plain))
            return true
        }
        func fits(as decoding: Decoding) throws -> Bool {
            var subject = Subject(url, itemValue: range, decoding: decoding)
            if case .path = test {
                guard subject.withBytes(in: url, Self.isLocalPath) else { return false }
                if subject.withBytes(in: url, { $0.last == .slash }) { subject.range = subject.range.dropLast() }
            }
            return try value.match(subject, in: url, budget: budget, into: &captures)
        }
        if try fits(as: items.decoding) { return true }
        // Where no space fits, as in an address, a plus can only have been a plus.
        return try items.decoding == .escapesAndPlus && url[range].contains(.plus) && fits(as: .escapes)
    }

    /// Whether a value is a path that a browser would not take to another site.
    private static func isLocalPath(_ value: Bytes) -> Bool {
        // Browsers drop tabs and line breaks before they read a URL.
        let second = value.dropFirst().first { !$0.isOne(of: "\t\n\r") }
        return value.first == .slash && second != .slash && second != .backslash
    }
}
