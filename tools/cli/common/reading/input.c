#include "input.h"

#include "bytes.h"
#include "common/diagnostics.h"
#include "common/paths.h"
#include "common/system.h"
#include "quoting.h"
#include "scenario_keys.h"
#include "json/gltf_container.h"

#include <string.h>
#include <sys/stat.h>

enum { LARGE_FILE = 1 << 20 };

static void load_scenario(input *file, ag_reporter *reporter, const input_options *options) {
    if (!file->document.root) return;
    ag_json_drop_repeated_keys(reporter, file->document.root);
    file->source = source_of(file->path, file->document.text, file->document.size);
    const scenario_outline outline = read_outline(reporter, file->document.root);
    if (outline.graph) load_graph_of_scenario(file, options->cache, reporter, outline.graph);
    file->graph = file->cached ? file->cached->graph : NULL;
    if (!file->graph) return;
    ag_names missed = {0};
    const scenario_reader reader = {reporter, &file->document.arena, file->graph, options->use == INPUT_TO_RUN,
                                    &missed};
    file->scenario = read_scenario(&reader, &outline);
    ag_names_free(console_memory(), &missed);
}

static void load_graph(input *file, graph_cache *graphs) {
    file->cached = find_cached_graph(graphs, file->path);
    if (!file->cached)
        file->cached = cache_graph_file(graphs, file->path, &file->bytes, &file->reports[REPORT_OF_GRAPH]);
    file->graph = file->cached ? file->cached->graph : NULL;
}

static file_kind choose_kind(const ag_document *document, const input *file, const input_options *options) {
    const file_kind kind = kind_of_document(document, &file->bytes);
    if (kind != FILE_OTHER || options->may_pass_over) return kind;
    return options->use == INPUT_TO_TEST ? FILE_SCENARIO : FILE_GRAPH;
}

static bool load_lone_model(input *file, ag_reporter *reporter, const input_options *options) {
    file->is_model = options->use == INPUT_TO_VALIDATE;
    if (!file->is_model)
        ag_diagnose(reporter, AG_CODE_UNKNOWN_FORMAT, AG_NOWHERE,
                    "this is a 3D model, and not a graph or a scenario: 'animgraph import' writes a graph for one");
    return ag_reporter_finish(reporter, file->path, "", 0, &file->reports[REPORT_OF_SCENARIO]) &&
           check_lone_model(options->cache, file->path, &file->bytes, &file->reports[REPORT_OF_GRAPH]);
}

/* One that is damaged is still known by its name, unless it may be a graph of ours. */
static const char *foreign_kind(const input *file, const input_options *options) {
    const char *text = ag_text_string(&file->bytes), *kind = state_machine_kind(text, file->bytes.bytes.count);
    if (!has_state_machine_name(file->path)) return options->may_pass_over ? NULL : kind;
    return kind || strchr("{/", start_of(text, file->bytes.bytes.count).text[0]) ? kind : "an engine's own file";
}

static bool load_state_machine(input *file, ag_reporter *reporter, const input_options *options, const char *kind) {
    if (!options->importing)
        ag_diagnose(reporter, AG_CODE_UNKNOWN_FORMAT, AG_NOWHERE,
                    "this is %s: 'animgraph import' writes a graph for it", kind);
    if (!ag_reporter_finish(reporter, file->path, "", 0, &file->reports[REPORT_OF_SCENARIO])) return false;
    file->import = import_start(options->importing);
    console_memory()->failed |= !file->import;
    if (!file->import) return false;
    import_add(file->import, file->path, ag_text_string(&file->bytes), file->bytes.bytes.count);
    file->imported = import_run(file->import);
    for (uint32_t i = 0; i < file->imported->files.count; i++)
        note_file_read(options->cache, AG_ITEMS(file->imported->files, const char *)[i]);
    return file->imported->graphs.count > 0;
}

/* This spares a large graph from being parsed twice. */
static bool can_only_be_a_graph(const input *file, const input_options *options) {
    const char *text = ag_text_string(&file->bytes);
    if (options->may_pass_over || options->use == INPUT_TO_TEST || strlen(text) < LARGE_FILE) return false;
    return !strstr(text, scenario_keys.keys[SCENARIO_STEPS].name);
}

/* Another tool's JSON may be larger than a graph can be, and its start is enough to tell. */
static bool is_large_and_foreign(const char *path) {
    struct stat about;
    if (stat(path, &about) || about.st_size <= AG_MAX_FILE_BYTES) return false;
    ag_text start = console_text();
    const bool is_foreign = peek_file(path, START_BYTES, &start) && !has_state_machine_name(path) &&
                            kind_of_document(&(ag_document){0}, &start) == FILE_OTHER;
    ag_text_free(&start);
    return is_foreign;
}

