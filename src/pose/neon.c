/* The pose kernels, compiled for NEON. */
#include "base/maths.h"
#include "model/tracks.h"
#include "pose/kernels.h"

#if defined(AG_NEON)

#include <arm_neon.h>

#define AG_WIDE_NEON
#include "pose/wide_matrices.h"

const ag_pose_kernels ag_neon_pose_kernels = ALL_POSE_KERNELS;

#endif
