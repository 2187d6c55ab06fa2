/* The warning unreachable-node. It also records how each node and hop is reached, for dead_end.c and missed_trigger.c.
 *
 * The search goes breadth first from where a layer can start, along the edges that shadowed.c has not ruled out.
 * Between two nodes the game may set any values, so those edges are independent. But all hops of one route see the same
 * values, so a route is followed depth first, with its conditions assumed. */
#include "check/checker.h"

/* Past either limit, a gateway is queued and explored with nothing assumed. That keeps the work linear. */
enum { MAX_GATEWAY_PASSES = 32, MAX_HOPS = 16 };

/* A route, as far as it has been followed. */
typedef struct route {
    uint32_t node;             /* that it has come to */
    uint32_t first_transition; /* AG_NONE at a node where a layer can start */
    unsigned flags;            /* AG_ROUTE_ bits */
} route;

typedef struct reach_search {
    ag_checker *checker;
    ag_array queue; /* of routes */
    struct visits {
        uint16_t queued; /* bit n says that a gateway was queued with the flags n. Other nodes use only bit 0 */
        uint8_t passes;  /* how many routes have been followed through a gateway */
    } * visits;          /* for each node */
} reach_search;

static void queue_once(reach_search *search, route at) {
    const unsigned bit = 1U << (ag_is_gateway(&search->checker->nodes[at.node]) ? at.flags : 0);
    AG_ASSERT(bit <= UINT16_MAX);
    if (search->visits[at.node].queued & bit) return;
    search->visits[at.node].queued |= (uint16_t)bit;
    AG_PUSH(search->checker->memory, &search->queue, at);
}

static void mark_reached(const ag_checker *checker, route at, uint32_t transition) {
    ag_checked_node *info = &checker->node_info[at.node];
    if (info->reached_by == AG_NONE) info->reached_by = transition;
    if (info->triggered_route == AG_NONE && at.flags & AG_ROUTE_HAS_TRIGGER)
        info->triggered_route = at.first_transition;
    for (uint32_t id = at.node; id != AG_NO_ID; id = checker->nodes[id].parent) checker->node_info[id].reached = true;
}

static void pass_gateway(reach_search *search, route at, unsigned hops);

static void follow(reach_search *search, route at, const ag_edge *edge, unsigned hops) {
    at.node = edge->to;
    if (edge->transition->has_trigger) at.flags |= AG_ROUTE_HAS_TRIGGER;
    mark_reached(search->checker, at, edge->id);
    if (edge->to_gateway && hops < MAX_HOPS && search->visits[at.node].passes < MAX_GATEWAY_PASSES) {
        search->visits[at.node].passes++;
        pass_gateway(search, at, hops + 1);
    } else {
        queue_once(search, at);
    }
}

static void pass_gateway(reach_search *search, route at, unsigned hops) {
    ag_checker *checker = search->checker;
    AG_EACH_EDGE (hop, checker, at.node) {
        if (!hop->may_be_taken) continue;
        const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
        ag_begin_query(checker);
        const ag_answer answer = ag_assume_taken(checker, at.node, hop, NULL);
        if (answer == AG_OUT_OF_STEPS && !hop->route_flags) ag_note_unchecked(checker, hop->transition->metadata.place);
        if (answer != AG_IMPOSSIBLE) {
            hop->route_flags |= (uint8_t)at.flags;
            follow(search, at, hop, hops);
        }
        ag_backtrack(&checker->solver, before);
    }
}

/* Whether the condition tests nothing but windows, and fails as the source starts. Then only time makes it hold. */
static bool waits_for_window(ag_checker *checker, const ag_edge *edge) {
    const ag_node_def *source = &checker->nodes[edge->from];
    if (!checker->solver.tests_windows[edge->id] || edge->from_any || source->is_slot || source->driver != AG_NO_ID)
        return false;
    for (uint32_t i = 0; i < edge->transition->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(checker->graph)[edge->transition->terms.first + i];
        const bool is_test = term->kind == AG_TERM_COMPARE || term->kind == AG_TERM_TRIGGER;
        if (is_test && !ag_is_window_test(checker->graph, term)) return false;
    }
    return ag_solve_in_view(&checker->solver, ag_view_on_entry(edge->from), edge->id, true) == AG_IMPOSSIBLE;
}

/* When a route that starts with this edge can be taken. An exit time or an `after` stays reached, so an edge that has a
 * trigger too is taken whenever the game fires that. */
static unsigned timing_of(ag_checker *checker, const ag_edge *edge) {
    const ag_transition_def *transition = edge->transition;
    const bool has_cycle = edge->from_any || !checker->nodes[edge->from].may_lack_cycle;
    if (has_cycle && transition->every_loop) return AG_ROUTE_ONCE_A_LOOP;
    if (transition->has_trigger) return AG_ROUTE_AT_ANY_TIME;
    const bool waits = (has_cycle && transition->exit_time > 0) || transition->after[1] > AG_SHORTEST_WAIT;
    return waits || waits_for_window(checker, edge) ? AG_ROUTE_AFTER_WAIT : AG_ROUTE_AT_ANY_TIME;
}

/* Assumes what the hops after the edge need to know. Returns false if the edge cannot be taken. It is solved again if
 * it tests an earlier layer, since by now that can be only at the nodes that it reaches. */
