/* The rows of trees take most of a large graph's loading. So they come last, and a graph that is past a limit is
 * refused without them. */
#include "blend/prepare.h"
#include "load/loader.h"

#include <string.h>

typedef struct deferred {
    const cJSON *thresholds;
    double angle_scale;
    uint32_t tree, first_point;
    bool normalize;
} deferred;

void ag_defer_rows(ag_loader *loader, const ag_fields *tree, const ag_point *points, uint32_t count) {
    const deferred it = {tree->values[AG_TREE_THRESHOLDS], ag_number_or(tree->values[AG_TREE_ANGLE_SCALE], 1),
                         loader->trees.count, loader->points.count, ag_bool_or(tree->values[AG_TREE_NORMALIZE], false)};
    ag_point *kept = AG_APPEND(loader->memory, &loader->points, ag_point, count);
    deferred *added = kept ? AG_APPEND(loader->memory, &loader->deferred, deferred, 1) : NULL;
    if (!added) return;
    memcpy(kept, points, count * sizeof *points);
    *added = it;
}

static void report_clash(ag_loader *loader, const cJSON *thresholds, const ag_tree_job *job) {
    ag_complain(loader, AG_CODE_BAD_BLEND, cJSON_GetArrayItem(thresholds, (int)job->clash[1]),
                "thresholds %u and %u %s", (unsigned)job->clash[0] + 1, (unsigned)job->clash[1] + 1,
                job->tree->algorithm == AG_BLEND_SIMPLE
                    ? "have the same direction, which simple-directional cannot blend; freeform-directional can"
                    : "are equal, or too close to tell apart");
    ag_relate(loader->reporter, ag_json_offset(cJSON_GetArrayItem(thresholds, (int)job->clash[0])),
              "this is threshold %u", (unsigned)job->clash[0] + 1);
}

void ag_add_deferred_rows(ag_loader *loader) {
    for (uint32_t i = 0; i < loader->deferred.count && !ag_stopped(loader); i++) {
        const deferred *it = &AG_ITEMS(loader->deferred, deferred)[i];
        ag_tree_job job = {.memory = loader->memory,
                           .floats = &loader->floats,
                           .indices = &loader->indices,
                           .tree = &ag_loaded_trees(loader)[it->tree],
                           .points = AG_ITEMS(loader->points, ag_point) + it->first_point,
                           .angle_scale = it->angle_scale,
                           .normalize = it->normalize};
        if (!ag_prepare_tree(&job) && !ag_stopped(loader)) report_clash(loader, it->thresholds, &job);
    }
    ag_array_free(loader->memory, &loader->points);
}
