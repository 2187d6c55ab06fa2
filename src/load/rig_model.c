/* Loads the glTF files that a graph names, combines them, and puts their diagnostics at places in the graph. */
#include "load/rig_model.h"

#include "base/file.h"
#include "load/model_cache.h"
#include "model/build.h"
#include "json/gltf_container.h"
#include "json/keys.h"

#include <string.h>

/* A file that fails is not cached, so this bounds the time that a list of such files can take. */
enum { MOST_FAILED_FILES = 20 };

typedef struct model_maker {
    ag_reporter *reporter;
    const ag_model_request *request;
    const char *graph_file; /* or NULL */
    ag_model_options options;
    ag_model_cache *cache; /* for the files */
    ag_arena arena;        /* holds the combination */
} model_maker;

#define TAKE(maker, type, count) AG_TAKE((maker)->reporter->memory, &(maker)->arena, type, count)

/* ---- Files ---- */

/* A report covers one file, so a model's errors are repeated at its path in the graph. */
static void forward_errors(ag_reporter *reporter, const ag_report *report, const cJSON *path, const char *what) {
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (const ag_diagnostic *diagnostic = diagnostics; diagnostic < diagnostics + count; diagnostic++) {
        if (diagnostic->severity != AG_SEVERITY_ERROR) continue;
        const ag_code code = ag_find_code(diagnostic->code);
        if (code == AG_CODE_OUT_OF_MEMORY)
            reporter->memory->failed = true;
        else if (diagnostic->line)
            ag_diagnose(reporter, code, ag_json_offset(path), "in %s, at %s:%u:%u: %s", what, diagnostic->file,
                        (unsigned)diagnostic->line, (unsigned)diagnostic->column, diagnostic->message);
        else
            ag_diagnose(reporter, code, ag_json_offset(path), "in %s '%s': %s", what, diagnostic->file,
                        diagnostic->message);
    }
}

/* A graph may name any file as a model. A syntax error quotes the file, so it must not be passed on unless it is
 * glTF. */
static bool would_quote_foreign_file(const model_maker *maker, const ag_report *report, const char *path) {
    size_t count;
    const ag_diagnostic *first = ag_report_diagnostics(report, &count);
    if (!count || !first->line || ag_find_code(first->code) != AG_CODE_SYNTAX) return false;
    ag_memory memory = {maker->options.allocator, false}; /* the reporter's has a quota that a model may exceed */
    ag_reporter silent = ag_reporter_start(&memory);
    ag_file_bytes file = ag_open_file(&silent, &maker->options.files, path, AG_MAX_MODEL_BYTES);
    const bool is_foreign = file.size && !ag_looks_like_model(file.bytes, file.size);
    ag_close_file(&file);
    ag_reporter_finish(&silent, "", "", 0, NULL);
    maker->reporter->memory->failed |= memory.failed;
    return is_foreign;
}

/* `what` names the file's role in a message. */
static const ag_model *load_file(const model_maker *maker, const ag_model_options *options, const cJSON *path,
                                 const char *what) {
    ag_reporter *reporter = maker->reporter;
    ag_text full = {reporter->memory, {0}};
    ag_add_path_beside(&full, maker->graph_file, path->valuestring);
    ag_report *errors = NULL;
    const ag_model *model = ag_reporter_stopped(reporter)
                                ? NULL
                                : ag_cached_file(maker->cache, reporter, ag_text_string(&full), options, &errors);
    if (would_quote_foreign_file(maker, errors, ag_text_string(&full)))
        ag_diagnose(reporter, AG_CODE_SYNTAX, ag_json_offset(path), "in %s '%s': this is not glTF", what,
                    ag_text_string(&full));
    else if (errors)
        forward_errors(reporter, errors, path, what);
    ag_report_destroy(errors);
    ag_text_free(&full);
    return model;
}

/* ---- The combination ---- */

/* The file's name, without its folders and its extension. */
static const char *stem_of(model_maker *maker, const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    const char *dot = strrchr(path, '.');
    const size_t length = dot ? (size_t)(dot - path) : strlen(path);
    char *stem = TAKE(maker, char, length + 1);
    if (!stem) return NULL;
    memcpy(stem, path, length);
    stem[length] = 0;
    return stem;
}

static ag_library describe_library(model_maker *maker, const ag_animation_file *file, const ag_model *model) {
    const uint32_t count = ag_json_count(file->joints);
    ag_joint_match *matches = TAKE(maker, ag_joint_match, count);
    uint32_t filled = 0;
    for (const cJSON *match = matches && count ? file->joints->child : NULL; match; match = match->next)
        matches[filled++] = (ag_joint_match){match->string, match->valuestring};
    return (ag_library){.model = model,
                        .file_name = file->path->valuestring,
                        .animation_name = stem_of(maker, file->path->valuestring),
                        .prefix = file->prefix ? file->prefix->valuestring : NULL,
                        .joints = matches,
                        .joint_count = filled};
}

static uint64_t bytes_of(const ag_model *model) {
    uint64_t bytes = model->pose_bytes;
    for (ag_animation id = 0; id < ag_animation_count(model); id++) bytes += model->animations[id].bytes;
    return bytes;
}

