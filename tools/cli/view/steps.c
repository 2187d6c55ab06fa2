/* Puts a scenario's steps into the page, which replays them. Their expectations are checked here, by the code of
 * `animgraph test`. */
#include "common/json_writer.h"
#include "test/check.h"
#include "view.h"

static void add_inputs(ag_text *json, const step *it) {
    json_open_list(json, "inputs");
    for (uint32_t i = 0; i < it->assignment_count; i++) {
        json_open_object(json, NULL);
        json_number(json, "variable", it->assignments[i].variable);
        json_double(json, "value", it->assignments[i].value);
        json_close_object(json);
    }
    if (it->play != AG_NONE) {
        json_open_object(json, NULL);
        json_number(json, "node", it->play);
        json_float(json, "fade", it->play_options.fade);
        json_bool(json, "restart", it->play_options.restart);
        json_bool(json, "force", it->play_options.force);
        json_bool(json, "inertial", it->play_options.inertial);
        json_close_object(json);
    }
    json_close_list(json);
}

/* Adds each failure's message with its notes, and then clears them for the next step. */
static void add_messages(ag_text *json, results *found) {
    json_open_list(json, "messages");
    for (uint32_t i = 0; i < found->diagnostics.count; i++) {
        json_open_list(json, NULL);
        for (const ag_diagnostic *it = &AG_ITEMS(found->diagnostics, ag_diagnostic)[i]; it; it = it->related)
            json_string(json, NULL, it->message);
        json_close_list(json);
    }
    json_close_list(json);
    found->diagnostics.count = 0;
}

void add_checked_steps(ag_text *json, const input *file) {
    player playing;
    results found = results_start("view", FORMAT_JSON, NULL);
    checker checks = {.file = file, .player = &playing, .results = &found};
    const bool started = player_start(&playing, file->graph, false);
    json_string(json, "scenario", file->scenario.description);
    json_open_list(json, "steps");
    for (uint32_t i = 0; started && !player_is_over_budget(&playing) && i < file->scenario.step_count; i++) {
        const step *it = &file->scenario.steps[i];
        const uint32_t checks_before = checks.checks, failures_before = checks.failures;
        check_start_of_step(&checks, it);
        while (check_update(&checks)) continue;
        check_step(&checks);
        json_open_object(json, NULL);
        json_string(json, "description", it->description);
        add_inputs(json, it);
        json_double(json, "dt", it->dt);
        json_number(json, "count", it->update_count);
        json_number(json, "checks", checks.checks - checks_before);
        json_number(json, "failures", checks.failures - failures_before);
        json_number(json, "failedLayer", checks.failed_layer);
        add_messages(json, &found);
        json_close_object(json);
    }
    json_close_list(json);
    checker_free(&checks);
    player_free(&playing);
    results_free(&found);
}
