/* The public calls that count, find and describe a model's joints, skins, curves and animations. */
#include "model/model.h"

static uint32_t count(const ag_model *model, uint32_t space) { return model ? model->counts[space] : 0; }

uint32_t ag_joint_count(const ag_model *model) { return count(model, AG_MODEL_JOINTS); }
uint32_t ag_skin_count(const ag_model *model) { return count(model, AG_MODEL_SKINS); }
uint32_t ag_curve_count(const ag_model *model) { return count(model, AG_MODEL_CURVES); }
uint32_t ag_animation_count(const ag_model *model) { return count(model, AG_MODEL_ANIMATIONS); }

static uint32_t find(const ag_model *model, uint32_t space, const char *name) {
    return model && name ? ag_names_find(&model->names, space, name) : AG_NONE;
}

ag_joint ag_find_joint(const ag_model *model, const char *name) { return find(model, AG_MODEL_JOINTS, name); }
ag_skin ag_find_skin(const ag_model *model, const char *name) { return find(model, AG_MODEL_SKINS, name); }
ag_curve ag_find_curve(const ag_model *model, const char *name) { return find(model, AG_MODEL_CURVES, name); }
ag_animation ag_find_animation(const ag_model *model, const char *name) {
    return find(model, AG_MODEL_ANIMATIONS, name);
}

static ag_status check(const ag_model *model, uint32_t space, uint32_t id, const void *info) {
    return !model || !info ? AG_ERROR_ARGUMENT : id < model->counts[space] ? AG_OK : AG_ERROR_UNKNOWN_ID;
}

ag_status ag_describe_joint(const ag_model *model, ag_joint joint, ag_joint_info *info) {
    const ag_status status = check(model, AG_MODEL_JOINTS, joint, info);
    if (status) return status;
    const ag_joint_def *def = &model->joints[joint];
    *info = (ag_joint_info){.name = ag_model_name(model, AG_MODEL_JOINTS, joint),
                            .parent = def->parent,
                            .weights = def->weights,
                            .rest = def->rest};
    return AG_OK;
}

ag_status ag_describe_skin(const ag_model *model, ag_skin skin, ag_skin_info *info) {
    const ag_status status = check(model, AG_MODEL_SKINS, skin, info);
    if (status) return status;
    const ag_skin_source *def = &model->skins[skin];
    *info = (ag_skin_info){.name = ag_model_name(model, AG_MODEL_SKINS, skin),
                           .joints = def->joints,
                           .inverse_binds = def->inverse_binds,
                           .joint_count = def->joint_count};
    return AG_OK;
}

ag_status ag_describe_curve(const ag_model *model, ag_curve curve, ag_curve_info *info) {
    const ag_status status = check(model, AG_MODEL_CURVES, curve, info);
    if (status) return status;
    const ag_curve_def *def = &model->curves[curve];
    *info = (ag_curve_info){.name = ag_model_name(model, AG_MODEL_CURVES, curve),
                            .rest = ag_const_curves_of(model, model->rest) + def->first,
                            .part_names = def->part_names,
                            .width = def->width,
                            .joint = def->joint};
    return AG_OK;
}

ag_status ag_describe_animation(const ag_model *model, ag_animation animation, ag_animation_info *info) {
    const ag_status status = check(model, AG_MODEL_ANIMATIONS, animation, info);
    if (status) return status;
    *info = (ag_animation_info){.name = ag_model_name(model, AG_MODEL_ANIMATIONS, animation),
                                .bytes = model->animations[animation].bytes,
                                .duration = model->animations[animation].duration,
                                .moves = model->animations[animation].moves};
    return AG_OK;
}
