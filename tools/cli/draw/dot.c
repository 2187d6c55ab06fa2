/* Writes a diagram in Graphviz's DOT. */
#include "diagram.h"
#include "draw.h"

/* Backslashes are doubled, since Graphviz expands escapes such as \N even in HTML labels. */
static const escape_table escapes = {XML_ESCAPES, ['\\'] = "\\\\"};

static void add_label_and_colours(ag_text *text, box_kind kind, const diagram_caption *words, bool bold) {
    ag_text_add(text, "label=<");
    for (uint32_t i = 0; i < words->line_count; i++) {
        const bool is_detail = i >= words->title_count;
        ag_text_add(text, is_detail ? "<font point-size=\"9\" color=\"" DETAIL_COLOUR "\">" : bold ? "<b>" : "");
        add_escaped(text, words->lines[i].text, escapes);
        ag_text_add(text, is_detail ? "</font>" : bold ? "</b>" : "");
        ag_text_add(text, i + 1 < words->line_count ? "<br/>" : ">");
    }
    ag_text_printf(text, ", fillcolor=\"%s\", color=\"%s\"", box_styles[kind].fill, box_styles[kind].line);
}

static void open_group(ag_text *text, int indent, box_id id, box_kind kind, const diagram_caption *words) {
    ag_text_printf(text, "subgraph cluster_%s {\n", id.text);
    ag_text_printf(text, "%*sgraph [margin=12, ", indent, "");
    add_label_and_colours(text, kind, words, true);
    ag_text_add(text, "]\n");
}

static void add_box(ag_text *text, box_id id, box_kind kind, const diagram_caption *words) {
    static const char *const shapes[BOX_KIND_COUNT] = {
        [BOX_ENTRY] = ", shape=oval, height=0.3, margin=0",
        [BOX_EXIT] = ", shape=oval, height=0.3, margin=0, peripheries=2",
        [BOX_ANY] = ", shape=oval, height=0.3, margin=0",
        [BOX_CAPTION] = ", fontsize=10, width=0, height=0, margin=\"0.06,0.03\"",
    };
    ag_text_printf(text, "%s [", id.text);
    add_label_and_colours(text, kind, words, !shapes[kind]);
    if (box_styles[kind].dashed) ag_text_add(text, ", style=\"rounded,filled,dashed\"");
    ag_text_printf(text, "%s]\n", shapes[kind] ? shapes[kind] : "");
}

/* An arrow that runs back is written reversed. Otherwise Graphviz would break cycles where it likes, and bend an arrow
 * round its caption. */
static void add_arrow(ag_text *text, const diagram_arrow *arrow, const diagram_caption *words) {
    (void)words;
    const box_id *upper = arrow->runs_back ? &arrow->to : &arrow->from,
                 *lower = arrow->runs_back ? &arrow->from : &arrow->to;
    const char *direction = !arrow->has_head ? "none" : arrow->runs_back ? "back" : "forward";
    ag_text_printf(text, "%s -> %s [dir=%s%s]\n", upper->text, lower->text, direction,
                   arrow->dashed ? ", style=dashed" : "");
}

/* Every caption is a box, since Graphviz draws arrows through the labels of other arrows but never through a box. */
void draw_dot(ag_text *text, const ag_graph *graph, ag_layer layer, ag_variant variant) {
    static const diagram_syntax dot = {open_group, "}\n", add_box, add_arrow, .has_arrow_labels = false};
#define FONT "fontname=\"Helvetica,Arial,sans-serif\", fontcolor=\"" TITLE_COLOUR "\", fontsize=12"
    ag_text_add(text, "digraph animgraph {\n"
                      "  graph [nodesep=0.18, ranksep=0.25, pad=0.15, bgcolor=white, newrank=true]\n"
                      "  graph [style=\"rounded,filled\", labeljust=l, " FONT "]\n"
                      "  node [shape=box, style=\"rounded,filled\", width=0.7, height=0.4, " FONT "]\n"
                      "  edge [color=\"" ARROW_COLOUR "\", arrowsize=0.7]\n");
    add_diagram(text, &dot, graph, layer, variant);
    ag_text_add(text, "}\n");
}
