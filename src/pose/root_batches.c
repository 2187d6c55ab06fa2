/* Root motion for batches and crowds. Each call is the plain one, with an observer on its output. */
#include "pose/root.h"

#include <animgraph/crowd.h>

typedef enum call_kind { MANY, EACH, CROWD, CROWD_EACH } call_kind;

/* The arguments of a plain call. */
typedef struct batch_call {
    call_kind kind;
    ag_instance *const *instances;
    ag_crowd *crowd;
    size_t first, count;
    const float *dts;
} batch_call;

static ag_status make_plain_call(const batch_call *call, ag_output *output) {
    switch (call->kind) {
    case MANY: return ag_update_many(call->instances, call->count, *call->dts, output);
    case EACH: return ag_update_each(call->instances, call->count, call->dts, output);
    case CROWD: return ag_crowd_update(call->crowd, call->first, call->count, *call->dts, output);
    default: return ag_crowd_update_each(call->crowd, call->first, call->count, call->dts, output);
    }
}

static ag_status observe_call(const batch_call *call, ag_output *output, const ag_rig *rig, ag_root_motion *motions) {
    ag_root_observer state;
    ag_status status = ag_start_root_observer(&state, output, rig, motions, call->count);
    if (status) return status;
    output->observer = &state.observer;
    status = make_plain_call(call, output);
    output->observer = NULL;
    return status;
}

ag_status ag_update_many_with_root_motion(ag_instance *const *instances, size_t count, float dt, ag_output *output,
                                          const ag_rig *rig, ag_root_motion *motions) {
    return observe_call(&(batch_call){MANY, instances, NULL, 0, count, &dt}, output, rig, motions);
}

ag_status ag_update_each_with_root_motion(ag_instance *const *instances, size_t count, const float *dts,
                                          ag_output *output, const ag_rig *rig, ag_root_motion *motions) {
    return observe_call(&(batch_call){EACH, instances, NULL, 0, count, dts}, output, rig, motions);
}

ag_status ag_crowd_update_with_root_motion(ag_crowd *crowd, size_t first, size_t count, float dt, ag_output *output,
                                           const ag_rig *rig, ag_root_motion *motions) {
    return observe_call(&(batch_call){CROWD, NULL, crowd, first, count, &dt}, output, rig, motions);
}

ag_status ag_crowd_update_each_with_root_motion(ag_crowd *crowd, size_t first, size_t count, const float *dts,
                                                ag_output *output, const ag_rig *rig, ag_root_motion *motions) {
    return observe_call(&(batch_call){CROWD_EACH, NULL, crowd, first, count, dts}, output, rig, motions);
}
