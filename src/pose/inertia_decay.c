/* When each part's offset starts and ends, and how much of it is left. */
#include "pose/inertia.h"

#include <string.h>

static bool covers(const ag_model *model, const ag_mask *mask, uint32_t part) {
    const uint32_t joints = ag_joint_count(model);
    return !mask || (part < joints ? mask->joints[part] : mask->curves[part - joints]) > 0;
}

/* An offset makes up for what its layer played. So it must not outlast that layer's next fade, or its next cut.
 * Returns whether any part restarts. */
static bool note_entrance(ag_inertia *inertia, const ag_rig *rig, const ag_event *event, bool is_inertial) {
    const ag_mask *mask = ag_mask_of(rig, event->layer);
    const bool fades = event->fade > 0;
    bool restarts = false;
    ag_part_decay *it = ag_decays_of(inertia);
    for (uint32_t part = 0; part < ag_part_count(rig->model); part++, it++) {
        const bool outlasts = it->layer == event->layer && it->duration - it->elapsed > event->time + event->fade;
        if (!outlasts && !(is_inertial && covers(rig->model, mask, part))) continue;
        *it = (ag_part_decay){-event->time, event->fade, (uint16_t)event->layer, fades,
                              fades && inertia->known == AG_SHOWN};
        restarts |= fades;
    }
    return restarts;
}

static float note_entrances(ag_inertia *inertia, const ag_rig *rig, const ag_rewind *update, const uint32_t *seen) {
    float last = -1;
    for (const ag_event *event = update->events; event < update->events + update->event_count; event++) {
        const uint32_t word = event->layer / 32, is_seen = (seen[word] | inertia->seen[word]) >> event->layer % 32 & 1;
        const bool is_inertial = event->inertial && inertia->known && is_seen;
        inertia->decays |= is_inertial;
        if (event->kind == AG_EVENT_ENTER && inertia->decays && note_entrance(inertia, rig, event, is_inertial))
            last = event->time;
    }
    return last;
}

/* One pose is sampled for all that restart, so all count from the last of their transitions. */
float ag_advance_decays(ag_inertia *inertia, const ag_rig *rig, const ag_rewind *update, const ag_sample *samples,
                        size_t count) {
    uint32_t seen[AG_LAYER_WORDS] = {0};
    for (size_t i = 0; i < count; i++)
        seen[samples[i].layer / 32] |= (uint32_t)(samples[i].layer_weight > 0) << samples[i].layer % 32;
    const float last = note_entrances(inertia, rig, update, seen);
    memcpy(inertia->seen, seen, sizeof seen);
    ag_part_decay *it = ag_decays_of(inertia), *end = it + (inertia->decays ? ag_part_count(rig->model) : 0);
    for (inertia->decays = inertia->lacks_new_rate = false; it < end; it++) {
        if (it->restarts) {
            it->duration -= last + it->elapsed;
            it->elapsed = -last;
        }
        it->elapsed = ag_max_float(it->elapsed + update->dt, 0);
        if (it->elapsed >= it->duration) *it = (ag_part_decay){0};
        inertia->decays |= it->duration > 0;
        inertia->lacks_new_rate |= it->lacks_new_rate;
    }
    return inertia->decays ? last : -1;
}

static double cubed(double number) { return number * number * number; }

/* Two quintics: one starts at 1 and one with a slope of 1, and both come to rest at 0 with no jump in acceleration. */
static void find_factors(const ag_part_decay *it, float *of_offset, float *of_rate) {
    *of_offset = *of_rate = 0;
    if (it->duration == 0) return;
    const double elapsed = it->elapsed, t = elapsed / (double)it->duration;
    const double swung = ag_min(elapsed / ag_min(it->duration, AG_LONGEST_SWING), 1);
    *of_offset = (float)(cubed(1 - t) * (1 + 3 * t + 6 * t * t));
    *of_rate = (float)(cubed(1 - swung) * (1 + 3 * swung) * elapsed);
}

void ag_add_what_is_left(ag_pose *pose, ag_inertia *inertia) {
    const ag_model *model = pose->model;
    const ag_part_decay *decay = ag_decays_of(inertia);
    const size_t lanes = (size_t)model->block_count * AG_BLOCK_JOINTS;
    float *factors = memset(pose->room, 0, 2 * lanes * sizeof(float));
    for (ag_joint id = 0; id < ag_joint_count(model); id++) find_factors(decay++, &factors[id], &factors[lanes + id]);
    const ag_block *offset = ag_held_pose(inertia, AG_OFFSET), *rate = ag_held_pose(inertia, AG_OFFSET_RATE);
    pose->kernels->add_offset(pose->now, offset, rate, factors, model->block_count);
    for (const ag_curve_def *curve = model->curves; curve < model->curves + ag_curve_count(model); curve++) {
        float of_offset, of_rate;
        find_factors(decay++, &of_offset, &of_rate);
        for (uint32_t i = curve->first; i < curve->first + curve->width; i++)
            ag_curves_of(model, pose->now)[i] +=
                ag_read_curves(model, offset)[i] * of_offset + ag_read_curves(model, rate)[i] * of_rate;
    }
}
