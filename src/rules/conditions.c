/* Whole conditions in a run, and the clauses that those leave which fail. */
#include "rules/conditions.h"

#include <string.h>

static ag_clause *clause_at(const ag_proof *proof, uint32_t index) {
    return &AG_ITEMS(proof->state.clauses, ag_clause)[index];
}

static ag_reading reading_of(const ag_clause *clause) { return (ag_reading){.terms = clause->terms, .clause = clause}; }

/* Decides tests one by one, until the condition has the wanted result. Ends the run if it cannot. */
static void require(ag_proof *proof, const ag_reading *reading, bool wanted) {
    while (!proof->run.has_ended) {
        const ag_test_plan plan = ag_plan_condition(proof, reading);
        if (plan.result != AG_EITHER) {
            proof->run.has_ended = (plan.result == AG_TRUE) != wanted;
            return;
        }
        ag_decide_test(proof, reading->layer, plan.next, ag_useful_results(proof, plan, wanted));
    }
}

/* ---- Making clauses ---- */

static void fix_result(ag_clause *clause, uint32_t test, bool holds) {
    const uint64_t bit = UINT64_C(1) << (test - clause->terms.first);
    clause->fixed |= bit;
    if (holds) clause->results |= bit;
}

/* The results of triggers and calls may be others at the next scan, so the clause keeps those of this one. */
static ag_clause make_clause(ag_proof *proof, const ag_reading *reading) {
    ag_clause clause = {.terms = reading->terms};
    for (uint32_t id = clause.terms.first; id < clause.terms.first + clause.terms.count; id++) {
        const ag_term *term = ag_term_at(proof, id);
        if (term->kind != AG_TERM_TRIGGER && !ag_state_call_of(proof->graph, term)) continue;
        const ag_truth result = ag_result_of_test(proof, reading, id);
        if (result != AG_EITHER) fix_result(&clause, id, result == AG_TRUE);
    }
    return clause;
}

static bool has_clause(ag_proof *proof, const ag_clause *clause, uint32_t among) {
    proof->solver.steps += among / 4;
    for (uint32_t i = 0; i < among; i++)
        if (!memcmp(clause_at(proof, i), clause, sizeof *clause)) return true;
    return false;
}

/* They are kept in the order of their terms, so that equal states have equal keys. */
static void add_clause(ag_proof *proof, ag_clause clause) {
    if (!AG_PUSH(&proof->memory, &proof->state.clauses, clause)) {
        ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
        return;
    }
    uint32_t at = proof->state.clauses.count - 1;
    for (; at > 0 && clause_at(proof, at - 1)->terms.first > clause.terms.first; at--)
        *clause_at(proof, at) = *clause_at(proof, at - 1);
    *clause_at(proof, at) = clause;
}

/* Keeps those that may still turn out to hold, each once. */
static void tidy_clauses(ag_proof *proof) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < proof->state.clauses.count; i++) {
        const ag_clause clause = *clause_at(proof, i);
        const ag_reading reading = reading_of(&clause);
        if (ag_plan_condition(proof, &reading).result != AG_FALSE && !has_clause(proof, &clause, kept))
            *clause_at(proof, kept++) = clause;
    }
    proof->state.clauses.count = kept;
}

/* ---- Deciding a condition ---- */

/* An open test that cannot be left to a clause, or AG_NONE. */
static uint32_t find_opponents_test(ag_proof *proof, const ag_reading *reading) {
    for (uint32_t id = reading->terms.first; id < reading->terms.first + reading->terms.count; id++)
        if (ag_is_test(ag_term_at(proof, id)) && ag_side_of_test(proof, id) == AG_OPPONENT &&
            ag_result_of_test(proof, reading, id) == AG_EITHER)
            return id;
    return AG_NONE;
}

/* Whether only one set of facts makes the condition fail, as for `p` or `x > 1`. Those are cheaper than a clause. */
static bool fails_in_one_way(const ag_proof *proof, ag_test_plan plan) {
    const ag_term *test = ag_term_at(proof, plan.next);
    const ag_truth results = ag_useful_results(proof, plan, false);
    if (results == AG_EITHER || ag_useful_results(proof, plan, true) == AG_EITHER) return false;
    return test->kind == AG_TERM_TRIGGER || ag_alternatives_of(proof, plan.next, results).count == 1;
}

