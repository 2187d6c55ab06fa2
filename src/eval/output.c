/* Making an output, and reading it. */
#include "eval/layer_update.h"
#include "eval/samples.h"

#include <string.h>

enum { LEAST_EVENTS = 64 };

/* Places the parts of a block, each on a cache line. With no block it only adds up their sizes. */
typedef struct layout {
    char *block;
    uint64_t used; /* bytes */
} layout;

static void *place(layout *parts, uint64_t count, size_t item_size) {
    const uint64_t start = parts->used;
    parts->used += (count * item_size + AG_CACHE_LINE - 1) / AG_CACHE_LINE * AG_CACHE_LINE;
    return parts->block ? parts->block + start : NULL;
}

static void *place_zeroed(layout *parts, uint64_t count, size_t item_size) {
    void *part = place(parts, count, item_size);
    return part ? memset(part, 0, (size_t)count * item_size) : NULL;
}

static void place_layer_updates(layout *parts, ag_output *output) {
    const ag_graph *graph = output->graph;
    output->layer_updates = place(parts, graph->layers.count, sizeof(ag_layer_update));
    for (uint32_t i = 0; i < graph->layers.count; i++) {
        ag_layer_update update = {.graph = graph, .output = output, .index = i};
        for (uint32_t p = 0; p < graph->max_playbacks; p++) {
            update.playbacks[p].weights =
                place_zeroed(parts, ag_graph_layers(graph)[i].most_motions + AG_GROUP_LANES, sizeof(float));
            if (graph->most_open_windows)
                update.playbacks[p].open = place_zeroed(parts, 1, ag_open_windows_size(graph));
        }
        if (output->layer_updates) output->layer_updates[i] = update;
    }
}

/* Once `max_events` are used up, each window that is open can still report its `close`. */
static uint64_t room_for_events(const ag_output *output) {
    const ag_graph *graph = output->graph;
    return output->max_events + (uint64_t)graph->layers.count * graph->max_playbacks * graph->most_open_windows;
}

/* Playbacks that find no group leave the vector path, so there are more groups than a tile is likely to need. */
static uint32_t count_groups(const ag_graph *graph) {
    enum { SPARE_GROUPS = 24, GROUPS_PER_LAYER = 2 * AG_TILE_LANES / AG_GROUP_LANES };
    const uint32_t groups = graph->trees.count ? SPARE_GROUPS + GROUPS_PER_LAYER * graph->layers.count : 0;
    return groups < UINT8_MAX ? groups : UINT8_MAX;
}

/* The kernels read spare lanes too, so those start as zeros. */
static void place_batch(layout *parts, ag_output *output) {
    const ag_graph *graph = output->graph;
    output->most_groups = count_groups(graph);
    output->groups = place(parts, output->most_groups, sizeof(ag_group));
    output->open_groups = place_zeroed(parts, graph->choices.count, 1);
    output->tile = place_zeroed(parts, 1, ag_tile_size(graph));
    output->layers = place_zeroed(parts, graph->layers.count, sizeof(ag_layer_work));
}

static void place_parts(layout *parts, ag_output *output) {
    const ag_graph *graph = output->graph;
    const uint64_t capacity = output->capacity;
    output->ends = place(parts, capacity + 1, sizeof(ag_result_ends));
    output->decays = place_zeroed(parts, graph->damped.count, sizeof(ag_decay_cache));
    output->entered = place(parts, AG_MAX_TRANSITIONS_TAKEN + 1, sizeof(uint16_t));
    output->router.visits = place_zeroed(parts, graph->nodes.count, sizeof(uint32_t));
    /* A sub-graph takes four nodes: itself, its entry, its exit and its any. A route passes it at most twice: in and
     * out. */
    output->router.hops = place(parts, graph->nodes.count / 2, sizeof(ag_hop));
    place_layer_updates(parts, output);
    if (capacity > 1) place_batch(parts, output);
    output->samples = place(parts, capacity * graph->max_samples + AG_SPARE_SAMPLES, sizeof(ag_sample));
    output->state_before = place(parts, 1, graph->instance_size);
    output->interval_samples = place(parts, graph->max_samples + AG_SPARE_SAMPLES, sizeof(ag_sample));
    output->start_times = place(parts, graph->max_samples, sizeof(float));
    output->events = place(parts, capacity * room_for_events(output), sizeof(ag_event));
    output->steps = place(parts, capacity * output->max_trace, sizeof(ag_step));
}

/* Fills in all of the output but its pointers to parts. Returns false if the arguments are bad. */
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
    if (graph->max_samples > most || room_for_events(output) > most || output->max_trace > most) return false;
    layout sizes = {NULL, ag_round_up(sizeof *output, AG_CACHE_LINE) + AG_CACHE_LINE};
    place_parts(&sizes, output);
    output->size = (size_t)sizes.used;
    return output->size == sizes.used;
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
    layout parts = {memory, ag_round_up((uintptr_t)(output + 1), AG_CACHE_LINE) - (uintptr_t)memory};
    place_parts(&parts, output);
    output->ends[0] = (ag_result_ends){0};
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
