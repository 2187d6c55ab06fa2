/* Puts the result of checking a rule into words. Names are added as they are. */
#ifndef CLI_RULE_WORDS_H
#define CLI_RULE_WORDS_H

#include "base/text.h"

#include <animgraph/rules.h>

/* Such as "the rule that 'attack' never plays while dead is broken: set dead = true; fire attack; enters attack". */
void add_rule_verdict(ag_text *text, const ag_graph *graph, const ag_rule_info *rule, const ag_rule_result *result);
/* For a broken rule: adds a note on the transition or the node to look at, and returns the byte at which that stands.
 */
uint32_t add_breach_cause(ag_text *text, const ag_graph *graph, const ag_rule_info *rule, const ag_rule_result *result);

#endif
