/* The solver that solver.h describes. From the top: the undo log, single tests, whole conditions, and the search.
 *
 * An outcome is how the left side of a test compares with the right: AG_LESS, AG_EQUAL or AG_GREATER. `outcomes` is a
 * set of those bits. */
#include "check/solver.h"

#include "check/calls.h"

#include <string.h>

/* What some kinds of work cost, in steps. To look at one term costs 1. */
enum { STEPS_TO_NARROW = 2, STEPS_TO_ASSUME = 2, STEPS_TO_PICK_FLOAT = 100 };

enum { UNEQUAL = AG_LESS | AG_GREATER };

/* The values of `assumed`, apart from 0. */
enum { ASSUMED_TO_FAIL = 1, ASSUMED_TO_HOLD };

/* An assumption that a transition's condition holds, or that it fails. */
typedef struct ag_goal {
    uint32_t transition;
    uint16_t view_id; /* the two parts of an ag_view, laid out so that a goal fits a register */
    uint8_t view_kind;
    bool holds;
} ag_goal;

/* Whether a term turns out as its goal wants: for none of the values in the domains, for all, or for some. */
typedef enum goal_status { REFUTED, MET, OPEN } goal_status;

/* Whether an open term must turn out as its goal wants, or is only one of several that could meet the goal. */
enum { IRRELEVANT, ALTERNATIVE, REQUIRED };

typedef struct ag_term_state {
    uint8_t excluded; /* of a test in `orderings`: the outcomes that it is assumed not to have */
    /* These are working room, for the goal that is being propagated. */
    uint8_t status, need;
    uint32_t open_parts; /* of an `&&` or `||`: how many of its parts are OPEN */
} ag_term_state;

/* Large graphs repeat a few conditions many times, and each should become a goal only once. Each layer has
 * calls of its own, so one text does not mean the same in two of them. */
static void find_alike_conditions(const ag_solver *solver) {
    ag_names texts = {0};
    for (uint32_t id = 0; id < solver->graph->transitions.count && !solver->memory->failed; id++) {
        const ag_transition_def *transition = &ag_graph_transitions(solver->graph)[id];
        const char *when = ag_graph_text(solver->graph, transition->metadata.name);
        const uint32_t layer = ag_graph_nodes(solver->graph)[transition->list].layer;
        solver->first_alike[id] = when ? ag_names_intern(solver->memory, &texts, layer, when, id) : id;
    }
    ag_names_free(solver->memory, &texts);
}

ag_solver ag_start_solver(const ag_graph *graph, ag_memory *memory, ag_arena *arena) {
    ag_solver solver = {.graph = graph, .memory = memory};
    const uint32_t variable_count = ag_played_variable(&solver) + 1;
    solver.domains = AG_TAKE(memory, arena, ag_domain, variable_count);
    solver.terms = AG_TAKE(memory, arena, ag_term_state, graph->terms.count);
    solver.first_alike = AG_TAKE(memory, arena, uint32_t, graph->transitions.count);
    solver.assumed = AG_TAKE(memory, arena, uint8_t, graph->transitions.count);
    solver.ranks = AG_TAKE(memory, arena, uint8_t, 2 * variable_count);
    solver.tested = AG_TAKE(memory, arena, ag_tested, graph->transitions.count);
    solver.choice_lists = ag_list_choices(graph, memory, arena);
    if (memory->failed) return solver;
    for (uint32_t i = 0; i < graph->variables.count; i++)
        solver.domains[i] = ag_declared_domain(ag_variable_at(graph, i));
    find_alike_conditions(&solver);
    if (graph->calls.count) ag_prepare_calls(&solver, arena);
    return solver;
}

void ag_free_solver(ag_solver *solver) {
    ag_array_free(solver->memory, &solver->undo_log);
    ag_array_free(solver->memory, &solver->decisions);
    ag_array_free(solver->memory, &solver->goals);
    ag_array_free(solver->memory, &solver->orderings);
    ag_array_free(solver->memory, &solver->decided_calls);
}

/* ---- The undo log ---- */

ag_checkpoint ag_checkpoint_of(const ag_solver *solver) {
    return (ag_checkpoint){solver->undo_log.count, solver->goals.count, solver->orderings.count,
                           solver->decided_calls.count};
}

