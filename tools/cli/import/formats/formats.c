/* The table of formats. Finds which format the inputs are in, and runs its importer. */
#include "formats.h"

#include "base/hints.h"
#include "tree.h"
#include "json/gltf_container.h"

#include <string.h>

/* The first format that recognises a file gets it, so those with the loosest tests come last. */
static const import_format *const formats[] = {&gltf_format, &unity_format,  &cocos_format, &atlas_format,
                                               &ini_format,  &openra_format, NULL};

/* Compares only printable ASCII other than the space, so that neither the layout nor UTF-16 makes a difference. */
static bool starts_like(const char *bytes, size_t size, const char *start) {
    for (size_t at = 0; at < size && *start; at++)
        if (bytes[at] > ' ' && bytes[at] <= '~' && bytes[at] != *start++) return false;
    return !*start;
}

bool starts_like_unity(const char *bytes, size_t size) {
    return starts_like(bytes, size, "%YAML") || starts_like(bytes, size, "---!u!");
}

bool starts_like_state_machine(const char *bytes, size_t size) {
    return starts_like_unity(bytes, size) || starts_like(bytes, size, "[{\"__type__\":\"cc.animation.AnimationGraph");
}

/* An INI file starts with a bracket too. */
static bool starts_like_json(const char *text) {
    const char *start = text + strspn(text, " \t\r\n");
    if (*start == '[') return start[1 + strspn(start + 1, " \t\r\n")] == '{';
    return *start == '{' || *start == '/';
}

static void decode(import_source *source, const char *bytes, size_t size) {
    ag_document document = {.text = ""};
    source->is_text = ag_json_decode(&source->decoding, &document, bytes, size);
    source->text = job_copy(source->job, document.text, document.size);
    source->size = document.size;
    if (source->is_text && starts_like_json(source->text))
        source->json =
            ag_json_parse_with_repeats(&source->decoding, source->text, source->size, AG_MAX_JSON_DEPTH).root;
}

import_source *add_source(import_job *job, const char *path, const char *bytes, size_t size) {
    import_source *source = JOB_NEW(job, import_source, 1);
    const ag_reporter empty = ag_reporter_start(&job->memory);
    *source =
        (import_source){.job = job, .path = path, .text = "", .reporter = empty, .remarks = empty, .decoding = empty};
    if (ag_looks_like_model(bytes, size))
        add_model(source, bytes, size);
    else
        decode(source, bytes, size);
    JOB_PUSH(job, &job->result.files, const char *) = path;
    return JOB_PUSH(job, &job->sources, import_source *) = source;
}

import_source *add_named_file(import_job *job, const char *path) {
    ag_text bytes;
    if (!job_peek(job, path, AG_MAX_FILE_BYTES, &bytes)) return NULL;
    import_source *source = add_source(job, path, ag_text_string(&bytes), bytes.bytes.count);
    ag_text_free(&bytes);
    return source;
}

/* The arguments of import_add. */
typedef struct added_file {
    import_job *job;
    const char *path, *bytes;
    size_t size;
} added_file;

static void add_file(void *argument) {
    const added_file *file = argument;
    add_source(file->job, file->path, file->bytes, file->size);
}

void import_add(import_job *job, const char *path, const char *bytes, size_t size) {
    if (job->fatal_report) return;
    if (!job->first_path) job->first_path = path;
    if (!call_with_escape(&job->on_out_of_memory, add_file, &(added_file){job, path, bytes, size})) job_give_up(job);
}

static const import_format *format_of(const import_source *source) {
    for (size_t i = 0; formats[i]; i++)
        if (formats[i]->recognise(source)) return formats[i];
    return NULL;
}

static bool refuse_unknown(import_source *source) {
    import_job *job = source->job;
    job->failed = true;
    if (member_of(source->json, "nodes") && !member_of(source->json, "asset"))
        return refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source), "this is a graph already");
    if (!source->json) source->reporter = source->decoding;
    if (source->reporter.errors) return false;
    const char *names = "";
    for (size_t i = 0; formats[i]; i++) names = job_printf(job, "%s%s%s", names, i ? ", nor " : "", formats[i]->name);
    const char *start = source->text + strspn(source->text, " \t\r\n");
    if (!*start) return refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source), "the file is empty");
    return refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source), "this is not %s%s%s", names,
                  ag_conflict_hint(start, strlen(start)), ag_character_hint(start, strcspn(start, "{\r\n")).text);
}

/* `format` is that of the first input that was recognised, or NULL if none was. */
static void check_format(import_source *source, const import_format *format) {
    const import_format *own = format_of(source);
    if (!own && !(format && format->may_join && format->may_join(source))) refuse_unknown(source);
    if (own && format && own != format)
        refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source), "this is %s, and cannot be imported together with %s",
               own->name, format->name);
}

static void check_options(import_job *job, const import_format *format) {
    const import_options *wanted = &job->options;
    const struct {
        const char *name;
        unsigned use;
        bool given;
    } options[] = {{"--sheet-size", USES_SHEET_SIZE, wanted->sheet_size[0] > 0},
                   {"--fps", USES_FPS, wanted->frames_per_second > 0},
                   {"--unit", USES_UNIT, wanted->unit != NULL},
                   {"--tileset", USES_TILESET, wanted->tileset != NULL},
                   {"--frame-count", USES_FRAME_COUNT, wanted->frame_count_count > 0},
                   {"--era", USES_ERA, wanted->era != ERA_BY_CONTENT},
                   {"--project", USES_PROJECT, wanted->has_project_folder}};
    for (size_t i = 0; i < AG_COUNT(options); i++)
        if (options[i].given && !(format->uses & options[i].use))
            ag_diagnose(&job_source(job, 0)->reporter, AG_CODE_NO_EFFECT, AG_NOWHERE, "'%s' has no effect on %s",
                        options[i].name, format->name);
}

static void run(void *argument) {
    import_job *job = argument;
    const import_format *format = NULL;
    for (uint32_t i = 0; i < job->sources.count && !format; i++) format = format_of(job_source(job, i));
    for (uint32_t i = 0; i < job->sources.count; i++) check_format(job_source(job, i), format);
    if (format && !job->failed) {
        if (!job->options.validation) check_options(job, format);
        format->read(job);
    }
    finish_reports(job);
    if (job->failed) job->result.graphs.count = 0;
}

const import_result *import_run(import_job *job) {
    if (job->fatal_report) return &job->result;
    if (!call_with_escape(&job->on_out_of_memory, run, job)) job_give_up(job);
    return &job->result;
}
