/* Which memory a crowd asks the processor for before it needs it. */
#include "batch/batch.h"

AG_INLINE void add_bytes(ag_prefetcher *self, size_t distance, const void *first, const void *end) {
    if (self->count < AG_MOST_SPANS)
        self->spans[self->count++] =
            (struct ag_wanted_span){(const char *)first + distance, (const char *)end + distance};
}

/* `work` is what the tile before has left. If that had fades or waits, the later one is likely to have some too. */
static void add_layer(ag_prefetcher *self, size_t distance, const ag_layer_columns *columns,
                      const ag_layer_work *work) {
    add_bytes(self, distance, columns,
              work->fading ? (const void *)&columns->playbacks[2] : columns->playbacks[0].weight);
    if (work->fading) add_bytes(self, distance, columns->elapsed, columns->waited);
    if (work->waiting) add_bytes(self, distance, columns->waited, columns + 1);
}

void ag_plan_prefetch(ag_batch_update *update, size_t distance) {
    const ag_batch *batch = &update->batch;
    const ag_cell_plan *plan = batch->plan;
    ag_prefetcher *self = &update->prefetcher;
    self->count = 0;
    add_bytes(self, distance, batch->graph->triggers.count ? batch->tile->has_triggers : batch->tile->dirty,
              batch->tile->layers);
    for (uint32_t i = 0; i < batch->graph->layers.count; i++) {
        const ag_layer_columns *columns = &batch->tile->layers[i];
        add_layer(self, distance, columns, &update->output->layers[i]);
        if (batch->graph->terms.count) add_bytes(self, distance, columns->dirty_mask, columns->elapsed);
    }
    for (uint32_t i = 0; i < plan->cell_count; i++)
        add_bytes(self, distance, &batch->cells[plan->cells[i]], &batch->cells[plan->cells[i] + 1]);
    for (const ag_watch *watch = plan->watches; watch < plan->watches + plan->watch_count; watch++)
        add_bytes(self, distance, &batch->seen[watch->cell], &batch->seen[watch->cell + watch->cell_count]);
}

AG_INLINE void prefetch_now(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += AG_CACHE_LINE) AG_PREFETCH((const char *)start + at);
    AG_PREFETCH((const char *)start + size - 1);
}

/* It goes by the graph's offsets, since the instance is not in the cache yet. */
AG_INLINE void prefetch_layer(const ag_graph *graph, const ag_instance *instance, size_t index) {
    const char *layer = (const char *)instance + graph->layers_offset + index * graph->layer_size;
    AG_PREFETCH(layer);
    AG_PREFETCH(layer + sizeof(ag_layer_instance) + sizeof(ag_playback) / 2);
    AG_PREFETCH(layer + sizeof(ag_layer_instance) + 2 * sizeof(ag_playback) - 1);
    if (graph->counters_offset) AG_PREFETCH(layer + graph->counters_offset);
    if (graph->open_windows_offset) AG_PREFETCH(layer + graph->open_windows_offset + ag_open_windows_size(graph));
}

void ag_prefetch_cells(const ag_batch *batch, ag_lanes lanes) {
    while (lanes) prefetch_now(ag_lane_instance(batch, ag_take_lane(&lanes)), batch->graph->layers_offset);
}

void ag_prefetch_member(const ag_batch *batch, uint32_t lane) {
    const ag_instance *instance = ag_lane_instance(batch, lane);
    prefetch_now(instance, batch->graph->layers_offset);
    for (uint32_t i = 0; i < batch->graph->layers.count; i++) prefetch_layer(batch->graph, instance, i);
}