void ag_backtrack(ag_solver *solver, ag_checkpoint checkpoint) {
    AG_ASSERT(checkpoint.undo_log <= solver->undo_log.count);
    AG_ASSERT(checkpoint.goals <= solver->goals.count);
    while (solver->undo_log.count > checkpoint.undo_log) {
        const ag_undo *undo = &AG_ITEMS(solver->undo_log, ag_undo)[--solver->undo_log.count];
        if (undo->byte)
            *undo->byte = undo->old_byte;
        else
            solver->domains[undo->variable] = undo->old_domain;
    }
    solver->goals.count = checkpoint.goals;
    solver->orderings.count = checkpoint.orderings;
    solver->decided_calls.count = checkpoint.decided_calls;
}

/* Returns false if memory runs out. */
static bool set_byte(ag_solver *solver, uint8_t *byte, unsigned value) {
    ag_undo *undo = AG_APPEND(solver->memory, &solver->undo_log, ag_undo, 1);
    if (!undo) return false;
    undo->byte = byte;
    undo->old_byte = *byte;
    *byte = (uint8_t)value;
    return true;
}

AG_INLINE bool set_domain(ag_solver *solver, uint32_t variable, const ag_domain *domain) {
    ag_undo *undo = AG_APPEND(solver->memory, &solver->undo_log, ag_undo, 1);
    if (!undo) return false;
    undo->variable = variable;
    undo->old_domain = solver->domains[variable];
    solver->domains[variable] = *domain;
    return true;
}

/* As ag_narrow_domain. It logs only a real change, so a log that stops growing shows that propagation is done. */
AG_INLINE bool narrow_variable(ag_solver *solver, uint32_t variable, bool absolute, unsigned outcomes,
                               ag_value_range other) {
    ag_domain narrowed = solver->domains[variable];
    solver->steps += STEPS_TO_NARROW;
    if (!ag_narrow_domain(&narrowed, absolute, outcomes, other)) return false;
    return !memcmp(&narrowed, &solver->domains[variable], offsetof(ag_domain, whole)) ||
           set_domain(solver, variable, &narrowed);
}

bool ag_set_domain(ag_solver *solver, uint32_t variable, ag_domain domain) {
    return set_domain(solver, variable, &domain);
}

bool ag_narrow_variable(ag_solver *solver, uint32_t variable, bool absolute, ag_value_range range) {
    return narrow_variable(solver, variable, absolute, AG_EQUAL, range);
}

static bool narrow(ag_solver *solver, const ag_operand *operand, unsigned outcomes, ag_value_range other) {
    if (operand->kind == AG_OPERAND_NUMBER) return true;
    const uint32_t logged = solver->undo_log.count;
    return narrow_variable(solver, operand->variable, operand->absolute, outcomes, other) &&
           (!solver->calls || ag_apply_call_rules(solver, logged));
}

/* ---- Single tests ---- */

static const ag_term *term_at(const ag_solver *solver, uint32_t term) {
    AG_ASSERT(term < solver->graph->terms.count);
    return &ag_graph_terms(solver->graph)[term];
}

static ag_value_range interval_of(const ag_solver *solver, const ag_operand *operand) {
    if (operand->kind == AG_OPERAND_NUMBER) return (ag_value_range){operand->number, operand->number};
    const ag_domain *domain = &solver->domains[operand->variable];
    return operand->absolute ? domain->magnitude : domain->value;
}

static unsigned outcomes_between(ag_value_range left, ag_value_range right) {
    const bool overlap = left.low <= right.high && right.low <= left.high;
    return (left.low < right.high ? AG_LESS : 0U) | (overlap ? AG_EQUAL : 0U) |
           (left.high > right.low ? AG_GREATER : 0U);
}

static unsigned possible_outcomes(const ag_solver *solver, uint32_t term) {
    const ag_value_range left = interval_of(solver, &term_at(solver, term)->left);
    const ag_value_range right = interval_of(solver, &term_at(solver, term)->right);
    return outcomes_between(left, right) & ~(unsigned)solver->terms[term].excluded;
}

static bool narrow_both_sides(ag_solver *solver, const ag_term *test, unsigned outcomes) {
    const unsigned mirrored =
        (outcomes & AG_EQUAL) | (outcomes & AG_LESS ? AG_GREATER : 0U) | (outcomes & AG_GREATER ? AG_LESS : 0U);
    return narrow(solver, &test->left, outcomes, interval_of(solver, &test->right)) &&
           narrow(solver, &test->right, mirrored, interval_of(solver, &test->left));
}

