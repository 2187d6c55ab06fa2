/* The layout of a pose: this header, and then its blocks. */
#ifndef AG_POSE_POSE_H
#define AG_POSE_POSE_H

#include "pose/rig.h"

struct ag_pose {
    const ag_model *model;
    const ag_pose_kernels *kernels;
    ag_block *now;
    ag_block *probes;     /* two poses, for inertialization */
    ag_block *room;       /* two poses: for a sample and an additive layer's reference, or for local matrices */
    ag_block *below;      /* the layers below the one that is being blended */
    ag_block *unmirrored; /* a sample before it is mirrored */
};

static inline ag_block *ag_nth_pose(const ag_model *model, void *first, size_t index) {
    return (ag_block *)(void *)((char *)first + index * model->pose_bytes);
}

/* blend.c. An instant within the update that some samples come from. */
typedef struct ag_rewind {
    const ag_event *events;
    size_t event_count;
    float dt, seconds; /* of the update, and back from its end: negative for an instant after it */
} ag_rewind;

ag_status ag_check_blend(const ag_pose *pose, const ag_rig *rig);
/* `rewind` is NULL for the update's end. */
void ag_blend_into(ag_block *into, const ag_pose *pose, const ag_rig *rig, const ag_sample *samples, size_t count,
                   const ag_rewind *rewind);

/* sample.c. One clip by itself, written to `into`. The joints outside the mask are left undefined. */
typedef struct ag_lone_sample {
    const ag_rig_clip *clip;
    float time;              /* in the animation's seconds */
    const ag_mask *mask;     /* or NULL */
    const ag_mirror *mirror; /* NULL unless it is to be mirrored */
    const ag_block *gaps;    /* the pose that shows where the clip has no track; NULL for the rest pose */
} ag_lone_sample;
const ag_block *ag_sample_alone(const ag_pose *pose, ag_block *into, const ag_lone_sample *sample);

static inline ag_share ag_share_of(const ag_model *model, const ag_mask *mask, float weight) {
    return (ag_share){
        .mask = mask, .flip_limits = model->flip_limits, .block_count = model->block_count, .weight = weight};
}

/* curves.c: what the kernels of these names do for joints. */
void ag_make_room_in_curves(const ag_model *model, ag_block *pose, const ag_block *from, const ag_share *share);
void ag_add_curves(const ag_model *model, ag_block *pose, const ag_animation_def *animation, float time,
                   const ag_share *share);
void ag_add_curves_of_pose(const ag_model *model, ag_block *pose, const ag_block *added, const ag_share *share);
void ag_sample_curves_alone(const ag_model *model, ag_block *into, const ag_lone_sample *sample);
void ag_add_curve_difference(const ag_model *model, ag_block *pose, const ag_block *of, const ag_block *from,
                             const ag_share *share);

#endif
