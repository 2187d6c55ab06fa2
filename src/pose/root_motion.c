/* Blends the root motion of samples, layer by layer, as the pose blends the joint itself. */
#include "base/float_mode.h"
#include "pose/root.h"

enum { SUBSTEPS_PER_SECOND = 45, MAX_SUBSTEPS = 64 };

/* Times are clamped to this many loops, far past where a float can still tell a time within the clip. */
#define MAX_LOOPS 1e9
/* Radians. An arc that turns less than this is a straight line. */
#define MIN_ARC_TURN 1e-6

/* Composes a delta with itself by repeated squaring. `times` is whole, and may be negative. */
static ag_root_delta repeated(const ag_root *root, ag_root_delta once, double times) {
    if (times < 0) once = ag_inverse_delta(root, once);
    ag_root_delta total = {0};
    for (uint64_t left = (uint64_t)fabs(times); left; left /= 2) {
        if (left % 2) total = ag_compose(root, total, once);
        if (left > 1) once = ag_compose(root, once, once);
    }
    return total;
}

/* A clip's motion between two times. For a loop they may lie any number of cycles outside it. */
static ag_root_delta delta_between(const ag_root *root, const ag_rig_clip *clip, bool loops, double from, double to) {
    const double duration = clip->duration;
    const double first = loops ? floor(from / duration) : 0, last = loops ? floor(to / duration) : 0;
    ag_root_delta total =
        ag_inverse_delta(root, ag_root_delta_at(root, clip, ag_clamp(from - first * duration, 0, duration)));
    if (first != last) {
        const ag_root_delta loop = ag_compose(root, ag_root_delta_at(root, clip, duration),
                                              ag_inverse_delta(root, ag_root_delta_at(root, clip, 0)));
        total = ag_compose(root, total, repeated(root, loop, last - first));
    }
    return ag_compose(root, total, ag_root_delta_at(root, clip, ag_clamp(to - last * duration, 0, duration)));
}

static ag_root_delta sample_delta(const ag_rig *rig, const ag_sample *sample, const ag_substep *substep, size_t index) {
    const ag_rig_clip *clip = ag_clip_of(rig, sample->clip, sample->mirror);
    if (clip->time_scale == 0 || sample->delta == 0) return (ag_root_delta){0};
    const double duration = clip->duration, max_seconds = MAX_LOOPS * duration;
    const double time = ag_clamp(sample->time, -max_seconds, max_seconds),
                 delta = ag_clamp(sample->delta, -max_seconds, max_seconds);
    const bool loops = clip->loop && !sample->once;
    double from = time - delta * substep->from, to = time - delta * substep->to;
    if (substep->interval) {
        from = substep->interval->starts[index];
        to = loops ? time + ag_nearest((from + delta - time) / duration) * duration : time;
    }
    const ag_root_delta moved = delta_between(&rig->root, clip, loops, from, to);
    return sample->mirror ? ag_mirrored_delta(&rig->root, moved) : moved;
}

/* A root delta in the form that can be blended. Its travel is that of the joint and not of the origin, so it does
 * not depend on the turn, which another layer may replace. It is given in the axes halfway through the turn, so that
 * arcs of different curvature blend into an arc. */
typedef struct arc {
    ag_vector travel;
    ag_vector pivot; /* where the in-place pose holds the joint, in model space */
    double turn;
} arc;

/* How far a turn about the origin moves a point, in the axes halfway through that turn. */
static ag_vector swing_of(const ag_root *root, ag_vector point, double turn) {
    return turn == 0 ? (ag_vector){0} : ag_scaled(ag_cross(root->up, point), 2 * ag_sine(turn / 2));
}

static arc arc_of(const ag_root *root, ag_root_delta delta, ag_vector pivot) {
    const ag_vector move = ag_rotate_about_up(root, delta.translation, -delta.turn / 2);
    return (arc){ag_plus(move, swing_of(root, pivot, delta.turn)), pivot, delta.turn};
}

static ag_root_delta delta_of_arc(const ag_root *root, arc curved) {
    const ag_vector move = ag_minus(curved.travel, swing_of(root, curved.pivot, curved.turn));
    return (ag_root_delta){ag_rotate_about_up(root, move, curved.turn / 2), curved.turn};
}

