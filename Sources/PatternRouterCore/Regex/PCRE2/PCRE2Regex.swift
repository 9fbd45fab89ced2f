#if !WITHOUT_PCRE2 && canImport(CPCRE2)
    import CPCRE2

    /// A regex compiled by PCRE2.
    ///
    /// `@unchecked` is safe because no code block changes once another thread can see it: JIT works
    /// on a private copy, which is then published atomically. The pointers live until `deinit`.
    final class PCRE2Regex: CompiledRegex, @unchecked Sendable {
        /// The forms of its code, which are compiled when first needed.
        enum Variant: Int, CaseIterable {
            case plain
            case jit
            /// With a callout before every item, where the clock can be read.
            case timed
        }

        /// JIT takes about 15 µs and saves 0.2 µs of a match, so only a regex that keeps being run gets it.
        private static var runsBeforeJIT: Int { 16 }

        let source: RegexSource
        let settings: Settings
        let groupCount: Int
        let namedGroups: [(name: String, group: Int)]
        let fallback: DeferredRegex
        private let variants: UnsafeMutablePointer<OpaquePointer?>
        private let runCount: UnsafeMutablePointer<Int> = .allocate(capacity: 1)

        init(
            _ source: RegexSource, _ settings: Settings, groupCount: Int, names: [(name: String, group: Int)] = [],
            code: OpaquePointer? = nil
        ) {
            (self.source, self.settings, self.groupCount, namedGroups) = (source, settings, groupCount, names)
            fallback = DeferredRegex(source, isFallback: true)
            variants = .allocate(capacity: Variant.allCases.count)
            variants.initialize(repeating: nil, count: Variant.allCases.count)
            variants[Variant.plain.rawValue] = code
            runCount.initialize(to: 0)
        }

        /// Compiles a user's regex. Nil when it is left to the built-in matcher, as PCRE2 would give another result.
        static func compile(_ parsed: ParsedRegex) throws(PatternError) -> PCRE2Regex? {
            // The parser is the judge of another dialect.
            let translation = parsed.source.dialect == .pcre2 ? nil : RegexPrinter.text(of: try parsed.requireTree())
            guard translation != nil || parsed.source.dialect == .pcre2 else { return nil }
            if parsed.tree?.hasClassThatPCRE2Misreads == true, (try? BuiltinRegex(parsed)) != nil { return nil }
            let settings = Settings(parsed, translation: translation)
            do {
                let code = try compile(settings.text, options: settings.options)
                return PCRE2Regex(
                    parsed.source, settings, groupCount: Int(info(code, PCRE2_INFO_CAPTURECOUNT)),
                    names: parsed.tree?.namedGroups ?? namedGroups(of: code), code: code)
            } catch {
                guard translation == nil else { return nil }
                // PCRE2 says what is wrong, and the parser may know what to write instead.
                let fix = parsed.failure.flatMap { $0.kind == .invalid ? $0.patternError.fix : nil }
                throw PatternError(pattern: error.pattern, offset: error.offset, cause: error.cause, fix: fix)
            }
        }

        deinit {
            for variant in Variant.allCases { pcre2_code_free_8(variants[variant.rawValue]) }
            variants.deallocate()
            runCount.deallocate()
        }

        private static func namedGroups(of code: OpaquePointer) -> [(name: String, group: Int)] {
            var table: UnsafePointer<UInt8>?
            pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_NAMETABLE), &table)
            guard let table else { return [] }
            // Each entry of the table is a big-endian group number, then a C string. Reading it is safe
            // because PCRE2 gives its size and count, and it lives as long as `code`.
            let size = Int(Self.info(code, PCRE2_INFO_NAMEENTRYSIZE))
            var groups: [(name: String, group: Int)] = []
            for index in 0..<Int(Self.info(code, PCRE2_INFO_NAMECOUNT)) {
                let entry = table + index * size
                groups.append((String(cString: entry + 2), Int(entry[0]) * 256 + Int(entry[1])))
            }
            return groups.sortedStably { $0.group < $1.group }
        }

        /// A variant's code, or nil when the regex is too large for it.
        func code(for variant: Variant) -> OpaquePointer? {
            cpcre2_load_code(variants + variant.rawValue) ?? compileAndPublish(variant)
        }

        /// The machine code of a regex that has run often enough. Nil before that.
        var jitCode: OpaquePointer? {
            cpcre2_load_code(variants + Variant.jit.rawValue)
                ?? (cpcre2_count(runCount) < Self.runsBeforeJIT ? nil : compileAndPublish(.jit))
        }

        private func compileAndPublish(_ variant: Variant) -> OpaquePointer? {
            let made =
                switch variant {
                case .plain: try? Self.compile(settings.text, options: settings.options)
                case .jit: code(for: .plain).flatMap(pcre2_code_copy_8)
                case .timed: try? Self.compile(settings.timedText, options: settings.options | PCRE2_AUTO_CALLOUT)
                }
            guard let made else { return nil }
            // Where JIT fails or is forbidden, the code is still good for the interpreter.
            if variant == .jit, settings.allowsJIT { pcre2_jit_compile_8(made, PCRE2_JIT_COMPLETE) }
            if !cpcre2_publish_code(variants + variant.rawValue, made) { pcre2_code_free_8(made) }
            return cpcre2_load_code(variants + variant.rawValue)
        }

        private static func compile(_ source: String, options: UInt32) throws(PatternError) -> OpaquePointer {
            var error: Int32 = 0
            var offset = 0
            let context = pcre2_compile_context_create_8(nil)
            defer { pcre2_compile_context_free_8(context) }
            // A pattern spells an escaped slash as a surrogate; see `EscapedSlash`.
            if let context { pcre2_set_compile_extra_options_8(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES) }
            guard let code = pcre2_compile_8(source, source.utf8.count, options, &error, &offset, context) else {
                throw PatternError(
                    pattern: source, offset: offset, cause: "The regex does not compile: \(message(for: error)).")
            }
            return code
        }

        private static func info(_ code: OpaquePointer, _ item: Int32) -> UInt32 {
            var value: UInt32 = 0
            pcre2_pattern_info_8(code, UInt32(item), &value)
            return value
        }

        static func message(for error: Int32) -> String {
            var text = [UInt8](repeating: 0, count: 256)
            let length = pcre2_get_error_message_8(error, &text, text.count)
            return length > 0 ? String(utf8: text.prefix(Int(length))) : "PCRE2 error \(error)"
        }

        /// The number after `10.` in the version of the linked library.
        static let release: Int = {
            var text = [UInt8](repeating: 0, count: Int(pcre2_config_8(UInt32(PCRE2_CONFIG_VERSION), nil)))
            pcre2_config_8(UInt32(PCRE2_CONFIG_VERSION), &text)
            return Int(String(utf8: text.dropFirst(3).prefix(while: \.isDigit))) ?? 0
        }()
    }
#endif
