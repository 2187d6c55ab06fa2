/* Routes diagnostics and lines to the chosen format, and builds the command's own diagnostics. */
#include "results.h"

#include "common/diagnostics.h"
#include "common/output.h"

#include <string.h>

const char *const format_names[] = {[FORMAT_TEXT] = "text",     [FORMAT_JSON] = "json",   [FORMAT_SARIF] = "sarif",
                                    [FORMAT_GITHUB] = "github", [FORMAT_JUNIT] = "junit", NULL};

/* The writer of each format that is one document. It is NULL for the formats that are made of lines. */
static void (*const documents[])(ag_text *, const command_results *) = {
    [FORMAT_JSON] = add_json_results, [FORMAT_SARIF] = add_sarif_results, [FORMAT_JUNIT] = add_junit_results};

command_results results_start(const char *command_name, result_format format, const char *output) {
    const bool is_file = output && strcmp(output, "-") != 0;
    return (command_results){
        .command = command_name, .output = is_file ? output : NULL, .format = format, .lines = console_text()};
}

/* Whether the lines go to standard output. With a document they do so only if that goes to a file, and without one
 * only if they do not go to a file themselves. */
static bool prints_lines(const command_results *results) { return !documents[results->format] == !results->output; }

static void print_lines(command_results *results, FILE *stream) {
    if (prints_lines(results))
        console_write(stream, &results->lines);
    else if (documents[results->format])
        ag_text_free(&results->lines);
}

static void copy_diagnostic(command_results *results, ag_diagnostic *to, const ag_diagnostic *from) {
    *to = *from; /* the code is static */
    to->message = keep_text(&results->arena, "%s", from->message);
    to->file = keep_text(&results->arena, "%s", from->file);
    to->excerpt = keep_text(&results->arena, "%s", from->excerpt);
    ag_diagnostic *note = from->related ? ag_arena_take(console_memory(), &results->arena, sizeof *note) : NULL;
    if (note) copy_diagnostic(results, note, from->related);
    to->related = note;
}

static void results_add(command_results *results, const ag_diagnostic *diagnostic) {
    results->errors += diagnostic->severity == AG_SEVERITY_ERROR;
    results->warnings += diagnostic->severity == AG_SEVERITY_WARNING;
    ag_diagnostic *kept =
        documents[results->format] ? AG_APPEND(console_memory(), &results->diagnostics, ag_diagnostic, 1) : NULL;
    if (kept) copy_diagnostic(results, kept, diagnostic);
    FILE *stream = results->format != FORMAT_GITHUB && is_trouble(diagnostic) ? stderr : stdout;
    if (results->format == FORMAT_GITHUB)
        add_github_annotation(&results->lines, diagnostic);
    else
        add_diagnostic(&results->lines, diagnostic, prints_lines(results) && takes_colour(stream));
    print_lines(results, stream);
}

void results_add_report(command_results *results, const ag_report *report, bool with_warnings) {
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++)
        if (with_warnings || diagnostics[i].severity == AG_SEVERITY_ERROR) results_add(results, &diagnostics[i]);
    const uint32_t left_out = with_warnings ? (uint32_t)ag_report_left_out(report) : 0;
    if (left_out) results_print(results, STYLE_PLAIN, "", "and %u more warnings", (unsigned)left_out);
    results->warnings += left_out;
}

void results_add_file(command_results *results, file_result given) {
    given.path = keep_text(&results->arena, "%s", given.path);
    given.detail = keep_text(&results->arena, "%s", given.detail);
    given.first_diagnostic = results->attributed_count;
    given.diagnostic_count = results->diagnostics.count - results->attributed_count;
    results->attributed_count = results->diagnostics.count;
    if (CONSOLE_PUSH(&results->files, file_result, given)) results->outcomes[given.outcome]++;
}

void results_add_coverage(command_results *results, coverage_count count) {
    count.path = keep_text(&results->arena, "%s", count.path);
    CONSOLE_PUSH(&results->coverage, coverage_count, count);
}

void results_print(command_results *results, text_style of_label, const char *label, const char *format, ...) {
    add_styled(&results->lines, label, of_label, *label && prints_lines(results) && takes_colour(stdout));
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(&results->lines, format, arguments);
    va_end(arguments);
    ag_text_add(&results->lines, "\n");
    print_lines(results, stdout);
}

exit_status results_finish(command_results *results) {
    if (documents[results->format]) documents[results->format](&results->lines, results);
    const exit_status status = write_output(results->output, &results->lines);
    results_free(results);
    return status;
}

void results_free(command_results *results) {
    ag_text_free(&results->lines);
    ag_array_free(console_memory(), &results->diagnostics);
    ag_array_free(console_memory(), &results->files);
    ag_array_free(console_memory(), &results->coverage);
    ag_arena_free(console_memory(), &results->arena);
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

static void place(ag_diagnostic *diagnostic, const source_file *in, uint32_t offset) {
    const ag_place found = place_at(in, offset);
    diagnostic->line = found.line;
    diagnostic->column = found.column;
}

diagnostic_draft draft_start(ag_severity severity, const char *code, const char *path, const char *format, ...) {
    diagnostic_draft draft = {0};
    va_list arguments;
    va_start(arguments, format);
    draft.head = unplaced(severity, code, path, keep_text_list(&draft.arena, format, arguments));
    va_end(arguments);
    return draft;
}

void draft_set_place(diagnostic_draft *draft, const source_file *in, uint32_t offset) {
    place(&draft->head, in, offset);
}

/* Takes the excerpt from a temporary report, so that a long line is cut in the same way as in the library's
 * diagnostics. */
void draft_quote(diagnostic_draft *draft, const source_file *in, uint32_t offset) {
    draft_set_place(draft, in, offset);
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_diagnose(&reporter, AG_CODE_SYNTAX, offset, "%s", draft->head.message);
    ag_report *report;
    ag_reporter_finish(&reporter, in->path, in->text, in->size, &report);
    size_t count;
    const ag_diagnostic *quoted = ag_report_diagnostics(report, &count);
    if (count) {
        draft->head.excerpt = keep_text(&draft->arena, "%s", quoted->excerpt);
        draft->head.excerpt_offset = quoted->excerpt_offset;
    }
    ag_report_destroy(report);
}

void draft_add_note(diagnostic_draft *draft, const source_file *in, uint32_t offset, ag_text *message) {
    ag_diagnostic *note = ag_arena_take(console_memory(), &draft->arena, sizeof *note);
    if (note) {
        *note = unplaced(AG_SEVERITY_NOTE, draft->head.code, in->path,
                         keep_text(&draft->arena, "%s", ag_text_string(message)));
        place(note, in, offset);
        (draft->last_note ? draft->last_note : &draft->head)->related = note;
        draft->last_note = note;
    }
    ag_text_free(message);
}

void draft_finish(diagnostic_draft *draft, command_results *to) {
    results_add(to, &draft->head);
    ag_arena_free(console_memory(), &draft->arena);
}
