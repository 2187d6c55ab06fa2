/* What the search for clips that are out of step shares with the wording of its cure. */
#ifndef AG_ART_STEPS_H
#define AG_ART_STEPS_H

#include "art/gait.h"

/* Stances may be this share of a stride apart. */
#define AG_FINE_LAG 0.08

typedef struct ag_step_search {
    ag_motion_checker *checker;
    const ag_choice_def *choice;
    ag_gait *gaits;     /* for each of the choice's motions */
    uint32_t *steppers; /* likewise: itself or the first clip inside it that has a gait, or else AG_NONE */
    uint8_t *ways;      /* for each clip: the bits of ag_way_of for all the trees that play it */
} ag_step_search;

static inline ag_played_clip ag_clip_in_blend(const ag_step_search *search, uint32_t motion) {
    return ag_clip_of_choice(search->checker, search->choice, motion);
}

static inline bool ag_has_gait(const ag_step_search *search, uint32_t motion) {
    return search->gaits[motion].strides > 0;
}

/* A bit for each of the four ways to play a clip. */
static inline unsigned ag_way_of(const ag_motion_def *motion) {
    return 1U << (2 * motion->sample.mirror + ag_is_reversed(motion));
}

/* The same shift within a loop, from -0.5 to 0.5. */
static inline double ag_nearest_shift(double cycles) { return ag_fraction(cycles + 0.5) - 0.5; }

/* Says what to change so that the clips of the search's choice step together. At least two must have a gait. */
void ag_write_step_cure(const ag_step_search *search, ag_text *text);

#endif
