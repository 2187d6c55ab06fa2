/* Gives each node of a layer its candidate transitions. Those from an `any` are listed only on that node, and the nodes
 * under it point to it. So an `any` over thousands of nodes takes no more memory than over one. */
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
}

/* The most samples that a node gives at once. Inner trees come after their parents, so this starts from the last. */
static uint64_t count_samples(ag_loader *loader, const ag_node_def *node) {
    if (!node->trees.count) return node->motions.count;
    ag_array counts = {0};
    uint32_t *extra = AG_APPEND(loader->memory, &counts, uint32_t, node->motions.count); /* samples beyond one */
    for (uint32_t t = node->trees.count; extra && t-- > 0;) {
        const ag_tree_def *tree = &ag_loaded_trees(loader)[node->trees.first + t];
        uint32_t sum = 0, best_pair = 0, previous = 0;
        for (uint32_t i = 0; i < tree->motions.count; i++) {
            const uint32_t own = extra[tree->motions.first + i] + 1;
            sum += own;
            if (previous + own > best_pair) best_pair = previous + own;
            previous = own;
        }
        extra[tree->motion] = (tree->algorithm == AG_BLEND_1D ? best_pair : sum) - 1;
    }
    const uint32_t most = extra ? extra[0] + 1 : 0;
    ag_array_free(loader->memory, &counts);
    return most;
}

void ag_list_candidates(ag_loader *loader, ag_layer_def *layer, uint32_t first_transition) {
    list_outgoing(loader, layer, first_transition);
    ag_node_def *nodes = ag_loaded_nodes(loader);
    uint64_t most_samples = 0;
    for (uint32_t i = layer->entry; i < loader->nodes.count; i++) {
        ag_node_def *node = &nodes[i];
        if (!ag_can_be_current(node)) {
            if (node->kind == AG_NODE_ANY)
                link_any(nodes, layer, node);
            else
                layer->route_variables |= node->dirty_mask;
            continue;
        }
        if (node->kind != AG_NODE_EXIT) link_any(nodes, layer, node);
        if (node->motions.count > layer->most_motions) layer->most_motions = node->motions.count;
        const uint64_t samples = count_samples(loader, node);
        node->many_samples = samples > 2;
        if (samples > most_samples) most_samples = samples;
    }
    loader->header.max_samples += most_samples;
}
