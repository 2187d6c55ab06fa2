/* Loads one of the two files of `diff`, and leads the places in an imported graph back to the engine's file. */
#include "version.h"

#include "common/diagnostics.h"
#include "common/input/file_kind.h"
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "import/formats/tree.h"
#include "json/gltf_container.h"

/* The loaders know the file by its home, and the user by its name. */
static const char *name_for(const graph_version *version, const char *path) {
    return strcmp(path, version->paths.home) ? path : version->paths.name;
}

static exit_status add_errors(const graph_version *version, version_loader *loader, const ag_report *report) {
    size_t count;
    for (const ag_diagnostic *found = ag_report_diagnostics(report, &count); count--; found++) {
        if (found->severity != AG_SEVERITY_ERROR) continue;
        ag_diagnostic error = *found, note = found->related ? *found->related : error;
        error.file = name_for(version, error.file);
        note.file = name_for(version, note.file);
        if (found->related) error.related = &note;
        results_add(loader->results, &error);
    }
    return has_trouble(report) ? STATUS_TROUBLE : STATUS_FAILED;
}

static exit_status refuse_version(const graph_version *version, version_loader *loader, const char *message) {
    const ag_diagnostic error =
        make_diagnostic(AG_SEVERITY_ERROR, ag_code_name(AG_CODE_UNKNOWN_FORMAT), version->paths.name, "%s", message);
    results_add(loader->results, &error);
    return STATUS_FAILED;
}

/* ---- Graphs ---- */

static const cached_graph *load_at(version_loader *loader, const char *home, const ag_text *text, ag_report **report) {
    const cached_graph *loaded = cache_graph_text(&loader->graphs, home, text, report);
    return loaded && loaded->graph ? loaded : NULL;
}

static exit_status load_text(graph_version *version, version_loader *loader, const ag_text *text,
                             const char *other_home) {
    ag_report *report = NULL, *second_report = NULL;
    version->loaded = load_at(loader, version->paths.home, text, &report);
    if (!version->loaded && other_home) {
        version->loaded = load_at(loader, other_home, text, &second_report);
        if (version->loaded) version->paths.home = other_home;
    }
    const exit_status status = version->loaded ? STATUS_FINE : add_errors(version, loader, report);
    ag_report_destroy(second_report);
    ag_report_destroy(report);
    return status;
}

static bool is_scenario(const ag_text *bytes) {
    ag_document document = parse_quietly(ag_text_string(bytes), bytes->bytes.count);
    const bool is_one = document.root && kind_of_document(&document, bytes) == FILE_SCENARIO;
    ag_document_free(console_memory(), &document);
    return is_one;
}

static exit_status load_graph(graph_version *version, version_loader *loader, const ag_text *bytes,
                              const char *other_home) {
    const char *path = version->paths.content;
    if (ag_looks_like_model(bytes->bytes.items, bytes->bytes.count))
        return refuse_version(version, loader, "this is a 3D model, and not a graph");
    if (is_scenario(bytes)) return refuse_version(version, loader, "this is a scenario, and not a graph");
    if (!names_a_descriptor(path) && is_link(path) && !may_quote(path, bytes))
        return refuse_version(version, loader,
                              "a link leads to this file, which does not look like a graph, so it is not quoted: if it "
                              "is meant as one, validate it by its own name");
    return load_text(version, loader, bytes, other_home);
}

/* ---- Engines' files ---- */

typedef struct traced_value {
    uint32_t offset;        /* in the imported graph's text */
    uint32_t source;        /* an index into the version's `sources` */
    uint32_t source_offset; /* or AG_NOWHERE */
} traced_value;

/* An override has its states in another file. */
static uint32_t index_of_source(graph_version *version, const import_source *source) {
    for (uint32_t i = version->sources.count; i-- > 0;)
        if (AG_ITEMS(version->sources, source_file)[i].text == source->text) return i;
    CONSOLE_PUSH(&version->sources, source_file,
                 source_of(name_for(version, source->path), source->text, source->size));
    return version->sources.count - 1;
}

/* `parsed` was read from the text of `built`, so the two have the same shape. */
static void trace_values(graph_version *version, const cJSON *built, const cJSON *parsed, place at) {
    const origin *own = origin_of(built);
    if (own) at = own->at;
    CONSOLE_PUSH(&version->origins, traced_value,
                 {ag_json_key_offset(parsed), index_of_source(version, at.source), at.offset});
    for (built = built->child, parsed = parsed->child; built && parsed; built = built->next, parsed = parsed->next)
        trace_values(version, built, parsed, at);
}

