/* What the steps share that pack one animation's joint tracks into track blocks.
 *
 * A track's error moves every point that hangs on its joint. The track's "lever" is the most that a unit of error can
 * move one, and its "cost" is its error times its lever. A point strays by at most the sum of the costs of the tracks
 * above it. The steps measure each track's error in each format, and choose the smallest formats that keep every such
 * sum within the allowance. */
#ifndef AG_MODEL_PACKER_H
#define AG_MODEL_PACKER_H

#include "model/build.h"
#include "model/pool.h"

/* It is below the 0.001 that turns millimetres into metres. */
#define AG_HIDING_SCALE 5e-4

/* What is known of a joint from its figure. A figure is a topmost animated joint, with all that hangs on it. */
typedef struct ag_figure_joint {
    double size;       /* of the figure at rest, in model space; 0 outside any */
    double rest_scale; /* at rest, the least that a length in the joint's axes is multiplied by in model space */
    bool is_trunk;     /* it carries a large part of the figure */
} ag_figure_joint;

/* An error is a distance between values. For a rotation it is twice that between quaternions, which is in radians. */
typedef struct ag_packed_track {
    const ag_track_source *source;
    struct ag_packed_track *above; /* the nearest track that moves it, or NULL */
    /* Both levers turn an error into a fraction of the figure's size. */
    double lever;     /* for the points that hang on the joint */
    double own_lever; /* for a thing that a game attaches to the joint. Such costs are not summed along a chain */
    bool may_be_root; /* root motion is likely to be taken from its joint */
    bool moves;       /* by more than an exporter's noise. It then never becomes constant, however loose the bound */
    double spread;    /* the error if its first key stands for all */
    struct ag_shared_times *times;  /* NULL if it holds still */
    double errors[AG_FORMAT_COUNT]; /* infinite where it may not have that format */
    ag_key_format format;
    double above_sum, below_sum; /* the costs of the tracks above it, and of the worst chain below it */
} ag_packed_track;

/* A timeline while it is being made. */
typedef struct ag_shared_times {
    ag_timeline timeline;
    uint32_t track_count;
    uint64_t own_keys;         /* how many its tracks would have in all, on timelines of their own */
    const ag_timeline *stored; /* its copy in the model */
} ag_shared_times;

typedef struct ag_packer {
    ag_model_builder *builder;
    const ag_figure_joint *figures; /* for each joint */
    ag_pool pool;                   /* cleared after each animation */
    ag_animation id;
    ag_packed_track *tracks; /* each comes after the one above it */
    uint32_t track_count;
    ag_packed_track **lanes; /* a track or NULL, at each ag_lane_index */
    ag_frame *frames;        /* room for those of any one track */
    uint32_t longest_chain;  /* the most tracks that move one point */
    bool keeps_keys;         /* keys that another model has rounded already are not rounded further */
    double allowance;        /* the fraction of a figure's size that this build may add to the animation's error */
} ag_packer;

/* The 64 lanes of one kind in one track block are adjacent. */
static inline size_t ag_lane_index(ag_joint joint, size_t kind) {
    return (joint / AG_TRACK_BLOCK_JOINTS * AG_JOINT_TRACK_KINDS + kind) * AG_TRACK_BLOCK_JOINTS +
           joint % AG_TRACK_BLOCK_JOINTS;
}

/* A lever may be infinite, and a track without error still costs nothing. */
static inline double ag_levered(double error, double lever) { return error > 0 && lever > 0 ? error * lever : 0; }

/* A scale of about 0 hides a part, which another layer or the game may show. So its errors must be small then too. */
static inline double ag_shown_scale(double scale) { return scale < AG_HIDING_SCALE ? 1 : scale; }

/* Returns an item for each joint, in the builder's scratch memory. */
const ag_figure_joint *ag_measure_figures(ag_model_builder *builder);

/* Whether an error is so small that every track could have it, and still leave half of the allowance. */
bool ag_is_negligible(const ag_packer *packer, const ag_packed_track *track, double error);

/* The frames of one track, which last until the next call. All of a long animation's would take too much memory. */
typedef struct ag_frame_list {
    ag_frame *items;
    uint32_t count;
} ag_frame_list;
ag_frame_list ag_find_frames(const ag_packer *packer, const ag_packed_track *track);

/* The steps, in order. */
void ag_weigh_tracks(ag_packer *packer);
void ag_share_timelines(ag_packer *packer);
void ag_choose_formats(ag_packer *packer);
void ag_write_track_blocks(ag_packer *packer);

#endif
