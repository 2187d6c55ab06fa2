/* Loads a rig: a graph together with its model. */
#include "pose/rig.h"
#include "base/file.h"
#include "load/hooks.h"
#include "json/gltf_container.h"

typedef struct rig_loader {
    ag_load_hooks hooks;
    const ag_rig_options *options;
    const char *file;      /* the graph's, or NULL */
    const ag_model *model; /* the game's, or `own_model`, or NULL */
    ag_model *own_model;   /* NULL unless the model was loaded here */
    ag_rig *rig; /* NULL until the graph is packed. It gets the graph and `own_model` only if the load succeeds */
} rig_loader;

/* A report covers one file, so the model's errors are repeated at the graph's `model`. */
static void forward_errors(ag_reporter *reporter, const ag_report *report, const cJSON *path) {
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (const ag_diagnostic *diagnostic = diagnostics; diagnostic < diagnostics + count; diagnostic++) {
        if (diagnostic->severity != AG_SEVERITY_ERROR) continue;
        const ag_code code = ag_find_code(diagnostic->code);
        if (code == AG_CODE_OUT_OF_MEMORY)
            reporter->memory->failed = true;
        else if (diagnostic->line)
            ag_diagnose(reporter, code, ag_json_offset(path), "in the model, at %s:%u:%u: %s", diagnostic->file,
                        (unsigned)diagnostic->line, (unsigned)diagnostic->column, diagnostic->message);
        else
            ag_diagnose(reporter, code, ag_json_offset(path), "in the model '%s': %s", diagnostic->file,
                        diagnostic->message);
    }
}

/* A graph may name any file as its model. A syntax error quotes the file, so it must not be passed on unless it is
 * glTF. */
static bool would_quote_foreign_file(ag_memory *memory, const ag_report *report, const ag_file_system *files,
                                     const char *path) {
    size_t count;
    const ag_diagnostic *first = ag_report_diagnostics(report, &count);
    if (!count || !first->line || ag_find_code(first->code) != AG_CODE_SYNTAX) return false;
    ag_reporter silent = ag_reporter_start(memory);
    ag_file_bytes file = ag_open_file(&silent, files, path, AG_MAX_MODEL_BYTES);
    const bool is_foreign = file.size && !ag_looks_like_model(file.bytes, file.size);
    ag_close_file(&file);
    ag_reporter_finish(&silent, "", "", 0, NULL);
    return is_foreign;
}

static ag_model *load_model(const rig_loader *loader, ag_reporter *reporter, const cJSON *path) {
    ag_model_options options = loader->options->model_file;
    if (!options.allocator.allocate && !options.allocator.release) options.allocator = loader->options->graph.allocator;
    ag_text full = {reporter->memory, {0}};
    ag_add_path_beside(&full, loader->file, path->valuestring);
    ag_report *report = NULL;
    ag_model *model = reporter->memory->failed ? NULL : ag_model_load_file(ag_text_string(&full), &options, &report);
    ag_note_files_of(reporter, report);
    ag_memory memory = {options.allocator, false}; /* the reporter's allocator has a quota that a model may exceed */
    if (would_quote_foreign_file(&memory, report, &options.files, ag_text_string(&full)))
        ag_diagnose(reporter, AG_CODE_SYNTAX, ag_json_offset(path), "in the model '%s': this is not glTF",
                    ag_text_string(&full));
    else if (report)
        forward_errors(reporter, report, path);
    reporter->memory->failed |= memory.failed;
    ag_report_destroy(report);
    ag_text_free(&full);
    return model;
}

static const ag_model *find_model(ag_load_hooks *hooks, ag_reporter *reporter, const cJSON *root, const cJSON *path) {
    rig_loader *loader = (rig_loader *)hooks;
    loader->model = loader->options->model;
    if (!loader->model && path) loader->model = loader->own_model = load_model(loader, reporter, path);
    if (!loader->model && !loader->options->optional_model && !reporter->errors && !reporter->memory->failed)
        ag_diagnose(reporter, AG_CODE_MISSING_KEY, ag_json_offset(root),
                    "the graph needs 'model', the path of its glTF file, unless the game gives the model");
    return loader->model;
}

static void use_graph(ag_load_hooks *hooks, ag_reporter *reporter, const ag_graph *graph) {
    rig_loader *loader = (rig_loader *)hooks;
    loader->rig = ag_allocate(reporter->memory, sizeof *loader->rig);
    if (!loader->rig) return;
    *loader->rig =
        (ag_rig){.model = loader->model, .root.joint = AG_NONE, .memory.allocator = reporter->memory->allocator};
    if (loader->model) ag_bind_rig(loader->rig, reporter, graph, &loader->options->root);
}

static ag_rig *load(const char *path, const char *text, size_t size, const ag_rig_options *options,
                    ag_report **report) {
    static const ag_rig_options defaults = {0};
    if (!options) options = &defaults;
    rig_loader loader = {.hooks = {&options->model_file.files, find_model, use_graph},
                         .options = options,
                         .file = path ? path : options->graph.file_name};
    ag_graph *graph = ag_load_graph(path, text, size, &options->graph, &loader.hooks, report);
    if (graph) {
        loader.rig->graph = graph;
        loader.rig->own_model = loader.own_model;
        return loader.rig;
    }
    ag_rig_destroy(loader.rig);
    ag_model_destroy(loader.own_model);
    return NULL;
}

ag_rig *ag_rig_load_file(const char *path, const ag_rig_options *options, ag_report **report) {
    return load(path, NULL, 0, options, report);
}

ag_rig *ag_rig_load_memory(const void *text, size_t size, const ag_rig_options *options, ag_report **report) {
    return load(NULL, text || size ? text : "", size, options, report);
}
