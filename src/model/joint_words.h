/* Reads from a joint's name which part of a humanoid it stands for. */
#ifndef AG_MODEL_JOINT_WORDS_H
#define AG_MODEL_JOINT_WORDS_H

#include <stdint.h>

/* Some words mean different joints in different namings, such as "leg". The hierarchy settles those. */
typedef enum ag_joint_word {
    AG_WORD_NONE,
    AG_WORD_HELPER, /* a twist joint, an IK target, the end of a bone and the like */
    AG_WORD_ROOT,
    AG_WORD_PELVIS,
    AG_WORD_HIP,
    AG_WORD_SPINE,
    AG_WORD_NECK,
    AG_WORD_HEAD,
    AG_WORD_CLAVICLE,
    AG_WORD_SHOULDER,
    AG_WORD_ARM,
    AG_WORD_UPPER_ARM,
    AG_WORD_LOWER_ARM,
    AG_WORD_WRIST,
    AG_WORD_HAND,
    AG_WORD_LEG,
    AG_WORD_UPPER_LEG,
    AG_WORD_LOWER_LEG,
    AG_WORD_ANKLE,
    AG_WORD_FOOT,
    AG_WORD_TOES,
    AG_WORD_THUMB,
    AG_WORD_INDEX,
    AG_WORD_MIDDLE,
    AG_WORD_RING,
    AG_WORD_LITTLE,
    AG_WORD_COUNT
} ag_joint_word;

typedef enum ag_side { AG_SIDE_LEFT, AG_SIDE_RIGHT, AG_SIDE_NONE } ag_side;

typedef struct ag_name_reading {
    ag_joint_word word;
    ag_side side;
    uint32_t unknown_words; /* how many come before `word`, as "Knight" does in "Knight_Head" */
} ag_name_reading;

ag_name_reading ag_read_joint_name(const char *name);
/* What follows a namespace such as "rig:" or "Armature|", or Mixamo's prefix in any of the forms that tools leave. */
const char *ag_without_namespace(const char *name);

#endif
