/* What GCC, Clang and MSVC spell differently. */
#ifndef AG_BASE_COMPILER_H
#define AG_BASE_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__)
#define AG_INLINE static inline __attribute__((always_inline))
#define AG_NOINLINE __attribute__((noinline))
#define AG_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define AG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define AG_PREFETCH(address) __builtin_prefetch(address)
#define AG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define AG_INLINE static __forceinline
#define AG_NOINLINE __declspec(noinline)
#define AG_LIKELY(condition) (condition)
#define AG_UNLIKELY(condition) (condition)
#define AG_PREFETCH(address) ((void)(address))
#define AG_PRINTF(text, first)
#include <intrin.h>
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define AG_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define AG_NEON 1
#endif

#if defined(AG_X86) && defined(__GNUC__)
#define AG_TARGET_AVX2 __attribute__((target("avx2,bmi")))
#else
#define AG_TARGET_AVX2
#endif

#define AG_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* `bits` is not 0. */
AG_INLINE uint32_t ag_lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#endif
}

/* 0 if `bits` is 0, without a branch. */
AG_INLINE uint32_t ag_lowest_bit_or_zero(uint32_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits | 1ULL << 32) % 32;
#else
    return ag_lowest_bit(bits | !bits);
#endif
}

#endif
