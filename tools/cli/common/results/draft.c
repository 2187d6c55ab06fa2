#include "draft.h"

static ag_diagnostic unplaced(ag_severity severity, const char *code, const char *path, const char *message) {
    return (ag_diagnostic){.code = code,
                           .message = message,
                           .file = path,
                           .excerpt = "",
                           .severity = severity,
                           .node = AG_NONE,
                           .transition = AG_NONE};
}

static void place(ag_diagnostic *it, const source_file *in, uint32_t offset) {
    const ag_place found = place_at(in, offset);
    it->line = found.line;
    it->column = found.column;
}

void remark_start(remark *it, ag_severity severity, const char *code, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    it->head = unplaced(severity, code, path, keep_text_list(&it->arena, format, arguments));
    va_end(arguments);
}

void remark_place(remark *it, const source_file *in, uint32_t offset) { place(&it->head, in, offset); }

/* The excerpt is borrowed from a report, so that it is cut as the library's are. */
void remark_quote(remark *it, const source_file *in, uint32_t offset) {
    remark_place(it, in, offset);
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_diagnose(&reporter, AG_CODE_SYNTAX, offset, "%s", it->head.message);
    ag_report *report;
    ag_reporter_finish(&reporter, in->path, in->text, in->size, &report);
    size_t count;
    const ag_diagnostic *quoted = ag_report_diagnostics(report, &count);
    if (count) {
        it->head.excerpt = keep_text(&it->arena, "%s", quoted->excerpt);
        it->head.excerpt_offset = quoted->excerpt_offset;
    }
    ag_report_destroy(report);
}

void remark_note(remark *it, const source_file *in, uint32_t offset, ag_text *message) {
    ag_diagnostic *note = ag_arena_take(console_memory(), &it->arena, sizeof *note);
    if (note) {
        *note =
            unplaced(AG_SEVERITY_NOTE, it->head.code, in->path, keep_text(&it->arena, "%s", ag_text_string(message)));
        place(note, in, offset);
        (it->last_note ? it->last_note : &it->head)->related = note;
        it->last_note = note;
    }
    ag_text_free(message);
}

void remark_deliver(remark *it, results *to) {
    results_add(to, &it->head);
    ag_arena_free(console_memory(), &it->arena);
}
