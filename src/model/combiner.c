/* Puts the diagnostics of ag_model_combine at their places. */
#include "model/combiner.h"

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
