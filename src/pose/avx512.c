/* The pose kernels, compiled for AVX-512. */
#include "base/maths.h"
#include "model/tracks.h"
#include "pose/kernels.h"

#if defined(AG_X86)

#include "base/intrinsics.h"

AG_BEGIN_AVX512
#define AG_WIDE_AVX512
#include "pose/wide_matrices.h"
AG_END_TARGET

const ag_pose_kernels ag_avx512_pose_kernels = ALL_POSE_KERNELS;

#endif
