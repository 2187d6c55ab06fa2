/* A job's diagnostics. Warnings wait until its end, so that their repeats can be counted. */
#include "job.h"

enum { STEPS_OF_A_WARNING = 16 };

typedef struct loss {
    ag_code code;
    place at;
    const char *message;
    uint32_t repeats;
} loss;

bool refuse(import_job *job, ag_code code, place at, const char *format, ...) {
    job->failed = true;
    if (ag_reporter_stopped(&at.source->reporter)) return false;
    /* What is inherited is met again in each heir. */
    const char *topic = job_printf(job, "%p %u %s", (void *)at.source, (unsigned)at.offset, format);
    if (!ag_names_claim(&job->memory, &job->topics, code, topic, 0)) return false;
    va_list arguments;
    va_start(arguments, format);
    ag_vdiagnose(&at.source->reporter, code, at.offset, format, arguments);
    va_end(arguments);
    return false;
}

static void AG_PRINTF(5, 0)
    note_loss(import_job *job, ag_code code, place at, const char *topic, const char *format, va_list arguments) {
    if (!job_spend(job, at, STEPS_OF_A_WARNING)) return;
    ag_text key = {&job->memory, {0}};
    ag_text_printf(&key, "%p %u %s %.500s", (void *)at.source, topic ? 0 : (unsigned)at.offset, format,
                   topic ? topic : "");
    const uint32_t index = ag_names_intern(&job->memory, &job->topics, code, ag_text_string(&key), job->losses.count);
    if (index == job->losses.count) {
        JOB_PUSH(job, &job->losses, loss) = (loss){code, at, job_vprintf(job, format, arguments), 0};
    } else {
        AG_ITEMS(job->losses, loss)[index].repeats++;
    }
    ag_text_free(&key);
}

void leave_out(import_job *job, place at, const char *topic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note_loss(job, AG_CODE_NOT_IMPORTED, at, topic, format, arguments);
    va_end(arguments);
}

void adjust(import_job *job, place at, const char *topic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note_loss(job, AG_CODE_ADJUSTED, at, topic, format, arguments);
    va_end(arguments);
}

void finish_reports(import_job *job) {
    for (uint32_t i = 0; i < job->sources.count; i++) {
        ag_reporter *reporter = &job_source(job, i)->reporter;
        job->failed |= reporter->errors > 0;
        if (job->options.validation) ag_allow_listed(reporter, job->options.validation->allow);
    }
    /* After an error nothing is written, so nothing is lost, and the errors should stand out. */
    for (uint32_t i = 0; i < job->losses.count && !job->failed; i++) {
        const loss *it = &AG_ITEMS(job->losses, loss)[i];
        const char *more = it->repeats ? job_printf(job, " (and %u more like it)", (unsigned)it->repeats) : "";
        ag_diagnose(&it->at.source->reporter, it->code, it->at.offset, "%s%s", it->message, more);
    }
    if (!job->failed && !job->result.graphs.count)
        refuse(job, AG_CODE_MISSING_KEY, whole_of(job_source(job, 0)), "there is no animation to import");
    for (uint32_t i = 0; i < job->sources.count; i++) {
        import_source *it = job_source(job, i);
        ag_reporter_finish(&it->reporter, it->path, it->text ? it->text : "", it->text_size,
                           AG_APPEND(&job->memory, &job->result.reports, ag_report *, 1));
    }
}
