/* The IK solvers, for input that has been checked. Call them in the default floating-point mode. */
#ifndef AG_POSE_IK_H
#define AG_POSE_IK_H

#include "pose/joint_path.h"

#include <animgraph/ik.h>

/* Each `weight` is above 0, and at most 1. */
void ag_solve_two_bone(ag_pose *pose, const ag_two_bone_ik *ik, float weight);
void ag_solve_aim(ag_pose *pose, const ag_aim_ik *ik, float weight);
void ag_solve_feet(ag_pose *pose, const ag_feet_ik *ik, float weight);

/* The joint's own axis that points the way that the model faces in the rest pose. */
vec3s ag_forward_axis(const ag_pose *pose, ag_joint joint);

/* A point or a vector from the game. A huge one is shortened, so that its square still fits in a float. */
AG_INLINE vec3s ag_tamed(const float parts[3]) {
    const float farthest = 1e9F;
    const vec3s vector = ag_vec3_of(parts);
    const float largest = ag_max_float(ag_max_float(fabsf(parts[0]), fabsf(parts[1])), fabsf(parts[2]));
    return AG_LIKELY(largest <= farthest) ? vector : glms_vec3_scale(vector, farthest / largest);
}

/* Near straight behind, the shortest way to a direction swings round quickly. So a turn by `angle` is multiplied by
 * this, which falls from 1 to 0 over the last 30 degrees. */
AG_INLINE float ag_fade_behind(float angle) { return ag_clamp_float((AG_PI_FLOAT - angle) * (6 / AG_PI_FLOAT), 0, 1); }

/* ---- ik_limb.c: what two-bone IK and feet share ---- */

/* An arm or a leg, on a path. Its vectors and turns are in space `first`, which does not move with it. */
typedef struct ag_limb {
    const ag_joint_path *path;
    uint32_t first, middle; /* the indices of those joints' links */
    ag_joint end;
    uint32_t end_space;  /* in which the third joint is given. If that is not beyond `first`, it hangs loose */
    vec3s upper, lower;  /* the two bones, from the first joint on */
    ag_turn bend, swing; /* the solution: the lower bone turns by `bend`, and then both by `swing` */
    vec3s hinge;         /* the unit axis about which the middle joint closes, before the swing */
} ag_limb;

/* Extends the path, whose last joint must lie above the limb. */
ag_limb ag_find_limb(ag_joint_path *path, const ag_joint joints[3]);
AG_INLINE bool ag_hangs_loose(const ag_limb *limb) { return limb->end_space <= limb->first; }
/* Finds the solution that brings the limb's end to `reach` from its first joint, or as near as it gets. */
void ag_solve_limb(ag_limb *limb, vec3s reach);
/* Writes the solution to the pose. The end turns by `end_turn`, or with the lower bone if that is NULL. */
void ag_pose_limb(ag_pose *pose, const ag_limb *limb, const ag_turn *end_turn);

#endif
