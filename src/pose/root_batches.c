/* Root motion for batches and crowds. Each call is the plain one, with an observer on its output. */
#include "pose/root.h"

#include <animgraph/crowd.h>

static ag_status begin(ag_root_observer *state, ag_output *output, const ag_rig *rig, ag_root_motion *motions,
                       size_t count) {
    const ag_status status = ag_start_root_observer(state, output, rig, motions, count);
    if (!status) output->observer = &state->observer;
    return status;
}

/* `status` is that of the plain call. */
static ag_status finish(ag_output *output, ag_status status) {
    output->observer = NULL;
    return status;
}

ag_status ag_update_many_with_root_motion(ag_instance *const *instances, size_t count, float dt, ag_output *output,
                                          const ag_rig *rig, ag_root_motion *motions) {
    ag_root_observer state;
    const ag_status status = begin(&state, output, rig, motions, count);
    return status ? status : finish(output, ag_update_many(instances, count, dt, output));
}

ag_status ag_update_each_with_root_motion(ag_instance *const *instances, size_t count, const float *dts,
                                          ag_output *output, const ag_rig *rig, ag_root_motion *motions) {
    ag_root_observer state;
    const ag_status status = begin(&state, output, rig, motions, count);
    return status ? status : finish(output, ag_update_each(instances, count, dts, output));
}

ag_status ag_crowd_update_with_root_motion(ag_crowd *crowd, size_t first, size_t count, float dt, ag_output *output,
                                           const ag_rig *rig, ag_root_motion *motions) {
    ag_root_observer state;
    const ag_status status = begin(&state, output, rig, motions, count);
    return status ? status : finish(output, ag_crowd_update(crowd, first, count, dt, output));
}

ag_status ag_crowd_update_each_with_root_motion(ag_crowd *crowd, size_t first, size_t count, const float *dts,
                                                ag_output *output, const ag_rig *rig, ag_root_motion *motions) {
    ag_root_observer state;
    const ag_status status = begin(&state, output, rig, motions, count);
    return status ? status : finish(output, ag_crowd_update_each(crowd, first, count, dts, output));
}
