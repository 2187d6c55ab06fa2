/* The warning never-true: a condition that no values satisfy, one that needs windows which no source has, or an `until`
 * that is not above its exit time. The solver is asked about each condition by itself. The later analyses build on the
 * answers. */
#include "base/maths.h"
#include "check/checker.h"

#include <float.h>

static bool has_limits(const ag_variable_def *variable) {
    if (variable->type == AG_TYPE_FLOAT) return variable->min.number > -FLT_MAX || variable->max.number < FLT_MAX;
    return variable->type == AG_TYPE_INT;
}

/* Whether the condition could hold if the variable were a float with no `min` or `max`. */
static bool limits_are_to_blame(ag_checker *checker, uint32_t transition, uint32_t variable) {
    if (!has_limits(ag_variable_at(checker->graph, variable))) return false;
    ag_domain *domain = &checker->solver.domains[variable];
    const ag_domain declared = *domain;
    *domain = (ag_domain){{-FLT_MAX, FLT_MAX}, {0, FLT_MAX}, false};
    const bool could_hold = ag_solve_assuming(&checker->solver, transition, true) == AG_POSSIBLE;
    *domain = declared;
    return could_hold;
}

static void relate_limits(const ag_checker *checker, uint32_t id) {
    ag_variable_info variable;
    ag_describe_variable(checker->graph, id, &variable);
    const bool whole = variable.type == AG_TYPE_INT;
    ag_text text = {checker->memory, {0}};
    if (variable.min > (whole ? INT32_MIN : (double)-FLT_MAX))
        ag_text_printf(&text, ", at least %s", ag_format_value(whole, variable.min).text);
    if (variable.max < (whole ? INT32_MAX : (double)FLT_MAX))
        ag_text_printf(&text, ", at most %s", ag_format_value(whole, variable.max).text);
    ag_relate(checker->reporter, ag_variable_at(checker->graph, id)->metadata.place, "'%s' is %s%s", variable.name,
              whole ? "an int" : "a float", ag_text_string(&text));
    ag_text_free(&text);
}

/* Adds a note if one variable of the operand is to blame. Returns whether it did. */
static bool blame_operand(ag_checker *checker, uint32_t transition, const ag_operand *operand) {
    uint32_t variables[2];
    for (uint32_t i = 0, count = ag_variables_of(checker->graph, operand, variables); i < count; i++) {
        if (!limits_are_to_blame(checker, transition, variables[i])) continue;
        relate_limits(checker, variables[i]);
        return true;
    }
    return false;
}

static void report_condition(ag_checker *checker, uint32_t id) {
    const ag_transition_def *transition = &checker->transitions[id];
    ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, transition->when_place,
                "no values of the variables make '%s' true%s", ag_graph_text(checker->graph, transition->metadata.name),
                checker->solver.tested[id].layers ? ", whichever nodes the earlier layers can be at" : "");
    for (uint32_t i = 0; i < transition->terms.count && !ag_is_out_of_steps(&checker->solver); i++) {
        const ag_term *term = &ag_graph_terms(checker->graph)[transition->terms.first + i];
        if (term->kind != AG_TERM_COMPARE) continue;
        if (blame_operand(checker, id, &term->left) || blame_operand(checker, id, &term->right)) return;
    }
}

static ag_answer solve_at(ag_checker *checker, uint32_t node, uint32_t id) {
    ag_solver *solver = &checker->solver;
    const ag_checkpoint before = ag_checkpoint_of(solver);
    const ag_answer answer =
        ag_assume_source(solver, node, &checker->transitions[id]) ? ag_solve_assuming(solver, id, true) : AG_IMPOSSIBLE;
    ag_backtrack(solver, before);
    return answer;
}

