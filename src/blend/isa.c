/* Finds which instruction sets this machine has, and the kernels for each. */
#include "blend/blend.h"

#if defined(AG_X86) && defined(__GNUC__) && !defined(_MSC_VER)

/* These read what the compiler's runtime has cached. To ask the processor takes microseconds in a virtual machine. */
static bool has_avx2(void) { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"); }
static bool has_avx512(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
}

#elif defined(AG_X86)

#include <intrin.h>

/* Bit numbers in the results of CPUID: OSXSAVE in ECX of leaf 1, and the others in EBX of the leaf of features. */
enum { FEATURE_LEAF = 7, OSXSAVE = 27, BMI1 = 3, AVX2 = 5, AVX512F = 16, AVX512DQ = 17, AVX512VL = 31 };
/* The bits of XCR0 that say that the system saves these registers. */
enum { YMM_STATE = 0x06, ZMM_STATE = 0xE6 };

static bool has_feature(int feature_bit, unsigned registers) {
    int basic[4], extended[4];
    __cpuid(basic, 0);
    if (basic[0] < FEATURE_LEAF) return false;
    __cpuid(basic, 1);
    __cpuidex(extended, FEATURE_LEAF, 0);
    return (basic[2] >> OSXSAVE & 1) && (_xgetbv(0) & registers) == registers && (extended[1] >> feature_bit & 1);
}

static bool has_avx2(void) { return has_feature(AVX2, YMM_STATE) && has_feature(BMI1, YMM_STATE); }
static bool has_avx512(void) {
    return has_feature(AVX512F, ZMM_STATE) && has_feature(AVX512DQ, ZMM_STATE) && has_feature(AVX512VL, ZMM_STATE);
}

#endif

static const ag_kernels *find_named(ag_isa isa) {
    switch (isa) {
    case AG_ISA_PORTABLE: return &ag_portable_kernels;
#if defined(AG_X86)
    case AG_ISA_SSE2: return &ag_sse2_kernels;
    case AG_ISA_AVX2: return has_avx2() ? &ag_avx2_kernels : NULL;
    case AG_ISA_AVX512: return has_avx2() && has_avx512() ? &ag_avx512_kernels : NULL;
#elif defined(AG_NEON)
    case AG_ISA_NEON: return &ag_neon_kernels;
#elif defined(AG_SIMD128)
    case AG_ISA_SIMD128: return &ag_simd128_kernels;
#endif
    default: return NULL;
    }
}

const ag_kernels *ag_find_kernels(ag_isa isa) {
    if (isa != AG_ISA_BEST) return find_named(isa);
    static const ag_isa widest_first[] = {AG_ISA_AVX512, AG_ISA_AVX2, AG_ISA_SSE2, AG_ISA_NEON, AG_ISA_SIMD128};
    for (size_t i = 0; i < AG_COUNT(widest_first); i++)
        if (find_named(widest_first[i])) return find_named(widest_first[i]);
    return &ag_portable_kernels;
}

bool ag_isa_available(ag_isa isa) { return ag_find_kernels(isa) != NULL; }

const char *ag_isa_name(ag_isa isa) {
    static const char *const names[] = {"best", "portable", "sse2", "avx2", "avx512", "neon", "simd128"};
    return (size_t)isa < AG_COUNT(names) ? names[isa] : NULL;
}
