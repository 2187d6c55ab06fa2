/* The layout of a pose: this header, and then its blocks. */
#ifndef AG_POSE_POSE_H
#define AG_POSE_POSE_H

#include "pose/rig.h"

struct ag_pose {
    const ag_model *model;
    const ag_pose_kernels *kernels;
    ag_block *now;
    ag_block *probes; /* two poses, for inertialization */
    ag_block *room;   /* two poses: for an additive sample and its reference, or for local matrices */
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

/* curves.c: what the kernels of these names do for joints. */
void ag_make_room_in_curves(const ag_model *model, ag_block *pose, const ag_block *from, const ag_share *share);
void ag_add_curves(const ag_model *model, ag_block *pose, const ag_animation_def *animation, float time,
                   const ag_share *share);
void ag_add_curve_difference(const ag_model *model, ag_block *pose, const ag_block *of, const ag_block *from,
                             const ag_share *share);

#endif
