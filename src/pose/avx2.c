#include "base/maths.h"
#include "pose/kernels.h"
#include "pose/tracks.h"

#if defined(AG_X86)

#include "base/intrinsics.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define AG_WIDE_AVX2
#include "pose/wide_matrices.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const ag_pose_kernels *ag_avx2_pose_kernels(void) {
    static const ag_pose_kernels kernels = ALL_POSE_KERNELS;
    return &kernels;
}

#else

const ag_pose_kernels *ag_avx2_pose_kernels(void) { return NULL; }

#endif
