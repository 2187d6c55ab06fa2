/* The names that each tool gives to a humanoid's joints. In a pattern, $ is the side and # a number. */
#include "support/humanoid.h"

typedef struct naming_scheme {
    const char *prefix, *sides[2];
    const char *trunk[5];  /* the root, the hips, the spine, the neck and the head */
    const char *limbs[12]; /* from the thigh to the hand, and then each finger */
} naming_scheme;

static const naming_scheme schemes[NUMBERED] = {
    [MIXAMO] = {"mixamorig:",
                {"Left", "Right"},
                {"Root", "Hips", "Spine#", "Neck#", "Head"},
                {"$UpLeg", "$Leg", "$Foot", "$ToeBase", "$Shoulder", "$Arm", "$ForeArm", "$Hand", "$HandThumb#",
                 "$HandIndex#", "$HandMiddle#", "$HandPinky#"}},
    [RIGIFY] = {"DEF-",
                {"L", "R"},
                {"root", "spine", "spine.00#", "spine.00#", "spine.00#"},
                {"thigh.$", "shin.$", "foot.$", "toe.$", "shoulder.$", "upper_arm.$", "forearm.$", "hand.$",
                 "thumb.0#.$", "f_index.0#.$", "f_middle.0#.$", "f_pinky.0#.$"}},
    [UNREAL] = {"",
                {"l", "r"},
                {"root", "pelvis", "spine_0#", "neck_0#", "head"},
                {"thigh_$", "calf_$", "foot_$", "ball_$", "clavicle_$", "upperarm_$", "lowerarm_$", "hand_$",
                 "thumb_0#_$", "index_0#_$", "middle_0#_$", "pinky_0#_$"}},
    [VRM] = {"",
             {"left", "right"},
             {"root", "hips", "spine#", "neck#", "head"},
             {"$UpperLeg", "$LowerLeg", "$Foot", "$Toes", "$Shoulder", "$UpperArm", "$LowerArm", "$Hand", "$Thumb@",
              "$Index@", "$Middle@", "$Little@"}},
    [VROID] = {"J_Bip_",
               {"L", "R"},
               {"Root", "C_Hips", "C_Spine#", "C_Neck#", "C_Head"},
               {"$_UpperLeg", "$_LowerLeg", "$_Foot", "$_ToeBase", "$_Shoulder", "$_UpperArm", "$_LowerArm", "$_Hand",
                "$_Thumb#", "$_Index#", "$_Middle#", "$_Little#"}},
    [BIPED] = {"Bip01 ",
               {"L", "R"},
               {"Root", "Pelvis", "Spine#", "Neck#", "Head"},
               {"$ Thigh", "$ Calf", "$ Foot", "$ Toe0", "$ Clavicle", "$ UpperArm", "$ Forearm", "$ Hand",
                "$ Finger0#", "$ Finger1#", "$ Finger2#", "$ Finger4#"}},
    [KAYKIT] = {"",
                {"l", "r"},
                {"root", "hips", "spine#", "neck#", "head"},
                {"upperleg.$", "lowerleg.$", "foot.$", "toes.$", "shoulder.$", "upperarm.$", "lowerarm.$", "hand.$",
                 "thumb#.$", "index#.$", "middle#.$", "pinky#.$"}},
};

/* An @ is VRM's word for the number of a finger's joint. */
static void fill_pattern(const naming_scheme *scheme, const char *pattern, unsigned side, unsigned number, char *name) {
    static const char *const segments[] = {"Proximal", "Intermediate", "Distal"};
    name += sprintf(name, "%s", scheme->prefix);
    for (; *pattern; pattern++) {
        if (*pattern == '#')
            name += sprintf(name, "%u", number);
        else if (*pattern == '$' || *pattern == '@')
            name += sprintf(name, "%s", *pattern == '$' ? scheme->sides[side] : segments[(number + 2) % 3]);
        else
            name += sprintf(name, "%c", *pattern);
    }
}

void name_humanoid_joint(const humanoid_design *design, uint32_t part, unsigned link, char name[48]) {
    if (design->naming == NUMBERED) {
        sprintf(name, "os%u", part == AG_NONE ? PART_COUNT + link : (unsigned)part);
        return;
    }
    const naming_scheme *scheme = &schemes[design->naming];
    const unsigned chest = design->spine_joints + 1;
    if (part == AG_NONE || part < THIGH) {
        const size_t pattern = part <= HIPS ? part : part == HEAD ? 4 : link <= chest ? 2 : 3;
        fill_pattern(scheme, scheme->trunk[pattern], 0, link > chest && design->naming != RIGIFY ? link - chest : link,
                     name);
        return;
    }
    const unsigned side = (part - THIGH) / SIDED_PARTS, left = part - side * SIDED_PARTS;
    if (left < THUMB)
        fill_pattern(scheme, scheme->limbs[left - THIGH], side, 0, name);
    else
        fill_pattern(scheme, scheme->limbs[THUMB - THIGH + (left - THUMB) / 3], side, (left - THUMB) % 3 + 1, name);
}
