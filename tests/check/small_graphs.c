/* That mistakes are found: in graphs of a few bools, every state can be tried. */
#include "check/warnings.h"
#include "graph/instance.h"
#include "support/trial_assert.h"

#include <string.h>

enum { NODES = 5, BOOLS = 4, FIRST_NODE = 3, MOST_TRANSITIONS = 9 };

static void write_graph(trial *it) {
    buffer_printf(&it->text, "{ variables: { b0: false, b1: false, b2: false, b3: false }, nodes: {");
    for (unsigned i = 0; i < NODES; i++) buffer_printf(&it->text, "n%u: { motion: 'clip' },", i);
    buffer_printf(&it->text, "}, transitions: [\n");
    for (unsigned left = 3 + roll_below(&it->random, MOST_TRANSITIONS - 2); left; left--) {
        const unsigned from = roll_below(&it->random, NODES),
                       to = (from + 1 + roll_below(&it->random, NODES - 1)) % NODES;
        if (roll_percent(&it->random, 15))
            buffer_printf(&it->text, "{ from: 'any', to: 'n%u', when: 'true", to);
        else
            buffer_printf(&it->text, "{ from: 'n%u', to: 'n%u', when: 'true", from, to);
        for (unsigned tests = 1 + roll_below(&it->random, 3); tests; tests--) {
            const char *sign = roll_percent(&it->random, 50) ? "!" : "";
            buffer_printf(&it->text, " && %sb%u", sign, roll_below(&it->random, BOOLS));
        }
        buffer_printf(&it->text, "' },\n");
    }
    buffer_printf(&it->text, "] }");
}

typedef struct truth {
    bool loops;
    bool taken[MOST_TRANSITIONS + 1];
} truth;

static truth try_every_state(const trial *it) {
    truth found = {0};
    ag_instance *instance = trial_instance(it);
    ag_output *output = trial_output(it, 1, (ag_output_options){.max_trace = 2 * NODES});
    for (unsigned state = 0; state < (NODES + 1) << BOOLS; state++) {
        const ag_node start = state >> BOOLS == NODES ? 0 : FIRST_NODE + (state >> BOOLS);
        ag_instance_reset(instance);
        for (unsigned i = 0; i < BOOLS; i++) ag_set_bool(instance, i, state >> i & 1);
        ag_edit_layer(instance, AG_BASE_LAYER)->playbacks[0].node = (uint16_t)start;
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
    for (const ag_diagnostic *it = ag_report_diagnostics(report, &count); count--; it++)
        if (it->transition == transition && strcmp(it->code, "instant-loop") != 0) return true;
    return false;
}

Test(small_graphs, every_loop_and_nearly_every_dead_transition_is_found) {
    unsigned looping = 0, dead = 0, missed = 0;
    for (unsigned seed = first_seed(); seed < end_seed(1000); seed++) {
        trial it = {.seed = seed, .random = {seed}};
        write_graph(&it);
        ag_report *report;
        it.graph = ag_graph_load_memory(it.text.bytes, it.text.size, NULL, &report);
        const truth found = try_every_state(&it);
        assert_trial(&it, found.loops == (count_code(report, "instant-loop") > 0), "%s", ag_report_text(report));
        looping += found.loops;
        for (ag_transition id = 0; id + 1 < ag_transition_count(it.graph); id++) {
            assert_trial(&it, !found.taken[id] || !is_called_dead(report, id), "%s", ag_report_text(report));
            dead += !found.taken[id];
            missed += !found.taken[id] && !is_called_dead(report, id);
        }
        ag_report_destroy(report);
        trial_end(&it);
    }
    cr_assert(looping > 100 && dead > 500 && missed <= dead / 40, "%u loop; of %u dead, %u were missed", looping, dead,
              missed);
}
