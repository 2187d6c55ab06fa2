/* The layout of an ag_pose, which is this struct followed by its buffers, and the steps of blending one. */
#ifndef AG_POSE_POSE_H
#define AG_POSE_POSE_H

#include "pose/rig.h"

/* The arrays of a pose's `orientations`. */
typedef enum ag_orientation_set {
    AG_ORIENTATIONS_RESULT,
    AG_ORIENTATIONS_SAMPLE,
    AG_ORIENTATIONS_REFERENCE,
    AG_ORIENTATION_SETS
} ag_orientation_set;

enum { AG_PROBE_POSES = 4, AG_SPIN_POSES = 2 };

struct ag_pose {
    const ag_model *model;
    const ag_pose_kernels *kernels;
    ag_joint_block *current;     /* the result that the game reads; all the others are working memory */
    ag_joint_block *probes;      /* AG_PROBE_POSES poses, for measuring velocities in inertialization */
    ag_joint_block *scratch;     /* two poses: for a sample and an additive layer's reference, or for local matrices */
    ag_joint_block *below;       /* a copy of the layers below the one that is being blended */
    ag_joint_block *unmirrored;  /* a sample before it is mirrored */
    ag_joint_block *layer_alone; /* what a layer in model space makes by itself */
    float *orientations; /* for such a layer: AG_ORIENTATION_SETS arrays, each with a quaternion for every lane */
    ag_joint_block *spin_states; /* as large as AG_SPIN_POSES poses, for spins.c; only if the model `spins` */
};

static inline ag_joint_block *ag_nth_pose(const ag_model *model, void *first, size_t index) {
    return (ag_joint_block *)(void *)((char *)first + index * model->pose_bytes);
}

/* An instant other than the end of the update that some samples come from. */
typedef struct ag_rewind {
    const ag_event *events; /* of the update */
    size_t event_count;
    float dt;      /* of the update */
    float seconds; /* back from its end; negative for an instant after it */
} ag_rewind;

ag_status ag_check_pose_joint(const ag_pose *pose, ag_joint joint, const ag_transform *transform);
ag_status ag_check_blend(const ag_pose *pose, const ag_rig *rig);
/* Blends samples that have been checked. `rewind` is NULL for the end of the update. */
void ag_blend_into(ag_joint_block *into, const ag_pose *pose, const ag_rig *rig, const ag_sample *samples, size_t count,
                   const ag_rewind *rewind);

/* One clip at one time. */
typedef struct ag_clip_sample {
    const ag_rig_clip *clip;
    float time;                     /* in the animation's seconds */
    const ag_mask *mask;            /* a solid one, or NULL */
    const ag_mirror *mirror;        /* NULL unless it is to be mirrored */
    const ag_joint_block *fallback; /* the pose that shows where the clip has no track; NULL for the rest pose */
} ag_clip_sample;

/* Writes it to `into`, and returns that. Joints outside the mask are left undefined. */
const ag_joint_block *ag_sample_clip(const ag_pose *pose, ag_joint_block *into, const ag_clip_sample *sample);

static inline ag_blend_weight ag_blend_weight_of(const ag_model *model, const ag_mask *mask, float weight) {
    return (ag_blend_weight){
        .mask = mask, .flip_limits = model->flip_limits, .block_count = model->block_count, .weight = weight};
}

/* curves.c does for curves what the kernels and ag_sample_clip do for joints. */
void ag_scale_down_curves(const ag_model *model, ag_joint_block *pose, const ag_joint_block *from,
                          const ag_blend_weight *blend);
void ag_add_curves(const ag_model *model, ag_joint_block *pose, const ag_joint_block *added,
                   const ag_blend_weight *blend);
void ag_sample_clip_curves(const ag_model *model, ag_joint_block *into, const ag_clip_sample *sample);
void ag_add_curve_difference(const ag_model *model, ag_joint_block *pose, const ag_joint_block *sample,
                             const ag_joint_block *reference, const ag_blend_weight *blend);

#endif
