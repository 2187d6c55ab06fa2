#include "base/maths.h"
#include "blend/blend.h"

#if defined(AG_X86)

#include "base/intrinsics.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define AG_WIDE_AVX2
#include "blend/kernel.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const ag_kernels *ag_avx2_kernels(void) {
    static const ag_kernels kernels = {blend_one, blend_group, AG_ISA_AVX2};
    return &kernels;
}

#else

const ag_kernels *ag_avx2_kernels(void) { return NULL; }

#endif
