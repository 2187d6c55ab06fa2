/* The batch kernel, compiled for NEON. */
#include "batch/batch.h"

#if defined(AG_NEON)

#include <arm_neon.h>

#define AG_WIDE_NEON
#include "batch/kernel.h"

ag_lanes ag_update_tile_neon(ag_batch_update *update) { return update_tile(update); }

#endif
