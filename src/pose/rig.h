/* A graph's clips and layers, in the terms of its model. */
#ifndef AG_POSE_RIG_H
#define AG_POSE_RIG_H

#include "graph/graph.h"
#include "pose/angles.h"
#include "pose/kernels.h"

typedef struct ag_rig_clip {
    const ag_animation_def *animation; /* NULL if it is not the model's */
    const ag_strip *strips;            /* the animation's, less any root motion */
    float duration;                    /* the graph's */
    float time_scale;                  /* the animation's seconds for one of those */
    bool loop;
    /* Of the root joint: */
    ag_vector start;     /* its first translation */
    ag_vector pivot;     /* the same in model space */
    const double *turns; /* the sum of its turns from frame to frame; NULL if it never turns */
    double drift;        /* radians a second, which bring that sum to its heading at the end */
    bool jumps;
} ag_rig_clip;

/* The root joint's motion is measured in its parent's axes, as those are at rest. */
typedef struct ag_root {
    ag_joint joint; /* or AG_NONE */
    ag_vector up, local_up;
    ag_vector side;            /* across the mirror, at right angles to `up`; zero if nothing is mirrored */
    ag_vector axes[3], origin; /* of the parent, in model space */
    double handedness;         /* -1 if those are mirrored, or else 1 */
    bool vertical;
} ag_root;

struct ag_rig {
    ag_graph *graph;
    const ag_model *model;
    ag_model *own_model;
    ag_rig_clip *clips;
    ag_mask *masks; /* of each layer; its `joints` are NULL if it has none */
    ag_root root;
    ag_memory memory;
    ag_arena arena;
};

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

/* root.c */
void ag_bind_root(ag_rig *rig, ag_reporter *reporter, uint32_t clip_count, const ag_root_options *options);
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
} ag_layer_samples;

/* Call it in the default floating-point mode. */
ag_status ag_check_samples(const ag_rig *rig, const ag_sample *samples, size_t count);
/* Start with `{.end = samples}`. Passes over layers that have no weight. */
bool ag_next_layer(const ag_rig *rig, const ag_sample *end, ag_layer_samples *it);

#endif
