/* Checks a graph's `rules`, for every way in which a game can set variables and let time pass. `animgraph validate`
 * does this for you. A game that calls none of this links none of it. The conventions of animgraph.h hold here too. */
#ifndef ANIMGRAPH_RULES_H
#define ANIMGRAPH_RULES_H

#include <animgraph/search.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ag_rule_kind {
    AG_RULE_NEVER = 0,     /* the target is neither entered nor current while the condition holds */
    AG_RULE_REACHABLE = 1, /* some input leads to the target from wherever a character can get to */
    AG_RULE_REACHES = 2    /* the target is entered in time once the game makes the condition hold */
} ag_rule_kind;

typedef struct ag_rule_info {
    const char *description, *meta;
    const char *target;    /* in words, such as "'attack'" or "a node tagged 'busy'" */
    const char *condition; /* its `while` or `when`, or NULL */
    ag_rule_kind kind;
    ag_layer layer;
    uint32_t place; /* the byte of the file at which it stands */
    float within;   /* seconds */
    /* Whether an `allow` of the rule, the root or the load options names that warning. */
    bool allows_not_checked, allows_never_true;
} ag_rule_info;

AG_API uint32_t ag_rule_count(const ag_graph *graph);
AG_API ag_status ag_describe_rule(const ag_graph *graph, uint32_t rule, ag_rule_info *info);

typedef enum ag_verdict {
    AG_RULE_PROVED = 0,
    AG_RULE_NEVER_APPLIES = 1, /* it is proved, but only since its condition never holds at its `from` */
    AG_RULE_BROKEN = 2,
    AG_RULE_OVER_BUDGET = 3, /* neither proved nor broken; a larger budget may settle it */
    AG_RULE_IN_DOUBT = 4     /* the proof met a breach that no input was found for */
} ag_verdict;

/* All but the verdict is about a broken rule. */
typedef struct ag_rule_result {
    ag_verdict verdict;
    ag_input_list inputs; /* the evaluator has played these, and their last update ends in the breach */
    /* For `never`, the forbidden node. For `reachable`, the node that the layer is stuck in. For `reaches`, the node at
     * which the condition was made to hold. */
    ag_node node;
    ag_node last_node;        /* the current node of the rule's layer after the inputs */
    ag_transition transition; /* for `never`: the one that entered the node; or AG_NONE */
    bool is_entered;          /* for `never`: the node was entered, and not only still current */
    /* For `reaches`: the seconds after which the target is entered at last; negative if not within an hour. */
    float late_seconds;
} ag_rule_result;

/* Tries to prove a rule, and else to break it. `budget` is in millions of steps, and 0 for the default of 100. The
 * result is the same on every machine. It holds names of the graph, so destroy it first. Returns NULL if there is no
 * such rule, or no memory. */
AG_API ag_rule_result *ag_check_rule(const ag_graph *graph, uint32_t rule, uint32_t budget);
AG_API void ag_rule_result_destroy(ag_rule_result *result);

#ifdef __cplusplus
}
#endif

#endif
