/* Updates that give root motion. They accumulate it interval by interval, so that it follows fades and transitions. */
#include "eval/interval.h"
#include "pose/root.h"

/* Bounds the samples and layers that one update blends. Past it, the last interval's playbacks stand for the rest. */
enum { MAX_WORK = 1 << 16 };

typedef struct root_observer {
    ag_observer observer;
    const ag_rig *rig;
    ag_root_motion *motions; /* receives the results, by the instances' indices */
    /* Of the instance in hand: */
    double time; /* seconds into the update that `moved` covers */
    size_t work; /* towards MAX_WORK */
    ag_root_delta moved;
} root_observer;

static void add_substep(root_observer *state, const ag_interval *interval) {
    state->moved = ag_compose(state->moved, ag_interval_delta(state->rig, interval));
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
        state->time = left ? end - (end - start) * left / substeps : end;
        if (substeps > 1) interval = ag_sample_interval(output, from, state->time);
        add_substep(state, &interval);
    }
}

static void interval_ends(ag_observer *observer, ag_output *output, double time, bool is_last) {
    root_observer *state = (root_observer *)observer;
    if (state->work < MAX_WORK || is_last) {
        if (ag_interval_starts_with_cut(output)) {
            const ag_interval cuts = ag_sample_cuts(output, state->time);
            add_substep(state, &cuts);
        }
        /* In an update of no time, a variable can still drive a node. */
        if (time > state->time || (is_last && time == 0)) advance_to(state, output, time);
    }
    if (!is_last) return;
    ag_store_root_motion(&state->motions[observer->index], &state->rig->root, state->moved);
    state->time = 0;
    state->work = 0;
    state->moved = (ag_root_delta){0};
}

static void samples_suffice(ag_observer *observer, const ag_sample *samples, size_t count) {
    const root_observer *state = (root_observer *)observer;
    ag_root_motion_of_samples(&state->motions[observer->index], state->rig, samples, count);
}

static root_observer start_observer(const ag_rig *rig, ag_root_motion *motions) {
    const ag_root *root = &rig->root;
    return (root_observer){.observer = {.interval_ends = interval_ends,
                                        .samples_suffice = samples_suffice,
                                        .layer_weights = root->layer_weights,
                                        .samples_suffice_below = root->samples_suffice_below,
                                        .wants_starts = root->jumps},
                           .rig = rig,
                           .motions = motions};
}

static ag_status check_rig(const ag_output *output, const ag_rig *rig) {
    if (!rig || !rig->model || !output) return AG_ERROR_ARGUMENT;
    return output->graph == rig->graph ? AG_OK : AG_ERROR_WRONG_GRAPH;
}

ag_status ag_update_with_root_motion(ag_instance *instance, float dt, ag_output *output, const ag_rig *rig,
                                     ag_root_motion *motion) {
    const ag_status status = motion ? check_rig(output, rig) : AG_ERROR_ARGUMENT;
    if (status) return status;
    root_observer state = start_observer(rig, motion);
    return ag_update_observed(instance, dt, output, &state.observer);
}
