/* never-true: a condition that no values satisfy, or a window that closes before it opens. */
#include "base/maths.h"
#include "check/checker.h"

#include <float.h>

static bool has_limits(const ag_variable_def *variable) {
    if (variable->type == AG_TYPE_FLOAT) return variable->min.number > -FLT_MAX || variable->max.number < FLT_MAX;
    return variable->type == AG_TYPE_INT;
}

/* The variable whose range or type is to blame: one without which the condition could hold. */
static bool is_to_blame(ag_checker *checker, uint32_t transition, const ag_operand *operand) {
    if (operand->kind == AG_OPERAND_NUMBER || !has_limits(ag_variable_at(checker->graph, operand->variable)))
        return false;
    ag_domain *domain = &checker->solver.domains[operand->variable];
    const ag_domain declared = *domain;
    *domain = (ag_domain){{-FLT_MAX, FLT_MAX}, {0, FLT_MAX}, false};
    const bool could_hold = ag_solve_with(&checker->solver, transition, true) == AG_POSSIBLE;
    *domain = declared;
    return could_hold;
}

static void relate_limits(const ag_checker *checker, uint32_t id) {
    ag_variable_info it;
    ag_describe_variable(checker->graph, id, &it);
    const bool whole = it.type == AG_TYPE_INT;
    ag_text text = {checker->memory, {0}};
    if (it.min > (whole ? INT32_MIN : (double)-FLT_MAX))
        ag_text_printf(&text, ", at least %s", ag_format_value(whole, it.min).text);
    if (it.max < (whole ? INT32_MAX : (double)FLT_MAX))
        ag_text_printf(&text, ", at most %s", ag_format_value(whole, it.max).text);
    ag_relate(checker->reporter, ag_variable_at(checker->graph, id)->metadata.place, "'%s' is %s%s", it.name,
              whole ? "an int" : "a float", ag_text_string(&text));
    ag_text_free(&text);
}

static void report_condition(ag_checker *checker, uint32_t id) {
    const ag_transition_def *it = &checker->transitions[id];
    ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, it->when_place, "no values of the variables make '%s' true",
                ag_graph_text(checker->graph, it->metadata.name));
    for (uint32_t i = 0; i < 2 * it->terms.count && !ag_is_spent(&checker->solver); i++) {
        const ag_term *term = &ag_graph_terms(checker->graph)[it->terms.first + i / 2];
        const ag_operand *operand = i % 2 ? &term->right : &term->left;
        if (!is_to_blame(checker, id, operand)) continue;
        relate_limits(checker, operand->variable);
        return;
    }
}

/* In a source without a cycle an exit time holds from the start, and so before any `until` but 0. */
static bool report_window(ag_checker *checker, uint32_t id) {
    const ag_transition_def *it = &checker->transitions[id];
    if (it->until > ag_max(it->exit_time, 0)) return false;
    bool all_lack_cycle = it->until > 0, some_may = false;
    for (uint32_t i = 0; i < it->sources.count && it->until > 0; i++) {
        const ag_node_def *source = &checker->nodes[checker->links[it->sources.first + i]];
        all_lack_cycle &= source->kind != AG_NODE_ANY && source->frequency == 0;
        some_may |= source->kind == AG_NODE_ANY || source->may_lack_cycle;
    }
    if (all_lack_cycle) return false;
    checker->transition_facts[id].never = !some_may;
    if (it->exit_time < 0)
        ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, it->until_place,
                    "'until' is 0, so the window is closed from the start");
    else
        ag_diagnose(checker->reporter, AG_CODE_NEVER_TRUE, it->until_place,
                    "'until' is %s and 'exitTime' is %s, so the window never opens%s", ag_format_double(it->until).text,
                    ag_format_double(it->exit_time).text, some_may ? ", unless the source's cycle is 0" : "");
    return true;
}

static void check_transition(ag_checker *checker, uint32_t id) {
    ag_transition_facts *facts = &checker->transition_facts[id];
    ag_begin_question(checker);
    const ag_verdict verdict = ag_solve_with(&checker->solver, id, true);
    if (verdict == AG_UNSURE && checker->transitions[id].terms.count)
        ag_leave_unchecked(checker, checker->transitions[id].when_place);
    facts->never = verdict == AG_IMPOSSIBLE;
    facts->always = !facts->never && ag_solve_with(&checker->solver, id, false) == AG_IMPOSSIBLE;
    if (facts->never) report_condition(checker, id);
    facts->warned = facts->never || report_window(checker, id);
    if (facts->warned) ag_concern(checker->reporter, AG_NONE, id);
}

void ag_check_conditions(ag_checker *checker) {
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) check_transition(checker, id);
}
