/* Gives every joint, skin, curve and animation a name that no other of its kind has. */
#include "model/build.h"

static const char *given_name(const ag_model_source *source, uint32_t space, uint32_t id) {
    const char *name = space == AG_MODEL_JOINTS   ? source->joints[id].name
                       : space == AG_MODEL_SKINS  ? source->skins[id].name
                       : space == AG_MODEL_CURVES ? source->curves[id].name
                                                  : source->animations[id].name;
    return name && *name ? name : NULL;
}

/* Gives the name to `id` if it is free. Returns the id that has it afterwards. */
static uint32_t claim(ag_model_builder *builder, uint32_t space, uint32_t id, const char *name) {
    ag_names *names = &builder->model->names;
    const uint32_t owner = ag_names_find(names, space, name);
    if (owner != AG_NONE) return owner;
    builder->model->name_offsets[space][id] = ag_names_add(builder->reporter->memory, names, space, name, id);
    return id;
}

static void claim_given(ag_model_builder *builder, uint32_t space, uint32_t id) {
    const char *name = given_name(builder->source, space, id);
    if (name && !builder->model->name_offsets[space][id]) claim(builder, space, id, name);
}

/* Skinned joints choose first: a mesh's node often has the name of its bone, and a mask means the bone. */
static void name_skinned_joints(ag_model_builder *builder) {
    const ag_model_source *source = builder->source;
    bool *is_bone = AG_SCRATCH(builder, bool, source->joint_count);
    uint64_t bytes = 0;
    for (uint32_t id = 0; is_bone && id < source->skin_count; id++) {
        const ag_skin_source *skin = &source->skins[id];
        bytes += (uint64_t)skin->joint_count * sizeof(ag_matrix);
        if (!ag_within_budget(builder, bytes)) return;
        for (uint32_t i = 0; skin->joints && i < skin->joint_count; i++)
            if (skin->joints[i] < source->joint_count) is_bone[skin->joints[i]] = true;
    }
    for (uint32_t id = 0; is_bone && id < source->joint_count; id++)
        if (is_bone[id]) claim_given(builder, AG_MODEL_JOINTS, id);
}

/* For an item whose name is missing or taken. `repeats` has, for the owner of each name, the last suffix tried. */
static void generate_name(ag_model_builder *builder, uint32_t space, uint32_t id, uint32_t *repeats, ag_text *name) {
    static const char *const stems[] = {"node", "skin", "curve", "animation"};
    const char *given = given_name(builder->source, space, id);
    ag_text_truncate(name, 0);
    if (given)
        ag_text_add(name, given);
    else
        ag_text_printf(name, "%s%u", stems[space], (unsigned)id);
    const uint32_t stem = name->bytes.count, owner = claim(builder, space, id, ag_text_string(name));
    while (!builder->model->name_offsets[space][id] && !ag_build_failed(builder)) {
        ag_text_truncate(name, stem);
        ag_text_printf(name, "_%u", (unsigned)++repeats[owner]);
        claim(builder, space, id, ag_text_string(name));
    }
}

/* A curve of morph weights that has no name takes its joint's. */
static void name_morph_weights(ag_model_builder *builder, ag_text *name) {
    const ag_model_source *source = builder->source;
    for (uint32_t id = 0; id < source->curve_count && !ag_build_failed(builder); id++) {
        const ag_curve_source *curve = &source->curves[id];
        if (!curve->has_joint || curve->joint >= source->joint_count || given_name(source, AG_MODEL_CURVES, id))
            continue;
        ag_text_truncate(name, 0);
        ag_text_add(name, ag_model_name(builder->model, AG_MODEL_JOINTS, curve->joint));
        claim(builder, AG_MODEL_CURVES, id, ag_text_string(name));
    }
}

void ag_name_items(ag_model_builder *builder) {
    ag_model *model = builder->model;
    ag_text name = {builder->reporter->memory, {0}};
    for (uint32_t space = 0; space < AG_MODEL_SPACES; space++) {
        const uint32_t count = model->counts[space];
        uint32_t *repeats = AG_SCRATCH(builder, uint32_t, count);
        model->name_offsets[space] = AG_MODEL_TAKE(builder, uint32_t, count);
        if (ag_build_failed(builder)) break;
        if (space == AG_MODEL_JOINTS) name_skinned_joints(builder);
        for (uint32_t id = 0; id < count; id++) claim_given(builder, space, id);
        if (space == AG_MODEL_CURVES) name_morph_weights(builder, &name);
        for (uint32_t id = 0; id < count && !ag_build_failed(builder); id++)
            if (!model->name_offsets[space][id]) generate_name(builder, space, id, repeats, &name);
    }
    ag_text_free(&name);
}
