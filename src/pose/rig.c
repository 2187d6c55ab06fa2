/* Binds a graph's clips to the animations of a model, and its layers' masks to joints and curves. */
#include "pose/rig.h"

#include <cglm/vec3.h>

/* Seconds. A clip that is no longer than this is a single pose. */
#define MIN_DURATION 1e-9F

#define TAKE(type, count) AG_TAKE(reporter->memory, &rig->arena, type, count)

static ag_rig_clip bind_clip(const ag_model *model, const ag_graph *graph, const ag_clip_def *clip) {
    const ag_animation id = ag_find_animation(model, ag_graph_text(graph, clip->metadata.name));
    if (id == AG_NONE || clip->flipbook.frames) return (ag_rig_clip){0};
    const float duration = (float)clip->duration;
    return (ag_rig_clip){.animation = &model->animations[id],
                         .track_blocks = model->animations[id].track_blocks,
                         .duration = duration,
                         .time_scale = duration > MIN_DURATION ? model->animations[id].duration / duration : 0,
                         .loop = clip->loop};
}

/* While a mask is being filled, 0 stands for a joint or curve that neither `mask` nor `exclude` lists. */
enum { EXCLUDED = -1, INCLUDED = 1 };

static void mark_listed(const ag_model *model, const ag_mask *mask, const char *name, float value) {
    const uint32_t joint = ag_find_joint(model, name), curve = ag_find_curve(model, name);
    if (joint != AG_NONE) mask->joints[joint] = value;
    if (curve != AG_NONE) mask->curves[curve] = value;
}

/* Gives the final 1 or 0. What is not listed follows its parent. */
static void resolve(float *own, float inherited) { *own = *own == 0 ? inherited : (float)(*own > 0); }

static void fill_mask(const ag_model *model, const ag_graph *graph, ag_layer layer, const ag_mask *mask) {
    const float unlisted = ag_graph_layers(graph)[layer].masked ? 0 : 1;
    const char *name;
    for (uint32_t i = 0; (name = ag_mask_joint(graph, layer, i)); i++) mark_listed(model, mask, name, INCLUDED);
    for (uint32_t i = 0; (name = ag_excluded_joint(graph, layer, i)); i++) mark_listed(model, mask, name, EXCLUDED);
    for (const ag_joint_link *link = model->links; link < model->links + ag_joint_count(model); link++) {
        resolve(&mask->joints[link->joint], link->parent == AG_NONE ? unlisted : mask->joints[link->parent]);
        mask->blocks[link->joint / AG_BLOCK_JOINTS] |= mask->joints[link->joint] > 0;
    }
    for (uint32_t id = 0; id < ag_curve_count(model); id++)
        resolve(&mask->curves[id],
                model->curves[id].joint == AG_NONE ? unlisted : mask->joints[model->curves[id].joint]);
}

static void check_options(ag_reporter *reporter, ag_root_options options) {
    if (!glm_vec3_isvalid(options.up))
        ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the root's up is not finite");
    if (!glm_vec3_isvalid(options.mirror_axis))
        ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the root's mirror_axis is not finite");
}

void ag_bind_rig(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *root) {
    AG_ASSERT(rig->model);
    const ag_model *model = rig->model;
    rig->clips = TAKE(ag_rig_clip, graph->clips.count);
    rig->masks = TAKE(ag_mask, graph->layers.count);
    if (!rig->clips || !rig->masks) return;
    for (uint32_t id = 0; id < graph->clips.count; id++)
        rig->clips[id] = bind_clip(model, graph, &ag_graph_clips(graph)[id]);
    for (uint32_t id = 0; id < graph->layers.count; id++) {
        if (!ag_graph_layers(graph)[id].masked && !ag_graph_layers(graph)[id].excluded.count) continue;
        rig->masks[id] = (ag_mask){TAKE(float, ag_lane_count(model)), TAKE(float, ag_curve_count(model)),
                                   TAKE(bool, model->block_count)};
        if (reporter->memory->failed) return;
        fill_mask(model, graph, id, &rig->masks[id]);
    }
    check_options(reporter, *root);
    if (!reporter->errors) ag_bind_mirror(rig, reporter, graph, root->mirror_axis);
    if (!reporter->memory->failed) ag_bind_root(rig, reporter, graph, root);
}

const ag_matrix *ag_find_rest_matrices(const ag_model *model, ag_memory *memory, ag_arena *arena) {
    float *scratch = ag_arena_take(memory, arena, 2 * model->pose_bytes);
    ag_matrix *matrices = AG_TAKE(memory, arena, ag_matrix, model->counts[AG_MODEL_JOINTS]);
    if (!scratch || !matrices) return NULL;
    ag_portable_pose_kernels.to_model_space(model, model->rest, scratch, matrices);
    return matrices;
}

void ag_rig_destroy(ag_rig *rig) {
    if (!rig) return;
    const ag_memory memory = rig->memory;
    ag_graph_destroy(rig->graph);
    ag_model_destroy(rig->own_model);
    ag_arena_free(&memory, &rig->arena);
    ag_release(&memory, rig, sizeof *rig);
}

const ag_graph *ag_rig_graph(const ag_rig *rig) { return rig ? rig->graph : NULL; }
const ag_model *ag_rig_model(const ag_rig *rig) { return rig ? rig->model : NULL; }

ag_joint ag_rig_root_joint(const ag_rig *rig) { return rig ? rig->root.joint : AG_NONE; }

ag_animation ag_clip_animation(const ag_rig *rig, ag_clip clip) {
    if (!ag_rig_model(rig) || clip >= rig->graph->clips.count || !rig->clips[clip].animation) return AG_NONE;
    return (ag_animation)(rig->clips[clip].animation - rig->model->animations);
}
