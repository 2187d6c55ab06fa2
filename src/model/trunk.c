/* Finds a humanoid's hips, chest and root, and the joints of its spine and neck, from where its limbs meet. */
#include "model/survey.h"

static ag_joint_word word_of(const ag_survey *survey, ag_joint joint) {
    return survey->joints[joint].name.side == AG_SIDE_NONE ? survey->joints[joint].name.word : AG_WORD_NONE;
}

static bool is_backbone(const ag_survey *survey, ag_joint joint) {
    return word_of(survey, joint) == AG_WORD_SPINE || word_of(survey, joint) == AG_WORD_NECK;
}

static bool is_named_hips(const ag_survey *survey, ag_joint joint) {
    return word_of(survey, joint) == AG_WORD_PELVIS || word_of(survey, joint) == AG_WORD_HIP;
}

/* The left and the right joint of one part. */
typedef struct limb_pair {
    bool exists;
    ag_joint fork; /* their common ancestor, or AG_NONE */
    ag_vector middle;
} limb_pair;

static limb_pair pair_of(const ag_survey *survey, ag_limb_part part) {
    const ag_joint left = ag_limb_joint(survey, AG_SIDE_LEFT, part), right = ag_limb_joint(survey, AG_SIDE_RIGHT, part);
    if (left == AG_NONE || right == AG_NONE) return (limb_pair){.fork = AG_NONE};
    return (limb_pair){true, ag_common_ancestor(survey, left, right), ag_rest_middle(survey, left, right)};
}

/* Rigify calls the hips "spine", and the head "spine.006". So this is the head, or else the last bone of the spine. */
static ag_joint top_of_trunk(const ag_survey *survey) {
    if (survey->roles[AG_ROLE_HEAD] != AG_NONE) return survey->roles[AG_ROLE_HEAD];
    ag_joint top = AG_NONE;
    for (uint32_t n = 0; n < survey->count; n++) {
        const ag_joint id = ag_nth_joint(survey, n);
        if (!is_backbone(survey, id) || !survey->joints[id].is_bone) continue;
        if (top == AG_NONE || survey->joints[id].name.unknown_words <= survey->joints[top].name.unknown_words) top = id;
    }
    return top != AG_NONE ? top : pair_of(survey, AG_PART_UPPER_ARM).fork;
}

/* Whether a joint is nearer to the top of the legs than to the knees. */
static bool is_at_hip_height(const ag_survey *survey, ag_joint joint) {
    const limb_pair legs = pair_of(survey, AG_PART_UPPER_LEG), knees = pair_of(survey, AG_PART_LOWER_LEG);
    const ag_vector position = ag_rest_position(survey, joint);
    return !legs.exists || !knees.exists || ag_distance(position, legs.middle) < ag_distance(position, knees.middle);
}

/* The hips carry the legs and the spine. Where an exporter has hung those on the root, they are the spine's start. */
static ag_joint find_hips(const ag_survey *survey, ag_joint top) {
    const ag_joint legs = pair_of(survey, AG_PART_UPPER_LEG).fork;
    const ag_joint fork = top == AG_NONE ? legs : legs == AG_NONE ? AG_NONE : ag_common_ancestor(survey, legs, top);
    for (ag_joint id = fork; id != AG_NONE; id = survey->joints[id].parent)
        if (is_named_hips(survey, id)) return id;
    if (fork != AG_NONE && is_at_hip_height(survey, fork)) return fork;
    ag_joint named = AG_NONE, first_of_spine = AG_NONE;
    for (ag_joint id = top; id != AG_NONE; id = survey->joints[id].parent) {
        if (is_named_hips(survey, id)) named = id;
        if (is_backbone(survey, id)) first_of_spine = id;
    }
    return named != AG_NONE ? named : pair_of(survey, AG_PART_UPPER_LEG).exists ? first_of_spine : AG_NONE;
}

/* The chest carries the arms, but Biped hangs them on the neck. Where they hang outside the trunk, it is the last joint
 * of the spine that lies below them. */
