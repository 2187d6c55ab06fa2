/* Blends the root motion of samples, layer by layer, as the pose blends the joint itself. */
#include "base/float_mode.h"
#include "pose/root_path.h"

#include <float.h>

/* Times are clamped to this many loops, far past where a float can still tell a time within the clip. */
#define MAX_LOOPS 1e9
/* Radians. An arc that turns less than this is a straight line. */
#define MIN_ARC_TURN 1e-6

/* A part of the time that some samples cover. */
typedef struct substep {
    const ag_sample *samples, *end;
    double from, to;             /* the fractions of each sample's `delta` that remain at its start and at its end */
    const ag_interval *interval; /* if the substep is all of one; or NULL */
} substep;

/* A root delta in the form that can be blended. Its travel is that of the joint and not of the origin, so it does
 * not depend on the turn, which another layer may replace. It is given in the axes halfway through the turn, so that
 * arcs of different curvature blend into an arc. */
typedef struct arc {
    ag_vector travel;
    double turn;
} arc;

/* One clip's arc, with its travel still in the axes of the clip. */
typedef struct clip_arc {
    arc arc;
    double heading; /* the clip's, halfway through the turn */
} clip_arc;

typedef struct blended_arc {
    arc arc;
    ag_vector pivot; /* the point of the in-place pose that it turns about */
} blended_arc;

/* ---- One clip ---- */

/* Composes a delta with itself by repeated squaring. `times` is whole, and may be negative. */
static ag_root_delta repeated(ag_root_delta once, double times) {
    if (times < 0) once = ag_inverse_delta(once);
    ag_root_delta total = {0};
    for (uint64_t left = (uint64_t)fabs(times); left; left /= 2) {
        if (left % 2) total = ag_compose(total, once);
        if (left > 1) once = ag_compose(once, once);
    }
    return total;
}

AG_INLINE ag_root_delta motion_at(const ag_rig_clip *clip, double seconds) {
    return ag_root_table_at(&clip->root.table, ag_max(seconds, 0) * clip->time_scale);
}

/* Both deltas count from the clip's start. */
AG_INLINE clip_arc arc_between(const ag_root_path *path, ag_root_delta from, ag_root_delta to) {
    return (clip_arc){{ag_minus(to.translation, from.translation), to.turn - from.turn},
                      path->first_turn + (from.turn + to.turn) / 2};
}

/* The times may lie any number of cycles outside the clip. */
AG_NOINLINE static clip_arc arc_across_loops(const ag_rig_clip *clip, double from, double to) {
    const ag_root_table *table = &clip->root.table;
    const double duration = clip->duration, limit = MAX_LOOPS * duration;
    from = ag_clamp(from, -limit, limit);
    to = ag_clamp(to, -limit, limit);
    const double first = floor(from / duration), last = floor(to / duration);
    const ag_root_delta loops = repeated(ag_delta_of_root_key(&table->keys[table->count - 1]), last - first);
    return arc_between(&clip->root, motion_at(clip, from - first * duration),
                       ag_compose(loops, motion_at(clip, to - last * duration)));
}

AG_INLINE clip_arc arc_of_sample(const ag_rig_clip *clip, const ag_sample *sample, const substep *part) {
    if (!clip->root.table.count || clip->time_scale == 0 || sample->delta == 0) return (clip_arc){0};
    const double duration = clip->duration, time = sample->time;
    const double delta = ag_clamp(sample->delta, -FLT_MAX, FLT_MAX);
    const bool loops = clip->loop && !sample->once;
    double from = time - delta * part->from, to = time - delta * part->to;
    if (part->interval && part->interval->starts) {
        from = part->interval->starts[sample - part->samples];
        if (loops) to += ag_nearest((from + delta - time) / duration) * duration;
    }
    const bool wraps = loops && (ag_min(from, to) < 0 || ag_max(from, to) >= duration);
    return AG_UNLIKELY(wraps) ? arc_across_loops(clip, from, to)
                              : arc_between(&clip->root, motion_at(clip, from), motion_at(clip, to));
}

/* ---- Several clips ---- */

enum { ARCS_AT_ONCE = 4 };

/* A sine and a cosine are a long chain of steps that each wait for the last. In a loop of their own, those of several
 * clips are worked out side by side. */
