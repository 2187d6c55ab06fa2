/* Runs the analyses, each within its share of the budget. */
#include "check/check.h"

#include "check/checker.h"

/* One query may take at most the budget of its analysis divided by this. */
enum { HARD_QUERIES_PER_ANALYSIS = 8 };

static const struct analysis {
    void (*run)(ag_checker *checker);
    ag_code code;
    const char *subject; /* what one of its queries is about, for the warning not-checked */
} analyses[] = {
    {ag_check_never_true, AG_CODE_NEVER_TRUE, "condition"},
    {ag_check_shadowed, AG_CODE_SHADOWED_TRANSITION, "transition"},
    {ag_check_unreachable, AG_CODE_UNREACHABLE_NODE, "route"},
    {ag_check_dead_ends, AG_CODE_DEAD_END, "node"},
    {ag_check_missed_triggers, AG_CODE_MISSED_TRIGGER, "condition"},
    {ag_check_final_restarts, AG_CODE_INSTANT_LOOP, "final node"},
    {ag_check_instant_loops, AG_CODE_INSTANT_LOOP, "transition"},
};

void ag_begin_query(ag_checker *checker) {
    ag_allow_steps(&checker->solver, checker->analysis_steps / HARD_QUERIES_PER_ANALYSIS, checker->analysis_steps);
}

void ag_note_unchecked(ag_checker *checker, uint32_t place) {
    if (!checker->unchecked_count++ || place < checker->first_unchecked_place) checker->first_unchecked_place = place;
}

static void report_unchecked(const ag_checker *checker, const struct analysis *analysis) {
    if (!checker->unchecked_count || checker->reporter->allowed & ag_code_bit(analysis->code)) return;
    ag_text others = {checker->memory, {0}};
    if (checker->unchecked_count > 1) ag_text_printf(&others, ", and %u more,", (unsigned)checker->unchecked_count - 1);
    ag_diagnose(checker->reporter, AG_CODE_NOT_CHECKED, checker->first_unchecked_place,
                "the budget ran out before this %s%s could be checked for '%s'", analysis->subject,
                ag_text_string(&others), ag_code_name(analysis->code));
    ag_text_free(&others);
}

/* Each analysis may take half of the steps that are left. Most take next to nothing. */
static void run_analyses(ag_checker *checker, uint64_t steps_left) {
    ag_solver *solver = &checker->solver;
    for (size_t i = 0; i < AG_COUNT(analyses) && !checker->memory->failed; i++) {
        checker->analysis_steps = steps_left / 2;
        solver->steps = checker->unchecked_count = 0;
        analyses[i].run(checker);
        AG_ASSERT(!solver->undo_log.count); /* it has taken back all its assumptions */
        report_unchecked(checker, &analyses[i]);
        steps_left -= solver->steps < checker->analysis_steps ? solver->steps : checker->analysis_steps;
    }
}

ag_checker ag_start_checker(const ag_graph *graph, ag_reporter *reporter) {
    ag_memory *memory = reporter->memory;
    ag_checker checker = {.graph = graph,
                          .nodes = ag_graph_nodes(graph),
                          .transitions = ag_graph_transitions(graph),
                          .reporter = reporter,
                          .memory = memory};
    checker.solver = ag_start_solver(graph, memory, &checker.arena);
    checker.node_info = AG_TAKE(memory, &checker.arena, ag_checked_node, graph->nodes.count);
    checker.transition_info = AG_TAKE(memory, &checker.arena, ag_checked_transition, graph->transitions.count);
    checker.lowest_priorities = AG_TAKE(memory, &checker.arena, float, graph->layers.count);
    checker.destinations = ag_start_destinations(graph, memory, &checker.arena);
    ag_list_edges(&checker);
    return checker;
}

void ag_free_checker(ag_checker *checker) {
    ag_free_solver(&checker->solver);
    ag_array_free(checker->memory, &checker->edge_stack);
    ag_arena_free(checker->memory, &checker->arena);
}

void ag_check_graph(const ag_graph *graph, ag_reporter *reporter, uint32_t budget) {
    ag_checker checker = ag_start_checker(graph, reporter);
    ag_check_declarations(&checker);
    ag_check_variants(&checker);
    run_analyses(&checker, ag_steps_of_budget(budget));
    ag_free_checker(&checker);
}