static ag_joint find_chest(const ag_survey *survey, ag_joint top) {
    const ag_joint hips = survey->roles[AG_ROLE_HIPS];
    const limb_pair arms = pair_of(survey, AG_PART_UPPER_ARM);
    const bool is_at_fork = ag_is_below(survey, arms.fork, hips) || (arms.exists && hips == AG_NONE);
    const ag_joint start = is_at_fork ? arms.fork : top;
    for (ag_joint id = start; id != AG_NONE && id != hips; id = survey->joints[id].parent) {
        if (word_of(survey, id) != AG_WORD_SPINE) continue;
        if (is_at_fork || !arms.exists) return id;
        const ag_vector up = ag_minus(arms.middle, ag_rest_position(survey, hips));
        if (ag_dot(ag_rest_offset(survey, hips, id), up) <= ag_dot(up, up)) return id;
    }
    return is_at_fork && hips != AG_NONE ? arms.fork : AG_NONE;
}

/* A root stays on the ground. One that moves is preferred, since its motion is what a game wants from it. */
static ag_joint find_root(const ag_survey *survey) {
    const ag_joint hips = survey->roles[AG_ROLE_HIPS];
    ag_joint best = AG_NONE;
    uint32_t best_score = 0;
    for (ag_joint id = hips == AG_NONE ? AG_NONE : survey->joints[hips].parent; id != AG_NONE;
         id = survey->joints[id].parent) {
        const ag_surveyed_joint *joint = &survey->joints[id];
        const bool is_named = word_of(survey, id) == AG_WORD_ROOT && !joint->name.unknown_words;
        const uint32_t score = 4U * joint->moves + 2U * is_named + joint->is_skinned;
        if (score <= best_score || (!is_named && is_at_hip_height(survey, id))) continue;
        best_score = score;
        best = id;
    }
    return best;
}

static bool is_link(const ag_survey *survey, ag_joint joint, ag_joint child, bool has_names) {
    if (has_names) return is_backbone(survey, joint);
    return ag_length(ag_rest_offset(survey, joint, child)) > 0;
}

/* If any joint on the way has the name of a backbone, the others are helpers. If none has, those of no length are. */
static ag_chain find_chain(ag_pool *pool, ag_survey *survey, ag_joint first, ag_joint last) {
    if (!ag_is_below(survey, last, first)) return (ag_chain){0};
    uint32_t room = 0;
    bool has_names = false;
    for (ag_joint id = survey->joints[last].parent; id != first; id = survey->joints[id].parent, room++)
        has_names |= is_backbone(survey, id);
    ag_joint *joints = AG_POOL_TAKE(pool, ag_joint, room);
    if (!joints) return (ag_chain){0};
    uint32_t start = room;
    for (ag_joint child = last, id; (id = survey->joints[child].parent) != first; child = id)
        if (survey->joints[id].role == AG_NONE && is_link(survey, id, child, has_names)) joints[--start] = id;
    for (uint32_t i = start; i <= room; i++)
        survey->joints[i > start ? joints[i - 1] : first].next_up = i < room ? joints[i] : last;
    return (ag_chain){joints + start, room - start};
}

static void fill_role(ag_survey *survey, uint32_t role, ag_joint joint) {
    if (survey->roles[role] == AG_NONE) ag_give_role(survey, role, joint);
}

void ag_find_trunk(ag_pool *pool, ag_survey *survey) {
    const ag_joint top = top_of_trunk(survey), *roles = survey->roles;
    fill_role(survey, AG_ROLE_HIPS, find_hips(survey, top));
    fill_role(survey, AG_ROLE_CHEST, find_chest(survey, top));
    fill_role(survey, AG_ROLE_ROOT, find_root(survey));
    if (ag_is_below(survey, top, roles[AG_ROLE_CHEST]) && word_of(survey, top) == AG_WORD_SPINE)
        fill_role(survey, AG_ROLE_HEAD, top);
    for (uint32_t i = 0; i < AG_CHAIN_COUNT; i++)
        survey->chains[i] = find_chain(pool, survey, roles[AG_ROLE_HIPS + i], roles[AG_ROLE_HIPS + i + 1]);
}
