/* Creating, copying and seeding instances. */
#include "base/memory.h"
#include "eval/variables.h"

#include <string.h>

size_t ag_instance_size(const ag_graph *graph) { return graph ? graph->instance_size : 0; }
const ag_graph *ag_instance_graph(const ag_instance *instance) { return instance ? instance->of.graph : NULL; }

ag_instance *ag_instance_init(void *memory, size_t size, const ag_graph *graph) {
    if (!memory || !graph || (uintptr_t)memory % AG_ALIGNMENT || size < graph->instance_size) return NULL;
    ag_instance *instance = memset(memory, 0, graph->instance_size);
    instance->of.graph = graph;
    memcpy(instance->cells, ag_graph_first_values(graph), graph->first_values.count * sizeof(ag_cell));
    for (uint32_t i = 0; i < graph->triggers.count; i++) {
        const ag_variable_def *trigger = ag_variable_at(graph, ag_graph_indices(graph)[graph->triggers.first + i]);
        if (instance->cells[trigger->cell].bits) ag_arm_trigger(instance, trigger, trigger->lifetime);
    }
    for (uint32_t i = 0; i < graph->layers.count; i++) {
        ag_layer_instance *layer = ag_edit_layer(instance, i);
        const ag_node_def *entry = &ag_graph_nodes(graph)[ag_graph_layers(graph)[i].entry];
        layer->count = 1;
        layer->playbacks[0] = (ag_playback){.weight = 1,
                                            .id = instance->next_playback++,
                                            .choice = (uint16_t)entry->choices.first,
                                            .flags = AG_PLAYBACK_UNSTARTED};
    }
    return instance;
}

ag_instance *ag_instance_create(const ag_graph *graph) {
    if (!graph) return NULL;
    ag_memory memory = ag_graph_memory(graph);
    void *block = ag_allocate(&memory, graph->instance_size);
    ag_instance *instance = ag_instance_init(block, graph->instance_size, graph);
    if (!instance) ag_release(&memory, block, graph->instance_size);
    return instance;
}

void ag_instance_destroy(ag_instance *instance) {
    if (!instance) return;
    const ag_memory memory = ag_graph_memory(instance->of.graph);
    ag_release(&memory, instance, instance->of.graph->instance_size);
}

ag_status ag_instance_copy(ag_instance *to, const ag_instance *from) {
    if (!to || !from) return AG_ERROR_ARGUMENT;
    if (to->of.graph != from->of.graph) return AG_ERROR_WRONG_GRAPH;
    if (to != from) memcpy(to, from, from->of.graph->instance_size);
    return AG_OK;
}

ag_status ag_instance_reset(ag_instance *instance) {
    if (!instance) return AG_ERROR_ARGUMENT;
    ag_instance_init(instance, instance->of.graph->instance_size, instance->of.graph);
    return AG_OK;
}

ag_status ag_set_seed(ag_instance *instance, uint32_t seed) {
    if (!instance) return AG_ERROR_ARGUMENT;
    if (seed == instance->seed) return AG_OK;
    instance->seed = seed;
    /* The waits of the current nodes are drawn anew. */
    for (uint32_t i = 0; i < instance->of.graph->layers.count; i++) ag_force_full_path(ag_edit_layer(instance, i));
    return AG_OK;
}

uint32_t ag_get_seed(const ag_instance *instance) { return instance ? instance->seed : 0; }
