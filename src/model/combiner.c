/* The working memory of ag_model_combine, and the places of its diagnostics. */
#include "model/combiner.h"

void *ag_pool_take(ag_pool *pool, uint64_t size) {
    if (ag_reporter_stopped(pool->reporter)) return NULL;
    pool->bytes += size;
    if (pool->bytes <= pool->budget) return ag_arena_take(pool->reporter->memory, &pool->arena, (size_t)size);
    ag_report_over_budget(pool->reporter, (size_t)pool->budget);
    return NULL;
}

void ag_pool_clear(ag_pool *pool) {
    ag_arena_free(pool->reporter->memory, &pool->arena);
    *pool = (ag_pool){.reporter = pool->reporter, .budget = pool->budget};
}

static void add_library_name(const ag_combiner *job, uint32_t library, ag_text *message) {
    const char *file_name = job->combination->libraries[library].file_name;
    if (file_name)
        ag_text_printf(message, "in '%s': ", file_name);
    else
        ag_text_printf(message, "in libraries[%u]: ", (unsigned)library);
}

void ag_diagnose_subject(ag_combiner *job, ag_code code, ag_subject subject, const char *format, ...) {
    ag_text message = {job->reporter->memory, {0}};
    if (subject.kind == AG_SUBJECT_LIBRARY || subject.kind == AG_SUBJECT_JOINT_FROM ||
        subject.kind == AG_SUBJECT_JOINT_TO)
        add_library_name(job, subject.item, &message);
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(&message, format, arguments);
    va_end(arguments);
    const uint32_t place = job->locator ? job->locator->locate(subject, job->locator->user) : AG_NOWHERE;
    ag_diagnose(job->reporter, code, place, "%s", ag_text_string(&message));
    ag_text_free(&message);
}
