/* The arithmetic of root motion, shared by the root_*.c files. Call all of it in the default floating-point mode.
 *
 * Vectors are in ground axes: model space, turned so that +Y is up. A turn is then always about +Y. */
#ifndef AG_POSE_ROOT_H
#define AG_POSE_ROOT_H

#include "eval/interval.h"
#include "pose/rig.h"

/* ---- Turns ---- */

/* Radians below which four terms of Taylor's series are good to 1e-9. */
#define AG_SMALL_TURN 0.25

typedef struct ag_heading {
    double cosine, sine;
} ag_heading;

AG_INLINE ag_heading ag_doubled_heading(ag_heading half) {
    return (ag_heading){1 - 2 * half.sine * half.sine, 2 * half.sine * half.cosine};
}

/* Good to 1e-9. An update needs several, and this is much shorter than ag_sine and ag_cosine. It takes Taylor's
 * series at a quarter of the angle. */
AG_INLINE ag_heading ag_heading_of(double turn) {
    const double x = ag_clamp(turn / 4 - AG_PI / 2 * ag_nearest(turn * (1 / (2 * AG_PI))), -1, 1);
    const double x2 = x * x, x4 = x2 * x2;
    const double cosine =
        (1 - x2 * (1.0 / 2)) + x4 * ((1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800)));
    const double sine =
        (1 - x2 * (1.0 / 6)) + x4 * ((1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880 - x2 * (1.0 / 39916800)));
    return ag_doubled_heading(ag_doubled_heading((ag_heading){cosine, x * sine}));
}

/* The same for a turn that is likely to be small, such as that of one update. */
AG_INLINE ag_heading ag_heading_of_step(double turn) {
    if (AG_UNLIKELY(!(fabs(turn) < AG_SMALL_TURN))) return ag_heading_of(turn);
    const double x2 = turn * turn, x4 = x2 * x2;
    return (ag_heading){(1 - x2 * (1.0 / 2)) + x4 * (1.0 / 24 - x2 * (1.0 / 720)),
                        turn * ((1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040)))};
}

AG_INLINE ag_vector ag_turned_to(ag_vector vector, ag_heading heading) {
    return (ag_vector){vector.x * heading.cosine + vector.z * heading.sine, vector.y,
                       vector.z * heading.cosine - vector.x * heading.sine};
}

AG_INLINE ag_vector ag_turned(ag_vector vector, double turn) {
    return turn == 0 ? vector : ag_turned_to(vector, ag_heading_of_step(turn));
}

/* ---- Root deltas ---- */

/* `first`, followed by `second` in the axes that `first` has turned. */
static inline ag_root_delta ag_compose(ag_root_delta first, ag_root_delta second) {
    return (ag_root_delta){ag_plus(first.translation, ag_turned(second.translation, first.turn)),
                           first.turn + second.turn};
}

static inline ag_root_delta ag_inverse_delta(ag_root_delta delta) {
    return (ag_root_delta){ag_scaled(ag_turned(delta.translation, -delta.turn), -1), -delta.turn};
}

static inline bool ag_is_zero_delta(ag_root_delta delta) {
    return delta.turn == 0 && ag_dot(delta.translation, delta.translation) == 0;
}

/* ---- root_joins.c: clips that continue each other ---- */

/* Sets `has_joins`, and the `lead_in` of every clip that continues another. Each path needs its `ends` and `whole`. */
void ag_join_clips(ag_rig *rig, ag_memory *memory, const ag_graph *graph);
/* How far the character moves when all weight passes from one clip to the other. It turns by at most pi. */
ag_root_delta ag_handover_delta(const ag_rig *rig, const ag_handover *handover);

/* ---- root_motion.c: blends ----
 *
 * Changing weights, and clips that turn differently, are blended in substeps so short that the frame rate hardly
 * matters. */

AG_INLINE uint32_t ag_substeps_in(double seconds) {
    enum { SUBSTEPS_PER_SECOND = 45, MAX_SUBSTEPS = 64 };
    return (uint32_t)ag_min(seconds * SUBSTEPS_PER_SECOND + 1, MAX_SUBSTEPS);
}

uint32_t ag_count_substeps(const ag_rig *rig, const ag_sample *samples, size_t count);
/* Takes the interval as one substep. */
ag_root_delta ag_interval_delta(const ag_rig *rig, const ag_interval *interval);
void ag_store_root_motion(ag_root_motion *motion, const ag_root *root, ag_root_delta delta);
/* As ag_get_root_motion, for samples that need no check. */
void ag_root_motion_of_samples(ag_root_motion *motion, const ag_rig *rig, const ag_sample *samples, size_t count);

/* ---- root_update.c: following an update ---- */

typedef struct ag_root_observer {
    ag_observer observer;
    const ag_rig *rig;
    ag_root_motion *motions; /* receives the results, by the instances' indices */
    /* Of the instance in hand: */
    double time; /* seconds into the update that `moved` covers */
    size_t work; /* samples and layers that have been blended, which has a limit */
    ag_root_delta moved;
} ag_root_observer;

/* Checks what a call for `count` instances was given, and fills in `state`. It needs no floating-point mode. */
ag_status ag_start_root_observer(ag_root_observer *state, const ag_output *output, const ag_rig *rig,
                                 ag_root_motion *motions, size_t count);

#endif
