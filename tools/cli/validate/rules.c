#include "rules.h"

#include "common/output.h"
#include "common/paths.h"
#include "common/rule_words.h"
#include "common/scenario/input_list.h"
#include "run/record.h"

#include <string.h>

const cli_option counterexamples_option = {"--counterexamples", NULL, "FOLDER",
                                           "Write a scenario there for each rule that is broken"};

/* One rule with its result. */
typedef struct checked_rule {
    const cached_graph *graph;
    uint32_t index;
    ag_rule_info info;
    const ag_rule_result *result;
} checked_rule;

/* ---- Counterexamples ---- */

/* Such as FOLDER/hero.rule-2.json. Graphs of one name in several folders get a further number. */
static const char *counterexample_path(rule_checks *checks, const checked_rule *rule, const char *folder) {
    const char *graph = rule->graph->source.path;
    const char *name = names_a_descriptor(graph) ? "graph" : graph + folder_length(graph, (int)strlen(graph));
    const char *dot = strrchr(name, '.');
    const char *start = LASTING_TEXT("%s%s%.*s", folder, !*folder || ends_with(folder, "/") ? "" : "/",
                                     (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
    const char *path = LASTING_TEXT("%s.rule-%u.json", start, (unsigned)rule->index + 1);
    for (unsigned copy = 2; !ag_names_claim(console_memory(), &checks->written, 0, path, 0) && !console_is_broken();
         copy++)
        path = LASTING_TEXT("%s-%u.rule-%u.json", start, copy, (unsigned)rule->index + 1);
    return path;
}

/* A folder that is being validated may hold earlier counterexamples, so this may replace a file that has been read. */
static exit_status write_counterexample(const command_line *line, const checked_rule *rule, const char *path,
                                        const char *description) {
    const cached_graph *graph = rule->graph;
    scenario script;
    if (!may_replace(line, &counterexamples_option, path, &recording_output) ||
        !scenario_of_inputs(lasting_arena(), graph->graph, &rule->result->inputs, &script))
        return STATUS_TROUBLE;
    script.description = description;
    make_folders(option_value(line, &counterexamples_option));
    ag_text text = make_recording(&(recording){.graph = graph->graph,
                                               .graph_path = graph->source.path,
                                               .source = &graph->source,
                                               .script = &script,
                                               .target = path});
    return rewrite_file(path, &text);
}

/* ---- Diagnostics ---- */

/* Frees the message. */
static ag_diagnostic diagnose(const checked_rule *rule, ag_severity severity, ag_code code, ag_text *message) {
    ag_diagnostic diagnostic =
        make_diagnostic(severity, ag_code_name(code), rule->graph->source.path, "%s", ag_text_string(message));
    quote_place(&diagnostic, &rule->graph->source, rule->info.place);
    ag_text_free(message);
    return diagnostic;
}

/* Returns the new last note. */
static ag_diagnostic *note_cause(ag_diagnostic *last, const checked_rule *rule) {
    const ag_graph *graph = rule->graph->graph;
    ag_text note = console_text();
    const uint32_t place = add_breach_cause(&note, graph, &rule->info, rule->result);
    return add_note(last, &rule->graph->source, place, &note);
}

static exit_status report_breach(rule_checks *checks, const checked_rule *rule) {
    const command_line *line = checks->scan->line;
    ag_text message = console_text();
    add_rule_verdict(&message, rule->graph->graph, &rule->info, rule->result);
    ag_diagnostic error = diagnose(rule, AG_SEVERITY_ERROR, AG_CODE_BROKEN_RULE, &message);
    error.node = rule->result->node;
    error.transition = rule->result->transition;
    ag_diagnostic *last = note_cause(&error, rule);
    exit_status status = STATUS_FAILED;
    if (has_option(line, &counterexamples_option)) {
        const char *path = counterexample_path(checks, rule, option_value(line, &counterexamples_option));
        status = worse_status(status, write_counterexample(line, rule, path, error.message));
        ag_text note = console_text();
        ag_text_printf(&note, "the scenario '%s' plays this", path);
        if (status == STATUS_FAILED) add_note(last, &rule->graph->source, rule->info.place, &note);
        ag_text_free(&note);
    }
    results_add(&checks->scan->results, &error);
    return status;
}

static void warn(rule_checks *checks, const checked_rule *rule, ag_code code) {
    ag_text message = console_text();
    add_rule_verdict(&message, rule->graph->graph, &rule->info, rule->result);
    const ag_diagnostic warning = diagnose(rule, AG_SEVERITY_WARNING, code, &message);
    results_add(&checks->scan->results, &warning);
}

static exit_status report(rule_checks *checks, const checked_rule *rule) {
    const ag_verdict verdict = rule->result->verdict;
    checks->rules++;
    checks->proved += verdict == AG_RULE_PROVED || verdict == AG_RULE_NEVER_APPLIES;
    if (verdict == AG_RULE_BROKEN) return report_breach(checks, rule);
    if (verdict == AG_RULE_NEVER_APPLIES && !rule->info.allows_never_true) warn(checks, rule, AG_CODE_NEVER_TRUE);
    if ((verdict == AG_RULE_OVER_BUDGET || verdict == AG_RULE_IN_DOUBT) && !rule->info.allows_not_checked)
        warn(checks, rule, AG_CODE_NOT_CHECKED);
    return STATUS_FINE;
}

static exit_status check_rule(rule_checks *checks, const cached_graph *graph, uint32_t index) {
    ag_rule_result *result = ag_check_rule(graph->graph, index, checks->scan->graphs.options.check_budget);
    console_memory()->failed |= !result;
    if (!result) return STATUS_TROUBLE;
    checked_rule rule = {.graph = graph, .index = index, .result = result};
    ag_describe_rule(graph->graph, index, &rule.info);
    const exit_status status = report(checks, &rule);
    ag_rule_result_destroy(result);
    return status;
}

exit_status check_new_rules(rule_checks *checks) {
    exit_status status = STATUS_FINE;
    for (const cached_graph *graph; (graph = cached_graph_at(&checks->scan->graphs, checks->graphs_done));
         checks->graphs_done++)
        for (uint32_t i = 0; i < ag_rule_count(graph->graph) && !console_is_broken(); i++)
            status = worse_status(status, check_rule(checks, graph, i));
    return status;
}

void rule_checks_free(rule_checks *checks) { ag_names_free(console_memory(), &checks->written); }
