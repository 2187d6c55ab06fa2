/* How far some samples have moved the root joint. */
#include "base/float_mode.h"
#include "pose/root.h"
#include "pose/wide_sample.h"

enum { PIECES_PER_SECOND = 45, MOST_PIECES = 64 };

/* Beyond this a float no longer tells a clip's time. */
#define MOST_LOOPS 1e9

ag_vector ag_turned(const ag_root *root, ag_vector move, double turn) {
    return ag_rotate(ag_turn_about(root->up, turn), move);
}

ag_stride ag_then(const ag_root *root, ag_stride first, ag_stride second) {
    return (ag_stride){ag_plus(first.move, ag_turned(root, second.move, first.turn), 1), first.turn + second.turn};
}

ag_stride ag_undone(const ag_root *root, ag_stride stride) {
    return (ag_stride){ag_scaled(ag_turned(root, stride.move, -stride.turn), -1), -stride.turn};
}

/* The mirror's plane passes through the joint's rest place, which need not be the origin. */
static ag_vector mirrored_point(const ag_root *root, ag_vector point) {
    return ag_plus(root->rest, ag_reflected(ag_plus(point, root->rest, -1), root->side), 1);
}

ag_stride ag_mirrored_stride(const ag_root *root, ag_stride stride) {
    if (ag_dot(root->side, root->side) == 0) return stride;
    const ag_vector origin = mirrored_point(root, (ag_vector){0});
    return (ag_stride){ag_plus(mirrored_point(root, stride.move), ag_turned(root, origin, -stride.turn), -1),
                       -stride.turn};
}

static ag_stride repeated(const ag_root *root, ag_stride once, double times) {
    if (times < 0) once = ag_undone(root, once);
    ag_stride all = {0};
    for (uint64_t left = (uint64_t)fabs(times); left; left /= 2) {
        if (left % 2) all = ag_then(root, all, once);
        if (left > 1) once = ag_then(root, once, once);
    }
    return all;
}

/* A sample tells only to within rounding where its update began, and a jump there must not count twice. So a time just
 * before a key counts as the key's. */
static float on_a_key(const ag_timeline *timeline, float time) {
    if (!timeline) return time;
    const float soon = time + 4e-6F * timeline->times[timeline->count - 1];
    const uint32_t passed = ag_count_passed(timeline->times, timeline->count, soon, AG_FROM_THEN_ON);
    return passed ? ag_max_float(timeline->times[passed - 1], time) : time;
}

ag_stride ag_stride_up_to(const ag_root *root, const ag_rig_clip *clip, double seconds) {
    const ag_root_path *path = &clip->root;
    const ag_strip *moves = ag_root_strip(root, clip, AG_TRACK_TRANSLATION);
    const ag_strip *turns = ag_root_strip(root, clip, AG_TRACK_ROTATION);
    const size_t lane = root->joint % AG_BLOCK_JOINTS;
    float time = (float)seconds * clip->time_scale;
    if (path->jumps) time = on_a_key(turns->timeline, on_a_key(moves->timeline, time));
    cursor at = {0};
    follow(&at, moves, time);
    const wide3 place = read_vector(moves, &at, lane);
    const ag_vector change = ag_plus((ag_vector){place.x, place.y, place.z}, path->anchor, -1);
    const ag_vector travel = ag_root_to_model(root, ag_root_travel(root, change));
    double turn = path->first_turn;
    if (path->turns) {
        follow(&at, turns, time);
        const wide4 q = read_rotation(turns, &at, lane);
        turn += ag_root_turn(root, clip, (ag_quaternion){{q.x, q.y, q.z}, q.w}, at.frame, at.share);
    }
    if (turn == 0) return (ag_stride){travel, 0};
    turn *= root->handedness;
    return (ag_stride){ag_plus(travel, ag_plus(path->pivot, ag_turned(root, path->pivot, turn), -1), 1), turn};
}

static double loops_before(const ag_rig_clip *clip, double time) {
    return clip->loop ? floor(time / (double)clip->duration) : 0;
}

