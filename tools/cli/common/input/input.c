/* Reads an input file, decides what it is, and loads it as that. */
#include "input.h"

#include "base/suggest.h"
#include "base/utf8.h"
#include "common/diagnostics.h"
#include "common/paths.h"
#include "common/scenario/scenario_keys.h"
#include "common/system.h"
#include "file_kind.h"
#include "files.h"
#include "json/gltf_container.h"

#include <string.h>

/* Whether one of the first `known` findings says the same. Parsing the scenario has found the graph's repeated keys. */
static bool is_reported(const ag_reporter *reporter, uint32_t known, ag_code code, uint32_t offset) {
    const ag_finding *findings = reporter->findings.items;
    for (uint32_t i = 0; i < known; i++)
        if (findings[i].code == code && findings[i].offset == offset) return true;
    return false;
}

/* Makes the graph's diagnostics the scenario's own, so that they are in order with the rest and quote its lines. */
static void adopt_report(ag_reporter *reporter, const source_file *into, const ag_report *report) {
    const uint32_t known = reporter->findings.count;
    size_t count;
    for (const ag_diagnostic *diagnostic = ag_report_diagnostics(report, &count); count--; diagnostic++) {
        const uint32_t offset = offset_at(into, diagnostic->line, diagnostic->column);
        if (is_reported(reporter, known, ag_find_code(diagnostic->code), offset)) continue;
        ag_diagnose(reporter, ag_find_code(diagnostic->code), offset, "%s", diagnostic->message);
        ag_attach_ids(reporter, diagnostic->node, diagnostic->transition);
        if (diagnostic->related)
            ag_relate(reporter, offset_at(into, diagnostic->related->line, diagnostic->related->column), "%s",
                      diagnostic->related->message);
    }
    reporter->left_out += (uint32_t)ag_report_left_out(report);
}

/* Loads a graph that is written inside the scenario. Each character before it becomes a space, so that its places
 * have the scenario's lines and columns. */
static void load_inline_graph(input *file, graph_cache *graphs, ag_reporter *reporter, const cJSON *graph) {
    const char *whole = file->document.text;
    const uint32_t start = ag_json_offset(graph);
    ag_text text = console_text();
    for (uint32_t at = 0; at < start; at++)
        if (!ag_utf8_continues(whole[at]))
            ag_text_append(&text, whole[at] == '\n' || whole[at] == '\r' ? whole + at : " ", 1);
    ag_text_append(&text, whole + start, ag_json_end(graph) - start);
    ag_report *report = NULL;
    file->cached = cache_graph_text(graphs, file->path, &text, &report);
    adopt_report(reporter, &file->source, report);
    ag_report_destroy(report);
    ag_text_free(&text);
}

/* Suggests a file with a similar name. A wrong letter case, for one, works on Windows and fails in CI. */
static ag_suggestion suggest_neighbour(const char *path) {
    const int length = folder_length(path, (int)strlen(path));
    ag_suggestion suggestion = {.wanted = path + length};
    if (!describe_file(path).error) return suggestion;
    ag_arena arena = {0};
    ag_array names = {0};
    list_folder(&arena, keep_text(&arena, "%.*s.", length, path), &names);
    sort_paths(&names);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = AG_ITEMS(names, const char *)[i];
        if (strcmp(name, suggestion.wanted) != 0) ag_suggest(&suggestion, name);
    }
    ag_array_free(console_memory(), &names);
    ag_arena_free(console_memory(), &arena);
    return suggestion;
}

/* Reports a failure at the scenario's `graph`, since that is the place to fix. */
static bool read_named_graph(input *file, ag_reporter *reporter, const cJSON *name, ag_text *bytes) {
    ag_reporter reading = ag_reporter_start(console_memory());
    note_path_read(file->graph_path);
    ag_read_file(&reading, file->graph_path, AG_MAX_FILE_BYTES, bytes);
    ag_report *report;
    const bool is_read = ag_reporter_finish(&reading, file->graph_path, "", 0, &report);
    const ag_diagnostic *cause = ag_report_diagnostics(report, NULL);
    if (!is_read)
        ag_diagnose(reporter, ag_find_code(cause->code), ag_json_offset(name), "the graph '%s': %s%s%s",
                    file->graph_path, cause->message, suggest_neighbour(file->graph_path).text,
                    strchr(name->valuestring, '\\') ? " (only Windows takes a backslash for '/')" : "");
    ag_report_destroy(report);
    return is_read;
}

