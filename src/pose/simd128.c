/* The pose kernels, compiled for WebAssembly's SIMD. */
#include "base/maths.h"
#include "model/tracks.h"
#include "pose/kernels.h"

#if defined(AG_SIMD128)

#include <wasm_simd128.h>

#define AG_WIDE_SIMD128
#include "pose/wide_matrices.h"

const ag_pose_kernels ag_simd128_pose_kernels = ALL_POSE_KERNELS;

#endif
