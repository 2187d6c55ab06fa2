/* The blend kernels, compiled for AVX-512. */
#include "base/maths.h"
#include "blend/blend.h"

#if defined(AG_X86)

#include "base/intrinsics.h"

AG_BEGIN_AVX512
#define AG_WIDE_AVX512
#include "blend/kernel.h"
AG_END_TARGET

const ag_kernels ag_avx512_kernels = {blend_one, blend_group, AG_ISA_AVX512};

#endif
