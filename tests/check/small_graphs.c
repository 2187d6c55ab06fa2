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
        ag_edit_layer(instance, AG_BASE_LAYER)->playbacks[0].choice =
            (uint16_t)ag_graph_nodes(ag_instance_graph(instance))[start].choices.first;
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
