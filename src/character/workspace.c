/* Lays out a workspace. */
#include "character/workspace.h"

enum { CACHE_LINE = 64 };

/* Places the parts of a block, each on a cache line. With no block it only adds up their sizes. */
typedef struct workspace_layout {
    char *block;
    uint64_t used; /* bytes */
} workspace_layout;

static void *place_part(workspace_layout *parts, uint64_t bytes) {
    const size_t start = ag_add_part(&parts->used, (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    return parts->block ? parts->block + start : NULL;
}

static void place_pose_parts(workspace_layout *parts, ag_workspace *workspace) {
    const ag_model *model = workspace->rig->model;
    const ag_pose_options options = {.isa = workspace->options.isa};
    const size_t pose_size = ag_pose_size(model, &options);
    uint64_t skinned_joints = 0;
    for (ag_skin id = 0; id < ag_skin_count(model); id++) skinned_joints += model->skins[id].joint_count;
    workspace->pose = ag_pose_init(place_part(parts, pose_size), pose_size, model, &options);
    workspace->joints = place_part(parts, (uint64_t)ag_joint_count(model) * sizeof(ag_matrix));
    workspace->skinning = place_part(parts, skinned_joints * sizeof(ag_matrix));
    workspace->skins = place_part(parts, (uint64_t)ag_skin_count(model) * sizeof(ag_skinning));
    workspace->curves = (const float **)place_part(parts, (uint64_t)ag_curve_count(model) * sizeof(const float *));
}

/* Returns false if the options are bad. */
static bool place_workspace_parts(workspace_layout *parts, ag_workspace *workspace) {
    const ag_graph *graph = workspace->rig->graph;
    const size_t output_size = ag_output_size(graph, 1, &workspace->options);
    workspace->output = ag_output_init(place_part(parts, output_size), output_size, graph, 1, &workspace->options);
    if (workspace->rig->model) place_pose_parts(parts, workspace);
    return output_size > 0;
}

static void point_to_results(ag_workspace *workspace) {
    const ag_model *model = workspace->rig->model;
    const ag_matrix *matrices = workspace->skinning;
    for (ag_skin id = 0; id < ag_skin_count(model); id++) {
        workspace->skins[id] = (ag_skinning){matrices, model->skins[id].joint_count};
        matrices += model->skins[id].joint_count;
    }
    for (ag_curve id = 0; id < ag_curve_count(model); id++)
        workspace->curves[id] = ag_curves_of(model, workspace->pose->current) + model->curves[id].first;
}

void ag_settle_workspace(ag_workspace *workspace) {
    if (workspace->home == workspace) return;
    workspace_layout parts = {(char *)workspace,
                              ag_round_up((uintptr_t)(workspace + 1), CACHE_LINE) - (uintptr_t)workspace};
    place_workspace_parts(&parts, workspace);
    AG_ASSERT(parts.used <= workspace->size);
    if (workspace->rig->model) point_to_results(workspace);
    workspace->home = workspace;
    workspace->posed = NULL;
}

static ag_workspace unplaced_workspace(const ag_rig *rig, const ag_output_options *options) {
    return (ag_workspace){.rig = rig, .options = options ? *options : (ag_output_options){0}};
}

size_t ag_workspace_size(const ag_rig *rig, const ag_output_options *options) {
    if (!rig) return 0;
    ag_workspace planned = unplaced_workspace(rig, options);
    workspace_layout sizes = {NULL, ag_round_up(sizeof planned, CACHE_LINE) + CACHE_LINE};
    return place_workspace_parts(&sizes, &planned) && (size_t)sizes.used == sizes.used ? (size_t)sizes.used : 0;
}

ag_workspace *ag_workspace_init(void *memory, size_t size, const ag_rig *rig, const ag_output_options *options) {
    const size_t needed = ag_workspace_size(rig, options);
    if (!memory || (uintptr_t)memory % AG_ALIGNMENT || !needed || size < needed) return NULL;
    ag_workspace *workspace = memory;
    *workspace = unplaced_workspace(rig, options);
    workspace->size = needed;
    ag_settle_workspace(workspace);
    return workspace;
}

ag_workspace *ag_workspace_create(const ag_rig *rig, const ag_output_options *options) {
    const size_t size = ag_workspace_size(rig, options);
    if (!size) return NULL;
    ag_memory memory = ag_graph_memory(rig->graph);
    void *block = ag_allocate(&memory, size);
    ag_workspace *workspace = ag_workspace_init(block, size, rig, options);
    if (!workspace) ag_release(&memory, block, size);
    return workspace;
}

void ag_workspace_destroy(ag_workspace *workspace) {
    if (!workspace) return;
    const ag_memory memory = ag_graph_memory(workspace->rig->graph);
    ag_release(&memory, workspace, workspace->size);
}