static bool start_route(ag_checker *checker, const ag_edge *edge) {
    ag_solver *solver = &checker->solver;
    const bool tests_layers = solver->calls && ag_tests_layers(checker->graph, edge->transition);
    if (!edge->to_gateway && !tests_layers) return true;
    if (!edge->from_any && !ag_assume_source(solver, edge->from, edge->transition)) return false;
    return ag_assume(solver, edge->id, true) && (!tests_layers || ag_solve(solver) != AG_IMPOSSIBLE);
}

static void start_routes_from(reach_search *search, uint32_t source) {
    ag_checker *checker = search->checker;
    AG_EACH_EDGE (edge, checker, source) {
        const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
        ag_begin_query(checker);
        if (edge->may_be_taken && start_route(checker, edge))
            follow(search, (route){source, edge->id, timing_of(checker, edge)}, edge, 0);
        ag_backtrack(&checker->solver, before);
    }
    if (checker->nodes[source].any != AG_NO_ID) queue_once(search, (route){.node = checker->nodes[source].any});
}

/* A layer's entry, or a node that the game is meant to play. In a layer without transitions, all are. */
static bool is_start(const ag_checker *checker, uint32_t id) {
    const ag_node_def *node = &checker->nodes[id];
    const ag_layer_def *layer = &ag_graph_layers(checker->graph)[node->layer];
    return id == layer->entry || (node->kind == AG_NODE_PLAIN && (node->for_play || !layer->lists_transitions));
}

/* From here on, later layers see this one only at the nodes that it reaches. */
static void search_layer(reach_search *search, uint32_t layer) {
    ag_checker *checker = search->checker;
    const uint32_t first = ag_graph_layers(checker->graph)[layer].entry, end = ag_layer_end(checker->graph, layer);
    search->queue.count = 0;
    for (uint32_t id = first; id < end; id++) {
        if (!is_start(checker, id)) continue;
        const route start = {id, AG_NONE, AG_ROUTE_AT_ANY_TIME};
        mark_reached(checker, start, AG_NONE);
        queue_once(search, start);
    }
    for (uint32_t i = 0; i < search->queue.count; i++) {
        const route at = AG_ITEMS(search->queue, route)[i];
        if (ag_is_gateway(&checker->nodes[at.node]))
            pass_gateway(search, at, 0);
        else
            start_routes_from(search, at.node);
    }
    for (uint32_t id = first; checker->solver.calls && id < end; id++)
        checker->solver.may_be_seen[id] &= checker->node_info[id].reached;
}

static void find_reached_nodes(ag_checker *checker) {
    const ag_graph *graph = checker->graph;
    reach_search search = {checker,
                           .visits = AG_TAKE(checker->memory, &checker->arena, struct visits, graph->nodes.count)};
    for (uint32_t layer = 0; search.visits && layer < graph->layers.count; layer++) search_layer(&search, layer);
    ag_array_free(checker->memory, &search.queue);
}

/* A sub-graph that is never entered gets one warning, and its nodes get none. */
static bool should_be_reached(const ag_checker *checker, uint32_t id) {
    const ag_node_def *node = &checker->nodes[id];
    if (!ag_graph_layers(checker->graph)[node->layer].lists_transitions) return false;
    if (node->parent != AG_NO_ID && !checker->node_info[node->parent].reached) return false;
    return node->kind == AG_NODE_PLAIN || node->kind == AG_NODE_SUB_GRAPH ||
           (ag_can_be_current(node) && node->may_play_clips);
}

/* `incoming` is the first transition that leads to the node or into it, or NULL. */
static void report(const ag_checker *checker, uint32_t id, const ag_transition_def *incoming) {
    const ag_node_def *node = &checker->nodes[id];
    if (!incoming) {
        ag_diagnose(checker->reporter, AG_CODE_UNREACHABLE_NODE, node->metadata.place, "no transition leads to '%s'%s",
                    ag_node_path(checker->graph, id),
                    node->kind == AG_NODE_PLAIN ? "; if the game plays it, give it a 'priority' or a 'next'" : "");
    } else {
        const bool is_never_taken = checker->transition_info[incoming - checker->transitions].reported;
        ag_diagnose(checker->reporter, AG_CODE_UNREACHABLE_NODE, node->metadata.place,
                    "no values of the variables lead to '%s'", ag_node_path(checker->graph, id));
        ag_relate(checker->reporter, incoming->metadata.place, "this would, but %s",
                  is_never_taken ? "it is never taken" : "no route from entry takes it");
    }
    ag_attach_ids(checker->reporter, id, AG_NONE);
}

void ag_check_unreachable(ag_checker *checker) {
    const ag_graph *graph = checker->graph;
    find_reached_nodes(checker);
    const ag_transition_def **incoming =
        AG_TAKE(checker->memory, &checker->arena, const ag_transition_def *, graph->nodes.count);
    if (checker->memory->failed) return;
    for (uint32_t id = graph->transitions.count; id-- > 0;) {
        const ag_transition_def *transition = &checker->transitions[id];
        const uint32_t listed_in = checker->nodes[transition->list].parent;
        for (uint32_t node = transition->to; node != listed_in; node = checker->nodes[node].parent)
            incoming[node] = transition;
    }
    for (uint32_t id = 0; id < graph->nodes.count; id++)
        if (!checker->node_info[id].reached && should_be_reached(checker, id)) report(checker, id, incoming[id]);
}
