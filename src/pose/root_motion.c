/* How far some samples have moved the root joint. */
#include "base/float_mode.h"
#include "pose/strides.h"
#include "pose/wide_strips.h"

enum { PIECES_PER_SECOND = 45, MOST_PIECES = 64 };

/* Beyond this a float no longer tells a clip's time. */
#define MOST_LOOPS 1e9

static ag_vector turned(const ag_root *root, ag_vector move, double turn) {
    return ag_rotate(ag_turn_about(root->up, turn), move);
}

ag_stride ag_then(const ag_root *root, ag_stride first, ag_stride second) {
    return (ag_stride){ag_plus(first.move, turned(root, second.move, first.turn), 1), first.turn + second.turn};
}

static ag_stride undone(const ag_root *root, ag_stride it) {
    return (ag_stride){ag_scaled(turned(root, it.move, -it.turn), -1), -it.turn};
}

static ag_stride mirrored(const ag_root *root, ag_stride it) {
    if (ag_dot(root->side, root->side) == 0) return it;
    return (ag_stride){ag_plus(it.move, root->side, -2 * ag_dot(it.move, root->side)), -it.turn};
}

static ag_stride repeated(const ag_root *root, ag_stride once, double times) {
    if (times < 0) once = undone(root, once);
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

/* What takes the pose that stays in place to the clip's own, at a time within it. */
static ag_stride stride_up_to(const ag_root *root, const ag_rig_clip *clip, double seconds) {
    const ag_strip *moves = ag_root_strip(root, clip, AG_TRACK_TRANSLATION);
    const ag_strip *turns = ag_root_strip(root, clip, AG_TRACK_ROTATION);
    const size_t lane = root->joint % AG_BLOCK_JOINTS;
    float time = (float)seconds * clip->time_scale;
    if (clip->jumps) time = on_a_key(turns->timeline, on_a_key(moves->timeline, time));
    cursor at = {0};
    follow(&at, moves, time);
    const wide3 place = read_vector(moves, &at, lane);
    const ag_vector change = ag_plus((ag_vector){place.x, place.y, place.z}, clip->start, -1);
    const ag_vector travel = ag_root_to_model(root, ag_root_travel(root, change));
    if (!clip->turns) return (ag_stride){travel, 0};
    follow(&at, turns, time);
    const wide4 q = read_rotation(turns, &at, lane);
    const double turn =
        root->handedness * ag_root_turn(root, clip, (ag_quaternion){{q.x, q.y, q.z}, q.w}, at.frame, at.share);
    return (ag_stride){ag_plus(travel, ag_plus(clip->pivot, turned(root, clip->pivot, turn), -1), 1), turn};
}

static double loops_before(const ag_rig_clip *clip, double time) {
    return clip->loop ? floor(time / (double)clip->duration) : 0;
}

/* A loop's times may lie any number of cycles outside it. */
static ag_stride stride_between(const ag_root *root, const ag_rig_clip *clip, double from, double to) {
    const double duration = clip->duration, first = loops_before(clip, from), last = loops_before(clip, to);
    ag_stride all = undone(root, stride_up_to(root, clip, ag_clamp(from - first * duration, 0, duration)));
    if (first != last) {
        const ag_stride loop =
            ag_then(root, stride_up_to(root, clip, duration), undone(root, stride_up_to(root, clip, 0)));
        all = ag_then(root, all, repeated(root, loop, last - first));
    }
    return ag_then(root, all, stride_up_to(root, clip, ag_clamp(to - last * duration, 0, duration)));
}

/* Seen from halfway through its turn, so that arcs of different bends blend into an arc. */
static ag_stride stride_of(const ag_rig *rig, const ag_sample *sample, const ag_piece *part, size_t index) {
    const ag_rig_clip *clip = &rig->clips[sample->clip];
    if (!clip->animation || clip->time_scale == 0 || sample->delta == 0) return (ag_stride){0};
    const double duration = clip->duration, most = MOST_LOOPS * duration;
    const double time = ag_clamp(sample->time, -most, most), delta = ag_clamp(sample->delta, -most, most);
    double from = time - delta * part->from, to = time - delta * part->to;
    if (part->starts) {
        from = part->starts[index];
        to = clip->loop ? time + ag_nearest((from + delta - time) / duration) * duration : time;
    }
    const ag_stride own = stride_between(&rig->root, clip, from, to),
                    it = sample->mirror ? mirrored(&rig->root, own) : own;
    return (ag_stride){turned(&rig->root, it.move, -it.turn / 2), it.turn};
}

ag_stride ag_stride_of_piece(const ag_rig *rig, const ag_sample *samples, size_t count, const ag_piece *part) {
    ag_stride sum = {0};
    for (ag_layer_samples it = {.end = samples}; ag_next_layer(rig, samples + count, &it);) {
        const ag_mask *mask = ag_mask_of(rig, it.layer);
        if (mask && mask->joints[rig->root.joint] == 0) continue;
        const double left = ag_graph_layers(rig->graph)[it.layer].additive ? 1 : 1 - (double)it.weight;
        sum = (ag_stride){ag_scaled(sum.move, left), sum.turn * left};
        for (const ag_sample *sample = it.first; sample < it.end; sample++) {
            const ag_stride own = stride_of(rig, sample, part, (size_t)(sample - samples));
            const double weight = sample->weight * it.factor;
            sum = (ag_stride){ag_plus(sum.move, own.move, weight), sum.turn + own.turn * weight};
        }
    }
    return (ag_stride){turned(&rig->root, sum.move, sum.turn / 2), sum.turn};
}

uint32_t ag_pieces_in(double seconds) { return (uint32_t)ag_min(seconds * PIECES_PER_SECOND + 1, MOST_PIECES); }

/* One clip alone, or clips that do not turn, are exact in one. */
uint32_t ag_count_pieces(const ag_rig *rig, const ag_sample *samples, size_t count) {
    if (!count || rig->root.joint == AG_NONE) return 0;
    if (count == 1 && samples->weight == 1 && samples->layer_weight == 1) return 1;
    double longest = 0;
    bool turns = false;
    for (size_t i = 0; i < count; i++) {
        turns |= rig->clips[samples[i].clip].turns != NULL;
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
