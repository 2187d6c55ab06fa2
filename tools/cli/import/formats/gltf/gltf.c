/* Imports a glTF model: the graph names the model, and has a node for each animation. */
#include "base/graph_limits.h"
#include "import/formats/formats.h"
#include "import/formats/naming.h"
#include "import/formats/tree.h"
#include "looping.h"

#include <string.h>

/* A model has limits of its own, so its memory does not count against the job's. */
void add_model(import_source *source, const char *bytes, size_t size) {
    import_job *job = source->job;
    source->is_model = true;
    if (job->model_report) return;
    ag_text file = {NULL, {NULL, (uint32_t)size, size}};
    memcpy(&file.bytes.items, &bytes, sizeof bytes); /* `load_model` only reads them */
    ag_text read = {&job->fallible_memory, {0}};
    job->model = job->options.load_model(source->path, &file, &read, &job->model_report);
    if (job->fallible_memory.failed) longjmp(job->on_out_of_memory, 1);
    const char *paths = ag_text_string(&read);
    for (const char *path = paths; path < paths + read.bytes.count; path += strlen(path) + 1)
        JOB_PUSH(job, &job->result.files, const char *) = path;
}

static void put_animations(import_job *job, place at, cJSON *clips, cJSON *nodes) {
    const loop_kind *kinds = classify_animations(job, job->model);
    scope_namer names = {.kind = NAME_OF_NODE};
    ag_animation_info animation;
    for (ag_animation id = 0; ag_describe_animation(job->model, id, &animation) == AG_OK; id++)
        reserve_name(job, &names, animation.name);
    for (ag_animation id = 0; ag_describe_animation(job->model, id, &animation) == AG_OK; id++) {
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

static void read_model(import_job *job) {
    import_source *source = job_source(job, 0);
    if (job->sources.count > 1) {
        refuse(AG_CODE_BAD_OPTION, whole_of(job_source(job, 1)), "a graph has one model: import each by itself");
        return;
    }
    JOB_PUSH(job, &job->result.reports, ag_report *) = job->model_report;
    job->failed = !job->model;
    if (job->model && job->options.is_piped && job->options.is_piped(source->path))
        refuse(AG_CODE_BAD_OPTION, whole_of(source), "a graph names its model by a path, so it cannot be a pipe");
    if (job->failed) return;
    imported_graph graph = {stem_of(job, source->path), new_object(job), {0}, job->model, false};
    JOB_PUSH(job, &graph.paths, cJSON *) = put_text(graph.root, "model", source->path);
    cJSON *clips = new_object(job), *nodes = new_object(job);
    put_animations(job, whole_of(source), clips, nodes);
    put_if_filled(graph.root, "clips", clips);
    put(graph.root, "nodes", nodes);
    put_entry(graph.root);
    JOB_PUSH(job, &job->result.graphs, imported_graph) = graph;
}

static bool is_model(const import_source *source) { return source->is_model; }

const import_format gltf_format = {.name = "a glTF model", .recognise = is_model, .read = read_model};
