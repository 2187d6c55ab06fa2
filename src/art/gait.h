/* Finds when a looping clip puts each foot down. */
#ifndef AG_ART_GAIT_H
#define AG_ART_GAIT_H

#include "art/motion.h"

enum { AG_MOST_STRIDES = 8 };

/* The time for which a foot is on the ground. All are in cycles of the clip's node. */
typedef struct ag_stance {
    double landing; /* a position, from 0 to 1 */
    double length;
    double reach; /* from the landing to when the foot is furthest ahead; most often a little below 0 */
} ag_stance;

/* A stride is one step of each foot. */
typedef struct ag_gait {
    uint32_t strides;                      /* in a cycle; 0 unless the feet take turns, as in a walk or a run */
    ag_stance stances[2][AG_MOST_STRIDES]; /* of the left foot and of the right, in order */
} ag_gait;

/* The body must have both feet. */
ag_gait ag_find_gait(ag_motion_checker *checker, ag_played_clip clip);

#endif
