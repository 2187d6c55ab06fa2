/* `animgraph run` plays a scenario. For a bare graph, it makes a scenario of one step from its options. */
#include "base/hints.h"
#include "run.h"

#include <float.h>
#include <string.h>

static const cli_option set_option = {"--set", NULL, "NAME=VALUE",
                                      "Set a graph's variable; true fires a trigger. May be repeated"};
static const cli_option variant_option = {"--variant", NULL, "NAME", "Play a graph in this variant"};
static const cli_option play_option = {"--play", NULL, "NODE", "Ask a graph for this node before its first update"};
static const cli_option dt_option = {"--dt", NULL, "SECONDS",
                                     "The length of a graph's updates, as 0.02 or 1/50 (default 1/60)"};
static const cli_option steps_option = {"--steps", NULL, "COUNT", "How many updates a graph gets (default 1)"};
static const cli_option seed_option = {"--seed", NULL, "NUMBER",
                                       "The seed of random motions and waits (default: the scenario's, or 0)"};
static const cli_option explain_option = {"--explain", NULL, NULL,
                                          "Show the transitions that were taken, and why the others are not"};
static const cli_option pose_option = {"--pose", NULL, NULL,
                                       "Show where the joints of the graph's model are, and its curves"};
static const cli_option root_option = {"--root", NULL, "JOINT",
                                       "As --pose, with this root joint in place of the graph's"};

/* Reads a number, or a fraction such as 1/60. */
static bool read_seconds(const char *text, double *seconds) {
    const size_t slash = strcspn(text, "/");
    double dividend, divisor = 1;
    if (!read_number(text, slash, &dividend)) return false;
    if (text[slash] && !read_number(text + slash + 1, strlen(text + slash + 1), &divisor)) return false;
    if (divisor <= 0) return false;
    *seconds = dividend / divisor;
    return *seconds >= 0 && *seconds <= FLT_MAX;
}

static bool read_dt(const command_line *line, scenario_step *into) {
    const char *text = option_value(line, &dt_option);
    if (!text || read_seconds(text, &into->dt)) return true;
    return usage_error(line, "--dt must be 0 or more seconds, such as 0.02 or 1/50, not '%s'%s", text,
                       ag_value_hint(text, strlen(text)).text);
}

/* Converts the value to what a scenario would hold, so that the same checks serve both. */
static ag_json_value as_json(char *value) {
    ag_json_value member = {.item = {.type = cJSON_String, .valuestring = value}};
    if (!strcmp(value, "true")) member.item.type = cJSON_True;
    if (!strcmp(value, "false")) member.item.type = cJSON_False;
    if (read_number(value, strlen(value), &member.item.valuedouble)) member.item.type = cJSON_Number;
    return member;
}

/* Frees the reporter, and makes its first error a usage error of the option. Returns whether there was none. */
static bool finish_option(const command_line *line, const cli_option *option, const char *value,
                          ag_reporter *reporter) {
    ag_report *report;
    const bool is_fine = ag_reporter_finish(reporter, "", "", 0, &report);
    if (!is_fine) usage_error(line, "%s %s: %s", option->name, value, ag_report_diagnostics(report, NULL)->message);
    ag_report_destroy(report);
    return is_fine;
}

static bool read_setting(const command_line *line, const ag_graph *graph, const char *setting,
                         variable_assignment *into) {
    const char *equals = strrchr(setting, '='); /* a name may contain one, but a value cannot */
    if (!equals) return usage_error(line, "--set takes NAME=VALUE, not '%s'", setting);
    char *name = keep_copy(lasting_arena(), setting);
    if (!name) return false;
    name[equals - setting] = '\0';
    ag_json_value member = as_json(name + (equals + 1 - setting));
    member.item.string = name;

    ag_reporter reporter = ag_reporter_start(console_memory());
    *into = read_lone_assignment(&reporter, graph, &member.item);
    return finish_option(line, &set_option, setting, &reporter);
}

static bool read_variant(const command_line *line, const ag_graph *graph, scenario_step *into) {
    const char *name = option_value(line, &variant_option);
    if (!name) return true;
    ag_reporter reporter = ag_reporter_start(console_memory());
    into->has_variant = true;
    into->variant = read_lone_variant(&reporter, graph, name);
    return finish_option(line, &variant_option, name, &reporter);
}