/* A loop's times may lie any number of cycles outside it. */
static ag_stride stride_between(const ag_root *root, const ag_rig_clip *clip, double from, double to) {
    const double duration = clip->duration, first = loops_before(clip, from), last = loops_before(clip, to);
    ag_stride all = ag_undone(root, ag_stride_up_to(root, clip, ag_clamp(from - first * duration, 0, duration)));
    if (first != last) {
        const ag_stride loop =
            ag_then(root, ag_stride_up_to(root, clip, duration), ag_undone(root, ag_stride_up_to(root, clip, 0)));
        all = ag_then(root, all, repeated(root, loop, last - first));
    }
    return ag_then(root, all, ag_stride_up_to(root, clip, ag_clamp(to - last * duration, 0, duration)));
}

static ag_stride stride_of(const ag_rig *rig, const ag_sample *sample, const ag_piece *part, size_t index) {
    const ag_rig_clip *clip = ag_clip_of(rig, sample->clip, sample->mirror);
    if (clip->time_scale == 0 || sample->delta == 0) return (ag_stride){0};
    const double duration = clip->duration, most = MOST_LOOPS * duration;
    const double time = ag_clamp(sample->time, -most, most), delta = ag_clamp(sample->delta, -most, most);
    double from = time - delta * part->from, to = time - delta * part->to;
    if (part->all) {
        from = part->all->starts[index];
        to = clip->loop ? time + ag_nearest((from + delta - time) / duration) * duration : time;
    }
    const ag_stride own = stride_between(&rig->root, clip, from, to);
    return sample->mirror ? ag_mirrored_stride(&rig->root, own) : own;
}

/* A stride in the form that blends. The travel is the joint's own, so that it does not depend on the turn, which
 * another layer may replace. It is seen from halfway through the turn, so that arcs of different bends blend into an
 * arc. */
typedef struct arc {
    ag_vector travel;
    ag_vector pivot; /* where the pose holds the joint */
    double turn;
} arc;

/* How far a turn about the origin moves a point, seen from halfway through it. */
static ag_vector swing_of(const ag_root *root, ag_vector point, double turn) {
    return turn == 0 ? (ag_vector){0} : ag_scaled(ag_cross(root->up, point), 2 * ag_sine(turn / 2));
}

static arc arc_of(const ag_root *root, ag_stride stride, ag_vector pivot) {
    const ag_vector move = ag_turned(root, stride.move, -stride.turn / 2);
    return (arc){ag_plus(move, swing_of(root, pivot, stride.turn), 1), pivot, stride.turn};
}

static ag_stride stride_of_arc(const ag_root *root, arc it) {
    const ag_vector move = ag_plus(it.travel, swing_of(root, it.pivot, it.turn), -1);
    return (ag_stride){ag_turned(root, move, it.turn / 2), it.turn};
}

/* Where a clip has no track for the joint, the layers below keep its share. */
static arc blend_layer(const ag_rig *rig, const ag_layer_samples *layer, const ag_sample *samples, const ag_piece *part,
                       arc below) {
    const bool additive = ag_graph_layers(rig->graph)[layer->layer].additive;
    const arc replaced = additive ? (arc){0} : below;
    arc sum = below;
    for (const ag_sample *sample = layer->first; sample < layer->end; sample++) {
        const ag_root_path *path = &ag_clip_of(rig, sample->clip, sample->mirror)->root;
        const bool places_joint = path->has_translation || path->has_rotation;
        if (!places_joint) continue;
        const ag_vector pivot = sample->mirror ? mirrored_point(&rig->root, path->pivot) : path->pivot;
        const arc own = arc_of(&rig->root, stride_of(rig, sample, part, (size_t)(sample - samples)), pivot);
        const double weight = sample->weight * layer->factor * layer->gain;
        if (path->has_rotation) sum.turn += (own.turn - replaced.turn) * weight;
        if (path->has_translation) sum.travel = ag_plus(sum.travel, ag_plus(own.travel, replaced.travel, -1), weight);
        if (path->has_translation && !additive) sum.pivot = ag_plus(sum.pivot, ag_plus(pivot, below.pivot, -1), weight);
    }
    return sum;
}

