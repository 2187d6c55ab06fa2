#include "diagram.h"

#include "order.h"

const box_style box_styles[BOX_KIND_COUNT] = {
    [BOX_LOOP] = {"loop", "#dbe9fb", "#3f7fd6", false},   [BOX_ONE_SHOT] = {"once", "#fdeccb", "#d08a12", false},
    [BOX_BLEND] = {"blend", "#d6f1de", "#2f9e5b", false}, [BOX_EMPTY] = {"empty", "#ffffff", "#818b98", true},
    [BOX_ENTRY] = {"entry", "#e6eaef", "#59636e", false}, [BOX_EXIT] = {"exit", "#e6eaef", "#59636e", false},
    [BOX_ANY] = {"any", "#ece0fb", "#9560e0", false},     [BOX_CAPTION] = {"caption", "#ffffff", "#e6eaef", false},
    [BOX_LAYER] = {"layer", "#ffffff", "#d1d9e0", false}, [BOX_SUB_GRAPH] = {"subGraph", "#f3f5f8", "#afb8c1", false},
};

typedef struct node_notes {
    bool is_used;              /* a transition starts or ends here */
    uint32_t rank;             /* its place among the boxes */
    ag_transition first_drawn; /* of an entry: the first transition that is drawn in its group, plus 1; 0 for none */
} node_notes;

typedef struct drawing {
    ag_text *text;
    const notation *spelling;
    const ag_graph *graph;
    node_notes *nodes;
    ag_transition *next_drawn; /* for each transition, as first_drawn */
    const arrow_numbers *numbers;
    uint32_t box_count, caption_count;
    int depth;
    caption words;
} drawing;

static box_id make_id(const char *kind, uint32_t number) {
    box_id id;
    snprintf(id.text, sizeof id.text, "%s%u", kind, (unsigned)number);
    return id;
}

static ag_node_info node_info(const drawing *it, ag_node node) {
    ag_node_info info = {.layer = AG_NONE, .sub_graph = AG_NONE};
    ag_describe_node(it->graph, node, &info);
    return info;
}

/* An arrow leads into a sub-graph through its entry, and out through its exit, as play does. */
static ag_node port_of(const drawing *it, ag_node node, ag_node_kind port) {
    if (node_info(it, node).kind != AG_NODE_SUB_GRAPH) return node;
    while (node_info(it, node).kind != port) node++;
    return node;
}

static ag_node source_of(const drawing *it, ag_transition transition, uint32_t index) {
    return port_of(it, ag_transition_source(it->graph, transition, index), AG_NODE_EXIT);
}

/* A sub-graph has a lower id than all that it holds. AG_NONE, which stands for the layer, plus 1 is lower still. */
static ag_node common_group(const drawing *it, ag_node a, ag_node b) {
    while (a != b) {
        ag_node *inner = a + 1 > b + 1 ? &a : &b;
        *inner = node_info(it, *inner).sub_graph;
    }
    return a;
}

static void note_transition(drawing *it, ag_transition transition) {
    ag_transition_info info;
    ag_describe_transition(it->graph, transition, &info);
    const ag_node to = port_of(it, info.to, AG_NODE_ENTRY);
    it->nodes[to].is_used = true;
    ag_node group = node_info(it, to).sub_graph;
    for (uint32_t i = 0; i < info.source_count; i++) {
        const ag_node source = source_of(it, transition, i);
        it->nodes[source].is_used = true;
        group = common_group(it, group, node_info(it, source).sub_graph);
    }
    const ag_node entry = group == AG_NONE ? ag_find_node(it->graph, node_info(it, to).layer, "entry") : group + 1;
    it->next_drawn[transition] = it->nodes[entry].first_drawn;
    it->nodes[entry].first_drawn = transition + 1;
}

static box_kind kind_of(const ag_node_info *node) {
    if (node->kind == AG_NODE_ANY) return BOX_ANY;
    if (node->motion_count) return node->motion_count > 1 ? BOX_BLEND : node->loops ? BOX_LOOP : BOX_ONE_SHOT;
    return node->kind == AG_NODE_ENTRY ? BOX_ENTRY : node->kind == AG_NODE_EXIT ? BOX_EXIT : BOX_EMPTY;
}

static void add_node(drawing *it, ag_node node) {
    const ag_node_info info = node_info(it, node);
    const bool may_be_unused = info.kind == AG_NODE_ANY || info.kind == AG_NODE_EXIT;
    if (may_be_unused && !it->nodes[node].is_used && !info.motion_count) return;
    it->nodes[node].rank = it->box_count++;
    caption_node(&it->words, it->graph, node);
    it->spelling->add_box(it->text, it->depth, make_id("node", node), kind_of(&info), &it->words);
}

/* A transition as it is drawn. */
typedef struct connection {
    ag_transition transition;
    ag_node to;
    bool dashed;
} connection;

