/* The steps of a load: check the options, read and parse the text, read each part of the root, pack the graph, search
 * it for warnings, and make the report. */
#include "base/file.h"
#include "base/float_mode.h"
#include "check/check.h"
#include "load/choices.h"
#include "load/clips.h"
#include "load/ik.h"
#include "load/nodes.h"
#include "load/rules.h"
#include "load/sheets.h"
#include "load/variables.h"

/* These two return what is wrong with the options, or NULL. */
static const char *check_clip_details(const ag_load_options *options) {
    if (options->clip_count && !options->clips) return "clip_count is not 0, but clips is NULL";
    for (size_t i = 0; i < options->clip_count; i++) {
        const ag_clip_details *clip = &options->clips[i];
        if (!clip->name) return "an item of clips has no name";
        if (!(clip->duration >= 0 && (double)clip->duration <= AG_LARGEST_MEASURE))
            return "an item of clips has a duration that is not from 0 to 1e15 seconds";
        if ((unsigned)clip->loop > AG_PLAY_ONCE) return "an item of clips has a loop that is no ag_looping";
        if (clip->pose && clip->duration > 0) return "an item of clips is a pose, but has a duration";
    }
    return NULL;
}

static const char *check_options(const ag_load_options *options) {
    if (!options->allocator.allocate != !options->allocator.release) return "the allocator needs both its functions";
    if (options->max_playbacks > AG_MAX_PLAYBACKS) return "max_playbacks is above 8";
    if (options->replacement_count && !options->replacements)
        return "replacement_count is not 0, but replacements is NULL";
    for (size_t i = 0; i < options->replacement_count; i++)
        if (!options->replacements[i].name || !options->replacements[i].replacement)
            return "an item of replacements lacks a name";
    return check_clip_details(options);
}

/* This comes first, because the keys of a later version would give misleading errors. */
static bool check_version(ag_loader *loader, const cJSON *root) {
    const cJSON *version = cJSON_IsObject(root) ? cJSON_GetObjectItemCaseSensitive(root, "version") : NULL;
    if (!version) return true;
    const double number = ag_number_or(version, AG_FORMAT_VERSION);
    if (number > AG_FORMAT_VERSION)
        ag_diagnose_at(
            loader, AG_CODE_UNSUPPORTED_VERSION, version,
            "this graph is of version %s, and animgraph %s reads up to version %d: it needs a later animgraph",
            ag_format_double(number).text, ag_version(), AG_FORMAT_VERSION);
    if (number == 0) ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, version, "versions count from 1");
    return number <= AG_FORMAT_VERSION;
}

/* Whether the declarations under a key have the wrong type, or may stand under a wrong key such as `parameters`. */
static bool are_broken(const ag_fields *root, unsigned key) {
    if (ag_is_given(root, key)) return !root->values[key];
    for (const cJSON *member = root->object->child; member; member = member->next)
        if (cJSON_IsObject(member) && !ag_is_accepted(root, member)) return true;
    return false;
}

static void load_root(ag_loader *loader, const cJSON *root) {
    ag_fields fields;
    if (!check_version(loader, root) || !ag_read_fields(loader->reporter, root, &ag_root_keys, &fields)) return;
    loader->header.metadata = ag_read_metadata(loader, &fields, ag_json_offset(root));
    loader->reporter->allowed |= ag_allowed_by(&fields);
    loader->variables_broken = are_broken(&fields, AG_ROOT_VARIABLES);
    ag_load_variables(loader, fields.values[AG_ROOT_VARIABLES]);
    loader->sheets_broken = are_broken(&fields, AG_ROOT_SHEETS);
    ag_load_sheets(loader, fields.values[AG_ROOT_SHEETS]);
    ag_load_model(loader, &fields);
    ag_load_clips(loader, fields.values[AG_ROOT_CLIPS]);
    ag_load_variants(loader, fields.values[AG_ROOT_VARIANTS]);
    ag_load_layers(loader, &fields);
    ag_load_ik(loader, fields.values[AG_ROOT_IK]);
    ag_load_rules(loader, fields.values[AG_ROOT_RULES]);
    ag_check_replacements(loader);
    ag_make_equipment(loader);
    ag_prepare_trees(loader);
    ag_add_further_choices(loader);
}

#define FREE_TABLE(name, type) ag_array_free(loader->memory, &loader->name);

static void free_loader(ag_loader *loader) {
    AG_TABLES(FREE_TABLE)
    ag_array *const scratch[] = {&loader->declared,     &loader->authored_durations, &loader->layouts,
                                 &loader->regions,      &loader->deferred,           &loader->points,
                                 &loader->frame_origins};
    for (size_t i = 0; i < AG_COUNT(scratch); i++) ag_array_free(loader->memory, scratch[i]);
    ag_free_atlases(loader);
    ag_names_free(loader->memory, &loader->names);
    ag_names_free(loader->memory, &loader->own_names);
    ag_text_free(&loader->path);
}

