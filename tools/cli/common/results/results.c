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

uint32_t choose_format(const command_line *line, const cli_option *option, const char *const *names) {
    const uint32_t format = option_choice(line, option, names);
    if (!has_option(line, &json_option) || format == AG_NONE) return format;
    if (!has_option(line, option) || format == FORMAT_JSON) return FORMAT_JSON;
    usage_error(line, "--json is short for --format json, and cannot go with --format %s", names[format]);
    return AG_NONE;
}

command_results results_start(const char *command_name, result_format format, const char *output) {
    const bool is_file = output && strcmp(output, "-") != 0;
    return (command_results){
        .command = command_name, .output = is_file ? output : NULL, .format = format, .lines = console_text()};
}

/* Whether the lines go to standard output. With a document they do so only if that goes to a file, and without one
 * only if they do not go to a file themselves. */
static bool prints_lines(const command_results *results) {
    return !results->holds_lines && !documents[results->format] == !results->output;
}

static void print_lines(command_results *results, FILE *stream) {
    if (prints_lines(results))
        console_write(stream, &results->lines);
    else if (documents[results->format])
        ag_text_free(&results->lines);
}

static void copy_diagnostic(ag_diagnostic *to, const ag_diagnostic *from) {
    *to = *from; /* the code is static */
    to->message = LASTING_TEXT("%s", from->message);
    to->file = LASTING_TEXT("%s", from->file);
    to->excerpt = LASTING_TEXT("%s", from->excerpt);
    ag_diagnostic *note = from->related ? LASTING_ITEMS(ag_diagnostic, 1) : NULL;
    if (note) copy_diagnostic(note, from->related);
    to->related = note;
}

void results_add(command_results *results, const ag_diagnostic *diagnostic) {
    results->errors += diagnostic->severity == AG_SEVERITY_ERROR;
    results->warnings += diagnostic->severity == AG_SEVERITY_WARNING;
    ag_diagnostic *kept =
        documents[results->format] ? AG_APPEND(console_memory(), &results->diagnostics, ag_diagnostic, 1) : NULL;
    if (kept) copy_diagnostic(kept, diagnostic);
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
    given.first_diagnostic = results->attributed_count;
    given.diagnostic_count = results->diagnostics.count - results->attributed_count;
    results->attributed_count = results->diagnostics.count;
    if (CONSOLE_PUSH(&results->files, file_result, given)) results->outcomes[given.outcome]++;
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
}

ag_diagnostic make_diagnostic(ag_severity severity, const char *code, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = keep_text_list(lasting_arena(), format, arguments);
    va_end(arguments);
    return (ag_diagnostic){.code = code,
                           .message = message,
                           .file = path,
                           .excerpt = "",
                           .severity = severity,
                           .node = AG_NONE,
                           .transition = AG_NONE};
}

void set_place(ag_diagnostic *diagnostic, const source_file *in, uint32_t offset) {
    const ag_place found = place_at(in, offset);
    diagnostic->line = found.line;
    diagnostic->column = found.column;
}

/* Takes the excerpt from a temporary report, so that a long line is cut in the same way as in the library's
 * diagnostics. */
void quote_place(ag_diagnostic *diagnostic, const source_file *in, uint32_t offset) {
    set_place(diagnostic, in, offset);
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_diagnose(&reporter, AG_CODE_SYNTAX, offset, "%s", diagnostic->message);
    ag_report *report;
    ag_reporter_finish(&reporter, in->path, in->text, in->size, &report);
    size_t count;
    const ag_diagnostic *quoted = ag_report_diagnostics(report, &count);
    if (count) {
        diagnostic->excerpt = LASTING_TEXT("%s", quoted->excerpt);
        diagnostic->excerpt_offset = quoted->excerpt_offset;
    }
    ag_report_destroy(report);
}

ag_diagnostic *add_note(ag_diagnostic *last, const source_file *in, uint32_t offset, ag_text *message) {
    ag_diagnostic *note = LASTING_ITEMS(ag_diagnostic, 1);
    if (note) {
        *note = make_diagnostic(AG_SEVERITY_NOTE, last->code, in->path, "%s", ag_text_string(message));
        set_place(note, in, offset);
        last->related = note;
    }
    ag_text_free(message);
    return note ? note : last;
}
