/* Copies a model's joints, skins and curves, orders its joints by depth, and builds its rest pose. */
#include "model/build.h"

#include <string.h>

/* Fills the model's `links`, and returns how many joints can be reached from a root. `first_child` has one more
 * item than there are joints, for the roots. It ends as AG_NONE for every joint that was reached. */
static uint32_t link_joints(ag_model_builder *builder, uint32_t *first_child, uint32_t *next_sibling) {
    const ag_model *model = builder->model;
    const uint32_t count = model->counts[AG_MODEL_JOINTS];
    for (uint32_t id = 0; id <= count; id++) first_child[id] = AG_NONE;
    for (uint32_t id = count; id--;) {
        uint32_t *head = &first_child[model->joints[id].parent == AG_NONE ? count : model->joints[id].parent];
        next_sibling[id] = *head;
        *head = id;
    }
    uint32_t linked = 0;
    for (uint32_t done = 0, parent = count;; parent = model->links[done++].joint) {
        for (uint32_t id = first_child[parent]; id != AG_NONE; id = next_sibling[id]) {
            model->links[linked++] = (ag_joint_link){id, model->joints[id].parent};
            model->joints[id].depth = parent == count ? 0 : model->joints[parent].depth + 1;
        }
        first_child[parent] = AG_NONE;
        if (done == linked) return linked;
    }
}

static void order_joints(ag_model_builder *builder) {
    const ag_model *model = builder->model;
    const uint32_t count = model->counts[AG_MODEL_JOINTS];
    uint32_t *first_child = AG_SCRATCH(builder, uint32_t, count + 1),
             *next_sibling = AG_SCRATCH(builder, uint32_t, count);
    if (!first_child || !next_sibling || link_joints(builder, first_child, next_sibling) == count) return;
    /* A joint that was not reached lies in a cycle or below one, so going up far enough ends inside the cycle. */
    uint32_t id = 0;
    while (first_child[id] == AG_NONE) id++;
    for (uint32_t i = 0; i < count; i++) id = model->joints[id].parent;
    ag_diagnose(builder->reporter, AG_CODE_BAD_MODEL, AG_NOWHERE, "the joint '%s' is its own ancestor",
                ag_model_name(model, AG_MODEL_JOINTS, id));
}

static void copy_joints(const ag_model_source *source, ag_model *model) {
    static const ag_transform unused = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    for (uint32_t id = 0; id < source->joint_count; id++) {
        const ag_joint_source *from = &source->joints[id];
        model->joints[id] = (ag_joint_def){.rest = from->rest, .parent = from->parent, .weights = AG_NONE};
        ag_store_quaternion(model->joints[id].rest.rotation,
                            ag_without_specks(ag_normalized(ag_quaternion_of(from->rest.rotation))));
    }
    for (uint32_t id = 0; id < ag_lane_count(model); id++)
        ag_set_lane(model->rest, id, id < source->joint_count ? &model->joints[id].rest : &unused);
}

static void copy_skin(ag_model_builder *builder, const ag_skin_source *from, ag_skin_source *skin) {
    static const ag_matrix identity = AG_IDENTITY;
    ag_matrix *binds = AG_MODEL_TAKE(builder, ag_matrix, from->joint_count);
    for (uint32_t i = 0; binds && i < from->joint_count; i++)
        binds[i] = from->inverse_binds ? from->inverse_binds[i] : identity;
    *skin = (ag_skin_source){.joints = ag_model_copy(builder, from->joints, from->joint_count * sizeof(ag_joint), 1),
                             .inverse_binds = binds,
                             .joint_count = from->joint_count};
}

static const char *const *copy_part_names(ag_model_builder *builder, const ag_curve_source *from) {
    const char **names = from->part_names ? AG_MODEL_TAKE(builder, const char *, from->width) : NULL;
    for (uint32_t i = 0; names && i < from->width && !ag_build_failed(builder); i++) {
        const char *name = from->part_names[i] ? from->part_names[i] : "";
        names[i] = ag_model_copy(builder, name, strlen(name) + 1, 1);
    }
    return names;
}

static void copy_curves(ag_model_builder *builder) {
    ag_model *model = builder->model;
    for (uint32_t id = 0, first = 0; id < builder->source->curve_count; first += model->curves[id++].width) {
        const ag_curve_source *from = &builder->source->curves[id];
        model->curves[id] =
            (ag_curve_def){copy_part_names(builder, from), first, from->width, from->has_joint ? from->joint : AG_NONE};
        if (from->rest) memcpy(ag_curves_of(model, model->rest) + first, from->rest, from->width * sizeof(float));
        if (from->has_joint && model->joints[from->joint].weights == AG_NONE) model->joints[from->joint].weights = id;
    }
}

void ag_build_skeleton(ag_model_builder *builder) {
    const ag_model_source *source = builder->source;
    ag_model *model = builder->model;
    model->block_count = (source->joint_count + AG_BLOCK_JOINTS - 1) / AG_BLOCK_JOINTS;
    for (uint32_t id = 0; id < source->curve_count; id++) model->curve_value_count += source->curves[id].width;
    model->pose_bytes = model->block_count * sizeof(ag_joint_block) +
                        ag_round_up(model->curve_value_count * sizeof(float), AG_POSE_ALIGNMENT);
    model->rest = ag_model_take(builder, model->pose_bytes, AG_POSE_ALIGNMENT);
    model->joints = AG_MODEL_TAKE(builder, ag_joint_def, source->joint_count);
    model->links = AG_MODEL_TAKE(builder, ag_joint_link, source->joint_count);
    model->skins = AG_MODEL_TAKE(builder, ag_skin_source, source->skin_count);
    model->curves = AG_MODEL_TAKE(builder, ag_curve_def, source->curve_count);
    if (ag_build_failed(builder)) return;
    copy_joints(source, model);
    order_joints(builder);
    for (uint32_t id = 0; id < source->skin_count; id++) copy_skin(builder, &source->skins[id], &model->skins[id]);
    copy_curves(builder);
}
