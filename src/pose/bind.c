/* Finds the animation of each of a graph's clips, and the joints and curves of each mask. */
#include "pose/rig.h"

#define TAKE(type, count) AG_TAKE(reporter->memory, &rig->arena, type, count)

static ag_rig_clip bind_clip(const ag_model *model, const ag_graph *graph, const ag_clip_def *clip) {
    const ag_animation id = ag_find_animation(model, ag_graph_text(graph, clip->metadata.name));
    if (id == AG_NONE || clip->flipbook.frames) return (ag_rig_clip){0};
    const float duration = (float)clip->duration;
    return (ag_rig_clip){.animation = &model->animations[id],
                         .strips = model->animations[id].strips,
                         .duration = duration,
                         .time_scale = duration > 1e-9F ? model->outline.durations[id] / duration : 0,
                         .loop = clip->loop};
}

/* While a mask is filled, 0 stands for what neither list names. */
enum { EXCLUDED = -1, INCLUDED = 1 };

static void mark(const ag_model *model, const ag_mask *mask, const char *name, float value) {
    const uint32_t joint = ag_find_joint(model, name), curve = ag_find_curve(model, name);
    if (joint != AG_NONE) mask->joints[joint] = value;
    if (curve != AG_NONE) mask->curves[curve] = value;
}

static void settle(float *own, float inherited) { *own = *own == 0 ? inherited : (float)(*own > 0); }

static void fill_mask(const ag_model *model, const ag_graph *graph, ag_layer layer, const ag_mask *mask) {
    const float unlisted = ag_graph_layers(graph)[layer].masked ? 0 : 1;
    const char *name;
    for (uint32_t i = 0; (name = ag_mask_joint(graph, layer, i)); i++) mark(model, mask, name, INCLUDED);
    for (uint32_t i = 0; (name = ag_excluded_joint(graph, layer, i)); i++) mark(model, mask, name, EXCLUDED);
    for (const ag_link *link = model->links; link < model->links + ag_joint_count(model); link++) {
        settle(&mask->joints[link->joint], link->parent == AG_NONE ? unlisted : mask->joints[link->parent]);
        mask->blocks[link->joint / AG_BLOCK_JOINTS] |= mask->joints[link->joint] > 0;
    }
    for (uint32_t id = 0; id < ag_curve_count(model); id++)
        settle(&mask->curves[id],
               model->curves[id].joint == AG_NONE ? unlisted : mask->joints[model->curves[id].joint]);
}

static bool is_finite_vector(const float it[3]) { return isfinite(it[0]) && isfinite(it[1]) && isfinite(it[2]); }

static void check_options(ag_reporter *reporter, const ag_root_options *options) {
    if (!is_finite_vector(options->up))
        ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the root's up is not finite");
    if (!is_finite_vector(options->mirror_axis))
        ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the root's mirror_axis is not finite");
}

void ag_bind(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *root) {
    const ag_model *model = rig->model;
    rig->clips = TAKE(ag_rig_clip, graph->clips.count);
    rig->masks = TAKE(ag_mask, graph->layers.count);
    if (!rig->clips || !rig->masks) return;
    for (uint32_t id = 0; id < graph->clips.count; id++)
        rig->clips[id] = bind_clip(model, graph, &ag_graph_clips(graph)[id]);
    for (uint32_t id = 0; id < graph->layers.count; id++) {
        if (!ag_graph_layers(graph)[id].masked && !ag_graph_layers(graph)[id].excluded.count) continue;
        rig->masks[id] = (ag_mask){TAKE(float, model->block_count *AG_BLOCK_JOINTS), TAKE(float, ag_curve_count(model)),
                                   TAKE(bool, model->block_count)};
        if (reporter->memory->failed) return;
        fill_mask(model, graph, id, &rig->masks[id]);
    }
    check_options(reporter, root);
    if (!reporter->errors) ag_bind_mirror(rig, reporter, graph, root->mirror_axis);
    if (root->joint && !reporter->memory->failed) ag_bind_root(rig, reporter, graph, root);
}
