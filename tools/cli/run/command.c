/* animgraph run */
#include "common/overwriting.h"
#include "common/reading/input.h"
#include "json_lines.h"
#include "options.h"
#include "record.h"
#include "table.h"

#include <string.h>

static const option explain_option = {"--explain", NULL, NULL,
                                      "Show the transitions that were taken, and why the others are not"};
static const option pose_option = {"--pose", NULL, NULL,
                                   "Show where the joints of the graph's model are, and its curves"};
static const option root_option = {"--root", NULL, "JOINT",
                                   "As --pose, with this joint's travel taken out as root motion"};

static bool wants_pose(const command_line *line) {
    return has_option(line, &pose_option) || has_option(line, &root_option);
}

static bool advance(player *it, poser *pose) {
    if (console_is_broken() || !player_update(it)) return false;
    poser_update(pose, it);
    return true;
}

static void play_as_json(player *it, poser *pose, const scenario *script) {
    for (uint32_t i = 0; i < script->step_count; i++) {
        player_begin_step(it, &script->steps[i]);
        while (advance(it, pose)) write_json_update(it, pose);
    }
}

static void play_as_table(player *it, poser *pose, const scenario *script) {
    const table layout = table_for(it, script);
    write_table_head(&layout, script);
    for (uint32_t i = 0; i < script->step_count; i++) {
        player_begin_step(it, &script->steps[i]);
        write_table_step(&layout);
        while (advance(it, pose)) {
            write_table_update(&layout);
            write_table_pose(&layout, pose);
        }
    }
}

/* The recording comes first, since whoever reads the table may stop reading. */
static exit_status play(const command_line *line, const input *file, const scenario *script) {
    const char *recording = option_value(line, &record_option);
    const exit_status status = recording ? record(line, file, script) : STATUS_FINE;
    if (status != STATUS_FINE || (recording && !strcmp(recording, "-"))) return status;
    player it;
    poser pose = {0};
    if (player_start(&it, file->graph, has_option(line, &explain_option)) &&
        (!wants_pose(line) || poser_start(&pose, &it, file->cached->rig, has_option(line, &root_option))))
        (has_option(line, &json_option) ? play_as_json : play_as_table)(&it, &pose, script);
    poser_free(&pose);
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
    if (wants_pose(line) && !ag_rig_model(file->cached->rig)) {
        usage_error(line, "%s needs a model, but the graph in '%s' names none: give it a key such as model: 'hero.glb'",
                    has_option(line, &pose_option) ? pose_option.name : root_option.name, file->graph_path);
        return STATUS_TROUBLE;
    }
    if (!file->is_scenario) return run_graph(line, file);
    return check_no_run_options(line) ? play(line, file, &file->scenario) : STATUS_TROUBLE;
}

static exit_status run(const command_line *line) {
    graph_cache graphs = {.options.skip_checks = true, .root_joint = option_value(line, &root_option)};
    input file = input_open_with(line->files[0], &(input_options){.use = INPUT_TO_RUN, .cache = &graphs});
    const exit_status status = run_input(line, &file);
    input_close(&file);
    graph_cache_free(&graphs);
    return status;
}

const command run_command = {
    .name = "run",
    .summary = "Play a graph or a scenario, and show its samples and events",
    .details = "A scenario brings its own variables and times; its expectations are ignored.",
    .example = "hero.json --set speed=1.5 --dt 0.1 --steps 10",
    .perform = run,
    .options = (const option *const[]){&set_option, &dt_option, &steps_option, &explain_option, &pose_option,
                                       &root_option, &json_option, &record_option, &force_option, NULL},
};