static void load_named_graph(input *file, graph_cache *graphs, ag_reporter *reporter, const cJSON *name) {
    file->graph_path = path_beside(file->path, name->valuestring);
    file->cached = find_cached_graph(graphs, file->graph_path);
    ag_text bytes = console_text();
    if (!file->cached && read_named_graph(file, reporter, name, &bytes)) {
        if (kind_of_file(file->graph_path) == FILE_SCENARIO)
            ag_diagnose(reporter, AG_CODE_WRONG_TYPE, ag_json_offset(name), "'%s' is a scenario, not a graph",
                        name->valuestring);
        else if (!may_quote(file->graph_path, &bytes))
            ag_diagnose(reporter, AG_CODE_UNKNOWN_FORMAT, ag_json_offset(name),
                        "'%s' does not look like a graph, so it is not quoted: if it is meant as one, validate it by "
                        "its own name",
                        name->valuestring);
        else
            file->cached = cache_graph_file(graphs, file->graph_path, &bytes, &file->reports[REPORT_OF_GRAPH]);
    }
    ag_text_free(&bytes);
}

static void use_rig(input *file, const ag_rig *rig) {
    file->rig = rig;
    file->graph = ag_rig_graph(rig);
    file->has_root_joint |= ag_rig_root_joint(rig) != AG_NONE;
}

/* Other scenarios may share the cached rig, so one that names its root joint gets a rig of its own. */
static void use_root_joint(input *file, graph_cache *graphs, ag_reporter *reporter, const cJSON *name) {
    file->has_root_joint = true;
    if (!ag_rig_model(file->rig)) {
        report_missing_model(reporter, name);
        return;
    }
    ag_report *report = NULL;
    file->own_rig = load_with_root_joint(graphs, file->cached, name->valuestring, &report);
    size_t count;
    for (const ag_diagnostic *cause = ag_report_diagnostics(report, &count); count--; cause++)
        if (cause->severity == AG_SEVERITY_ERROR)
            ag_diagnose(reporter, ag_find_code(cause->code), ag_json_offset(name), "%s", cause->message);
    ag_report_destroy(report);
    if (file->own_rig) use_rig(file, file->own_rig);
}

static void load_scenario(input *file, ag_reporter *reporter, const input_options *options) {
    if (!file->document.root) return;
    ag_json_drop_repeated_keys(reporter, file->document.root);
    file->source = source_of(file->path, file->document.text, file->document.size);
    const scenario_root root = read_scenario_root(reporter, file->document.root);
    if (root.graph)
        (cJSON_IsString(root.graph) ? load_named_graph : load_inline_graph)(file, options->cache, reporter, root.graph);
    if (file->cached) use_rig(file, file->cached->rig);
    if (!file->graph) return;
    if (root.root_joint && !options->cache->root_joint) use_root_joint(file, options->cache, reporter, root.root_joint);
    const scenario_context context = {file->rig, file->has_root_joint, options->use != INPUT_TO_RUN};
    file->scenario = read_scenario(reporter, &file->document.arena, &context, &root);
}

static void load_graph(input *file, graph_cache *graphs) {
    file->cached = find_cached_graph(graphs, file->path);
    if (!file->cached)
        file->cached = cache_graph_file(graphs, file->path, &file->bytes, &file->reports[REPORT_OF_GRAPH]);
    if (file->cached) use_rig(file, file->cached->rig);
}

static file_kind choose_kind(const ag_document *document, const input *file, const input_options *options) {
    const file_kind kind = kind_of_document(document, &file->bytes);
    if (kind != FILE_OTHER || options->may_pass_over) return kind;
    return options->use == INPUT_TO_TEST ? FILE_SCENARIO : FILE_GRAPH;
}

