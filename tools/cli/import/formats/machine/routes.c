/* Finds where a transition into a sub-graph, or to its exit, may end. */
#include "build.h"

/* Routes multiply with each sub-graph that they pass, so a search gives up after this many hops. */
enum { MOST_HOPS = 64 };

typedef struct route_search {
    const machine_transition *first; /* whose routes these are */
    machine_routes routes;
    uint32_t hops;
} route_search;

/* `so_far` has the terms of the hops that led to `to`. */
static void follow_hops(route_search *search, machine_transition *so_far, machine_node *to) {
    if (to->kind == AG_NODE_PLAIN || is_layer_exit(to)) {
        so_far->to = to;
        LIST_ADD(search->routes.all, so_far);
        return;
    }
    machine_node *source = to->kind == AG_NODE_SUB_GRAPH ? to->entry : to->parent;
    if (source->is_on_route) {
        search->routes.may_be_closed = true;
        return;
    }
    source->is_on_route = true;
    bool may_all_fail = true;
    for (const machine_transition *hop = source->first_out; hop && may_all_fail; hop = hop->next_out) {
        if (++search->hops > MOST_HOPS) break;
        if (!may_hold_together(search->first, hop) || !may_hold_together(so_far, hop)) continue;
        const machine_transition *open = without_implied_terms(hop, search->first);
        open = without_implied_terms(open, so_far);
        machine_transition *taken = copy_transition(so_far);
        copy_terms(taken, open);
        follow_hops(search, taken, hop->to);
        add_negation(so_far, open);
        may_all_fail = may_hold_together(so_far, so_far);
    }
    search->routes.may_be_closed |= may_all_fail;
    source->is_on_route = false;
}

machine_routes find_routes(const machine_transition *transition) {
    route_search found = {.first = transition};
    machine_transition *start = JOB_NEW(job_at(transition->origin.at), machine_transition, 1);
    start->origin = transition->origin;
    follow_hops(&found, start, transition->to);
    if (found.hops > MOST_HOPS)
        part_changed(transition->origin,
                     "only the first %d transitions on its routes are looked at, so the others may play differently",
                     MOST_HOPS);
    return found.routes;
}

machine_transition *add_special_case(machine_transition *general, const machine_transition *when) {
    machine_transition *special = copy_transition(general);
    copy_terms(special, when);
    LIST_ADD(general->special_cases, special);
    return special;
}

static bool has_other_state(const machine_node *sub_graph, const machine_node *state) {
    for (const machine_node *node = sub_graph; (node = next_node(sub_graph, node));)
        if (node->kind == AG_NODE_PLAIN && node != state) return true;
    return false;
}

void lead_back_into_sub_graph(machine_transition *transition, const machine_routes *routes) {
    FOR_EACH (machine_transition, route, routes->all) {
        if (route->to->kind != AG_NODE_PLAIN || !has_other_state(transition->to, route->to)) continue;
        machine_transition *inside = add_special_case(transition, route);
        inside->from = transition->to->any;
        inside->to = route->to;
    }
}
