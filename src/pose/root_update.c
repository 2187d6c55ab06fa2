/* Accumulates root motion during an update, interval by interval, so that it follows fades and transitions. */
#include "eval/interval.h"
#include "pose/root.h"

/* Bounds the samples and layers that one update blends. Past it, the last interval's playbacks stand for the rest. */
enum { MAX_WORK = 1 << 16 };

typedef struct root_observer {
    ag_observer observer;
    const ag_rig *rig;
    double time; /* seconds into the update that `moved` covers */
    size_t work; /* towards MAX_WORK */
    ag_root_delta moved;
    ag_root_motion *motion; /* receives the result */
} root_observer;

static void add_substep(root_observer *state, const ag_interval *interval) {
    const ag_substep whole = {.interval = interval};
    const ag_root_delta delta = ag_substep_delta(state->rig, interval->samples, interval->count, &whole);
    state->moved = ag_compose(&state->rig->root, state->moved, delta);
    state->work += interval->count + state->rig->graph->layers.count;
}

static void advance_to(root_observer *state, ag_output *output, double end) {
    const double start = state->time;
    ag_interval interval = ag_sample_interval(output, start, end);
    const uint32_t for_turns = ag_count_substeps(state->rig, interval.samples, interval.count);
    const uint32_t for_fades = ag_interval_fades(output) ? ag_substeps_in(end - start) : 1;
    const uint32_t substeps = for_turns > for_fades ? for_turns : for_fades;
    for (uint32_t left = substeps; left--;) {
        const double from = state->time;
        state->time = end - (end - start) * left / substeps;
        if (substeps > 1) interval = ag_sample_interval(output, from, state->time);
        add_substep(state, &interval);
    }
}

static void interval_ends(ag_observer *observer, ag_output *output, double time, bool is_last) {
    root_observer *state = (root_observer *)observer;
    if (state->rig->root.joint != AG_NONE && (state->work < MAX_WORK || is_last)) {
        if (ag_interval_starts_with_cut(output)) {
            const ag_interval cuts = ag_sample_cuts(output, state->time);
            add_substep(state, &cuts);
        }
        /* In an update of no time, a variable can still drive a node. */
        if (time > state->time || (is_last && time == 0)) advance_to(state, output, time);
    }
    if (is_last) *state->motion = ag_root_motion_of(&state->rig->root, state->moved);
}

ag_status ag_update_with_root_motion(ag_instance *instance, float dt, ag_output *output, const ag_rig *rig,
                                     ag_root_motion *motion) {
    if (!ag_rig_model(rig) || !output || !motion) return AG_ERROR_ARGUMENT;
    if (output->graph != rig->graph) return AG_ERROR_WRONG_GRAPH;
    root_observer state = {.observer = {interval_ends}, .rig = rig, .motion = motion};
    return ag_update_observed(instance, dt, output, &state.observer);
}
