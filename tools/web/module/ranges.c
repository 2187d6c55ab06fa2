/* A slider needs two ends, and most variables have no `min` or `max`. The graph's own numbers stand in for them. */
#include "base/maths.h"
#include "graph/graph.h"
#include "module.h"

static void include(range *ranges, uint32_t variable, double value) {
    if (variable >= ag_variable_count(shown.graph)) return;
    ranges[variable] = (range){ag_min(ranges[variable].least, value), ag_max(ranges[variable].most, value)};
}

/* With room on the far side, so that the comparison can come out either way. */
static void include_comparison(range *ranges, const ag_operand *side, const ag_operand *other) {
    if (other->kind != AG_OPERAND_NUMBER) return;
    const double number = other->number, room = side->kind == AG_OPERAND_WHOLE ? 1 : number == 0 ? 1 : fabs(number) / 2;
    include(ranges, side->variable, number + room);
    include(ranges, side->variable, side->absolute ? -number - room : number - room);
}

static void include_node(range *ranges, ag_node node) {
    ag_node_info info;
    ag_motion_info motion, tree;
    ag_describe_node(shown.graph, node, &info);
    include(ranges, info.speed_variable, -1);
    include(ranges, info.speed_variable, 2);
    for (uint32_t i = 1; ag_describe_motion(shown.graph, node, i, &motion) == AG_OK; i++) {
        ag_describe_motion(shown.graph, node, motion.parent, &tree);
        include(ranges, tree.arguments[0], motion.threshold[0]);
        include(ranges, tree.arguments[1], motion.threshold[1]);
    }
}

static void include_facing(range *ranges, const ag_flipbook *flipbook) {
    for (ag_variable id = 0; flipbook->facings > 1 && id < ag_variable_count(shown.graph); id++)
        if (ag_variable_at(shown.graph, id)->slot == flipbook->facing_slot) include(ranges, id, 360);
}

range *find_ranges(ag_arena *arena) {
    const ag_graph *graph = shown.graph;
    range *ranges = AG_TAKE(console_memory(), arena, range, ag_variable_count(graph) + 1);
    if (!ranges) return NULL;
    for (ag_node node = 0; node < ag_node_count(graph); node++) include_node(ranges, node);
    for (ag_clip clip = 0; clip < ag_clip_count(graph); clip++)
        include_facing(ranges, &ag_graph_clips(graph)[clip].flipbook);
    for (const ag_term *it = ag_graph_terms(graph); it < ag_graph_terms(graph) + graph->terms.count; it++) {
        if (it->kind != AG_TERM_COMPARE) continue;
        include_comparison(ranges, &it->left, &it->right);
        include_comparison(ranges, &it->right, &it->left);
    }
    return ranges;
}
