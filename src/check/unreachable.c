/* unreachable-node. A sub-graph that is never entered gets one warning, and its nodes none. */
#include "check/checker.h"

static bool should_be_reached(const ag_checker *checker, uint32_t id) {
    const ag_node_def *node = &checker->nodes[id];
    if (!ag_graph_layers(checker->graph)[node->layer].lists_transitions) return false;
    if (node->parent != AG_NO_ID && !checker->node_facts[node->parent].reached) return false;
    return node->kind == AG_NODE_PLAIN || node->kind == AG_NODE_SUB_GRAPH ||
           (ag_can_be_current(node) && node->motions.count);
}

static void report(const ag_checker *checker, uint32_t id, uint32_t transition) {
    const ag_node_def *node = &checker->nodes[id];
    if (transition == AG_NONE) {
        ag_diagnose(checker->reporter, AG_CODE_UNREACHABLE_NODE, node->metadata.place, "no transition leads to '%s'%s",
                    ag_path_of(checker, id),
                    node->kind == AG_NODE_PLAIN ? "; if the game plays it, give it a 'priority' or a 'next'" : "");
    } else {
        ag_diagnose(checker->reporter, AG_CODE_UNREACHABLE_NODE, node->metadata.place,
                    "no values of the variables lead to '%s'", ag_path_of(checker, id));
        ag_relate(checker->reporter, checker->transitions[transition].metadata.place, "this would, but %s",
                  checker->transition_facts[transition].warned ? "it is never taken" : "no route from entry takes it");
    }
    ag_concern(checker->reporter, id, AG_NONE);
}

void ag_check_unreachable(ag_checker *checker) {
    const ag_graph *graph = checker->graph;
    uint32_t *leads_here = AG_TAKE(checker->memory, &checker->arena, uint32_t, graph->nodes.count); /* plus 1 */
    if (!leads_here) return;
    for (uint32_t id = graph->transitions.count; id-- > 0;) {
        const uint32_t listed_in = checker->nodes[checker->transitions[id].list].parent;
        for (uint32_t node = checker->transitions[id].to; node != listed_in; node = checker->nodes[node].parent)
            leads_here[node] = id + 1;
    }
    for (uint32_t id = 0; id < graph->nodes.count; id++)
        if (!checker->node_facts[id].reached && should_be_reached(checker, id)) report(checker, id, leads_here[id] - 1);
}
