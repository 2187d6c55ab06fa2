/* The blend kernels in plain C, with one lane. */
#include "blend/kernel.h"

const ag_kernels ag_portable_kernels = {blend_one, blend_group, AG_ISA_PORTABLE};
