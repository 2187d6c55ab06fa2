/* Accumulates root motion during an update, interval by interval, so that it follows fades and transitions. */
#include "pose/root.h"

/* Bounds the samples and layers that one update blends. Past it, the last interval's playbacks stand for the rest. */
enum { MAX_WORK = 1 << 16 };

static void start_instance(ag_root_observer *state) {
    state->time = 0;
    state->work = 0;
    state->moved = (ag_root_delta){0};
}

static void add_substep(ag_root_observer *state, const ag_interval *interval) {
    state->moved = ag_compose(state->moved, ag_interval_delta(state->rig, interval));
    state->work += interval->count + state->rig->graph->layers.count;
}

static void advance_to(ag_root_observer *state, ag_output *output, double end) {
    const double start = state->time;
    ag_interval interval = ag_sample_interval(output, start, end);
    const uint32_t for_turns = ag_count_substeps(state->rig, interval.samples, interval.count);
    const uint32_t for_time = ag_substeps_in(end - start);
    const uint32_t for_fades = for_time > 1 && ag_interval_fades(output) ? for_time : 1;
    const uint32_t substeps = for_turns > for_fades ? for_turns : for_fades;
    for (uint32_t left = substeps; left--;) {
        const double from = state->time;
        state->time = left ? end - (end - start) * left / substeps : end;
        if (substeps > 1) interval = ag_sample_interval(output, from, state->time);
        add_substep(state, &interval);
    }
}

static void interval_ends(ag_observer *observer, ag_output *output, double time, bool is_last) {
    ag_root_observer *state = (ag_root_observer *)observer;
    if (state->work < MAX_WORK || is_last) {
        if (!observer->is_from_states && ag_interval_starts_with_cut(output)) {
            const ag_interval cuts = ag_sample_cuts(output, state->time);
            add_substep(state, &cuts);
        }
        /* In an update of no time, a variable can still drive a node. */
        if (time > state->time || (is_last && time == 0)) advance_to(state, output, time);
    }
    if (!is_last) return;
    ag_store_root_motion(&state->motions[observer->index], &state->rig->root, state->moved);
    start_instance(state);
}

static void samples_suffice(ag_observer *observer, const ag_sample *samples, size_t count) {
    const ag_root_observer *state = (ag_root_observer *)observer;
    ag_root_motion_of_samples(&state->motions[observer->index], state->rig, samples, count);
}

ag_status ag_start_root_observer(ag_root_observer *state, const ag_output *output, const ag_rig *rig,
                                 ag_root_motion *motions, size_t count) {
    if (!rig || !rig->model || !output || (count && !motions)) return AG_ERROR_ARGUMENT;
    if (output->graph != rig->graph) return AG_ERROR_WRONG_GRAPH;
    const ag_root *root = &rig->root;
    state->observer = (ag_observer){.interval_ends = interval_ends,
                                    .samples_suffice = samples_suffice,
                                    .samples_suffice_below = root->samples_suffice_below,
                                    .layer_weights = root->layer_weights,
                                    .wants_starts = root->jumps};
    state->rig = rig;
    state->motions = motions;
    start_instance(state);
    return AG_OK;
}

ag_status ag_update_with_root_motion(ag_instance *instance, float dt, ag_output *output, const ag_rig *rig,
                                     ag_root_motion *motion) {
    ag_root_observer state;
    const ag_status status = ag_start_root_observer(&state, output, rig, motion, 1);
    return status ? status : ag_update_observed(instance, dt, output, &state.observer);
}
