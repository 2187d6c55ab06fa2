#include "compare/pair.h"

static void match_names(ag_pair *pair, unsigned version) {
    const ag_graph *graph = pair->graphs[version], *other = pair->graphs[!version];
    for (uint32_t id = 0; id < graph->nodes.count; id++)
        pair->other_nodes[version][id] = ag_find_node(other, ag_graph_nodes(graph)[id].layer, ag_node_path(graph, id));
    for (uint32_t id = 0; id < graph->clips.count; id++)
        pair->other_clips[version][id] = ag_find_clip(other, ag_clip_name(graph, id));
    for (uint32_t id = 0; id < graph->variants.count; id++)
        pair->has_same_variants &= ag_find_variant(other, ag_variant_name(graph, id)) != AG_NONE;
    for (uint32_t id = 0; id < graph->sheets.count; id++)
        pair->has_equipment |= ag_graph_sheets(graph)[id].follows != AG_NONE;
}

static void list_marker_names(const ag_graph *graph, const char **names) {
    const ag_name_entry *entries = ag_table_items(graph, graph->name_entries);
    for (uint32_t i = 0; i < graph->name_entries.count; i++)
        if (entries[i].space == AG_SPACE_MARKERS && entries[i].value < graph->clip_events.count)
            names[entries[i].value] = ag_graph_text(graph, entries[i].text);
}

ag_pair ag_pair_graphs(const ag_graph *old_graph, const ag_graph *new_graph, ag_memory *memory, ag_arena *arena) {
    ag_pair pair = {{old_graph, new_graph}, .has_same_variants = true};
    pair.clip_results = AG_TAKE(memory, arena, uint8_t, old_graph->clips.count);
    AG_EACH_VERSION (version) {
        const ag_graph *graph = pair.graphs[version];
        pair.other_nodes[version] = AG_TAKE(memory, arena, uint32_t, graph->nodes.count);
        pair.other_clips[version] = AG_TAKE(memory, arena, uint32_t, graph->clips.count);
        pair.marker_names[version] = AG_TAKE(memory, arena, const char *, graph->clip_events.count);
        if (memory->failed) break;
        match_names(&pair, version);
        list_marker_names(graph, pair.marker_names[version]);
    }
    return pair;
}

bool ag_same_variable(const ag_pair *pair, uint32_t old_id, uint32_t new_id) {
    ag_variable_info a, b;
    const bool has_old = ag_describe_variable(pair->graphs[AG_OLD], old_id, &a) == AG_OK;
    const bool has_new = ag_describe_variable(pair->graphs[AG_NEW], new_id, &b) == AG_OK;
    if (!has_old || !has_new) return has_old == has_new;
    return !strcmp(a.name, b.name) && a.type == b.type && a.value == b.value && a.min == b.min && a.max == b.max &&
           a.damping == b.damping && a.lifetime == b.lifetime;
}

const char *ag_tag_only_in(const ag_pair *pair, unsigned version, const ag_node nodes[AG_VERSIONS]) {
    const ag_graph *graph = pair->graphs[version], *other = pair->graphs[!version];
    for (uint32_t id = nodes[version]; id != AG_NO_ID; id = ag_graph_nodes(graph)[id].parent) {
        const ag_span tags = ag_graph_nodes(graph)[id].tags;
        for (uint32_t i = 0; i < tags.count; i++) {
            const char *name = ag_tag_name(graph, ag_graph_indices(graph)[tags.first + i]);
            if (!ag_node_has_tag(other, nodes[!version], ag_find_tag(other, name))) return name;
        }
    }
    return NULL;
}
