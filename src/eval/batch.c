/* Updating many instances: block by block, the playbacks of each node that has trees are blended together, with the
 * instances in the lanes. Then each instance goes on as it would alone. */
#include "base/float_mode.h"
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
        /* The setters have brought in the variables, but not the layers. */
        for (size_t at = graph->layers_offset + sizeof(ag_layer_instance); at < graph->instance_size;
             at += graph->layer_size)
            AG_PREFETCH((const char *)it->instances[i] + at + offsetof(ag_playback, node));
    }
    return AG_OK;
}

/* Lists the playbacks whose nodes have trees, and returns their end. Which those are is too hard to predict for a
 * branch. */
AG_INLINE ag_queued *queue_block(const ag_output *output, ag_instance *const *instances, size_t count,
                                 uint32_t layers) {
    const ag_node_def *nodes = ag_graph_nodes(output->graph);
    const size_t offset = output->graph->layers_offset, size = output->graph->layer_size;
    ag_queued *queued = output->queue;
    uint16_t *seats = output->seats;
    for (uint32_t i = 0, seat_index = 0; i < count; i++) {
        for (uint32_t index = 0; index < layers; index++, seat_index += AG_MAX_PLAYBACKS) {
            const ag_layer_instance *layer = (const void *)((const char *)instances[i] + offset + index * size);
            uint32_t p = 0;
            do {
                const uint32_t node = layer->playbacks[p].node;
                seats[seat_index + p] = AG_PLAIN_SEAT;
                *queued = (ag_queued){instances[i]->slots, node, seat_index + p};
                queued += nodes[node].trees.count != 0;
            } while (++p < layer->count);
        }
    }
    return queued;
}

/* Returns the group that takes the node's next playback, or 0 if there can be none. */
static uint32_t find_group(ag_output *output, uint32_t *groups, uint32_t node) {
    const uint32_t open = output->open_groups[node];
    if (open && output->groups[open].count < AG_GROUP_LANES) return open;
    if (*groups == AG_BLOCK_GROUPS || ag_graph_nodes(output->graph)[node].motions.count > AG_MASK_MOTIONS) return 0;
    output->groups[*groups].node = node;
    output->groups[*groups].count = 0;
    output->open_groups[node] = (uint8_t)*groups;
    return (*groups)++;
}

static void blend_queue(ag_output *output, const ag_queued *end) {
    uint16_t *seats = output->seats;
    uint32_t groups = 1;
    for (const ag_queued *next = output->queue; next < end;) {
        const uint32_t node = next->node, index = find_group(output, &groups, node);
        if (!index) {
            seats[next++->seat_index] = AG_NO_SEAT;
            continue;
        }
        ag_group *group = &output->groups[index];
        uint32_t lane = group->count;
        do {
            group->slots[lane] = next->slots;
            seats[next++->seat_index] = (uint16_t)(index * AG_GROUP_LANES + lane++);
        } while (next < end && lane < AG_GROUP_LANES && next->node == node);
        group->count = lane;
    }
    for (uint32_t i = 1; i < groups; i++) {
        output->open_groups[output->groups[i].node] = 0;
        output->kernels.blend_group(output->graph, &output->groups[i]);
    }
}

AG_INLINE void update_layers(const batch *it, size_t first, size_t count, ag_output *output, uint32_t layers,
                             bool treeless) {
    ag_instance *const *instances = it->instances + first;
    const size_t stride = it->dt_stride;
    const float *dt = it->dts + first * stride;
    if (!treeless) blend_queue(output, queue_block(output, instances, count, layers));
    ag_quiet quiet = ag_start_quiet(output, !treeless, treeless);
    quiet.samples += output->ends[first].samples;
    const uint16_t *seats = output->seats;
    ag_result_ends *ends = output->ends + first + 1;
    double seconds = ag_seconds_of(output, *dt);
    for (size_t i = 0; i < count; i++, dt += stride, seats += (size_t)layers * AG_MAX_PLAYBACKS) {
        instances[i]->in_batch = false;
        if (stride) seconds = ag_seconds_of(output, *dt);
        ag_update_instance(&quiet, instances[i], seconds, treeless ? NULL : seats, ends + i, layers);
    }
}

AG_INLINE void update_block(const batch *it, size_t first, size_t count, ag_output *output) {
    const ag_graph *graph = output->graph;
    for (size_t i = first; i < first + count && graph->damped.count; i++)
        ag_damp(it->instances[i], it->dts[i * it->dt_stride], output->decays);
    /* With one layer the compiler can drop the loops over them, and with no trees the blending. */
    if (graph->layers.count == 1 && !graph->trees.count)
        update_layers(it, first, count, output, 1, true);
    else if (graph->layers.count == 1)
        update_layers(it, first, count, output, 1, false);
    else
        update_layers(it, first, count, output, graph->layers.count, false);
}

AG_INLINE void update_blocks(const batch *it, ag_output *output) {
    for (size_t first = 0; first < it->count; first += AG_BLOCK_SIZE)
        update_block(it, first, it->count - first < AG_BLOCK_SIZE ? it->count - first : AG_BLOCK_SIZE, output);
}

/* The same code, in shorter instructions and fewer. */
AG_TARGET_AVX2 static void update_blocks_with_avx2(const batch *it, ag_output *output) { update_blocks(it, output); }

static ag_status update_batch(const batch *it, ag_output *output) {
    if (!output || (it->count && (!it->instances || !it->dts))) return AG_ERROR_ARGUMENT;
    if (it->count > output->capacity) return AG_ERROR_NO_ROOM;
    for (size_t i = 0; i < (it->dt_stride ? it->count : 1); i++)
        if (!ag_is_valid_seconds(it->dts[i])) return AG_ERROR_BAD_VALUE;
    if (it->count == 1) return ag_update(it->instances[0], it->dts[0], output);
    const ag_status status = claim(it, output->graph);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    if (output->kernels.isa == AG_ISA_AVX2 || output->kernels.isa == AG_ISA_AVX512)
        update_blocks_with_avx2(it, output);
    else
        update_blocks(it, output);
    ag_leave_float_mode(host);
    output->count = it->count;
    return AG_OK;
}

ag_status ag_update_many(ag_instance *const *instances, size_t count, float dt, ag_output *output) {
    return update_batch(&(batch){instances, count, &dt, 0}, output);
}

ag_status ag_update_each(ag_instance *const *instances, size_t count, const float *dts, ag_output *output) {
    return update_batch(&(batch){instances, count, dts, 1}, output);
}
