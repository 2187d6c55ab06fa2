/* The blend kernels, compiled for AVX2. */
#include "base/maths.h"
#include "blend/blend.h"

#if defined(AG_X86)

#include "base/intrinsics.h"

AG_BEGIN_AVX2
#define AG_WIDE_AVX2
#include "blend/kernel.h"
AG_END_TARGET

const ag_kernels ag_avx2_kernels = {blend_one, blend_group, AG_ISA_AVX2};

#endif
