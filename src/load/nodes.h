/* Reads a graph's layers. For each, it reads all nodes with their motions, and then the transitions between them. */
#ifndef AG_LOAD_NODES_H
#define AG_LOAD_NODES_H

#include "load/loader.h"

/* A node's `next`, which is kept until all nodes are known. */
typedef struct ag_next {
    const cJSON *value;
    uint32_t node;
} ag_next;

/* A layer or a sub-graph: one list of nodes and transitions. */
typedef struct ag_scope {
    const cJSON *transitions;
    uint32_t entry, end;   /* its nodes, at any depth, have the ids from `entry` to just below `end` */
    uint32_t first_listed; /* its first node that is not built in, or AG_NONE */
    ag_array nexts;        /* of ag_next */
} ag_scope;

void ag_load_layers(ag_loader *loader, const ag_fields *root);

/* nodes.c. Loading a scope returns its entry. `parent` is AG_NO_ID for a layer. */
uint32_t ag_load_scope(ag_loader *loader, const ag_fields *fields, uint32_t parent, uint32_t place);
uint32_t ag_use_node(ag_loader *loader, uint32_t entry, const cJSON *name);
/* The id of a tag that some node has. An error goes to the value `at`. */
uint32_t ag_use_tag(ag_loader *loader, const cJSON *at, const char *name);
/* Whether the node or a sub-graph around it has the tag. That work has a limit, which the second one checks. */
bool ag_loaded_node_has_tag(ag_loader *loader, uint32_t id, uint32_t tag);
bool ag_may_search_tags(ag_loader *loader, const cJSON *at);

/* transitions.c, conditions.c and candidates.c */
void ag_load_transitions(ag_loader *loader);
void ag_load_condition(ag_loader *loader, const cJSON *when, ag_transition_def *transition);
void ag_list_candidates(ag_loader *loader, ag_layer_def *layer, uint32_t first_transition);

/* calls.c. `names` are the two arguments as written. Returns the call's index in `calls`, or AG_NONE after an error. */
uint32_t ag_use_call(ag_loader *loader, const cJSON *when, ag_function function, const char *const names[2]);
uint32_t ag_use_layer(ag_loader *loader, const cJSON *at, const char *name);

#endif
