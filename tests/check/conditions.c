/* Compares the warning never-true with the result of trying every value, on random conditions. */
#include "check/warnings.h"
#include "eval/condition.h"
#include "support/trial_assert.h"

#include <math.h>

static const char *roll_operand(trial *running, bool with_lengths) {
    static const char *const variables[] = {"x", "y", "n", "m", "abs(x)", "abs(n)"};
    static const char *const lengths[] = {"length(x, y)", "length(y, x)", "length(x, n)", "length(n, m)",
                                          "length(y, y)"};
    return with_lengths && roll_percent(&running->random, 40) ? ROLL_ONE_OF(&running->random, lengths)
                                                              : ROLL_ONE_OF(&running->random, variables);
}

static void write_condition(trial *running, unsigned depth, bool with_lengths) {
    static const char *const numbers[] = {"-2", "-1", "0", "1", "2"};
    static const char *const relations[] = {"<", "<=", ">", ">=", "==", "!="};
    if (depth < 4 && roll_percent(&running->random, 85 - 15 * depth)) {
        buffer_printf(&running->text, "%s(", roll_percent(&running->random, 15) ? "!" : "");
        write_condition(running, depth + 1, with_lengths);
        buffer_printf(&running->text, " %s ", roll_percent(&running->random, 85) ? "&&" : "||");
        write_condition(running, depth + 1, with_lengths);
        buffer_printf(&running->text, ")");
    } else if (roll_percent(&running->random, 10)) {
        buffer_printf(&running->text, "p");
    } else {
        buffer_printf(&running->text, "%s ", roll_operand(running, with_lengths));
        buffer_printf(&running->text, "%s ", ROLL_ONE_OF(&running->random, relations));
        buffer_printf(&running->text, "%s",
                      roll_percent(&running->random, 30) ? roll_operand(running, with_lengths)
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
            ag_condition_holds(running->graph, ag_graph_transitions(running->graph), instance->cells, AG_BASE_LAYER);
    }
    ag_instance_destroy(instance);
    return holds;
}

/* The condition is that of a transition from a node to itself, so it is an instant loop wherever it holds. */
static ag_report *check_random_condition(trial *running, bool with_lengths) {
    buffer_printf(&running->text,
                  "{ variables: { x: { type: 'float', min: -2, max: 2 }, y: { type: 'float', min: -2, max: 2 },"
                  "n: { type: 'int', min: -2, max: 2 }, m: { type: 'int', min: 0, max: 2 }, p: false },"
                  "nodes: { a: {} }, transitions: [{ from: 'a', to: 'a', when: '");
    write_condition(running, 0, with_lengths);
    buffer_printf(&running->text, "' }] }");
    ag_report *report;
    running->graph = ag_graph_load_memory(running->text.bytes, running->text.size, NULL, &report);
    return report;
}

Test(conditions, are_called_never_true_just_when_no_values_satisfy_them) {
    unsigned never = 0, missed = 0;
    for (unsigned seed = first_seed(); seed < end_costly_seed(1500); seed++) {
        trial running = {.seed = seed, .random = {seed}};
        ag_report *report = check_random_condition(&running, false);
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

/* No grid has every solution here. But the loop's values prove that there is one, so few should stay in doubt. */
Test(conditions, with_lengths_are_nearly_always_refuted_or_solved) {
    unsigned never = 0, solved = 0, in_doubt = 0;
    for (unsigned seed = first_seed(); seed < end_costly_seed(1500); seed++) {
        trial running = {.seed = seed, .random = {seed}};
        ag_report *report = check_random_condition(&running, true);
        const bool refuted = count_code(report, "never-true"), loops = count_code(report, "instant-loop");
        assert_trial(&running, !refuted || !holds_somewhere(&running), "%s", ag_report_text(report));
        assert_trial(&running, !count_code(report, "not-checked"), "%s", ag_report_text(report));
        never += refuted;
        solved += loops;
        in_doubt += !refuted && !loops;
        ag_report_destroy(report);
        trial_end(&running);
    }
    cr_assert_gt(never, 100);
    cr_assert_leq(in_doubt, solved / 20, "%u were solved, and %u stayed in doubt", solved, in_doubt);
}

/* From denormal floats to those whose length is too large for one. */
static float roll_magnitude(trial *running, int exponent) {
    return (float)ldexp(roll_between(&running->random, 0, 0.999), exponent - (int)roll_below(&running->random, 14));
}

Test(conditions, rounding_never_refutes_a_length_that_an_update_gives) {
    static const int exponents[] = {-146, -135, -120, 0, 5, 31, 128, 128};
    for (unsigned seed = first_seed(); seed < end_seed(1000); seed++) {
        trial running = {.seed = seed, .random = {seed}};
        const int exponent = ROLL_ONE_OF(&running.random, exponents);
        const double x = roll_magnitude(&running, exponent);
        const double y =
            exponent == 31 ? roll_below(&running.random, INT32_MAX) : (double)roll_magnitude(&running, exponent);
        buffer_printf(
            &running.text,
            "{ variables: { x: 0, y: { type: '%s' } }, nodes: { a: {} }, transitions: [{ from: 'a', to: 'exit',"
            "when: 'y == %.17g && x == %.17g && length(x, y) == %.17g' }] }",
            exponent == 31 ? "int" : "float", y, x, ag_length_of(x, (float)y));
        ag_report *report;
        running.graph = ag_graph_load_memory(running.text.bytes, running.text.size, NULL, &report);
        assert_trial(&running, !*ag_report_text(report), "%s", ag_report_text(report));
        ag_report_destroy(report);
        trial_end(&running);
    }
}
