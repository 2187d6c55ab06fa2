/* The table of formats. Finds which format the inputs are in, and runs its importer. */
#include "formats.h"

#include "base/hints.h"
#include "tree.h"
#include "json/gltf_container.h"

#include <string.h>

/* The first format that recognises a file gets it, so those with the loosest tests come last. */
static const import_format *const formats[] = {&gltf_format, &unity_format,  &cocos_format, &atlas_format,
                                               &ini_format,  &openra_format, NULL};

file_start start_of(const char *bytes, size_t size) {
    file_start start = {""};
    for (size_t at = 0, kept = 0; at < size && kept + 1 < sizeof start.text; at++)
        if (bytes[at] > ' ' && bytes[at] <= '~') start.text[kept++] = bytes[at];
    return start;
}

const char *state_machine_kind(const char *bytes, size_t size) {
    if (starts_like_unity(bytes, size)) return unity_format.name;
    return starts_like_cocos(bytes, size) ? cocos_format.name : NULL;
}

/* An INI file starts with a bracket too. */
static bool starts_like_json(const char *text) {
    const char *start = text + strspn(text, " \t\r\n");
    if (*start == '[') return start[1 + strspn(start + 1, " \t\r\n")] == '{';
    return *start == '{' || *start == '/';
}

/* Sets the source's `text` and `json`. It runs silently at first, and again with the source's own reporter if no format
 * takes the file, to say what is wrong with it. */
static void decode(import_job *job, import_source *source, ag_reporter *reporter) {
    ag_document document = {.text = ""};
    const bool is_text = ag_json_decode(reporter, &document, source->bytes, source->size);
    const char *text = job_copy(job, document.text, document.size);
    if (is_text && starts_like_json(text))
        source->json = ag_json_parse_with_repeats(reporter, text, document.size, AG_MAX_JSON_DEPTH).root;
    if (is_text || reporter == &source->reporter) {
        source->text = text;
        source->text_size = document.size;
    }
}

import_source *add_source(import_job *job, const char *path, const char *bytes, size_t size) {
    import_source *source = JOB_NEW(job, import_source, 1);
    *source = (import_source){.job = job, .path = path, .bytes = "", .reporter = ag_reporter_start(&job->memory)};
    if (ag_looks_like_model(bytes, size)) {
        add_model(job, source, bytes, size);
    } else {
        source->bytes = job_copy(job, bytes, size);
        source->size = size;
        ag_reporter silent = ag_reporter_start(&job->memory);
        decode(job, source, &silent);
    }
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

void import_add(import_job *job, const char *path, const char *bytes, size_t size) {
    if (job->fatal_report) return;
    if (!job->first_path) job->first_path = path;
    if (setjmp(job->on_out_of_memory))
        job_give_up(job);
    else
        add_source(job, path, bytes, size);
}

static const import_format *format_of(const import_source *source) {
    for (size_t i = 0; formats[i]; i++)
        if (formats[i]->recognise(source)) return formats[i];
    return NULL;
}

static bool refuse_unknown(import_job *job, import_source *source) {
    job->failed = true;
    if (member_of(source->json, "nodes") && !member_of(source->json, "asset"))
        return refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source), "this is a graph already");
    if (!source->json) decode(job, source, &source->reporter);
    if (source->reporter.errors) return false;
    const char *names = "";
    for (size_t i = 0; formats[i]; i++) names = job_printf(job, "%s%s%s", names, i ? ", nor " : "", formats[i]->name);
    const char *start = source->text + strspn(source->text, " \t\r\n");
    if (!*start) return refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source), "the file is empty");
    return refuse(AG_CODE_UNKNOWN_FORMAT, whole_of(source), "this is not %s%s%s", names,
                  ag_conflict_hint(start, strlen(start)), ag_character_hint(start, strcspn(start, "{\r\n")).text);
}

/* `format` is that of the first input that was recognised, or NULL if none was. */
static void check_format(import_job *job, import_source *source, const import_format *format) {
    const import_format *own = format_of(source);
    if (!own && !(format && format->may_join && format->may_join(source))) refuse_unknown(job, source);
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

static void run(import_job *job) {
    const import_format *format = NULL;
    for (uint32_t i = 0; i < job->sources.count && !format; i++) format = format_of(job_source(job, i));
    for (uint32_t i = 0; i < job->sources.count; i++) check_format(job, job_source(job, i), format);
    if (format && !job->failed) {
        if (!job->options.validation) check_options(job, format);
        format->read(job);
    }
    finish_reports(job);
    if (job->failed) job->result.graphs.count = 0;
}

const import_result *import_run(import_job *job) {
    if (job->fatal_report) return &job->result;
    if (setjmp(job->on_out_of_memory))
        job_give_up(job);
    else
        run(job);
    return &job->result;
}
