/* Writes --format json. Scripts rely on it, so keys may be added but none may change. */
#include "common/diagnostics.h"
#include "common/json_writer.h"
#include "results.h"

#include <string.h>

/* A note has only a place and a message. */
static void add_item(ag_text *json, const ag_diagnostic *it, bool is_note) {
    json_open_object(json, NULL);
    json_string(json, "file", it->file);
    json_number(json, "line", it->line);
    json_number(json, "column", it->column);
    if (!is_note) json_string(json, "severity", severity_name(it->severity));
    if (!is_note) json_string(json, "code", it->code);
    json_string(json, "message", it->message);
    if (!is_note && it->related) {
        json_open_list(json, "related");
        for (const ag_diagnostic *note = it->related; note; note = note->related) add_item(json, note, true);
        json_close_list(json);
    }
    json_close_object(json);
}

static void add_tests(ag_text *json, const file_result *files, uint32_t count) {
    static const char *const outcomes[] = {
        [OUTCOME_PASSED] = "passed", [OUTCOME_FAILED] = "failed", [OUTCOME_NOT_RUN] = "not-run"};
    json_open_list(json, "tests");
    for (const file_result *it = files; count--; it++) {
        json_open_object(json, NULL);
        json_string(json, "file", it->path);
        json_string(json, "outcome", outcomes[it->outcome]);
        json_number(json, "checks", it->checks);
        json_number(json, "differences", it->differences);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_coverage(ag_text *json, const coverage_count *graphs, uint32_t count) {
    json_open_list(json, "coverage");
    for (const coverage_count *it = graphs; count--; it++) {
        json_open_object(json, NULL);
        json_string(json, "file", it->path);
        json_number(json, "nodes", it->nodes);
        json_number(json, "nodesEntered", it->nodes_entered);
        json_number(json, "transitions", it->transitions);
        json_number(json, "transitionsTaken", it->transitions_taken);
        json_close_object(json);
    }
    json_close_list(json);
}

void add_json_results(ag_text *json, const results *it) {
    json_open_object(json, NULL);
    json_open_list(json, "diagnostics");
    for (uint32_t i = 0; i < it->diagnostics.count; i++)
        add_item(json, &AG_ITEMS(it->diagnostics, ag_diagnostic)[i], false);
    json_close_list(json);
    if (!strcmp(it->command, "test")) add_tests(json, it->files.items, it->files.count);
    if (it->coverage.count) add_coverage(json, it->coverage.items, it->coverage.count);
    json_close_object(json);
    ag_text_add(json, "\n");
}
