/* Retargets a library's animations to a body with another skeleton.
 *
 * The library is first turned and scaled as a whole, to stand as the body does on legs of the same length. Each of the
 * body's joints then gets a reference rotation: its own, when the body is bent into the library's rest pose. In any
 * other pose it is turned from there, in model space, as far as its source is turned from its rest. So neither bone
 * axes nor the joints in between play any part. */
#ifndef AG_MODEL_RETARGET_H
#define AG_MODEL_RETARGET_H

#include "model/matches.h"

/* How a joint of the body gets its translation. */
typedef enum ag_translation_rule {
    AG_TRANSLATION_RESTS,   /* it keeps its bone's length */
    AG_TRANSLATION_TRAVELS, /* it moves through model space as its source does: the hips, and what is above them */
    AG_TRANSLATION_SLIDES,  /* it moves from its rest on its parent as its source does: a prop, or a jaw */
    AG_TRANSLATION_CARRIED, /* it stays at the end of a bone that is not its parent: a foot that hangs on the root */
    AG_TRANSLATION_SHADOWS, /* it moves over the ground as the hips do: a root that the library lacks */
} ag_translation_rule;

typedef struct ag_joint_plan {
    ag_placement local;      /* its rest on its parent */
    ag_quaternion reference; /* in model space */
    /* Its bone is aimed from its source at the library's joint `source_end`, unless that is AG_NONE. */
    ag_joint source_end;
    ag_vector bone;   /* the direction of its bone, in its own axes */
    bool only_twists; /* it lies within a limb's bone, and turns only about `bone` */
    ag_translation_rule rule;
    ag_joint carrier; /* for AG_TRANSLATION_CARRIED */
    bool takes_scale; /* from its source */
    bool is_lifted;   /* it rises and falls with the hips */
} ag_joint_plan;

/* A joint of a foot in each skeleton, with the heights that the two have when they stand on the ground. */
typedef struct ag_foot_point {
    ag_joint joint, source;
    double height, source_height;
} ag_foot_point;

/* How the two skeletons stand. The library's rest pose has been moved by `alignment` once this is known. */
typedef struct ag_stance {
    ag_placement alignment; /* from the library's model space to the body's */
    ag_vector up;
    double leg_length; /* the body's */
    /* Both rest poses are symmetric and about equally upright. What differs between their trunks is then the
     * characters' build, which the body keeps. */
    bool is_neutral;
    bool has_flat_soles; /* they are neutral, and both stand flat on the ground; so the same goes for the feet */
    ag_foot_point feet[4];
    uint32_t foot_count;
} ag_stance;

typedef struct ag_retargeter {
    const ag_matches *matches;
    ag_stance stance;
    ag_joint_plan *plans;
    ag_joint *order; /* the body's joints, each after its parent and its carrier */
    double lift;     /* of the hips, so that the feet are on the ground in the library's rest pose */
    ag_joint shadow; /* the joint with AG_TRANSLATION_SHADOWS, or AG_NONE */
    /* One pose while it is retargeted. */
    ag_quaternion shadow_turn;                      /* from its rest, in model space */
    ag_placement *source_locals, *sources, *joints; /* the last two are in model space */
} ag_retargeter;

/* facing.c. From the library's model space to the body's. */
ag_quaternion ag_find_turn(const ag_matches *matches);

/* bind_pose.c. It needs the hips, which stay where they are. Returns the same survey if no skin has them. */
ag_survey ag_survey_bind_pose(const ag_matches *matches, const ag_survey *survey);

/* stance.c. It also moves the rest poses in the surveys: to a bind pose, and the library's by `alignment`. */
ag_stance ag_align_skeletons(ag_matches *matches);

/* retarget_plan.c. Returns false if the pool ran out. */
bool ag_plan_retargeting(ag_matches *matches, ag_retargeter *retargeter);

/* retarget_pose.c. This works out `sources` and `joints` from `source_locals`. */
void ag_retarget_pose(ag_retargeter *retargeter);
/* The part of a joint's transform on its parent that a track of this kind holds, in that pose. */
ag_quaternion ag_retargeted_value(const ag_retargeter *retargeter, ag_joint joint, ag_track_kind kind);
/* From the library's right thigh to its left, in that pose. It shows the heading also when the character lies down. */
ag_vector ag_across_source_hips(const ag_retargeter *retargeter);
/* Sets `lift`. */
void ag_find_lift(ag_retargeter *retargeter);

/* retarget_keys.c. Adds at most one track of each kind for each of the body's joints. */
void ag_retarget_animation(ag_retargeter *retargeter, ag_animation animation, ag_track_list *list);

#endif
