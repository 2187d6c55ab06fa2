/* Binds a layer's `mask` and `exclude` to the joints and curves of a model. */
#include "pose/rig.h"

#include <string.h>

/* While a mask is being filled, this stands for a joint or curve that neither `mask` nor `exclude` lists. */
#define UNLISTED (-1.0F)

#define TAKE(type, count) AG_TAKE(memory, &rig->arena, type, count)

static void mark_listed(const ag_model *model, const ag_mask *mask, const char *name, float weight) {
    const uint32_t joint = ag_find_joint(model, name), curve = ag_find_curve(model, name);
    if (joint != AG_NONE) mask->joints[joint] = weight;
    if (curve != AG_NONE) mask->curves[curve] = weight;
}

static void inherit(float *own, float inherited) {
    if (*own == UNLISTED) *own = inherited;
}

static void fill_mask(const ag_model *model, const ag_graph *graph, ag_layer layer, const ag_mask *mask) {
    for (ag_joint id = 0; id < ag_joint_count(model); id++) mask->joints[id] = UNLISTED;
    for (ag_curve id = 0; id < ag_curve_count(model); id++) mask->curves[id] = UNLISTED;
    const char *name;
    for (uint32_t i = 0; (name = ag_mask_joint(graph, layer, i)); i++)
        mark_listed(model, mask, name, ag_mask_weight(graph, layer, i));
    for (uint32_t i = 0; (name = ag_excluded_joint(graph, layer, i)); i++) mark_listed(model, mask, name, 0);

    const float topmost = ag_graph_layers(graph)[layer].masked ? 0 : 1;
    for (const ag_joint_link *link = model->links; link < model->links + ag_joint_count(model); link++) {
        inherit(&mask->joints[link->joint], link->parent == AG_NONE ? topmost : mask->joints[link->parent]);
        mask->blocks[link->joint / AG_BLOCK_JOINTS] |= mask->joints[link->joint] > 0;
    }
    for (ag_curve id = 0; id < ag_curve_count(model); id++)
        inherit(&mask->curves[id],
                model->curves[id].joint == AG_NONE ? topmost : mask->joints[model->curves[id].joint]);
}

static bool are_solid(const float *weights, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (weights[i] != 0 && weights[i] != 1) return false;
    return true;
}

static void add_solid(ag_rig *rig, ag_memory *memory, ag_mask *mask) {
    const ag_model *model = rig->model;
    mask->solid = mask;
    if (are_solid(mask->joints, ag_joint_count(model)) && are_solid(mask->curves, ag_curve_count(model))) return;
    ag_mask *solid = TAKE(ag_mask, 1);
    if (!solid) return;
    *solid = (ag_mask){TAKE(float, ag_lane_count(model)), TAKE(float, ag_curve_count(model)), mask->blocks, solid};
    if (memory->failed) return;
    for (ag_joint id = 0; id < ag_joint_count(model); id++) solid->joints[id] = mask->joints[id] > 0 ? 1.0F : 0.0F;
    for (ag_curve id = 0; id < ag_curve_count(model); id++) solid->curves[id] = mask->curves[id] > 0 ? 1.0F : 0.0F;
    mask->solid = solid;
}

static bool is_whole(const ag_mask *mask, ag_joint joint) {
    return joint == AG_NONE || !mask || mask->joints[joint] == 1;
}

/* Goes from the deepest joint up, so that each is marked before its parent is looked at. */
static ag_joint_list list_joints(ag_rig *rig, ag_memory *memory, const ag_mask *mask, bool only_edge) {
    const ag_model *model = rig->model;
    const uint32_t count = ag_joint_count(model);
    ag_joint_link *links = TAKE(ag_joint_link, count);
    bool *is_ancestor = TAKE(bool, count);
    if (memory->failed) return (ag_joint_list){0};
    uint32_t first = count;
    for (uint32_t i = count; i--;) {
        const ag_joint_link link = model->links[i];
        const bool is_in_mask = !mask || mask->joints[link.joint] > 0,
                   is_inside = is_whole(mask, link.joint) && is_whole(mask, link.parent);
        if (!is_ancestor[link.joint] && (!is_in_mask || (only_edge && is_inside))) continue;
        links[--first] = link;
        if (link.parent != AG_NONE) is_ancestor[link.parent] = true;
    }
    return (ag_joint_list){links + first, count - first};
}

static bool is_anchor(const ag_rig *rig, const ag_graph *graph, ag_joint_link link) {
    for (ag_layer id = 0; id < graph->layers.count; id++) {
        const ag_layer_def *layer = &ag_graph_layers(graph)[id];
        const ag_mask *mask = ag_mask_of(rig, id);
        if (layer->model_space && !layer->additive && is_whole(mask, link.joint) && !is_whole(mask, link.parent))
            return true;
    }
    return false;
}

static void list_anchors(ag_rig *rig, ag_memory *memory, const ag_graph *graph) {
    const ag_model *model = rig->model;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ag_joint_count(model); i++) count += is_anchor(rig, graph, model->links[i]);
    ag_joint_link *links = count ? TAKE(ag_joint_link, count) : NULL;
    rig->anchors.links = links;
    for (uint32_t i = 0; links && i < ag_joint_count(model); i++)
        if (is_anchor(rig, graph, model->links[i])) links[rig->anchors.count++] = model->links[i];
}

void ag_bind_masks(ag_rig *rig, ag_memory *memory, const ag_graph *graph) {
    const ag_model *model = rig->model;
    rig->masks = TAKE(ag_mask, graph->layers.count);
    rig->model_space_joints = TAKE(ag_model_space_joints, graph->layers.count);
    for (ag_layer id = 0; id < graph->layers.count && !memory->failed; id++) {
        const ag_layer_def *layer = &ag_graph_layers(graph)[id];
        if (layer->masked || layer->excluded.count) {
            rig->masks[id] = (ag_mask){TAKE(float, ag_lane_count(model)), TAKE(float, ag_curve_count(model)),
                                       TAKE(bool, model->block_count), NULL};
            if (memory->failed) return;
            fill_mask(model, graph, id, &rig->masks[id]);
            add_solid(rig, memory, &rig->masks[id]);
        }
        if (!layer->model_space) continue;
        rig->model_space_joints[id].all = list_joints(rig, memory, ag_mask_of(rig, id), false);
        rig->model_space_joints[id].edge = list_joints(rig, memory, ag_mask_of(rig, id), true);
        rig->has_model_space = true;
    }
    if (rig->has_model_space && !memory->failed) list_anchors(rig, memory, graph);
}
