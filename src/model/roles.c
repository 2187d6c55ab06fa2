/* Gives a humanoid's joints their roles as second names, such as "@leftFoot", and finds the way that it faces. */
#include "base/role_names.h"
#include "model/survey.h"

_Static_assert(AG_ROLE_NAME_COUNT == AG_NAMED_LIMBS + 2 * AG_PART_COUNT, "each part of a limb has a name");

static ag_joint first_of_chain(const ag_survey *survey, uint32_t chain) {
    return survey->chains[chain].count ? survey->chains[chain].joints[0] : AG_NONE;
}

static ag_joint or_else(ag_joint joint, ag_joint stand_in) { return joint != AG_NONE ? joint : stand_in; }

static ag_joint joint_for(const ag_survey *survey, uint32_t name) {
    const ag_joint *roles = survey->roles;
    switch (name) {
    case AG_NAMED_ROOT: return or_else(roles[AG_ROLE_ROOT], roles[AG_ROLE_HIPS]);
    case AG_NAMED_HIPS: return roles[AG_ROLE_HIPS];
    case AG_NAMED_SPINE: return or_else(first_of_chain(survey, AG_CHAIN_SPINE), roles[AG_ROLE_CHEST]);
    case AG_NAMED_CHEST: return roles[AG_ROLE_CHEST];
    case AG_NAMED_NECK: return first_of_chain(survey, AG_CHAIN_NECK);
    case AG_NAMED_HEAD: return roles[AG_ROLE_HEAD];
    default: return roles[AG_TRUNK_ROLES + name - AG_NAMED_LIMBS];
    }
}

/* A joint that has such a name of its own keeps it. */
static void add_names(ag_model_builder *builder, const ag_survey *survey) {
    for (uint32_t name = 0; name < AG_ROLE_NAME_COUNT; name++) {
        const ag_joint joint = joint_for(survey, name);
        if (joint != AG_NONE)
            ag_names_claim(builder->reporter->memory, &builder->model->names, AG_MODEL_JOINTS, ag_role_names[name],
                           joint);
    }
}

/* Conventions differ by quarter turns. Anything less is a part of the pose. */
static ag_vector find_forward(const ag_survey *survey) {
    const ag_vector usual = ag_unit_axis(2);
    for (uint32_t side = AG_SIDE_LEFT; side <= AG_SIDE_RIGHT; side++)
        if (ag_limb_joint(survey, side, AG_PART_UPPER_LEG) == AG_NONE ||
            ag_limb_joint(survey, side, AG_PART_FOOT) == AG_NONE)
            return usual;
    const ag_vector left = ag_rest_offset(survey, ag_limb_joint(survey, AG_SIDE_RIGHT, AG_PART_UPPER_LEG),
                                          ag_limb_joint(survey, AG_SIDE_LEFT, AG_PART_UPPER_LEG));
    const ag_vector up =
        ag_minus(ag_middle_of_pair(survey, AG_PART_UPPER_LEG), ag_middle_of_pair(survey, AG_PART_FOOT));
    return ag_direction_or(ag_cross(ag_nearest_axis(left), ag_nearest_axis(up)), usual);
}

void ag_name_roles(ag_model_builder *builder) {
    ag_pool pool = {.reporter = builder->reporter, .budget = UINT64_MAX}; /* the number of joints bounds it */
    ag_survey survey = ag_survey_model(&pool, builder->model);
    if (survey.joints) {
        ag_find_limbs(&survey);
        ag_find_limbs_by_shape(&survey);
        ag_find_trunk(&pool, &survey);
        add_names(builder, &survey);
        ag_store_vector(builder->model->forward, find_forward(&survey));
    }
    ag_pool_clear(&pool);
}
