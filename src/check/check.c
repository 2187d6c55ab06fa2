/* Runs the analyses, each within its share of the budget. */
#include "check/check.h"

#include "check/checker.h"

enum { DEFAULT_BUDGET = 100, STEPS_IN_A_UNIT = 1000000, QUESTIONS_IN_AN_ANALYSIS = 8 };

static void check_reach(ag_checker *checker) {
    ag_find_reach(checker);
    if (!checker->memory->failed) ag_check_unreachable(checker);
}

static const struct analysis {
    void (*run)(ag_checker *checker);
    ag_code code;
    const char *subject; /* what it asks questions about */
} analyses[] = {
    {ag_check_conditions, AG_CODE_NEVER_TRUE, "condition"},
    {ag_check_shadows, AG_CODE_SHADOWED_TRANSITION, "transition"},
    {check_reach, AG_CODE_UNREACHABLE_NODE, "route"},
    {ag_check_dead_ends, AG_CODE_DEAD_END, "node"},
    {ag_check_triggers, AG_CODE_MISSED_TRIGGER, "condition"},
    {ag_check_loops, AG_CODE_INSTANT_LOOP, "transition"},
};

void ag_begin_question(ag_checker *checker) {
    const uint64_t limit = checker->solver.steps + checker->question_steps;
    checker->solver.limit = limit < checker->analysis_limit ? limit : checker->analysis_limit;
}

void ag_leave_unchecked(ag_checker *checker, uint32_t place) {
    if (!checker->unchecked++ || place < checker->first_unchecked) checker->first_unchecked = place;
}

static void report_unchecked(const ag_checker *checker, const struct analysis *analysis) {
    if (!checker->unchecked || checker->reporter->allowed & ag_code_bit(analysis->code)) return;
    ag_text others = {checker->memory, {0}};
    if (checker->unchecked > 1) ag_text_printf(&others, ", and %u more,", (unsigned)checker->unchecked - 1);
    ag_diagnose(checker->reporter, AG_CODE_NOT_CHECKED, checker->first_unchecked,
                "the budget ran out before this %s%s could be checked for '%s'", analysis->subject,
                ag_text_string(&others), ag_code_name(analysis->code));
    ag_text_free(&others);
}

/* Each may take half of what is left, and most take next to nothing. */
static void analyse(ag_checker *checker, uint64_t budget) {
    for (size_t i = 0; i < AG_COUNT(analyses) && !checker->memory->failed; i++) {
        const uint64_t share = budget / 2;
        checker->solver.steps = checker->unchecked = 0;
        checker->analysis_limit = share;
        checker->question_steps = share / QUESTIONS_IN_AN_ANALYSIS;
        analyses[i].run(checker);
        report_unchecked(checker, &analyses[i]);
        budget -= checker->solver.steps < share ? checker->solver.steps : share;
    }
}

void ag_check_graph(const ag_graph *graph, ag_reporter *reporter, uint32_t budget) {
    ag_checker it = {.graph = graph,
                     .nodes = ag_graph_nodes(graph),
                     .transitions = ag_graph_transitions(graph),
                     .links = ag_graph_indices(graph),
                     .reporter = reporter,
                     .memory = reporter->memory};
    it.solver = ag_start_solver(graph, it.memory, &it.arena);
    it.node_facts = AG_TAKE(it.memory, &it.arena, ag_node_facts, graph->nodes.count);
    it.transition_facts = AG_TAKE(it.memory, &it.arena, ag_transition_facts, graph->transitions.count);
    it.way_facts = AG_TAKE(it.memory, &it.arena, ag_way_facts, graph->indices.count);
    it.least_priorities = AG_TAKE(it.memory, &it.arena, float, graph->layers.count);
    ag_check_declarations(&it);
    analyse(&it, (uint64_t)(budget ? budget : DEFAULT_BUDGET) * STEPS_IN_A_UNIT);
    ag_free_solver(&it.solver);
    ag_array_free(it.memory, &it.keys);
    ag_array_free(it.memory, &it.ways);
    ag_arena_free(it.memory, &it.arena);
}