/* A rank says how a value or a magnitude is known to compare with the operand that has_strict_cycle starts from. */
enum { UNRELATED, AT_LEAST, ABOVE };

static uint8_t *rank_of(const ag_solver *solver, const ag_operand *operand) {
    return &solver->ranks[2 * operand->variable + operand->absolute];
}

/* A length is at least the magnitude of each argument, so it has their ranks too. */
static unsigned known_rank(const ag_solver *solver, const ag_operand *operand) {
    unsigned rank = *rank_of(solver, operand);
    for (unsigned i = 0; operand->kind == AG_OPERAND_LENGTH && i < 2; i++) {
        const uint32_t argument = ag_call_of(solver->graph, operand)->call.arguments[i];
        const unsigned of_magnitude = solver->ranks[2 * argument + 1];
        if (of_magnitude > rank && ag_bounds_length(solver, argument)) rank = of_magnitude;
    }
    return rank;
}

/* Returns whether the rank rose. A magnitude is at least its value, so it rises too. */
static bool raise_rank(const ag_solver *solver, const ag_operand *operand, unsigned rank) {
    uint8_t *own = rank_of(solver, operand);
    if (*own >= rank) return false;
    *own = (uint8_t)rank;
    if (!operand->absolute && own[1] < rank) own[1] = (uint8_t)rank;
    return true;
}

/* Passes the rank of an ordering's smaller side on to its larger side. Returns whether a rank rose. */
static bool spread_rank(const ag_solver *solver, uint32_t term) {
    const ag_term *test = term_at(solver, term);
    const unsigned excluded = solver->terms[term].excluded, least = excluded & AG_EQUAL ? ABOVE : AT_LEAST;
    const unsigned left = known_rank(solver, &test->left), right = known_rank(solver, &test->right);
    const bool rose = left && excluded & AG_GREATER && raise_rank(solver, &test->right, left > least ? left : least);
    return (right && excluded & AG_LESS && raise_rank(solver, &test->left, right > least ? right : least)) || rose;
}

/* Whether the orderings make `start` greater than itself, as `x < y && y < x` does. Narrowing alone would shave one
 * value at a time off each domain, and take 2^32 rounds to refute that. */
static bool has_strict_cycle(ag_solver *solver, const ag_operand *start) {
    const uint32_t *orderings = solver->orderings.items, count = solver->orderings.count;
    for (bool rose = raise_rank(solver, start, AT_LEAST); rose && !ag_is_out_of_steps(solver); solver->steps += count) {
        rose = false;
        for (uint32_t i = 0; i < count; i++) rose |= spread_rank(solver, orderings[i]);
    }
    const bool found = known_rank(solver, start) == ABOVE;
    for (uint32_t i = 0; i < count; i++) {
        const ag_term *test = term_at(solver, orderings[i]);
        uint8_t *left = &solver->ranks[2 * test->left.variable], *right = &solver->ranks[2 * test->right.variable];
        left[0] = left[1] = right[0] = right[1] = UNRELATED;
    }
    return found;
}

/* Passes bounds along chains such as `x < y && y < z`. No chain needs more rounds than there are orderings. */
static bool propagate_orderings(ag_solver *solver) {
    uint32_t logged = AG_NONE;
    for (uint32_t round = 0; round <= solver->orderings.count && logged != solver->undo_log.count; round++) {
        logged = solver->undo_log.count;
        for (uint32_t i = 0; i < solver->orderings.count && !ag_is_out_of_steps(solver); i++) {
            const uint32_t term = AG_ITEMS(solver->orderings, uint32_t)[i];
            const unsigned outcomes = solver->terms[term].excluded ^ (unsigned)AG_ANY_OUTCOME;
            if (!narrow_both_sides(solver, term_at(solver, term), outcomes)) return false;
        }
    }
    return true;
}

/* Assumes that a test has one of the outcomes. A domain cannot express UNEQUAL, so the search must split that. */
static bool assume_outcomes(ag_solver *solver, uint32_t term, unsigned outcomes) {
    const ag_term *test = term_at(solver, term);
    outcomes &= possible_outcomes(solver, term);
    if (!outcomes || outcomes == UNEQUAL) return outcomes != 0;
    if (!narrow_both_sides(solver, test, outcomes)) return false;
    if (test->left.kind == AG_OPERAND_NUMBER || test->right.kind == AG_OPERAND_NUMBER) return true;
    return AG_PUSH(solver->memory, &solver->orderings, term) &&
           set_byte(solver, &solver->terms[term].excluded, AG_ANY_OUTCOME ^ outcomes) &&
           !has_strict_cycle(solver, &test->left);
}

