/* The layout of a model: a skeleton, with its skins, curves and animations. It never changes once it is built.
 *
 * Joints are stored in blocks of 16. Each component has a row of 16 numbers, and a joint's column is its "lane", so
 * that SIMD code of any width reads the same layout. Lanes past the last joint hold the identity. */
#ifndef AG_MODEL_MODEL_H
#define AG_MODEL_MODEL_H

#include "base/assert.h"
#include "base/names.h"

#include <animgraph/pose.h>

/* The kinds of item in a model. Each is a name space. */
enum { AG_MODEL_JOINTS, AG_MODEL_SKINS, AG_MODEL_CURVES, AG_MODEL_ANIMATIONS, AG_MODEL_SPACES };
enum { AG_BLOCK_JOINTS = 16, AG_POSE_ALIGNMENT = 64 };
/* Translation, rotation and scale: the first values of ag_track_kind. */
enum { AG_JOINT_TRACK_KINDS = 3 };
/* On a cubic timeline, each key but the last is followed by frames at one and two thirds of the way to the next. */
enum { AG_CUBIC_FRAMES_PER_KEY = 3 };
/* A track block covers 4 blocks of joints, so that a set of its joints is one 64-bit word. */
enum { AG_TRACK_BLOCK_JOINTS = 64, AG_GROUP_TRACKS = 16 };

/* The size of the figure that the option `max_error_mm` refers to. */
#define AG_FIGURE_MM 2000.0F
#define AG_DEFAULT_ERROR_MM 0.2F
#define AG_MAX_ERROR_MM 100

/* The dot product of two quaternions whose rotations are 265 degrees apart. No limb has such a range, so beyond
 * this a blend takes the short way round after all. */
#define AG_DEFAULT_FLIP_LIMIT (-0.6756F)
#define AG_IDENTITY                                        \
    {                                                      \
        { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 } \
    }

/* The local transforms of 16 joints. A pose in memory is an array of these, followed by the values of all curves. */
typedef struct ag_joint_block {
    float translation[3][AG_BLOCK_JOINTS], rotation[4][AG_BLOCK_JOINTS], scale[3][AG_BLOCK_JOINTS];
} ag_joint_block;

/* The key times of one or more track groups. */
typedef struct ag_timeline {
    const float *times; /* seconds, in order; the value jumps where two are equal */
    uint32_t count;
    float keys_per_second; /* the mean, from which a sample guesses its key */
    bool cubic;
} ag_timeline;

/* Tracks of one kind that are stored side by side. A group has either up to 16 moving tracks on one timeline, or all
 * the constant tracks of its track block. track_groups.h has the layout of `data`. */
typedef struct ag_track_group {
    const uint8_t *data;
    const ag_timeline *timeline; /* NULL for constants */
    uint64_t joints;             /* a bit for each joint of the track block that it animates */
    uint8_t count;               /* of its tracks */
    uint8_t first;               /* the index of its first track, among the block's moving tracks of that kind */
    uint8_t kind;                /* an ag_track_kind */
    uint8_t format;              /* an ag_key_format */
} ag_track_group;

/* One animation's tracks for 64 joints. What no group animates is at rest.
 *
 * The groups are sorted by kind. Each kind has its constants first, and then the others in the order of their joints.
 * Root motion appends groups of a single track. Each overrides that joint's track in an earlier group. */
typedef struct ag_track_block {
    const ag_joint_block *rest; /* the model's, for these joints */
    const ag_track_group *groups;
    const ag_timeline *timeline;                    /* of the first group that has one, or NULL */
    uint64_t moving[AG_JOINT_TRACK_KINDS];          /* the joints of the groups that have a timeline */
    uint64_t track_bits[AG_JOINT_TRACK_KINDS];      /* the joints that have a track, and not just a filler */
    uint8_t first_groups[AG_JOINT_TRACK_KINDS + 1]; /* where each kind's groups start, and where the last ends */
} ag_track_block;

/* Both are fractions of a figure's size. */
typedef struct ag_accuracy {
    float bound; /* how far an animation may stray from its source */
    float error; /* how much of that its rounding has used */
} ag_accuracy;

typedef struct ag_curve_track {
    ag_track_source keys;
    uint32_t first, width; /* the range that it animates, among the values of all curves */
} ag_curve_track;

