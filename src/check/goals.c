/* One condition, as far as the domains decide it. Terms are in postfix order, so a pass forwards sums up the groups,
 * and a pass backwards hands down what they need. */
#include "check/solver.h"

enum { UNNEEDED, HELPFUL, NEEDED };

static unsigned wanted_outcomes(const ag_term *test, ag_goal goal) {
    return goal.holds ? test->relation : test->relation ^ (unsigned)AG_ANY_OUTCOME;
}

static bool is_group(const ag_term *term) { return term->kind == AG_TERM_ALL || term->kind == AG_TERM_ANY; }

/* To fail, a group of && needs one part to, and a group of || all. */
static bool needs_every_part(const ag_term *group, ag_goal goal) { return (group->kind == AG_TERM_ALL) == goal.holds; }

static ag_progress judge_test(const ag_solver *solver, uint32_t term, ag_goal goal) {
    const unsigned possible = ag_possible_outcomes(solver, term);
    const unsigned good = possible & wanted_outcomes(&ag_graph_terms(solver->graph)[term], goal);
    return !good ? AG_GOAL_FAILS : good == possible ? AG_GOAL_MET : AG_GOAL_OPEN;
}

static ag_progress judge(ag_solver *solver, ag_span span, ag_goal goal) {
    const ag_term *terms = ag_graph_terms(solver->graph);
    ag_term_state *states = solver->terms;
    const uint32_t last = span.first + span.count - 1;
    solver->steps += span.count;
    for (uint32_t i = span.first; i <= last; i++) {
        states[i].open_parts = 0;
        states[i].truth = AG_GOAL_OPEN;
    }
    for (uint32_t i = span.first; i <= last; i++) {
        if (!is_group(&terms[i]))
            states[i].truth = (uint8_t)judge_test(solver, i, goal);
        else if (states[i].truth == AG_GOAL_OPEN && !states[i].open_parts)
            states[i].truth = needs_every_part(&terms[i], goal) ? AG_GOAL_MET : AG_GOAL_FAILS;
        if (i == last) break;
        ag_term_state *group = &states[terms[i].parent];
        group->open_parts += states[i].truth == AG_GOAL_OPEN;
        if (states[i].truth == (needs_every_part(&terms[terms[i].parent], goal) ? AG_GOAL_FAILS : AG_GOAL_MET))
            group->truth = states[i].truth;
    }
    return (ag_progress)states[last].truth;
}

static unsigned need_of(const ag_solver *solver, uint32_t term, ag_goal goal) {
    const ag_term *terms = ag_graph_terms(solver->graph);
    if (solver->terms[term].truth != AG_GOAL_OPEN) return UNNEEDED;
    if (terms[term].parent == AG_NONE) return NEEDED;
    const ag_term_state *group = &solver->terms[terms[term].parent];
    const bool has_choice = !needs_every_part(&terms[terms[term].parent], goal) && group->open_parts > 1;
    return group->need == NEEDED && has_choice ? HELPFUL : group->need;
}

static bool suppose_needs(ag_solver *solver, ag_span span, ag_goal goal, uint32_t *test) {
    const ag_term *terms = ag_graph_terms(solver->graph);
    solver->steps += span.count;
    for (uint32_t i = span.first + span.count; i-- > span.first;) {
        const unsigned need = need_of(solver, i, goal);
        solver->terms[i].need = (uint8_t)need;
        if (is_group(&terms[i]) || need == UNNEEDED) continue;
        *test = i;
        if (need == NEEDED && !ag_is_spent(solver) && !ag_suppose_outcome(solver, i, wanted_outcomes(&terms[i], goal)))
            return false;
    }
    return true;
}

ag_progress ag_pursue(ag_solver *solver, ag_goal goal, uint32_t *test) {
    const ag_span span = ag_graph_transitions(solver->graph)[goal.transition].terms;
    for (;;) {
        const ag_progress progress = judge(solver, span, goal);
        if (progress != AG_GOAL_OPEN) return progress;
        const uint32_t changes = solver->changes.count;
        if (!suppose_needs(solver, span, goal, test)) return AG_GOAL_FAILS;
        if (solver->changes.count == changes) return AG_GOAL_OPEN;
    }
}
