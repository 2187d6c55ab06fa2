/* never-true against trying every value. */
#include "check/warnings.h"
#include "eval/condition.h"
#include "support/trial_assert.h"

static void write_condition(trial *it, unsigned depth) {
    static const char *const variables[] = {"x", "y", "n", "m", "abs(x)", "abs(n)"};
    static const char *const numbers[] = {"-2", "-1", "0", "1", "2"};
    static const char *const relations[] = {"<", "<=", ">", ">=", "==", "!="};
    if (depth < 4 && roll_percent(&it->random, 85 - 15 * depth)) {
        buffer_printf(&it->text, "%s(", roll_percent(&it->random, 15) ? "!" : "");
        write_condition(it, depth + 1);
        buffer_printf(&it->text, " %s ", roll_percent(&it->random, 85) ? "&&" : "||");
        write_condition(it, depth + 1);
        buffer_printf(&it->text, ")");
    } else if (roll_percent(&it->random, 10)) {
        buffer_printf(&it->text, "p");
    } else {
        buffer_printf(&it->text, "%s ", ROLL_ONE_OF(&it->random, variables));
        buffer_printf(&it->text, "%s ", ROLL_ONE_OF(&it->random, relations));
        buffer_printf(&it->text, "%s",
                      roll_percent(&it->random, 30) ? ROLL_ONE_OF(&it->random, variables)
                                                    : ROLL_ONE_OF(&it->random, numbers));
    }
}

/* Quarters put two floats in every order between whole numbers, on either side of 0. */
static bool holds_somewhere(const trial *it) {
    ag_instance *instance = trial_instance(it);
    bool holds = false;
    for (int i = 0; i < 17 * 17 * 5 * 3 * 2 && !holds; i++) {
        ag_set_float(instance, 0, (float)(i % 17 - 8) / 4);
        ag_set_float(instance, 1, (float)(i / 17 % 17 - 8) / 4);
        ag_set_int(instance, 2, i / (17 * 17) % 5 - 2);
        ag_set_int(instance, 3, i / (17 * 17 * 5) % 3);
        ag_set_bool(instance, 4, i >= 17 * 17 * 5 * 3);
        holds = ag_condition_holds(it->graph, ag_graph_transitions(it->graph), instance->slots, AG_BASE_LAYER);
    }
    ag_instance_destroy(instance);
    return holds;
}

Test(conditions, are_called_never_true_just_when_no_values_satisfy_them) {
    unsigned never = 0, missed = 0;
    for (unsigned seed = first_seed(); seed < end_costly_seed(1500); seed++) {
        trial it = {.seed = seed, .random = {seed}};
        buffer_printf(&it.text,
                      "{ variables: { x: { type: 'float', min: -2, max: 2 }, y: { type: 'float', min: -2, max: 2 },"
                      "n: { type: 'int', min: -2, max: 2 }, m: { type: 'int', min: 0, max: 2 }, p: false },"
                      "nodes: { a: {} }, transitions: [{ from: 'a', to: 'exit', when: '");
        write_condition(&it, 0);
        buffer_printf(&it.text, "' }] }");
        ag_report *report;
        it.graph = ag_graph_load_memory(it.text.bytes, it.text.size, NULL, &report);
        const bool warned = count_code(report, "never-true"), holds = holds_somewhere(&it);
        assert_trial(&it, !(warned && holds) && !count_code(report, "not-checked"), "%s", ag_report_text(report));
        never += !holds;
        missed += !holds && !warned;
        ag_report_destroy(report);
        trial_end(&it);
    }
    /* Those that are missed compare a magnitude with another variable. */
    cr_assert(never > 100 && missed <= never / 50, "%u are never true, and %u of them were missed", never, missed);
}
