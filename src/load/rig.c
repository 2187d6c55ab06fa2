/* Loads a rig: a graph together with its model. */
#include "load/rig.h"
#include "load/rig_model.h"

typedef struct rig_loader {
    ag_load_hooks hooks;
    const ag_rig_options *options;
    const ag_rig_check *check; /* or NULL */
    const char *file;          /* the graph's, or NULL */
    const ag_model *model;     /* the game's, its cache's or `own_model`; or NULL */
    ag_model *own_model;       /* NULL unless the model was loaded here */
    ag_rig *rig; /* NULL until the graph is packed. It gets the graph and `own_model` only if the load succeeds */
} rig_loader;

static const ag_model *find_model(ag_load_hooks *hooks, ag_reporter *reporter, const ag_model_request *request) {
    rig_loader *loader = (rig_loader *)hooks;
    loader->model = ag_make_rig_model(reporter, request, loader->options, loader->file, &loader->own_model);
    if (!loader->model && !loader->options->optional_model && !reporter->errors && !reporter->memory->failed)
        ag_diagnose(reporter, AG_CODE_MISSING_KEY, ag_json_offset(request->root),
                    "the graph needs 'model', the path of its glTF file, unless the game gives the model");
    return loader->model;
}

static void use_graph(ag_load_hooks *hooks, ag_reporter *reporter, ag_graph *graph) {
    rig_loader *loader = (rig_loader *)hooks;
    loader->rig = ag_allocate(reporter->memory, sizeof *loader->rig);
    if (!loader->rig) return;
    *loader->rig =
        (ag_rig){.model = loader->model, .root.joint = AG_NONE, .memory.allocator = reporter->memory->allocator};
    if (loader->model) ag_bind_rig(loader->rig, reporter, graph, &loader->options->root);
    if (!loader->check || reporter->errors || reporter->memory->failed) return;
    loader->rig->graph = graph;
    loader->check->run(loader->check, reporter, loader->rig);
    loader->rig->graph = NULL;
}

ag_rig *ag_load_rig(const char *path, const char *text, size_t size, const ag_rig_options *options,
                    const ag_rig_check *check, ag_report **report) {
    static const ag_rig_options defaults = {0};
    if (!options) options = &defaults;
    ag_rig_options own = *options;
    if (!own.model_file.files.open) own.model_file.files = own.graph.files;
    options = &own;
    rig_loader loader = {.hooks = {&options->model_file.files, options->root.joint, find_model, use_graph},
                         .options = options,
                         .check = check,
                         .file = path ? path : options->graph.file_name};
    ag_graph *graph = ag_load_graph(path, text, size, &options->graph, &loader.hooks, report);
    if (graph) {
        ag_adopt_graph(loader.rig, graph);
        loader.rig->own_model = loader.own_model;
        return loader.rig;
    }
    ag_rig_destroy(loader.rig);
    ag_model_destroy(loader.own_model);
    return NULL;
}

ag_rig *ag_rig_load_file(const char *path, const ag_rig_options *options, ag_report **report) {
    return ag_load_rig(path, NULL, 0, options, NULL, report);
}

ag_rig *ag_rig_load_memory(const void *text, size_t size, const ag_rig_options *options, ag_report **report) {
    return ag_load_rig(NULL, text || size ? text : "", size, options, NULL, report);
}
