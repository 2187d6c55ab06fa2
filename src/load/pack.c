/* Copies the loader's tables into one block. */
#include "eval/tile.h"
#include "graph/instance.h"
#include "load/loader.h"
#include "state/packed.h"

#include <string.h>

/* One of the loader's arrays, and the entry of the graph's header that will describe it. */
typedef struct part {
    const ag_array *array;
    ag_table *table;
    size_t item_size;
} part;

/* A loop that is entered again while it fades out resumes where it was, with the option that it drew. If an exit time
 * or a window in a condition depends on that, dropping the playback would change which transitions are taken. So
 * `max_playbacks` is not obeyed then. */
static bool needs_every_playback(ag_loader *loader) {
    bool has_sync = false;
    for (uint32_t i = 0; i < loader->transitions.count; i++) has_sync |= ag_loaded_transitions(loader)[i].sync;
    for (uint32_t i = 0; i < loader->nodes.count; i++) {
        const ag_node_def *node = &ag_loaded_nodes(loader)[i];
        const bool position_matters = node->has_exit_times || ag_loaded_layers(loader)[node->layer].reads_windows;
        if (ag_can_be_current(node) && position_matters && (node->may_loop || has_sync)) return true;
    }
    return false;
}

static void limit_playbacks(ag_loader *loader) {
    ag_graph *header = &loader->header;
    const uint32_t wanted = loader->options->max_playbacks;
    header->max_playbacks = wanted && !needs_every_playback(loader) ? wanted : AG_MAX_PLAYBACKS;
    header->shows_cuts = wanted == 1;
    for (uint32_t i = 0; i < loader->layers.count; i++) header->max_samples += ag_loaded_layers(loader)[i].most_samples;
    if (header->shows_cuts) return;
    header->max_samples *= header->max_playbacks;
    if (loader->variants.count) header->max_samples *= 1 + AG_MAX_FADING_VARIANTS;
}

/* Returns where a part of `size` bytes goes, and moves `end` past it. A part that is not needed gets 0. */
static uint32_t place_part(uint32_t *end, bool is_needed, size_t size) {
    if (!is_needed) return 0;
    const uint32_t offset = *end;
    *end += (uint32_t)ag_round_up(size, AG_ALIGNMENT);
    return offset;
}

static void lay_out_instance(ag_loader *loader) {
    ag_graph *header = &loader->header;
    limit_playbacks(loader);
    place_part(&header->layers_offset, true,
               offsetof(ag_instance, cells) + loader->first_values.count * sizeof(ag_cell));
    header->variant_fade_offset = place_part(&header->layers_offset, loader->variants.count, sizeof(ag_variant_fade));

    const size_t playback_size = sizeof(ag_playback) + (header->has_opacity_timers ? sizeof(ag_opacity_timer) : 0);
    place_part(&header->layer_size, true, sizeof(ag_layer_instance) + header->max_playbacks * playback_size);
    header->counters_offset = place_part(&header->layer_size, loader->has_counters, sizeof(ag_layer_counters));
    header->open_windows_offset = place_part(&header->layer_size, header->most_open_windows,
                                             header->max_playbacks * ag_open_windows_size(header));
    header->instance_size = header->layers_offset + loader->layers.count * header->layer_size;
    header->name_root = loader->names.root;
}

static void find_traits(ag_loader *loader) {
    for (uint32_t id = 0; id < loader->choices.count; id++) {
        ag_choice_def *choice = &ag_loaded_choices(loader)[id];
        choice->traits = (uint8_t)(ag_find_traits(choice) / AG_FIRST_CHOICE_TRAIT);
        loader->header.choice_traits |= ag_choice_traits(choice);
    }
}

#define PART(name, type) {&loader->name, &header->name, sizeof(type)},

ag_graph *ag_pack(ag_loader *loader) {
    AG_ASSERT(loader->motions.count == loader->motion_details.count);
    ag_graph *header = &loader->header;
    const part parts[] = {
        AG_TABLES(PART){&loader->names.entries, &header->name_entries, sizeof(ag_name_entry)},
        {&loader->names.strings, &header->strings, 1}
    };
    uint64_t size = sizeof *header;
    for (size_t i = 0; i < AG_COUNT(parts); i++) {
        *parts[i].table = (ag_table){(uint32_t)size, parts[i].array->count};
        size += ag_round_up(parts[i].array->count * parts[i].item_size, sizeof(double));
    }
    AG_ASSERT(size <= UINT32_MAX); /* by the limit on memory */
    header->size = (uint32_t)size;
    lay_out_instance(loader);
    find_traits(loader);

    ag_graph_owner *owner = ag_allocate(loader->memory, sizeof *owner + header->size);
    if (!owner) return NULL;
    owner->allocator = loader->memory->allocator;
    char *block = memcpy(owner + 1, header, sizeof *header);
    for (size_t i = 0; i < AG_COUNT(parts); i++)
        if (parts[i].array->count)
            memcpy(block + parts[i].table->offset, parts[i].array->items, parts[i].array->count * parts[i].item_size);
    ag_graph *graph = (void *)block;
    graph->packed_key = ag_find_packed_key(graph);
    return graph;
}