/* Where a clip has no track for the joint, its weight stays with the layers below. */
static arc blend_layer(const ag_rig *rig, const ag_layer_samples *layer, const ag_sample *samples,
                       const ag_substep *substep, arc below) {
    const bool additive = ag_graph_layers(rig->graph)[layer->layer].additive;
    const arc replaced = additive ? (arc){0} : below;
    arc sum = below;
    for (const ag_sample *sample = layer->first; sample < layer->end; sample++) {
        const ag_root_path *path = &ag_clip_of(rig, sample->clip, sample->mirror)->root;
        const bool places_joint = path->has_translation || path->has_rotation;
        if (!places_joint) continue;
        const ag_vector pivot = sample->mirror ? ag_mirrored_point(&rig->root, path->pivot) : path->pivot;
        const arc own = arc_of(&rig->root, sample_delta(rig, sample, substep, (size_t)(sample - samples)), pivot);
        const double weight = sample->weight * layer->factor * layer->gain;
        if (path->has_rotation) sum.turn += (own.turn - replaced.turn) * weight;
        if (path->has_translation)
            sum.travel = ag_plus_scaled(sum.travel, ag_minus(own.travel, replaced.travel), weight);
        if (path->has_translation && !additive)
            sum.pivot = ag_plus_scaled(sum.pivot, ag_minus(pivot, below.pivot), weight);
    }
    return sum;
}

/* A part of an arc, such that all parts compose to the whole. Its chord is longer than that fraction of the whole's. */
static arc fraction_of_arc(const ag_root *root, arc whole, double fraction) {
    const double chord =
        fabs(whole.turn) > MIN_ARC_TURN ? ag_sine(fraction * whole.turn / 2) / ag_sine(whole.turn / 2) : fraction;
    const ag_vector travel =
        ag_plus_scaled(ag_scaled(whole.travel, chord), root->up, (fraction - chord) * ag_dot(whole.travel, root->up));
    return (arc){travel, whole.pivot, whole.turn * fraction};
}

/* Adds the lead-ins of the clips that gain weight in this interval: see root_joins.c. */
static arc add_handovers(const ag_rig *rig, const ag_layer_samples *layer, const ag_interval *interval, arc sum) {
    if (rig->root.stays_in_pose || ag_graph_layers(rig->graph)[layer->layer].additive) return sum;
    ag_handover handovers[AG_MAX_PLAYBACKS];
    const size_t count = ag_list_handovers(interval, layer->layer, handovers);
    for (const ag_handover *handover = handovers; handover < handovers + count; handover++) {
        const arc whole = arc_of(&rig->root, ag_handover_delta(rig, handover), sum.pivot);
        const arc own = fraction_of_arc(&rig->root, whole, handover->share * (double)layer->first->layer_weight);
        sum.travel = ag_plus(sum.travel, own.travel);
        sum.turn += own.turn;
    }
    return sum;
}

ag_root_delta ag_substep_delta(const ag_rig *rig, const ag_sample *samples, size_t count, const ag_substep *substep) {
    arc sum = {.pivot = rig->root.rest};
    for (ag_layer_samples layer = {.end = samples}; ag_next_layer(rig, samples + count, &layer);) {
        const ag_mask *mask = ag_mask_of(rig, layer.layer);
        if (mask && mask->joints[rig->root.joint] == 0) continue;
        sum = blend_layer(rig, &layer, samples, substep, sum);
        if (substep->interval) sum = add_handovers(rig, &layer, substep->interval, sum);
    }
    return delta_of_arc(&rig->root, sum);
}

uint32_t ag_substeps_in(double seconds) { return (uint32_t)ag_min(seconds * SUBSTEPS_PER_SECOND + 1, MAX_SUBSTEPS); }

/* One substep is exact for a lone clip at full weight, and for clips that do not turn. */
uint32_t ag_count_substeps(const ag_rig *rig, const ag_sample *samples, size_t count) {
    if (!count || rig->root.joint == AG_NONE) return 0;
    if (count == 1 && samples->weight == 1 && samples->layer_weight == 1) return 1;
    double longest = 0;
    bool turns = false;
    for (size_t i = 0; i < count; i++) {
        turns |= rig->clips[samples[i].clip].root.turns != NULL;
        longest = ag_max(longest, fabsf(samples[i].delta));
    }
    return turns ? ag_substeps_in(longest) : 1;
}

static ag_root_delta delta_of_samples(const ag_rig *rig, const ag_sample *samples, size_t count) {
    const uint32_t substeps = ag_count_substeps(rig, samples, count);
    ag_root_delta total = {0};
    for (uint32_t left = substeps; left; left--) {
        const ag_substep substep = {(double)left / substeps, (left - 1.0) / substeps, NULL};
        total = ag_compose(&rig->root, total, ag_substep_delta(rig, samples, count, &substep));
    }
    return total;
}

ag_root_motion ag_root_motion_of(const ag_root *root, ag_root_delta delta) {
    ag_root_motion motion = {.turn = (float)delta.turn};
    ag_store_vector(motion.translation, delta.translation);
    ag_store_quaternion(motion.rotation, ag_axis_angle(root->up, delta.turn));
    return motion;
}

ag_status ag_get_root_motion(const ag_rig *rig, const ag_sample *samples, size_t count, ag_root_motion *motion) {
    if (!ag_rig_model(rig) || !motion) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = ag_check_samples(rig, samples, count);
    if (!status) *motion = ag_root_motion_of(&rig->root, delta_of_samples(rig, samples, count));
    ag_leave_float_mode(host);
    return status;
}
