/* Blends the rotations of joints that spin. The kernels would take the short way round, and so jump at half a turn.
 * Around their blend of a layer:
 *
 *   1. ag_start_spin_blend, and ag_add_to_spin_blend for each sample;
 *   2. ag_end_spin_blend, while the layers below are still there;
 *   3. ag_store_spin_blend. */
#ifndef AG_POSE_SPINS_H
#define AG_POSE_SPINS_H

#include "pose/joint_path.h"

/* One layer's blend. The weights are those in the whole pose, before the mask. */
typedef struct ag_spin_blend {
    const ag_pose *pose;
    const ag_rig *rig;
    const ag_mask *mask; /* or NULL */
    float fading_weight; /* of the samples so far that have a `mid_fade` */
    float other_weight;
} ag_spin_blend;

/* Whether the layer mixes two rotations of any joint that spins. */
bool ag_mixes_spinning_joints(const ag_rig *rig, const ag_layer_samples *samples, const ag_mask *mask);
ag_spin_blend ag_start_spin_blend(const ag_pose *pose, const ag_rig *rig, const ag_mask *mask);
void ag_add_to_spin_blend(ag_spin_blend *blend, const ag_sample *sample, ag_clip_sample sampled, float weight);
/* `remainder` is weight that `below` has as a part of the fade, for a node that plays nothing. */
void ag_end_spin_blend(const ag_spin_blend *blend, const ag_joint_block *below, float remainder);
void ag_store_spin_blend(const ag_spin_blend *blend, ag_joint_block *into);

/* From the dot product of two unit quaternions: 1 up to 120 degrees apart, and from there down to 0 at half a turn. */
AG_INLINE float ag_nearness_of(float dot) { return ag_min_float(2 * fabsf(dot), 1); }
/* The share that the second of two rotations gets, for `weight` times the mask's. At a nearness of 0 it is 0 or 1, so
 * which way round the blend goes makes no difference there. */
float ag_share_near_half_turn(float weight, float mask_weight, float nearness);

#endif
