/* instant-loop. Triggers are left out: a transition uses them up, so they cannot keep a loop going. */
#include "check/loops.h"
#include "eval/playback.h"

enum { FIRST_ATTEMPT_STEPS = 256, QUICK_LOOK_STEPS = 2048, SHORT_LOOP = 2 };

/* Triggers must be supposed idle. */
static bool may_be_instant(ag_checker *checker, ag_way way) {
    const ag_transition_def *it = &checker->transitions[way.transition];
    const bool shuts_gate = it->interruptible == AG_INTERRUPTED_BY_NONE && it->duration > AG_SAME_INSTANT_SECONDS;
    if (!checker->way_facts[way.link].open || shuts_gate || !ag_is_due_at_once(it, &checker->nodes[way.from]))
        return false;
    ag_begin_question(checker);
    return !it->has_trigger || ag_solve_with(&checker->solver, way.transition, true) != AG_IMPOSSIBLE;
}

/* The search backwards and the one forwards take turns, with ever more steps, so the cheaper one decides. */
static ag_verdict find_through(ag_loop_search *search, ag_way way) {
    ag_solver *solver = &search->checker->solver;
    const uint32_t start = ag_next_stop(search->checker, way.transition);
    const uint64_t limit = solver->limit;
    ag_verdict verdict = AG_UNSURE;
    for (uint64_t steps = FIRST_ATTEMPT_STEPS; verdict == AG_UNSURE && !ag_is_spent(solver); steps *= 4) {
        solver->limit = solver->steps + steps < limit ? solver->steps + steps : limit;
        const bool marked = ag_mark_approaches(search, way.from);
        solver->limit = !marked && solver->steps + steps < limit ? solver->steps + steps : limit;
        verdict = marked && !ag_approaches(search, start)
                      ? AG_IMPOSSIBLE
                      : ag_find_loop(search, start, (ag_loop_bounds){SHORT_LOOP, AG_IN_A_LOOP, marked});
        if (verdict == AG_IMPOSSIBLE && search->uses[way.link] == AG_IN_PLAY &&
            (!marked || ag_approaches(search, start)))
            verdict = ag_find_loop(search, start, (ag_loop_bounds){AG_NONE, AG_IN_PLAY, marked});
        solver->limit = limit;
    }
    return verdict;
}

/* `steps` is 0 for the last try. */
static void check_way(ag_loop_search *search, ag_way way, uint64_t steps) {
    ag_checker *checker = search->checker;
    ag_solver *solver = &checker->solver;
    const ag_checkpoint before = ag_checkpoint_of(solver);
    ag_begin_question(checker);
    if (steps && solver->steps + steps < solver->limit) solver->limit = solver->steps + steps;
    const bool unsure =
        ag_is_spent(solver) || (ag_suppose(solver, way.transition, true) && find_through(search, way) == AG_UNSURE);
    ag_go_back(solver, before);
    if (unsure && !steps) ag_leave_unchecked(checker, checker->transitions[way.transition].metadata.place);
    if (!unsure || !steps) search->uses[way.link] = AG_SET_ASIDE;
}

static void check_ways(ag_loop_search *search, uint64_t steps) {
    const ag_checker *checker = search->checker;
    for (uint32_t source = 0; source < checker->graph->nodes.count && !checker->memory->failed; source++) {
        for (uint32_t i = 0; i < checker->nodes[source].outgoing.count && !ag_is_gateway(&checker->nodes[source]);
             i++) {
            const ag_way way = ag_way_from(checker, source, i);
            if (search->uses[way.link]) check_way(search, way, steps);
        }
    }
}

static void prepare(ag_loop_search *search) {
    ag_checker *checker = search->checker;
    const ag_graph *graph = checker->graph;
    for (uint32_t i = 0; i < graph->triggers.count; i++) {
        const ag_operand trigger = {.variable = (uint16_t)checker->links[graph->triggers.first + i],
                                    .kind = AG_OPERAND_WHOLE};
        ag_narrow(&checker->solver, &trigger, AG_EQUAL, (ag_interval){0, 0});
    }
    for (uint32_t source = 0; source < graph->nodes.count; source++) {
        for (uint32_t i = 0; i < checker->nodes[source].outgoing.count; i++) {
            const ag_way way = ag_way_from(checker, source, i);
            if (may_be_instant(checker, way)) search->uses[way.link] = AG_IN_PLAY;
        }
    }
    ag_list_incoming(search);
}

void ag_check_loops(ag_checker *checker) {
    if (checker->reporter->allowed & ag_code_bit(AG_CODE_INSTANT_LOOP)) return;
    const ag_checkpoint start = ag_checkpoint_of(&checker->solver);
    ag_loop_search search = {.checker = checker};
    search.uses = AG_TAKE(checker->memory, &checker->arena, uint8_t, checker->graph->indices.count);
    search.on_path = AG_TAKE(checker->memory, &checker->arena, bool, checker->graph->nodes.count);
    if (!checker->memory->failed) prepare(&search);
    /* A quick look at every way comes first, so that a tangle cannot use up the budget of the plain mistakes. */
    const uint64_t fair_share = 1 + checker->analysis_limit / 2 / (1 + checker->keys.count);
    check_ways(&search, fair_share < QUICK_LOOK_STEPS ? fair_share : QUICK_LOOK_STEPS);
    check_ways(&search, 0);
    ag_go_back(&checker->solver, start);
    ag_array_free(checker->memory, &search.path);
    ag_array_free(checker->memory, &search.ring);
    ag_output_destroy(search.output);
}
