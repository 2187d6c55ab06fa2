/* Inertialization for games that update their instances themselves. An ag_inertia is sized without a graph, and so it
 * keeps whole poses where a character keeps samples. */
#include "pose/inertia.h"

#include "base/float_mode.h"
#include "eval/playback.h"

#include <string.h>

/* A ring of the last three poses follows this struct, and then come the offsets. */
struct ag_inertia {
    union {
        const ag_model *model;
        uint64_t padding; /* gives the struct the same size on every platform */
    };
    ag_layer_set weighted_layers;         /* of the last pose */
    float seconds[AG_VELOCITY_POSES - 1]; /* between the last two poses, and between the two before */
    uint32_t newest, count;               /* the last pose's index in the ring, and how many the ring holds */
};

/* `age` is 0 for the last pose. */
static ag_joint_block *past_pose(ag_inertia *inertia, size_t age) {
    return ag_nth_pose(inertia->model, inertia + 1, (inertia->newest + age) % AG_VELOCITY_POSES);
}

size_t ag_inertia_size(const ag_model *model) {
    return model ? sizeof(ag_inertia) + AG_VELOCITY_POSES * model->pose_bytes + ag_offsets_size(model) : 0;
}

ag_inertia *ag_inertia_init(void *memory, size_t size, const ag_model *model) {
    if (!memory || (uintptr_t)memory % AG_ALIGNMENT || !model || size < ag_inertia_size(model)) return NULL;
    ag_inertia *inertia = memset(memory, 0, ag_inertia_size(model));
    inertia->model = model;
    return inertia;
}

ag_inertia *ag_inertia_create(const ag_model *model) {
    if (!model) return NULL;
    ag_memory memory = model->memory;
    return ag_inertia_init(ag_allocate(&memory, ag_inertia_size(model)), ag_inertia_size(model), model);
}

void ag_inertia_destroy(ag_inertia *inertia) {
    if (inertia) ag_release(&inertia->model->memory, inertia, ag_inertia_size(inertia->model));
}

ag_status ag_inertia_reset(ag_inertia *inertia) {
    return inertia && ag_inertia_init(inertia, ag_inertia_size(inertia->model), inertia->model) ? AG_OK
                                                                                                : AG_ERROR_ARGUMENT;
}

/* Copies a past pose into the probe with the same index. */
static ag_joint_block *anchored_past_pose(ag_inertia *inertia, const ag_inertial_update *update, size_t age) {
    ag_joint_block *probe = ag_nth_pose(inertia->model, update->pose->probes, age);
    memcpy(probe, past_pose(inertia, age), ag_used_pose_bytes(inertia->model));
    ag_anchor_pose(update->rig, probe);
    return probe;
}

static void find_old_pose(ag_inertia *inertia, ag_inertial_update *update) {
    update->old.pose = anchored_past_pose(inertia, update, 0);
    update->old_layers = inertia->weighted_layers;
    if (inertia->count < AG_VELOCITY_POSES) return;
    ag_joint_block *middle = anchored_past_pose(inertia, update, 1);
    const ag_pose_series past = {{update->old.pose, middle, anchored_past_pose(inertia, update, 2)},
                                 {-inertia->seconds[0], -inertia->seconds[1]}};
    ag_measure_velocity(inertia->model, &past, middle);
    update->old.velocity = middle;
}

/* An update that is too short to measure a velocity replaces the last pose, and adds no new one. */
static void record_pose(ag_inertia *inertia, const ag_inertial_update *update) {
    const float dt = update->rewind.dt;
    if (inertia->count && dt < AG_MIN_STEP) {
        inertia->seconds[0] += dt;
    } else {
        inertia->newest = (inertia->newest + AG_VELOCITY_POSES - 1) % AG_VELOCITY_POSES;
        if (inertia->count < AG_VELOCITY_POSES) inertia->count++;
        inertia->seconds[1] = inertia->seconds[0];
        inertia->seconds[0] = dt;
    }
    inertia->weighted_layers = ag_find_weighted_layers(update->samples, update->count);
    memcpy(past_pose(inertia, 0), update->pose->current, ag_used_pose_bytes(inertia->model));
}

ag_status ag_pose_inertialize(ag_pose *pose, const ag_rig *rig, const ag_output *output, size_t index, float dt,
                              ag_inertia *inertia) {
    const ag_status status = ag_check_blend(pose, rig);
    if (status) return status;
    if (!output || !inertia || index >= output->count) return AG_ERROR_ARGUMENT;
    if (output->graph != rig->graph || inertia->model != rig->model) return AG_ERROR_WRONG_GRAPH;
    if (!ag_is_valid_seconds(dt)) return AG_ERROR_BAD_VALUE;
    const ag_float_mode host = ag_enter_float_mode();
    ag_offsets *offsets = (void *)ag_nth_pose(inertia->model, inertia + 1, AG_VELOCITY_POSES);
    ag_inertial_update update = ag_read_inertial_update(pose, rig, output, index, ag_pin(dt));
    if (inertia->count && ag_needs_old_pose(offsets, &update)) find_old_pose(inertia, &update);
    ag_follow_transitions(offsets, &update);
    ag_blend_into(pose->current, pose, rig, update.samples, update.count, NULL);
    ag_show_transitions(pose, rig, offsets);
    record_pose(inertia, &update);
    ag_leave_float_mode(host);
    return AG_OK;
}
