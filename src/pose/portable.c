/* The pose kernels in plain C. */
#include "pose/wide_matrices.h"

const ag_pose_kernels *ag_portable_pose_kernels(void) {
    static const ag_pose_kernels kernels = ALL_POSE_KERNELS;
    return &kernels;
}
