/* The ag_describe_ calls as expressions. For an id that the graph lacks, they give a part that has nothing. */
#ifndef CLI_GRAPH_INFO_H
#define CLI_GRAPH_INFO_H

#include <animgraph/debug.h>

static inline ag_node_info node_info(const ag_graph *graph, ag_node node) {
    ag_node_info info = {.layer = AG_NONE, .sub_graph = AG_NONE};
    ag_describe_node(graph, node, &info);
    return info;
}

static inline ag_transition_info transition_info(const ag_graph *graph, ag_transition transition) {
    ag_transition_info info = {.exit_time = -1, .until = -1};
    ag_describe_transition(graph, transition, &info);
    return info;
}

static inline ag_variable_info variable_info(const ag_graph *graph, ag_variable variable) {
    ag_variable_info info = {0};
    ag_describe_variable(graph, variable, &info);
    return info;
}

/* A recording must not depend on the number of such a sprite's frame, which a new export may change. */
static inline bool is_from_atlas(const ag_graph *graph, const ag_sprite *sprite) {
    ag_sheet_info info;
    return ag_describe_sheet(graph, sprite->sheet, &info) == AG_OK && info.has_atlas;
}

#endif
