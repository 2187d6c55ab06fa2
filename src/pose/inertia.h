/* What inertialization remembers of a character. */
#ifndef AG_POSE_INERTIA_H
#define AG_POSE_INERTIA_H

#include "pose/pose.h"

/* The poses that follow the header: the offset and its rate of change at the transition, and the last three shown. */
enum { AG_OFFSET, AG_OFFSET_RATE, AG_FIRST_SHOWN, AG_SHOWN = 3 };
enum { AG_LAYER_WORDS = 256 / 32 };

/* Seconds. An old speed that lasted for all of a slow transition would wind a limb round and round. */
#define AG_LONGEST_SWING 0.3

/* Of the offset of one part. The parts are the joints, and then the curves. Their decays follow the poses. */
typedef struct ag_part_decay {
    float elapsed, duration;
    uint16_t layer;      /* whose transition started it */
    bool restarts;       /* in this update */
    bool lacks_new_rate; /* the new pose has not yet moved for long enough to tell its speed */
} ag_part_decay;

struct ag_inertia {
    union {
        const ag_model *model;
        uint64_t room; /* the same size on every platform */
    } of;
    uint32_t seen[AG_LAYER_WORDS]; /* a bit for each layer that had weight in the last pose */
    float steps[2];                /* the seconds that led to the last pose shown, and to the one before */
    uint8_t newest, known;         /* of the poses shown */
    bool decays, lacks_new_rate;   /* any part does */
};

static inline ag_block *ag_held_pose(ag_inertia *inertia, size_t index) {
    return ag_nth_pose(inertia->of.model, inertia + 1, index);
}

/* `age` is 0 for the last. */
static inline ag_block *ag_shown_pose(ag_inertia *inertia, size_t age) {
    return ag_held_pose(inertia, AG_FIRST_SHOWN + (inertia->newest + AG_SHOWN - age) % AG_SHOWN);
}

static inline uint32_t ag_part_count(const ag_model *model) {
    return model->counts[AG_OUTLINE_JOINTS] + model->counts[AG_OUTLINE_CURVES];
}

static inline ag_part_decay *ag_decays_of(ag_inertia *inertia) {
    return (ag_part_decay *)(void *)ag_held_pose(inertia, AG_FIRST_SHOWN + AG_SHOWN);
}

/* decay.c. Takes the decays through an update. Returns the instant in it from which some restart, or -1. */
float ag_advance_decays(ag_inertia *inertia, const ag_rig *rig, const ag_rewind *update, const ag_sample *samples,
                        size_t count);
void ag_add_what_is_left(ag_pose *pose, ag_inertia *inertia);

/* offset.c. For the parts that restart: the offset from `entered` to where the poses shown would have been after
 * `seconds` more. Its rate is as if `entered` stood still. */
void ag_capture_offset(ag_inertia *inertia, const ag_block *entered, double seconds);

/* Seconds after the first of three new poses at which the others are sampled. */
#define AG_NEAR_PROBE (1.0F / 120)
#define AG_FAR_PROBE 0.1F
/* Takes the new pose's speed off the rates that lack it. */
void ag_take_off_new_rate(ag_inertia *inertia, ag_block *const probes[3]);

#endif
