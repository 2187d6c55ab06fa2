/* `animgraph draw`: decides from the options and the kind of file what to draw, and writes it. */
#include "base/suggest.h"
#include "blend_tree.h"
#include "common/diagnostics.h"
#include "common/input/input.h"
#include "common/output.h"
#include "common/paths.h"
#include "common/scenario/player.h"
#include "draw.h"

#include <string.h>

/* Each node in a transition's `from` makes an arrow. No tool can lay out nearly this many. */
enum { MOST_ARROWS = 131072 };

typedef enum drawing_format { DRAW_DOT, DRAW_MERMAID, DRAW_SVG } drawing_format;

typedef struct draw_request {
    drawing_format format;
    ag_layer layer; /* AG_NONE for all layers */
    ag_node node;   /* the node whose blend tree is mapped, or AG_NONE */
    ag_variant variant;
} draw_request;

static const cli_option drawing_format_option = {
    "--format", NULL, "FORMAT", "dot, mermaid or svg (default: by the output's extension, or what suits)"};
static const cli_option layer_option = {"--layer", NULL, "NAME", "Draw this layer alone"};
static const cli_option node_option = {"--node", NULL, "PATH", "Map the weights of this node's blend tree"};
static const cli_option variant_option = {"--variant", NULL, "NAME", "Draw the graph as this variant plays it"};

static bool choose_format(const command_line *line, const input *file, draw_request *into) {
    static const char *const names[] = {"dot", "mermaid", "svg", NULL};
    static const char *const extensions[] = {"dot|gv", "mmd|mermaid", "svg"};
    if (has_option(line, &drawing_format_option)) {
        const uint32_t choice = option_choice(line, &drawing_format_option, names);
        into->format = (drawing_format)choice;
        return choice != AG_NONE;
    }
    const char *path = option_value(line, &output_option);
    into->format = file->is_scenario || has_option(line, &node_option) ? DRAW_SVG : DRAW_DOT;
    if (!path) return true;
    for (size_t i = 0; i < AG_COUNT(extensions); i++)
        if (has_extension(path, extensions[i])) into->format = (drawing_format)i;
    return !has_extension(path, "png|jpg|jpeg|gif|webp|pdf") ||
           usage_error(line, "draw writes .dot, .mmd or .svg; for '%s', pass that to dot or rsvg-convert", path);
}

static bool choose_layer(const command_line *line, const ag_graph *graph, draw_request *into) {
    const char *name = option_value(line, &layer_option);
    if (!name || (into->layer = ag_find_layer(graph, name)) != AG_NONE) return true;
    ag_suggestion suggestion = {.wanted = name};
    for (ag_layer layer = 0; layer < ag_layer_count(graph); layer++)
        ag_suggest(&suggestion, ag_layer_name(graph, layer));
    return usage_error(line, "there is no layer '%s'%s", name, suggestion.text);
}

static bool choose_variant(const command_line *line, const ag_graph *graph, draw_request *into) {
    const char *name = option_value(line, &variant_option);
    if (!name || (into->variant = ag_find_variant(graph, name)) != AG_NONE) return true;
    ag_suggestion suggestion = {.wanted = name};
    for (ag_variant variant = 0; variant < ag_variant_count(graph); variant++)
        ag_suggest(&suggestion, ag_variant_name(graph, variant));
    return usage_error(line, "there is no variant '%s'%s", name, suggestion.text);
}

/* Returns the first node from `node` on that has a blend tree and is in the requested layer, or AG_NONE. */
static ag_node next_tree(const ag_graph *graph, const draw_request *request, ag_node node) {
    for (ag_node_info info; ag_describe_node(graph, node, &info) == AG_OK; node++)
        if ((request->layer == AG_NONE || info.layer == request->layer) && has_blend_tree(&info)) return node;
    return AG_NONE;
}

static bool refuse_node(const command_line *line, const ag_graph *graph, const draw_request *request,
                        const char *path) {
    for (ag_layer layer = 0; layer < ag_layer_count(graph); layer++)
        if ((request->layer == AG_NONE || layer == request->layer) && ag_find_node(graph, layer, path) != AG_NONE)
            return usage_error(line, "the node '%s' has no blend tree", path);
    ag_suggestion suggestion = {.wanted = path};
    for (ag_node node = next_tree(graph, request, 0); node != AG_NONE; node = next_tree(graph, request, node + 1))
        ag_suggest(&suggestion, ag_node_path(graph, node));
    return usage_error(line, "there is no node '%s'%s%s", path, request->layer == AG_NONE ? "" : " in that layer",
                       suggestion.text);
}

