/* Walks through a graph's layers, sub-graphs and transitions, and decides which boxes and arrows show them. */
#include "diagram.h"
#include "blend_tree.h"
#include "common/graph_info.h"

const box_style box_styles[BOX_KIND_COUNT] = {
    [BOX_LOOP] = {"loop", "#dbe9fb", "#3f7fd6", false},
    [BOX_ONE_SHOT] = {"once", "#fdeccb", "#d08a12", false},
    [BOX_BLEND] = {"blend", "#d6f1de", "#2f9e5b", false},
    [BOX_EMPTY] = {"empty", "#ffffff", "#818b98", true},
    [BOX_ENTRY] = {"entry", "#e6eaef", "#59636e", false},
    [BOX_EXIT] = {"exit", "#e6eaef", "#59636e", false},
    [BOX_ANY] = {"any", "#ece0fb", "#9560e0", false},
    [BOX_CAPTION] = {"caption", "#ffffff", "#e6eaef", false},
    [BOX_LAYER] = {"layer", "#ffffff", "#d1d9e0", false},
    [BOX_SUB_GRAPH] = {"subGraph", "#f3f5f8", "#afb8c1", false},
    [BOX_SLOT] = {"slot", "#fdeccb", "#d08a12", true},
    [BOX_ADDED] = {"added", "#d6f1de", "#2f9e5b", false},
    [BOX_REMOVED] = {"removed", "#ffdcd7", "#e5484d", true},
    [BOX_CHANGED] = {"changed", "#fdeccb", "#d08a12", false},
    [BOX_UNCHANGED] = {"unchanged", "#f3f5f8", "#818b98", false},
};

enum { INDENT = 2 };

typedef struct drawn_node {
    bool is_used;                   /* a transition starts or ends here */
    uint32_t rank;                  /* the number of boxes that were written before its own */
    uint32_t last_caption;          /* the number from 1 of the last caption box that an arrow joins it to */
    ag_transition first_transition; /* of an entry: its group's first transition, plus 1; 0 for none */
} drawn_node;

typedef struct graph_diagram {
    ag_text *text;
    const diagram_syntax *syntax;
    const ag_graph *graph;
    ag_variant variant;
    drawn_node *nodes;
    ag_transition *next_transition; /* for each transition: the next of its group, plus 1; 0 for none */
    const arrow_numbers *numbers;
    uint32_t box_count, caption_count;
    int indent;            /* spaces */
    diagram_caption words; /* of the box or arrow that is being written */
} graph_diagram;

static ag_text *start_line(const graph_diagram *diagram) {
    ag_text_printf(diagram->text, "%*s", diagram->indent, "");
    return diagram->text;
}

box_id make_box_id(const char *kind, uint32_t number) {
    box_id id;
    snprintf(id.text, sizeof id.text, "%s%u", kind, (unsigned)number);
    return id;
}

/* An arrow to a sub-graph ends at its entry, and one from it starts at its exit. Other nodes are their own port. */
static ag_node port_of(const graph_diagram *diagram, ag_node node, ag_node_kind port) {
    if (node_info(diagram->graph, node).kind != AG_NODE_SUB_GRAPH) return node;
    while (node_info(diagram->graph, node).kind != port) node++;
    return node;
}

static ag_node source_of(const graph_diagram *diagram, ag_transition transition, uint32_t index) {
    return port_of(diagram, ag_transition_source(diagram->graph, transition, index), AG_NODE_EXIT);
}

/* Returns the innermost sub-graph that holds both, or AG_NONE for the layer. A sub-graph has a lower id than its
 * contents, and adding 1 makes AG_NONE the lowest of all. */
static ag_node common_group(const graph_diagram *diagram, ag_node a, ag_node b) {
    while (a != b) {
        ag_node *inner = a + 1 > b + 1 ? &a : &b;
        *inner = node_info(diagram->graph, *inner).sub_graph;
    }
    return a;
}

