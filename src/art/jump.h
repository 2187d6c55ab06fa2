/* Measures how abruptly a transition leads from one clip to another. */
#ifndef AG_ART_JUMP_H
#define AG_ART_JUMP_H

#include "art/motion.h"

/* A cut takes one update of a fast game. */
#define AG_CUT_SECONDS (1.0 / 120)

typedef struct ag_jump {
    double needed;   /* the seconds that it should take at least; 0 if no joint jumps */
    double fade;     /* the seconds that it does take */
    double cycle;    /* the seconds of the source's cycle */
    double distance; /* that `joint` goes */
    ag_joint joint;
    ag_played_clip from, to;
    ag_vector from_travel, to_travel; /* along the ground in a cycle, as far as that does not count */
} ag_jump;

typedef struct ag_jump_search {
    ag_motion_checker *checker;
    const ag_transition_def *transition;
    bool tests_window;                     /* its condition does */
    const ag_transition_def **tested_by;   /* for each variable: the last transition whose condition names it */
    ag_vector *from, *to, *before, *after; /* for each of the body's joints */
    double *speeds;                        /* likewise */
} ag_jump_search;

/* How many times too short the fade is. */
static inline double ag_haste_of(ag_jump found) { return found.needed / ag_max(found.fade, AG_CUT_SECONDS); }
static inline ag_jump ag_worse_jump(ag_jump a, ag_jump b) { return ag_haste_of(b) > ag_haste_of(a) ? b : a; }
static inline ag_jump ag_better_jump(ag_jump a, ag_jump b) { return ag_haste_of(b) < ag_haste_of(a) ? b : a; }

#define AG_WORST_JUMP ((ag_jump){.needed = (double)INFINITY})

/* The jump at a typical one of the moments when the search's transition can be taken. */
ag_jump ag_jump_between_clips(const ag_jump_search *search, ag_played_clip from, ag_played_clip to);

#endif
