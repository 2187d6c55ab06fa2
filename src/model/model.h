/* The layout of a model. Joints go in blocks of 16, a joint to a lane, so that every vector width reads them alike. */
#ifndef AG_MODEL_MODEL_H
#define AG_MODEL_MODEL_H

#include "load/hooks.h"

#include <animgraph/pose.h>

enum { AG_BLOCK_JOINTS = 16, AG_POSE_ALIGNMENT = 64 };

/* Local transforms. The blocks of a pose are followed by the values of its curves. */
typedef struct ag_block {
    float translation[3][AG_BLOCK_JOINTS], rotation[4][AG_BLOCK_JOINTS], scale[3][AG_BLOCK_JOINTS];
} ag_block;

/* When the frames of a strip come. Two equal times make a jump. */
typedef struct ag_timeline {
    const float *times;
    uint32_t count;
    float per_second; /* frames, if they were even */
    bool cubic;       /* two more frames lie between each two times, at the thirds */
} ag_timeline;

/* The translations, rotations or scales of a block in one animation. It has a frame wherever any of its tracks has a
 * key. A frame is three rows of floats, or four of a rotation; those are 16-bit unless the timeline is cubic. */
typedef struct ag_strip {
    const void *frames;
    const ag_timeline *timeline; /* NULL if there is one frame */
    uint16_t tracked;            /* a bit for each lane that has a track. The others hold the rest pose */
} ag_strip;

/* A block has a strip for each ag_track_kind of a joint. */
enum { AG_BLOCK_STRIPS = 3 };

#define AG_SHORT_ONE 32767.0F
#define AG_IDENTITY                                        \
    {                                                      \
        { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 } \
    }

typedef struct ag_curve_track {
    ag_track_source keys;
    uint32_t first, width; /* the numbers that it moves, among the values of all curves */
} ag_curve_track;

typedef struct ag_animation_def {
    const ag_strip *strips;
    const ag_curve_track *curve_tracks; /* in order of `first` */
    uint32_t curve_track_count;
    size_t bytes;
    bool moves;
    bool has_gaps; /* it lacks a track that another animation has */
} ag_animation_def;

typedef struct ag_joint_def {
    ag_transform rest;
    ag_joint parent;
    ag_curve weights;
} ag_joint_def;

typedef struct ag_curve_def {
    const char *const *part_names;
    uint32_t first, width; /* among the values of all curves */
    ag_joint joint;
} ag_curve_def;

/* A step on the way to model space. */
typedef struct ag_link {
    ag_joint joint, parent;
} ag_link;

struct ag_model {
    ag_outline outline;
    ag_memory memory;
    ag_arena arena;
    uint32_t counts[AG_OUTLINE_SPACES];
    uint32_t *names[AG_OUTLINE_SPACES]; /* offsets into the outline's */
    ag_joint_def *joints;
    ag_link *links; /* by depth, so that parents come first and neighbours seldom wait for each other */
    ag_skin_source *skins;
    ag_curve_def *curves;
    ag_animation_def *animations;
    ag_block *rest;
    /* For each lane: a blend negates a quaternion whose dot product with the others is below this. See centres.c. */
    float *flip_limits;
    uint32_t block_count, curve_values;
    size_t pose_bytes; /* of the blocks and the curves' values: a multiple of AG_POSE_ALIGNMENT */
};

static inline const char *ag_model_name(const ag_model *model, uint32_t space, uint32_t id) {
    return ag_names_text(&model->outline.names, model->names[space][id]);
}

static inline float *ag_curves_of(const ag_model *model, ag_block *blocks) {
    return (float *)(blocks + model->block_count);
}

static inline const float *ag_read_curves(const ag_model *model, const ag_block *blocks) {
    return (const float *)(blocks + model->block_count);
}

static inline uint32_t ag_frame_count(const ag_timeline *timeline) {
    return !timeline ? 1 : timeline->cubic ? timeline->count * 3 - 2 : timeline->count;
}

static inline bool ag_is_cubic(const ag_timeline *timeline) { return timeline && timeline->cubic; }

#endif
