/* Random rules, and a judge of whether an update breaks one. The judge knows nothing of src/rules, and sees the
 * evaluator only through the public headers. */
#ifndef TESTS_RULES_JUDGE_H
#define TESTS_RULES_JUDGE_H

#include "support/trial_assert.h"

#include <animgraph/rules.h>

/* One part of a condition, which holds if the variable lies in a range, or the base layer is in a node. */
typedef struct rule_test {
    const char *text;
    const char *variable, *node; /* one of them */
    double least, most;
} rule_test;

enum { MOST_RULE_TESTS = 2 };

typedef struct test_rule {
    ag_rule_kind kind;
    ag_layer layer;
    ag_node target, from;
    ag_node played; /* or AG_NONE */
    const rule_test *tests[MOST_RULE_TESTS];
    unsigned test_count;
    float within;
} test_rule;

/* Its condition is made from `tests`. A `never` gets none of those that are triggers. */
test_rule random_rule(dice *random, const ag_graph *graph, const rule_test *tests, size_t count);
/* Puts the rule into the trial's text as its only one, and loads that. The ids of the graph stay the same. */
void load_with_rule(trial *running, const test_rule *rule);

bool names_variable(const test_rule *rule, const ag_graph *graph, ag_variable variable);
bool is_at_target(const test_rule *rule, const ag_instance *instance);
/* When the update entered the target, or -1. The output needs a trace, here and below. */
double time_of_arrival(const test_rule *rule, const ag_graph *graph, const ag_output *output);
bool breaks_never(const test_rule *rule, const ag_instance *before, const ag_instance *after, const ag_output *output);
/* Whether the instance is at the `from` of a `reaches`, and its condition holds. */
bool meets_premise(const test_rule *rule, const ag_instance *instance);
/* Plays a copy in updates of `dt`, and returns whether that misses the target. */
bool is_late(const test_rule *rule, const ag_instance *instance, float dt, ag_output *output);

#endif
