/* Making an output, and reading it. */
#include "eval/quiet.h"

#include <string.h>

enum { LEAST_EVENTS = 64, CACHE_LINE = 64 };

/* Hands out the parts of a block. With no block it only adds up their sizes. */
typedef struct carver {
    char *block;
    uint64_t used;
} carver;

static void *carve(carver *it, uint64_t count, size_t item_size) {
    const uint64_t start = it->used;
    it->used += (count * item_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return it->block ? it->block + start : NULL;
}

static void *carve_zeroed(carver *it, uint64_t count, size_t item_size) {
    void *part = carve(it, count, item_size);
    return part ? memset(part, 0, (size_t)count * item_size) : NULL;
}

static void carve_runs(carver *it, ag_output *output) {
    const ag_graph *graph = output->graph;
    output->layer_updates = carve(it, graph->layers.count, sizeof(ag_layer_update));
    for (uint32_t i = 0; i < graph->layers.count; i++) {
        ag_layer_update update = {.graph = graph, .output = output, .index = i};
        for (uint32_t p = 0; p < graph->max_playbacks; p++)
            update.playbacks[p].room =
                carve_zeroed(it, ag_graph_layers(graph)[i].most_motions + AG_GROUP_LANES, sizeof(float));
        if (output->layer_updates) output->layer_updates[i] = update;
    }
}

static void carve_parts(carver *it, ag_output *output) {
    const ag_graph *graph = output->graph;
    const uint64_t capacity = output->capacity;
    const bool batches = capacity > 1;
    output->ends = carve(it, capacity + 1, sizeof(ag_result_ends));
    output->decays = carve_zeroed(it, graph->damped.count, sizeof(ag_decay_cache));
    output->entered = carve(it, AG_MAX_TAKEN + 1, sizeof(uint16_t));
    output->router.visits = carve_zeroed(it, graph->nodes.count, sizeof(uint32_t));
    output->router.hops = carve(it, graph->nodes.count / 2, sizeof(ag_hop)); /* 2 for a sub-graph, which has 4 nodes */
    carve_runs(it, output);
    output->open_groups = carve_zeroed(it, batches ? graph->nodes.count : 0, 1);
    output->seats =
        carve(it, batches ? (uint64_t)AG_BLOCK_SIZE * graph->layers.count * AG_MAX_PLAYBACKS : 0, sizeof(uint16_t));
    output->groups = carve(it, batches ? (graph->trees.count ? AG_BLOCK_GROUPS : 1) : 0, sizeof(ag_group));
    output->queue =
        carve(it, batches ? (uint64_t)AG_BLOCK_SIZE * graph->layers.count * AG_MAX_PLAYBACKS : 0, sizeof(ag_queued));
    output->samples = carve(it, capacity * graph->max_samples + AG_SPARE_SAMPLES, sizeof(ag_sample));
    output->starts = carve(it, graph->max_samples, sizeof(float));
    output->events = carve(it, capacity * output->max_events, sizeof(ag_event));
    output->steps = carve(it, capacity * output->max_trace, sizeof(ag_step));
}

/* Fills in all but the parts. Returns false if the arguments do not do. */
static bool plan(ag_output *output, const ag_graph *graph, size_t capacity, const ag_output_options *options) {
    static const ag_output_options defaults = {0};
    if (!options) options = &defaults;
    const ag_kernels *kernels = ag_find_kernels(options->isa);
    if (!graph || !capacity || !kernels) return false;
    *output = (ag_output){.graph = graph,
                          .kernels = *kernels,
                          .capacity = capacity,
                          .max_events = options->max_events > LEAST_EVENTS ? options->max_events : LEAST_EVENTS,
                          .max_trace = options->max_trace};
    const uint64_t most = UINT32_MAX / capacity; /* results are counted in 32 bits */
    if (graph->max_samples > most || output->max_events > most || output->max_trace > most) return false;
    carver sizes = {NULL, ag_round_up(sizeof *output, CACHE_LINE) + CACHE_LINE};
    carve_parts(&sizes, output);
    output->size = (size_t)sizes.used;
    return output->size == sizes.used;
}

static void lay_plain_seat(ag_group *groups) {
    groups[0].weights[0] = groups[0].frequencies[0] = groups[0].masks[0] = 1;
}

size_t ag_output_size(const ag_graph *graph, size_t capacity, const ag_output_options *options) {
    ag_output planned;
    return plan(&planned, graph, capacity, options) ? planned.size : 0;
}

ag_output *ag_output_init(void *memory, size_t size, const ag_graph *graph, size_t capacity,
                          const ag_output_options *options) {
    ag_output planned;
    if (!memory || (uintptr_t)memory % AG_ALIGNMENT || !plan(&planned, graph, capacity, options) || size < planned.size)
        return NULL;
    ag_output *output = memory;
    *output = planned;
    carver parts = {memory, ag_round_up((uintptr_t)(output + 1), CACHE_LINE) - (uintptr_t)memory};
    carve_parts(&parts, output);
    output->ends[0] = (ag_result_ends){0};
    if (capacity > 1) lay_plain_seat(output->groups);
    return output;
}

ag_output *ag_output_create_with(const ag_graph *graph, size_t capacity, const ag_output_options *options) {
    const size_t size = ag_output_size(graph, capacity, options);
    if (!size) return NULL;
    ag_memory memory = ag_graph_memory(graph);
    void *block = ag_allocate(&memory, size);
    ag_output *output = ag_output_init(block, size, graph, capacity, options);
    if (!output) ag_release(&memory, block, size);
    return output;
}

ag_output *ag_output_create(const ag_graph *graph, size_t capacity) {
    return ag_output_create_with(graph, capacity, NULL);
}

void ag_output_destroy(ag_output *output) {
    if (!output) return;
    const ag_memory memory = ag_graph_memory(output->graph);
    ag_release(&memory, output, output->size);
}

ag_isa ag_output_isa(const ag_output *output) { return output ? output->kernels.isa : AG_ISA_BEST; }

static const ag_result_ends *ends_of(const ag_output *output, size_t index) {
    return output && index < output->count ? output->ends + index : NULL;
}

const ag_sample *ag_samples(const ag_output *output, size_t index, size_t *count) {
    const ag_result_ends *ends = ends_of(output, index);
    if (count) *count = ends ? ends[1].samples - ends[0].samples : 0;
    return ends ? output->samples + ends[0].samples : NULL;
}

const ag_event *ag_events(const ag_output *output, size_t index, size_t *count) {
    const ag_result_ends *ends = ends_of(output, index);
    if (count) *count = ends ? ends[1].events - ends[0].events : 0;
    return ends ? output->events + ends[0].events : NULL;
}

const ag_step *ag_trace(const ag_output *output, size_t index, size_t *count) {
    const ag_result_ends *ends = ends_of(output, index);
    if (count) *count = ends ? ends[1].steps - ends[0].steps : 0;
    return ends ? output->steps + ends[0].steps : NULL;
}

uint32_t ag_overflow(const ag_output *output, size_t index) {
    const ag_result_ends *ends = ends_of(output, index);
    return ends ? ends[1].overflow : 0;
}
