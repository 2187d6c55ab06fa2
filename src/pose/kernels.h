/* The work on whole poses, compiled for each instruction set. All give the same bits. */
#ifndef AG_POSE_KERNELS_H
#define AG_POSE_KERNELS_H

#include "model/model.h"

/* What a layer moves. Where a mask is asked for, NULL stands for everything. */
typedef struct ag_mask {
    float *joints, *curves; /* 1 or 0 for each */
    bool *blocks;           /* any of its joints is in the mask */
} ag_mask;

/* A weight, for those of some blocks' joints that are in a mask. */
typedef struct ag_share {
    const ag_mask *mask;
    const float *flip_limits; /* the model's */
    uint32_t block_count;
    float weight;
    float sum; /* of the weights that the pose holds already */
} ag_share;

/* Turns the local transforms of a block's mirror partners into its own, a joint to a lane. */
typedef struct ag_mirror_block {
    float before[4][AG_BLOCK_JOINTS], after[4][AG_BLOCK_JOINTS]; /* a rotation becomes before * rotation * after */
    float axes[3][3][AG_BLOCK_JOINTS];                           /* what each axis of a translation becomes */
    float offset[3][AG_BLOCK_JOINTS];                            /* is then added to it */
    float scale[3][AG_BLOCK_JOINTS];                             /* multiplies a scale */
} ag_mirror_block;

typedef struct ag_pose_kernels {
    /* Makes room for the share: `pose` becomes `from`, which may be itself, times 1 less the weight. */
    void (*make_room)(ag_block *pose, const ag_block *from, const ag_share *share);
    void (*add_strips)(ag_block *pose, const ag_strip *strips, float time, const ag_share *share);
    void (*add_pose)(ag_block *pose, const ag_block *added, const ag_share *share);
    void (*add_difference)(ag_block *pose, const ag_block *of, const ag_block *from, const ag_share *share);
    /* Adds `offset` and `rate`, whose rotations are differences from 0, 0, 0, 1. `factors` has one for each lane's
     * offset, and then one for each rate. */
    void (*add_offset)(ag_block *pose, const ag_block *offset, const ag_block *rate, const float *factors,
                       uint32_t block_count);
    void (*reflect)(ag_block *pose, const ag_mirror_block *mirror, uint32_t block_count);
    void (*normalize)(ag_block *pose, uint32_t block_count);
    /* `room` is as large as two poses. */
    void (*to_model_space)(const ag_model *model, const ag_block *pose, float *room, ag_matrix *matrices);
    void (*skin)(const ag_skin_source *skin, const ag_matrix *matrices, ag_matrix *skinning);
} ag_pose_kernels;

/* Each is NULL where the compiler does not target its processor. */
const ag_pose_kernels *ag_portable_pose_kernels(void);
const ag_pose_kernels *ag_sse2_pose_kernels(void);
const ag_pose_kernels *ag_avx2_pose_kernels(void);
const ag_pose_kernels *ag_avx512_pose_kernels(void);
const ag_pose_kernels *ag_neon_pose_kernels(void);

#endif
