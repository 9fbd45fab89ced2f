import Foundation

/// One allocation of plain values for each thread, which is freed when its thread ends.
struct ThreadMemory: Sendable {
    private var key: pthread_key_t = pthread_key_t()

    init() {
        // The argument is optional on Linux only.
        let status = pthread_key_create(&key) { ($0 as UnsafeMutableRawPointer?)?.deallocate() }
        precondition(status == 0, "The process has used up its thread-local keys")
    }

    var pointer: UnsafeMutableRawPointer? { pthread_getspecific(key) }

    func set(_ pointer: UnsafeMutableRawPointer?) { pthread_setspecific(key, pointer) }
}
