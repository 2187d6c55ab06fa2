/* Tests that mistakes are not missed. These graphs have only a few bools, so every node can be tried with all values.
 */
#include "check/warnings.h"
#include "graph/instance.h"
#include "support/trial_assert.h"

#include <string.h>

enum { NODES = 5, BOOLS = 4, FIRST_NODE = 3, MOST_TRANSITIONS = 9 };

static void write_graph(trial *running) {
    buffer_printf(&running->text, "{ variables: { b0: false, b1: false, b2: false, b3: false }, nodes: {");
    for (unsigned i = 0; i < NODES; i++) buffer_printf(&running->text, "n%u: { motion: 'clip' },", i);
    buffer_printf(&running->text, "}, transitions: [\n");
    for (unsigned left = 3 + roll_below(&running->random, MOST_TRANSITIONS - 2); left; left--) {
        const unsigned from = roll_below(&running->random, NODES),
                       to = (from + 1 + roll_below(&running->random, NODES - 1)) % NODES;
        if (roll_percent(&running->random, 15))
            buffer_printf(&running->text, "{ from: 'any', to: 'n%u', when: 'true", to);
        else
            buffer_printf(&running->text, "{ from: 'n%u', to: 'n%u', when: 'true", from, to);
        for (unsigned tests = 1 + roll_below(&running->random, 3); tests; tests--) {
            const char *sign = roll_percent(&running->random, 50) ? "!" : "";
            buffer_printf(&running->text, " && %sb%u", sign, roll_below(&running->random, BOOLS));
        }
        buffer_printf(&running->text, "' },\n");
    }
    buffer_printf(&running->text, "] }");
}

/* What the evaluator was seen to do. */
typedef struct observed {
    bool loops;
    bool taken[MOST_TRANSITIONS + 1];
} observed;

