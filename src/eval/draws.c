#include "eval/draws.h"

#include "base/maths.h"

/* What a draw is for. A transition's wait has an odd number, which follows from its `draw_key`. */
enum { FOR_MOTION = 0 };

/* The mixing function of SplitMix64. */
static uint64_t mix(uint64_t bits) {
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* From 0 to just below 1. */
static double draw(const ag_instance *instance, const ag_layer_instance *layer, uint32_t layer_id, uint32_t purpose) {
    const uint32_t entries = ag_read_counters(instance->of.graph, layer).entries;
    const uint64_t bits = mix(mix((uint64_t)instance->seed << 32 | entries) ^ ((uint64_t)layer_id << 32 | purpose));
    return (double)(bits >> 11) * 0x1p-53;
}

static uint32_t draw_option(const ag_instance *instance, const ag_layer_instance *layer, const ag_node_def *node) {
    const ag_choice_def *options = ag_graph_choices(instance->of.graph) + node->choices.first;
    const uint32_t barred =
        node->last_option_cell == AG_NO_ID ? AG_NONE : instance->cells[node->last_option_cell].bits - 1;
    double total = 0;
    for (uint32_t i = 0; i < node->choices.count; i++) total += i == barred ? 0 : (double)options[i].weight;
    double left = total * draw(instance, layer, node->layer, FOR_MOTION);
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < node->choices.count && left >= 0; i++) {
        if (i == barred || options[i].weight == 0) continue;
        drawn = i;
        left -= (double)options[i].weight;
    }
    return drawn;
}

static const ag_node_def *node_of(const ag_graph *graph, uint32_t choice) {
    return &ag_graph_nodes(graph)[ag_graph_choices(graph)[choice].node];
}

/* A slot's clip is played as it is, even if the slot's own motion is random. */
static bool needs_draw(const ag_node_def *node, uint32_t requested) {
    return node->is_random && requested == node->choices.first;
}

uint32_t ag_foresee_choice(const ag_instance *instance, const ag_layer_instance *layer, uint32_t requested) {
    const ag_node_def *node = node_of(instance->of.graph, requested);
    const uint32_t option = needs_draw(node, requested) ? draw_option(instance, layer, node) : 0;
    return ag_choice_in_variant(instance->of.graph, requested + option, instance->variant_number);
}

uint32_t ag_draw_choice(ag_instance *instance, const ag_layer_instance *layer, uint32_t requested) {
    const ag_graph *graph = instance->of.graph;
    const ag_node_def *node = node_of(graph, requested);
    const uint32_t choice = ag_foresee_choice(instance, layer, requested);
    if (needs_draw(node, requested) && node->last_option_cell != AG_NO_ID)
        instance->cells[node->last_option_cell].bits = ag_graph_choices(graph)[choice].original - requested + 1;
    return choice;
}

double ag_draw_wait(const ag_instance *instance, const ag_layer_instance *layer, const ag_transition_def *transition) {
    const ag_graph *graph = instance->of.graph;
    const double least = transition->after[0], most = transition->after[1];
    if (least == most) return least;
    const uint32_t purpose = transition->draw_key | 1;
    const double share = draw(instance, layer, ag_graph_nodes(graph)[transition->to].layer, purpose);
    return ag_min(least + (most - least) * share, most);
}