static bool read_play(const command_line *line, const ag_graph *graph, scenario_step *into) {
    const char *path = option_value(line, &play_option);
    if (!path) return true;
    ag_reporter reporter = ag_reporter_start(console_memory());
    into->play = read_lone_node(&reporter, graph, path);
    return finish_option(line, &play_option, path, &reporter);
}

static bool read_run_options(const command_line *line, const ag_graph *graph, scenario_step *into) {
    *into = (scenario_step){.dt = DEFAULT_DT, .update_count = 1, .play = AG_NONE};
    into->assignments = LASTING_ITEMS(variable_assignment, line->option_count);
    if (!into->assignments) return false;
    for (uint32_t i = 0; i < line->option_count; i++) {
        if (line->options[i].option != &set_option) continue;
        if (!read_setting(line, graph, line->options[i].value, &into->assignments[into->assignment_count++]))
            return false;
    }
    return read_variant(line, graph, into) && read_play(line, graph, into) && read_dt(line, into) &&
           option_count(line, &steps_option, 0, MOST_UPDATES, &into->update_count);
}

static bool check_no_run_options(const command_line *line) {
    static const cli_option *const for_graphs[] = {&set_option, &variant_option, &play_option, &dt_option,
                                                   &steps_option};
    for (size_t i = 0; i < AG_COUNT(for_graphs); i++)
        if (has_option(line, for_graphs[i]))
            return usage_error(line, "%s is for a graph, but '%s' is a scenario and has steps of its own",
                               for_graphs[i]->name, line->files[0]);
    return true;
}

static bool wants_pose(const command_line *line) {
    return has_option(line, &pose_option) || has_option(line, &root_option);
}

static void print_steps(scenario_player *player, pose_printer *pose, const scenario *script, bool is_json) {
    const table layout = table_for(player, script);
    if (!is_json) write_table_head(&layout, script);
    for (uint32_t i = 0; i < script->step_count; i++) {
        player_begin_step(player, &script->steps[i]);
        poser_begin_step(&pose->poser, player);
        if (!is_json) write_table_step(&layout);
        while (!console_is_broken() && player_update(player)) {
            poser_update(&pose->poser, player);
            if (is_json) {
                write_json_update(player, pose);
            } else {
                write_table_update(&layout);
                write_table_pose(&layout, pose);
            }
        }
    }
}

/* Records first, because a reader of the table may close the pipe early. */
static exit_status play(const command_line *line, const input *file, const scenario *script) {
    const char *recording = option_value(line, &record_option);
    const exit_status status = recording ? record(line, file, script) : STATUS_FINE;
    if (status != STATUS_FINE || (recording && !strcmp(recording, "-"))) return status;
    scenario_player player;
    pose_printer pose = {0};
    if (player_start(&player, file->graph, script->seed, has_option(line, &explain_option)) &&
        (!wants_pose(line) || pose_printer_start(&pose, &player, file)))
        print_steps(&player, &pose, script, has_option(line, &json_option));
    player_free(&player);
    return STATUS_FINE;
}

static exit_status run_input(const command_line *line, const input *file) {
    input_write_diagnostics(file); /* the warnings */
    if (wants_pose(line) && !ag_rig_model(file->rig)) {
        usage_error(line, "%s needs a model, but the graph in '%s' names none: give it a key such as model: 'hero.glb'",
                    has_option(line, &pose_option) ? pose_option.name : root_option.name, file->graph_path);
        return STATUS_TROUBLE;
    }
    scenario_step only;
    scenario script = file->is_scenario ? file->scenario : (scenario){.steps = &only, .step_count = 1};
    const bool has_steps = file->is_scenario ? check_no_run_options(line) : read_run_options(line, file->graph, &only);
    if (!has_steps || !option_count(line, &seed_option, 0, UINT32_MAX, &script.seed)) return STATUS_TROUBLE;
    return play(line, file, &script);
}

static exit_status run(const command_line *line) {
    return with_input(line, INPUT_TO_RUN, option_value(line, &root_option), run_input);
}

const cli_command run_command = {
    .name = "run",
    .summary = "Play a graph or a scenario, and show its samples and events",
    .details = "A scenario brings its own variables and times; its expectations are ignored.",
    .example = "hero.json --set speed=1.5 --dt 0.1 --steps 10",
    .perform = run,
    .options = (const cli_option *const[]){&set_option, &variant_option, &play_option, &dt_option, &steps_option,
                                           &seed_option, &explain_option, &pose_option, &root_option, &json_option,
                                           &record_option, &force_option, NULL},
};
