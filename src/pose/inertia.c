/* Inertialization: after an inertial transition, the difference from the old pose is added to the new one, and decays.
 */
#include "pose/inertia.h"

#include "base/float_mode.h"
#include "eval/playback.h"

#include <string.h>

/* Over less time than this, rounding would swamp a speed. */
#define SHORTEST_STEP 1e-4F
/* Seconds. An old speed that lasted for all of a slow transition would wind a limb round and round. */
#define LONGEST_SWING 0.3

size_t ag_inertia_size(const ag_model *model) {
    return model ? sizeof(ag_inertia) + (AG_FIRST_SHOWN + AG_SHOWN) * model->pose_bytes : 0;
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

/* One offset serves all layers, so it lasts for the longest of their decays. Returns whether there was a transition,
 * and rewinds to the last. */
static bool note_transitions(update *it, ag_inertia *inertia) {
    const ag_event *last = NULL;
    double end = inertia->duration - inertia->elapsed;
    for (const ag_event *event = it->rewind.events; event < it->rewind.events + it->rewind.event_count; event++) {
        if (!event->inertial) continue;
        last = event;
        end = ag_max(end, (double)event->time + (double)event->fade);
    }
    if (!last || !inertia->known) return false;
    it->rewind.seconds = ag_max_float(it->rewind.dt - last->time, 0);
    inertia->elapsed = 0;
    inertia->duration = end - (double)last->time;
    inertia->lacks_new_rate = true;
    return true;
}

static void measure(update *it, ag_inertia *inertia) {
    const bool has_transition = note_transitions(it, inertia);
    const float seconds = it->rewind.seconds;
    inertia->elapsed = ag_min(inertia->elapsed + (double)seconds, inertia->duration);
    const bool tells_rate = inertia->lacks_new_rate && seconds >= SHORTEST_STEP;
    if (inertia->elapsed == inertia->duration || (!has_transition && !tells_rate)) return;
    ag_blend_into(it->pose->earlier, it->pose, it->rig, it->samples, it->count, &it->rewind);
    if (has_transition) ag_capture_offset(inertia, it->pose->earlier, it->rewind.dt - seconds);
    if (!tells_rate) return;
    ag_take_off_new_rate(inertia, it->pose->earlier, it->pose->now, seconds);
    inertia->lacks_new_rate = false;
}

static double cubed(double number) { return number * number * number; }

/* Two quintics: one starts at 1 and one with a slope of 1, and both come to rest at 0 with no jump in acceleration. */
static void add_what_is_left(ag_pose *pose, ag_inertia *inertia) {
    const double t = inertia->elapsed / inertia->duration;
    const double swung = ag_min(inertia->elapsed / ag_min(inertia->duration, LONGEST_SWING), 1);
    const float factors[2] = {(float)(cubed(1 - t) * (1 + 3 * t + 6 * t * t)),
                              (float)(cubed(1 - swung) * (1 + 3 * swung) * inertia->elapsed)};
    const ag_model *model = pose->model;
    const ag_block *offset = ag_held_pose(inertia, AG_OFFSET), *rate = ag_held_pose(inertia, AG_OFFSET_RATE);
    pose->kernels->add_offset(pose->now, offset, rate, factors, model->block_count);
    for (uint32_t i = 0; i < model->curve_values; i++)
        ag_curves_of(model, pose->now)[i] +=
            ag_read_curves(model, offset)[i] * factors[0] + ag_read_curves(model, rate)[i] * factors[1];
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
    if (!ag_is_a_time(dt)) return AG_ERROR_BAD_VALUE;
    const ag_float_mode host = ag_enter_float_mode();
    dt = ag_pin(dt);
    update it = {.pose = pose, .rig = rig, .rewind = {.dt = dt, .seconds = dt}};
    it.samples = ag_samples(output, index, &it.count);
    it.rewind.events = ag_events(output, index, &it.rewind.event_count);
    ag_blend_into(pose->now, pose, rig, it.samples, it.count, NULL);
    measure(&it, inertia);
    if (inertia->elapsed < inertia->duration) add_what_is_left(pose, inertia);
    remember(pose, dt, inertia);
    ag_leave_float_mode(host);
    return AG_OK;
}