/* Draws the sources from `first` up to `end` through one caption, which stands before the destination if any does. */
static void add_boxed_arrows(drawing *it, connection way, uint32_t first, uint32_t end) {
    const box_id middle = make_id("caption", it->caption_count++);
    const uint32_t last_rank = it->nodes[way.to].rank;
    bool stands_after = true;
    for (uint32_t i = first; i < end; i++)
        stands_after &= it->nodes[source_of(it, way.transition, i)].rank >= last_rank;
    it->spelling->add_box(it->text, it->depth, middle, BOX_CAPTION, &it->words);
    for (uint32_t i = first; i < end; i++) {
        const ag_node source = source_of(it, way.transition, i);
        const bool runs_back = it->nodes[source].rank >= last_rank + stands_after;
        it->spelling->add_arrow(it->text, it->depth,
                                &(arrow){make_id("node", source), middle, false, way.dashed, runs_back});
    }
    it->spelling->add_arrow(it->text, it->depth,
                            &(arrow){middle, make_id("node", way.to), true, way.dashed, stands_after});
}

static void add_lone_arrow(drawing *it, connection way, uint32_t index) {
    const ag_node source = source_of(it, way.transition, index);
    const bool runs_back = it->nodes[source].rank > it->nodes[way.to].rank;
    const arrow whole = {make_id("node", source), make_id("node", way.to), true, way.dashed, runs_back};
    if (!it->words.line_count)
        it->spelling->add_arrow(it->text, it->depth, &whole);
    else if (it->spelling->add_captioned_arrow)
        it->spelling->add_captioned_arrow(it->text, it->depth, &whole, &it->words);
    else
        add_boxed_arrows(it, way, index, index + 1);
}

static void add_transition(drawing *it, ag_transition transition) {
    ag_transition_info info;
    ag_describe_transition(it->graph, transition, &info);
    const uint32_t *numbers = it->numbers[transition].of_source;
    caption_transition(&it->words, &info, numbers[0]);
    const connection way = {transition, port_of(it, info.to, AG_NODE_ENTRY), !info.when && info.exit_time >= 0};
    if (info.source_count > MOST_SEPARATE_SOURCES && it->words.line_count) {
        add_boxed_arrows(it, way, 0, info.source_count);
        return;
    }
    for (uint32_t i = 0; i < info.source_count; i++) {
        caption_transition(&it->words, &info, numbers[place_of_source(&info, i)]);
        add_lone_arrow(it, way, i);
    }
}

static ag_node add_group(drawing *it, box_id id, box_kind kind, ag_node entry);

/* The nodes of a layer or a sub-graph are numbered in a row, from its entry on. Returns the first that follows. */
static ag_node add_contents(drawing *it, ag_node entry) {
    const ag_node_info first = node_info(it, entry);
    ag_node node = entry, way_out = entry;
    for (ag_node_info info = first; info.layer == first.layer && info.sub_graph == first.sub_graph;
         info = node_info(it, node)) {
        if (info.kind == AG_NODE_SUB_GRAPH) {
            caption_node(&it->words, it->graph, node);
            node = add_group(it, make_id("group", node), BOX_SUB_GRAPH, node + 1);
        } else if (info.kind == AG_NODE_EXIT) {
            way_out = node++;
        } else {
            add_node(it, node++);
        }
    }
    add_node(it, way_out); /* last, so that it is drawn lowest */
    for (ag_transition next = it->nodes[entry].first_drawn; next; next = it->next_drawn[next - 1])
        add_transition(it, next - 1);
    return node;
}

static ag_node add_group(drawing *it, box_id id, box_kind kind, ag_node entry) {
    it->spelling->open_group(it->text, it->depth++, id, kind, &it->words);
    const ag_node next = add_contents(it, entry);
    it->spelling->close_group(it->text, --it->depth);
    return next;
}

static void add_layer(drawing *it, ag_layer layer) {
    const ag_node entry = ag_find_node(it->graph, layer, "entry");
    caption_layer(&it->words, it->graph, layer);
    if (ag_layer_count(it->graph) > 1)
        add_group(it, make_id("layer", layer), BOX_LAYER, entry);
    else
        add_contents(it, entry);
}

static void add_layers(drawing *it, ag_layer only) {
    for (ag_transition transition = ag_transition_count(it->graph); transition-- > 0;) note_transition(it, transition);
    for (ag_layer layer = 0; layer < ag_layer_count(it->graph); layer++)
        if (only == AG_NONE || layer == only) add_layer(it, layer);
}

void add_diagram(ag_text *text, const notation *spelling, const ag_graph *graph, ag_layer layer) {
    ag_arena arena = {0};
    drawing it = {.text = text, .spelling = spelling, .graph = graph};
    it.nodes = ag_arena_take(console_memory(), &arena, ag_node_count(graph) * sizeof *it.nodes);
    it.next_drawn = ag_arena_take(console_memory(), &arena, ag_transition_count(graph) * sizeof(ag_transition));
    it.numbers = number_arrows(&arena, graph);
    if (it.nodes && it.next_drawn && it.numbers) add_layers(&it, layer);
    ag_arena_free(console_memory(), &arena);
}
