/* The blend kernels, compiled for WebAssembly's SIMD. */
#include "base/maths.h"
#include "blend/blend.h"

#if defined(AG_SIMD128)

#include <wasm_simd128.h>

#define AG_WIDE_SIMD128
#include "blend/kernel.h"

const ag_kernels ag_simd128_kernels = {blend_one, blend_group, AG_ISA_SIMD128};

#endif
