/* Names to ids, and back. */
#include "graph/graph.h"

void ag_graph_destroy(ag_graph *graph) {
    if (!graph) return;
    const ag_memory memory = ag_graph_memory(graph);
    ag_release(&memory, (ag_graph_owner *)(void *)graph - 1, sizeof(ag_graph_owner) + graph->size);
}

static uint32_t find(const ag_graph *graph, uint32_t space, const char *name) {
    if (!graph || !name) return AG_NONE;
    return ag_names_search(ag_table_items(graph, graph->name_entries), graph->name_root,
                           ag_table_items(graph, graph->strings), space, name);
}

ag_variable ag_find_variable(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_VARIABLES, name); }
ag_clip ag_find_clip(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_CLIPS, name); }
ag_sheet ag_find_sheet(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_SHEETS, name); }
ag_slice ag_find_slice(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_SLICES, name); }
ag_layer ag_find_layer(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_LAYERS, name); }
ag_event_name ag_find_event_name(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_EVENTS, name); }
ag_tag ag_find_tag(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_TAGS, name); }
ag_variant ag_find_variant(const ag_graph *graph, const char *name) { return find(graph, AG_SPACE_VARIANTS, name); }

ag_node ag_find_node(const ag_graph *graph, ag_layer layer, const char *path) {
    return layer < ag_layer_count(graph) ? find(graph, AG_SPACE_NODES + layer, path) : AG_NONE;
}

uint32_t ag_variable_count(const ag_graph *graph) { return graph ? graph->variables.count : 0; }
uint32_t ag_clip_count(const ag_graph *graph) { return graph ? graph->clips.count : 0; }
uint32_t ag_sheet_count(const ag_graph *graph) { return graph ? graph->sheets.count : 0; }
uint32_t ag_slice_count(const ag_graph *graph) { return graph ? graph->slice_names.count : 0; }
uint32_t ag_layer_count(const ag_graph *graph) { return graph ? graph->layers.count : 0; }
uint32_t ag_node_count(const ag_graph *graph) { return graph ? graph->nodes.count : 0; }
uint32_t ag_event_name_count(const ag_graph *graph) { return graph ? graph->event_names.count : 0; }
uint32_t ag_tag_count(const ag_graph *graph) { return graph ? graph->tag_names.count : 0; }
uint32_t ag_variant_count(const ag_graph *graph) { return graph ? graph->variants.count : 0; }
uint32_t ag_transition_count(const ag_graph *graph) { return graph ? graph->transitions.count : 0; }

const char *ag_variable_name(const ag_graph *graph, ag_variable variable) {
    if (variable >= ag_variable_count(graph)) return NULL;
    return ag_graph_text(graph, ag_graph_variables(graph)[variable].metadata.name);
}

const char *ag_clip_name(const ag_graph *graph, ag_clip clip) {
    return clip < ag_clip_count(graph) ? ag_graph_text(graph, ag_graph_clips(graph)[clip].metadata.name) : NULL;
}

const char *ag_slice_name(const ag_graph *graph, ag_slice slice) {
    return slice < ag_slice_count(graph) ? ag_graph_text(graph, ag_graph_slice_names(graph)[slice]) : NULL;
}

const char *ag_layer_name(const ag_graph *graph, ag_layer layer) {
    return layer < ag_layer_count(graph) ? ag_graph_text(graph, ag_graph_layers(graph)[layer].metadata.name) : NULL;
}

const char *ag_node_path(const ag_graph *graph, ag_node node) {
    return node < ag_node_count(graph) ? ag_graph_text(graph, ag_graph_nodes(graph)[node].metadata.name) : NULL;
}

const char *ag_event_name_text(const ag_graph *graph, ag_event_name name) {
    return name < ag_event_name_count(graph) ? ag_graph_text(graph, ag_graph_event_names(graph)[name]) : NULL;
}

const char *ag_tag_name(const ag_graph *graph, ag_tag tag) {
    return tag < ag_tag_count(graph) ? ag_graph_text(graph, ag_graph_tag_names(graph)[tag]) : NULL;
}

const char *ag_variant_name(const ag_graph *graph, ag_variant variant) {
    if (variant >= ag_variant_count(graph)) return NULL;
    return ag_graph_text(graph, ag_graph_variants(graph)[variant].metadata.name);
}

ag_clip ag_variant_clip(const ag_graph *graph, ag_variant variant, ag_clip clip) {
    if (clip >= ag_clip_count(graph)) return AG_NONE;
    if (variant >= graph->variants.count) return variant == AG_NO_VARIANT ? clip : AG_NONE;
    const ag_replacement_def *replacement =
        ag_find_replacement(ag_graph_replacements(graph), &ag_graph_variants(graph)[variant], clip);
    return replacement ? replacement->clip : clip;
}

static uint32_t link_at(const ag_graph *graph, ag_span links, uint32_t index) {
    return index < links.count ? ag_graph_indices(graph)[links.first + index] : AG_NONE;
}

static const char *text_at(const ag_graph *graph, ag_span links, uint32_t index) {
    return index < links.count ? ag_graph_text(graph, link_at(graph, links, index)) : NULL;
}

const char *ag_mask_joint(const ag_graph *graph, ag_layer layer, uint32_t index) {
    return layer < ag_layer_count(graph) ? text_at(graph, ag_graph_layers(graph)[layer].mask, index) : NULL;
}

float ag_mask_weight(const ag_graph *graph, ag_layer layer, uint32_t index) {
    if (layer >= ag_layer_count(graph)) return 0;
    const ag_layer_def *def = &ag_graph_layers(graph)[layer];
    return index < def->mask.count ? ag_graph_floats(graph)[def->mask_weights + index] : 0;
}

const char *ag_excluded_joint(const ag_graph *graph, ag_layer layer, uint32_t index) {
    return layer < ag_layer_count(graph) ? text_at(graph, ag_graph_layers(graph)[layer].excluded, index) : NULL;
}

ag_tag ag_node_tag(const ag_graph *graph, ag_node node, uint32_t index) {
    return node < ag_node_count(graph) ? link_at(graph, ag_graph_nodes(graph)[node].tags, index) : AG_NONE;
}

bool ag_node_has_tag(const ag_graph *graph, ag_node node, ag_tag tag) {
    for (; node < ag_node_count(graph); node = ag_widen_id(ag_graph_nodes(graph)[node].parent)) {
        const ag_span tags = ag_graph_nodes(graph)[node].tags;
        for (uint32_t i = 0; i < tags.count; i++)
            if (link_at(graph, tags, i) == tag) return true;
    }
    return false;
}

ag_node ag_transition_source(const ag_graph *graph, ag_transition transition, uint32_t index) {
    if (transition >= ag_transition_count(graph)) return AG_NONE;
    return link_at(graph, ag_graph_transitions(graph)[transition].sources, index);
}

ag_tag ag_transition_tag(const ag_graph *graph, ag_transition transition, uint32_t index) {
    if (transition >= ag_transition_count(graph)) return AG_NONE;
    return link_at(graph, ag_graph_transitions(graph)[transition].tags, index);
}
