/* The layout of a rig: a graph whose clips and masks are bound to the animations and joints of a model. It never
 * changes once it is loaded. */
#ifndef AG_POSE_RIG_H
#define AG_POSE_RIG_H

#include "base/report.h"
#include "graph/graph.h"
#include "model/geometry.h"
#include "pose/kernels.h"
#include "pose/root_layout.h"

typedef struct ag_rig_clip {
    const ag_animation_def *animation;  /* NULL if the model has none for it, as for a sprite clip */
    const ag_track_block *track_blocks; /* the animation's, with any root motion taken out */
    float duration;                     /* seconds, as the graph has it */
    float time_scale;                   /* the animation's duration divided by that; 0 if either is 0 */
    bool loop;
    bool spins; /* it takes one of the rig's `spinning_joints` far round */
    ag_root_path root;
} ag_rig_clip;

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

/* Joints with their parents, from the top down. */
typedef struct ag_joint_list {
    const ag_joint_link *links;
    uint32_t count;
} ag_joint_list;

/* The joints that a layer in model space has to work on. Both lists have the ancestors of their joints too. */
typedef struct ag_model_space_joints {
    ag_joint_list all; /* that are in its mask */
    /* Those that are enough while it has all the weight. A joint that is wholly in the mask, and whose parent is too,
     * then gets the same rotation as in local space. */
    ag_joint_list edge;
} ag_model_space_joints;

struct ag_rig {
    ag_graph *graph;
    const ag_model *model;       /* NULL only with the option `optional_model` */
    ag_model *own_model;         /* the same if the rig loaded it, or else NULL */
    ag_rig_clip *clips;          /* by clip id */
    const ag_mirror *mirror;     /* NULL if nothing is mirrored */
    ag_rig_clip *mirrored_clips; /* with a mirror: copies of `clips` that differ only in their root motion */
    ag_mask *masks;              /* by layer id; `joints` is NULL for a layer that has no mask */
    ag_model_space_joints *model_space_joints; /* by layer id, if it is in model space */
    ag_joint_list anchors;                     /* from the top down: see inertia_anchors.c */
    const ag_joint *ik_joints;                 /* the ids of the graph's `ik_joints` */
    const float *forward_axes;                 /* three numbers for each item of `ik`: the default `axis` of an aim */
    const ag_joint *spinning_joints; /* those that some animation of the model turns right round: see spins.c */
    uint32_t spinning_joint_count;   /* 0 if no clip of the graph spins */
    bool has_model_space;            /* some layer is in model space */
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
/* The last step, once the graph has loaded without an error. */
void ag_adopt_graph(ag_rig *rig, ag_graph *graph);

/* Each joint's rest pose in model space. NULL if memory runs out. */
const ag_matrix *ag_find_rest_matrices(const ag_model *model, ag_memory *memory, ag_arena *arena);

/* The steps of ag_bind_rig. */
void ag_bind_masks(ag_rig *rig, ag_memory *memory, const ag_graph *graph);
void ag_bind_ik(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph);
/* This does nothing unless the graph mirrors something, or the game's `axis` is not zero. */
void ag_bind_mirror(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const float axis[3]);
void ag_bind_root(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *options);
/* It comes after ag_bind_root, since a turn that has become root motion is no spin. */
void ag_bind_spins(ag_rig *rig, ag_memory *memory, const ag_graph *graph);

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
