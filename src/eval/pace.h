/* Lets each facing of a sprite clip play at its own frame durations.
 *
 * A position stands for the same moment of the action in every facing: the frames that events name start at the same
 * position in all. So a character that turns keeps its position, and neither skips nor repeats an event. What differs
 * is the pace, which is how fast the position moves. A facing has its own length, and may pass through one part of the
 * cycle faster than through another. Even cycles are those of a position that moved at the facing's mean rate. */
#ifndef AG_EVAL_PACE_H
#define AG_EVAL_PACE_H

#include "eval/playback.h"

typedef struct ag_pace {
    const double *starts, *own_starts; /* the facing's; NULL if the position moves evenly */
    double length;                     /* divides the rate */
    float offset;                      /* the motion's */
    uint32_t steps;
    bool is_reversed, loops;
} ag_pace;

/* The pace of the facing that one of a choice's clips shows. */
ag_pace ag_pace_of(const ag_instance *instance, const ag_choice_def *choice, uint32_t motion);
/* That of the heaviest clip. */
ag_pace ag_pace_of_blend(const ag_instance *instance, const ag_choice_def *choice, const ag_blend *blend);

/* These two convert a distance that starts at a position. It is negative going backwards. */
double ag_to_even_cycles(const ag_pace *pace, double position, double cycles);
double ag_from_even_cycles(const ag_pace *pace, double position, double even_cycles);

#endif
