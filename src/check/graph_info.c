/* Lists the edges, and finds what can be said of each node without the solver. */
#include "base/maths.h"
#include "check/checker.h"

/* Each pass follows a chain of gateways at least one hop further. Chains are seldom longer, and to miss one only loses
 * a warning. */
enum { MAX_ROUTE_PASSES = 2 * AG_MAX_SUB_GRAPH_DEPTH };

void ag_list_edges(ag_checker *checker) {
    const ag_node_def *nodes = checker->nodes;
    for (uint32_t node = 0; node < checker->graph->nodes.count; node++)
        checker->edge_count += nodes[node].outgoing.count;
    ag_edge *next = checker->edges = AG_TAKE(checker->memory, &checker->arena, ag_edge, checker->edge_count);
    for (uint32_t from = 0; from < checker->graph->nodes.count && !checker->memory->failed; from++) {
        checker->node_info[from] = (ag_checked_node){next, next + nodes[from].outgoing.count, .first_blocker = AG_NONE,
                                                     .reached_by = AG_NONE, .triggered_route = AG_NONE};
        for (uint32_t i = 0; i < nodes[from].outgoing.count; i++) {
            const uint32_t id = ag_graph_indices(checker->graph)[nodes[from].outgoing.first + i];
            const uint32_t to = checker->transitions[id].to;
            const bool to_gateway = !ag_can_be_current(&nodes[to]);
            *next++ = (ag_edge){&checker->transitions[id],
                                id,
                                from,
                                to_gateway ? ag_gateway_of(&nodes[to]) : to,
                                .from_any = nodes[from].kind == AG_NODE_ANY,
                                .to_gateway = to_gateway};
            AG_ASSERT(to_gateway == ag_is_gateway(&nodes[next[-1].to]));
        }
    }
}

const ag_destinations *ag_destinations_of(ag_checker *checker, const ag_edge *edge) {
    ag_find_destinations(&checker->destinations, edge->transition);
    checker->solver.steps += checker->destinations.steps;
    return &checker->destinations;
}

bool ag_is_already_there(const ag_checker *checker, uint32_t node, const ag_edge *edge) {
    const uint32_t to = edge->transition->to;
    return edge->from_any && !edge->transition->self && (to == node || ag_contains_node(checker->nodes, to, node));
}

bool ag_is_skipped_at(const ag_checker *checker, uint32_t node, const ag_edge *edge) {
    return ag_is_already_there(checker, node, edge) ||
           (edge->from_any && !edge->to_gateway && checker->nodes[edge->to].priority < checker->nodes[node].priority);
}

static bool is_due_at_start(const ag_transition_def *transition, bool has_cycle) {
    return transition->after[1] <= AG_SAME_INSTANT_SECONDS &&
           (!has_cycle || (transition->exit_time <= 0 && !transition->every_loop));
}

bool ag_may_be_due_at_start(const ag_checker *checker, uint32_t node, const ag_edge *edge) {
    return is_due_at_start(edge->transition, !checker->node_info[node].may_start_without_cycle);
}

bool ag_is_due_at_start(const ag_checker *checker, uint32_t node, const ag_edge *edge) {
    return is_due_at_start(edge->transition, checker->node_info[node].may_start_with_cycle);
}

static void note_cycles(const ag_checker *checker, uint32_t node) {
    ag_checked_node *info = &checker->node_info[node];
    AG_EACH_CHOICE (id, checker->solver.choice_lists, node) {
        const ag_choice_def *choice = &ag_graph_choices(checker->graph)[id];
        if (!ag_is_own_choice(choice)) continue;
        info->may_start_with_cycle |= choice->frequency > 0;
        info->may_start_without_cycle |= choice->frequency == 0;
    }
    /* An any stands for nodes of both kinds, and a gateway's hops have no exit times. */
    info->may_start_without_cycle |= !ag_can_be_current(&checker->nodes[node]);
}

static bool is_simple_entry(const ag_checker *checker, uint32_t id) {
    const ag_node_def *nodes = checker->nodes;
    if (nodes[id].kind != AG_NODE_ENTRY || !ag_is_gateway(&nodes[id])) return false;
    AG_EACH_EDGE (hop, checker, id)
        if (nodes[hop->to].kind != AG_NODE_PLAIN || !ag_contains_node(nodes, nodes[id].parent, hop->to)) return false;
    return true;
}

/* Sets `always_has_route` where it follows from what is known so far. Returns whether it set any. */
static bool mark_certain_routes(const ag_checker *checker) {
    bool found = false;
    for (uint32_t id = checker->graph->nodes.count; id-- > 0;) {
        ag_checked_node *info = &checker->node_info[id];
        if (!ag_is_gateway(&checker->nodes[id]) || info->always_has_route) continue;
        AG_EACH_EDGE (hop, checker, id)
            if (checker->transition_info[hop->id].always_holds && ag_always_arrives(checker, hop))
                found = info->always_has_route = true;
    }
    return found;
}

static ag_checked_node *any_of_layer(const ag_checker *checker, uint32_t layer) {
    return &checker->node_info[ag_graph_layers(checker->graph)[layer].entry + AG_ANY_AFTER_ENTRY];
}

/* Notes on an edge's destination how that can be entered. If the route may end anywhere, the note goes on the layer's
 * any, from which all nodes inherit it; but a blocker goes on the any of its own list, since it blocks no other. */
static void note_entering(const ag_checker *checker, const ag_edge *edge) {
    const ag_transition_def *transition = edge->transition;
    const bool ends_inside = !edge->to_gateway || checker->node_info[edge->to].is_simple_entry;
    ag_checked_node *info =
        ends_inside ? &checker->node_info[transition->to] : any_of_layer(checker, checker->nodes[edge->to].layer);
    info->played_on_entry = ag_max(info->played_on_entry, transition->sync ? 1 : transition->offset);
    info->has_any_only_fade |= transition->interruptible == AG_INTERRUPTED_FROM_ANY && transition->duration > 0;
    if (!ends_inside) info = &checker->node_info[transition->list + AG_ANY_AFTER_ENTRY];
    if (edge->id < info->first_blocker && ag_may_block(edge)) info->first_blocker = edge->id;
}

void ag_gather_node_info(ag_checker *checker) {
    const uint32_t node_count = checker->graph->nodes.count;
    for (uint32_t id = 0; id < node_count; id++) checker->node_info[id].is_simple_entry = is_simple_entry(checker, id);
    for (uint32_t id = 0; id < node_count; id++) note_cycles(checker, id);
    for (unsigned pass = 0; pass < MAX_ROUTE_PASSES; pass++)
        if (!mark_certain_routes(checker)) break;
    for (uint32_t i = 0; i < checker->edge_count; i++) note_entering(checker, &checker->edges[i]);
    /* Each node inherits the notes of the sub-graph around it, which has a lower id and so is done by then. */
    for (uint32_t id = 0; id < node_count; id++) {
        const ag_node_def *node = &checker->nodes[id];
        AG_ASSERT(node->parent == AG_NO_ID || node->parent < id);
        ag_checked_node *info = &checker->node_info[id];
        const ag_checked_node *outer =
            node->parent == AG_NO_ID ? any_of_layer(checker, node->layer) : &checker->node_info[node->parent];
        info->played_on_entry = ag_max(info->played_on_entry, outer->played_on_entry);
        info->has_any_only_fade |= outer->has_any_only_fade;
        if (outer->first_blocker < info->first_blocker) info->first_blocker = outer->first_blocker;
        checker->lowest_priorities[node->layer] = ag_min_float(checker->lowest_priorities[node->layer], node->priority);
    }
}
