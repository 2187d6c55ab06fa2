/* The steps of blending a layer whose `space` is 'model'. The layer is also blended in local space, which settles all
 * but its rotations. Those are then replaced:
 *
 *   1. ag_find_orientations of the layers below, as AG_ORIENTATIONS_RESULT;
 *   2. ag_override_orientations, or ag_add_orientations for each sample;
 *   3. ag_store_orientations. */
#ifndef AG_POSE_MODEL_SPACE_H
#define AG_POSE_MODEL_SPACE_H

#include "pose/joint_path.h"

typedef struct ag_model_space_layer {
    const ag_pose *pose;
    const ag_mask *mask;  /* or NULL */
    ag_joint_list joints; /* those whose rotations need replacing, and their ancestors */
} ag_model_space_layer;

void ag_find_orientations(const ag_model_space_layer *layer, ag_orientation_set set, const ag_joint_block *from);
/* `own` is the pose that the layer's clips make at full weight. */
void ag_override_orientations(const ag_model_space_layer *layer, const ag_joint_block *below, const ag_joint_block *own,
                              float weight);
void ag_add_orientations(const ag_model_space_layer *layer, const ag_joint_block *sample,
                         const ag_joint_block *reference, float weight);
/* A joint outside the mask keeps the local rotation that it has in `into`. */
void ag_store_orientations(const ag_model_space_layer *layer, ag_joint_block *into);

#endif
