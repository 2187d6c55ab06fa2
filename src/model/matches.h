/* Which joint of a library each joint of the body follows. */
#ifndef AG_MODEL_MATCHES_H
#define AG_MODEL_MATCHES_H

#include "model/survey.h"

typedef struct ag_body_match {
    ag_joint source; /* or AG_NONE */
    /* On a spine or a neck that has another number of joints, it follows a blend of `source` and the next one. */
    ag_joint next_source;
    double blend;   /* the weight of `next_source`; 0 for any other joint */
    ag_joint above; /* its nearest ancestor that has a source, or AG_NONE */
    bool is_given;  /* by the library's `joints` */
    bool is_in_chain;
} ag_body_match;

typedef struct ag_library_match {
    ag_joint follower; /* the body's joint that is paired with it alone, or AG_NONE */
    bool is_given;
    bool is_in_chain; /* the body's spine or neck takes its motion */
} ag_library_match;

typedef struct ag_matches {
    ag_combiner *job;
    uint32_t item; /* the library's index */
    ag_survey body, library;
    ag_body_match *of_body;
    ag_library_match *of_library;
} ag_matches;

/* matches.c. Returns false if it has reported an error, or the pool ran out. */
bool ag_match_joints(ag_combiner *job, uint32_t item, ag_matches *matches);
/* Parts both joints from any earlier partners. */
void ag_pair_joints(ag_matches *matches, ag_joint source, ag_joint follower);
/* Changes the matches so that all travel falls to the combination's root joint, and what is above that rests. Returns
 * that joint if the library has no root for it to follow, or else AG_NONE. */
ag_joint ag_match_chosen_root(ag_matches *matches);

static inline bool ag_both_have(const ag_matches *matches, uint32_t role) {
    return matches->body.roles[role] != AG_NONE && matches->library.roles[role] != AG_NONE;
}

static inline bool ag_both_have_pair(const ag_matches *matches, ag_limb_part part) {
    return ag_both_have(matches, ag_role_of(AG_SIDE_LEFT, part)) &&
           ag_both_have(matches, ag_role_of(AG_SIDE_RIGHT, part));
}

/* That is all it takes to be retargeted as humanoids. */
static inline bool ag_both_have_legs(const ag_matches *matches) {
    return ag_both_have(matches, AG_ROLE_HIPS) && ag_both_have_pair(matches, AG_PART_UPPER_LEG) &&
           ag_both_have_pair(matches, AG_PART_LOWER_LEG);
}

/* name_matches.c. Pairs the joints that are still free, and have the same name. */
void ag_match_names(ag_matches *matches);

/* unmatched.c. Names the joints and curves that move, but have no match. Returns false if that is an error. */
bool ag_report_unmatched(const ag_matches *matches, const ag_curve_matches *curves);

/* same_skeleton.c */
bool ag_is_same_skeleton(const ag_matches *matches);
/* Adds at most one track of each kind for each of the body's joints. */
void ag_copy_joint_tracks(const ag_matches *matches, ag_animation animation, ag_track_list *list);

#endif
