/* Binds a graph's clips to the animations of a model, and calls the steps that bind its other parts. */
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
    if (!rig->clips) return;
    for (uint32_t id = 0; id < graph->clips.count; id++)
        rig->clips[id] = bind_clip(model, graph, &ag_graph_clips(graph)[id]);
    ag_bind_masks(rig, reporter->memory, graph);
    ag_bind_ik(rig, reporter, graph);
    if (reporter->memory->failed) return;
    check_options(reporter, *root);
    if (!reporter->errors) ag_bind_mirror(rig, reporter, graph, root->mirror_axis);
    if (!reporter->memory->failed) ag_bind_root(rig, reporter, graph, root);
    if (!reporter->memory->failed) ag_bind_spins(rig, reporter->memory, graph);
}

void ag_adopt_graph(ag_rig *rig, ag_graph *graph) {
    rig->graph = graph;
    ag_clip_def *clips = (void *)((char *)graph + graph->clips.offset);
    for (ag_clip id = 0; rig->spinning_joint_count && id < graph->clips.count; id++)
        clips[id].spins = rig->clips[id].spins;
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
