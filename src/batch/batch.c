/* What a crowd's update and ag_update_many do alike before they call a kernel. */
#include "batch/batch.h"

#include "eval/update.h"

ag_status ag_check_batch(ag_steps steps, size_t count, const ag_output *output) {
    if (!output || (count && !steps.dts)) return AG_ERROR_ARGUMENT;
    if (count > output->capacity) return AG_ERROR_NO_ROOM;
    for (size_t i = 0; i < (steps.stride ? count : 1); i++)
        if (!ag_is_valid_seconds(steps.dts[i])) return AG_ERROR_BAD_VALUE;
    return AG_OK;
}

void ag_begin_batch(ag_batch_update *update, ag_steps steps, size_t count, ag_output *output) {
    output->count = count;
    update->output = output;
    update->prefetcher.count = 0;
    update->has_one_dt = !steps.stride;
    const float dt = update->has_one_dt ? *steps.dts : 0;
    const double seconds = ag_exact_seconds(output, dt);
    for (size_t lane = 0; lane < AG_TILE_LANES; lane++) {
        update->dts[lane] = dt;
        update->seconds[lane] = seconds;
    }
}

void ag_select_lanes(ag_batch_update *update, ag_steps steps, size_t index, uint32_t first, uint32_t count) {
    update->lanes = ag_lane_range(first, count);
    update->first = first;
    update->end = first + count;
    update->ends = update->output->ends + index + 1;
    for (uint32_t i = 0; steps.stride && i < count; i++) {
        update->dts[first + i] = steps.dts[index + i];
        update->seconds[first + i] = ag_exact_seconds(update->output, steps.dts[index + i]);
    }
}

ag_batch_kernel *ag_find_batch_kernel(ag_isa isa) {
    switch (isa) {
#if defined(AG_X86)
    case AG_ISA_SSE2: return ag_update_tile_sse2;
    case AG_ISA_AVX2: return ag_update_tile_avx2;
    case AG_ISA_AVX512: return ag_update_tile_avx512;
#elif defined(AG_NEON)
    case AG_ISA_NEON: return ag_update_tile_neon;
#elif defined(AG_SIMD128)
    case AG_ISA_SIMD128: return ag_update_tile_simd128;
#endif
    default: return ag_update_tile_portable;
    }
}