/* A hop sees the windows of the node at which its route starts, and that may be any of the layer's. */
static ag_answer solve_from(ag_checker *checker, uint32_t source, uint32_t id) {
    const ag_node_def *node = &checker->nodes[source];
    if (ag_can_be_current(node)) return solve_at(checker, source, id);
    const uint32_t first =
        node->kind == AG_NODE_ANY ? source - AG_ANY_AFTER_ENTRY : ag_graph_layers(checker->graph)[node->layer].entry;
    for (uint32_t at = first; ag_is_under(checker->graph, at, &checker->nodes[first + AG_ANY_AFTER_ENTRY]); at++) {
        checker->solver.steps++;
        if (ag_is_out_of_steps(&checker->solver)) return AG_OUT_OF_STEPS;
        const ag_answer answer = ag_can_be_current(&checker->nodes[at]) ? solve_at(checker, at, id) : AG_IMPOSSIBLE;
        if (answer != AG_IMPOSSIBLE) return answer;
    }
    return AG_IMPOSSIBLE;
}

/* Returns whether it warned. */
static bool check_windows(ag_checker *checker, uint32_t id) {
    const ag_transition_def *transition = &checker->transitions[id];
    if (!checker->solver.tested[id].windows) return false;
    ag_answer answer = AG_IMPOSSIBLE;
    for (uint32_t i = 0; i < transition->sources.count && answer == AG_IMPOSSIBLE; i++)
        answer = solve_from(checker, ag_source_id(checker, transition, i), id);
    if (answer == AG_OUT_OF_STEPS) ag_note_unchecked(checker, transition->when_place);
    if (answer != AG_IMPOSSIBLE) return false;
    const bool is_timed = transition->exit_time > 0 || !isinf(transition->until);
    checker->transition_info[id].never_holds = true;
    ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, transition->when_place,
                "nothing that the source can play has the windows open that '%s' needs%s",
                ag_graph_text(checker->graph, transition->metadata.name),
                is_timed ? ", while 'exitTime' and 'until' let the transition through" : "");
    return true;
}

/* Returns whether it warned. In a source without a cycle, the exit time holds from the start, and so before any `until`
 * but 0. */
static bool check_until(ag_checker *checker, uint32_t id) {
    const ag_transition_def *transition = &checker->transitions[id];
    if (transition->until > ag_max(transition->exit_time, 0)) return false;
    bool all_lack_cycle = transition->until > 0, some_may_lack_cycle = false;
    for (uint32_t i = 0; i < transition->sources.count && transition->until > 0; i++) {
        const ag_node_def *source = ag_source_of(checker, transition, i);
        all_lack_cycle &= source->kind != AG_NODE_ANY && !source->may_have_cycle;
        some_may_lack_cycle |= source->kind == AG_NODE_ANY || source->may_lack_cycle;
    }
    if (all_lack_cycle) return false;
    checker->transition_info[id].never_holds = !some_may_lack_cycle;
    if (transition->exit_time < 0)
        ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, transition->until_place,
                    "'until' is 0, so it has passed from the start");
    else
        ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, transition->until_place,
                    "'until' is %s and 'exitTime' is %s, so there is no time at which the transition may be taken%s",
                    ag_format_double(transition->until).text, ag_format_double(transition->exit_time).text,
                    some_may_lack_cycle ? ", unless the source's cycle is 0" : "");
    return true;
}

void ag_check_never_true(ag_checker *checker) {
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) {
        ag_checked_transition *info = &checker->transition_info[id];
        ag_begin_query(checker);
        const ag_answer answer = ag_solve_assuming(&checker->solver, id, true);
        if (answer == AG_OUT_OF_STEPS && checker->transitions[id].terms.count && !checker->solver.tested[id].windows)
            ag_note_unchecked(checker, checker->transitions[id].when_place);
        info->never_holds = answer == AG_IMPOSSIBLE;
        info->always_holds = !info->never_holds && ag_solve_assuming(&checker->solver, id, false) == AG_IMPOSSIBLE;
        if (info->never_holds) report_condition(checker, id);
        info->reported = info->never_holds || check_until(checker, id) || check_windows(checker, id);
        if (info->reported) ag_attach_ids(checker->reporter, AG_NONE, id);
    }
}
