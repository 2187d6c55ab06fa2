/* Routes diagnostics and lines to the chosen format, and builds the command's own diagnostics. */
#include "results.h"

#include "common/diagnostics.h"
#include "common/output.h"

#include <string.h>

const char *const format_names[] = {[FORMAT_TEXT] = "text",     [FORMAT_JSON] = "json",   [FORMAT_SARIF] = "sarif",
                                    [FORMAT_GITHUB] = "github", [FORMAT_JUNIT] = "junit", NULL};

/* The writer of each format that is one document. It is NULL for the formats that are made of lines. */
static void (*const documents[])(ag_text *, const results *) = {
    [FORMAT_JSON] = add_json_results, [FORMAT_SARIF] = add_sarif_results, [FORMAT_JUNIT] = add_junit_results};

results results_start(const char *command_name, result_format format, const char *output) {
    const bool is_file = output && strcmp(output, "-") != 0;
    return (results){
        .command = command_name, .output = is_file ? output : NULL, .format = format, .lines = console_text()};
}

/* Whether the lines go to standard output. With a document they do so only if that goes to a file, and without one
 * only if they do not go to a file themselves. */
static bool prints_lines(const results *it) { return !documents[it->format] == !it->output; }

static void print_lines(results *it, FILE *stream) {
    if (prints_lines(it))
        console_write(stream, &it->lines);
    else if (documents[it->format])
        ag_text_free(&it->lines);
}

static void copy_diagnostic(results *it, ag_diagnostic *to, const ag_diagnostic *from) {
    *to = *from; /* the code is static */
    to->message = keep_text(&it->arena, "%s", from->message);
    to->file = keep_text(&it->arena, "%s", from->file);
    to->excerpt = keep_text(&it->arena, "%s", from->excerpt);
    ag_diagnostic *note = from->related ? ag_arena_take(console_memory(), &it->arena, sizeof *note) : NULL;
    if (note) copy_diagnostic(it, note, from->related);
    to->related = note;
}

static void results_add(results *it, const ag_diagnostic *diagnostic) {
    it->errors += diagnostic->severity == AG_SEVERITY_ERROR;
    it->warnings += diagnostic->severity == AG_SEVERITY_WARNING;
    ag_diagnostic *kept =
        documents[it->format] ? AG_APPEND(console_memory(), &it->diagnostics, ag_diagnostic, 1) : NULL;
    if (kept) copy_diagnostic(it, kept, diagnostic);
    FILE *stream = it->format != FORMAT_GITHUB && is_trouble(diagnostic) ? stderr : stdout;
    if (it->format == FORMAT_GITHUB)
        add_github_annotation(&it->lines, diagnostic);
    else
        add_diagnostic(&it->lines, diagnostic, prints_lines(it) && takes_colour(stream));
    print_lines(it, stream);
}

void results_add_report(results *it, const ag_report *report, bool with_warnings) {
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++)
        if (with_warnings || diagnostics[i].severity == AG_SEVERITY_ERROR) results_add(it, &diagnostics[i]);
    const uint32_t left_out = with_warnings ? (uint32_t)ag_report_left_out(report) : 0;
    if (left_out) results_print(it, STYLE_PLAIN, "", "and %u more warnings", (unsigned)left_out);
    it->warnings += left_out;
}

void results_add_file(results *it, file_result given) {
    given.path = keep_text(&it->arena, "%s", given.path);
    given.detail = keep_text(&it->arena, "%s", given.detail);
    given.first_diagnostic = it->attributed_count;
    given.diagnostic_count = it->diagnostics.count - it->attributed_count;
    it->attributed_count = it->diagnostics.count;
    if (CONSOLE_PUSH(&it->files, file_result, given)) it->outcomes[given.outcome]++;
}

void results_add_coverage(results *it, coverage_count count) {
    count.path = keep_text(&it->arena, "%s", count.path);
    CONSOLE_PUSH(&it->coverage, coverage_count, count);
}

void results_print(results *it, text_style of_label, const char *label, const char *format, ...) {
    add_styled(&it->lines, label, of_label, *label && prints_lines(it) && takes_colour(stdout));
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(&it->lines, format, arguments);
    va_end(arguments);
    ag_text_add(&it->lines, "\n");
    print_lines(it, stdout);
}

exit_status results_finish(results *it) {
    if (documents[it->format]) documents[it->format](&it->lines, it);
    const exit_status status = write_output(it->output, &it->lines);
    results_free(it);
    return status;
}

void results_free(results *it) {
    ag_text_free(&it->lines);
    ag_array_free(console_memory(), &it->diagnostics);
    ag_array_free(console_memory(), &it->files);
    ag_array_free(console_memory(), &it->coverage);
    ag_arena_free(console_memory(), &it->arena);
}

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

diagnostic_draft draft_start(ag_severity severity, const char *code, const char *path, const char *format, ...) {
    diagnostic_draft it = {0};
    va_list arguments;
    va_start(arguments, format);
    it.head = unplaced(severity, code, path, keep_text_list(&it.arena, format, arguments));
    va_end(arguments);
    return it;
}

void draft_set_place(diagnostic_draft *it, const source_file *in, uint32_t offset) { place(&it->head, in, offset); }

/* Takes the excerpt from a temporary report, so that a long line is cut in the same way as in the library's
 * diagnostics. */
void draft_quote(diagnostic_draft *it, const source_file *in, uint32_t offset) {
    draft_set_place(it, in, offset);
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

void draft_add_note(diagnostic_draft *it, const source_file *in, uint32_t offset, ag_text *message) {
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

void draft_finish(diagnostic_draft *it, results *to) {
    results_add(to, &it->head);
    ag_arena_free(console_memory(), &it->arena);
}
