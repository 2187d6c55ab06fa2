/* Changes a pose after it has been blended: inverse kinematics (IK), joints in model space, and mixing two poses.
 *
 * A graph's `ik` runs these same solvers from its variables, and an ag_character applies it without being asked. Call
 * them yourself for what the graph does not say. Call them before ag_pose_matrices.
 *
 * Points and directions are in model space, and angles are in radians. A `weight` is clamped to [0, 1], and at 0
 * nothing changes. A number that is not finite, or joints that are not in the order that a solver needs, give
 * AG_ERROR_BAD_VALUE. Every platform gives the same bits. The conventions of animgraph.h hold here too. */
#ifndef ANIMGRAPH_IK_H
#define ANIMGRAPH_IK_H

#include <animgraph/pose.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Runs the graph's `ik` on the pose, in the order of the file, with the values that the instance's variables have. */
AG_API ag_status ag_pose_apply_ik(ag_pose *pose, const ag_rig *rig, const ag_instance *instance);

/* ---- Solvers ---------------------------------------------------------------------------------------------------- */

/* An arm or a leg is three joints: the shoulder or hip, the elbow or knee, and the hand or foot. Each lies below the
 * one before it, not necessarily as its child. The third may instead hang on an ancestor of the first, as in a rig that
 * was baked from its IK controls, and is then moved along. */
typedef struct ag_two_bone_ik {
    ag_joint joints[3];
    float target[3];
    float pole[3]; /* with `has_pole`: a point that the middle joint is turned towards */
    bool has_pole;
} ag_two_bone_ik;

/* Puts the third joint on the target, or as near as it reaches. */
AG_API ag_status ag_pose_reach(ag_pose *pose, const ag_two_bone_ik *ik, float weight);

typedef struct ag_aim_ik {
    const ag_joint *joints; /* each lies below the one before it */
    uint32_t joint_count;
    float target[3];
    float axis[3]; /* in the last joint's own axes; default: the one that points forwards in the rest pose */
    float limit;   /* the most that `axis` turns; 0 for no limit */
    float up[3];   /* if it is not zero, the last joint keeps its roll against this, as a level head does */
} ag_aim_ik;

/* Turns the joints, each by an equal share, until `axis` points at the target. For a target within 30 degrees of
 * straight behind the turn fades to nothing, so that it does not flip from one side to the other. */
AG_API ag_status ag_pose_aim(ag_pose *pose, const ag_aim_ik *ik, float weight);

typedef struct ag_leg_ik {
    ag_joint joints[3]; /* as in ag_two_bone_ik; the first lies below the pelvis */
    float ground;       /* how far the ground under this foot lies above the level ground that the clips walk on */
    float normal[3];    /* of that ground; default: the foot is not tilted */
} ag_leg_ik;

typedef struct ag_feet_ik {
    const ag_leg_ik *legs;
    uint32_t leg_count;
    ag_joint pelvis;
    float up[3]; /* default +Y */
} ag_feet_ik;

/* Raises or lowers each foot by its `ground`, and lowers the pelvis with the lowest. A foot keeps the way that it
 * points, apart from the tilt from `up` to its `normal`. */
AG_API ag_status ag_pose_plant_feet(ag_pose *pose, const ag_feet_ik *ik, float weight);

/* ---- For solvers of your own ------------------------------------------------------------------------------------ */

/* Get and set one joint's transform in model space. Setting it moves its descendants too. The translation is always
 * exact. The rotation and the scale leave out the shear that an ancestor with an uneven scale gives. */
AG_API ag_status ag_pose_get_model_joint(ag_pose *pose, ag_joint joint, ag_transform *transform);
AG_API ag_status ag_pose_set_model_joint(ag_pose *pose, ag_joint joint, const ag_transform *transform);

/* Blends `other`, a pose of the same model, into `pose`: at a weight of 1 this copies it. `joint_weights` is NULL, or
 * has a number in [0, 1] for each joint, which multiplies `weight` for that joint and its morph weights. Curves that
 * belong to no joint take `weight` as it is. */
AG_API ag_status ag_pose_mix(ag_pose *pose, const ag_pose *other, float weight, const float *joint_weights);

#ifdef __cplusplus
}
#endif

#endif