/* Without --layer, this chooses the lowest layer that has a tree of that path. */
static bool choose_named_tree(const command_line *line, const ag_graph *graph, draw_request *into) {
    const char *path = option_value(line, &node_option);
    if (into->format != DRAW_SVG) return usage_error(line, "--node maps a blend tree, which is drawn as svg only");
    for (into->node = next_tree(graph, into, 0); into->node != AG_NONE;
         into->node = next_tree(graph, into, into->node + 1))
        if (!strcmp(ag_node_path(graph, into->node), path)) return true;
    return refuse_node(line, graph, into, path);
}

static bool choose_only_tree(const command_line *line, const ag_graph *graph, draw_request *into) {
#define FOR_A_DIAGRAM "for the nodes and transitions as svg, pipe the dot format to 'dot -Tsvg'"
    into->node = next_tree(graph, into, 0);
    if (into->node == AG_NONE) return usage_error(line, "there is no blend tree to map; " FOR_A_DIAGRAM);
    return next_tree(graph, into, into->node + 1) == AG_NONE ||
           usage_error(line, "say which blend tree to map, as in --node '%s'; " FOR_A_DIAGRAM,
                       ag_node_path(graph, into->node));
}

/* Reports a usage error, and returns false, if the options do not say what to draw. */
static bool read_request(const command_line *line, const input *file, draw_request *into) {
    *into = (draw_request){.layer = AG_NONE, .node = AG_NONE, .variant = AG_NO_VARIANT};
    if (!choose_format(line, file, into) || !choose_layer(line, file->graph, into) ||
        !choose_variant(line, file->graph, into))
        return false;
    if (has_option(line, &node_option)) return choose_named_tree(line, file->graph, into);
    if (into->format != DRAW_SVG) return true;
    if (!file->is_scenario) return choose_only_tree(line, file->graph, into);
    return into->variant == AG_NO_VARIANT ||
           usage_error(line, "--variant is not for a timeline: give the scenario's first step a 'variant'");
}

static size_t count_arrows(const ag_graph *graph) {
    size_t count = 0;
    ag_transition_info info;
    for (ag_transition id = 0; ag_describe_transition(graph, id, &info) == AG_OK; id++) count += info.source_count;
    return count;
}

static exit_status add_drawing(ag_text *text, const input *file, const draw_request *wanted) {
    if (wanted->format != DRAW_SVG && count_arrows(file->graph) > MOST_ARROWS)
        return report_past_limit(file->path, MOST_ARROWS, "arrows in a diagram");
    if (wanted->format == DRAW_DOT)
        draw_dot(text, file->graph, wanted->layer, wanted->variant);
    else if (wanted->format == DRAW_MERMAID)
        draw_mermaid(text, file->graph, wanted->layer, wanted->variant);
    else if (wanted->node != AG_NONE)
        draw_blend_map(text, file->graph, wanted->node, wanted->variant);
    else if (!draw_timeline(text, file->graph, wanted->layer, &file->scenario))
        return report_past_limit(file->path, MOST_COST, COST_IN_WORDS);
    return STATUS_FINE;
}

static exit_status draw_input(const command_line *line, const input *file) {
    draw_request wanted;
    if (!read_request(line, file, &wanted)) return STATUS_TROUBLE;
    ag_text text = console_text();
    const exit_status status = add_drawing(&text, file, &wanted);
    return status == STATUS_FINE ? write_output(option_value(line, &output_option), &text) : status;
}

static exit_status draw(const command_line *line) {
    if (!check_output(line, &output_option, &picture_output)) return STATUS_TROUBLE;
    return with_input(line, INPUT_TO_RUN, NULL, draw_input);
}

const cli_command draw_command = {
    .name = "draw",
    .summary = "Draw a graph, a blend tree's weights or a scenario's timeline",
    .details = "A graph is drawn as Graphviz DOT or as Mermaid. A blend tree (--node) and a scenario are drawn as SVG.",
    .example = "hero.json | dot -Tsvg -o hero.svg",
    .perform = draw,
    .options = (const cli_option *const[]){&output_option, &force_option, &drawing_format_option, &layer_option,
                                           &node_option, &variant_option, NULL},
};
