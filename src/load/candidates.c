/* Gives each node of a layer its candidate transitions. Those from an `any` are listed only on that node, and the nodes
 * under it point to it. So an `any` over thousands of nodes takes no more memory than over one. */
#include "base/maths.h"
#include "load/nodes.h"

/* On entry each node's `outgoing.count` is the room that its list needs. */
static void list_outgoing(ag_loader *loader, const ag_layer_def *layer, uint32_t first_transition) {
    ag_node_def *nodes = ag_loaded_nodes(loader);
    for (uint32_t i = layer->entry; i < loader->nodes.count; i++) {
        nodes[i].outgoing.first = loader->indices.count;
        if (!ag_add_indices(loader, nodes[i].outgoing.count)) return;
        nodes[i].outgoing.count = 0;
    }
    uint32_t *indices = ag_loaded_indices(loader);
    for (uint32_t id = first_transition; id < loader->transitions.count; id++) {
        const ag_transition_def *transition = &ag_loaded_transitions(loader)[id];
        for (uint32_t i = 0; i < transition->sources.count; i++) {
            ag_node_def *node = &nodes[indices[transition->sources.first + i]];
            const uint32_t end = node->outgoing.first + node->outgoing.count;
            if (node->outgoing.count && indices[end - 1] == id) continue; /* named twice in `from` */
            indices[end] = id;
            node->outgoing.count++;
            node->dirty_mask |= transition->dirty_mask;
            node->has_exit_times |= transition->exit_time >= 0 || !isinf(transition->until);
            node->longest_wait = ag_max(node->longest_wait, transition->after[1]);
        }
    }
}

/* An `any` has a lower id than the nodes under it, so it has been linked by now. */
static void link_any(ag_node_def *nodes, const ag_layer_def *layer, ag_node_def *node) {
    uint32_t holder = node->parent;
    if (node->kind == AG_NODE_ANY) {
        if (holder == AG_NO_ID) return;
        holder = nodes[holder].parent;
    }
    const uint32_t any = (uint32_t)(holder == AG_NO_ID ? layer->entry : nodes[holder].entry) + AG_ANY_AFTER_ENTRY;
    AG_ASSERT(nodes[any].kind == AG_NODE_ANY);
    node->any = nodes[any].outgoing.count ? (uint16_t)any : nodes[any].any;
    node->dirty_mask |= nodes[any].dirty_mask;
    node->has_exit_times |= nodes[any].has_exit_times;
    node->longest_wait = ag_max(node->longest_wait, nodes[any].longest_wait);
}

void ag_list_candidates(ag_loader *loader, ag_layer_def *layer, uint32_t first_transition) {
    list_outgoing(loader, layer, first_transition);
    ag_node_def *nodes = ag_loaded_nodes(loader);
    for (uint32_t i = layer->entry; i < loader->nodes.count; i++) {
        ag_node_def *node = &nodes[i];
        if (node->kind == AG_NODE_ANY || (ag_can_be_current(node) && node->kind != AG_NODE_EXIT))
            link_any(nodes, layer, node);
        else if (!ag_can_be_current(node))
            layer->route_variables |= node->dirty_mask;
    }
}
