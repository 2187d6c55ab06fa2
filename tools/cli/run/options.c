#include "options.h"

#include "base/hints.h"

#include <float.h>
#include <string.h>

const option set_option = {"--set", NULL, "NAME=VALUE",
                           "Set a graph's variable; true fires a trigger. May be repeated"};
const option dt_option = {"--dt", NULL, "SECONDS", "The length of a graph's updates, as 0.02 or 1/50 (default 1/60)"};
const option steps_option = {"--steps", NULL, "COUNT", "How many updates a graph gets (default 1)"};

static bool read_number(const char *text, size_t size, double *number) {
    return size && ag_read_number(text, size, number) == size;
}

/* A number, or a fraction such as 1/60. */
static bool read_seconds(const char *text, double *seconds) {
    const size_t slash = strcspn(text, "/");
    double dividend, divisor = 1;
    if (!read_number(text, slash, &dividend)) return false;
    if (text[slash] && !read_number(text + slash + 1, strlen(text + slash + 1), &divisor)) return false;
    if (divisor <= 0) return false;
    *seconds = dividend / divisor;
    return *seconds >= 0 && *seconds <= FLT_MAX;
}

static bool read_dt(const command_line *line, step *into) {
    const char *text = option_value(line, &dt_option);
    if (!text || read_seconds(text, &into->dt)) return true;
    return usage_error(line, "--dt must be 0 or more seconds, such as 0.02 or 1/50, not '%s'%s", text,
                       ag_value_hint(text, strlen(text)).text);
}

/* The value as a scenario would hold it, so that the same checks serve both. */
static ag_json_value as_json(char *value) {
    ag_json_value member = {.item = {.type = cJSON_String, .valuestring = value}};
    if (!strcmp(value, "true")) member.item.type = cJSON_True;
    if (!strcmp(value, "false")) member.item.type = cJSON_False;
    if (read_number(value, strlen(value), &member.item.valuedouble)) member.item.type = cJSON_Number;
    return member;
}

static bool read_setting(const command_line *line, scenario_reader reader, const char *setting, assignment *into) {
    const char *equals = strrchr(setting, '='); /* a name may hold one, and a value cannot */
    if (!equals) return usage_error(line, "--set takes NAME=VALUE, not '%s'", setting);
    char *name = ag_arena_take(console_memory(), reader.arena, strlen(setting) + 1);
    if (!name) return false;
    memcpy(name, setting, strlen(setting) + 1);
    name[equals - setting] = '\0';
    ag_json_value member = as_json(name + (equals + 1 - setting));
    member.item.string = name;

    ag_reporter reporter = ag_reporter_start(console_memory());
    reader.reporter = &reporter;
    *into = read_assignment(&reader, &member.item);
    ag_report *report;
    const bool is_fine = ag_reporter_finish(&reporter, "", "", 0, &report);
    if (!is_fine) usage_error(line, "--set %s: %s", setting, ag_report_diagnostics(report, NULL)->message);
    ag_report_destroy(report);
    return is_fine;
}

bool read_run_options(const command_line *line, const ag_graph *graph, ag_arena *arena, step *into) {
    *into = (step){.dt = DEFAULT_DT, .update_count = 1, .play = AG_NONE};
    into->assignments = ag_arena_take(console_memory(), arena, line->option_count * sizeof(assignment));
    if (!into->assignments) return false;
    const scenario_reader reader = {.arena = arena, .graph = graph};
    for (uint32_t i = 0; i < line->option_count; i++) {
        if (line->options[i].option != &set_option) continue;
        if (!read_setting(line, reader, line->options[i].value, &into->assignments[into->assignment_count++]))
            return false;
    }
    return read_dt(line, into) && option_count(line, &steps_option, 0, MOST_UPDATES, &into->update_count);
}

bool check_no_run_options(const command_line *line) {
    static const option *const for_graphs[] = {&set_option, &dt_option, &steps_option};
    for (size_t i = 0; i < AG_COUNT(for_graphs); i++)
        if (has_option(line, for_graphs[i]))
            return usage_error(line, "%s is for a graph, but '%s' is a scenario and has steps of its own",
                               for_graphs[i]->name, line->files[0]);
    return true;
}
