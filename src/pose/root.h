/* The arithmetic of root motion, shared by the root_*.c files. Call all of it in the default floating-point mode. */
#ifndef AG_POSE_ROOT_H
#define AG_POSE_ROOT_H

#include "eval/interval.h"
#include "pose/rig.h"

/* ---- Root deltas ---- */

static inline ag_vector ag_rotate_about_up(const ag_root *root, ag_vector vector, double turn) {
    return ag_rotate(ag_axis_angle(root->up, turn), vector);
}

/* `first`, followed by `second` in the axes that `first` has turned. */
static inline ag_root_delta ag_compose(const ag_root *root, ag_root_delta first, ag_root_delta second) {
    return (ag_root_delta){ag_plus(first.translation, ag_rotate_about_up(root, second.translation, first.turn)),
                           first.turn + second.turn};
}

static inline ag_root_delta ag_inverse_delta(const ag_root *root, ag_root_delta delta) {
    return (ag_root_delta){ag_scaled(ag_rotate_about_up(root, delta.translation, -delta.turn), -1), -delta.turn};
}

/* The mirror plane passes through the root joint's rest position, which need not be the origin. */
static inline ag_vector ag_mirrored_point(const ag_root *root, ag_vector point) {
    return ag_plus(root->rest, ag_reflected(ag_minus(point, root->rest), root->side));
}

static inline ag_root_delta ag_mirrored_delta(const ag_root *root, ag_root_delta delta) {
    if (ag_dot(root->side, root->side) == 0) return delta;
    const ag_vector origin = ag_rotate_about_up(root, ag_mirrored_point(root, (ag_vector){0}), -delta.turn);
    return (ag_root_delta){ag_minus(ag_mirrored_point(root, delta.translation), origin), -delta.turn};
}

/* The part of a change in the root joint's local translation that moves the character. */
static inline ag_vector ag_root_travel(const ag_root *root, ag_vector change) {
    return root->vertical ? change : ag_plus_scaled(change, root->local_up, -ag_dot(change, root->local_up));
}

/* Takes a direction from the axes of the root joint's parent to model space. */
static inline ag_vector ag_root_to_model(const ag_root *root, ag_vector local) {
    return ag_plus_scaled(ag_plus_scaled(ag_scaled(root->axes[0], local.x), root->axes[1], local.y), root->axes[2],
                          local.z);
}

/* ---- root_path.c: one clip, not mirrored ---- */

/* A rotation's angle about the local up, plus as many whole turns as bring it nearest to `expected`. */
double ag_twist_of(const ag_root *root, ag_quaternion rotation, double expected);
/* Fills in the clip's `turns` and `drift`. `turns` has room for each frame of its rotations, and starts as zeros. */
void ag_measure_turns(const ag_root *root, ag_rig_clip *clip, double *turns);
/* Radians about the local up that are taken out of the pose in one frame of the clip's rotations. */
double ag_turn_at_frame(const ag_rig_clip *clip, const ag_timeline *timeline, size_t frame);
/* The delta that takes the in-place pose to the authored one, at a time from 0 to the clip's duration. */
ag_root_delta ag_root_delta_at(const ag_root *root, const ag_rig_clip *clip, double seconds);

/* ---- root_joins.c: clips that continue each other ---- */

/* Sets the `lead_in` of every clip that continues another. The rest of each path must be filled in. */
void ag_join_clips(ag_rig *rig, ag_memory *memory, const ag_graph *graph);
/* How far the character moves when all weight passes from one clip to the other. It turns by at most pi. */
ag_root_delta ag_handover_delta(const ag_rig *rig, const ag_handover *handover);

/* ---- root_motion.c: blends ---- */

/* Changing weights, and clips that turn differently, are blended in substeps so short that the frame rate hardly
 * matters. A substep is either a part of the time that some samples cover, or a whole interval of an update. */
typedef struct ag_substep {
    double from, to;             /* the fractions of each sample's `delta` that remain at its start and at its end */
    const ag_interval *interval; /* if this is not NULL, the fractions are unused */
} ag_substep;

uint32_t ag_substeps_in(double seconds);
uint32_t ag_count_substeps(const ag_rig *rig, const ag_sample *samples, size_t count);
ag_root_delta ag_substep_delta(const ag_rig *rig, const ag_sample *samples, size_t count, const ag_substep *substep);
ag_root_motion ag_root_motion_of(const ag_root *root, ag_root_delta delta);

#endif
