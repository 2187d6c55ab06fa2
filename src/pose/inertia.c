/* The public calls of inertialization. After an inertial transition only the new pose is sampled, and the offset
 * from it to the old pose is added while it decays. */
#include "pose/inertia.h"

#include "base/float_mode.h"
#include "eval/playback.h"

#include <string.h>

/* Seconds. Over less time than this, rounding would swamp a velocity. */
#define MIN_STEP 1e-4F

size_t ag_inertia_size(const ag_model *model) {
    if (!model) return 0;
    const size_t decays = ag_round_up(ag_target_count(model) * sizeof(ag_offset_decay), AG_ALIGNMENT);
    return sizeof(ag_inertia) + (AG_FIRST_HISTORY + AG_HISTORY_POSES) * model->pose_bytes + decays;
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

typedef struct inertial_update {
    ag_pose *pose;
    const ag_rig *rig;
    const ag_sample *samples;
    size_t count;
    ag_rewind rewind;
} inertial_update;

/* `seconds` count back from the update's end. */
static void blend_at(inertial_update *update, ag_joint_block *into, float seconds) {
    update->rewind.seconds = seconds;
    ag_blend_into(into, update->pose, update->rig, update->samples, update->count, &update->rewind);
}

/* Starts the offsets of this update's transitions. The new pose's velocity is sampled ahead, at times that do not
 * depend on the frame rate. */
static void start_offsets(inertial_update *update, ag_inertia *inertia) {
    const float restart = ag_advance_decays(inertia, update->rig, &update->rewind, update->samples, update->count);
    const float seconds = ag_max_float(update->rewind.dt - ag_max_float(restart, 0), 0);
    const bool can_measure = inertia->lacks_new_velocity && seconds >= MIN_STEP;
    if (restart < 0 && !can_measure) return;
    ag_joint_block *const probes[] = {update->pose->probes, ag_nth_pose(update->pose->model, update->pose->probes, 1),
                                      update->pose->current};
    blend_at(update, probes[0], seconds);
    if (restart >= 0) ag_capture_offset(inertia, probes[0], restart);
    if (!can_measure) return;
    blend_at(update, probes[1], seconds - AG_NEAR_PROBE);
    blend_at(update, probes[2], seconds - AG_FAR_PROBE);
    ag_subtract_new_velocity(inertia, probes);
}

/* An update that is too short to measure a velocity replaces the last result, and adds no new one. */
static void record_history(const ag_pose *pose, float dt, ag_inertia *inertia) {
    if (inertia->history_count && dt < MIN_STEP) {
        inertia->history_dt[0] += dt;
    } else {
        inertia->newest = (uint8_t)((inertia->newest + 1) % AG_HISTORY_POSES);
        if (inertia->history_count < AG_HISTORY_POSES) inertia->history_count++;
        inertia->history_dt[1] = inertia->history_dt[0];
        inertia->history_dt[0] = dt;
    }
    memcpy(ag_history_pose(inertia, 0), pose->current,
           pose->model->block_count * sizeof(ag_joint_block) + pose->model->curve_value_count * sizeof(float));
}

ag_status ag_pose_inertialize(ag_pose *pose, const ag_rig *rig, const ag_output *output, size_t index, float dt,
                              ag_inertia *inertia) {
    const ag_status status = ag_check_blend(pose, rig);
    if (status) return status;
    if (!output || !inertia || index >= output->count) return AG_ERROR_ARGUMENT;
    if (output->graph != rig->graph || inertia->model != rig->model) return AG_ERROR_WRONG_GRAPH;
    if (!ag_is_valid_seconds(dt)) return AG_ERROR_BAD_VALUE;
    const ag_float_mode host = ag_enter_float_mode();
    dt = ag_pin(dt);
    inertial_update update = {.pose = pose, .rig = rig, .rewind = {.dt = dt}};
    update.samples = ag_samples(output, index, &update.count);
    update.rewind.events = ag_events(output, index, &update.rewind.event_count);
    start_offsets(&update, inertia);
    ag_blend_into(pose->current, pose, rig, update.samples, update.count, NULL);
    if (inertia->is_decaying) ag_apply_offsets(pose, inertia);
    record_history(pose, dt, inertia);
    ag_leave_float_mode(host);
    return AG_OK;
}
