/* A job's memory, its bound on the work, and its diagnostics. */
#include "job.h"

#include <string.h>

enum { MOST_STEPS = 1 << 22, MOST_MEBIBYTES = 512 };

/* The header of each allocation. All are in one list, so that they can be freed after a jump. */
typedef struct block {
    struct block *next, **link; /* what points to this block */
    size_t size, unused;        /* four words keep what follows aligned */
} block;

static void *try_to_allocate(size_t size, void *user) {
    import_job *job = user;
    size += sizeof(block);
    block *added = ag_allocate(&(ag_memory){ag_quota_allocator(&job->quota), false}, size);
    if (!added) return NULL;
    memset(added, 0, size);
    *added = (block){job->blocks, &job->blocks, size, 0};
    if (added->next) added->next->link = &added->next;
    job->blocks = added;
    return added + 1;
}

static void *allocate(size_t size, void *user) {
    void *memory = try_to_allocate(size, user);
    if (!memory) escape(((import_job *)user)->on_out_of_memory);
    return memory;
}

static void release(void *memory, size_t size, void *user) {
    (void)size;
    block *removed = (block *)memory - 1;
    *removed->link = removed->next;
    if (removed->next) removed->next->link = removed->link;
    ag_release(&(ag_memory){ag_quota_allocator(&((import_job *)user)->quota), false}, removed, removed->size);
}

static void release_all(import_job *job) {
    for (uint32_t i = 0; i < job->models.count; i++) {
        ag_model_destroy(AG_ITEMS(job->models, job_model)[i].model);
        ag_report_destroy(AG_ITEMS(job->models, job_model)[i].report);
    }
    job->models = (ag_array){0};
    while (job->blocks) release(job->blocks + 1, 0, job);
}

import_job *import_start(const import_options *options) {
    ag_memory source = {options->allocator, false};
    import_job *job = ag_allocate(&source, sizeof *job);
    if (!job) return NULL;
    *job = (import_job){.options = *options,
                        .quota = {source, (size_t)MOST_MEBIBYTES << 20, false},
                        .memory.allocator = {allocate, release, job},
                        .fallible_memory.allocator = {try_to_allocate, release, job}};
    return job;
}

void import_free(import_job *job) {
    if (!job) return;
    release_all(job);
    ag_release(&(ag_memory){job->options.allocator, false}, job, sizeof *job);
}

