/* Rules: what a graph must do for every input. An update never reads them. src/rules checks them. */
#ifndef AG_GRAPH_RULES_H
#define AG_GRAPH_RULES_H

#include "graph/common.h"

#include <animgraph/rules.h>

/* Nodes of one layer, as a rule names them. A sub-graph or an any stands for all the plain nodes under it. */
typedef struct ag_node_set {
    ag_span nodes, tags; /* of `indices` */
} ag_node_set;

typedef struct ag_rule_def {
    uint8_t kind; /* an ag_rule_kind */
    bool allows_not_checked, allows_never_true;
    bool plays_all; /* the game may ask for any node of any layer */
    uint32_t layer;
    ag_node_set target; /* its `never`, `reachable` or `reaches` */
    ag_node_set from, played;
    uint32_t target_text; /* the target in words, as an offset into `strings` */
    /* Its `while` or `when`; `first` is AG_HOLDS if it has none. Its calls belong to no layer and have no cell. */
    ag_span terms;
    double within;        /* seconds */
    ag_metadata metadata; /* its name is its condition */
} ag_rule_def;

#endif
