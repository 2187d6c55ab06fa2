/* The operations on whole poses, which are compiled for each instruction set. All sets give the same bits. */
#ifndef AG_POSE_KERNELS_H
#define AG_POSE_KERNELS_H

#include "model/model.h"

/* The joints and curves that a layer may animate. Wherever a mask is passed, NULL stands for all. */
typedef struct ag_mask {
    float *joints, *curves;      /* a weight from 0 to 1, for each lane and for each curve */
    bool *blocks;                /* for each block: whether any of its joints is in the mask */
    const struct ag_mask *solid; /* the same with 1 for every weight above 0; often itself */
} ag_mask;

/* How strongly something is blended into a pose. Outside the mask the weight is 0. */
typedef struct ag_blend_weight {
    const ag_mask *mask;
    const float *flip_limits; /* the model's */
    uint32_t block_count;     /* the model's */
    float weight;
    float sum;         /* of the weights that the pose holds already */
    bool keeps_scales; /* all that is blended has the same scales, so the pose's are left as they are */
} ag_blend_weight;

/* Turns the local transforms of the mirror partners of a block's joints into the joints' own. */
typedef struct ag_mirror_block {
    float before[4][AG_BLOCK_JOINTS], after[4][AG_BLOCK_JOINTS]; /* a rotation becomes before * rotation * after */
    float axes[3][3][AG_BLOCK_JOINTS];                           /* what each axis of a translation becomes */
    float offset[3][AG_BLOCK_JOINTS];                            /* is then added to the translation */
    float scale[3][AG_BLOCK_JOINTS];                             /* multiplies a scale */
} ag_mirror_block;

/* A blend is `scale_down`, then any number of additions, and then `normalize`. */
typedef struct ag_pose_kernels {
    /* Sets `pose` to `from` times (1 - weight). They may be the same pose. */
    void (*scale_down)(ag_joint_block *pose, const ag_joint_block *from, const ag_blend_weight *blend);
    void (*add_track_blocks)(ag_joint_block *pose, const ag_track_block *track_blocks, float time,
                             const ag_blend_weight *blend);
    /* Sets the joints of `pose` to an animation's, times the weight. Those outside the mask may be at rest. */
    void (*sample_track_blocks)(ag_joint_block *pose, const ag_track_block *track_blocks, float time,
                                const ag_blend_weight *blend);
    void (*add_pose)(ag_joint_block *pose, const ag_joint_block *added, const ag_blend_weight *blend);
    /* For an additive layer: applies the difference between `sample` and `reference`. */
    void (*add_difference)(ag_joint_block *pose, const ag_joint_block *sample, const ag_joint_block *reference,
                           const ag_blend_weight *blend);
    /* For inertialization. `factors` has a multiplier of `offset` for each lane, and then one of `velocity` for each.
     * The offset's rotations are stored with the identity subtracted, so that a factor of 0 changes nothing. */
    void (*add_offset)(ag_joint_block *pose, const ag_joint_block *offset, const ag_joint_block *velocity,
                       const float *factors, uint32_t block_count);
    void (*reflect)(ag_joint_block *pose, const ag_mirror_block *mirror, uint32_t block_count);
    void (*normalize)(ag_joint_block *pose, uint32_t block_count);
    /* `scratch` is as large as two poses. */
    void (*to_model_space)(const ag_model *model, const ag_joint_block *pose, float *scratch, ag_matrix *matrices);
    void (*skin)(const ag_skin_source *skin, const ag_matrix *matrices, ag_matrix *skinning);
} ag_pose_kernels;

/* All but the first exist only where the compiler targets their processor. */
extern const ag_pose_kernels ag_portable_pose_kernels, ag_sse2_pose_kernels, ag_avx2_pose_kernels,
    ag_avx512_pose_kernels, ag_neon_pose_kernels, ag_simd128_pose_kernels;

#endif
