/* animgraph run */
#include "reading/input.h"
#include "running/json_lines.h"
#include "running/options.h"
#include "running/record.h"
#include "running/table.h"

#include <string.h>

static const option explain_option = {"--explain", NULL, NULL,
                                      "Show the transitions that were taken, and why the others are not"};

static void play_as_json(player *it, const scenario *script) {
    for (uint32_t i = 0; i < script->step_count; i++) {
        player_begin_step(it, &script->steps[i]);
        while (!console_is_broken() && player_update(it)) write_json_update(it);
    }
}

static void play_as_table(player *it, const scenario *script) {
    const table layout = table_for(it, script);
    write_table_head(&layout, script);
    for (uint32_t i = 0; i < script->step_count; i++) {
        player_begin_step(it, &script->steps[i]);
        write_table_step(&layout);
        while (!console_is_broken() && player_update(it)) write_table_update(&layout);
    }
}

/* The recording comes first, since whoever reads the table may stop reading. */
static exit_status play(const command_line *line, const input *file, const scenario *script) {
    const char *recording = option_value(line, &record_option);
    const exit_status status = recording ? record(line, file, script) : STATUS_FINE;
    if (status != STATUS_FINE || (recording && !strcmp(recording, "-"))) return status;
    player it;
    if (player_start(&it, file->graph, has_option(line, &explain_option)))
        (has_option(line, &json_option) ? play_as_json : play_as_table)(&it, script);
    player_free(&it);
    return STATUS_FINE;
}

static exit_status run_graph(const command_line *line, const input *file) {
    ag_arena arena = {0};
    step only;
    const scenario script = {.steps = &only, .step_count = 1};
    const exit_status status =
        read_run_options(line, file->graph, &arena, &only) ? play(line, file, &script) : STATUS_TROUBLE;
    ag_arena_free(console_memory(), &arena);
    return status;
}

static exit_status run_input(const command_line *line, const input *file) {
    input_write_diagnostics(file, stderr);
    if (file->status != STATUS_FINE) return file->status;
    if (!file->is_scenario) return run_graph(line, file);
    return check_no_run_options(line) ? play(line, file, &file->scenario) : STATUS_TROUBLE;
}

static exit_status run(const command_line *line) {
    input file = input_open(line->files[0], INPUT_TO_RUN);
    const exit_status status = run_input(line, &file);
    input_close(&file);
    return status;
}

const command run_command = {
    .name = "run",
    .summary = "Play a graph or a scenario, and show its samples and events",
    .details = "A scenario brings its own variables and times; its expectations are ignored.",
    .example = "hero.json --set speed=1.5 --dt 0.1 --steps 10",
    .perform = run,
    .options = (const option *const[]){&set_option, &dt_option, &steps_option, &explain_option, &json_option,
                                       &record_option, NULL},
};