static bool load_lone_model(input *file, ag_reporter *reporter, const input_options *options) {
    file->is_model = options->use == INPUT_TO_VALIDATE;
    if (file->is_model)
        return check_lone_model(options->cache, file->path, &file->bytes, &file->reports[REPORT_OF_GRAPH]);
    ag_diagnose(reporter, AG_CODE_UNKNOWN_FORMAT, AG_NOWHERE,
                "this is a 3D model, and not a graph or a scenario: 'animgraph import' writes a graph for one");
    return false;
}

static bool has_engine_content(const input *file, const input_options *options) {
    return options->is_engine_file && (!options->may_pass_over || engine_format_of(file->path)) &&
           options->is_engine_file(ag_text_string(&file->bytes), file->bytes.bytes.count);
}

static bool accept_engine_file(input *file, ag_reporter *reporter, const input_options *options) {
    file->is_engine_file = options->is_engine_file != NULL;
    if (!file->is_engine_file)
        ag_diagnose(reporter, AG_CODE_UNKNOWN_FORMAT, AG_NOWHERE,
                    "this is %s: 'animgraph import' writes a graph for it", engine_format_of(file->path));
    return file->is_engine_file;
}

/* Spares a large graph from being parsed once to learn its kind and again to load it. */
static bool can_only_be_a_graph(const input *file, const input_options *options) {
    enum { LARGE_FILE_BYTES = 1 << 20 };
    const char *text = ag_text_string(&file->bytes);
    if (options->may_pass_over || options->use == INPUT_TO_TEST || strlen(text) < LARGE_FILE_BYTES) return false;
    return !strstr(text, scenario_keys.keys[SCENARIO_STEPS].name);
}

static bool is_link_to_foreign_file(const input *file, const input_options *options) {
    const bool is_linked = !names_a_descriptor(file->path) && (options->is_in_linked_folder || is_link(file->path));
    return is_linked && !may_quote(file->path, &file->bytes);
}

static bool refuse_link(input *file, ag_reporter *reporter, const input_options *options) {
    ag_document document = parse_quietly(ag_text_string(&file->bytes), file->bytes.bytes.count);
    file->is_passed_over = choose_kind(&document, file, options) == FILE_OTHER && !engine_format_of(file->path);
    ag_document_free(console_memory(), &document);
    if (!file->is_passed_over)
        ag_diagnose(
            reporter, AG_CODE_UNKNOWN_FORMAT, AG_NOWHERE,
            "a link leads to this file, which does not look like a graph or a scenario, so it is not quoted: if "
            "it is meant as one, validate it by its own name");
    return file->is_passed_over;
}

static bool load_json(input *file, ag_reporter *reporter, const input_options *options) {
    file_kind kind = FILE_GRAPH;
    if (!can_only_be_a_graph(file, options)) {
        file->document = ag_json_parse_with_repeats(reporter, ag_text_string(&file->bytes), file->bytes.bytes.count,
                                                    MOST_SCENARIO_DEPTH);
        kind = choose_kind(&file->document, file, options);
    }
    file->is_scenario = kind == FILE_SCENARIO;
    file->is_passed_over = kind == FILE_OTHER;
    if (file->is_scenario) {
        load_scenario(file, reporter, options);
    } else {
        /* The graph's loader parses the text again, and reports the same errors. */
        ag_reporter_finish(reporter, file->path, "", 0, NULL);
        *reporter = ag_reporter_start(console_memory());
        ag_document_free(console_memory(), &file->document);
        file->document = (ag_document){0};
        if (kind == FILE_GRAPH) load_graph(file, options->cache);
    }
    return file->graph || file->is_passed_over;
}

