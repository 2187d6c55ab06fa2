/* The blend kernels, compiled for NEON. */
#include "base/maths.h"
#include "blend/blend.h"

#if defined(AG_NEON)

#include <arm_neon.h>

#define AG_WIDE_NEON
#include "blend/kernel.h"

const ag_kernels ag_neon_kernels = {blend_one, blend_group, AG_ISA_NEON};

#endif
