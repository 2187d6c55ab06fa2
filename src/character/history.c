/* Keeps the samples of a character's last updates, and finds from them where its pose was and how it moved. */
#include "character/character.h"
#include "eval/output.h"

#include <string.h>

/* Samples whose weights and times differ by no more than this give the same pose to the eye. */
#define SAME_SAMPLE_TOLERANCE 1e-4F

/* ---- Recording ---- */

/* A playback that was entered during the update has moved for only a part of it. */
static void stretch_deltas(ag_sample *samples, size_t count, const ag_event *entered, float dt) {
    const float seconds = dt - entered->time;
    for (ag_sample *sample = samples; sample < samples + count; sample++)
        if (sample->playback == entered->playback && sample->layer == entered->layer)
            sample->delta = seconds < AG_MIN_STEP ? 0 : (float)((double)sample->delta * dt / seconds);
}

/* An update that is too short to measure a velocity replaces the last one. */
static void make_room(ag_history *history, float dt) {
    if (history->count && dt < AG_MIN_STEP) {
        history->updates[0].seconds += dt;
        return;
    }
    for (size_t age = AG_VELOCITY_POSES - 1; age > 0; age--) history->updates[age] = history->updates[age - 1];
    history->updates[0].seconds = dt;
    history->newest = (history->newest ? history->newest : history->capacity) - 1;
    if (history->count < history->capacity) history->count++;
}

void ag_record_update(ag_character *character, const ag_inertial_update *update) {
    AG_ASSERT(character->history.capacity && update->count <= character->rig->graph->max_samples);
    make_room(&character->history, update->rewind.dt);
    character->history.updates[0].sample_count = (uint32_t)update->count;
    ag_sample *samples = memcpy(ag_edit_past_samples(character, 0), update->samples, update->count * sizeof *samples);
    for (size_t i = 0; i < update->rewind.event_count; i++)
        if (update->rewind.events[i].kind == AG_EVENT_ENTER)
            stretch_deltas(samples, update->count, &update->rewind.events[i], update->rewind.dt);
}

bool ag_is_sound_past_update(ag_past_update update, uint32_t age, uint32_t count) {
    return isfinite(update.seconds) && update.seconds >= (age + 1 < count ? AG_MIN_STEP : 0);
}

static bool is_near(float a, float b) { return fabsf(a - b) <= SAME_SAMPLE_TOLERANCE; }

static bool is_same_sample(const ag_sample *a, const ag_sample *b) {
    return a->clip == b->clip && a->layer == b->layer && a->mirror == b->mirror &&
           a->variant_number == b->variant_number && is_near(a->weight, b->weight) && is_near(a->time, b->time) &&
           is_near(a->layer_weight, b->layer_weight);
}

static bool agrees_with_last_update(const ag_character *character, const ag_inertial_update *now) {
    if (!character->history.count || character->history.updates[0].sample_count != now->count) return false;
    for (size_t i = 0; i < now->count; i++)
        if (!is_same_sample(&ag_read_past_samples(character, 0)[i], &now->samples[i])) return false;
    return true;
}

static bool has_started(const ag_instance *instance, ag_layer layer) {
    return !(ag_read_layer(instance, layer)->playbacks[0].flags & AG_PLAYBACK_UNSTARTED);
}

uint32_t ag_count_started_layers(const ag_instance *instance) {
    uint32_t count = 0;
    for (ag_layer id = 0; id < instance->of.graph->layers.count; id++) count += has_started(instance, id);
    return count;
}

/* A layer that is new, or has lost its node in a reload, has no samples yet. So a copy of the instance is started, to
 * see what they will be. */
static void foresee_samples(const ag_instance *instance, ag_output *output) {
    const ag_graph *graph = instance->of.graph;
    if (ag_count_started_layers(instance) == graph->layers.count) {
        ag_resample(instance, output);
        return;
    }
    ag_instance *started = memcpy(output->state_before, instance, graph->instance_size);
    ag_update(started, 0, output);
    for (ag_layer id = 0; id < graph->layers.count; id++)
        if (has_started(instance, id))
            memcpy(ag_edit_layer(started, id), ag_read_layer(instance, id), graph->layer_size);
    ag_resample(started, output);
}

/* A layer starts with a cut, which would end its offsets in the next update. */
static void end_offsets_of_unstarted_layers(ag_character *character) {
    if (!ag_running_offsets(character, AG_TRANSITION_OFFSETS)) return;
    const ag_model *model = character->rig->model;
    ag_offsets *offsets = ag_edit_offsets(character, AG_TRANSITION_OFFSETS);
    for (uint32_t target = 0; target < ag_target_count(model); target++) {
        const uint16_t layer = ag_read_decays(model, offsets)[target].layer;
        if (layer != AG_NO_ID && !has_started(ag_read_instance(character), layer))
            ag_end_offset(model, offsets, target);
    }
    ag_decay_offsets(model, offsets, 0);
}