static const ag_file_system *files_of(const ag_load_options *options, const ag_load_hooks *hooks) {
    return options->files.open || !hooks ? &options->files : hooks->files;
}

static ag_graph *load_document(ag_reporter *reporter, const cJSON *root, const char *path,
                               const ag_load_options *options, ag_load_hooks *hooks) {
    ag_loader loader = {.memory = reporter->memory,
                        .reporter = reporter,
                        .options = options,
                        .file = path ? path : options->file_name,
                        .files = files_of(options, hooks),
                        .hooks = hooks,
                        .path = {reporter->memory, {0}}};
    /* A choice without a motion points at this one, which is read but never sampled. */
    if (ag_add_motions(&loader, 1) && ag_add_motion_details(&loader, 1)) load_root(&loader, root);
    ag_graph *graph = reporter->errors || ag_stopped(&loader) ? NULL : ag_pack(&loader);
    free_loader(&loader);
    return graph;
}

/* To the loader, the end of the quota looked like running out of memory. This starts the report again. */
static void report_quota(ag_reporter *reporter) {
    ag_reporter old = *reporter;
    *reporter = ag_reporter_start(old.memory);
    reporter->memory->failed = false;
    for (uint32_t i = 0; i < old.path_offsets.count; i++)
        ag_note_file(reporter, ag_names_text(&old.paths, AG_ITEMS(old.path_offsets, uint32_t)[i]));
    ag_reporter_finish(&old, "", "", 0, NULL);
    ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %d MiB of memory for loading",
                AG_MAX_LOAD_MEBIBYTES);
}

/* The quota bounds whatever has no limit of its own. The graph outlives it, and is handed to the game's allocator. */
static ag_graph *load_within_quota(ag_reporter *reporter, ag_document *document, const char *path,
                                   const ag_file_bytes *file, const ag_load_options *options, ag_load_hooks *hooks) {
    ag_memory *memory = reporter->memory;
    ag_quota quota = {*memory, (size_t)AG_MAX_LOAD_MEBIBYTES << 20, false};
    memory->allocator = ag_quota_allocator(&quota);
    *document = ag_json_parse(reporter, file->bytes, file->size, AG_MAX_JSON_DEPTH);
    ag_graph *graph = document->root ? load_document(reporter, document->root, path, options, hooks) : NULL;
    memory->allocator = quota.source.allocator;
    if (graph) ((ag_graph_owner *)(void *)graph - 1)->allocator = memory->allocator;
    if (quota.exceeded) report_quota(reporter);
    return graph;
}

ag_graph *ag_load_graph(const char *path, const char *text, size_t size, const ag_load_options *options,
                        ag_load_hooks *hooks, ag_report **report) {
    static const ag_load_options defaults = {0};
    if (!options) options = &defaults;
    const ag_float_mode host = ag_enter_float_mode();
    const char *problem = path || text ? check_options(options) : "the path or the text is NULL";
    const bool has_allocator = options->allocator.allocate && options->allocator.release;
    ag_memory memory = {has_allocator ? options->allocator : defaults.allocator, false};
    ag_reporter reporter = ag_reporter_start(&memory);
    ag_document document = {0};
    ag_allow_listed(&reporter, options->allow);
    if (problem) ag_diagnose(&reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "%s", problem);
    ag_file_bytes file = {.bytes = text, .size = size};
    if (path && !reporter.errors) file = ag_open_file(&reporter, files_of(options, hooks), path, AG_MAX_FILE_BYTES);
    const bool has_text = !reporter.errors && !memory.failed;
    ag_graph *graph = has_text ? load_within_quota(&reporter, &document, path, &file, options, hooks) : NULL;
    if (graph && hooks) hooks->use_graph(hooks, &reporter, graph);
    if (graph && report && !options->skip_checks) ag_check_graph(graph, &reporter, options->check_budget);
    const char *name = options->file_name ? options->file_name : path ? path : "<memory>";
    if (!ag_reporter_finish(&reporter, name, document.text, document.size, report)) {
        ag_graph_destroy(graph);
        graph = NULL;
    }
    ag_document_free(&memory, &document);
    ag_close_file(&file);
    ag_leave_float_mode(host);
    return graph;
}

ag_graph *ag_graph_load_file(const char *path, const ag_load_options *options, ag_report **report) {
    return ag_load_graph(path, NULL, 0, options, NULL, report);
}

ag_graph *ag_graph_load_memory(const void *text, size_t size, const ag_load_options *options, ag_report **report) {
    return ag_load_graph(NULL, text || size ? text : "", size, options, NULL, report);
}
