/* Inertialization: offsets from a new pose to an old one, which are added to the new pose while they decay.
 *
 * A target is a joint or a curve; the joints are numbered first. Each has an offset that decays by itself, since layers
 * with different masks start their transitions at different times. */
#ifndef AG_POSE_INERTIA_H
#define AG_POSE_INERTIA_H

#include "pose/pose.h"

/* Seconds. Over less time than this, rounding would swamp a velocity. */
#define AG_MIN_STEP 1e-4F
/* Seconds for which the old pose's velocity lasts at most. Over all of a slow transition it would wind a limb round. */
#define AG_MAX_VELOCITY_SECONDS 0.3
/* The new pose's velocity takes three probes: one now, and two this many seconds later. */
#define AG_NEAR_PROBE (1.0F / 120)
#define AG_FAR_PROBE 0.1F
/* No number of an offset or of a velocity is further than this from 0. */
#define AG_MAX_OFFSET 1e30F

enum { AG_VELOCITY_POSES = 3 }; /* from which a velocity is measured */

/* The bytes of a pose without the padding at its end, which a blend leaves undefined. */
static inline size_t ag_used_pose_bytes(const ag_model *model) {
    return model->block_count * sizeof(ag_joint_block) + model->curve_value_count * sizeof(float);
}

/* ---- Targets ---- */

enum { AG_JOINT_WIDTH = 10 }; /* numbers: 3 for a translation, 4 for a rotation and 3 for a scale */

static inline uint32_t ag_target_count(const ag_model *model) {
    return model->counts[AG_MODEL_JOINTS] + model->counts[AG_MODEL_CURVES];
}

const char *ag_target_name(const ag_model *model, uint32_t target);
/* Returns AG_NONE if the model has no such joint or curve. */
uint32_t ag_find_target(const ag_model *model, const char *name, bool is_curve);

/* Where a target's numbers are in a pose, if that is read as an array of floats. */
typedef struct ag_target_numbers {
    size_t first, stride;
    uint32_t width;
} ag_target_numbers;

ag_target_numbers ag_numbers_of(const ag_model *model, uint32_t target);

static inline float ag_get_number(const ag_joint_block *pose, ag_target_numbers numbers, uint32_t index) {
    return ((const float *)(const void *)pose)[numbers.first + index * numbers.stride];
}

static inline void ag_set_number(ag_joint_block *pose, ag_target_numbers numbers, uint32_t index, float value) {
    ((float *)(void *)pose)[numbers.first + index * numbers.stride] = value;
}

/* ---- The layout of offsets: the struct, two poses, and then an ag_offset_decay for each target ---- */

/* The two poses, as they were when each offset started. They hold zeros for a target that has none. */
enum { AG_OFFSET, AG_OFFSET_VELOCITY, AG_OFFSET_POSES };

typedef struct ag_offset_decay {
    float elapsed, duration; /* seconds; both are 0 if the target has no offset */
    uint16_t layer;          /* whose transition started it, or AG_NO_ID */
    bool restarts;           /* the offset is being captured */
    bool lacks_new_velocity; /* the new pose has not yet played for long enough to measure its velocity */
} ag_offset_decay;

/* Whether a running offset could have this decay, and this number. */
static inline bool ag_is_sound_decay(const ag_offset_decay *decay) {
    return decay->elapsed >= 0 && decay->elapsed < decay->duration && isfinite(decay->duration);
}

static inline bool ag_is_sound_offset(double number) { return fabs(number) <= AG_MAX_OFFSET; }

typedef struct ag_offsets {
    bool is_decaying;        /* some target has an offset. If not, the bytes after this struct mean nothing */
    bool lacks_new_velocity; /* true of some target */
    uint8_t padding[AG_ALIGNMENT - 2];
} ag_offsets;

static inline size_t ag_offsets_size(const ag_model *model) {
    return sizeof(ag_offsets) + AG_OFFSET_POSES * model->pose_bytes +
           ag_round_up(ag_target_count(model) * sizeof(ag_offset_decay), AG_ALIGNMENT);
}

static inline ag_joint_block *ag_edit_offset_pose(const ag_model *model, ag_offsets *offsets, size_t index) {
    return ag_nth_pose(model, offsets + 1, index);
}

static inline const ag_joint_block *ag_read_offset_pose(const ag_model *model, const ag_offsets *offsets,
                                                        size_t index) {
    return (const void *)((const char *)(offsets + 1) + index * model->pose_bytes);
}

static inline ag_offset_decay *ag_edit_decays(const ag_model *model, ag_offsets *offsets) {
    return (void *)ag_edit_offset_pose(model, offsets, AG_OFFSET_POSES);
}

