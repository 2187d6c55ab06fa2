/* The pose kernels in plain C. */
#include "pose/wide_matrices.h"

const ag_pose_kernels ag_portable_pose_kernels = ALL_POSE_KERNELS;
