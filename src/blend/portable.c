/* The blend kernels in plain C, with one lane. */
#include "blend/kernel.h"

const ag_kernels *ag_portable_kernels(void) {
    static const ag_kernels kernels = {blend_one, blend_group, AG_ISA_PORTABLE};
    return &kernels;
}
