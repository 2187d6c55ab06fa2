/* Hides the differences between GCC, Clang and MSVC. */
#ifndef AG_BASE_COMPILER_H
#define AG_BASE_COMPILER_H

#include <float.h>
#include <stdint.h>

/* These settings would silently change the results of float arithmetic. */
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0 || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "animgraph needs floats without excess precision. On 32-bit x86, pass -msse2 -mfpmath=sse, or /arch:SSE2."
#endif
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "animgraph needs exact floats. Pass -fno-fast-math -ffp-contract=off, or /fp:precise."
#endif

/* Forbids fused multiply-adds. GCC ignores the standard pragma, so the build passes it -ffp-contract=off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* With AVX-512 on for a whole file, GCC 12 wrongly turns an `if` around vectors into a mask of only the first lane. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__AVX512VL__)
#pragma GCC optimize("no-tree-loop-if-convert", "fp-contract=off")
#endif

#if defined(__GNUC__)
#if defined(__OPTIMIZE__)
#define AG_INLINE static inline __attribute__((always_inline))
#else /* Without optimisation, inlined locals share no stack space, and a kernel would need 70 KB. */
#define AG_INLINE static inline
#endif
#define AG_NOINLINE __attribute__((noinline))
#define AG_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define AG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define AG_PREFETCH(address) __builtin_prefetch(address)
#define AG_PREFETCH_FOR_LATER(address) __builtin_prefetch(address, 0, 2) /* not into the nearest cache */
#if defined(__MINGW32__) && !defined(__clang__) /* There plain `printf` means msvcrt's, which lacks %zu. */
#define AG_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define AG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#else
#define AG_INLINE static __forceinline
#define AG_NOINLINE __declspec(noinline)
#define AG_LIKELY(condition) (condition)
#define AG_UNLIKELY(condition) (condition)
#define AG_PREFETCH(address) ((void)(address))
#define AG_PREFETCH_FOR_LATER(address) ((void)(address))
#define AG_PRINTF(text, first)
#include <intrin.h>
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define AG_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define AG_NEON 1
#elif defined(__wasm_simd128__)
#define AG_SIMD128 1
#endif

#if defined(AG_X86) && defined(__GNUC__)
#define AG_TARGET_AVX2 __attribute__((target("avx2,bmi")))
#else
#define AG_TARGET_AVX2
#endif

#define AG_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The index of the lowest bit that is set. `bits` must not be 0. */
AG_INLINE uint32_t ag_lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#endif
}

AG_INLINE uint32_t ag_lowest_bit_of_64(uint64_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    return (uint32_t)bits ? ag_lowest_bit((uint32_t)bits) : 32 + ag_lowest_bit((uint32_t)(bits >> 32));
#endif
}

/* As ag_lowest_bit, but it returns 0 if `bits` is 0, and needs no branch for that. */
AG_INLINE uint32_t ag_lowest_bit_or_zero(uint32_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits | 1ULL << 32) % 32;
#else
    return ag_lowest_bit(bits | !bits);
#endif
}

#endif
