/* Finds a humanoid's limbs and fingers by their names. The hierarchy settles what a name leaves open. */
#include "model/survey.h"

/* One way to fill a part. */
typedef struct limb_rule {
    ag_limb_part part;
    ag_joint_word word;
    uint32_t below; /* a part that it should lie below, or AG_NONE */
    bool must_lie_below;
} limb_rule;

/* The first rule that finds a joint wins. A joint of the skin may lie elsewhere if its word is beyond doubt: some
 * exporters flatten the hierarchy, and feet that were driven by IK hang on the root. */
static const limb_rule limb_rules[] = {
    {AG_PART_UPPER_LEG, AG_WORD_UPPER_LEG, AG_NONE, false},
    {AG_PART_UPPER_LEG, AG_WORD_HIP, AG_NONE, false},
    {AG_PART_UPPER_LEG, AG_WORD_LEG, AG_NONE, false},
    {AG_PART_LOWER_LEG, AG_WORD_LOWER_LEG, AG_PART_UPPER_LEG, false},
    {AG_PART_LOWER_LEG, AG_WORD_LEG, AG_PART_UPPER_LEG, true},
    {AG_PART_FOOT, AG_WORD_ANKLE, AG_PART_LOWER_LEG, false},
    {AG_PART_FOOT, AG_WORD_FOOT, AG_PART_LOWER_LEG, false},
    {AG_PART_FOOT, AG_WORD_LEG, AG_PART_LOWER_LEG, true},
    {AG_PART_TOES, AG_WORD_TOES, AG_PART_FOOT, false},
    {AG_PART_TOES, AG_WORD_FOOT, AG_PART_FOOT, true},
    {AG_PART_TOES, AG_WORD_LEG, AG_PART_FOOT, true},
    {AG_PART_UPPER_ARM, AG_WORD_UPPER_ARM, AG_NONE, false},
    {AG_PART_UPPER_ARM, AG_WORD_ARM, AG_NONE, false},
    {AG_PART_UPPER_ARM, AG_WORD_SHOULDER, AG_NONE, false},
    {AG_PART_LOWER_ARM, AG_WORD_LOWER_ARM, AG_PART_UPPER_ARM, false},
    {AG_PART_LOWER_ARM, AG_WORD_ARM, AG_PART_UPPER_ARM, true},
    {AG_PART_HAND, AG_WORD_HAND, AG_PART_LOWER_ARM, false},
    {AG_PART_HAND, AG_WORD_WRIST, AG_PART_LOWER_ARM, false},
    {AG_PART_HAND, AG_WORD_ARM, AG_PART_LOWER_ARM, true},
    {AG_PART_CLAVICLE, AG_WORD_CLAVICLE, AG_NONE, false},
    {AG_PART_CLAVICLE, AG_WORD_SHOULDER, AG_NONE, false},
};

void ag_give_role(ag_survey *survey, uint32_t role, ag_joint joint) {
    if (role == AG_NONE || joint == AG_NONE || survey->joints[joint].role != AG_NONE) return;
    if (survey->roles[role] != AG_NONE) survey->joints[survey->roles[role]].role = AG_NONE;
    survey->roles[role] = joint;
    survey->joints[joint].role = role;
}

static size_t namespace_length(const ag_survey *survey, ag_joint joint) {
    const char *name = ag_model_name(survey->model, AG_MODEL_JOINTS, joint);
    return (size_t)(ag_without_namespace(name) - name);
}

/* Of the free joints with this word, bones come first, then those with the plainest names, then those below `above`,
 * then those with the shortest namespace, and then the highest. A node outside the skin is taken for a mesh if it lies
 * elsewhere, or repeats its bone's name. */
static ag_joint find_word(const ag_survey *survey, ag_joint_word word, ag_side side, ag_joint above,
                          bool must_lie_below) {
    enum { COST_OF_LYING_ELSEWHERE = 1, COST_OF_AN_UNKNOWN_WORD = 2, COST_OF_NO_BONE = 1000 };
    ag_joint best = AG_NONE;
    uint32_t lowest_cost = UINT32_MAX;
    for (uint32_t n = 0; n < survey->count; n++) {
        const ag_joint id = ag_nth_joint(survey, n);
        const ag_surveyed_joint *joint = &survey->joints[id];
        if (joint->name.word != word || joint->name.side != side || joint->role != AG_NONE) continue;
        const bool is_below = ag_is_below(survey, id, above);
        if (must_lie_below && !is_below) continue;
        const bool is_mesh = above != AG_NONE && !joint->is_bone &&
                             (!is_below || (survey->joints[above].is_bone && survey->joints[above].name.word == word));
        if (is_mesh) continue;
        const uint32_t cost = (is_below ? 0U : COST_OF_LYING_ELSEWHERE) +
                              joint->name.unknown_words * COST_OF_AN_UNKNOWN_WORD +
                              (joint->is_bone ? 0U : COST_OF_NO_BONE);
        if (cost > lowest_cost) continue;
        if (cost == lowest_cost && namespace_length(survey, id) >= namespace_length(survey, best)) continue;
        lowest_cost = cost;
        best = id;
    }
    return best;
}

/* A hip or a shoulder is the upper bone of a limb only if the lower one comes next, as in "hip, knee, ankle". And a
 * "leg" below a joint of an unknown name is as likely a shin as a thigh, unless another bone of the leg follows. */
