/* Tries the outcomes of one test after another, until every goal is met. Depth first, on a stack of its own. */
#include "check/solver.h"

/* About what it costs to find a float that is short to write. */
enum { STEPS_TO_PICK = 100 };

typedef struct decision {
    ag_checkpoint before;
    uint32_t test;
    unsigned untried, wanted; /* outcomes */
} decision;

/* If goals stay open, `next` receives what to decide on. It sweeps to and fro, since each of `n != 1`, `n != 2` and so
 * on may wait for its neighbour. */
static ag_progress pursue_all(ag_solver *solver, decision *next) {
    ag_progress all = AG_GOAL_OPEN;
    if (!ag_narrow_by_orders(solver)) return AG_GOAL_FAILS;
    for (uint32_t changes = AG_NONE, sweep = 0; changes != solver->changes.count && !ag_is_spent(solver); sweep++) {
        changes = solver->changes.count;
        all = AG_GOAL_MET;
        for (uint32_t i = 0; i < solver->goals.count; i++) {
            const ag_goal goal = AG_ITEMS(solver->goals, ag_goal)[sweep % 2 ? i : solver->goals.count - 1 - i];
            const ag_progress progress = ag_pursue(solver, goal, &next->test);
            if (progress == AG_GOAL_FAILS) return progress;
            if (progress == AG_GOAL_MET) continue;
            const unsigned relation = ag_graph_terms(solver->graph)[next->test].relation;
            next->wanted = goal.holds ? relation : ~relation;
            all = AG_GOAL_OPEN;
        }
    }
    return all == AG_GOAL_MET && !ag_narrow_by_orders(solver) ? AG_GOAL_FAILS : all;
}

static void add_decision(ag_solver *solver, decision next) {
    decision *added = AG_APPEND(solver->memory, &solver->decisions, decision, 1);
    if (added)
        *added = (decision){ag_checkpoint_of(solver), next.test, ag_possible_outcomes(solver, next.test), next.wanted};
}

/* Supposes the next untried outcome of the latest decision that has one. */
static bool try_next(ag_solver *solver) {
    while (solver->decisions.count) {
        decision *it = &AG_ITEMS(solver->decisions, decision)[solver->decisions.count - 1];
        ag_go_back(solver, it->before);
        unsigned outcomes = it->untried & it->wanted ? it->untried & it->wanted : it->untried;
        if (outcomes == AG_UNEQUAL) outcomes = AG_GREATER; /* an interval has no holes */
        it->untried ^= outcomes;
        if (!outcomes)
            solver->decisions.count--;
        else if (ag_suppose_outcome(solver, it->test, outcomes))
            return true;
    }
    return false;
}

static bool fix_value(ag_solver *solver, uint32_t variable, double value) {
    const ag_checkpoint before = ag_checkpoint_of(solver);
    const ag_operand operand = {.variable = (uint16_t)variable, .kind = AG_OPERAND_FLOAT};
    if (ag_narrow(solver, &operand, AG_EQUAL, (ag_interval){value, value}) && ag_narrow_by_orders(solver)) return true;
    ag_go_back(solver, before);
    return false;
}

static bool pick_value(ag_solver *solver, uint32_t id, double *value) {
    const ag_variable_def *variable = ag_variable_at(solver->graph, id);
    const ag_domain *domain = &solver->domains[id];
    const double first = ag_slot_number(variable, ag_graph_first_values(solver->graph)[variable->slot]);
    const double wanted[] = {first, 1, -1, domain->value.low, domain->value.high};
    for (size_t i = 0; i < AG_COUNT(wanted); i++) {
        *value = ag_pick_value(domain, wanted[i]);
        if (!domain->whole && *value != wanted[i]) solver->steps += STEPS_TO_PICK;
        if (fix_value(solver, id, *value)) return true;
    }
    return false;
}

static bool pick_values(ag_solver *solver, double *values) {
    for (uint32_t id = 0; id < solver->graph->variables.count; id++)
        if (ag_is_spent(solver) || !pick_value(solver, id, &values[id])) return false;
    return true;
}

static bool search(ag_solver *solver, double *values) {
    bool found = false;
    solver->decisions.count = 0;
    do {
        decision next = {0};
        const ag_progress progress = pursue_all(solver, &next);
        if (ag_is_spent(solver)) break;
        if (progress == AG_GOAL_OPEN) add_decision(solver, next);
        found = progress == AG_GOAL_MET && (!values || pick_values(solver, values));
    } while (!found && try_next(solver));
    return found && !ag_is_spent(solver);
}

bool ag_settle_goals(ag_solver *solver) {
    if (!search(solver, NULL)) return false;
    solver->goals.count = 0;
    return true;
}

static ag_verdict solve(ag_solver *solver, double *values) {
    const ag_checkpoint start = ag_checkpoint_of(solver);
    const bool found = search(solver, values);
    ag_go_back(solver, start);
    return found ? AG_POSSIBLE : ag_is_spent(solver) ? AG_UNSURE : AG_IMPOSSIBLE;
}

ag_verdict ag_solve(ag_solver *solver) { return solve(solver, NULL); }

bool ag_find_values(ag_solver *solver, double *values) { return solve(solver, values) == AG_POSSIBLE; }

ag_verdict ag_solve_with(ag_solver *solver, uint32_t transition, bool holds) {
    const ag_checkpoint before = ag_checkpoint_of(solver);
    const ag_verdict verdict = ag_suppose(solver, transition, holds) ? ag_solve(solver) : AG_IMPOSSIBLE;
    ag_go_back(solver, before);
    return verdict;
}
