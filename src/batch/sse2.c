/* The batch kernel, compiled for SSE2. */
#include "batch/batch.h"

#if defined(AG_X86)

#include <emmintrin.h>

#define AG_WIDE_SSE2
#include "batch/kernel.h"

ag_lanes ag_update_tile_sse2(ag_batch_update *update) { return update_tile(update); }

#endif