/* Returns whether there is something to use or to pass over. The content comes from one read, so it may be a pipe. */
static bool load(input *file, ag_reporter *reporter, const input_options *options) {
    file->is_passed_over = options->may_pass_over && is_large_and_foreign(file->path);
    if (file->is_passed_over) return true;
    if (!read_input(reporter, file->path, &file->bytes)) return false;
    if (!options->may_pass_over && ag_looks_like_model(file->bytes.bytes.items, file->bytes.bytes.count))
        return load_lone_model(file, reporter, options);
    if (has_engine_content(file, options)) return accept_engine_file(file, reporter, options);
    if (is_link_to_foreign_file(file, options)) return refuse_link(file, reporter, options);
    if (engine_format_of(file->path) && starts_unlike_a_graph(&file->bytes))
        return accept_engine_file(file, reporter, options);
    if (has_model_extension(file->path) && starts_unlike_a_graph(&file->bytes))
        return load_lone_model(file, reporter, options);
    return load_json(file, reporter, options);
}

input input_open(const char *path, const input_options *options) {
    input file = {.path = path,
                  .graph_path = path,
                  .has_root_joint = options->cache->root_joint != NULL,
                  .bytes = console_text(),
                  .cache = options->cache};
    ag_reporter reporter = ag_reporter_start(console_memory());
    const bool is_loaded = load(&file, &reporter, options);
    const char *text = file.document.text ? file.document.text : "";
    const bool is_clean = ag_reporter_finish(&reporter, path, text, file.document.size, &file.reports[REPORT_OF_FILE]);
    file.status = is_loaded && is_clean ? STATUS_FINE : STATUS_FAILED;
    for (size_t i = 0; i < REPORT_COUNT; i++)
        if (has_trouble(file.reports[i])) file.status = STATUS_TROUBLE;
    return file;
}

void input_close(input *file) {
    for (size_t i = 0; i < REPORT_COUNT; i++) ag_report_destroy(file->reports[i]);
    ag_rig_destroy(file->own_rig);
    source_free(&file->source);
    ag_document_free(console_memory(), &file->document);
    ag_text_free(&file->bytes);
}

input input_with_new_steps(const input *file, ag_text bytes) {
    input next = {.path = file->path,
                  .graph_path = file->graph_path,
                  .graph = file->graph,
                  .rig = file->rig,
                  .has_root_joint = file->has_root_joint,
                  .cached = file->cached,
                  .is_scenario = true,
                  .bytes = bytes,
                  .cache = file->cache};
    ag_reporter reporter = ag_reporter_start(console_memory());
    next.document = ag_json_parse(&reporter, ag_text_string(&bytes), bytes.bytes.count, MOST_SCENARIO_DEPTH);
    next.source = source_of(next.path, next.document.text, next.document.size);
    const scenario_root root =
        next.document.root ? read_scenario_root(&reporter, next.document.root) : (scenario_root){0};
    next.scenario =
        read_scenario(&reporter, &next.document.arena, &(scenario_context){next.rig, next.has_root_joint, true}, &root);
    const bool is_clean =
        ag_reporter_finish(&reporter, next.path, next.document.text, next.document.size, &next.reports[REPORT_OF_FILE]);
    next.status = is_clean ? STATUS_FINE : STATUS_FAILED;
    return next;
}

void input_replace(input *file, const input *with_new_steps) {
    ag_rig *own_rig = file->own_rig;
    file->own_rig = NULL;
    input_close(file);
    *file = *with_new_steps;
    file->own_rig = own_rig;
}

void input_write_diagnostics(const input *file) {
    for (size_t i = 0; i < REPORT_COUNT; i++) write_report(file->reports[i]);
}

exit_status with_input(const command_line *line, input_use use, const char *root_joint,
                       exit_status (*perform)(const command_line *line, const input *file)) {
    graph_cache graphs = {.options.skip_checks = use != INPUT_TO_VIEW, .root_joint = root_joint};
    input file = input_open(line->files[0], &(input_options){.use = use, .cache = &graphs});
    if (file.status != STATUS_FINE) input_write_diagnostics(&file);
    const exit_status status = file.status == STATUS_FINE ? perform(line, &file) : file.status;
    input_close(&file);
    graph_cache_free(&graphs);
    return status;
}
