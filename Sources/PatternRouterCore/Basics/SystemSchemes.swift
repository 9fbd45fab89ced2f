/// A set of the schemes that the system itself acts on. They are no app's links, so a table has to name them.
package struct SystemSchemes: OptionSet, Sendable {
    private static let names: [StaticString] = [
        "javascript", "vbscript", "data", "blob", "about", "file", "tel", "sms", "mailto",
    ]
    /// The first letter of each name. Looking that up first saves 3% of a lookup in an app's own scheme.
    private static var initials: StaticString { "jvdbaftsm" }

    static let all: SystemSchemes = SystemSchemes(rawValue: .max)
    /// The first six names: those that run a script or open local content.
    static let scriptOrLocal: SystemSchemes = SystemSchemes(rawValue: 0b11_1111)

    /// A bit for each of the names.
    package let rawValue: UInt16

    package init(rawValue: UInt16) { self.rawValue = rawValue }

    /// Empty for any other scheme.
    package init(_ scheme: Bytes) {
        let position = Self.initials.withUTF8Buffer { $0.position(of: scheme.first?.lowercased ?? 0, in: $0.indices) }
        rawValue = position < Self.names.count && scheme.spells(Self.names[position]) ? 1 << position : 0
    }

    /// The system's schemes among some schemes.
    package init(among schemes: [String]) { self = schemes.reduce([]) { $0.union($1.withBytes(SystemSchemes.init)) } }
}
