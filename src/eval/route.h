/* A transition to a sub-graph, or to a sub-graph's exit, goes on by further transitions until it reaches a node that
 * can be the current one. Those are its hops, and all together its route. A gateway is a node that a route only
 * passes through: a sub-graph's entry on the way in, and the sub-graph itself on the way out. */
#ifndef AG_EVAL_ROUTE_H
#define AG_EVAL_ROUTE_H

#include "graph/instance.h"

typedef struct ag_hop {
    ag_span left;        /* of `indices`: the gateway's transitions that are still to be tried */
    uint32_t transition; /* the one being tried */
} ag_hop;

/* Working memory. After a search, `hops` holds the route that was found. */
typedef struct ag_router {
    uint32_t *visits; /* for each node: equal to `visit` if a search has been there since dead ends were forgotten */
    ag_hop *hops;
    uint32_t visit;
    uint32_t length; /* of `hops` */
} ag_router;

/* A gateway with no way on is a dead end, and stays one until the variables change. So searches remember the dead ends
 * that they have found, until this is called. */
void ag_forget_dead_ends(ag_router *router, const ag_graph *graph);
/* The node at which the first route through `to` ends, or AG_NO_ID. */
uint32_t ag_find_route(ag_router *router, const ag_instance *instance, uint32_t layer, uint32_t to);

#endif