unsigned ag_possible_outcomes(const ag_solver *solver, uint32_t test) { return possible_outcomes(solver, test); }

bool ag_assume_outcomes(ag_solver *solver, uint32_t test, unsigned outcomes) {
    AG_ASSERT(outcomes != UNEQUAL);
    return assume_outcomes(solver, test, outcomes) && propagate_orderings(solver);
}

bool ag_assume_value(ag_solver *solver, uint32_t variable, double value) {
    const ag_checkpoint before = ag_checkpoint_of(solver);
    const ag_operand operand = {.variable = (uint16_t)variable, .kind = AG_OPERAND_FLOAT};
    if (narrow(solver, &operand, AG_EQUAL, (ag_value_range){value, value}) && propagate_orderings(solver)) return true;
    ag_backtrack(solver, before);
    return false;
}

/* ---- Whole conditions ---- */

static bool is_group(const ag_term *term) { return term->kind == AG_TERM_ALL || term->kind == AG_TERM_ANY; }

static unsigned wanted_outcomes(const ag_term *test, ag_goal goal) {
    return goal.holds ? test->relation : test->relation ^ (unsigned)AG_ANY_OUTCOME;
}

/* An `&&` holds only if every part does, and an `||` fails only if every part does. */
static bool needs_every_part(const ag_term *group, ag_goal goal) { return (group->kind == AG_TERM_ALL) == goal.holds; }

/* Outside AG_VIEW_SOURCE no goal can narrow the result of a window, so its test is never left open. Returns OPEN for a
 * test that the view says nothing about. */
AG_NOINLINE static goal_status evaluate_in_view(ag_solver *solver, const ag_term *test, ag_goal goal) {
    const ag_call_def *def = ag_call_of(solver->graph, &test->left);
    const bool must_be_sure = goal.view_kind == AG_VIEW_THROUGHOUT;
    if (!def || def->call.function == AG_FUNCTION_LENGTH) return OPEN;
    if (def->call.function != AG_FUNCTION_WINDOW) return must_be_sure ? REFUTED : OPEN;
    const ag_value_range results =
        ag_window_results(solver, (ag_view){goal.view_kind, goal.view_id}, def->call.arguments[0]);
    const unsigned possible = outcomes_between(results, interval_of(solver, &test->right));
    const unsigned good = possible & wanted_outcomes(test, goal);
    return !good || (must_be_sure && good != possible) ? REFUTED : MET;
}

static goal_status evaluate_test(ag_solver *solver, uint32_t term, ag_goal goal) {
    if (AG_UNLIKELY(goal.view_kind != AG_VIEW_SOURCE)) {
        const goal_status status = evaluate_in_view(solver, term_at(solver, term), goal);
        if (status != OPEN) return status;
    }
    const unsigned possible = possible_outcomes(solver, term);
    const unsigned good = possible & wanted_outcomes(term_at(solver, term), goal);
    return !good ? REFUTED : good == possible ? MET : OPEN;
}

/* Finds the status of every term. They are in postfix order, so a group's parts are done before the group. */
static goal_status evaluate_terms(ag_solver *solver, ag_span span, ag_goal goal) {
    const ag_term *terms = ag_graph_terms(solver->graph);
    ag_term_state *states = solver->terms;
    const uint32_t root = span.first + span.count - 1;
    AG_ASSERT(term_at(solver, root)->parent == AG_NONE);
    solver->steps += span.count;
    for (uint32_t i = span.first; i <= root; i++) {
        states[i].open_parts = 0;
        states[i].status = OPEN;
    }
    for (uint32_t i = span.first; i <= root; i++) {
        if (!is_group(&terms[i]))
            states[i].status = (uint8_t)evaluate_test(solver, i, goal);
        else if (states[i].status == OPEN && !states[i].open_parts)
            states[i].status = needs_every_part(&terms[i], goal) ? MET : REFUTED;
        if (i == root) break;
        ag_term_state *group = &states[terms[i].parent];
        const unsigned decisive = needs_every_part(&terms[terms[i].parent], goal) ? REFUTED : MET;
        group->open_parts += states[i].status == OPEN;
        if (states[i].status == decisive) group->status = states[i].status;
    }
    return (goal_status)states[root].status;
}