typedef struct ag_animation_def {
    ag_track_block *track_blocks; /* an allocation of their own, which also holds their groups and timelines */
    size_t track_block_bytes;     /* its size */
    const ag_curve_track *curve_tracks;
    uint32_t curve_track_count;
    float duration; /* seconds */
    ag_accuracy accuracy;
    size_t bytes;        /* that it takes in all */
    bool moves;          /* some track changes by more than an exporter's noise */
    bool changes_scales; /* it takes some joint's scale from its rest */
    bool lacks_tracks;   /* another animation of the model animates something that this one does not */
} ag_animation_def;

typedef struct ag_joint_def {
    ag_transform rest;
    float mean_rotation[4]; /* over the rest pose and all animations: its centre in rotation_signs.c */
    ag_joint parent;        /* or AG_NONE */
    uint32_t depth;         /* how many ancestors it has */
    ag_curve weights;       /* its morph weights, or AG_NONE */
} ag_joint_def;

typedef struct ag_curve_def {
    const char *const *part_names; /* one for each value, or NULL */
    uint32_t first, width;         /* its range among the values of all curves */
    ag_joint joint;                /* or AG_NONE */
} ag_curve_def;

typedef struct ag_joint_link {
    ag_joint joint, parent;
} ag_joint_link;

struct ag_model {
    ag_names names; /* from a name to its id, in each space. A joint's role is a second name for it */
    ag_memory memory;
    ag_arena arena; /* holds all the arrays below, but for the track blocks */
    uint32_t counts[AG_MODEL_SPACES];
    uint32_t *name_offsets[AG_MODEL_SPACES]; /* by id, into `names` */
    ag_joint_def *joints;
    ag_joint_link *links; /* every joint, breadth first: parents come before children, and siblings are adjacent */
    ag_skin_source *skins;
    ag_curve_def *curves;
    ag_animation_def *animations;
    ag_joint_block *rest; /* a whole pose */
    /* For each lane: a blend negates a quaternion whose dot product with the mean so far is below this. */
    float *flip_limits;
    bool spins;       /* some animation turns a joint right round. Such a joint's flip limit is 0 */
    float forward[3]; /* the axis that a humanoid faces at rest; for any other model +Z, as in glTF */
    uint32_t block_count, curve_value_count;
    size_t pose_bytes; /* of the blocks and the curves' values: a multiple of AG_POSE_ALIGNMENT */
};

static inline const char *ag_model_name(const ag_model *model, uint32_t space, uint32_t id) {
    AG_ASSERT(id < model->counts[space]);
    return ag_names_text(&model->names, model->name_offsets[space][id]);
}

static inline uint32_t ag_lane_count(const ag_model *model) { return model->block_count * AG_BLOCK_JOINTS; }

static inline float *ag_curves_of(const ag_model *model, ag_joint_block *pose) {
    return (float *)(pose + model->block_count);
}

static inline const float *ag_const_curves_of(const ag_model *model, const ag_joint_block *pose) {
    return (const float *)(pose + model->block_count);
}

static inline uint32_t ag_track_block_count(const ag_model *model) {
    return (model->counts[AG_MODEL_JOINTS] + AG_TRACK_BLOCK_JOINTS - 1) / AG_TRACK_BLOCK_JOINTS;
}

/* A joint's bit in the sets of its track block. */
static inline uint64_t ag_joint_bit(ag_joint joint) { return UINT64_C(1) << joint % AG_TRACK_BLOCK_JOINTS; }

static inline bool ag_has_track(const ag_track_block *track_blocks, ag_joint joint, ag_track_kind kind) {
    return (track_blocks[joint / AG_TRACK_BLOCK_JOINTS].track_bits[kind] & ag_joint_bit(joint)) != 0;
}

static inline bool ag_is_cubic(const ag_timeline *timeline) { return timeline && timeline->cubic; }

static inline uint32_t ag_frames_per_key(const ag_timeline *timeline) {
    return timeline->cubic ? AG_CUBIC_FRAMES_PER_KEY : 1;
}

static inline uint32_t ag_frame_count(const ag_timeline *timeline) {
    return timeline ? (timeline->count - 1) * ag_frames_per_key(timeline) + 1 : 1;
}

#endif