/* A share of an arc, such that the shares add up to the whole: its chord is longer than that share of the whole's. */
static arc share_of(const ag_root *root, arc whole, double share) {
    const double chord = fabs(whole.turn) > 1e-6 ? ag_sine(share * whole.turn / 2) / ag_sine(whole.turn / 2) : share;
    const ag_vector travel =
        ag_plus(ag_scaled(whole.travel, chord), root->up, (share - chord) * ag_dot(whole.travel, root->up));
    return (arc){travel, whole.pivot, whole.turn * share};
}

static arc add_handovers(const ag_rig *rig, const ag_layer_samples *layer, const ag_interval *interval, arc sum) {
    if (rig->root.stays_in_pose || ag_graph_layers(rig->graph)[layer->layer].additive) return sum;
    ag_handover handovers[AG_MAX_PLAYBACKS];
    const size_t count = ag_list_handovers(interval, layer->layer, handovers);
    for (const ag_handover *it = handovers; it < handovers + count; it++) {
        const arc whole = arc_of(&rig->root, ag_stride_of_handover(rig, it), sum.pivot);
        const arc own = share_of(&rig->root, whole, it->share * (double)layer->first->layer_weight);
        sum.travel = ag_plus(sum.travel, own.travel, 1);
        sum.turn += own.turn;
    }
    return sum;
}

ag_stride ag_stride_of_piece(const ag_rig *rig, const ag_sample *samples, size_t count, const ag_piece *part) {
    arc sum = {.pivot = rig->root.rest};
    for (ag_layer_samples it = {.end = samples}; ag_next_layer(rig, samples + count, &it);) {
        const ag_mask *mask = ag_mask_of(rig, it.layer);
        if (mask && mask->joints[rig->root.joint] == 0) continue;
        sum = blend_layer(rig, &it, samples, part, sum);
        if (part->all) sum = add_handovers(rig, &it, part->all, sum);
    }
    return stride_of_arc(&rig->root, sum);
}

uint32_t ag_pieces_in(double seconds) { return (uint32_t)ag_min(seconds * PIECES_PER_SECOND + 1, MOST_PIECES); }

/* One clip alone, or clips that do not turn, are exact in one. */
uint32_t ag_count_pieces(const ag_rig *rig, const ag_sample *samples, size_t count) {
    if (!count || rig->root.joint == AG_NONE) return 0;
    if (count == 1 && samples->weight == 1 && samples->layer_weight == 1) return 1;
    double longest = 0;
    bool turns = false;
    for (size_t i = 0; i < count; i++) {
        turns |= rig->clips[samples[i].clip].root.turns != NULL;
        longest = ag_max(longest, fabsf(samples[i].delta));
    }
    return turns ? ag_pieces_in(longest) : 1;
}

static ag_stride stride_of_samples(const ag_rig *rig, const ag_sample *samples, size_t count) {
    const uint32_t pieces = ag_count_pieces(rig, samples, count);
    ag_stride all = {0};
    for (uint32_t left = pieces; left; left--) {
        const ag_piece part = {(double)left / pieces, (left - 1.0) / pieces, NULL};
        all = ag_then(&rig->root, all, ag_stride_of_piece(rig, samples, count, &part));
    }
    return all;
}

ag_root_motion ag_motion_of(const ag_root *root, ag_stride stride) {
    ag_root_motion motion = {.turn = (float)stride.turn};
    ag_store_vector(motion.translation, stride.move);
    ag_store_quaternion(motion.rotation, ag_turn_about(root->up, stride.turn));
    return motion;
}

ag_status ag_get_root_motion(const ag_rig *rig, const ag_sample *samples, size_t count, ag_root_motion *motion) {
    if (!ag_rig_model(rig) || !motion) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = ag_check_samples(rig, samples, count);
    if (!status) *motion = ag_motion_of(&rig->root, stride_of_samples(rig, samples, count));
    ag_leave_float_mode(host);
    return status;
}