/* Puts the transition at the front of the list of the innermost group that holds all its ends. */
static void assign_to_group(graph_diagram *diagram, ag_transition transition) {
    const ag_transition_info info = transition_info(diagram->graph, transition);
    const ag_node to = port_of(diagram, info.to, AG_NODE_ENTRY);
    diagram->nodes[to].is_used = true;
    ag_node group = node_info(diagram->graph, to).sub_graph;
    for (uint32_t i = 0; i < info.source_count; i++) {
        const ag_node source = source_of(diagram, transition, i);
        diagram->nodes[source].is_used = true;
        group = common_group(diagram, group, node_info(diagram->graph, source).sub_graph);
    }
    const ag_node entry =
        group == AG_NONE ? ag_find_node(diagram->graph, node_info(diagram->graph, to).layer, "entry") : group + 1;
    diagram->next_transition[transition] = diagram->nodes[entry].first_transition;
    diagram->nodes[entry].first_transition = transition + 1;
}

static box_kind kind_of(const graph_diagram *diagram, ag_node id, const ag_node_info *node) {
    if (node->kind == AG_NODE_ANY) return BOX_ANY;
    if (node->slot) return BOX_SLOT;
    if (has_blend_tree(node)) return BOX_BLEND;
    if (node->motion_count) return ag_node_loops(diagram->graph, diagram->variant, id) ? BOX_LOOP : BOX_ONE_SHOT;
    return node->kind == AG_NODE_ENTRY ? BOX_ENTRY : node->kind == AG_NODE_EXIT ? BOX_EXIT : BOX_EMPTY;
}

static void add_node(graph_diagram *diagram, ag_node node) {
    const ag_node_info info = node_info(diagram->graph, node);
    const bool may_be_unused = info.kind == AG_NODE_ANY || info.kind == AG_NODE_EXIT;
    if (may_be_unused && !diagram->nodes[node].is_used && !info.motion_count) return;
    diagram->nodes[node].rank = diagram->box_count++;
    caption_node(&diagram->words, diagram->graph, diagram->variant, node);
    diagram->syntax->add_box(start_line(diagram), make_box_id("node", node), kind_of(diagram, node, &info),
                             &diagram->words);
}

/* A transition as it is drawn. */
typedef struct connection {
    ag_transition transition;
    ag_node to;
    bool dashed;
} connection;

/* Joins the sources from `first` up to `end` at one caption box. That is ranked before the target if any source is. */
static void add_boxed_arrows(graph_diagram *diagram, connection link, uint32_t first, uint32_t end) {
    const box_id middle = make_box_id("caption", diagram->caption_count++);
    const uint32_t target_rank = diagram->nodes[link.to].rank;
    bool is_after_target = true;
    for (uint32_t i = first; i < end; i++)
        is_after_target &= diagram->nodes[source_of(diagram, link.transition, i)].rank >= target_rank;
    diagram->syntax->add_box(start_line(diagram), middle, BOX_CAPTION, &diagram->words);
    for (uint32_t i = first; i < end; i++) {
        const ag_node source = source_of(diagram, link.transition, i);
        if (diagram->nodes[source].last_caption == diagram->caption_count) continue; /* Tags may overlap. */
        diagram->nodes[source].last_caption = diagram->caption_count;
        const bool runs_back = diagram->nodes[source].rank >= target_rank + is_after_target;
        diagram->syntax->add_arrow(start_line(diagram),
                                   &(diagram_arrow){make_box_id("node", source), middle, false, link.dashed, runs_back},
                                   NULL);
    }
    diagram->syntax->add_arrow(
        start_line(diagram), &(diagram_arrow){middle, make_box_id("node", link.to), true, link.dashed, is_after_target},
        NULL);
}

static void add_single_arrow(graph_diagram *diagram, connection link, uint32_t index) {
    const ag_node source = source_of(diagram, link.transition, index);
    const bool runs_back = diagram->nodes[source].rank > diagram->nodes[link.to].rank;
    const diagram_arrow whole = {make_box_id("node", source), make_box_id("node", link.to), true, link.dashed,
                                 runs_back};
    if (!diagram->words.line_count || diagram->syntax->has_arrow_labels)
        diagram->syntax->add_arrow(start_line(diagram), &whole, diagram->words.line_count ? &diagram->words : NULL);
    else
        add_boxed_arrows(diagram, link, index, index + 1);
}

