/* The way on from a transition that leads to a sub-graph, or to its exit. */
#ifndef AG_EVAL_ROUTE_H
#define AG_EVAL_ROUTE_H

#include "graph/instance.h"

typedef struct ag_hop {
    ag_span left;        /* of the links: the transitions still to try */
    uint32_t transition; /* the one being tried */
} ag_hop;

/* Working memory. After a search, `hops` holds the route that was found. */
typedef struct ag_router {
    uint32_t *visits; /* for each node, the `visit` during which a search was last there */
    ag_hop *hops;
    uint32_t visit, length;
} ag_router;

/* A dead end stays one while the variables do, so searches remember those until this is called. */
void ag_forget_routes(ag_router *router, const ag_graph *graph);
/* The node at which the first route through `to` ends, or AG_NO_ID. */
uint32_t ag_find_route(ag_router *router, const ag_instance *instance, uint32_t layer, uint32_t to);

#endif
