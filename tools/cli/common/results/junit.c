/* Writes --format junit: a test case for each file, and one for whatever concerns the whole run, such as coverage. */
#include "common/diagnostics.h"
#include "results.h"

/* These are enough for printable text, which has no character that XML forbids. */
static const escape_table escapes = {XML_ESCAPES, ['"'] = "&quot;"};

static void add_attribute(ag_text *xml, const char *name, const char *value) {
    ag_text_printf(xml, " %s=\"", name);
    add_printable_escaped(xml, value, escapes);
    ag_text_add(xml, "\"");
}

static const ag_diagnostic *diagnostic_of(const command_results *results, const file_result *file, uint32_t index) {
    return &AG_ITEMS(results->diagnostics, ag_diagnostic)[file->first_diagnostic + index];
}

static const ag_diagnostic *first_error(const command_results *results, const file_result *file) {
    for (uint32_t i = 0; i < file->diagnostic_count; i++)
        if (diagnostic_of(results, file, i)->severity == AG_SEVERITY_ERROR) return diagnostic_of(results, file, i);
    return NULL;
}

static void add_diagnostics(ag_text *xml, const command_results *results, const file_result *file) {
    static const char *const elements[] = {
        [OUTCOME_PASSED] = "system-out", [OUTCOME_FAILED] = "failure", [OUTCOME_NOT_RUN] = "error"};
    const ag_diagnostic *cause = first_error(results, file);
    if (!cause && file->outcome == OUTCOME_FAILED && file->diagnostic_count)
        cause = diagnostic_of(results, file, 0); /* a warning that --strict made a failure */
    ag_text_printf(xml, "      <%s", elements[file->outcome]);
    if (file->outcome != OUTCOME_PASSED) add_attribute(xml, "message", cause ? cause->message : file->detail);
    if (file->outcome != OUTCOME_PASSED && cause) add_attribute(xml, "type", cause->code);
    ag_text_add(xml, ">");
    ag_text text = console_text();
    for (uint32_t i = 0; i < file->diagnostic_count; i++) add_diagnostic(&text, diagnostic_of(results, file, i), false);
    add_escaped(xml, ag_text_string(&text), escapes);
    ag_text_free(&text);
    ag_text_printf(xml, "</%s>\n", elements[file->outcome]);
}

static void add_case(ag_text *xml, const command_results *results, const file_result *file, bool is_file) {
    ag_text_printf(xml, "    <testcase classname=\"animgraph.%s\"", results->command);
    add_attribute(xml, "name", file->path);
    if (is_file) add_attribute(xml, "file", file->path);
    ag_text_add(xml, ">\n");
    if (file->outcome != OUTCOME_PASSED || file->diagnostic_count) add_diagnostics(xml, results, file);
    ag_text_add(xml, "    </testcase>\n");
}

static file_result result_of_whole_run(const command_results *results) {
    file_result rest = {.path = results->coverage.count ? "coverage" : "all files",
                        .detail = "",
                        .first_diagnostic = results->attributed_count,
                        .diagnostic_count = results->diagnostics.count - results->attributed_count};
    rest.outcome = first_error(results, &rest) ? OUTCOME_FAILED : OUTCOME_PASSED;
    return rest;
}

static void open_suite(ag_text *xml, const char *start, const command_results *results, const file_result *rest) {
    const uint32_t failures = results->outcomes[OUTCOME_FAILED] + (rest->outcome == OUTCOME_FAILED);
    ag_text_printf(xml, "%s name=\"animgraph %s\" tests=\"%u\" failures=\"%u\" errors=\"%u\">\n", start,
                   results->command, (unsigned)(results->files.count + (rest->diagnostic_count != 0)),
                   (unsigned)failures, (unsigned)results->outcomes[OUTCOME_NOT_RUN]);
}

void add_junit_results(ag_text *xml, const command_results *results) {
    const file_result rest = result_of_whole_run(results);
    ag_text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_suite(xml, "<testsuites", results, &rest);
    open_suite(xml, "  <testsuite", results, &rest);
    for (uint32_t i = 0; i < results->files.count; i++)
        add_case(xml, results, &AG_ITEMS(results->files, file_result)[i], true);
    if (rest.diagnostic_count) add_case(xml, results, &rest, false);
    ag_text_add(xml, "  </testsuite>\n</testsuites>\n");
}
