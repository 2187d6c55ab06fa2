/* Imports glTF files: the graph names the model and the files of further animations, and has a node for each animation.
 */
#include "base/graph_limits.h"
#include "files.h"
#include "import/formats/formats.h"
#include "import/formats/naming.h"
#include "import/formats/tree.h"
#include "looping.h"

#include <string.h>

/* A model has limits of its own, so its memory does not count against the job's. */
void add_model(import_source *source, const char *bytes, size_t size) {
    import_job *job = source->job;
    source->is_model = true;
    job_model *loaded = AG_APPEND(&job->memory, &job->models, job_model, 1);
    ag_text file = {NULL, {NULL, (uint32_t)size, size}};
    memcpy(&file.bytes.items, &bytes, sizeof bytes); /* `load_model` only reads them */
    ag_text read = {&job->fallible_memory, {0}};
    source->model = loaded->model = job->options.load_model(source->path, &file, &read, &loaded->report);
    if (job->fallible_memory.failed) escape(job->on_out_of_memory);
    const char *paths = ag_text_string(&read);
    for (const char *path = paths; path < paths + read.bytes.count; path += strlen(path) + 1)
        JOB_PUSH(job, &job->result.files, const char *) = path;
}

static void put_animations(import_job *job, const ag_model *model, place at, cJSON *clips, cJSON *nodes) {
    const loop_kind *kinds = classify_animations(job, model);
    scope_namer names = {.kind = NAME_OF_NODE};
    ag_animation_info animation;
    for (ag_animation id = 0; ag_describe_animation(model, id, &animation) == AG_OK; id++)
        reserve_name(job, &names, animation.name);
    for (ag_animation id = 0; ag_describe_animation(model, id, &animation) == AG_OK; id++) {
        if (strlen(animation.name) > AG_MAX_NAME_BYTES) {
            warn_lost(at, "", "animation %u is left out, since a clip's name has at most %d bytes", (unsigned)id,
                      AG_MAX_NAME_BYTES);
            continue;
        }
        if (kinds[id] == KIND_ONE_SHOT) put_bool(put_object(clips, animation.name), "loop", false);
        if (kinds[id] == KIND_UNKNOWN)
            warn_changed(at, "",
                         "the model has too many joints and animations to compare their ends, so '%s' loops; give it "
                         "'loop: false' if it should not",
                         animation.name);
        const char *reason, *name = take_name(job, &names, animation.name, &reason);
        if (reason)
            warn_changed(at, animation.name, "the node for '%s' is called '%s', since %s", animation.name, name,
                         reason);
        put_text(put_object(nodes, name), "motion", animation.name);
    }
    if (nodes->child) return;
    warn_changed(at, NULL, "there is no animation to play, so the graph shows the rest pose");
    put_object(nodes, "rest");
}

static bool check_files(import_job *job) {
    for (uint32_t i = 0; i < job->models.count; i++)
        JOB_PUSH(job, &job->result.reports, ag_report *) = AG_ITEMS(job->models, job_model)[i].report;
    for (uint32_t i = 0; i < job->sources.count; i++) {
        import_source *source = job_source(job, i);
        job->failed |= !source->model;
        if (source->model && job->options.is_piped && job->options.is_piped(source->path))
            refuse(AG_CODE_BAD_OPTION, whole_of(source), "a graph names its model by a path, so it cannot be a pipe");
    }
    return !job->failed;
}

/* Returns the model that a rig of the graph will have, or NULL after an error. Its report names unmatched joints. */
static const ag_model *combine(import_job *job, const import_source *body, const ag_array *libraries) {
    if (!libraries->count) return body->model;
    job_model *made = AG_APPEND(&job->memory, &job->models, job_model, 1);
    const ag_combination combination = {
        .body = body->model, .libraries = libraries->items, .library_count = libraries->count};
    made->model = ag_model_combine(
        &combination, &(ag_model_options){.allocator = job->options.allocator, .file_name = body->path}, &made->report);
    JOB_PUSH(job, &job->result.reports, ag_report *) = made->report;
    job->failed |= !made->model;
    return made->model;
}

static void put_path(import_job *job, imported_graph *graph, cJSON *path, const ag_model *model) {
    JOB_PUSH(job, &graph->paths, cJSON *) = path;
    JOB_PUSH(job, &graph->models, const ag_model *) = model;
}

static void put_libraries(import_job *job, imported_graph *graph, const ag_array *libraries) {
    cJSON *list = new_list(job);
    for (uint32_t i = 0; i < libraries->count; i++) {
        const ag_library *library = &AG_ITEMS(*libraries, ag_library)[i];
        cJSON *item = library->prefix ? put_object(list, NULL) : list;
        put_path(job, graph, put_text(item, library->prefix ? "file" : NULL, library->file_name), library->model);
        if (library->prefix) put_text(item, "prefix", library->prefix);
    }
    put_if_filled(graph->root, "animations", list);
}

static void read_model(import_job *job) {
    if (!check_files(job)) return;
    import_source *body = choose_model(job);
    const ag_array libraries = list_libraries(job, body);
    const ag_model *model = combine(job, body, &libraries);
    if (!model) return;
    imported_graph graph = {.name = stem_of(job, body->path), .root = new_object(job)};
    put_path(job, &graph, put_text(graph.root, "model", body->path), body->model);
    put_libraries(job, &graph, &libraries);
    cJSON *clips = new_object(job), *nodes = new_object(job);
    put_animations(job, model, whole_of(body), clips, nodes);
    put_if_filled(graph.root, "clips", clips);
    put(graph.root, "nodes", nodes);
    put_entry(graph.root);
    JOB_PUSH(job, &job->result.graphs, imported_graph) = graph;
}

bool check_imported_text(const imported_graph *graph, const ag_text *text, ag_load_options options,
                         ag_report **report) {
    ag_model_cache *cache = ag_model_cache_create(&(ag_model_cache_options){.allocator = options.allocator});
    for (uint32_t i = 0; i < graph->models.count; i++)
        ag_model_cache_add(cache, AG_ITEMS(graph->paths, cJSON *)[i]->valuestring,
                           AG_ITEMS(graph->models, const ag_model *)[i]);
    options.allow = ag_code_name(AG_CODE_UNMATCHED_JOINT); /* The import has reported those. */
    ag_rig *rig =
        ag_rig_load_memory(ag_text_string(text), text->bytes.count,
                           &(ag_rig_options){.graph = options, .optional_model = true, .cache = cache}, report);
    const bool loads = rig != NULL;
    ag_rig_destroy(rig);
    ag_model_cache_destroy(cache);
    return loads;
}

static bool is_model(const import_source *source) { return source->is_model; }

const import_format gltf_format = {.name = "a glTF model", .recognise = is_model, .read = read_model};
