/* The batch kernel, compiled for WebAssembly's SIMD. */
#include "batch/batch.h"

#if defined(AG_SIMD128)

#include <wasm_simd128.h>

#define AG_WIDE_SIMD128
#include "batch/kernel.h"

ag_lanes ag_update_tile_simd128(ag_batch_update *update) { return update_tile(update); }

#endif