static exit_status load_imported(graph_version *version, version_loader *loader, const cJSON *root) {
    ag_text text = console_text();
    add_tidy_json(&text, root);
    const exit_status status = load_text(version, loader, &text, NULL);
    ag_document document = parse_quietly(ag_text_string(&text), text.bytes.count);
    if (document.root) trace_values(version, root, document.root, origin_of(root)->at);
    ag_document_free(console_memory(), &document);
    ag_text_free(&text);
    return status;
}

static bool is_in_project(const char *path) { return *identify_file(LASTING_TEXT("%s.meta", path)).text; }

static bool reports_loss(const ag_report *report) {
    size_t count;
    for (const ag_diagnostic *found = ag_report_diagnostics(report, &count); count--; found++)
        if (!strcmp(found->code, ag_code_name(AG_CODE_NOT_IMPORTED))) return true;
    return false;
}

/* A missing clip is no error in an import, so a copy is told by its lack of a .meta file. */
static exit_status import_version(graph_version *version, version_loader *loader, const ag_text *bytes,
                                  const char *other_home) {
    if (other_home && !is_in_project(version->paths.home) && is_in_project(other_home))
        version->paths.home = other_home;
    version->job = import_start(&loader->importing);
    console_memory()->failed |= !version->job;
    if (!version->job) return STATUS_TROUBLE;
    import_add(version->job, version->paths.home, ag_text_string(bytes), bytes->bytes.count);
    const import_result *result = import_run(version->job);
    for (uint32_t i = 0; i < result->files.count; i++)
        note_path_read(LASTING_TEXT("%s", AG_ITEMS(result->files, const char *)[i]));
    for (uint32_t i = 0; i < result->reports.count; i++)
        version->has_losses |= reports_loss(AG_ITEMS(result->reports, ag_report *)[i]);
    const imported_graph *graph = result->graphs.items;
    if (result->graphs.count)
        return graph->is_state_machine ? load_imported(version, loader, graph->root)
                                       : refuse_version(version, loader, "this is not a state machine");
    exit_status status = STATUS_FAILED;
    for (uint32_t i = 0; i < result->reports.count; i++)
        status = worse_status(status, add_errors(version, loader, AG_ITEMS(result->reports, ag_report *)[i]));
    return status;
}

/* ---- Either ---- */

static exit_status load_bytes(graph_version *version, version_loader *loader, const ag_text *bytes,
                              const char *other_home) {
    const bool is_from_engine = starts_like_state_machine(ag_text_string(bytes), bytes->bytes.count) ||
                                (engine_format_of(version->paths.home) && starts_unlike_a_graph(bytes));
    return (is_from_engine ? import_version : load_graph)(version, loader, bytes, other_home);
}

exit_status version_open(graph_version *version, version_loader *loader, version_paths paths, const char *other_home) {
    *version = (graph_version){.paths = paths, .is_absent = ag_is_listed(paths.content, "/dev/null|nul")};
    if (other_home && names_a_descriptor(paths.home) && !names_a_descriptor(other_home))
        version->paths.home = other_home;
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_text bytes = console_text();
    if (version->is_absent) ag_text_add(&bytes, "{ nodes: {} }");
    const bool is_read = version->is_absent || read_input(&reporter, paths.content, &bytes);
    ag_report *report = NULL;
    ag_reporter_finish(&reporter, paths.name, "", 0, &report);
    const exit_status status =
        is_read ? load_bytes(version, loader, &bytes, other_home) : add_errors(version, loader, report);
    ag_report_destroy(report);
    ag_text_free(&bytes);
    return status;
}

void version_close(graph_version *version) {
    for (uint32_t i = 0; i < version->sources.count; i++) source_free(&AG_ITEMS(version->sources, source_file)[i]);
    ag_array_free(console_memory(), &version->sources);
    ag_array_free(console_memory(), &version->origins);
    import_free(version->job);
}

static const traced_value *trace_at(const graph_version *version, uint32_t offset) {
    const traced_value *values = version->origins.items;
    uint32_t low = 0;
    for (uint32_t high = version->origins.count; low + 1 < high;) {
        const uint32_t middle = (low + high) / 2;
        *(values[middle].offset <= offset ? &low : &high) = middle;
    }
    return &values[low];
}

void place_in_version(ag_diagnostic *diagnostic, const graph_version *version, uint32_t offset) {
    diagnostic->file = version->paths.name;
    if (!version->origins.count) {
        set_place(diagnostic, &version->loaded->source, offset);
        return;
    }
    const traced_value *traced = trace_at(version, offset);
    const source_file *source = &AG_ITEMS(version->sources, source_file)[traced->source];
    diagnostic->file = source->path;
    if (traced->source_offset != AG_NOWHERE) set_place(diagnostic, source, traced->source_offset);
}
