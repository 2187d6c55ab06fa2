/* How far some samples have moved the root joint. */
#include "base/float_mode.h"
#include "pose/rig.h"
#include "pose/wide_strips.h"

/* Clips that turn differently are blended in pieces this short, so that the frame rate hardly matters. */
enum { PIECES_PER_SECOND = 45, MOST_PIECES = 64 };

/* Beyond this a float no longer tells a clip's time. */
#define MOST_LOOPS 1e9

/* A move, and then a turn about up. */
typedef struct stride {
    ag_vector move;
    double turn;
} stride;

static ag_vector turned(const ag_root *root, ag_vector move, double turn) {
    return ag_rotate(ag_turn_about(root->up, turn), move);
}

static stride then(const ag_root *root, stride first, stride second) {
    return (stride){ag_plus(first.move, turned(root, second.move, first.turn), 1), first.turn + second.turn};
}

static stride undone(const ag_root *root, stride it) {
    return (stride){ag_scaled(turned(root, it.move, -it.turn), -1), -it.turn};
}

static stride repeated(const ag_root *root, stride once, double times) {
    if (times < 0) once = undone(root, once);
    stride all = {0};
    for (uint64_t left = (uint64_t)fabs(times); left; left /= 2) {
        if (left % 2) all = then(root, all, once);
        if (left > 1) once = then(root, once, once);
    }
    return all;
}

/* What takes the pose that stays in place to the clip's own, at a time within it. */
static stride stride_up_to(const ag_root *root, const ag_rig_clip *clip, double seconds) {
    const ag_strip *strips = clip->animation->strips + (size_t)root->joint / AG_BLOCK_JOINTS * AG_BLOCK_STRIPS;
    const size_t lane = root->joint % AG_BLOCK_JOINTS;
    const float time = (float)seconds * clip->time_scale;
    cursor at = {0};
    follow(&at, &strips[AG_TRACK_TRANSLATION], time);
    const wide3 place = read_vector(&strips[AG_TRACK_TRANSLATION], &at, lane);
    const ag_vector change = ag_plus((ag_vector){place.x, place.y, place.z}, clip->start, -1);
    const ag_vector travel = ag_root_to_model(root, ag_root_travel(root, change));
    if (!clip->turns) return (stride){travel, 0};
    follow(&at, &strips[AG_TRACK_ROTATION], time);
    const wide4 q = read_rotation(&strips[AG_TRACK_ROTATION], &at, lane);
    const double turn =
        root->handedness * ag_root_turn(root, clip, (ag_quaternion){{q.x, q.y, q.z}, q.w}, clip->turns[at.frame]);
    return (stride){ag_plus(travel, ag_plus(clip->pivot, turned(root, clip->pivot, turn), -1), 1), turn};
}

static double loops_before(const ag_rig_clip *clip, double time) {
    return clip->loop ? floor(time / (double)clip->duration) : 0;
}

/* A loop's times may lie any number of cycles outside it. */
static stride stride_between(const ag_root *root, const ag_rig_clip *clip, double from, double to) {
    const double duration = clip->duration, first = loops_before(clip, from), last = loops_before(clip, to);
    stride all = undone(root, stride_up_to(root, clip, ag_clamp(from - first * duration, 0, duration)));
    if (first != last) all = then(root, all, repeated(root, stride_up_to(root, clip, duration), last - first));
    return then(root, all, stride_up_to(root, clip, ag_clamp(to - last * duration, 0, duration)));
}

typedef struct piece {
    double from, to; /* as shares of the update that are still to come */
} piece;

/* Seen from halfway through its turn, so that arcs of different bends blend into an arc. */
static stride stride_of(const ag_rig *rig, const ag_sample *sample, piece part) {
    const ag_rig_clip *clip = &rig->clips[sample->clip];
    if (!clip->animation || clip->time_scale == 0 || sample->delta == 0) return (stride){0};
    const double most = MOST_LOOPS * (double)clip->duration;
    const double time = ag_clamp(sample->time, -most, most), delta = ag_clamp(sample->delta, -most, most);
    const stride it = stride_between(&rig->root, clip, time - delta * part.from, time - delta * part.to);
    return (stride){turned(&rig->root, it.move, -it.turn / 2), it.turn};
}

static stride blend_piece(const ag_rig *rig, const ag_sample *samples, size_t count, piece part) {
    stride sum = {0};
    for (ag_layer_samples it = {.end = samples}; ag_next_layer(rig, samples + count, &it);) {
        const ag_mask *mask = ag_mask_of(rig, it.layer);
        if (mask && mask->joints[rig->root.joint] == 0) continue;
        const double left = ag_graph_layers(rig->graph)[it.layer].additive ? 1 : 1 - (double)it.weight;
        sum = (stride){ag_scaled(sum.move, left), sum.turn * left};
        for (const ag_sample *sample = it.first; sample < it.end; sample++) {
            const stride own = stride_of(rig, sample, part);
            const double weight = sample->weight * it.factor;
            sum = (stride){ag_plus(sum.move, own.move, weight), sum.turn + own.turn * weight};
        }
    }
    return (stride){turned(&rig->root, sum.move, sum.turn / 2), sum.turn};
}

/* One clip alone, or clips that do not turn, are exact in one. */
static uint32_t count_pieces(const ag_rig *rig, const ag_sample *samples, size_t count) {
    if (count == 1 && samples->weight == 1 && samples->layer_weight == 1) return 1;
    double longest = 0;
    bool turns = false;
    for (size_t i = 0; i < count; i++) {
        turns |= rig->clips[samples[i].clip].turns != NULL;
        longest = ag_max(longest, fabsf(samples[i].delta));
    }
    return turns ? (uint32_t)ag_min(longest * PIECES_PER_SECOND + 1, MOST_PIECES) : 1;
}

static ag_root_motion find_motion(const ag_rig *rig, const ag_sample *samples, size_t count) {
    const uint32_t pieces = count && rig->root.joint != AG_NONE ? count_pieces(rig, samples, count) : 0;
    stride all = {0};
    for (uint32_t left = pieces; left; left--)
        all = then(&rig->root, all,
                   blend_piece(rig, samples, count, (piece){(double)left / pieces, (left - 1.0) / pieces}));
    ag_root_motion motion = {.turn = (float)all.turn};
    ag_store_vector(motion.translation, all.move);
    ag_store_quaternion(motion.rotation, ag_turn_about(rig->root.up, all.turn));
    return motion;
}

ag_status ag_get_root_motion(const ag_rig *rig, const ag_sample *samples, size_t count, ag_root_motion *motion) {
    if (!ag_rig_model(rig) || !motion) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = ag_check_samples(rig, samples, count);
    if (!status) *motion = find_motion(rig, samples, count);
    ag_leave_float_mode(host);
    return status;
}