AG_INLINE void find_arcs(const ag_rig *rig, const ag_sample *samples, size_t count, const substep *part,
                         arc arcs[ARCS_AT_ONCE]) {
    double headings[ARCS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        const clip_arc own = arc_of_sample(ag_clip_of(rig, samples[i].clip, samples[i].mirror), &samples[i], part);
        arcs[i] = own.arc;
        headings[i] = own.heading;
    }
    for (size_t i = 0; i < count; i++)
        if (headings[i] != 0) arcs[i].travel = ag_turned_to(arcs[i].travel, ag_heading_of(-headings[i]));
}

/* ---- Arcs and deltas ---- */

/* How far a turn about the origin moves a point, in the axes halfway through that turn. */
AG_INLINE ag_vector swing_of(ag_vector point, ag_heading half_turn) {
    return (ag_vector){2 * half_turn.sine * point.z, 0, -2 * half_turn.sine * point.x};
}

static arc arc_of_delta(ag_root_delta delta, ag_vector pivot) {
    const ag_heading half = ag_heading_of(delta.turn / 2);
    const ag_vector move = ag_turned_to(delta.translation, (ag_heading){half.cosine, -half.sine});
    return (arc){ag_plus(move, swing_of(pivot, half)), delta.turn};
}

AG_INLINE ag_root_delta delta_of_arc(blended_arc blend, ag_heading half_turn) {
    const ag_vector move = ag_minus(blend.arc.travel, swing_of(blend.pivot, half_turn));
    return (ag_root_delta){ag_turned_to(move, half_turn), blend.arc.turn};
}

AG_INLINE ag_heading half_of(double turn) { return ag_heading_of_step(turn / 2); }

/* A part of an arc, such that all parts compose to the whole. Its chord is longer than that fraction of the whole's. */
static arc fraction_of_arc(arc whole, double fraction) {
    const double chord =
        fabs(whole.turn) > MIN_ARC_TURN ? half_of(fraction * whole.turn).sine / half_of(whole.turn).sine : fraction;
    return (arc){ag_times_each(whole.travel, (ag_vector){chord, fraction, chord}), whole.turn * fraction};
}

/* ---- Layers ---- */

/* Where a clip has no track for the joint, its weight stays with the layers below. */
AG_INLINE void blend_layer(const ag_rig *rig, const ag_layer_samples *layer, const substep *part, bool is_additive,
                           blended_arc *sum) {
    const blended_arc below = is_additive ? (blended_arc){0} : *sum;
    const double factor = (double)layer->factor * layer->gain * rig->root.layer_weights[layer->layer];
    arc arcs[ARCS_AT_ONCE];
    for (const ag_sample *sample = layer->first; sample < layer->end; sample++) {
        const ag_rig_clip *clip = ag_clip_of(rig, sample->clip, sample->mirror);
        const size_t index = (size_t)(sample - layer->first) % ARCS_AT_ONCE, left = (size_t)(layer->end - sample);
        if (index == 0) find_arcs(rig, sample, left < ARCS_AT_ONCE ? left : ARCS_AT_ONCE, part, arcs);
        arc own = arcs[index];
        if (clip->root.is_reflected) own = (arc){ag_reflected(own.travel, rig->root.side), -own.turn};
        const double weight = sample->weight * factor;
        if (clip->root.has_rotation) sum->arc.turn += (own.turn - below.arc.turn) * weight;
        if (!clip->root.has_translation) continue;
        sum->arc.travel = ag_plus_scaled(sum->arc.travel, ag_minus(own.travel, below.arc.travel), weight);
        if (!is_additive) sum->pivot = ag_plus_scaled(sum->pivot, ag_minus(clip->root.pivot, below.pivot), weight);
    }
}

/* Adds the lead-ins of the clips that gain weight in this interval: see root_joins.c. */
AG_NOINLINE static blended_arc add_handovers(const ag_rig *rig, const ag_layer_samples *layer,
                                             const ag_interval *interval, blended_arc sum) {
    const double layer_weight = (double)layer->first->layer_weight * rig->root.layer_weights[layer->layer];
    ag_handover handovers[AG_MAX_PLAYBACKS];
    const size_t count = ag_list_handovers(interval, layer->layer, handovers);
    for (const ag_handover *handover = handovers; handover < handovers + count; handover++) {
        const ag_root_delta whole = ag_handover_delta(rig, handover);
        if (ag_is_zero_delta(whole)) continue;
        const arc own = fraction_of_arc(arc_of_delta(whole, sum.pivot), handover->share * layer_weight);
        sum.arc = (arc){ag_plus(sum.arc.travel, own.travel), sum.arc.turn + own.turn};
    }
    return sum;
}