static observed try_every_state(const trial *running) {
    observed found = {0};
    ag_instance *instance = trial_instance(running);
    ag_output *output = trial_output(running, 1, (ag_output_options){.max_trace = 2 * NODES});
    for (unsigned state = 0; state < (NODES + 1) << BOOLS; state++) {
        const ag_node start = state >> BOOLS == NODES ? 0 : FIRST_NODE + (state >> BOOLS);
        ag_instance_reset(instance);
        for (unsigned i = 0; i < BOOLS; i++) ag_set_bool(instance, i, state >> i & 1);
        start_at(instance, start);
        ag_update(instance, 0, output);
        size_t count;
        const ag_step *steps = ag_trace(output, 0, &count);
        for (size_t i = 0; i < count; i++) {
            found.taken[steps[i].transition] = true;
            found.loops |= steps[i].to == start;
        }
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return found;
}

static bool is_called_dead(const ag_report *report, ag_transition transition) {
    size_t count;
    for (const ag_diagnostic *warning = ag_report_diagnostics(report, &count); count--; warning++)
        if (warning->transition == transition && strcmp(warning->code, "instant-loop") != 0) return true;
    return false;
}

Test(small_graphs, every_loop_and_nearly_every_dead_transition_is_found) {
    unsigned looping = 0, dead = 0, missed = 0;
    for (unsigned seed = first_seed(); seed < end_seed(1000); seed++) {
        trial running = {.seed = seed, .random = {seed}};
        write_graph(&running);
        ag_report *report;
        running.graph = ag_graph_load_memory(running.text.bytes, running.text.size, NULL, &report);
        const observed found = try_every_state(&running);
        assert_trial(&running, found.loops == (count_code(report, "instant-loop") > 0), "%s", ag_report_text(report));
        looping += found.loops;
        for (ag_transition id = 0; id + 1 < ag_transition_count(running.graph); id++) {
            assert_trial(&running, !found.taken[id] || !is_called_dead(report, id), "%s", ag_report_text(report));
            dead += !found.taken[id];
            missed += !found.taken[id] && !is_called_dead(report, id);
        }
        ag_report_destroy(report);
        trial_end(&running);
    }
    cr_assert_gt(looping, 100);
    cr_assert_gt(dead, 500);
    cr_assert_leq(missed, dead / 40, "of %u dead transitions, %u were missed", dead, missed);
}

/* ---- With windows, waits, options, a variant and an earlier layer ---- */

enum { UPPER = 1, UPPER_NODES = 3, BASE_NODES = 3, FIRST_UPPER_TRANSITION = 2 };

static void write_gameplay_transition(trial *running) {
    static const char *const tests[] = {
        "p",           "q",           "window(w)",     "window(w)",       "window(v)",
        "in(base, a)", "in(base, g)", "in(base, g/b)", "tagged(base, t)", "length(n, m) > 1",
        "n > 0"};
    static const char *const afters[] = {"", "", "", "", "after: 0,", "after: 1,", "after: 2,", "after: [1, 2],"};
    const unsigned from = roll_below(&running->random, UPPER_NODES);
    const unsigned to = (from + 1 + roll_below(&running->random, UPPER_NODES - 1)) % UPPER_NODES;
    buffer_printf(&running->text, "{ to: 'n%u', %s", to, ROLL_ONE_OF(&running->random, afters));
    if (roll_percent(&running->random, 15))
        buffer_printf(&running->text, "from: %s,", from ? "'any'" : "{ tag: 't' }");
    else
        buffer_printf(&running->text, "from: 'n%u',", from);
    buffer_printf(&running->text, "when: 'true");
    for (unsigned left = 1 + roll_below(&running->random, 3); left; left--) {
        const char *sign = roll_percent(&running->random, 40) ? "!" : "";
        buffer_printf(&running->text, " && %s(%s)", sign, ROLL_ONE_OF(&running->random, tests));
    }
    buffer_printf(&running->text, "' },\n");
}

static void write_gameplay_graph(trial *running) {
    static const char *const motions[] = {"'bare'", "'spare'", "'early'", "'late'", "{ random: ['bare', 'late'] }"};
    buffer_printf(
        &running->text,
        "{ variables: { p: false, q: false, n: { type: 'int', min: 0, max: 1 }, m: { type: 'int', min: 0, max: 1 } },\n"
        "clips: { bare: 1, spare: 1, early: { duration: 1, events: [{ time: 0, end: 0.5, name: 'w' }] },\n"
        "  late: { duration: 1, events: [{ time: 0.25, end: 0.75, name: 'v' }, { time: 0.5, end: 1, name: 'w' }] } },\n"
        "variants: { other: { spare: 'early' } },\n"
        "nodes: { a: { tags: 't' }, g: { nodes: { b: { tags: 't' }, c: {} } } },\n"
        "layers: [{ name: 'upper', nodes: {");
    for (unsigned i = 0; i < UPPER_NODES; i++)
        buffer_printf(&running->text, "n%u: { motion: %s, tags: '%s' },", i, ROLL_ONE_OF(&running->random, motions),
                      i == 1 ? "u" : "t");
    buffer_printf(&running->text, "}, transitions: [\n");
    for (unsigned left = 3 + roll_below(&running->random, 4); left; left--) write_gameplay_transition(running);
    buffer_printf(&running->text, "] }] }");
}

/* Takes one digit in this base off the number of a state. */
static unsigned take_digit(unsigned *state, unsigned base) {
    const unsigned digit = *state % base;
    *state /= base;
    return digit;
}

enum { SETTINGS = 2 * 2 * 2 * 2 * 2 * BASE_NODES };

static void apply_setting(ag_instance *instance, unsigned setting) {
    static const char *const base_nodes[BASE_NODES] = {"a", "g/b", "g/c"};
    ag_instance_reset(instance);
    ag_set_bool(instance, 0, take_digit(&setting, 2));
    ag_set_bool(instance, 1, take_digit(&setting, 2));
    ag_set_int(instance, 2, (int32_t)take_digit(&setting, 2));
    ag_set_int(instance, 3, (int32_t)take_digit(&setting, 2));
    ag_set_variant(instance, take_digit(&setting, 2) ? 0 : AG_NO_VARIANT, 0);
    start_at(instance, ag_find_node(ag_instance_graph(instance), AG_BASE_LAYER, base_nodes[setting]));
}

/* Each of a node's options, in each quarter of its cycle, before, between and after the waits. */
enum { MOMENTS = 2 * 4 * 4 };

/* Returns whether that is the very start of the node. */
static bool put_at_moment(ag_instance *instance, ag_node node, unsigned moment) {
    static const double waits[] = {0, 1, 1.9, 2};
    const ag_graph *graph = ag_instance_graph(instance);
    const ag_span options = ag_graph_nodes(graph)[node].choices;
    ag_layer_instance *layer = ag_edit_layer(instance, UPPER);
    ag_playback *playback = layer->playbacks;
    const uint32_t option = options.first + take_digit(&moment, 2) % options.count;
    const bool is_start = moment == 0;
    playback->choice = (uint16_t)ag_choice_in_variant(graph, option, instance->variant_number);
    playback->flags = 0;
    playback->weight = 1;
    playback->position = playback->played = take_digit(&moment, 4) / 4.0;
    ag_layer_counters *counters = ag_edit_counters(graph, layer);
    if (counters) counters->waited = waits[moment];
    return is_start;
}

static observed try_every_gameplay_state(const trial *running) {
    observed found = {0};
    ag_instance *instance = trial_instance(running);
    ag_output *output = trial_output(running, 1, (ag_output_options){.max_trace = 2 * NODES});
    const ag_node first = ag_find_node(running->graph, UPPER, "n0");
    for (unsigned state = 0; state < UPPER_NODES * SETTINGS * MOMENTS; state++) {
        unsigned rest = state;
        const ag_node start = first + take_digit(&rest, UPPER_NODES);
        apply_setting(instance, take_digit(&rest, SETTINGS));
        const bool is_start = put_at_moment(instance, start, rest);
        ag_update(instance, 0, output);
        size_t count;
        for (const ag_step *step = ag_trace(output, 0, &count); count--; step++) {
            found.taken[step->transition] = true;
            found.loops |= is_start && step->to == start;
        }
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return found;
}

Test(small_graphs, nearly_every_loop_and_dead_transition_is_found_with_calls_and_waits) {
    unsigned looping = 0, missed_loops = 0, dead = 0, missed = 0;
    for (unsigned seed = first_seed(); seed < end_seed(300); seed++) {
        trial running = {.seed = seed, .random = {seed}};
        write_gameplay_graph(&running);
        ag_report *report;
        running.graph = ag_graph_load_memory(running.text.bytes, running.text.size, NULL, &report);
        assert_trial(&running, running.graph, "%s", ag_report_text(report));
        const observed found = try_every_gameplay_state(&running);
        assert_trial(&running, found.loops || !count_code(report, "instant-loop"), "%s", ag_report_text(report));
        looping += found.loops;
        missed_loops += found.loops && !count_code(report, "instant-loop");
        for (ag_transition id = FIRST_UPPER_TRANSITION; id + 1 < ag_transition_count(running.graph); id++) {
            assert_trial(&running, !found.taken[id] || !is_called_dead(report, id), "%s", ag_report_text(report));
            dead += !found.taken[id];
            missed += !found.taken[id] && !is_called_dead(report, id);
        }
        ag_report_destroy(report);
        trial_end(&running);
    }
    cr_assert_gt(looping, 30);
    cr_assert_leq(missed_loops, looping / 20, "of %u graphs with a loop, %u were missed", looping, missed_loops);
    cr_assert_gt(dead, 200);
    cr_assert_leq(missed, dead / 20, "of %u dead transitions, %u were missed", dead, missed);
}
