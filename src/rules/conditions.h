/* What a run knows of the inputs, and how it finds out whether a condition holds.
 *
 * A condition that is open is one decision. If it is to hold, its tests are decided one by one, and their outcomes
 * become facts. If it is to fail, it becomes a clause, which says just that. So a node with n transitions has about n +
 * 1 runs, and not one for each combination of their tests. */
#ifndef AG_RULES_CONDITIONS_H
#define AG_RULES_CONDITIONS_H

#include "rules/proof.h"

/* ---- tests.c ---- */

/* How the tests of a condition are to be read. */
typedef struct ag_reading {
    ag_span terms;
    uint32_t layer;          /* that reads it */
    const ag_clause *clause; /* whose fixed results count; or NULL */
    bool is_elsewhere;       /* the layer would read it at another node, so nothing is known of windows */
    bool has_no_triggers;    /* an open trigger counts as not waiting */
} ag_reading;

/* A comparison's outcomes fall into at most three ranges, since a domain has no holes. */
typedef struct ag_alternatives {
    unsigned outcomes[3];
    uint32_t count;
} ag_alternatives;

static inline const ag_term *ag_term_at(const ag_proof *proof, uint32_t id) {
    return &ag_graph_terms(proof->graph)[id];
}

ag_truth ag_result_of_test(ag_proof *proof, const ag_reading *reading, uint32_t id);
/* What is known of the whole condition. */
ag_test_plan ag_plan_condition(ag_proof *proof, const ag_reading *reading);
/* The results of the plan's test that can still give the condition the wanted one. The plan must be the latest. */
ag_truth ag_useful_results(const ag_proof *proof, ag_test_plan plan, bool wanted);
ag_alternatives ag_alternatives_of(const ag_proof *proof, uint32_t test, ag_truth results);
/* Who decides an open test. */
ag_side ag_side_of_test(const ag_proof *proof, uint32_t id);
/* Decides something about an open test. `results` are those that are of interest. */
void ag_decide_test(ag_proof *proof, uint32_t layer, uint32_t id, ag_truth results);
uint32_t ag_decide_variant(ag_proof *proof);

/* ---- conditions.c ---- */

/* These two are false once the run has ended. The second ends it unless the condition can hold. */
bool ag_decide_condition(ag_proof *proof, uint32_t layer, ag_span terms);
bool ag_require_condition(ag_proof *proof, uint32_t layer, ag_span terms);
/* Decides each open test that reads the variable. */
void ag_decide_tests_of(ag_proof *proof, uint32_t variable);
/* Makes the solver assume the state's facts, and nothing else. */
void ag_assume_facts(ag_proof *proof);
/* Ends the run if no values meet its facts and clauses. Returns whether it goes on. */
bool ag_check_inputs(ag_proof *proof);
/* The same, after its last decision. It also finds out whether the player can be sure of such values. */
bool ag_confirm_inputs(ag_proof *proof);
/* Call this as an instant ends, before the triggers age. */
void ag_fix_triggers_in_clauses(ag_proof *proof);
/* Forgets the results of some tests, since their variables change, and assumes the rest. A fact of the premise stays.
 */
typedef bool ag_test_filter(const ag_proof *proof, const ag_term *term);
void ag_forget_tests(ag_proof *proof, ag_test_filter *changes);

#endif
