/* The batch kernel, compiled for AVX-512. */
#include "batch/batch.h"
#include "eval/fast_path.h"

#if defined(AG_X86)

#include "base/intrinsics.h"

AG_BEGIN_AVX512
#define AG_WIDE_AVX512
#include "batch/kernel.h"

ag_lanes ag_update_tile_avx512(ag_batch_update *update) { return update_tile(update); }
AG_END_TARGET

#endif
