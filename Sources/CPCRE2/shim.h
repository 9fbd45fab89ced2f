#ifndef CPCRE2_SHIM_H
#define CPCRE2_SHIM_H

#if !__has_include(<pcre2.h>)
#error "PatternRouter needs the PCRE2 headers: apt-get install libpcre2-dev, or brew install pcre2"
#endif

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdbool.h>

// Swift's own atomics need iOS 18, so compiled code is published to other threads from here.

static inline pcre2_code_8 *cpcre2_load_code(pcre2_code_8 *const *slot) {
    return __atomic_load_n(slot, __ATOMIC_ACQUIRE);
}

// Fills an empty slot. Returns false when another thread filled it first.
static inline bool cpcre2_publish_code(pcre2_code_8 **slot, pcre2_code_8 *code) {
    pcre2_code_8 *empty = NULL;
    return __atomic_compare_exchange_n(slot, &empty, code, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

// Adds one to a counter, and returns what it was.
static inline long cpcre2_count(long *counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED); }

#endif
