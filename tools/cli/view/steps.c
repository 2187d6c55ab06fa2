/* Puts a scenario's steps into the page, which replays them. Their expectations are checked here, by the code of
 * `animgraph test`. */
#include "common/json_writer.h"
#include "test/check.h"
#include "view.h"

static void add_variant(ag_text *json, const scenario_step *step) {
    json_open_object(json, NULL);
    json_number(json, "variant", step->variant == AG_NO_VARIANT ? -1.0 : step->variant);
    json_float(json, "fade", step->variant_fade);
    json_close_object(json);
}

static void add_stop(ag_text *json, const scenario_step *step) {
    json_open_object(json, NULL);
    json_number(json, "stop", step->stop);
    json_float(json, "fade", step->stop_fade);
    json_close_object(json);
}

static void add_request(ag_text *json, const scenario_step *step) {
    json_open_object(json, NULL);
    json_number(json, "node", step->play);
    json_number(json, "clip", step->has_clip ? step->clip : -1.0);
    json_float(json, "fade", step->play_options.fade);
    json_float(json, "offset", step->play_options.offset);
    json_float(json, "speed", step->play_options.speed);
    json_bool(json, "restart", step->play_options.restart);
    json_bool(json, "force", step->play_options.force);
    json_bool(json, "inertial", step->play_options.inertial);
    json_close_object(json);
}

static void add_inputs(ag_text *json, const scenario_step *step) {
    json_open_list(json, "inputs");
    for (uint32_t i = 0; i < step->assignment_count; i++) {
        json_open_object(json, NULL);
        json_number(json, "variable", step->assignments[i].variable);
        json_double(json, "value", step->assignments[i].value);
        json_close_object(json);
    }
    if (step->has_variant) add_variant(json, step);
    if (step->has_stop) add_stop(json, step);
    if (step->play != AG_NONE) add_request(json, step);
    json_close_list(json);
}

/* Adds each failure's message with its notes, and then clears them for the next step. */
static void add_messages(ag_text *json, command_results *found) {
    json_open_list(json, "messages");
    for (uint32_t i = 0; i < found->diagnostics.count; i++) {
        json_open_list(json, NULL);
        for (const ag_diagnostic *diagnostic = &AG_ITEMS(found->diagnostics, ag_diagnostic)[i]; diagnostic;
             diagnostic = diagnostic->related)
            json_string(json, NULL, diagnostic->message);
        json_close_list(json);
    }
    json_close_list(json);
    found->diagnostics.count = 0;
}

void add_checked_steps(ag_text *json, const input *file) {
    command_results found = results_start("view", FORMAT_JSON, NULL);
    step_checker checks = checker_start(file, &found, false), before = checks;
    json_string(json, "scenario", file->scenario.description);
    json_number(json, "seed", file->scenario.seed);
    json_open_list(json, "steps");
    for (const scenario_step *step; (step = check_next_step(&checks)); before = checks) {
        json_open_object(json, NULL);
        json_string(json, "description", step->description);
        add_inputs(json, step);
        json_double(json, "dt", step->dt);
        if (step->last_dt > 0) json_double(json, "lastDt", step->last_dt);
        json_number(json, "count", step->update_count);
        json_number(json, "checks", checks.checks - before.checks);
        json_number(json, "failures", checks.failures - before.failures);
        json_number(json, "failedLayer", checks.failed_layer);
        add_messages(json, &found);
        json_close_object(json);
    }
    json_close_list(json);
    checker_free(&checks);
    results_free(&found);
}