/* The condition is open, and only the player's tests are. */
static bool decide_as_whole(ag_proof *proof, const ag_reading *reading, ag_test_plan plan) {
    const bool needs_clause = reading->terms.count <= AG_MAX_CLAUSE_TERMS && !fails_in_one_way(proof, plan);
    const ag_clause clause = needs_clause ? make_clause(proof, reading) : (ag_clause){{0, 0}, 0, 0};
    if (needs_clause && has_clause(proof, &clause, proof->state.clauses.count)) return false;
    const bool holds = !proof->run.wants_rest && ag_decide_truth(proof, AG_PLAYER, AG_EITHER);
    if (holds || !needs_clause)
        require(proof, reading, holds);
    else
        add_clause(proof, clause);
    return holds && ag_check_inputs(proof);
}

bool ag_decide_condition(ag_proof *proof, uint32_t layer, ag_span terms) {
    const ag_reading reading = {.terms = terms, .layer = layer};
    while (!proof->run.has_ended) {
        const ag_test_plan plan = ag_plan_condition(proof, &reading);
        if (plan.result != AG_EITHER) return plan.result == AG_TRUE;
        const uint32_t test = find_opponents_test(proof, &reading);
        if (test == AG_NONE) return decide_as_whole(proof, &reading, plan);
        ag_decide_test(proof, layer, test, AG_EITHER);
    }
    return false;
}

bool ag_require_condition(ag_proof *proof, uint32_t layer, ag_span terms) {
    require(proof, &(ag_reading){.terms = terms, .layer = layer}, true);
    return ag_check_inputs(proof);
}

void ag_decide_tests_of(ag_proof *proof, uint32_t variable) {
    const ag_reading reading = {0};
    proof->solver.steps += proof->graph->terms.count;
    for (uint32_t id = 0; id < proof->graph->terms.count; id++) {
        uint32_t variables[4];
        for (uint32_t i = ag_variables_of_term(proof->graph, ag_term_at(proof, id), variables); i-- > 0;)
            if (variables[i] == variable && !proof->run.has_ended &&
                ag_result_of_test(proof, &reading, id) == AG_EITHER)
                ag_decide_test(proof, 0, id, AG_EITHER);
    }
}

/* ---- Whether the clauses can all fail ---- */

/* A test that the search below has given an outcome. */
typedef struct guess {
    ag_checkpoint before;
    uint32_t clause, test;
    ag_alternatives untried;
} guess;

/* Assumes the next outcome of the latest guess that has one left. Returns its clause, or AG_NONE after the last. */
static uint32_t try_next_guess(ag_proof *proof) {
    while (proof->guesses.count) {
        guess *latest = &AG_ITEMS(proof->guesses, guess)[proof->guesses.count - 1];
        ag_backtrack(&proof->solver, latest->before);
        if (!latest->untried.count)
            proof->guesses.count--;
        else if (ag_assume_outcomes(&proof->solver, latest->test, latest->untried.outcomes[--latest->untried.count]))
            return latest->clause;
    }
    return AG_NONE;
}

/* A trigger cannot be negated, so a clause fails most easily without it. Leaves what it finds assumed. */
static bool make_clauses_fail(ag_proof *proof) {
    proof->guesses.count = 0;
    for (uint32_t index = 0; index < proof->state.clauses.count && !ag_is_out_of_steps(&proof->solver);) {
        ag_reading reading = reading_of(clause_at(proof, index));
        reading.has_no_triggers = true;
        const ag_test_plan plan = ag_plan_condition(proof, &reading);
        if (plan.result == AG_EITHER) {
            const ag_alternatives untried = ag_alternatives_of(proof, plan.next, ag_useful_results(proof, plan, false));
            AG_PUSH(&proof->memory, &proof->guesses,
                    (guess){ag_checkpoint_of(&proof->solver), index, plan.next, untried});
        }
        index = plan.result == AG_FALSE ? index + 1 : try_next_guess(proof);
        if (index == AG_NONE) return false;
    }
    return true;
}