static unsigned need_of(const ag_solver *solver, uint32_t term, ag_goal goal) {
    const uint32_t parent = term_at(solver, term)->parent;
    if (solver->terms[term].status != OPEN) return IRRELEVANT;
    if (parent == AG_NONE) return REQUIRED;
    const ag_term_state *group = &solver->terms[parent];
    const bool has_choice = !needs_every_part(term_at(solver, parent), goal) && group->open_parts > 1;
    return group->need == REQUIRED && has_choice ? ALTERNATIVE : group->need;
}

/* Goes backwards, so that a group hands its need down to its parts. */
static bool assume_required_tests(ag_solver *solver, ag_span span, ag_goal goal, uint32_t *open_test) {
    solver->steps += span.count;
    for (uint32_t i = span.first + span.count; i-- > span.first;) {
        const unsigned need = need_of(solver, i, goal);
        solver->terms[i].need = (uint8_t)need;
        if (is_group(term_at(solver, i)) || need == IRRELEVANT) continue;
        *open_test = i;
        if (need == ALTERNATIVE || ag_is_out_of_steps(solver)) continue;
        if (!assume_outcomes(solver, i, wanted_outcomes(term_at(solver, i), goal))) return false;
    }
    return true;
}

/* Narrows the domains until the goal requires nothing more. If it stays OPEN, `open_test` receives a test of it that
 * the search can decide on. */
static goal_status propagate_goal(ag_solver *solver, ag_goal goal, uint32_t *open_test) {
    const ag_span span = ag_graph_transitions(solver->graph)[goal.transition].terms;
    for (;;) {
        const goal_status status = evaluate_terms(solver, span, goal);
        if (status != OPEN) return status;
        const uint32_t logged = solver->undo_log.count;
        if (!assume_required_tests(solver, span, goal, open_test)) return REFUTED;
        if (solver->undo_log.count == logged) return OPEN;
    }
}

bool ag_assume_in_view(ag_solver *solver, ag_view view, uint32_t transition, bool holds) {
    AG_ASSERT(transition < solver->graph->transitions.count);
    solver->steps += STEPS_TO_ASSUME;
    if (!ag_graph_transitions(solver->graph)[transition].terms.count) return holds;
    if (ag_is_out_of_steps(solver)) return true;
    const bool needs_view = view.kind != AG_VIEW_SOURCE && solver->calls &&
                            (solver->tested[transition].windows || view.kind == AG_VIEW_THROUGHOUT);
    const ag_goal goal = {solver->first_alike[transition], view.id, needs_view ? view.kind : AG_VIEW_SOURCE, holds};
    const unsigned assumption = holds ? ASSUMED_TO_HOLD : ASSUMED_TO_FAIL;
    if (!needs_view && solver->assumed[goal.transition]) return solver->assumed[goal.transition] == assumption;
    uint32_t open_test;
    const goal_status status = propagate_goal(solver, goal, &open_test);
    if (status != OPEN) return status == MET;
    return AG_PUSH(solver->memory, &solver->goals, goal) &&
           (needs_view || set_byte(solver, &solver->assumed[goal.transition], assumption));
}

/* ---- The search: depth first, on a stack of its own, since it may be thousands of decisions deep ---- */

typedef struct decision {
    ag_checkpoint before;
    uint32_t test;
    unsigned untried, preferred; /* outcomes. Those that the test's goal wants are tried first */
} decision;

/* If a goal stays OPEN, `next` receives the test to decide on. The passes alternate in direction, because each of
 * `n != 1`, `n != 2` and so on narrows a domain only after its neighbour has. */
static goal_status propagate_all_goals(ag_solver *solver, decision *next) {
    goal_status all = OPEN;
    if (!propagate_orderings(solver)) return REFUTED;
    for (uint32_t logged = AG_NONE, pass = 0; logged != solver->undo_log.count && !ag_is_out_of_steps(solver); pass++) {
        logged = solver->undo_log.count;
        all = MET;
        for (uint32_t i = 0; i < solver->goals.count; i++) {
            const ag_goal goal = AG_ITEMS(solver->goals, ag_goal)[pass % 2 ? i : solver->goals.count - 1 - i];
            const goal_status status = propagate_goal(solver, goal, &next->test);
            if (status == REFUTED) return REFUTED;
            if (status == MET) continue;
            next->preferred = wanted_outcomes(term_at(solver, next->test), goal);
            all = OPEN;
        }
    }
    return all == MET && !propagate_orderings(solver) ? REFUTED : all;
}

