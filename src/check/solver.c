/* Suppositions, and taking them back. */
#include "check/solver.h"

#include <string.h>

enum { STATED_TO_FAIL = 1, STATED_TO_HOLD = 2 };

/* Large graphs repeat a few conditions many times. */
static void find_twins(const ag_solver *solver) {
    ag_names texts = {0};
    for (uint32_t id = 0; id < solver->graph->transitions.count && !solver->memory->failed; id++) {
        const char *when = ag_graph_text(solver->graph, ag_graph_transitions(solver->graph)[id].metadata.name);
        solver->twins[id] = when ? ag_names_intern(solver->memory, &texts, 0, when, id) : id;
    }
    ag_names_free(solver->memory, &texts);
}

ag_solver ag_start_solver(const ag_graph *graph, ag_memory *memory, ag_arena *arena) {
    ag_solver it = {.graph = graph, .memory = memory};
    it.domains = AG_TAKE(memory, arena, ag_domain, graph->variables.count);
    it.terms = AG_TAKE(memory, arena, ag_term_state, graph->terms.count);
    it.twins = AG_TAKE(memory, arena, uint32_t, graph->transitions.count);
    it.stated = AG_TAKE(memory, arena, uint8_t, graph->transitions.count);
    it.ranks = AG_TAKE(memory, arena, uint8_t, 2 * graph->variables.count);
    if (memory->failed) return it;
    for (uint32_t i = 0; i < graph->variables.count; i++) it.domains[i] = ag_declared_domain(ag_variable_at(graph, i));
    find_twins(&it);
    return it;
}

void ag_free_solver(ag_solver *solver) {
    ag_array_free(solver->memory, &solver->changes);
    ag_array_free(solver->memory, &solver->decisions);
    ag_array_free(solver->memory, &solver->goals);
    ag_array_free(solver->memory, &solver->orders);
}

ag_checkpoint ag_checkpoint_of(const ag_solver *solver) {
    return (ag_checkpoint){solver->changes.count, solver->goals.count, solver->orders.count};
}

void ag_go_back(ag_solver *solver, ag_checkpoint checkpoint) {
    while (solver->changes.count > checkpoint.changes) {
        const ag_change *change = &AG_ITEMS(solver->changes, ag_change)[--solver->changes.count];
        if (change->byte)
            *change->byte = change->old_byte;
        else
            solver->domains[change->variable] = change->old_domain;
    }
    solver->goals.count = checkpoint.goals;
    solver->orders.count = checkpoint.orders;
}

static bool set_byte(ag_solver *solver, uint8_t *byte, unsigned value) {
    ag_change *change = AG_APPEND(solver->memory, &solver->changes, ag_change, 1);
    if (!change) return false;
    change->byte = byte;
    change->old_byte = *byte;
    *byte = (uint8_t)value;
    return true;
}

bool ag_narrow(ag_solver *solver, const ag_operand *operand, unsigned relation, ag_interval other) {
    if (operand->kind == AG_OPERAND_NUMBER) return true;
    ag_domain *domain = &solver->domains[operand->variable], narrowed = *domain;
    solver->steps += 2;
    if (!ag_narrow_domain(&narrowed, operand->absolute, relation, other)) return false;
    if (!memcmp(&narrowed, domain, offsetof(ag_domain, whole))) return true;
    ag_change *change = AG_APPEND(solver->memory, &solver->changes, ag_change, 1);
    if (!change) return false;
    change->variable = operand->variable;
    change->old_domain = *domain;
    *domain = narrowed;
    return true;
}

static ag_interval interval_of(const ag_solver *solver, const ag_operand *operand) {
    if (operand->kind == AG_OPERAND_NUMBER) return (ag_interval){operand->number, operand->number};
    const ag_domain *domain = &solver->domains[operand->variable];
    return operand->absolute ? domain->magnitude : domain->value;
}

unsigned ag_possible_outcomes(const ag_solver *solver, uint32_t term) {
    const ag_term *test = &ag_graph_terms(solver->graph)[term];
    return ag_outcomes(interval_of(solver, &test->left), interval_of(solver, &test->right)) &
           ~(unsigned)solver->terms[term].excluded;
}

bool ag_narrow_sides(ag_solver *solver, const ag_term *test, unsigned outcomes) {
    const unsigned mirrored =
        (outcomes & AG_EQUAL) | (outcomes & AG_LESS ? AG_GREATER : 0U) | (outcomes & AG_GREATER ? AG_LESS : 0U);
    return ag_narrow(solver, &test->left, outcomes, interval_of(solver, &test->right)) &&
           ag_narrow(solver, &test->right, mirrored, interval_of(solver, &test->left));
}

bool ag_suppose_outcome(ag_solver *solver, uint32_t term, unsigned outcomes) {
    const ag_term *test = &ag_graph_terms(solver->graph)[term];
    outcomes &= ag_possible_outcomes(solver, term);
    if (!outcomes || outcomes == AG_UNEQUAL) return outcomes != 0;
    if (!ag_narrow_sides(solver, test, outcomes)) return false;
    if (test->left.kind == AG_OPERAND_NUMBER || test->right.kind == AG_OPERAND_NUMBER) return true;
    uint32_t *order = AG_APPEND(solver->memory, &solver->orders, uint32_t, 1);
    if (!order) return false;
    *order = term;
    return set_byte(solver, &solver->terms[term].excluded, AG_ANY_OUTCOME ^ outcomes) &&
           !ag_order_is_circular(solver, term);
}

bool ag_suppose(ag_solver *solver, uint32_t transition, bool holds) {
    solver->steps += 2;
    if (!ag_graph_transitions(solver->graph)[transition].terms.count) return holds;
    if (ag_is_spent(solver)) return true;
    const ag_goal goal = {solver->twins[transition], holds};
    const unsigned statement = holds ? STATED_TO_HOLD : STATED_TO_FAIL;
    if (solver->stated[goal.transition]) return solver->stated[goal.transition] == statement;
    uint32_t test;
    const ag_progress progress = ag_pursue(solver, goal, &test);
    if (progress != AG_GOAL_OPEN) return progress == AG_GOAL_MET;
    ag_goal *added = AG_APPEND(solver->memory, &solver->goals, ag_goal, 1);
    if (added) *added = goal;
    return added && set_byte(solver, &solver->stated[goal.transition], statement);
}
