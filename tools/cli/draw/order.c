/* Numbers a diagram's arrows in the order in which they are tried. Two arrows compete if one node can take both. A
 * group is a sub-graph, known by its node's id, or a layer, known by the node count plus its id. */
#include "common/graph_info.h"
#include "diagram.h"

/* The highest numbers that have been given so far, for one node or group. */
typedef struct highest {
    uint32_t from_node;
    uint32_t from_any, from_inside; /* of a group: to arrows from its `any`, and from anything in it */
} highest;

/* In one pass over the transitions, each arrow gets a higher number than the earlier ones that compete with it. */
typedef struct ordering_pass {
    const ag_graph *graph;
    highest *given;
    arrow_numbers *numbers;
} ordering_pass;

typedef struct source {
    ag_node node;
    bool is_any;
    uint32_t group; /* the innermost group whose `any` competes with it, or AG_NONE */
} source;

static uint32_t higher(uint32_t a, uint32_t b) { return a > b ? a : b; }

/* Returns the group that holds a node or a sub-graph, or AG_NONE if `node` stands for a layer. */
static uint32_t group_around(const ag_graph *graph, uint32_t node) {
    ag_node_info info;
    if (ag_describe_node(graph, node, &info) != AG_OK) return AG_NONE;
    return info.sub_graph != AG_NONE ? info.sub_graph : ag_node_count(graph) + info.layer;
}

/* An `any` does not compete with a hop. It does with a layer's entry, but that matters only if the entry can wait. */
static source source_of(const ag_graph *graph, ag_transition transition, const ag_transition_info *info,
                        uint32_t index) {
    const ag_node node = ag_transition_source(graph, transition, index);
    const ag_node_info from = node_info(graph, node);
    const bool waits = from.kind == AG_NODE_ENTRY && from.sub_graph == AG_NONE && (info->when || waits_for_time(info));
    const bool competes = from.kind == AG_NODE_PLAIN || from.kind == AG_NODE_ANY || waits;
    return (source){node, from.kind == AG_NODE_ANY, competes ? group_around(graph, node) : AG_NONE};
}

static uint32_t highest_competing(const ordering_pass *pass, source from) {
    uint32_t number = from.is_any ? pass->given[from.group].from_inside : pass->given[from.node].from_node;
    for (uint32_t group = from.group; group != AG_NONE; group = group_around(pass->graph, group))
        number = higher(number, pass->given[group].from_any);
    return number;
}

static void record_number(const ordering_pass *pass, source from, uint32_t number) {
    pass->given[from.node].from_node = number;
    if (from.is_any) pass->given[from.group].from_any = number;
    for (uint32_t group = from.group; group != AG_NONE; group = group_around(pass->graph, group))
        pass->given[group].from_inside = higher(pass->given[group].from_inside, number);
}

static void number_transition(const ordering_pass *pass, ag_transition transition) {
    const ag_transition_info info = transition_info(pass->graph, transition);
    uint32_t *numbers = pass->numbers[transition].of_source;
    for (uint32_t i = 0; i < info.source_count; i++) {
        uint32_t *number = &numbers[place_of_source(&info, i)];
        *number = higher(*number, highest_competing(pass, source_of(pass->graph, transition, &info, i)) + 1);
    }
    for (uint32_t i = 0; i < info.source_count; i++)
        record_number(pass, source_of(pass->graph, transition, &info, i), numbers[place_of_source(&info, i)]);
}

/* Takes the number off a node's only arrow if nothing is tried after it. In the backward pass, just such nodes have 1
 * as their highest number. */
static void hide_lone_arrows(const ordering_pass *forwards, const ordering_pass *backwards, ag_transition transition) {
    const ag_transition_info info = transition_info(forwards->graph, transition);
    bool has_competitors[MOST_SEPARATE_SOURCES] = {false};
    for (uint32_t i = 0; i < info.source_count; i++)
        has_competitors[place_of_source(&info, i)] |=
            backwards->given[ag_transition_source(forwards->graph, transition, i)].from_node > 1;
    for (uint32_t i = 0; i < MOST_SEPARATE_SOURCES; i++)
        if (!has_competitors[i]) forwards->numbers[transition].of_source[i] = 0;
}

static ordering_pass start_pass(const ag_graph *graph) {
    const size_t groups = (size_t)ag_node_count(graph) + ag_layer_count(graph);
    return (ordering_pass){graph, LASTING_ITEMS(highest, groups),
                           LASTING_ITEMS(arrow_numbers, ag_transition_count(graph))};
}

const arrow_numbers *number_arrows(const ag_graph *graph) {
    const ordering_pass forwards = start_pass(graph), backwards = start_pass(graph);
    if (!forwards.given || !forwards.numbers || !backwards.given || !backwards.numbers) return NULL;
    const uint32_t count = ag_transition_count(graph);
    for (ag_transition transition = 0; transition < count; transition++) {
        number_transition(&forwards, transition);
        number_transition(&backwards, count - 1 - transition);
    }
    for (ag_transition transition = 0; transition < count; transition++)
        hide_lone_arrows(&forwards, &backwards, transition);
    return forwards.numbers;
}