/* The solver may pass facts that no values meet, if they compare variables with each other or have a `length()`. */
static bool may_lack_values(ag_proof *proof) {
    const bool is_in_doubt = proof->solver.orderings.count || proof->subject.has_lengths;
    return is_in_doubt && ag_is_contest(proof) && !ag_find_values(&proof->solver, proof->values);
}

/* Inputs that are held may meet further conditions, which could leave the multiplier only 0. */
static bool may_stand_still(const ag_proof *proof) {
    const uint32_t multiplier = proof->run.needed_multiplier;
    if (multiplier == AG_NONE) return false;
    return proof->solver.domains[multiplier].magnitude.high == 0 || proof->solver.orderings.count ||
           proof->subject.has_lengths || ag_must_hold_inputs(proof);
}

static bool check_clauses(ag_proof *proof, bool is_last_check) {
    if (proof->run.has_ended) return false;
    const ag_checkpoint before = ag_checkpoint_of(&proof->solver);
    proof->run.has_ended = !make_clauses_fail(proof);
    if (is_last_check && !proof->run.has_ended)
        proof->run.move.is_unsure |= may_stand_still(proof) || may_lack_values(proof);
    ag_backtrack(&proof->solver, before);
    if (ag_is_out_of_steps(&proof->solver)) ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
    return !proof->run.has_ended;
}

bool ag_check_inputs(ag_proof *proof) { return check_clauses(proof, false); }
bool ag_confirm_inputs(ag_proof *proof) { return check_clauses(proof, true); }

/* ---- From one instant to the next ---- */

void ag_assume_facts(ag_proof *proof) {
    const ag_fact *facts = proof->state.facts.items;
    ag_backtrack(&proof->solver, (ag_checkpoint){0});
    for (uint32_t i = 0; i < proof->state.facts.count && !proof->run.has_ended; i++)
        proof->run.has_ended = !ag_assume_outcomes(&proof->solver, facts[i].term, facts[i].outcomes);
}

/* A trigger that is still open, and may wait on, stays open: if it is there later, it was there now. */
static void fix_triggers(const ag_proof *proof, ag_clause *clause) {
    for (uint32_t i = 0; i < clause->terms.count; i++) {
        const ag_term *term = ag_term_at(proof, clause->terms.first + i);
        if (term->kind != AG_TERM_TRIGGER || clause->fixed >> i & 1) continue;
        const uint32_t trigger = proof->subject.variables[term->left.variable].trigger;
        if (proof->state.triggers[trigger] != AG_EITHER || ag_trigger_ends_now(proof, trigger))
            fix_result(clause, clause->terms.first + i, proof->state.triggers[trigger] == AG_TRUE);
    }
}

void ag_fix_triggers_in_clauses(ag_proof *proof) {
    for (uint32_t i = 0; i < proof->state.clauses.count; i++) fix_triggers(proof, clause_at(proof, i));
    tidy_clauses(proof);
}

static bool has_changing_test(const ag_proof *proof, const ag_clause *clause, ag_test_filter *changes) {
    for (uint32_t i = 0; i < clause->terms.count; i++)
        if (!(clause->fixed >> i & 1) && changes(proof, ag_term_at(proof, clause->terms.first + i))) return true;
    return false;
}

/* A clause with such a test may also say something about other variables. So it is first turned into facts. */
void ag_forget_tests(ag_proof *proof, ag_test_filter *changes) {
    ag_assume_facts(proof);
    for (uint32_t i = 0; i < proof->state.clauses.count; i++) {
        const ag_reading reading = reading_of(clause_at(proof, i));
        if (has_changing_test(proof, reading.clause, changes)) require(proof, &reading, false);
    }
    if (!ag_check_inputs(proof)) return;
    tidy_clauses(proof);
    ag_fact *facts = proof->state.facts.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < proof->state.facts.count; i++)
        if (facts[i].is_premise || !changes(proof, ag_term_at(proof, facts[i].term))) facts[kept++] = facts[i];
    proof->state.facts.count = kept;
    ag_assume_facts(proof);
}
