/* Updates a range of a crowd's members, a tile at a time. */
#include "base/float_mode.h"
#include "crowd/crowd.h"
#include "eval/observer.h"

/* A vector's kernel reads and writes all its lanes, and another thread may be updating those outside the range. So the
 * members before the first edge of a vector, and after the last, go through the kernel that has only one lane. */
static void update_range(ag_crowd *crowd, size_t first, size_t count, ag_steps steps, ag_output *output) {
    const size_t end = first + count, wide_first = ag_round_up(first, AG_GROUP_LANES);
    const size_t wide_end = end == crowd->count ? end : end - end % AG_GROUP_LANES;
    ag_batch_kernel *wide_kernel = ag_find_batch_kernel(output->kernels.isa);
    ag_batch_update update;
    ag_begin_batch(&update, steps, count, output);
    for (size_t member = first; member < end;) {
        const bool is_wide = member >= wide_first && member < wide_end;
        const size_t stop = is_wide ? wide_end : member < wide_first && wide_first < end ? wide_first : end;
        const uint32_t lanes = ag_count_in_tile(member, stop - member);
        update.batch = ag_batch_of(crowd, member);
        ag_select_lanes(&update, steps, member - first, ag_lane_of(member), lanes);
        if (is_wide && crowd->count - member > AG_PREFETCH_TILES * AG_TILE_LANES)
            ag_plan_prefetch(&update, AG_PREFETCH_TILES * crowd->tile_size);
        (is_wide ? wide_kernel : ag_update_tile_portable)(&update);
        member += lanes;
    }
}

/* An output for one instance has no working memory for a batch. */
static ag_status update_alone(ag_crowd *crowd, size_t member, float dt, ag_output *output) {
    ag_instance *instance = ag_instance_of(crowd, member);
    ag_store_member(crowd, member, instance);
    const ag_status status =
        output->observer ? ag_update_observed(instance, dt, output, output->observer) : ag_update(instance, dt, output);
    ag_load_member(crowd, member);
    return status;
}

static ag_status update_crowd(ag_crowd *crowd, size_t first, size_t count, ag_steps steps, ag_output *output) {
    if (!ag_has_range(crowd, first, count) || !output) return AG_ERROR_ARGUMENT;
    if (output->graph != crowd->graph) return AG_ERROR_WRONG_GRAPH;
    const ag_status status = ag_check_batch(steps, count, output);
    if (status) return status;
    if (count == 1) return update_alone(crowd, first, *steps.dts, output);
    const ag_float_mode host = ag_enter_float_mode();
    update_range(crowd, first, count, steps, output);
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_crowd_update(ag_crowd *crowd, size_t first, size_t count, float dt, ag_output *output) {
    return update_crowd(crowd, first, count, (ag_steps){&dt, 0}, output);
}

ag_status ag_crowd_update_each(ag_crowd *crowd, size_t first, size_t count, const float *dts, ag_output *output) {
    return update_crowd(crowd, first, count, (ag_steps){dts, 1}, output);
}
