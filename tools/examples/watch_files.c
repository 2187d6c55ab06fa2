/* A game lists the files that a character was loaded from, so that it can reload when an artist saves any of them. Two
 * characters share their files through a model cache. */
#include <animgraph/pose.h>
#include <stdio.h>
#include <string.h>

static const char soldier[] = "{ model: 'body.glb', animations: ['moves/Idle.glb', 'moves/Running.glb'],"
                              "  nodes: { run: { motion: 'Running' } } }";
static const char guard[] = "{ model: 'body.glb', animations: ['moves/Idle.glb', 'moves/Running.glb'],"
                            "  nodes: { stand: { motion: 'Idle' } } }";

static ag_rig *load_and_watch(const char *graph, ag_model_cache *cache) {
    const ag_rig_options options = {.graph.file_name = "tools/examples/mixamo/graph.json", .cache = cache};
    ag_report *report = NULL;
    ag_rig *rig = ag_rig_load_memory(graph, strlen(graph), &options, &report);
    size_t count;
    const char *const *files = ag_report_files(report, &count);
    for (size_t i = 0; i < count; i++) printf("Watching %s\n", files[i]);
    fputs(ag_report_text(report), stderr);
    ag_report_destroy(report);
    return rig;
}

int main(void) {
    ag_model_cache *cache = ag_model_cache_create(NULL);
    ag_rig *first = load_and_watch(soldier, cache);
    ag_rig *second = load_and_watch(guard, cache); /* reads no file, and retargets nothing */
    const bool share_a_model = first && ag_rig_model(first) == ag_rig_model(second);

    /* To reload, load the rigs again with a new cache, and then destroy the old ones in this order. */
    ag_rig_destroy(first);
    ag_rig_destroy(second);
    ag_model_cache_destroy(cache);
    return share_a_model ? 0 : 1;
}
