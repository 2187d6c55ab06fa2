/* A hash of a graph's ids and names. Generated headers hold it, so what goes into it must stay as it is. */
#include "graph/graph.h"

/* The hash is 64-bit FNV-1a. */
#define FNV_OFFSET_BASIS 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

static void mix(uint64_t *hash, uint32_t byte) { *hash = (*hash ^ (byte & 0xFF)) * FNV_PRIME; }

static void mix_name(uint64_t *hash, uint32_t kind, const char *name) {
    mix(hash, kind);
    do mix(hash, (unsigned char)*name);
    while (*name++);
}

uint64_t ag_graph_fingerprint(const ag_graph *graph) {
    if (!graph) return 0;
    uint64_t hash = FNV_OFFSET_BASIS;
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        mix_name(&hash, 'v', ag_variable_name(graph, i));
        mix(&hash, ag_variable_at(graph, i)->type);
    }
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        mix_name(&hash, 'n', ag_node_path(graph, i));
        mix(&hash, ag_graph_nodes(graph)[i].layer);
    }
    for (uint32_t i = 0; i < graph->layers.count; i++) mix_name(&hash, 'l', ag_layer_name(graph, i));
    for (uint32_t i = 0; i < graph->clips.count; i++) mix_name(&hash, 'c', ag_clip_name(graph, i));
    for (uint32_t i = 0; i < graph->event_names.count; i++) mix_name(&hash, 'e', ag_event_name_text(graph, i));
    for (uint32_t i = 0; i < graph->tag_names.count; i++) mix_name(&hash, 't', ag_tag_name(graph, i));
    for (uint32_t i = 0; i < graph->variants.count; i++) mix_name(&hash, 'a', ag_variant_name(graph, i));
    for (uint32_t i = 0; i < graph->slice_names.count; i++) mix_name(&hash, 's', ag_slice_name(graph, i));
    return hash;
}
