/* What can be said of each node without looking at values. Where in doubt, a fact allows for more. */
#include "base/maths.h"
#include "check/checker.h"

/* Sub-graphs are seldom chained for longer, and missing one only costs a warning. */
enum { LONGEST_SURE_ROUTE = 2 * AG_MAX_SUB_GRAPH_DEPTH };

uint32_t ag_next_stop(const ag_checker *checker, uint32_t transition) {
    const uint32_t to = checker->transitions[transition].to;
    return ag_can_be_current(&checker->nodes[to]) ? to : ag_gateway_of(&checker->nodes[to]);
}

bool ag_is_already_there(const ag_checker *checker, uint32_t stop, ag_way way) {
    const ag_transition_def *it = &checker->transitions[way.transition];
    return ag_is_from_any(checker, way) && !it->self &&
           (it->to == stop || ag_contains_node(checker->nodes, it->to, stop));
}

bool ag_is_passed_over(const ag_checker *checker, uint32_t stop, ag_way way) {
    const ag_node_def *to = &checker->nodes[checker->transitions[way.transition].to];
    return ag_is_already_there(checker, stop, way) ||
           (ag_is_from_any(checker, way) && ag_can_be_current(to) && to->priority < checker->nodes[stop].priority);
}

bool ag_always_arrives(const ag_checker *checker, uint32_t transition) {
    const uint32_t stop = ag_next_stop(checker, transition);
    return ag_can_be_current(&checker->nodes[stop]) || checker->node_facts[stop].always_routes;
}

static bool is_closed(const ag_checker *checker, uint32_t gateway) {
    const ag_node_def *node = &checker->nodes[gateway];
    for (uint32_t i = 0; i < node->outgoing.count; i++) {
        const uint32_t to = checker->transitions[ag_way_from(checker, gateway, i).transition].to;
        if (checker->nodes[to].kind != AG_NODE_PLAIN || !ag_contains_node(checker->nodes, node->parent, to))
            return false;
    }
    return node->kind == AG_NODE_ENTRY;
}

/* Returns whether it found another. */
static bool find_sure_routes(const ag_checker *checker) {
    bool found = false;
    for (uint32_t id = checker->graph->nodes.count; id-- > 0;) {
        ag_node_facts *facts = &checker->node_facts[id];
        for (uint32_t i = 0;
             ag_is_gateway(&checker->nodes[id]) && !facts->always_routes && i < checker->nodes[id].outgoing.count;
             i++) {
            const uint32_t hop = ag_way_from(checker, id, i).transition;
            facts->always_routes = checker->transition_facts[hop].always && ag_always_arrives(checker, hop);
            found |= facts->always_routes;
        }
    }
    return found;
}

static bool has_any_source(const ag_checker *checker, const ag_transition_def *transition) {
    for (uint32_t i = 0; i < transition->sources.count; i++)
        if (checker->nodes[checker->links[transition->sources.first + i]].kind == AG_NODE_ANY) return true;
    return false;
}

/* Notes it on the destination; or, if its route may end anywhere, on the layer's any, which stands for all.
 * A bar is then noted on the any of its own list, as it reaches no other. */
static void note_entrance(const ag_checker *checker, uint32_t id) {
    const ag_transition_def *it = &checker->transitions[id];
    const uint32_t stop = ag_next_stop(checker, id);
    const bool is_known = ag_can_be_current(&checker->nodes[stop]) || checker->node_facts[stop].closed;
    const uint32_t entry = ag_graph_layers(checker->graph)[checker->nodes[stop].layer].entry;
    ag_node_facts *facts = &checker->node_facts[is_known ? it->to : entry + AG_ANY_AFTER_ENTRY];
    facts->head_start = ag_max(facts->head_start, it->sync ? 1 : it->offset);
    facts->gated |= it->interruptible == AG_INTERRUPTED_FROM_ANY && it->duration > 0;
    if (!is_known) facts = &checker->node_facts[it->list + AG_ANY_AFTER_ENTRY];
    if (id < facts->first_bar && ag_may_bar(it) && has_any_source(checker, it)) facts->first_bar = id;
}

static void inherit(ag_node_facts *facts, const ag_node_facts *outer) {
    facts->head_start = ag_max(facts->head_start, outer->head_start);
    facts->gated |= outer->gated;
    if (outer->first_bar < facts->first_bar) facts->first_bar = outer->first_bar;
}

void ag_gather_facts(ag_checker *checker) {
    const ag_graph *graph = checker->graph;
    ag_node_facts *facts = checker->node_facts;
    for (uint32_t id = 0; id < graph->nodes.count; id++) {
        facts[id].first_bar = facts[id].arrival = facts[id].trigger_way = AG_NONE;
        facts[id].closed = ag_is_gateway(&checker->nodes[id]) && is_closed(checker, id);
    }
    for (unsigned length = 0; length < LONGEST_SURE_ROUTE && find_sure_routes(checker);) length++;
    for (uint32_t id = 0; id < graph->transitions.count; id++) note_entrance(checker, id);
    for (uint32_t id = 0; id < graph->nodes.count; id++) {
        const ag_node_def *node = &checker->nodes[id];
        const uint32_t any = (uint32_t)ag_graph_layers(graph)[node->layer].entry + AG_ANY_AFTER_ENTRY;
        inherit(&facts[id], &facts[node->parent == AG_NO_ID ? any : node->parent]);
        checker->least_priorities[node->layer] = ag_min_float(checker->least_priorities[node->layer], node->priority);
    }
}
