/* Adds up the root motion of several updates. The viewer's module uses this too. */
#ifndef CLI_ROOT_TOTAL_H
#define CLI_ROOT_TOTAL_H

#include <animgraph/pose.h>

/* The members are those of an ag_root_motion. Doubles keep a long way from drifting. */
typedef struct root_total {
    double translation[3], turn, rotation[4];
} root_total;

#define NO_ROOT_MOTION ((root_total){.rotation = {0, 0, 0, 1}})

void add_root_motion(root_total *total, const ag_root_motion *motion);
/* Takes a point from the character's axes as they are now to those in which the total began. */
void place_point(const root_total *total, const float point[3], double placed[3]);

#endif
