/// Carries a table's value to its guards and its handler.
///
/// `@unchecked` is safe because a value that is not `Sendable` is read only by a guard or a handler on the main actor, and either
/// was handed over on the main actor or is the result of a `@Sendable` function, which shares it with no one.
@usableFromInline
package struct UncheckedSendable<Value>: @unchecked Sendable {
    let content: Value
}
