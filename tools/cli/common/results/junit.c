/* --format junit: a test case for each file, and one for what concerns the run as a whole, such as coverage. */
#include "common/diagnostics.h"
#include "results.h"

/* The text is printable, so it has none of the characters that XML forbids. Empties it. */
static void add_escaped(ag_text *xml, ag_text *text) {
    for (const char *at = ag_text_string(text); *at; at++) {
        const char *entity = *at == '&'   ? "&amp;"
                             : *at == '<' ? "&lt;"
                             : *at == '>' ? "&gt;"
                             : *at == '"' ? "&quot;"
                                          : NULL;
        if (entity)
            ag_text_add(xml, entity);
        else
            ag_text_append(xml, at, 1);
    }
    ag_text_free(text);
}

static void add_attribute(ag_text *xml, const char *name, const char *value) {
    ag_text text = console_text();
    add_printable(&text, "%s", value);
    ag_text_printf(xml, " %s=\"", name);
    add_escaped(xml, &text);
    ag_text_add(xml, "\"");
}

static const ag_diagnostic *diagnostic_of(const results *it, const verdict *on, uint32_t index) {
    return &AG_ITEMS(it->diagnostics, ag_diagnostic)[on->first_diagnostic + index];
}

static const ag_diagnostic *first_error(const results *it, const verdict *on) {
    for (uint32_t i = 0; i < on->diagnostic_count; i++)
        if (diagnostic_of(it, on, i)->severity == AG_SEVERITY_ERROR) return diagnostic_of(it, on, i);
    return NULL;
}

static void add_diagnostics(ag_text *xml, const results *it, const verdict *on) {
    static const char *const elements[] = {
        [OUTCOME_PASSED] = "system-out", [OUTCOME_FAILED] = "failure", [OUTCOME_NOT_RUN] = "error"};
    const ag_diagnostic *cause = first_error(it, on);
    if (!cause && on->outcome == OUTCOME_FAILED && on->diagnostic_count)
        cause = diagnostic_of(it, on, 0); /* --strict */
    ag_text_printf(xml, "      <%s", elements[on->outcome]);
    if (on->outcome != OUTCOME_PASSED) add_attribute(xml, "message", cause ? cause->message : on->detail);
    if (on->outcome != OUTCOME_PASSED && cause) add_attribute(xml, "type", cause->code);
    ag_text_add(xml, ">");
    ag_text text = console_text();
    for (uint32_t i = 0; i < on->diagnostic_count; i++) add_diagnostic(&text, diagnostic_of(it, on, i), false);
    add_escaped(xml, &text);
    ag_text_printf(xml, "</%s>\n", elements[on->outcome]);
}

static void add_case(ag_text *xml, const results *it, const verdict *on, bool is_file) {
    ag_text_printf(xml, "    <testcase classname=\"animgraph.%s\"", it->command);
    add_attribute(xml, "name", on->path);
    if (is_file) add_attribute(xml, "file", on->path);
    ag_text_add(xml, ">\n");
    if (on->outcome != OUTCOME_PASSED || on->diagnostic_count) add_diagnostics(xml, it, on);
    ag_text_add(xml, "    </testcase>\n");
}

static verdict verdict_on_the_rest(const results *it) {
    verdict rest = {.path = it->coverage.count ? "coverage" : "all files",
                    .detail = "",
                    .first_diagnostic = it->judged,
                    .diagnostic_count = it->diagnostics.count - it->judged};
    rest.outcome = first_error(it, &rest) ? OUTCOME_FAILED : OUTCOME_PASSED;
    return rest;
}

static void open_suite(ag_text *xml, const char *start, const results *it, const verdict *rest) {
    uint32_t counts[OUTCOME_NOT_RUN + 1] = {0};
    for (uint32_t i = 0; i < it->verdicts.count; i++) counts[AG_ITEMS(it->verdicts, verdict)[i].outcome]++;
    counts[rest->outcome] += rest->diagnostic_count != 0;
    ag_text_printf(xml, "%s name=\"animgraph %s\" tests=\"%u\" failures=\"%u\" errors=\"%u\">\n", start, it->command,
                   (unsigned)(it->verdicts.count + (rest->diagnostic_count != 0)), (unsigned)counts[OUTCOME_FAILED],
                   (unsigned)counts[OUTCOME_NOT_RUN]);
}

void add_junit_results(ag_text *xml, const results *it) {
    const verdict rest = verdict_on_the_rest(it);
    ag_text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_suite(xml, "<testsuites", it, &rest);
    open_suite(xml, "  <testsuite", it, &rest);
    for (uint32_t i = 0; i < it->verdicts.count; i++) add_case(xml, it, &AG_ITEMS(it->verdicts, verdict)[i], true);
    if (rest.diagnostic_count) add_case(xml, it, &rest, false);
    ag_text_add(xml, "  </testsuite>\n</testsuites>\n");
}
