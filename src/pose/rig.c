#include "pose/rig.h"

void ag_free_rig_parts(ag_rig *rig) {
    ag_graph_destroy(rig->graph);
    ag_model_destroy(rig->own_model);
    ag_arena_free(&rig->memory, &rig->arena);
}

void ag_rig_destroy(ag_rig *rig) {
    if (!rig) return;
    const ag_memory memory = rig->memory;
    ag_free_rig_parts(rig);
    ag_release(&memory, rig, sizeof *rig);
}

const ag_graph *ag_rig_graph(const ag_rig *rig) { return rig ? rig->graph : NULL; }
const ag_model *ag_rig_model(const ag_rig *rig) { return rig ? rig->model : NULL; }

ag_animation ag_clip_animation(const ag_rig *rig, ag_clip clip) {
    if (!ag_rig_model(rig) || clip >= rig->graph->clips.count || !rig->clips[clip].animation) return AG_NONE;
    return (ag_animation)(rig->clips[clip].animation - rig->model->animations);
}
