#include "results.h"

#include "common/diagnostics.h"
#include "common/output.h"

#include <string.h>

const char *const format_names[] = {[FORMAT_TEXT] = "text",     [FORMAT_JSON] = "json",   [FORMAT_SARIF] = "sarif",
                                    [FORMAT_GITHUB] = "github", [FORMAT_JUNIT] = "junit", NULL};

/* The other formats are made of lines. */
static void (*const documents[])(ag_text *, const results *) = {
    [FORMAT_JSON] = add_json_results, [FORMAT_SARIF] = add_sarif_results, [FORMAT_JUNIT] = add_junit_results};

results results_start(const char *command, result_format format, const char *output) {
    const bool is_file = output && strcmp(output, "-") != 0;
    return (results){.command = command, .output = is_file ? output : NULL, .format = format, .lines = console_text()};
}

/* Standard output has the lines, unless they go to the file, or it has the document. */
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

void results_add(results *it, const ag_diagnostic *diagnostic) {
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
    if (left_out) results_say(it, STYLE_PLAIN, "", "and %u more warnings", (unsigned)left_out);
    it->warnings += left_out;
}

void results_add_verdict(results *it, verdict given) {
    verdict *kept = AG_APPEND(console_memory(), &it->verdicts, verdict, 1);
    if (!kept) return;
    *kept = given;
    kept->path = keep_text(&it->arena, "%s", given.path);
    kept->detail = keep_text(&it->arena, "%s", given.detail);
    kept->first_diagnostic = it->judged;
    kept->diagnostic_count = it->diagnostics.count - it->judged;
    it->judged = it->diagnostics.count;
}

void results_add_coverage(results *it, coverage_count count) {
    coverage_count *kept = AG_APPEND(console_memory(), &it->coverage, coverage_count, 1);
    count.path = keep_text(&it->arena, "%s", count.path);
    if (kept) *kept = count;
}

void results_say(results *it, style of_label, const char *label, const char *format, ...) {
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
    ag_array_free(console_memory(), &it->verdicts);
    ag_array_free(console_memory(), &it->coverage);
    ag_arena_free(console_memory(), &it->arena);
}
