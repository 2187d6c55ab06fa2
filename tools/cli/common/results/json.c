/* Writes --format json. Scripts rely on it, so keys may be added but none may change. */
#include "common/diagnostics.h"
#include "common/json_writer.h"
#include "results.h"

#include <string.h>

/* A note has only a place and a message. */
static void add_item(ag_text *json, const ag_diagnostic *diagnostic, bool is_note) {
    json_open_object(json, NULL);
    json_string(json, "file", diagnostic->file);
    json_number(json, "line", diagnostic->line);
    json_number(json, "column", diagnostic->column);
    if (!is_note) json_string(json, "severity", severity_name(diagnostic->severity));
    if (!is_note) json_string(json, "code", diagnostic->code);
    json_string(json, "message", diagnostic->message);
    if (!is_note && diagnostic->related) {
        json_open_list(json, "related");
        for (const ag_diagnostic *note = diagnostic->related; note; note = note->related) add_item(json, note, true);
        json_close_list(json);
    }
    json_close_object(json);
}

static void add_tests(ag_text *json, const file_result *files, uint32_t count) {
    static const char *const outcomes[] = {
        [OUTCOME_PASSED] = "passed", [OUTCOME_FAILED] = "failed", [OUTCOME_NOT_RUN] = "not-run"};
    json_open_list(json, "tests");
    for (const file_result *result = files; count--; result++) {
        json_open_object(json, NULL);
        json_string(json, "file", result->path);
        json_string(json, "outcome", outcomes[result->outcome]);
        json_number(json, "checks", result->checks);
        json_number(json, "differences", result->differences);
        if (result->updated) json_number(json, "updated", result->updated);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_coverage(ag_text *json, const coverage_count *graphs, uint32_t count) {
    json_open_list(json, "coverage");
    for (const coverage_count *coverage = graphs; count--; coverage++) {
        json_open_object(json, NULL);
        json_string(json, "file", coverage->path);
        json_number(json, "nodes", coverage->nodes);
        json_number(json, "nodesEntered", coverage->nodes_entered);
        json_number(json, "transitions", coverage->transitions);
        json_number(json, "transitionsTaken", coverage->transitions_taken);
        if (coverage->variants) json_number(json, "variants", coverage->variants);
        if (coverage->variants) json_number(json, "variantsPlayed", coverage->variants_played);
        json_close_object(json);
    }
    json_close_list(json);
}

void add_json_results(ag_text *json, const command_results *results) {
    json_open_object(json, NULL);
    json_open_list(json, "diagnostics");
    for (uint32_t i = 0; i < results->diagnostics.count; i++)
        add_item(json, &AG_ITEMS(results->diagnostics, ag_diagnostic)[i], false);
    json_close_list(json);
    if (!strcmp(results->command, "test")) add_tests(json, results->files.items, results->files.count);
    if (results->coverage.count) add_coverage(json, results->coverage.items, results->coverage.count);
    if (results->verdict) json_string(json, "verdict", results->verdict);
    json_close_object(json);
    ag_text_add(json, "\n");
}
