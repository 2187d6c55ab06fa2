/* Plays random graphs, to see that the evaluator does what their warnings claim. */
#include "check/warnings.h"
#include "graph/instance.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <stdlib.h>
#include <string.h>

enum { UPDATES = 400, MOST_STEPS = 4096 };

/* A random graph with its warnings. */
typedef struct checked {
    trial trial;
    ag_report *report;
    const ag_diagnostic *warnings;
    size_t count;
} checked;

/* Turns the triggers t0, t1 and t2 of every condition into the bools b0 and b1. */
static void replace_triggers_by_bools(buffer *text) {
    for (char *at = strstr(text->bytes, "when: "); at; at = strstr(at + 1, "when: ")) {
        for (char *end = strchr(at + 7, '\''); at < end; at++) {
            if (at[0] != 't' || at[1] < '0' || at[1] > '2') continue;
            at[0] = 'b';
            at[1] = at[1] == '1' ? '1' : '0';
        }
    }
}

/* With bools for its triggers, far more of a graph's transitions hold at once. */
static checked check_random_graph(unsigned seed) {
    checked sample = {.trial = trial_start(seed, WITH_EVERYTHING & ~WITH_WIDE_TREES)};
    if (seed % 2) replace_triggers_by_bools(&sample.trial.text);
    ag_graph_destroy(sample.trial.graph);
    sample.trial.graph = ag_graph_load_memory(sample.trial.text.bytes, sample.trial.text.size, NULL, &sample.report);
    sample.warnings = ag_report_diagnostics(sample.report, &sample.count);
    assert_trial(&sample.trial, sample.trial.graph, "%s", ag_report_text(sample.report));
    assert_trial(&sample.trial, !count_code(sample.report, "not-checked"), "%s", ag_report_text(sample.report));
    return sample;
}

static void end_check(checked *sample) {
    ag_report_destroy(sample->report);
    trial_end(&sample->trial);
}

static bool has_code(const ag_diagnostic *warning, const char *code) { return !strcmp(warning->code, code); }

static void check_step(const checked *sample, const ag_instance *instance, const ag_step *step, bool plays_anything) {
    for (const ag_diagnostic *warning = sample->warnings; warning < sample->warnings + sample->count; warning++) {
        const bool is_dead = has_code(warning, "never-true") || has_code(warning, "shadowed-transition");
        const bool takes = is_dead && step->transition == warning->transition;
        const bool enters = !plays_anything && has_code(warning, "unreachable-node") &&
                            (step->to == warning->node ||
                             ag_contains_node(ag_graph_nodes(ag_instance_graph(instance)), warning->node, step->to));
        if (takes || enters)
            assert_trial(&sample->trial, false, "line %u: %s", (unsigned)warning->line, warning->message);
    }
}

static void play_a_node_meant_for_it(trial *running, ag_instance *instance) {
    const ag_node node = roll_below(&running->random, ag_node_count(running->graph));
    if (ag_graph_nodes(running->graph)[node].for_play)
        ag_play(instance, node, &(ag_play_options){.fade = 0.25F, .force = true});
}

static void play_randomly(checked *sample, bool plays_anything) {
    ag_instance *instance = trial_instance(&sample->trial);
    ag_output *output = trial_output(&sample->trial, 1, (ag_output_options){.max_trace = MOST_STEPS});
    for (unsigned update = 0; update < UPDATES; update++) {
        if (update % 50 == 0) ag_instance_reset(instance);
        for (unsigned i = 0; i < 4; i++)
            (plays_anything ? give_random_input : set_random_variables)(&sample->trial.random, instance);
        if (roll_percent(&sample->trial.random, 20)) play_a_node_meant_for_it(&sample->trial, instance);
        ag_update(instance, random_dt(&sample->trial.random), output);
        size_t count;
        const ag_step *steps = ag_trace(output, 0, &count);
        for (size_t i = 0; i < count; i++) check_step(sample, instance, &steps[i], plays_anything);
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(play, never_does_what_a_warning_rules_out) {
    size_t unreachable = 0, never = 0, shadowed = 0;
    for (unsigned seed = first_seed(); seed < end_costly_seed(200); seed++) {
        checked sample = check_random_graph(seed);
        play_randomly(&sample, false);
        play_randomly(&sample, true);
        unreachable += count_code(sample.report, "unreachable-node");
        never += count_code(sample.report, "never-true");
        shadowed += count_code(sample.report, "shadowed-transition");
        end_check(&sample);
    }
    cr_assert_gt(unreachable, 50);
    cr_assert_gt(never, 50);
    cr_assert_gt(shadowed, 50);
}

/* Reads "with x = 1, p = true, ", and returns what follows. */
static const char *set_printed_values(ag_instance *instance, const char *message) {
    if (strncmp(message, "with ", 5) != 0) return message;
    message += 5;
    for (const char *equals; (equals = strstr(message, " = ")); message = strstr(equals, ", ") + 2) {
        char name[32] = {0};
        memcpy(name, message, (size_t)(equals - message));
        const ag_variable variable = ag_find_variable(ag_instance_graph(instance), name);
        const float number = strtof(equals + 3, NULL);
        cr_assert(!ag_snap_float(instance, variable, number) || !ag_set_int(instance, variable, (int32_t)number) ||
                  !ag_set_bool(instance, variable, equals[3] == 't'));
    }
    return message;
}

static void confirm_loop(const checked *sample, const ag_diagnostic *warning) {
    const ag_graph *graph = sample->trial.graph;
    const ag_layer layer = ag_graph_nodes(graph)[warning->node].layer;
    ag_instance *instance = trial_instance(&sample->trial);
    ag_output *output = trial_output(&sample->trial, 1, (ag_output_options){.max_trace = MOST_STEPS});
    const char *printed = set_printed_values(instance, warning->message);
    ag_edit_layer(instance, layer)->playbacks[0].choice =
        (uint16_t)ag_graph_nodes(ag_instance_graph(instance))[warning->node].choices.first;
    ag_update(instance, 0, output);
    buffer path = {0};
    buffer_printf(&path, "%s", ag_node_path(graph, warning->node));
    size_t count;
    for (const ag_step *step = ag_trace(output, 0, &count); count--; step++) {
        if (step->layer != layer || step->kind != AG_STEP_TRANSITION) continue;
        buffer_printf(&path, " -> %s", ag_node_path(graph, step->to));
        if (step->to == warning->node) break;
    }
    buffer_printf(&path, " at one instant");
    assert_trial(&sample->trial, !strcmp(path.bytes, printed), "%s, but it went %s", warning->message, path.bytes);
    buffer_free(&path);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(play, runs_round_each_loop_with_the_values_that_are_printed) {
    size_t loops = 0;
    for (unsigned seed = first_seed(); seed < end_costly_seed(400); seed++) {
        checked sample = check_random_graph(seed);
        for (size_t i = 0; i < sample.count; i++)
            if (has_code(&sample.warnings[i], "instant-loop")) confirm_loop(&sample, &sample.warnings[i]);
        loops += count_code(sample.report, "instant-loop");
        end_check(&sample);
    }
    cr_assert_gt(loops, 100);
}
