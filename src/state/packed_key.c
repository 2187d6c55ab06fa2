/* Works out the key of a graph's packed states, once, at load. */
#include "state/format.h"
#include "state/packed.h"

static void add(uint64_t *key, uint64_t bits) { *key = ag_mix_hash(*key, bits); }
static void add_double(uint64_t *key, double number) { add(key, (ag_double_bits){.number = number}.bits); }

static void add_variable(uint64_t *key, const ag_graph *graph, const ag_variable_def *variable) {
    add(key, ag_graph_first_values(graph)[variable->cell].bits);
    add(key, variable->min.bits);
    add(key, variable->max.bits);
    add_double(key, variable->damping);
    add_double(key, variable->lifetime);
}

static void add_choice(uint64_t *key, const ag_graph *graph, const ag_choice_def *choice) {
    const uint32_t fields[] = {choice->node,          choice->original,
                               choice->slot_clip,     choice->driver,
                               choice->loops,         choice->trees.count,
                               choice->windows.count, ag_graph_nodes(graph)[choice->node].last_option_cell != AG_NO_ID};
    for (size_t i = 0; i < AG_COUNT(fields); i++) add(key, fields[i]);
    add_double(key, choice->rate);
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        const ag_motion_def *motion = &ag_graph_motions(graph)[choice->motions.first + i];
        if (motion->kind == AG_MOTION_CLIP)
            add(key, motion->sample.clip | (uint32_t)motion->sample.variant_number << 16);
    }
}

uint64_t ag_find_packed_key(const ag_graph *graph) {
    uint64_t key = ag_graph_fingerprint(graph);
    const uint32_t layout[] = {graph->max_playbacks,    graph->shows_cuts,    graph->has_opacity_timers,
                               !graph->counters_offset, graph->choices.count, graph->windows.count,
                               graph->most_open_windows};
    for (size_t i = 0; i < AG_COUNT(layout); i++) add(&key, layout[i]);
    for (uint32_t i = 0; i < graph->variables.count; i++) add_variable(&key, graph, ag_variable_at(graph, i));
    for (uint32_t i = 0; i < graph->clips.count; i++) add_double(&key, ag_graph_clips(graph)[i].duration);
    for (uint32_t i = 0; i < graph->choices.count; i++) add_choice(&key, graph, &ag_graph_choices(graph)[i]);
    for (uint32_t i = 0; i < graph->windows.count; i++) add(&key, ag_graph_windows(graph)[i].name);
    return key;
}
