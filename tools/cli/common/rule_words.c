#include "rule_words.h"

#include "graph_info.h"
#include "scenario/input_list.h"

/* Enough for a time to a millisecond. */
enum { TIME_DIGITS = 4 };

static void add_claim(ag_text *text, const ag_rule_info *rule) {
    ag_text_printf(text, "the rule that %s ", rule->target);
    if (rule->kind == AG_RULE_REACHABLE) {
        ag_text_add(text, "stays reachable");
    } else if (rule->kind == AG_RULE_REACHES) {
        ag_text_printf(text, "is entered within %s s", ag_format_float(rule->within).text);
    } else {
        ag_text_add(text, "never plays");
        if (rule->condition) ag_text_printf(text, " while '%s'", rule->condition);
    }
}

static void add_breach(ag_text *text, const ag_graph *graph, const ag_rule_info *rule, const ag_rule_result *result) {
    const char *node = ag_node_path(graph, result->node), *last = ag_node_path(graph, result->last_node);
    if (rule->kind == AG_RULE_NEVER) {
        ag_text_printf(text, "%s %s", result->is_entered ? "enters" : "stays in", node);
    } else if (rule->kind == AG_RULE_REACHABLE) {
        ag_text_printf(text, "is in %s, with no way to get there", node);
    } else {
        ag_text_printf(text, "%s %s", result->node == result->last_node ? "is still in" : "has gone on to", last);
        if (result->late_seconds >= 0)
            ag_text_printf(text, ", and needs %s s", ag_format_digits((double)result->late_seconds, TIME_DIGITS).text);
    }
}

void add_rule_verdict(ag_text *text, const ag_graph *graph, const ag_rule_info *rule, const ag_rule_result *result) {
    add_claim(text, rule);
    switch (result->verdict) {
    case AG_RULE_PROVED: ag_text_add(text, " is proved"); break;
    case AG_RULE_NEVER_APPLIES:
        ag_text_add(text, " never applies, since no update starts at its 'from'");
        if (rule->condition) ag_text_add(text, " with its 'when' holding");
        ag_text_add(text, ": if the game plays such a node, list that in 'play'");
        break;
    case AG_RULE_OVER_BUDGET: ag_text_add(text, " was neither proved nor broken before the budget ran out"); break;
    case AG_RULE_IN_DOUBT:
        ag_text_add(
            text, " was neither proved nor broken: the proof cannot rule out a breach, but no input was found for one");
        break;
    case AG_RULE_BROKEN:
        ag_text_add(text, " is broken: ");
        add_input_words(text, &result->inputs);
        ag_text_add(text, "; ");
        add_breach(text, graph, rule, result);
        break;
    }
}

uint32_t add_breach_cause(ag_text *text, const ag_graph *graph, const ag_rule_info *rule,
                          const ag_rule_result *result) {
    const char *node = ag_node_path(graph, result->node);
    if (result->transition != AG_NONE) {
        ag_text_printf(text, "this transition enters '%s'", node);
        return transition_info(graph, result->transition).place;
    }
    if (rule->kind == AG_RULE_REACHES)
        ag_text_printf(text, "the wait starts in '%s'", node);
    else if (rule->kind == AG_RULE_REACHABLE)
        ag_text_printf(text, "if '%s' is meant to be a dead end, give it 'meta: { final: true }'", node);
    else
        ag_text_printf(text, result->is_entered ? "the game plays '%s'" : "no transition leaves '%s' in time", node);
    return node_info(graph, result->node).place;
}