/* Returns NULL if any file fails. All are in memory at once, so together they are held to the limit of one. */
static const ag_library *load_libraries(model_maker *maker) {
    const ag_animation_file *files = maker->request->files.items;
    ag_library *libraries = TAKE(maker, ag_library, maker->request->files.count);
    ag_model_options options = maker->options;
    options.file_name = NULL; /* The game's name for the model does not fit these files. */
    uint32_t failures = 0;
    uint64_t bytes = 0;
    for (uint32_t i = 0; libraries && i < maker->request->files.count && failures < MOST_FAILED_FILES; i++) {
        const ag_model *model = load_file(maker, &options, files[i].path, "the animations");
        libraries[i] = describe_library(maker, &files[i], model);
        failures += !model;
        bytes += model ? bytes_of(model) : 0;
        if (bytes <= ag_model_budget(&options)) continue;
        ag_diagnose(maker->reporter, AG_CODE_LIMIT, ag_json_offset(files[i].path),
                    "the limit is %u MiB of keys in all files of animations; the option max_megabytes changes it",
                    (unsigned)(ag_model_budget(&options) >> 20));
        return NULL;
    }
    return failures ? NULL : libraries;
}

static const ag_derived_animation *describe_parts(model_maker *maker) {
    const ag_clip_part *parts = maker->request->parts.items;
    ag_derived_animation *derived = TAKE(maker, ag_derived_animation, maker->request->parts.count);
    for (uint32_t i = 0; derived && i < maker->request->parts.count; i++) {
        const ag_clip_part *part = &parts[i];
        derived[i] =
            (ag_derived_animation){.name = part->clip->string,
                                   .animation = part->animation ? part->animation->valuestring : part->clip->string,
                                   .start = (float)ag_number_or(part->start, 0),
                                   .end = (float)ag_number_or(part->end, 0),
                                   .has_end = part->end != NULL,
                                   .ping_pong = part->ping_pong};
    }
    return derived;
}

static uint32_t locate_in_file(const ag_animation_file *file, ag_subject subject) {
    if (subject.kind == AG_SUBJECT_LIBRARY) return ag_json_offset(file->path);
    const cJSON *match = cJSON_GetArrayItem(file->joints, (int)subject.match);
    return subject.kind == AG_SUBJECT_JOINT_FROM ? ag_json_key_offset(match) : ag_json_offset(match);
}

static uint32_t locate_in_part(const ag_clip_part *part, ag_subject subject) {
    const cJSON *value = subject.kind == AG_SUBJECT_START ? part->start
                         : subject.kind == AG_SUBJECT_END ? part->end
                                                          : part->animation;
    return value ? ag_json_offset(value) : ag_json_key_offset(part->clip);
}

static uint32_t locate(ag_subject subject, void *user) {
    const ag_model_request *request = ((const model_maker *)user)->request;
    switch (subject.kind) {
    case AG_SUBJECT_LIBRARY:
    case AG_SUBJECT_JOINT_FROM:
    case AG_SUBJECT_JOINT_TO:
        return locate_in_file(AG_ITEMS(request->files, ag_animation_file) + subject.item, subject);
    case AG_SUBJECT_DERIVED:
    case AG_SUBJECT_START:
    case AG_SUBJECT_END: return locate_in_part(AG_ITEMS(request->parts, ag_clip_part) + subject.item, subject);
    default: return ag_json_offset(request->path ? request->path : request->root);
    }
}

/* The files are loaded even without a body, so that one load reports, and lists, all that are missing. */
static const ag_model *combine(model_maker *maker, const ag_model *body, ag_model_cache *cache) {
    const ag_library *libraries = load_libraries(maker);
    const ag_combination combination = {.body = body,
                                        .libraries = libraries,
                                        .derived = describe_parts(maker),
                                        .library_count = maker->request->files.count,
                                        .derived_count = maker->request->parts.count,
                                        .root_joint = maker->request->root_joint};
    if (!body || !libraries || ag_reporter_stopped(maker->reporter)) return NULL;
    return ag_cached_combination(cache, maker->reporter, &combination, &maker->options, &(ag_locator){locate, maker});
}

const ag_model *ag_make_rig_model(ag_reporter *reporter, const ag_model_request *request, const ag_rig_options *options,
                                  const char *graph_file, ag_model **own_model) {
    if (!options->model && !request->path) return NULL;
    model_maker maker = {reporter, request, graph_file, options->model_file, options->cache, {0}};
    if (maker.options.max_error_mm == 0) maker.options.max_error_mm = request->max_error_mm;
    ag_allocator *allocator = &maker.options.allocator;
    if (!allocator->allocate && !allocator->release) *allocator = options->graph.allocator;
    ag_model_cache own_cache = ag_model_cache_start(&(ag_model_cache_options){.allocator = options->graph.allocator});
    if (!maker.cache) maker.cache = &own_cache;

    const ag_model *model = options->model;
    if (!model) model = load_file(&maker, &maker.options, request->path, "the model");
    /* The game's model need not last as long as its cache, so what is made from that is not kept there. */
    if (request->files.count || request->parts.count)
        model = combine(&maker, model, options->model ? &own_cache : maker.cache);
    *own_model = ag_model_cache_take(&own_cache, model);
    ag_model_cache_clear(&own_cache);
    ag_arena_free(reporter->memory, &maker.arena);
    return model;
}
