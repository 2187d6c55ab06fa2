/* The warning never-true: a condition that no values satisfy, or a window that closes before it opens. The solver is
 * asked about each condition by itself. The later analyses build on the answers. */
#include "base/maths.h"
#include "check/checker.h"

#include <float.h>

static bool has_limits(const ag_variable_def *variable) {
    if (variable->type == AG_TYPE_FLOAT) return variable->min.number > -FLT_MAX || variable->max.number < FLT_MAX;
    return variable->type == AG_TYPE_INT;
}

/* Whether the condition could hold if the operand's variable were a float with no `min` or `max`. */
static bool limits_are_to_blame(ag_checker *checker, uint32_t transition, const ag_operand *operand) {
    if (operand->variable >= checker->graph->variables.count ||
        !has_limits(ag_variable_at(checker->graph, operand->variable)))
        return false;
    ag_domain *domain = &checker->solver.domains[operand->variable];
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

static void report_condition(ag_checker *checker, uint32_t id) {
    const ag_transition_def *transition = &checker->transitions[id];
    ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, transition->when_place,
                "no values of the variables make '%s' true", ag_graph_text(checker->graph, transition->metadata.name));
    for (uint32_t side = 0; side < 2 * transition->terms.count && !ag_is_out_of_steps(&checker->solver); side++) {
        const ag_term *term = &ag_graph_terms(checker->graph)[transition->terms.first + side / 2];
        const ag_operand *operand = side % 2 ? &term->right : &term->left;
        if (!limits_are_to_blame(checker, id, operand)) continue;
        relate_limits(checker, operand->variable);
        return;
    }
}

/* Returns whether it warned. In a source without a cycle, the exit time holds from the start, and so before any `until`
 * but 0. */
static bool check_window(ag_checker *checker, uint32_t id) {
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
                    "'until' is 0, so the window is closed from the start");
    else
        ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, transition->until_place,
                    "'until' is %s and 'exitTime' is %s, so the window never opens%s",
                    ag_format_double(transition->until).text, ag_format_double(transition->exit_time).text,
                    some_may_lack_cycle ? ", unless the source's cycle is 0" : "");
    return true;
}

void ag_check_never_true(ag_checker *checker) {
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) {
        ag_checked_transition *info = &checker->transition_info[id];
        ag_begin_query(checker);
        const ag_answer answer = ag_solve_assuming(&checker->solver, id, true);
        if (answer == AG_OUT_OF_STEPS && checker->transitions[id].terms.count)
            ag_note_unchecked(checker, checker->transitions[id].when_place);
        info->never_holds = answer == AG_IMPOSSIBLE;
        info->always_holds = !info->never_holds && ag_solve_assuming(&checker->solver, id, false) == AG_IMPOSSIBLE;
        if (info->never_holds) report_condition(checker, id);
        info->reported = info->never_holds || check_window(checker, id);
        if (info->reported) ag_attach_ids(checker->reporter, AG_NONE, id);
    }
}
