/* Root motion that follows an update from within, through its fades and transitions. */
#include "eval/interval.h"
#include "pose/root.h"

/* Samples that are blended in one update. Past this, the playbacks at its end stand for the rest of it. */
enum { MOST_WORK = 1 << 16 };

typedef struct follower {
    ag_observer observer;
    const ag_rig *rig;
    double time; /* up to which `moved` goes */
    size_t work;
    ag_stride moved;
    ag_root_motion *motion;
} follower;

static void add_piece(follower *it, const ag_interval *interval) {
    const ag_piece whole = {.all = interval};
    const ag_stride own = ag_stride_of_piece(it->rig, interval->samples, interval->count, &whole);
    it->moved = ag_then(&it->rig->root, it->moved, own);
    it->work += interval->count + it->rig->graph->layers.count;
}

static void follow(follower *it, ag_output *output, double end) {
    const double start = it->time;
    ag_interval interval = ag_sample_interval(output, start, end);
    const uint32_t for_turns = ag_count_pieces(it->rig, interval.samples, interval.count);
    const uint32_t for_fades = ag_interval_fades(output) ? ag_pieces_in(end - start) : 1;
    const uint32_t pieces = for_turns > for_fades ? for_turns : for_fades;
    for (uint32_t left = pieces; left--;) {
        const double from = it->time;
        it->time = end - (end - start) * left / pieces;
        if (pieces > 1) interval = ag_sample_interval(output, from, it->time);
        add_piece(it, &interval);
    }
}

static void interval_ends(ag_observer *observer, ag_output *output, double time, bool is_last) {
    follower *it = (follower *)observer;
    if (it->rig->root.joint != AG_NONE && (it->work < MOST_WORK || is_last)) {
        if (ag_interval_starts_with_cut(output)) {
            const ag_interval cuts = ag_sample_cuts(output, it->time);
            add_piece(it, &cuts);
        }
        /* In an update of no time, a variable can still drive a node. */
        if (time > it->time || (is_last && time == 0)) follow(it, output, time);
    }
    if (is_last) *it->motion = ag_motion_of(&it->rig->root, it->moved);
}

ag_status ag_update_with_root_motion(ag_instance *instance, float dt, ag_output *output, const ag_rig *rig,
                                     ag_root_motion *motion) {
    if (!ag_rig_model(rig) || !output || !motion) return AG_ERROR_ARGUMENT;
    if (output->graph != rig->graph) return AG_ERROR_WRONG_GRAPH;
    follower it = {.observer = {interval_ends}, .rig = rig, .motion = motion};
    return ag_update_observed(instance, dt, output, &it.observer);
}
