/* Inertialization: after an inertial transition, the difference from the old pose is added to the new one, and decays.
 */
#include "pose/inertia.h"

#include "base/float_mode.h"
#include "eval/playback.h"

#include <string.h>

/* Over less time than this, rounding would swamp a speed. */
#define SHORTEST_STEP 1e-4F

size_t ag_inertia_size(const ag_model *model) {
    if (!model) return 0;
    const size_t decays = ag_round_up(ag_part_count(model) * sizeof(ag_part_decay), AG_ALIGNMENT);
    return sizeof(ag_inertia) + (AG_FIRST_SHOWN + AG_SHOWN) * model->pose_bytes + decays;
}

ag_inertia *ag_inertia_init(void *memory, size_t size, const ag_model *model) {
    if (!memory || (uintptr_t)memory % AG_ALIGNMENT || !model || size < ag_inertia_size(model)) return NULL;
    ag_inertia *inertia = memset(memory, 0, ag_inertia_size(model));
    inertia->of.model = model;
    return inertia;
}

ag_inertia *ag_inertia_create(const ag_model *model) {
    if (!model) return NULL;
    ag_memory memory = model->memory;
    return ag_inertia_init(ag_allocate(&memory, ag_inertia_size(model)), ag_inertia_size(model), model);
}

void ag_inertia_destroy(ag_inertia *inertia) {
    if (inertia) ag_release(&inertia->of.model->memory, inertia, ag_inertia_size(inertia->of.model));
}

ag_status ag_inertia_reset(ag_inertia *inertia) {
    return inertia && ag_inertia_init(inertia, ag_inertia_size(inertia->of.model), inertia->of.model)
               ? AG_OK
               : AG_ERROR_ARGUMENT;
}

typedef struct update {
    ag_pose *pose;
    const ag_rig *rig;
    const ag_sample *samples;
    size_t count;
    ag_rewind rewind;
} update;

/* `seconds` count back from the update's end. */
static void blend_at(update *it, ag_block *into, float seconds) {
    it->rewind.seconds = seconds;
    ag_blend_into(into, it->pose, it->rig, it->samples, it->count, &it->rewind);
}

/* The new pose's speed is sampled ahead, at times that do not depend on the frame rate. */
static void measure(update *it, ag_inertia *inertia) {
    const float restart = ag_advance_decays(inertia, it->rig, &it->rewind, it->samples, it->count);
    const float seconds = ag_max_float(it->rewind.dt - ag_max_float(restart, 0), 0);
    const bool tells_rate = inertia->lacks_new_rate && seconds >= SHORTEST_STEP;
    if (restart < 0 && !tells_rate) return;
    ag_block *const probes[] = {it->pose->probes, ag_nth_pose(it->pose->model, it->pose->probes, 1), it->pose->now};
    blend_at(it, probes[0], seconds);
    if (restart >= 0) ag_capture_offset(inertia, probes[0], restart);
    if (!tells_rate) return;
    blend_at(it, probes[1], seconds - AG_NEAR_PROBE);
    blend_at(it, probes[2], seconds - AG_FAR_PROBE);
    ag_take_off_new_rate(inertia, probes);
}

/* A step too short to tell a speed joins the one before. */
static void remember(const ag_pose *pose, float dt, ag_inertia *inertia) {
    if (inertia->known && dt < SHORTEST_STEP) {
        inertia->steps[0] += dt;
    } else {
        inertia->newest = (uint8_t)((inertia->newest + 1) % AG_SHOWN);
        if (inertia->known < AG_SHOWN) inertia->known++;
        inertia->steps[1] = inertia->steps[0];
        inertia->steps[0] = dt;
    }
    memcpy(ag_shown_pose(inertia, 0), pose->now,
           pose->model->block_count * sizeof(ag_block) + pose->model->curve_values * sizeof(float));
}

ag_status ag_pose_inertialize(ag_pose *pose, const ag_rig *rig, const ag_output *output, size_t index, float dt,
                              ag_inertia *inertia) {
    const ag_status status = ag_check_blend(pose, rig);
    if (status) return status;
    if (!output || !inertia || index >= output->count) return AG_ERROR_ARGUMENT;
    if (output->graph != rig->graph || inertia->of.model != rig->model) return AG_ERROR_WRONG_GRAPH;
    if (!ag_is_valid_seconds(dt)) return AG_ERROR_BAD_VALUE;
    const ag_float_mode host = ag_enter_float_mode();
    dt = ag_pin(dt);
    update it = {.pose = pose, .rig = rig, .rewind = {.dt = dt}};
    it.samples = ag_samples(output, index, &it.count);
    it.rewind.events = ag_events(output, index, &it.rewind.event_count);
    measure(&it, inertia);
    ag_blend_into(pose->now, pose, rig, it.samples, it.count, NULL);
    if (inertia->decays) ag_add_what_is_left(pose, inertia);
    remember(pose, dt, inertia);
    ag_leave_float_mode(host);
    return AG_OK;
}