void ag_align_history(ag_character *character, ag_output *output) {
    if (!character->history.capacity) return;
    end_offsets_of_unstarted_layers(character);
    foresee_samples(ag_read_instance(character), output);
    const ag_inertial_update now = ag_read_inertial_update(NULL, character->rig, output, 0, 0);
    if (agrees_with_last_update(character, &now)) return;
    character->history.count = 0;
    ag_record_update(character, &now);
}

/* ---- The old pose ---- */

/* The probes that hold the old pose, its velocity, and what is needed to measure that. */
enum { OLD_POSE, OLD_VELOCITY, VELOCITY_AHEAD, FURTHEST_POSE };

/* Blends a past update into a probe, anchored, and with the offsets as they are at `seconds` from the last update's
 * end. If that lies ahead, the clips are played on to then. */
static ag_joint_block *pose_at(const ag_character *character, const ag_pose *pose, size_t probe, uint32_t age,
                               float seconds) {
    const ag_past_update *update = &character->history.updates[age];
    static const ag_event no_events[1] = {{0}};
    const ag_rewind ahead = {.events = no_events, .dt = update->seconds, .seconds = -seconds};
    const ag_offsets *offsets = ag_running_offsets(character, AG_TRANSITION_OFFSETS);
    ag_joint_block *into = ag_nth_pose(pose->model, pose->probes, probe);
    ag_blend_into(into, pose, character->rig, ag_read_past_samples(character, age), update->sample_count,
                  seconds > 0 ? &ahead : NULL);
    ag_anchor_pose(character->rig, into);
    if (offsets) ag_apply_offsets(into, pose, offsets, seconds);
    return into;
}

/* Seconds from the oldest update's end to the last one's. */
static float history_span(const ag_history *history) {
    return history->updates[0].seconds + history->updates[1].seconds;
}

static ag_joint_block *measure_behind(const ag_character *character, const ag_pose *pose, const ag_joint_block *last) {
    const ag_past_update *updates = character->history.updates;
    ag_joint_block *middle = pose_at(character, pose, OLD_VELOCITY, 1, -updates[0].seconds);
    const ag_joint_block *oldest = pose_at(character, pose, FURTHEST_POSE, 2, -history_span(&character->history));
    const ag_pose_series series = {{last, middle, oldest}, {-updates[0].seconds, -updates[1].seconds}};
    ag_measure_velocity(pose->model, &series, middle);
    return middle;
}

/* This needs only the last update, but misses the movement that comes from changing weights. The probes lie close
 * together, or a decaying offset would change the speed between them as much as a jump does. */
static ag_joint_block *measure_ahead(const ag_character *character, const ag_pose *pose, const ag_joint_block *last) {
    ag_joint_block *middle = pose_at(character, pose, VELOCITY_AHEAD, 0, AG_NEAR_PROBE);
    const ag_pose_series series = {{last, middle, pose_at(character, pose, FURTHEST_POSE, 0, 2 * AG_NEAR_PROBE)},
                                   {AG_NEAR_PROBE, AG_NEAR_PROBE}};
    ag_measure_velocity(pose->model, &series, middle);
    return middle;
}

/* An offset that started within the history has replaced the one that the older poses had, so they cannot be made
 * again. The velocity of such a target is measured ahead. */
static void correct_young_targets(const ag_character *character, const ag_pose *pose, const ag_joint_block *last,
                                  ag_joint_block *velocity) {
    const ag_offsets *offsets = ag_running_offsets(character, AG_TRANSITION_OFFSETS);
    const ag_joint_block *ahead = NULL;
    for (uint32_t target = 0; offsets && target < ag_target_count(pose->model); target++) {
        const ag_offset_decay *decay = &ag_read_decays(pose->model, offsets)[target];
        if (decay->duration == 0 || decay->elapsed > history_span(&character->history) + AG_MIN_STEP) continue;
        if (!ahead) ahead = measure_ahead(character, pose, last);
        const ag_target_numbers numbers = ag_numbers_of(pose->model, target);
        for (uint32_t i = 0; i < numbers.width; i++)
            ag_set_number(velocity, numbers, i, ag_get_number(ahead, numbers, i));
    }
}

void ag_find_old_pose(const ag_character *character, ag_inertial_update *update) {
    const ag_history *history = &character->history;
    const ag_joint_block *last = pose_at(character, update->pose, OLD_POSE, 0, 0);
    update->old_layers = ag_find_weighted_layers(ag_read_past_samples(character, 0), history->updates[0].sample_count);
    update->old.pose = last;
    if (history->count == AG_VELOCITY_POSES) {
        ag_joint_block *velocity = measure_behind(character, update->pose, last);
        correct_young_targets(character, update->pose, last, velocity);
        update->old.velocity = velocity;
    } else if (history->updates[0].seconds >= AG_MIN_STEP) {
        update->old.velocity = measure_ahead(character, update->pose, last);
    }
}
