/* Generated humanoids, which differ in all that real ones do, and a walk for them. Each is designed standing on y = 0
 * and facing +Z, in metres, and is then turned and scaled as its exporter would. */
#ifndef TESTS_SUPPORT_HUMANOID_H
#define TESTS_SUPPORT_HUMANOID_H

#include "model/geometry.h"
#include "support/dice.h"

typedef enum naming { MIXAMO, RIGIFY, UNREAL, VRM, VROID, BIPED, KAYKIT, NUMBERED, NAMING_COUNT } naming;
typedef enum rest_pose { T_POSE, A_POSE, ANY_POSE } rest_pose;

/* A sided part's right joint has the number of the left one, plus SIDED_PARTS. */
typedef enum body_part {
    ROOT,
    HIPS,
    CHEST,
    HEAD,
    THIGH,
    SHIN,
    FOOT,
    TOES,
    CLAVICLE,
    UPPER_ARM,
    FOREARM,
    HAND,
    THUMB,
    INDEX = THUMB + 3,
    MIDDLE = INDEX + 3,
    LITTLE = MIDDLE + 3,
    SIDED_PARTS = LITTLE + 3 - THIGH,
    PART_COUNT = THIGH + 2 * SIDED_PARTS
} body_part;

enum { MOST_HUMANOID_JOINTS = 160, WALK_KEYS = 31 };
/* In a cycle of 1 s, the walk goes this many legs' lengths. */
#define WALK_STRIDE 1.5

typedef struct humanoid_design {
    uint64_t seed; /* for the proportions, the bone axes and ANY_POSE */
    naming naming;
    rest_pose rest;
    unsigned spine_joints, neck_joints; /* between the hips and the chest; between the chest and the head */
    bool has_root, has_clavicles, has_fingers;
    bool has_helpers;    /* nodes between joints */
    bool has_plain_axes; /* those of the design, and not random ones */
    bool is_flat;        /* the arms and legs hang on the armature */
    bool is_z_up;
    unsigned quarter_turns; /* about its up axis */
    double units;           /* in a metre of model space */
    double armature_scale;
} humanoid_design;

typedef struct designed_joint {
    ag_joint carrier; /* its parent, unless the design is flat */
    ag_vector offset; /* from its carrier, in the T-pose */
    ag_quaternion axes, rest_bend;
    uint32_t part; /* or AG_NONE */
    bool is_backbone;
    char name[48];
} designed_joint;

typedef struct humanoid {
    humanoid_design design;
    ag_model_source source;          /* it has one animation, "walk" */
    ag_joint parts[PART_COUNT];      /* AG_NONE for those that it lacks */
    ag_quaternion turn;              /* from the design's axes to model space */
    double leg_length, ankle_height; /* metres */
    designed_joint designed[MOST_HUMANOID_JOINTS];
    ag_joint_source joints[MOST_HUMANOID_JOINTS];
    ag_animation_source walk;
    ag_track_source tracks[2 * MOST_HUMANOID_JOINTS];
    float times[WALK_KEYS], values[2 * MOST_HUMANOID_JOINTS][4 * WALK_KEYS];
} humanoid;

/* Its naming is any but NUMBERED, which says nothing. */
humanoid_design draw_design(dice *random);
/* A T-pose in metres, with every part and no oddities. */
humanoid_design plain_design(naming names);
/* Free it afterwards. */
humanoid *make_humanoid(humanoid_design design);

/* humanoid_names.c. `link` counts along the spine and the neck from the hips, for a joint that is no part. */
void name_humanoid_joint(const humanoid_design *design, uint32_t part, unsigned link, char name[48]);

#endif