static inline const ag_offset_decay *ag_read_decays(const ag_model *model, const ag_offsets *offsets) {
    return (const void *)ag_read_offset_pose(model, offsets, AG_OFFSET_POSES);
}

/* ---- inertia_decay.c ---- */

/* Call this before giving a target an offset. */
void ag_open_offsets(const ag_model *model, ag_offsets *offsets);
void ag_end_offset(const ag_model *model, ag_offsets *offsets, uint32_t target);
/* Lets `dt` seconds pass, ends the offsets that are over, and brings the flags up to date. */
void ag_decay_offsets(const ag_model *model, ag_offsets *offsets, float dt);
/* Adds the offsets as they will be in `seconds`, or were if that is negative. `pose` gives the working memory. */
void ag_apply_offsets(ag_joint_block *into, const ag_pose *pose, const ag_offsets *offsets, float seconds);

/* ---- inertia_offset.c ---- */

/* A velocity is laid out as a pose, and is per second. In place of a rotation it has the axis times half the angle. */
typedef struct ag_moving_pose {
    const ag_joint_block *pose;
    const ag_joint_block *velocity; /* NULL if it is not known */
} ag_moving_pose;

/* Three poses, in order of their distance in time from the moment whose velocity is wanted. */
typedef struct ag_pose_series {
    const ag_joint_block *poses[AG_VELOCITY_POSES];
    float seconds[AG_VELOCITY_POSES - 1]; /* from each to the next: negative if they go back in time, and never 0 */
} ag_pose_series;

/* `velocity` may be one of the poses. */
void ag_measure_velocity(const ag_model *model, const ag_pose_series *series, ag_joint_block *velocity);
/* For the targets that restart, stores the offset from the pose `entered` to the old one, extrapolated by `seconds`.
 * The offset's velocity is at first that of the old pose alone. `old` may be the offsets' own two poses. */
void ag_capture_offsets(const ag_model *model, ag_offsets *offsets, ag_moving_pose old, const ag_joint_block *entered,
                        double seconds);
/* Clears every target's `restarts`. */
void ag_end_capture(const ag_model *model, ag_offsets *offsets);
/* Completes the offset's velocity, for the targets that have `lacks_new_velocity`. */
void ag_subtract_new_velocity(const ag_model *model, ag_offsets *offsets, const ag_joint_block *velocity);

/* ---- inertia_anchors.c ---- */

bool ag_is_anchor(const ag_rig *rig, ag_joint joint);
/* The offsets of transitions are between anchored poses. Those that smooth over a jump are not. */
void ag_anchor_pose(const ag_rig *rig, ag_joint_block *pose);
void ag_unanchor_pose(const ag_rig *rig, ag_joint_block *pose);
/* Sends a large offset of an anchor that restarts the same way round as its parent's, or the spine would wind up. */
void ag_steer_anchors(const ag_rig *rig, ag_offsets *offsets, const ag_joint_block *entered);

/* ---- inertia_transitions.c ---- */

/* A bit for each of the most layers that a graph may have. */
typedef struct ag_layer_set {
    uint32_t words[256 / 32];
} ag_layer_set;

ag_layer_set ag_find_weighted_layers(const ag_sample *samples, size_t count);

typedef struct ag_inertial_update {
    const ag_pose *pose; /* gives the working memory */
    const ag_rig *rig;
    const ag_sample *samples;
    size_t count;
    ag_rewind rewind; /* has the events and `dt` */
    /* The last pose that was shown, anchored, and its layers that had weight. They are needed only if ag_needs_old_pose
     * says so. Without a pose, a transition is a cut. The two poses may lie in any probes but the last. */
    ag_moving_pose old;
    ag_layer_set old_layers;
} ag_inertial_update;

/* Leaves `old` and `old_layers` empty. */
ag_inertial_update ag_read_inertial_update(const ag_pose *pose, const ag_rig *rig, const ag_output *output,
                                           size_t index, float dt);
bool ag_needs_old_pose(const ag_offsets *offsets, const ag_inertial_update *update);
/* Takes the offsets through an update, whose transitions start and end them. */
void ag_follow_transitions(ag_offsets *offsets, const ag_inertial_update *update);
/* Adds the offsets of transitions to the pose's `current`. */
void ag_show_transitions(const ag_pose *pose, const ag_rig *rig, const ag_offsets *offsets);

/* ---- inertia_scope.c ---- */

/* Whether a transition in the layer changes the target. `now` is the anchored pose at the update's end, or NULL if no
 * higher layer has samples. */
bool ag_transition_changes(const ag_inertial_update *update, const ag_joint_block *now, ag_layer layer,
                           uint32_t target);

#endif
