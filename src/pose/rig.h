/* The layout of a rig: a graph whose clips and masks are bound to the animations and joints of a model. It never
 * changes once it is loaded. */
#ifndef AG_POSE_RIG_H
#define AG_POSE_RIG_H

#include "base/report.h"
#include "graph/graph.h"
#include "model/joint_keys.h"
#include "pose/kernels.h"

/* A piece of root motion in model space: a translation, and then a turn about up in radians. */
typedef struct ag_root_delta {
    ag_vector translation;
    double turn;
} ag_root_delta;

/* How a clip moves the root joint. */
typedef struct ag_root_path {
    ag_joint_keys translations, rotations; /* the joint's, with the motion still in them */
    ag_vector anchor;                      /* the local translation at which the in-place pose holds the joint */
    ag_vector pivot;                       /* the same point in model space */
    double first_turn;   /* radians about the local up that are taken out of the pose at the clip's start */
    const double *turns; /* for each frame, the radians turned since the first; NULL if no turn is taken out */
    double drift;        /* radians a second that are added to `turns`, so that they end at the true heading */
    /* The deltas are mirrored in a mirrored clip. */
    ag_root_delta ends[2];              /* from the joint's rest pose to the clip's first frame, and to its last */
    ag_root_delta whole;                /* from the clip's start to its end */
    ag_root_delta lead_in;              /* what counts as done before the clip starts: see root_joins.c */
    bool jumps;                         /* its timelines have a step */
    bool has_translation, has_rotation; /* whether the joint has those tracks */
} ag_root_path;

typedef struct ag_rig_clip {
    const ag_animation_def *animation;  /* NULL if the model has none for it, as for a sprite clip */
    const ag_track_block *track_blocks; /* the animation's, with any root motion taken out */
    float duration;                     /* seconds, as the graph has it */
    float time_scale;                   /* the animation's duration divided by that; 0 if either is 0 */
    bool loop;
    ag_root_path root;
} ag_rig_clip;

/* The joint that root motion is taken from. "Local" means in its parent's axes, as they are in the rest pose. */
typedef struct ag_root {
    ag_joint joint;            /* AG_NONE if the rig has no root motion */
    ag_vector up, local_up;    /* of length 1; `up` is in model space */
    ag_vector side;            /* the mirror's axis, made perpendicular to `up`; zero if nothing is mirrored */
    ag_vector axes[3], origin; /* of the parent, in model space */
    ag_vector rest;            /* the joint's rest position, in model space */
    double handedness;         /* -1 if the parent's axes are reflected, or else 1 */
    double skeleton_size;      /* in model units, above 0; tolerances are fractions of it */
    bool vertical;             /* motion along `up` counts too */
    bool no_turn;              /* turns stay in the pose, and are not reported */
    bool stays_in_pose;        /* the motion is reported, but not taken out of the pose */
} ag_root;

typedef struct ag_mirror_joint {
    ag_joint partner;      /* whose motion it takes: its counterpart on the other side, or itself */
    uint8_t scale_axes[3]; /* the partner's axis for each of its own */
} ag_mirror_joint;

typedef struct ag_mirror {
    ag_mirror_joint *joints;  /* one for each lane */
    ag_mirror_block *blocks;  /* one for each block of joints */
    uint32_t *value_partners; /* for each value of a curve, its counterpart on the other side, or itself */
    ag_vector axis;           /* the plane's unit normal in model space */
} ag_mirror;

struct ag_rig {
    ag_graph *graph;
    const ag_model *model;       /* NULL only with the option `optional_model` */
    ag_model *own_model;         /* the same if the rig loaded it, or else NULL */
    ag_rig_clip *clips;          /* by clip id */
    const ag_mirror *mirror;     /* NULL if nothing is mirrored */
    ag_rig_clip *mirrored_clips; /* with a mirror: copies of `clips` that differ only in their root motion */
    ag_mask *masks;              /* by layer id; `joints` is NULL for a layer that has no mask */
    ag_root root;
    ag_memory memory;
    ag_arena arena; /* holds the arrays above */
};

static inline ag_rig_clip *ag_clip_of(const ag_rig *rig, ag_clip clip, bool mirror) {
    return mirror && rig->mirror ? &rig->mirrored_clips[clip] : &rig->clips[clip];
}

static inline const ag_mask *ag_mask_of(const ag_rig *rig, uint32_t layer) {
    return rig->masks[layer].joints ? &rig->masks[layer] : NULL;
}

/* ---- Binding, at load. The rig has its model by then, but `rig->graph` is still NULL. ---- */

void ag_bind_rig(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *root);

/* Each joint's rest pose in model space. NULL if memory runs out. */
const ag_matrix *ag_find_rest_matrices(const ag_model *model, ag_memory *memory, ag_arena *arena);

/* Two steps of ag_bind_rig. The first does nothing unless the graph mirrors something, or the game's `axis` is not
 * zero. */
void ag_bind_mirror(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const float axis[3]);
void ag_bind_root(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *options);

/* ---- layers.c ---- */

/* The samples of one layer. */
typedef struct ag_layer_samples {
    const ag_sample *first, *end;
    uint32_t layer;
    float factor; /* multiplies a sample's weight to give its weight in the whole pose */
    float weight; /* the sum of those, from 0 to 1; at 1 the layer hides those below */
    float gain;   /* multiplies what the layer changes; above 1 only for a direct tree whose weights add up to more */
} ag_layer_samples;

/* Checks samples that come from the game. Call it in the default floating-point mode. */
ag_status ag_check_samples(const ag_rig *rig, const ag_sample *samples, size_t count);
/* Moves on to the next layer that has weight, or returns false. Start with `{.end = samples}`. */
bool ag_next_layer(const ag_rig *rig, const ag_sample *end, ag_layer_samples *layer);

#endif
