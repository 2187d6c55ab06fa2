/* The IK solvers, for input that has been checked. Call them in the default floating-point mode. */
#ifndef AG_POSE_IK_H
#define AG_POSE_IK_H

#include "pose/joint_path.h"

#include <animgraph/ik.h>

/* Each `weight` is above 0, and at most 1. `path` is one in the pose's `current`. Solvers that run in turn share it,
 * and so read the top of the skeleton only once. */
void ag_solve_two_bone(ag_pose *pose, ag_joint_path *path, const ag_two_bone_ik *ik, float weight);
/* Its `axis` has no default. */
void ag_solve_aim(ag_pose *pose, ag_joint_path *path, const ag_aim_ik *ik, float weight);
void ag_solve_feet(ag_pose *pose, ag_joint_path *path, const ag_feet_ik *ik, float weight);

/* The joint's own axis that points the way that the model faces in the rest pose. */
ag_vec ag_forward_axis(const ag_pose *pose, ag_joint joint);

/* A point or a vector from the game. A huge one is shortened, so that its square still fits in a float. */
AG_INLINE ag_vec ag_tamed(const float parts[3]) {
    const float farthest = 1e9F;
    const ag_vec vector = ag_vec3_of(parts);
    if (AG_LIKELY(ag_square(vector) <= farthest * farthest)) return vector;
    const float largest = ag_max_float(ag_max_float(fabsf(parts[0]), fabsf(parts[1])), fabsf(parts[2]));
    return ag_times(ag_unit(ag_quad_div(vector, ag_quad_all(largest))), farthest);
}

AG_INLINE bool ag_is_zero(const float parts[3]) {
    return !((ag_bits_of(parts[0]) | ag_bits_of(parts[1]) | ag_bits_of(parts[2])) << 1);
}

/* ---- ik_limb.c: what two-bone IK and feet share ---- */

/* An arm or a leg, on a path. Its vectors and turns are in the limb's axes: those of space `first`, turned by the first
 * joint's `rotation`. That is taken out of the path, so carrying from `first` on starts in the limb's axes. */
typedef struct ag_limb {
    const ag_joint_path *path;
    size_t first, middle; /* the depths of those joints */
    ag_joint end;
    size_t end_space; /* in which the third joint is given. If that is not beyond `first`, it hangs loose */
    ag_turn rotation;
    ag_vec upper, lower; /* the two bones, from the first joint on */
    ag_turn bend, swing; /* the solution: the lower bone turns by `bend`, and then both by `swing` */
    ag_vec hinge;        /* the unit axis about which the middle joint closes, before the swing */
} ag_limb;

void ag_find_limb(ag_limb *limb, ag_joint_path *path, const ag_joint joints[3]);
/* Takes a vector or a turn from space `first` into the limb's axes. */
AG_INLINE ag_quad ag_into_limb(const ag_limb *limb, ag_quad value) {
    return ag_turned(ag_undone(limb->rotation), value);
}
/* From the limb's first joint to a point that is given in `space`, at or above it. */
AG_INLINE ag_vec ag_way_from_limb(const ag_limb *limb, ag_vec point, size_t space) {
    const ag_joint_path *path = limb->path;
    return ag_into_limb(
        limb, ag_quad_sub(ag_point_down(path, point, space, limb->first), path->links[limb->first].translation));
}
AG_INLINE bool ag_hangs_loose(const ag_limb *limb) { return limb->end_space <= limb->first; }
/* Finds the solution that brings the limb's end to `reach` from its first joint, or as near as it gets. */
void ag_solve_limb(ag_limb *limb, ag_vec reach);
/* From the first joint to the end, after the bend and before the swing. */
AG_INLINE ag_vec ag_bent_end(const ag_limb *limb) {
    return ag_quad_add(limb->upper, ag_turned(limb->bend, limb->lower));
}
/* Writes the solution to the pose. The end turns by `end_turn`, or with the lower bone if that is NULL. */
void ag_pose_limb(ag_pose *pose, const ag_limb *limb, const ag_turn *end_turn);

#endif