static void add_transition(graph_diagram *diagram, ag_transition transition) {
    const ag_transition_info info = transition_info(diagram->graph, transition);
    const uint32_t *numbers = diagram->numbers[transition].of_source;
    caption_transition(&diagram->words, diagram->graph, transition, numbers[0]);
    const connection link = {transition, port_of(diagram, info.to, AG_NODE_ENTRY), !info.when && waits_for_time(&info)};
    if (shares_caption(&info) && diagram->words.line_count) {
        add_boxed_arrows(diagram, link, 0, info.source_count);
        return;
    }
    for (uint32_t i = 0; i < info.source_count; i++) {
        caption_transition(&diagram->words, diagram->graph, transition, numbers[place_of_source(&info, i)]);
        add_single_arrow(diagram, link, i);
    }
}

static ag_node add_group(graph_diagram *diagram, box_id id, box_kind kind, ag_node entry);

/* The nodes of a layer or a sub-graph have consecutive ids, from its entry on. Returns the first id after them. */
static ag_node add_contents(graph_diagram *diagram, ag_node entry) {
    const ag_node_info first = node_info(diagram->graph, entry);
    ag_node node = entry, exit_node = entry;
    for (ag_node_info info = first; info.layer == first.layer && info.sub_graph == first.sub_graph;
         info = node_info(diagram->graph, node)) {
        if (info.kind == AG_NODE_SUB_GRAPH) {
            caption_node(&diagram->words, diagram->graph, diagram->variant, node);
            node = add_group(diagram, make_box_id("group", node), BOX_SUB_GRAPH, node + 1);
        } else if (info.kind == AG_NODE_EXIT) {
            exit_node = node++;
        } else {
            add_node(diagram, node++);
        }
    }
    add_node(diagram, exit_node); /* It comes last, so that it is drawn lowest. */
    for (ag_transition next = diagram->nodes[entry].first_transition; next; next = diagram->next_transition[next - 1])
        add_transition(diagram, next - 1);
    return node;
}

static ag_node add_group(graph_diagram *diagram, box_id id, box_kind kind, ag_node entry) {
    diagram->syntax->open_group(start_line(diagram), diagram->indent + INDENT, id, kind, &diagram->words);
    diagram->indent += INDENT;
    const ag_node next = add_contents(diagram, entry);
    diagram->indent -= INDENT;
    ag_text_add(start_line(diagram), diagram->syntax->group_end);
    return next;
}

static void add_layer(graph_diagram *diagram, ag_layer layer) {
    const ag_node entry = ag_find_node(diagram->graph, layer, "entry");
    caption_layer(&diagram->words, diagram->graph, diagram->variant, layer);
    if (ag_layer_count(diagram->graph) > 1 || diagram->variant != AG_NO_VARIANT)
        add_group(diagram, make_box_id("layer", layer), BOX_LAYER, entry);
    else
        add_contents(diagram, entry);
}

void add_diagram(ag_text *text, const diagram_syntax *syntax, const ag_graph *graph, ag_layer layer,
                 ag_variant variant) {
    graph_diagram diagram = {.text = text, .syntax = syntax, .graph = graph, .variant = variant, .indent = INDENT};
    diagram.nodes = LASTING_ITEMS(drawn_node, ag_node_count(graph));
    diagram.next_transition = LASTING_ITEMS(ag_transition, ag_transition_count(graph));
    diagram.numbers = number_arrows(graph);
    if (!diagram.nodes || !diagram.next_transition || !diagram.numbers) return;
    for (ag_transition id = ag_transition_count(graph); id-- > 0;) assign_to_group(&diagram, id);
    for (ag_layer id = 0; id < ag_layer_count(graph); id++)
        if (layer == AG_NONE || id == layer) add_layer(&diagram, id);
}