static void push_decision(ag_solver *solver, decision next) {
    next.before = ag_checkpoint_of(solver);
    next.untried = possible_outcomes(solver, next.test);
    AG_PUSH(solver->memory, &solver->decisions, next);
}

/* Assumes the next outcome of the latest decision that has one left. Returns false when all have been tried. */
static bool try_next_outcome(ag_solver *solver) {
    while (solver->decisions.count) {
        decision *latest = &AG_ITEMS(solver->decisions, decision)[solver->decisions.count - 1];
        ag_backtrack(solver, latest->before);
        unsigned outcomes = latest->untried & latest->preferred;
        if (!outcomes) outcomes = latest->untried;
        if (outcomes == UNEQUAL) outcomes = AG_GREATER; /* AG_LESS comes next */
        latest->untried ^= outcomes;
        if (!outcomes)
            solver->decisions.count--;
        else if (assume_outcomes(solver, latest->test, outcomes))
            return true;
    }
    return false;
}

/* An ordering may refute a value that the domain holds, so several are tried. */
static bool pick_value(ag_solver *solver, uint32_t id, double *value) {
    const ag_variable_def *variable = ag_variable_at(solver->graph, id);
    const ag_domain *domain = &solver->domains[id];
    const double initial = ag_cell_number(variable, ag_graph_first_values(solver->graph)[variable->cell]);
    const double preferred[] = {initial, 1, -1, domain->value.low, domain->value.high};
    for (size_t i = 0; i < AG_COUNT(preferred); i++) {
        *value = ag_pick_value(domain, preferred[i]);
        if (!domain->whole && *value != preferred[i]) solver->steps += STEPS_TO_PICK_FLOAT;
        if (ag_assume_value(solver, id, *value)) return true;
    }
    return false;
}

static bool pick_values(ag_solver *solver, double *values) {
    for (uint32_t id = 0; id < solver->graph->variables.count; id++)
        if (ag_is_out_of_steps(solver) || !pick_value(solver, id, &values[id])) return false;
    return true;
}

/* Leaves the solution that it finds assumed. `values` may be NULL. */
static bool search(ag_solver *solver, double *values) {
    bool found = false;
    solver->decisions.count = 0;
    do {
        decision next = {0};
        const goal_status status = propagate_all_goals(solver, &next);
        if (ag_is_out_of_steps(solver)) break;
        if (status == OPEN) push_decision(solver, next);
        found = status == MET && (!values || pick_values(solver, values));
    } while (!found && try_next_outcome(solver));
    return found && !ag_is_out_of_steps(solver);
}

bool ag_commit_to_solution(ag_solver *solver) {
    if (!search(solver, NULL)) return false;
    solver->goals.count = 0;
    return true;
}

static ag_answer solve(ag_solver *solver, double *values) {
    const ag_checkpoint before = ag_checkpoint_of(solver);
    const bool found = search(solver, values);
    ag_backtrack(solver, before);
    return found ? AG_POSSIBLE : ag_is_out_of_steps(solver) ? AG_OUT_OF_STEPS : AG_IMPOSSIBLE;
}

/* Most conditions are settled by propagation, and leave nothing to search. */
ag_answer ag_solve(ag_solver *solver) {
    if (solver->goals.count || solver->orderings.count) return solve(solver, NULL);
    return ag_is_out_of_steps(solver) ? AG_OUT_OF_STEPS : AG_POSSIBLE;
}

bool ag_find_values(ag_solver *solver, double *values) { return solve(solver, values) == AG_POSSIBLE; }

ag_answer ag_solve_in_view(ag_solver *solver, ag_view view, uint32_t transition, bool holds) {
    const ag_checkpoint before = ag_checkpoint_of(solver);
    const ag_answer answer = ag_assume_in_view(solver, view, transition, holds) ? ag_solve(solver) : AG_IMPOSSIBLE;
    ag_backtrack(solver, before);
    return answer;
}
