/* What matching, retargeting and the names of roles know about one skeleton: its rest pose in model space, its
 * hierarchy, what its animations move, and which of its joints are the parts of a humanoid. */
#ifndef AG_MODEL_SURVEY_H
#define AG_MODEL_SURVEY_H

#include "model/combiner.h"
#include "model/joint_words.h"
#include "model/placement.h"

enum { AG_FINGER_COUNT = 5, AG_FINGER_JOINTS = 3 };

/* A role is a part of a humanoid that one joint plays. These come once. */
enum { AG_ROLE_ROOT, AG_ROLE_HIPS, AG_ROLE_CHEST, AG_ROLE_HEAD, AG_TRUNK_ROLES };

/* These come on each side, and ag_role_of numbers them. The fingers go from the thumb on, each from its base. */
typedef enum ag_limb_part {
    AG_PART_UPPER_LEG,
    AG_PART_LOWER_LEG,
    AG_PART_FOOT,
    AG_PART_TOES,
    AG_PART_CLAVICLE,
    AG_PART_UPPER_ARM,
    AG_PART_LOWER_ARM,
    AG_PART_HAND,
    AG_PART_FINGERS,
    AG_PART_COUNT = AG_PART_FINGERS + AG_FINGER_COUNT * AG_FINGER_JOINTS
} ag_limb_part;

enum { AG_ROLE_COUNT = AG_TRUNK_ROLES + 2 * AG_PART_COUNT };

static inline uint32_t ag_role_of(uint32_t side, uint32_t part) { return AG_TRUNK_ROLES + side * AG_PART_COUNT + part; }
static inline uint32_t ag_side_of(uint32_t role) { return (role - AG_TRUNK_ROLES) / AG_PART_COUNT; }
/* AG_NONE for a role of the trunk, and for none. */
static inline uint32_t ag_part_of(uint32_t role) {
    return role >= AG_TRUNK_ROLES && role < AG_ROLE_COUNT ? (role - AG_TRUNK_ROLES) % AG_PART_COUNT : AG_NONE;
}
/* `finger` is one of the fingers' words. */
static inline uint32_t ag_finger_base(uint32_t finger) {
    return AG_PART_FINGERS + (finger - AG_WORD_THUMB) * AG_FINGER_JOINTS;
}

typedef struct ag_surveyed_joint {
    ag_placement rest; /* in model space */
    ag_name_reading name;
    ag_joint parent;
    ag_joint next_up;         /* the next of the hips, the spine, the chest, the neck and the head; or AG_NONE */
    uint32_t rank, tree_size; /* it and its descendants have the ranks from `rank`, and are `tree_size` in all */
    uint32_t role;            /* or AG_NONE */
    bool is_skinned;          /* a skin lists it */
    bool is_bone;             /* it or a descendant is skinned, or else the model has no skin */
    bool has_bone_below;
    /* These three are filled in only for a library. */
    bool has_track;
    bool moves;                         /* some animation takes it from its rest */
    bool changes[AG_JOINT_TRACK_KINDS]; /* the same, for each kind of track */
} ag_surveyed_joint;

/* The joints that lie between two roles, such as the spine's between the hips and the chest, from the lower end. */
typedef struct ag_chain {
    const ag_joint *joints;
    uint32_t count;
} ag_chain;

/* Chain `i` runs from the role AG_ROLE_HIPS + i to the next. */
enum { AG_CHAIN_SPINE, AG_CHAIN_NECK, AG_CHAIN_COUNT };

typedef struct ag_survey {
    const ag_model *model;
    ag_surveyed_joint *joints; /* NULL if the pool ran out */
    uint32_t count;
    ag_joint roles[AG_ROLE_COUNT]; /* AG_NONE for each that no joint plays */
    ag_chain chains[AG_CHAIN_COUNT];
} ag_survey;

/* survey.c. No joint has a role yet. */
ag_survey ag_survey_model(ag_pool *pool, const ag_model *model);
void ag_survey_motion(ag_combiner *job, ag_survey *library);
/* Whether `joint` is a descendant of `ancestor`. It is false if either is AG_NONE. */
bool ag_is_below(const ag_survey *survey, ag_joint joint, ag_joint ancestor);
/* The lowest joint that is, or is above, both; or AG_NONE. */
ag_joint ag_common_ancestor(const ag_survey *survey, ag_joint a, ag_joint b);

/* The joints in an order in which parents come before their children. */
static inline ag_joint ag_nth_joint(const ag_survey *survey, uint32_t n) { return survey->model->links[n].joint; }
static inline ag_vector ag_rest_position(const ag_survey *survey, ag_joint joint) {
    return survey->joints[joint].rest.position;
}
static inline ag_vector ag_rest_offset(const ag_survey *survey, ag_joint from, ag_joint to) {
    return ag_minus(ag_rest_position(survey, to), ag_rest_position(survey, from));
}
static inline ag_joint ag_limb_joint(const ag_survey *survey, uint32_t side, uint32_t part) {
    return survey->roles[ag_role_of(side, part)];
}

static inline ag_vector ag_rest_middle(const ag_survey *survey, ag_joint a, ag_joint b) {
    return ag_scaled(ag_plus(ag_rest_position(survey, a), ag_rest_position(survey, b)), 0.5);
}
/* The skeleton must have the part on both sides. */
static inline ag_vector ag_middle_of_pair(const ag_survey *survey, ag_limb_part part) {
    return ag_rest_middle(survey, ag_limb_joint(survey, AG_SIDE_LEFT, part),
                          ag_limb_joint(survey, AG_SIDE_RIGHT, part));
}

/* trunk.c. It needs the limbs, and changes no role that is filled. */
void ag_find_trunk(ag_pool *pool, ag_survey *survey);

/* limb_shapes.c. It does nothing if any joint has the role of a limb, or if the model has no skin. */
void ag_find_limbs_by_shape(ag_survey *survey);

/* limbs.c. This finds the head too, and changes no role that is filled. */
void ag_find_limbs(ag_survey *survey);
/* Takes the role from any joint that has it. It does nothing for AG_NONE, or for a joint that has a role. */
void ag_give_role(ag_survey *survey, uint32_t role, ag_joint joint);
/* The joint at which the bone of a limb or a finger ends, or AG_NONE. */
ag_joint ag_bone_end(const ag_survey *survey, ag_joint joint);
/* The joint that a limb's joint hangs on in a humanoid, whatever its parent is in this skeleton; or AG_NONE. */
ag_joint ag_carrier_of(const ag_survey *survey, ag_joint joint);

#endif
