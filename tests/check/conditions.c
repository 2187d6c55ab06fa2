/* Compares the warning never-true with the result of trying every value, on random conditions. */
#include "check/warnings.h"
#include "eval/condition.h"
#include "support/trial_assert.h"

static void write_condition(trial *running, unsigned depth) {
    static const char *const variables[] = {"x", "y", "n", "m", "abs(x)", "abs(n)"};
    static const char *const numbers[] = {"-2", "-1", "0", "1", "2"};
    static const char *const relations[] = {"<", "<=", ">", ">=", "==", "!="};
    if (depth < 4 && roll_percent(&running->random, 85 - 15 * depth)) {
        buffer_printf(&running->text, "%s(", roll_percent(&running->random, 15) ? "!" : "");
        write_condition(running, depth + 1);
        buffer_printf(&running->text, " %s ", roll_percent(&running->random, 85) ? "&&" : "||");
        write_condition(running, depth + 1);
        buffer_printf(&running->text, ")");
    } else if (roll_percent(&running->random, 10)) {
        buffer_printf(&running->text, "p");
    } else {
        buffer_printf(&running->text, "%s ", ROLL_ONE_OF(&running->random, variables));
        buffer_printf(&running->text, "%s ", ROLL_ONE_OF(&running->random, relations));
        buffer_printf(&running->text, "%s",
                      roll_percent(&running->random, 30) ? ROLL_ONE_OF(&running->random, variables)
                                                         : ROLL_ONE_OF(&running->random, numbers));
    }
}

/* Steps of a quarter are fine enough to put two floats, or their magnitudes, in every order between whole numbers. */
static bool holds_somewhere(const trial *running) {
    ag_instance *instance = trial_instance(running);
    bool holds = false;
    for (int i = 0; i < 17 * 17 * 5 * 3 * 2 && !holds; i++) {
        ag_set_float(instance, 0, (float)(i % 17 - 8) / 4);
        ag_set_float(instance, 1, (float)(i / 17 % 17 - 8) / 4);
        ag_set_int(instance, 2, i / (17 * 17) % 5 - 2);
        ag_set_int(instance, 3, i / (17 * 17 * 5) % 3);
        ag_set_bool(instance, 4, i >= 17 * 17 * 5 * 3);
        holds =
            ag_condition_holds(running->graph, ag_graph_transitions(running->graph), instance->slots, AG_BASE_LAYER);
    }
    ag_instance_destroy(instance);
    return holds;
}

Test(conditions, are_called_never_true_just_when_no_values_satisfy_them) {
    unsigned never = 0, missed = 0;
    for (unsigned seed = first_seed(); seed < end_costly_seed(1500); seed++) {
        trial running = {.seed = seed, .random = {seed}};
        buffer_printf(&running.text,
                      "{ variables: { x: { type: 'float', min: -2, max: 2 }, y: { type: 'float', min: -2, max: 2 },"
                      "n: { type: 'int', min: -2, max: 2 }, m: { type: 'int', min: 0, max: 2 }, p: false },"
                      "nodes: { a: {} }, transitions: [{ from: 'a', to: 'exit', when: '");
        write_condition(&running, 0);
        buffer_printf(&running.text, "' }] }");
        ag_report *report;
        running.graph = ag_graph_load_memory(running.text.bytes, running.text.size, NULL, &report);
        const bool warned = count_code(report, "never-true"), holds = holds_somewhere(&running);
        if (holds) assert_trial(&running, !warned, "%s", ag_report_text(report));
        assert_trial(&running, !count_code(report, "not-checked"), "%s", ag_report_text(report));
        never += !holds;
        missed += !holds && !warned;
        ag_report_destroy(report);
        trial_end(&running);
    }
    cr_assert_gt(never, 100);
    /* Those that are missed compare a magnitude with another variable. */
    cr_assert_leq(missed, never / 50, "%u are never true, and %u of them were missed", never, missed);
}
