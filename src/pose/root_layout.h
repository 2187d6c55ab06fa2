/* What a rig holds for root motion. Vectors are in ground axes: model space, turned so that +Y is up. */
#ifndef AG_POSE_ROOT_LAYOUT_H
#define AG_POSE_ROOT_LAYOUT_H

#include "model/geometry.h"

/* A piece of root motion: a translation, and then a turn about up in radians. */
typedef struct ag_root_delta {
    ag_vector translation;
    double turn;
} ag_root_delta;

/* The parts of a key are the travel's x, y and z, and the turn. */
enum { AG_ROOT_KEY_TURN = 3, AG_ROOT_KEY_PARTS };

typedef struct ag_root_key {
    float parts[AG_ROOT_KEY_PARTS];
} ag_root_key;

/* At a fraction f of the way between two keys, a part lies f (1 - f) (constant + slope f) off their straight line. */
typedef struct ag_root_bend {
    float constant[AG_ROOT_KEY_PARTS], slope[AG_ROOT_KEY_PARTS];
} ag_root_bend;

/* How far an animation has moved and turned the root joint since its start. It has only the parts that are taken. */
typedef struct ag_root_table {
    const float *times;        /* the animation's seconds, from 0 to its duration; two equal ones make a jump */
    const ag_root_key *keys;   /* one for each time */
    const ag_root_bend *bends; /* one for each key but the last; NULL unless the animation has a spline */
    double keys_per_second;    /* the mean */
    uint32_t count;            /* of keys: at least 2, or 0 if nothing moves */
    bool jumps, turns;         /* whether it ever does */
} ag_root_table;

/* How a clip moves the root joint. In a mirrored clip, the pivot and the deltas are mirrored, and the rest is not. */
typedef struct ag_root_path {
    ag_root_table table;
    ag_vector pivot;                    /* the point of the in-place pose that the character turns about */
    double first_turn;                  /* radians that are taken out of the pose at the clip's start */
    bool is_reflected;                  /* what the table gives is to be mirrored */
    bool has_translation, has_rotation; /* whether the joint has those tracks */
    ag_root_delta ends[2];              /* from the joint's rest pose to the clip's first frame, and to its last */
    ag_root_delta whole;                /* the character's motion from the clip's start to its end */
    ag_root_delta lead_in;              /* what counts as done before the clip starts: see root_joins.c */
} ag_root_path;

/* The joint that root motion is taken from. */
typedef struct ag_root {
    ag_joint joint;               /* AG_NONE if the rig has no root motion */
    ag_vector across, up, ahead;  /* the ground axes in model space; zero without a joint */
    ag_vector side;               /* the mirror's axis, made level; zero if nothing is mirrored */
    ag_vector rest;               /* the joint's rest position */
    double skeleton_size;         /* in model units, above 0; tolerances are fractions of it */
    const float *layer_weights;   /* for each layer, its mask's weight at the joint; all 0 without a joint */
    double samples_suffice_below; /* seconds: as in ag_observer */
    bool jumps;                   /* the table of a clip that can be played does */
    bool has_joins;               /* some clip may continue another, so handovers can move the character */
} ag_root;

#endif
