/* What inertialization remembers of a character. */
#ifndef AG_POSE_INERTIA_H
#define AG_POSE_INERTIA_H

#include "pose/pose.h"

/* The poses that follow the header: the offset and its rate of change at the transition, and the last three shown. */
enum { AG_OFFSET, AG_OFFSET_RATE, AG_FIRST_SHOWN, AG_SHOWN = 3 };

struct ag_inertia {
    union {
        const ag_model *model;
        uint64_t room; /* the same size on every platform */
    } of;
    double elapsed, duration; /* of the decay */
    float steps[2];           /* the seconds that led to the last pose shown, and to the one before */
    uint8_t newest, known;    /* of the poses shown */
    bool lacks_new_rate;      /* the new pose has not yet moved for long enough to tell its speed */
};

static inline ag_block *ag_held_pose(ag_inertia *inertia, size_t index) {
    return ag_nth_pose(inertia->of.model, inertia + 1, index);
}

/* `age` is 0 for the last. */
static inline ag_block *ag_shown_pose(ag_inertia *inertia, size_t age) {
    return ag_held_pose(inertia, AG_FIRST_SHOWN + (inertia->newest + AG_SHOWN - age) % AG_SHOWN);
}

/* offset.c. The offset from `entered` to where the poses shown would have been after `seconds` more. Its rate is as if
 * `entered` stood still, until the second function takes off how that went on to `later`. */
void ag_capture_offset(ag_inertia *inertia, const ag_block *entered, double seconds);
void ag_take_off_new_rate(ag_inertia *inertia, const ag_block *entered, const ag_block *later, double seconds);

#endif
