/* Draws a node's blend trees as panels, one below the other. */
#include "common/graph_info.h"
#include "draw.h"
#include "panel.h"

/* More panels would make the drawing too long to look at. */
enum { MOST_PANELS = 16 };
enum { TEXT_WIDTH = MAP_WIDTH - 2 * PAGE_MARGIN, HEADING_GAP = 12 };

/* A heading's large bold type is at most this much wider than the usual. */
#define HEADING_SCALE 1.4

typedef struct blend_map {
    blend_panel current;
    ag_node node;
    ag_variant variant;
    uint32_t *tree_numbers; /* for each of the node's motions: its number from 1 if it is a tree, or else 0 */
    uint32_t tree_count;
} blend_map;

/* Numbers the trees in the order of the file. Each tree's motions are consecutive, and come in that order. */
static void number_trees(blend_map *map) {
    ag_motion_info motion;
    for (uint32_t i = 1; ag_describe_motion(map->current.graph, map->node, i, &motion) == AG_OK; i++)
        if (motion.parent != AG_NONE && !map->tree_numbers[motion.parent])
            map->tree_numbers[motion.parent] = ++map->tree_count;
}

/* Returns the index of the first motion from `index` on that is in a tree. The others are the node's own, or options.
 */
static uint32_t next_motion_in_tree(const blend_map *map, uint32_t index) {
    ag_motion_info motion;
    while (ag_describe_motion(map->current.graph, map->node, index, &motion) == AG_OK && motion.parent == AG_NONE)
        index++;
    return index;
}

/* Reads the tree whose motions start at `first`, and returns its own index. */
static uint32_t read_tree(blend_map *map, uint32_t first) {
    blend_panel *panel = &map->current;
    ag_motion_info motion;
    ag_describe_motion(panel->graph, map->node, first, &motion);
    const uint32_t index = motion.parent;
    read_blend_tree(&panel->tree, panel->graph, map->node, index);
    for (uint32_t i = 0; i < panel->tree.motion_count; i++)
        panel->names[i] = panel->tree.motions[i].algorithm
                              ? make_label(WIDEST_MOTION_NAME, "[tree %u]", (unsigned)map->tree_numbers[first + i])
                              : clip_label(WIDEST_MOTION_NAME, panel->graph, map->variant, &panel->tree.motions[i]);
    return index;
}

/* `index` is that of the node's motion, or of one of its options. */
static label outer_tree_title(const blend_map *map, uint32_t index, double width) {
    label title = name_label(width, ag_node_path(map->current.graph, map->node));
    ag_option_info option;
    for (uint32_t i = 0; ag_describe_option(map->current.graph, map->node, i, &option) == AG_OK; i++)
        if (option.motion == index) title = make_label(width, "%s, option %u", title.text, (unsigned)i + 1);
    return map->tree_count > 1 ? make_label(width, "%s: tree %u", title.text, (unsigned)map->tree_numbers[index])
                               : title;
}

static void add_heading(blend_map *map, uint32_t index) {
    blend_panel *panel = &map->current;
    const ag_motion_info *tree = &panel->tree.info;
    ag_text details = console_text();
    ag_text_add(&details, tree->algorithm);
    if (tree->angle_scale != 1) ag_text_printf(&details, ", angleScale %g", (double)tree->angle_scale);
    if (tree->normalize) ag_text_add(&details, ", normalize");
    if (tree->adds_up) ag_text_add(&details, ", adds up");
    const bool is_nested = tree->parent != AG_NONE;
    if (is_nested)
        ag_text_printf(&details, ", shares out its weight in tree %u", (unsigned)map->tree_numbers[tree->parent]);

    const double width = (TEXT_WIDTH - label_width(ag_text_string(&details))) / HEADING_SCALE;
    const label title = is_nested ? make_label(width, "tree %u", (unsigned)map->tree_numbers[index])
                                  : outer_tree_title(map, index, width);
    panel->y += PAGE_MARGIN + LARGE_ASCENT;
    svg_text(panel->shapes, (point){PAGE_MARGIN, panel->y}, "large bold", title.text);
    svg_text(panel->shapes, (point){MAP_WIDTH - PAGE_MARGIN, panel->y}, "dim end", ag_text_string(&details));
    panel->y += HEADING_GAP;
    ag_text_free(&details);
}

static void add_panels(blend_map *map) {
    blend_panel *panel = &map->current;
    for (uint32_t shown = 0, first = 0; shown < map->tree_count && shown < MOST_PANELS; shown++) {
        if (shown) {
            panel->y += PAGE_MARGIN;
            svg_line(panel->shapes, (point){0, panel->y}, (point){MAP_WIDTH, panel->y}, "grid");
        }
        first = next_motion_in_tree(map, first);
        add_heading(map, read_tree(map, first));
        if (evaluator_start(&panel->evaluator, &panel->tree))
            (is_direct(&panel->tree)   ? add_direct_panel
             : is_planar(&panel->tree) ? add_plane_panel
                                       : add_curves_panel)(panel);
        evaluator_free(&panel->evaluator);
        first += panel->tree.motion_count;
    }
    if (map->tree_count > MOST_PANELS)
        add_remark(panel,
                   FORMAT_LABEL("The first %d of %u trees are shown.", MOST_PANELS, (unsigned)map->tree_count).text);
    if (map->variant != AG_NO_VARIANT)
        add_remark(panel, FORMAT_LABEL("The clips are those of the variant %s.",
                                       name_label(WIDEST_MOTION_NAME, ag_variant_name(panel->graph, map->variant)).text)
                              .text);
}

void draw_blend_map(ag_text *text, const ag_graph *graph, ag_node node, ag_variant variant) {
    const ag_node_info info = node_info(graph, node);
    blend_map *map = LASTING_ITEMS(blend_map, 1);
    uint32_t *tree_numbers = LASTING_ITEMS(uint32_t, info.motion_count);
    if (!map || !tree_numbers) return;
    ag_text shapes = console_text();
    map->current.shapes = &shapes;
    map->current.graph = graph;
    map->node = node;
    map->variant = variant;
    map->tree_numbers = tree_numbers;
    number_trees(map);
    add_panels(map);
    svg_finish(text, &shapes, (point){MAP_WIDTH, map->current.y + PAGE_MARGIN},
               FORMAT_LABEL("The blend weights of %s", info.path).text);
}