static bool starts_limb(const ag_survey *survey, const limb_rule *rule, ag_side side, ag_joint joint) {
    if (rule->part == AG_PART_UPPER_ARM && rule->word == AG_WORD_SHOULDER) {
        const ag_joint elbow = find_word(survey, AG_WORD_LOWER_ARM, side, joint, true);
        return elbow != AG_NONE && survey->joints[elbow].parent == joint;
    }
    if (rule->part != AG_PART_UPPER_LEG || rule->word == AG_WORD_UPPER_LEG) return true;
    const ag_joint knee = find_word(survey, AG_WORD_LOWER_LEG, side, joint, true),
                   leg = find_word(survey, AG_WORD_LEG, side, joint, true);
    return rule->word == AG_WORD_HIP ? knee != AG_NONE && leg == AG_NONE : knee != AG_NONE || leg != AG_NONE;
}

static void apply_rule(ag_survey *survey, const limb_rule *rule, ag_side side) {
    const ag_joint above = rule->below == AG_NONE ? AG_NONE : ag_limb_joint(survey, side, rule->below);
    if (ag_limb_joint(survey, side, rule->part) != AG_NONE) return;
    const ag_joint found = find_word(survey, rule->word, side, above, rule->must_lie_below);
    if (found != AG_NONE && starts_limb(survey, rule, side, found))
        ag_give_role(survey, ag_role_of(side, rule->part), found);
}

static void find_finger(ag_survey *survey, ag_side side, ag_joint_word finger) {
    ag_joint above = ag_limb_joint(survey, side, AG_PART_HAND);
    for (uint32_t i = 0; i < AG_FINGER_JOINTS; i++) {
        const uint32_t role = ag_role_of(side, ag_finger_base(finger) + i);
        if (survey->roles[role] == AG_NONE) ag_give_role(survey, role, find_word(survey, finger, side, above, i > 0));
        above = survey->roles[role];
    }
}

void ag_find_limbs(ag_survey *survey) {
    for (ag_side side = AG_SIDE_LEFT; side <= AG_SIDE_RIGHT; side++) {
        for (size_t i = 0; i < AG_COUNT(limb_rules); i++) apply_rule(survey, &limb_rules[i], side);
        for (ag_joint_word finger = AG_WORD_THUMB; finger <= AG_WORD_LITTLE; finger++)
            find_finger(survey, side, finger);
    }
    const ag_joint head = find_word(survey, AG_WORD_HEAD, AG_SIDE_NONE, AG_NONE, false);
    /* Outside the skin, a name such as "Knight_Head" is that of a mesh. */
    if (survey->roles[AG_ROLE_HEAD] == AG_NONE && head != AG_NONE &&
        (survey->joints[head].is_bone || !survey->joints[head].name.unknown_words))
        ag_give_role(survey, AG_ROLE_HEAD, head);
}

static ag_joint farthest_child(const ag_survey *survey, ag_joint parent) {
    ag_joint farthest = AG_NONE;
    double distance = 0;
    for (ag_joint id = 0; id < survey->count; id++) {
        if (survey->joints[id].parent != parent || !(ag_length(ag_rest_offset(survey, parent, id)) > distance))
            continue;
        distance = ag_length(ag_rest_offset(survey, parent, id));
        farthest = id;
    }
    return farthest;
}

/* A forearm ends at the wrist, also where a short bone of that name leads on to the hand, as in KayKit. */
static ag_joint wrist_or(const ag_survey *survey, ag_joint forearm, ag_joint hand) {
    const ag_joint parent = survey->joints[hand].parent;
    return ag_is_below(survey, parent, forearm) && survey->joints[parent].name.word == AG_WORD_WRIST ? parent : hand;
}

ag_joint ag_bone_end(const ag_survey *survey, ag_joint joint) {
    const uint32_t role = survey->joints[joint].role, part = ag_part_of(role);
    if (part == AG_NONE || part == AG_PART_TOES) return AG_NONE;
    if (part == AG_PART_HAND) return ag_limb_joint(survey, ag_side_of(role), ag_finger_base(AG_WORD_MIDDLE));
    const bool ends_finger = part >= AG_PART_FINGERS && (part - AG_PART_FINGERS + 1) % AG_FINGER_JOINTS == 0;
    const ag_joint next = ends_finger ? AG_NONE : survey->roles[role + 1];
    if (part == AG_PART_LOWER_ARM && next != AG_NONE) return wrist_or(survey, joint, next);
    return next != AG_NONE || part == AG_PART_FOOT ? next : farthest_child(survey, joint);
}

static uint32_t role_above(uint32_t role) {
    const uint32_t part = ag_part_of(role);
    if (part == AG_PART_UPPER_LEG) return AG_ROLE_HIPS;
    if (part == AG_PART_CLAVICLE) return AG_ROLE_CHEST;
    const bool starts_finger =
        part != AG_NONE && part >= AG_PART_FINGERS && (part - AG_PART_FINGERS) % AG_FINGER_JOINTS == 0;
    return starts_finger ? ag_role_of(ag_side_of(role), AG_PART_HAND) : role - 1;
}

ag_joint ag_carrier_of(const ag_survey *survey, ag_joint joint) {
    for (uint32_t role = survey->joints[joint].role; role != AG_NONE && role > AG_ROLE_HIPS;) {
        role = role_above(role);
        if (survey->roles[role] != AG_NONE) return survey->roles[role];
    }
    return AG_NONE;
}