AG_INLINE blended_arc blend_layers(const ag_rig *rig, const substep *part) {
    blended_arc sum = {.pivot = rig->root.rest};
    for (ag_layer_samples layer = {.end = part->samples};
         layer.end != part->end && ag_next_layer(rig, part->end, &layer);) {
        if (rig->root.layer_weights[layer.layer] == 0) continue;
        const bool is_additive = ag_graph_layers(rig->graph)[layer.layer].additive;
        blend_layer(rig, &layer, part, is_additive, &sum);
        if (part->interval && !is_additive && rig->root.has_joins)
            sum = add_handovers(rig, &layer, part->interval, sum);
    }
    return sum;
}

static ag_root_delta delta_of_substep(const ag_rig *rig, const substep *part) {
    const blended_arc blend = blend_layers(rig, part);
    return delta_of_arc(blend, half_of(blend.arc.turn));
}

/* ---- Substeps ---- */

/* One substep is exact for a lone clip at full weight, and for clips that do not turn. */
uint32_t ag_count_substeps(const ag_rig *rig, const ag_sample *samples, size_t count) {
    float longest = 0;
    for (size_t i = 0; i < count; i++) longest = ag_max_float(longest, fabsf(samples[i].delta));
    const uint32_t substeps = ag_substeps_in(longest);
    if (substeps == 1) return 1;
    const float *layer_weights = rig->root.layer_weights;
    if (count == 1 && samples->weight * samples->layer_weight * layer_weights[samples->layer] == 1) return 1;
    for (size_t i = 0; i < count; i++)
        if (rig->clips[samples[i].clip].root.table.turns && layer_weights[samples[i].layer] > 0) return substeps;
    return 1;
}

ag_root_delta ag_interval_delta(const ag_rig *rig, const ag_interval *interval) {
    return delta_of_substep(rig, &(substep){interval->samples, interval->samples + interval->count, 1, 0, interval});
}

AG_INLINE void store_motion(ag_root_motion *motion, const ag_root *root, ag_root_delta delta, ag_heading half_turn) {
    ag_vector move = ag_scaled(root->across, delta.translation.x);
    move = ag_plus_scaled(move, root->up, delta.translation.y);
    move = ag_plus_scaled(move, root->ahead, delta.translation.z);
    const ag_vector axis = ag_scaled(root->up, half_turn.sine);
    /* Adding 0 turns -0 into 0. */
    *motion = (ag_root_motion){{(float)move.x + 0.0F, (float)move.y + 0.0F, (float)move.z + 0.0F},
                               (float)delta.turn,
                               {(float)axis.x, (float)axis.y, (float)axis.z, (float)half_turn.cosine}};
}

void ag_store_root_motion(ag_root_motion *motion, const ag_root *root, ag_root_delta delta) {
    store_motion(motion, root, delta, half_of(delta.turn));
}

void ag_root_motion_of_samples(ag_root_motion *motion, const ag_rig *rig, const ag_sample *samples, size_t count) {
    if (!count || rig->root.joint == AG_NONE) {
        *motion = (ag_root_motion){.rotation = {0, 0, 0, 1}};
        return;
    }
    const uint32_t substeps = ag_count_substeps(rig, samples, count);
    if (substeps == 1) {
        const blended_arc blend = blend_layers(rig, &(substep){samples, samples + count, 1, 0, NULL});
        const ag_heading half_turn = half_of(blend.arc.turn);
        store_motion(motion, &rig->root, delta_of_arc(blend, half_turn), half_turn);
        return;
    }
    ag_root_delta total = {0};
    for (uint32_t left = substeps; left; left--) {
        const substep part = {samples, samples + count, (double)left / substeps, (left - 1.0) / substeps, NULL};
        total = ag_compose(total, delta_of_substep(rig, &part));
    }
    ag_store_root_motion(motion, &rig->root, total);
}

ag_status ag_get_root_motion(const ag_rig *rig, const ag_sample *samples, size_t count, ag_root_motion *motion) {
    if (!ag_rig_model(rig) || !motion) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = ag_check_samples(rig, samples, count);
    if (!status) ag_root_motion_of_samples(motion, rig, samples, count);
    ag_leave_float_mode(host);
    return status;
}
