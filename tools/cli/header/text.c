/* Writes the text of the header: a section of ids and names for each kind of thing in a graph. */
#include "common/console.h"
#include "common/graph_info.h"
#include "header.h"

#include <animgraph/debug.h>
#include <inttypes.h>

/* The identifier includes the type, so that a change of type breaks the game's build too. */
static header_entry variable_entry(const ag_graph *graph, ag_variable variable) {
    static const char *const kinds[] = {
        [AG_TYPE_FLOAT] = "FLOAT", [AG_TYPE_INT] = "INT", [AG_TYPE_BOOL] = "BOOL", [AG_TYPE_TRIGGER] = "TRIGGER"};
    const ag_variable_info info = variable_info(graph, variable);
    return (header_entry){.kind = kinds[info.type], .name = info.name};
}

/* An instance is never in an `any`, nor in a sub-graph's entry or exit, so those get no constant. */
static header_entry node_entry(const ag_graph *graph, ag_node node) {
    const ag_node_info info = node_info(graph, node);
    const bool is_listed = info.kind == AG_NODE_PLAIN || info.kind == AG_NODE_SUB_GRAPH;
    if (!is_listed && (info.kind == AG_NODE_ANY || info.sub_graph != AG_NONE)) return (header_entry){0};
    const char *layer = info.layer == AG_BASE_LAYER ? NULL : ag_layer_name(graph, info.layer);
    return (header_entry){.kind = "NODE", .layer = layer, .name = info.path};
}

typedef struct section {
    const char *kind, *comment;
    uint32_t (*count)(const ag_graph *graph);
    const char *(*name)(const ag_graph *graph, uint32_t id);
    header_entry (*entry)(const ag_graph *graph, uint32_t id); /* in place of `name`, where that is not enough */
    bool is_optional;                                          /* it is left out if it would be empty */
} section;

static const section sections[] = {
    {"VARIABLE", "ag_variable", ag_variable_count, NULL, variable_entry, false},
    {"LAYER", "ag_layer", ag_layer_count, ag_layer_name, NULL, false},
    {"NODE", "ag_node. The gaps are built-in nodes that an instance is never in", ag_node_count, NULL, node_entry,
     false},
    {"CLIP", "ag_clip", ag_clip_count, ag_clip_name, NULL, false},
    {"EVENT", "ag_event_name: the name_id of a clip's event", ag_event_name_count, ag_event_name_text, NULL, false},
    {"TAG", "ag_tag", ag_tag_count, ag_tag_name, NULL, false},
    {"VARIANT", "ag_variant", ag_variant_count, ag_variant_name, NULL, true},
    {"SLICE", "ag_slice", ag_slice_count, ag_slice_name, NULL, true},
};

/* Writes a C string. It uses octal escapes, which unlike hex ones end after three digits, and escapes ? against
 * trigraphs. */
static void add_literal(ag_text *text, const char *name) {
    ag_text_add(text, "\"");
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '?') ag_text_add(text, "\\");
        if (*at < ' ' || *at > '~')
            ag_text_printf(text, "\\%03o", *at);
        else
            ag_text_append(text, (const char *)at, 1);
    }
    ag_text_add(text, "\"");
}

static ag_array list_entries(const ag_graph *graph, const section *part) {
    ag_array entries = {0};
    for (uint32_t id = 0; id < part->count(graph); id++) {
        header_entry entry =
            part->entry ? part->entry(graph, id) : (header_entry){.kind = part->kind, .name = part->name(graph, id)};
        entry.id = id;
        if (entry.kind) CONSOLE_PUSH(&entries, header_entry, entry);
    }
    make_identifiers(entries.items, entries.count);
    return entries;
}

static void add_section(ag_text *text, const ag_graph *graph, const char *prefix, const section *part) {
    if (part->is_optional && !part->count(graph)) return;
    ag_array list = list_entries(graph, part);
    header_entry *entries = list.items;
    ag_text_printf(text, "\n/* %s */\nenum {\n", part->comment);
    for (uint32_t i = 0; i < list.count; i++)
        ag_text_printf(text, "    %s_%s = %u,\n", prefix, entries[i].identifier, (unsigned)entries[i].id);
    ag_text_printf(text, "    %s_COUNT_OF_%sS = %u,\n};\n", prefix, part->kind, (unsigned)part->count(graph));
    for (uint32_t i = 0; i < list.count; i++) {
        ag_text_printf(text, "#define %s_NAME_OF_%s ", prefix, entries[i].identifier);
        add_literal(text, entries[i].name);
        ag_text_add(text, "\n");
    }
    ag_array_free(console_memory(), &list);
}

/* The include guard contains the fingerprint. So two graphs with one prefix clash, where the second would otherwise
 * be skipped in silence. */
void add_header(ag_text *text, const ag_graph *graph, const char *prefix) {
    const uint64_t fingerprint = ag_graph_fingerprint(graph);
    ag_text_add(text, "/* The ids and names of a graph. Written by `animgraph header`: do not edit. */\n");
    ag_text_printf(text, "#ifndef %s_IDS_%016" PRIX64 "\n", prefix, fingerprint);
    ag_text_printf(text, "#define %s_IDS_%016" PRIX64 "\n\n", prefix, fingerprint);
    ag_text_printf(text, "#define %s_FINGERPRINT 0x%016" PRIX64 "ULL\n", prefix, fingerprint);
    ag_text_add(text, "/* Whether these ids are the loaded graph's. Ask of a graph without clip replacements. */\n");
    ag_text_printf(text, "#define %s_MATCHES(graph) (ag_graph_fingerprint(graph) == %s_FINGERPRINT)\n", prefix, prefix);
    for (size_t i = 0; i < AG_COUNT(sections); i++) add_section(text, graph, prefix, &sections[i]);
    ag_text_add(text, "\n#endif\n");
}
