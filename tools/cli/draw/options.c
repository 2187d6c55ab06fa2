#include "options.h"

#include "base/suggest.h"
#include "draw.h"

#include <string.h>
#include <strings.h>

const option picture_format_option = {"--format", NULL, "FORMAT",
                                      "dot, mermaid or svg (default: by the output's extension, or what suits)"};
const option layer_option = {"--layer", NULL, "NAME", "Draw this layer alone"};
const option node_option = {"--node", NULL, "PATH", "Map the weights of this node's blend tree"};

static bool has_extension(const char *path, const char *const *extensions) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (; dot && *extensions; extensions++)
        if (!strcasecmp(dot + 1, *extensions)) return true;
    return false;
}

static bool choose_format(const command_line *line, const input *file, picture *into) {
    static const char *const names[] = {"dot", "mermaid", "svg", NULL};
    static const char *const extensions[][3] = {{"dot", "gv"}, {"mmd", "mermaid"}, {"svg"}};
    static const char *const rendered[] = {"png", "jpg", "jpeg", "gif", "webp", "pdf", NULL};
    if (has_option(line, &picture_format_option)) {
        const uint32_t choice = option_choice(line, &picture_format_option, names);
        into->format = (picture_format)choice;
        return choice != AG_NONE;
    }
    const char *path = option_value(line, &output_option);
    into->format = file->is_scenario || has_option(line, &node_option) ? PICTURE_SVG : PICTURE_DOT;
    for (size_t i = 0; i < AG_COUNT(extensions); i++)
        if (has_extension(path, extensions[i])) into->format = (picture_format)i;
    return !has_extension(path, rendered) ||
           usage_error(line, "draw writes .dot, .mmd or .svg; for '%s', pass that to dot or rsvg-convert", path);
}

static bool choose_layer(const command_line *line, const ag_graph *graph, picture *into) {
    const char *name = option_value(line, &layer_option);
    if (!name || (into->layer = ag_find_layer(graph, name)) != AG_NONE) return true;
    ag_suggestion suggestion = {.wanted = name};
    for (ag_layer layer = 0; layer < ag_layer_count(graph); layer++)
        ag_suggest(&suggestion, ag_layer_name(graph, layer));
    return usage_error(line, "there is no layer '%s'%s", name, suggestion.text);
}

/* The next node from `node` on that has a blend tree and is in the picture's layer, or AG_NONE. */
static ag_node next_tree(const ag_graph *graph, const picture *it, ag_node node) {
    for (ag_node_info info; ag_describe_node(graph, node, &info) == AG_OK; node++)
        if ((it->layer == AG_NONE || info.layer == it->layer) && has_blend_tree(graph, node)) return node;
    return AG_NONE;
}

static bool refuse_node(const command_line *line, const ag_graph *graph, const picture *it, const char *path) {
    for (ag_layer layer = 0; layer < ag_layer_count(graph); layer++)
        if ((it->layer == AG_NONE || layer == it->layer) && ag_find_node(graph, layer, path) != AG_NONE)
            return usage_error(line, "the node '%s' has no blend tree", path);
    ag_suggestion suggestion = {.wanted = path};
    for (ag_node node = next_tree(graph, it, 0); node != AG_NONE; node = next_tree(graph, it, node + 1))
        ag_suggest(&suggestion, ag_node_path(graph, node));
    return usage_error(line, "there is no node '%s'%s%s", path, it->layer == AG_NONE ? "" : " in that layer",
                       suggestion.text);
}

/* Without --layer, the lowest layer that has such a node. */
static bool choose_named_tree(const command_line *line, const ag_graph *graph, picture *into) {
    const char *path = option_value(line, &node_option);
    if (into->format != PICTURE_SVG) return usage_error(line, "--node maps a blend tree, which is drawn as svg only");
    for (into->node = next_tree(graph, into, 0); into->node != AG_NONE;
         into->node = next_tree(graph, into, into->node + 1))
        if (!strcmp(ag_node_path(graph, into->node), path)) return true;
    return refuse_node(line, graph, into, path);
}

static bool choose_only_tree(const command_line *line, const ag_graph *graph, picture *into) {
#define FOR_A_DIAGRAM "for the nodes and transitions as svg, pipe the dot format to 'dot -Tsvg'"
    into->node = next_tree(graph, into, 0);
    if (into->node == AG_NONE) return usage_error(line, "there is no blend tree to map; " FOR_A_DIAGRAM);
    return next_tree(graph, into, into->node + 1) == AG_NONE ||
           usage_error(line, "say which blend tree to map, as in --node '%s'; " FOR_A_DIAGRAM,
                       ag_node_path(graph, into->node));
}

bool choose_picture(const command_line *line, const input *file, picture *into) {
    *into = (picture){.layer = AG_NONE, .node = AG_NONE};
    if (!choose_format(line, file, into) || !choose_layer(line, file->graph, into)) return false;
    if (has_option(line, &node_option)) return choose_named_tree(line, file->graph, into);
    return into->format != PICTURE_SVG || file->is_scenario || choose_only_tree(line, file->graph, into);
}
