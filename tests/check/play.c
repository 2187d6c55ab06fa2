/* Plays random graphs, to see that the evaluator does what their warnings claim. */
#include "check/destinations.h"
#include "check/warnings.h"
#include "graph/instance.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { UPDATES = 400, MOST_STEPS = 4096, MOST_LAYERS = 4 };

/* A random graph with its warnings. */
typedef struct checked {
    trial trial;
    ag_report *report;
    const ag_diagnostic *warnings;
    size_t count;
    size_t stuck_updates;        /* that began at a dead end */
    size_t stuck_loops, endings; /* of those, how many began at a loop, and how many led to a final node */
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

/* Makes each node n1 final, and perhaps each sub-graph g1. */
static void mark_final_nodes(buffer *text, bool with_sub_graphs) {
    buffer marked = {0};
    for (const char *at = text->bytes; *at; at++) {
        const bool is_chosen = !strncmp(at, "  n1: {", 7) || (with_sub_graphs && !strncmp(at, "  g1: {", 7));
        buffer_append(&marked, at, is_chosen ? 7 : 1);
        if (!is_chosen) continue;
        buffer_printf(&marked, " meta: { final: true },");
        at += 6;
    }
    buffer_free(text);
    *text = marked;
}

/* With bools for its triggers, far more of a graph's transitions hold at once. */
static checked check_random_graph(unsigned seed) {
    checked sample = {.trial = trial_start(seed, WITH_EVERYTHING & ~WITH_WIDE_TREES)};
    if (seed % 2) replace_triggers_by_bools(&sample.trial.text);
    if (seed % 3) mark_final_nodes(&sample.trial.text, seed % 3 == 2);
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

/* Whether the warning says that this very choice, of all that its node has, is a dead end. */
static bool names_choice(const ag_graph *graph, const ag_diagnostic *warning, uint32_t choice) {
    const ag_choice_def *def = &ag_graph_choices(graph)[choice];
    if (!has_code(warning, "dead-end") || warning->node != def->node) return false;
    if (strstr(warning->message, "is never left") && !strstr(warning->message, " once ")) return true;
    const char *option = strstr(warning->message, "option "), *variant = strstr(warning->message, "variant 'v");
    const uint32_t original =
        ag_graph_nodes(graph)[def->node].choices.first + (option ? (uint32_t)(option[strlen("option ")] - '1') : 0);
    const uint32_t variant_number = variant ? (uint32_t)(variant[strlen("variant 'v")] - '0') + 1 : 0;
    return choice == ag_choice_in_variant(graph, original, variant_number);
}

/* The warning, if it says that the layer is stuck by now. A multiplier could still play the node backwards. */
static const ag_diagnostic *find_dead_end(const checked *sample, const ag_instance *instance, ag_layer layer) {
    const ag_graph *graph = sample->trial.graph;
    const ag_layer_instance *state = ag_read_layer(instance, layer);
    const ag_playback *current = &state->playbacks[state->current];
    for (const ag_diagnostic *warning = sample->warnings; warning < sample->warnings + sample->count; warning++) {
        if (!names_choice(graph, warning, current->choice)) continue;
        const bool until_has_passed =
            current->played > graph->last_exit_time && !(current->flags & AG_PLAYBACK_NO_CYCLE);
        const bool windows_have_closed = current->flags & AG_PLAYBACK_OVER;
        const bool is_stuck = (until_has_passed || !strstr(warning->message, "'until'")) &&
                              (windows_have_closed || !strstr(warning->message, "windows"));
        return is_stuck && ag_graph_nodes(graph)[warning->node].multiplier == AG_NO_ID ? warning : NULL;
    }
    return NULL;
}

/* Only a request, a restart or the way to a final node may be the layer's first step. */
static void check_stays(checked *sample, const ag_diagnostic *dead_end, const ag_output *output) {
    const ag_node_def *nodes = ag_graph_nodes(sample->trial.graph);
    const ag_layer layer = nodes[dead_end->node].layer;
    size_t count;
    const ag_step *step = ag_trace(output, 0, &count);
    for (; count && step->layer != layer; count--) step++;
    const bool leaves = count && step->kind == AG_STEP_TRANSITION && step->to != dead_end->node;
    const bool ends = leaves && strstr(dead_end->message, "unless a final node") && ag_is_final(nodes, step->to);
    sample->endings += ends;
    sample->stuck_loops += nodes[dead_end->node].may_loop;
    assert_trial(&sample->trial, !leaves || ends, "line %u: %s", (unsigned)dead_end->line, dead_end->message);
    sample->stuck_updates++;
}

static void play_a_node_meant_for_it(trial *running, ag_instance *instance) {
    const ag_node node = roll_below(&running->random, ag_node_count(running->graph));
    static const float offsets[] = {0, 0.1F, 0.4F, 0.95F}, speeds[] = {1, 1, -1, 3};
    if (!ag_graph_nodes(running->graph)[node].for_play) return;
    ag_play_options options = {.fade = 0.25F, .force = true};
    options.offset = ROLL_ONE_OF(&running->random, offsets);
    options.speed = ROLL_ONE_OF(&running->random, speeds);
    if (ag_graph_nodes(running->graph)[node].is_slot && roll_percent(&running->random, 80))
        ag_play_clip(instance, node, roll_below(&running->random, ag_clip_count(running->graph)), &options);
    else
        ag_play(instance, node, &options);
}

static void start_again(trial *running, ag_instance *instance) {
    const uint32_t count = ag_variant_count(running->graph), variant = roll_below(&running->random, count + 1);
    ag_instance_reset(instance);
    ag_set_seed(instance, (uint32_t)roll(&running->random));
    ag_set_variant(instance, variant == count ? AG_NO_VARIANT : variant, 0);
}

/* The warnings assume that no request starts a node at or past one of its exit times, so this takes such an offset off.
 * They must hold for every other offset, and for every clip and speed. */
static void keep_offset_before_exit_times(ag_instance *instance, ag_layer id) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_layer_instance *layer = ag_edit_layer(instance, id);
    if (!(layer->request & AG_REQUEST_TIMED)) return;
    const ag_span outgoing = ag_graph_nodes(graph)[ag_graph_choices(graph)[layer->requested_choice].node].outgoing;
    for (uint32_t i = 0; i < outgoing.count; i++) {
        const double exit_time = ag_graph_transitions(graph)[ag_graph_indices(graph)[outgoing.first + i]].exit_time;
        if (exit_time > 0 && layer->requested_offset >= (float)exit_time) layer->requested_offset = 0;
    }
}

/* Nor do they count on a request being served in place of a transition from a node that has just been entered. */
static bool follows_request_in_passing(const ag_step *steps, size_t index) {
    for (size_t i = index; i > 0 && steps[i - 1].layer == steps[index].layer && steps[i - 1].time == steps[index].time;
         i--)
        if (steps[i].kind == AG_STEP_PLAY && steps[i - 1].kind != AG_STEP_PLAY_REFUSED) return i < index;
    return false;
}

static void update_and_check(checked *sample, ag_instance *instance, ag_output *output, bool plays_anything) {
    const ag_diagnostic *dead_ends[MOST_LAYERS] = {0};
    for (ag_layer layer = 0; layer < ag_layer_count(sample->trial.graph); layer++) {
        keep_offset_before_exit_times(instance, layer);
        dead_ends[layer] = find_dead_end(sample, instance, layer);
    }
    ag_update(instance, random_dt(&sample->trial.random), output);
    size_t count;
    const ag_step *steps = ag_trace(output, 0, &count);
    for (size_t i = 0; i < count; i++)
        if (!follows_request_in_passing(steps, i)) check_step(sample, instance, &steps[i], plays_anything);
    for (ag_layer layer = 0; layer < MOST_LAYERS; layer++)
        if (dead_ends[layer]) check_stays(sample, dead_ends[layer], output);
}

static void play_randomly(checked *sample, bool plays_anything) {
    ag_instance *instance = trial_instance(&sample->trial);
    ag_output *output = trial_output(&sample->trial, 1, (ag_output_options){.max_trace = MOST_STEPS});
    for (unsigned update = 0; update < UPDATES; update++) {
        if (update % 50 == 0) start_again(&sample->trial, instance);
        for (unsigned i = 0; i < 4; i++)
            (plays_anything ? give_random_input : set_random_variables)(&sample->trial.random, instance);
        if (roll_percent(&sample->trial.random, 20)) play_a_node_meant_for_it(&sample->trial, instance);
        update_and_check(sample, instance, output, plays_anything);
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(play, never_does_what_a_warning_rules_out) {
    size_t unreachable = 0, never = 0, shadowed = 0, stuck_updates = 0, stuck_loops = 0, endings = 0;
    for (unsigned seed = first_seed(); seed < end_seed(200); seed++) {
        checked sample = check_random_graph(seed);
        play_randomly(&sample, false);
        play_randomly(&sample, true);
        unreachable += count_code(sample.report, "unreachable-node");
        never += count_code(sample.report, "never-true");
        shadowed += count_code(sample.report, "shadowed-transition");
        stuck_updates += sample.stuck_updates;
        stuck_loops += sample.stuck_loops;
        endings += sample.endings;
        end_check(&sample);
    }
    cr_assert_gt(unreachable, 50);
    cr_assert_gt(never, 50);
    cr_assert_gt(shadowed, 50);
    cr_assert_gt(stuck_updates, 50);
    cr_assert_gt(stuck_loops, 50);
    cr_assert_gt(endings, 0);
}

static void set_printed_value(ag_instance *instance, const char *item) {
    const ag_graph *graph = ag_instance_graph(instance);
    char name[32], value[32];
    if (sscanf(item, "the variant '%31[^']", name) == 1) {
        cr_assert_eq(ag_set_variant(instance, ag_find_variant(graph, name), 0), AG_OK);
    } else if (sscanf(item, "%31s in '%31[^']", name, value) == 2) {
        start_at(instance, ag_find_node(graph, ag_find_layer(graph, name), value));
    } else {
        cr_assert_eq(sscanf(item, "%31[^=]= %31[^,]", name, value), 2);
        name[strlen(name) - 1] = '\0';
        const ag_variable variable = ag_find_variable(graph, name);
        const float number = strtof(value, NULL);
        cr_assert(!ag_snap_float(instance, variable, number) || !ag_set_int(instance, variable, (int32_t)number) ||
                  !ag_set_bool(instance, variable, *value == 't') || !ag_fire(instance, variable));
    }
}

/* Reads "with the variant 'v', base in 'n', x = 1, p = true, ", and returns what follows. */
static const char *set_printed_values(ag_instance *instance, const char *message) {
    if (strncmp(message, "with ", 5) != 0) return message;
    message += 5;
    const char *arrow = strstr(message, " -> ");
    for (const char *comma; (comma = strstr(message, ", ")) && comma < arrow; message = comma + 2)
        set_printed_value(instance, message);
    return message;
}

static bool is_restart(const ag_diagnostic *warning) { return strstr(warning->message, "starts again") != NULL; }

static bool has_wait(const ag_graph *graph, const ag_diagnostic *warning) {
    const ag_transition_def *transition = &ag_graph_transitions(graph)[warning->transition];
    return transition->exit_time > 0 || transition->every_loop || transition->after[1] > 0;
}

static void confirm_loop(const checked *sample, const ag_diagnostic *warning) {
    const ag_graph *graph = sample->trial.graph;
    const ag_layer layer = ag_graph_nodes(graph)[warning->node].layer;
    ag_instance *instance = trial_instance(&sample->trial);
    ag_output *output = trial_output(&sample->trial, 1, (ag_output_options){.max_trace = MOST_STEPS});
    const char *printed = set_printed_values(instance, warning->message);
    start_at(instance, warning->node);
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
    assert_trial(&sample->trial, !strncmp(path.bytes, printed, path.size), "%s, but it went %s", warning->message,
                 path.bytes);
    buffer_free(&path);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(play, runs_round_each_loop_with_the_values_that_are_printed) {
    size_t loops = 0, in_variants = 0, with_layers = 0, restarts = 0;
    for (unsigned seed = first_seed(); seed < end_seed(400); seed++) {
        checked sample = check_random_graph(seed);
        for (const ag_diagnostic *warning = sample.warnings; warning < sample.warnings + sample.count; warning++) {
            if (!has_code(warning, "instant-loop")) continue;
            if (is_restart(warning) && has_wait(sample.trial.graph, warning)) continue;
            confirm_loop(&sample, warning);
            restarts += is_restart(warning);
            in_variants += strstr(warning->message, "the variant") != NULL;
            with_layers += strstr(warning->message, " in '") != NULL;
        }
        loops += count_code(sample.report, "instant-loop");
        end_check(&sample);
    }
    cr_assert_gt(loops, 100);
    cr_assert_gt(in_variants, 0);
    cr_assert_gt(with_layers, 0);
    cr_assert_gt(restarts, 0);
}