static bool is_link_to_foreign_file(const input *file, const input_options *options) {
    if (names_a_descriptor(file->path) || !(options->is_in_linked_folder || is_link(file->path))) return false;
    return !state_machine_kind(ag_text_string(&file->bytes), file->bytes.bytes.count) &&
           !may_quote(file->path, &file->bytes);
}

static bool refuse_link(input *file, ag_reporter *reporter, const input_options *options) {
    ag_document document = parse_quietly(ag_text_string(&file->bytes), file->bytes.bytes.count);
    file->is_passed_over = choose_kind(&document, file, options) == FILE_OTHER && !has_state_machine_name(file->path);
    ag_document_free(console_memory(), &document);
    if (!file->is_passed_over)
        ag_diagnose(
            reporter, AG_CODE_UNKNOWN_FORMAT, AG_NOWHERE,
            "a link leads to this file, which does not look like a graph or a scenario, so it is not quoted: if "
            "it is meant as one, validate it by its own name");
    return ag_reporter_finish(reporter, file->path, "", 0, &file->reports[REPORT_OF_SCENARIO]);
}

/* The file is read once, so that it may be a pipe. Returns whether our own reporter saw no error. */
static bool load(input *file, const input_options *options) {
    file->is_passed_over = options->may_pass_over && is_large_and_foreign(file->path);
    if (file->is_passed_over) return true;
    ag_reporter reporter = ag_reporter_start(console_memory());
    if (!read_input(&reporter, file->path, &file->bytes))
        return ag_reporter_finish(&reporter, file->path, "", 0, &file->reports[REPORT_OF_SCENARIO]);
    if (!options->may_pass_over && ag_looks_like_model(file->bytes.bytes.items, file->bytes.bytes.count))
        return load_lone_model(file, &reporter, options);
    if (is_link_to_foreign_file(file, options)) return refuse_link(file, &reporter, options);
    const char *foreign = foreign_kind(file, options);
    if (foreign) return load_state_machine(file, &reporter, options, foreign);
    file_kind kind = FILE_GRAPH;
    if (!can_only_be_a_graph(file, options)) {
        file->document = ag_json_parse_with_repeats(&reporter, ag_text_string(&file->bytes), file->bytes.bytes.count,
                                                    MOST_SCENARIO_DEPTH);
        kind = choose_kind(&file->document, file, options);
    }
    file->is_scenario = kind == FILE_SCENARIO;
    file->is_passed_over = kind == FILE_OTHER;
    if (file->is_scenario) {
        load_scenario(file, &reporter, options);
        return ag_reporter_finish(&reporter, file->path, file->document.text, file->document.size,
                                  &file->reports[REPORT_OF_SCENARIO]);
    }
    /* The loader finds what we found, and the rest. */
    ag_reporter_finish(&reporter, file->path, "", 0, NULL);
    ag_document_free(console_memory(), &file->document);
    if (kind == FILE_GRAPH) load_graph(file, options->cache);
    return true;
}

static bool has_trouble(const ag_report *report) {
    size_t count;
    for (const ag_diagnostic *it = ag_report_diagnostics(report, &count); count--; it++)
        if (is_trouble(it)) return true;
    return false;
}

input input_open_with(const char *path, const input_options *options) {
    input file = {.path = path, .graph_path = path, .bytes = console_text()};
    file.status = load(&file, options) && (file.graph || file.is_model || file.imported || file.is_passed_over)
                      ? STATUS_FINE
                      : STATUS_FAILED;
    for (size_t i = 0; i < REPORT_COUNT; i++)
        if (has_trouble(file.reports[i])) file.status = STATUS_TROUBLE;
    if (has_trouble(input_imported_report(&file, 0))) file.status = STATUS_TROUBLE;
    return file;
}

input input_open(const char *path, input_use use) {
    graph_cache graphs = {.options.skip_checks = use != INPUT_TO_VIEW && use != INPUT_TO_VALIDATE};
    input file = input_open_with(path, &(input_options){.use = use, .cache = &graphs});
    file.own_cache = graphs;
    return file;
}

const ag_report *input_imported_report(const input *file, uint32_t index) {
    const bool is_there = file->imported && index < file->imported->reports.count;
    return is_there ? AG_ITEMS(file->imported->reports, ag_report *)[index] : NULL;
}

void input_close(input *file) {
    import_free(file->import);
    for (size_t i = 0; i < REPORT_COUNT; i++) ag_report_destroy(file->reports[i]);
    graph_cache_free(&file->own_cache);
    source_free(&file->source);
    ag_document_free(console_memory(), &file->document);
    ag_text_free(&file->bytes);
}

void input_write_diagnostics(const input *file, FILE *stream) {
    for (size_t i = 0; i < REPORT_COUNT; i++)
        write_report(file->status == STATUS_TROUBLE ? stderr : stream, file->reports[i]);
}