void job_give_up(import_job *job) {
    release_all(job);
    job->fallible_memory.failed = !job->quota.exceeded;
    ag_reporter reporter = ag_reporter_start(&job->fallible_memory);
    ag_diagnose(&reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %d MiB of memory for an import", MOST_MEBIBYTES);
    ag_reporter_finish(&reporter, job->first_path, "", 0, &job->fatal_report);
    job->result = (import_result){.reports = {&job->fatal_report, 1, 0}};
}

void *job_allocate(import_job *job, size_t size) { return allocate(size, job); }

char *job_copy(import_job *job, const char *text, size_t size) {
    return memcpy(job_allocate(job, size + 1), text, size);
}

char *job_strdup(import_job *job, const char *text) { return job_copy(job, text, strlen(text)); }

char *job_vprintf(import_job *job, const char *format, va_list arguments) {
    ag_text text = {&job->memory, {0}};
    ag_text_vprintf(&text, format, arguments);
    char *copy = job_copy(job, ag_text_string(&text), text.bytes.count);
    ag_text_free(&text);
    return copy;
}

char *job_printf(import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = job_vprintf(job, format, arguments);
    va_end(arguments);
    return text;
}

void **map_slot(import_job *job, job_map *map, const char *key) {
    const uint32_t index = ag_names_intern(&job->memory, &map->keys, 0, key, map->values.count);
    if (index == map->values.count) JOB_PUSH(job, &map->values, void *) = NULL;
    return &AG_ITEMS(map->values, void *)[index];
}

void *map_find(const job_map *map, const char *key) {
    const uint32_t index = ag_names_find(&map->keys, 0, key);
    return index < map->values.count ? AG_ITEMS(map->values, void *)[index] : NULL;
}

bool job_peek(import_job *job, const char *path, size_t most, ag_text *contents) {
    *contents = (ag_text){&job->fallible_memory, {0}};
    const bool exists = job->options.peek(path, most, contents);
    if (job->fallible_memory.failed) escape(job->on_out_of_memory);
    if (exists) JOB_PUSH(job, &job->result.files, const char *) = path;
    return exists;
}

const char *find_asset_path(const import_source *input, const char *id) {
    return input->job->options.find_asset(input->path, id, input->job->options.project);
}

bool job_spend(place at, uint64_t steps) {
    import_job *job = job_at(at);
    if (job->exhausted) return false;
    if (steps <= MOST_STEPS - job->spent) {
        job->spent += (size_t)steps;
        return true;
    }
    job->exhausted = true;
    return refuse(AG_CODE_LIMIT, at, "here the input grows past the limit of %d frames, keys and warnings", MOST_STEPS);
}

bool job_has_room_to_spare(const import_job *job) {
    return !job->exhausted && job->spent < MOST_STEPS / 2 && job->quota.left > ((size_t)MOST_MEBIBYTES << 20) / 2;
}

typedef struct import_warning {
    ag_code code;
    place at;
    const char *message;
    uint32_t repeats;
    bool is_remark;
} import_warning;

bool refuse(ag_code code, place at, const char *format, ...) {
    import_job *job = job_at(at);
    job->failed = true;
    if (ag_reporter_stopped(&at.source->reporter)) return false;
    /* A mistake in a shared or inherited part is met once for each use. */
    const char *topic = job_printf(job, "%p %u %s", (void *)at.source, (unsigned)at.offset, format);
    if (!ag_names_claim(&job->memory, &job->errors, code, topic, 0)) return false;
    va_list arguments;
    va_start(arguments, format);
    ag_vdiagnose(&at.source->reporter, code, at.offset, format, arguments);
    va_end(arguments);
    return false;
}

void forget_errors(import_job *job) {
    if (!job->failed || job->exhausted) return;
    for (uint32_t i = 0; i < job->sources.count; i++)
        if (job_source(job, i)->reporter.errors) job_source(job, i)->reporter = ag_reporter_start(&job->memory);
    job->errors = (ag_names){0};
    job->failed = false;
}

void warn_at(ag_code code, place at, const char *topic, const char *format, ...) {
    import_job *job = job_at(at);
    if (!job_spend(at, STEPS_OF_A_PART)) return;
    char *key = job_printf(job, "%p %d %u %s %.500s", (void *)at.source, job->is_remarking,
                           topic ? 0 : (unsigned)at.offset, format, topic ? topic : "");
    void **slot = map_slot(job, &job->warnings, key);
    ag_release(&job->memory, key, strlen(key) + 1);
    import_warning *first = *slot;
    if (first) {
        first->repeats++;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    *slot = first = JOB_NEW(job, import_warning, 1);
    *first = (import_warning){code, at, job_vprintf(job, format, arguments), 0, job->is_remarking};
    va_end(arguments);
}

void finish_reports(import_job *job) {
    for (uint32_t i = 0; i < job->sources.count; i++) {
        ag_reporter *reporter = &job_source(job, i)->reporter;
        job->failed |= reporter->errors > 0;
        if (job->options.validation) ag_allow_listed(reporter, job->options.validation->allow);
    }
    /* After an error nothing is written, so warnings of what is lost would only distract. */
    for (uint32_t i = 0; i < job->warnings.values.count && !job->failed; i++) {
        const import_warning *warning = AG_ITEMS(job->warnings.values, void *)[i];
        const char *more =
            warning->repeats ? job_printf(job, " (and %u more like it)", (unsigned)warning->repeats) : "";
        import_source *source = warning->at.source;
        ag_diagnose(warning->is_remark ? &source->remarks : &source->reporter, warning->code, warning->at.offset,
                    "%s%s", warning->message, more);
    }
    if (!job->failed && !job->result.graphs.count)
        refuse(AG_CODE_MISSING_KEY, whole_of(job_source(job, 0)), "there is no animation to import");
    for (uint32_t i = 0; i < job->sources.count; i++) {
        import_source *source = job_source(job, i);
        ag_reporter_finish(&source->reporter, source->path, source->text, source->size,
                           AG_APPEND(&job->memory, &job->result.reports, ag_report *, 1));
        ag_reporter_finish(&source->remarks, source->path, source->text, source->size,
                           AG_APPEND(&job->memory, &job->result.remarks, ag_report *, 1));
    }
}
