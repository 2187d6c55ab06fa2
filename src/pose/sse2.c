/* The pose kernels, compiled for SSE2. */
#include "base/maths.h"
#include "model/tracks.h"
#include "pose/kernels.h"

#if defined(AG_X86)

#include <emmintrin.h>

#define AG_WIDE_SSE2
#include "pose/wide_matrices.h"

const ag_pose_kernels ag_sse2_pose_kernels = ALL_POSE_KERNELS;

#endif
