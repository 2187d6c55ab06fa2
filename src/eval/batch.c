/* Updating many instances: block by block, the playbacks of each node that has trees are blended together, with the
 * instances in the lanes. Then each instance goes on as it would alone. */
#include "eval/quiet.h"

typedef struct batch {
    ag_instance *const *instances;
    size_t count;
    const float *dts;
    size_t dt_stride; /* 0 if all have the same */
} batch;

static ag_status check_instance(const ag_instance *instance, const ag_graph *graph) {
    if (!instance) return AG_ERROR_ARGUMENT;
    if (instance->of.graph != graph) return AG_ERROR_WRONG_GRAPH;
    return instance->in_batch ? AG_ERROR_ARGUMENT : AG_OK;
}

/* Marks every instance, or none. */
static ag_status claim(const batch *it, const ag_graph *graph) {
    for (size_t i = 0; i < it->count; i++) {
        const ag_status status = check_instance(it->instances[i], graph);
        if (AG_UNLIKELY(status)) {
            while (i > 0) it->instances[--i]->in_batch = false;
            return status;
        }
        it->instances[i]->in_batch = true;
    }
    return AG_OK;
}

AG_INLINE uint16_t take_seat(ag_output *output, uint32_t *groups, uint32_t node, const ag_slot *slots) {
    if (!output->open_groups[node]) {
        if (*groups == AG_BLOCK_GROUPS || ag_graph_nodes(output->graph)[node].motions.count > AG_MASK_MOTIONS)
            return AG_NO_SEAT;
        output->groups[*groups].node = node;
        output->groups[*groups].count = 0;
        output->open_groups[node] = (uint8_t)++ * groups;
    }
    const uint32_t index = output->open_groups[node] - 1U;
    ag_group *group = &output->groups[index];
    const uint32_t lane = group->count++;
    group->slots[lane] = slots;
    if (lane == AG_GROUP_LANES - 1) output->open_groups[node] = 0;
    return (uint16_t)(index * AG_GROUP_LANES + lane);
}

static void blend_block(ag_output *output, ag_instance *const *instances, size_t count) {
    const ag_graph *graph = output->graph;
    const ag_node_def *nodes = ag_graph_nodes(graph);
    uint16_t *seats = output->seats;
    uint32_t groups = 0;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t index = 0; index < graph->layers.count; index++, seats += AG_MAX_PLAYBACKS) {
            const ag_layer_now *layer = ag_read_layer(instances[i], index);
            for (uint32_t p = 0; p < layer->count; p++) {
                const uint32_t node = layer->playbacks[p].node;
                if (nodes[node].trees.count) seats[p] = take_seat(output, &groups, node, instances[i]->slots);
            }
        }
    }
    for (uint32_t i = 0; i < groups; i++) {
        output->open_groups[output->groups[i].node] = 0;
        output->kernels.blend_group(graph, &output->groups[i]);
    }
}

static void update_block(const batch *it, size_t first, size_t count, ag_output *output) {
    const ag_graph *graph = output->graph;
    ag_instance *const *instances = it->instances + first;
    const float *dts = it->dts + first * it->dt_stride;
    for (size_t i = 0; i < count && graph->damped.count; i++)
        ag_damp(instances[i], dts[i * it->dt_stride], output->decays);
    if (graph->trees.count) blend_block(output, instances, count);
    for (size_t i = 0; i < count; i++) {
        instances[i]->in_batch = false;
        ag_update_instance(output, instances[i], dts[i * it->dt_stride],
                           output->seats + i * graph->layers.count * AG_MAX_PLAYBACKS, output->ends + first + i + 1);
    }
}

static ag_status update_batch(const batch *it, ag_output *output) {
    if (!output || (it->count && (!it->instances || !it->dts))) return AG_ERROR_ARGUMENT;
    if (it->count > output->capacity) return AG_ERROR_NO_ROOM;
    for (size_t i = 0; i < (it->dt_stride ? it->count : 1); i++)
        if (!ag_is_a_time(it->dts[i])) return AG_ERROR_BAD_VALUE;
    if (it->count == 1) return ag_update(it->instances[0], it->dts[0], output);
    const ag_status status = claim(it, output->graph);
    if (status) return status;
    for (size_t first = 0; first < it->count; first += AG_BLOCK_SIZE)
        update_block(it, first, it->count - first < AG_BLOCK_SIZE ? it->count - first : AG_BLOCK_SIZE, output);
    output->count = it->count;
    return AG_OK;
}

ag_status ag_update_many(ag_instance *const *instances, size_t count, float dt, ag_output *output) {
    return update_batch(&(batch){instances, count, &dt, 0}, output);
}

ag_status ag_update_each(ag_instance *const *instances, size_t count, const float *dts, ag_output *output) {
    return update_batch(&(batch){instances, count, dts, 1}, output);
}
