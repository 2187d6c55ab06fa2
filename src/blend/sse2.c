/* The blend kernels, compiled for SSE2. */
#include "base/maths.h"
#include "blend/blend.h"

#if defined(AG_X86)

#include <emmintrin.h>

#define AG_WIDE_SSE2
#include "blend/kernel.h"

const ag_kernels ag_sse2_kernels = {blend_one, blend_group, AG_ISA_SSE2};

#endif
