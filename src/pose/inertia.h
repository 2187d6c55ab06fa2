/* The layout of an ag_inertia: the struct, five poses, and then an ag_offset_decay for each target.
 *
 * A target is a joint or a curve; the joints are numbered first. Each decays by itself, since layers with different
 * masks start their transitions at different times. */
#ifndef AG_POSE_INERTIA_H
#define AG_POSE_INERTIA_H

#include "pose/pose.h"

/* The five poses: the offset and its velocity as they were at the transition, and a ring of the last three results. */
enum { AG_OFFSET, AG_OFFSET_VELOCITY, AG_FIRST_HISTORY, AG_HISTORY_POSES = 3 };
enum { AG_LAYER_WORDS = 256 / 32 }; /* a bit for each of the most layers that a graph may have */

/* Seconds for which the old pose's velocity lasts at most. Over all of a slow transition it would wind a limb round. */
#define AG_MAX_VELOCITY_SECONDS 0.3
/* The new pose's velocity is measured from three probes: one at the transition, and two this many seconds after it. */
#define AG_NEAR_PROBE (1.0F / 120)
#define AG_FAR_PROBE 0.1F

typedef struct ag_offset_decay {
    float elapsed, duration; /* seconds; both are 0 if the target has no offset */
    uint16_t layer;          /* whose transition started it */
    bool restarts;           /* the offset is to be captured in this update */
    bool lacks_new_velocity; /* the new pose has not yet played for long enough to measure its velocity */
} ag_offset_decay;

struct ag_inertia {
    union {
        const ag_model *model;
        uint64_t padding; /* gives the struct the same size on every platform */
    };
    uint32_t weighted_layers[AG_LAYER_WORDS]; /* a bit for each layer that had weight in the last pose */
    float history_dt[2];                      /* seconds between the last two results, and between the two before */
    uint8_t newest, history_count;            /* the last result's index in the ring, and how many the ring holds */
    bool is_decaying, lacks_new_velocity;     /* true of at least one target */
};

static inline ag_joint_block *ag_inertia_pose(ag_inertia *inertia, size_t index) {
    return ag_nth_pose(inertia->model, inertia + 1, index);
}

/* `age` is 0 for the last result. */
static inline ag_joint_block *ag_history_pose(ag_inertia *inertia, size_t age) {
    AG_ASSERT(age < AG_HISTORY_POSES);
    return ag_inertia_pose(inertia, AG_FIRST_HISTORY + (inertia->newest + AG_HISTORY_POSES - age) % AG_HISTORY_POSES);
}

static inline uint32_t ag_target_count(const ag_model *model) {
    return model->counts[AG_MODEL_JOINTS] + model->counts[AG_MODEL_CURVES];
}

static inline ag_offset_decay *ag_decays_of(ag_inertia *inertia) {
    return (ag_offset_decay *)(void *)ag_inertia_pose(inertia, AG_FIRST_HISTORY + AG_HISTORY_POSES);
}

/* Takes the decays through an update. Returns the seconds into it at which some restart, or -1 if none does. */
float ag_advance_decays(ag_inertia *inertia, const ag_rig *rig, const ag_rewind *update, const ag_sample *samples,
                        size_t count);
void ag_apply_offsets(ag_pose *pose, ag_inertia *inertia);

/* For the targets that restart, stores the offset from the pose `entered` to the last result, extrapolated by
 * `seconds`. The offset's velocity is at first that of the old pose alone. */
void ag_capture_offset(ag_inertia *inertia, const ag_joint_block *entered, double seconds);
/* Completes the offset's velocity, for the targets that have `lacks_new_velocity`. */
void ag_subtract_new_velocity(ag_inertia *inertia, ag_joint_block *const probes[3]);

#endif
