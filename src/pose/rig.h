/* A graph's clips and layers, in the terms of its model. */
#ifndef AG_POSE_RIG_H
#define AG_POSE_RIG_H

#include "graph/graph.h"
#include "model/geometry.h"
#include "pose/kernels.h"

/* A move, and then a turn about up in radians. */
typedef struct ag_stride {
    ag_vector move;
    double turn;
} ag_stride;

/* How a clip moves the root joint. */
typedef struct ag_root_path {
    ag_vector anchor;    /* the translation at which the pose holds the joint, in its parent's axes */
    ag_vector pivot;     /* the same in model space */
    double first_turn;   /* radians about the local up that are taken out of the pose at the clip's start */
    const double *turns; /* the sum of its turns from frame to frame; NULL if it never turns */
    double drift;        /* radians a second, which bring that sum to its heading at the end */
    /* These are mirrored if the clip is. root_joins.c explains them. */
    ag_stride ends[2];        /* where the joint stands at the clip's start and end, as a way from its rest pose */
    ag_stride whole, lead_in; /* the clip's motion from start to end, and what counts as done before its start */
    bool jumps;
    bool has_translation, has_rotation; /* whether it has those tracks */
} ag_root_path;

typedef struct ag_rig_clip {
    const ag_animation_def *animation; /* NULL if it is not the model's */
    const ag_strip *strips;            /* the animation's, less any root motion */
    float duration;                    /* the graph's */
    float time_scale;                  /* the animation's seconds for one of those */
    bool loop;
    ag_root_path root;
} ag_rig_clip;

/* The root joint's motion is measured in its parent's axes, as those are at rest. */
typedef struct ag_root {
    ag_joint joint; /* or AG_NONE */
    ag_vector up, local_up;
    ag_vector side;            /* across the mirror, at right angles to `up`; zero if nothing is mirrored */
    ag_vector axes[3], origin; /* of the parent, in model space */
    ag_vector rest;            /* the joint's place in the rest pose, in model space */
    double handedness;         /* -1 if the parent's axes are mirrored, or else 1 */
    double skeleton_size;      /* the scale for what counts as near. Above 0 */
    bool vertical;
    bool stays_in_pose; /* the motion is only measured */
} ag_root;

typedef struct ag_mirror_joint {
    ag_joint partner;      /* whose motion it takes: its like on the other side, or itself */
    uint8_t scale_axes[3]; /* the partner's axis for each of its own */
} ag_mirror_joint;

typedef struct ag_mirror {
    ag_mirror_joint *joints; /* one for each lane */
    ag_mirror_block *blocks;
    uint32_t *values; /* for each value of a curve, its like on the other side, or itself */
    ag_vector axis;   /* the plane's unit normal in model space */
} ag_mirror;

struct ag_rig {
    ag_graph *graph;
    const ag_model *model;
    ag_model *own_model;
    ag_rig_clip *clips;
    /* Both are NULL if nothing is mirrored. These clips differ from the others only in their root's path. */
    const ag_mirror *mirror;
    ag_rig_clip *mirrored_clips;
    ag_mask *masks; /* of each layer; its `joints` are NULL if it has none */
    ag_root root;
    ag_memory memory;
    ag_arena arena;
};

static inline ag_rig_clip *ag_clip_of(const ag_rig *rig, ag_clip clip, bool mirror) {
    return mirror && rig->mirror ? &rig->mirrored_clips[clip] : &rig->clips[clip];
}

static inline const ag_mask *ag_mask_of(const ag_rig *rig, uint32_t layer) {
    return rig->masks[layer].joints ? &rig->masks[layer] : NULL;
}

/* The animation's own, with the motion in it. */
static inline const ag_strip *ag_root_strip(const ag_root *root, const ag_rig_clip *clip, ag_track_kind kind) {
    return clip->animation->strips + (size_t)root->joint / AG_BLOCK_JOINTS * AG_BLOCK_STRIPS + kind;
}

/* rig.c */
void ag_free_rig_parts(ag_rig *rig);

/* bind.c: fills in the rest, given the model. */
void ag_bind(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *root);

/* skeleton.c: every joint's rest pose in model space. NULL if memory runs out. */
const ag_matrix *ag_find_rest_matrices(const ag_model *model, ag_memory *memory, ag_arena *arena);

/* mirror.c. `axis` is the game's, or zero. Does nothing unless that or the graph calls for a mirror. */
void ag_bind_mirror(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const float axis[3]);

/* root.c */
void ag_bind_root(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *options);
/* How far the joint has turned about the local up, by a time that lies `share` of the way on from a key's `frame`. */
double ag_root_turn(const ag_root *root, const ag_rig_clip *clip, ag_quaternion rotation, size_t frame, double share);
/* The part of a change of the joint's translation that moves the character. */
ag_vector ag_root_travel(const ag_root *root, ag_vector change);
ag_vector ag_root_to_model(const ag_root *root, ag_vector local);

/* layers.c */
typedef struct ag_layer_samples {
    const ag_sample *first, *end;
    uint32_t layer;
    float factor; /* makes a sample's weight its part of the whole pose */
    float weight; /* the sum of those parts: 1 if it hides the layers below */
    float gain;   /* multiplies what the layer changes: 1, unless its weights add up to more */
} ag_layer_samples;

/* Call it in the default floating-point mode. */
ag_status ag_check_samples(const ag_rig *rig, const ag_sample *samples, size_t count);
/* Start with `{.end = samples}`. Passes over layers that have no weight. */
bool ag_next_layer(const ag_rig *rig, const ag_sample *end, ag_layer_samples *it);

#endif
